// The main paths, with nothing that only one browser offers. `make test-firefox` runs these too.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../support/daemon.js";
import { chooseTarget, download, drop, MAGENTA, pixelAt, press, see, seeCells } from "./browser.js";
import { converted, npyOf, pageTest } from "./fixture.js";

pageTest("text is typed, kept, converted, copied and downloaded", async (page) => {
  await page.fill("#text", "[9007199254740993, 2]");
  await see(page, ".stats", "max9007199254740993");
  await page.reload();
  await seeCells(page, ["9007199254740993", "2"]);
  await chooseTarget(page, "pbtxt");
  assert.deepEqual(
    readFileSync((await download(page)).path),
    converted("[9007199254740993, 2]", "--to pbtxt"),
  );
  await press(page, "Copy");
  await see(page, "#output-status", "Copied");
  await press(page, "Clear");
  await page.keyboard.press("ControlOrMeta+V");
  await see(page, "#status", "read as pbtxt");
});

pageTest("files are dropped and opened, a long set among them", async (page) => {
  await drop(page, "m.npy", npyOf([2, 2], { 3: NaN }));
  await seeCells(page, ["0.0", "0.0", "0.0", "NaN"]);
  assert.deepEqual(await pixelAt(page, 1, 1), MAGENTA);

  const tensors = Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`t${at}`, [at]]));
  const paths = ["set.json", "one.npy"].map((name) => join(scratchFolder(), name));
  writeFileSync(paths[0], JSON.stringify({ tensors }));
  writeFileSync(paths[1], npyOf([1]));
  await page.setInputFiles("#file", paths);
  await see(page, "#status", "5,001 tensors");
});

pageTest("the comparison's example differs, and a dtype is found", async (page) => {
  await page.getByRole("link", { name: "Compare" }).click();
  await press(page, "Try an example");
  await see(page, ".verdict", "1 different, 1 close, 1 equal");
  await page.getByRole("img", { name: "Heat map of the difference" }).waitFor();
  await page.getByRole("link", { name: "Dtypes" }).click();
  await page.fill("#dtype-search", "half ");
  await see(page, "#dtype-table tbody tr:only-child th", "float16");
});
