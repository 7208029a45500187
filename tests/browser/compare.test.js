// The Compare view.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { dropFiles, paste, pixelAt, press, see, seeCells, setOption } from "./browser.js";
import { converted, npyOf, pageTest } from "./fixture.js";

const MARKUP = "<img src=x onerror=alert(1)>";

function compareTest(name, body) {
  pageTest(name, async (page) => {
    await page.getByRole("link", { name: "Compare" }).click();
    await body(page);
  });
}

async function pasteBoth(page, a, b) {
  await paste(page, a, "#a_text");
  await paste(page, b, "#b_text");
}

compareTest("tensors are listed worst first, and tolerances change the verdict", async (page) => {
  const set = (x, y) => JSON.stringify({ tensors: { same: [1], near: [x], [MARKUP]: [1, y] } });
  await pasteBoth(page, set(0.5, 2.5), set(0.75, 4.5));
  await see(page, ".verdict", "They differ · 3 tensors: 2 different, 1 equal");
  const names = await page.locator("#comparison .tensors button").allTextContents();
  assert.deepEqual(names, [MARKUP, "near", "same"]);
  await seeCells(page, ["1.0", "2.5 ≠ 4.5"]);
  await see(page, ".mismatches tbody", "[1]2.54.5");
  assert.equal(await page.locator("main img").count(), 0);
  assert.equal(await page.locator(".beyond").count(), 1);
  await setOption(page, "atol", "2");
  await see(page, ".verdict", "They are close");
  await seeCells(page, ["1.0", "2.5 ≠ 4.5"]);
  assert.equal(await page.locator(".beyond").count(), 0);
});

compareTest("one mismatch in a million shows on the map", async (page) => {
  const [a, b] = [{}, { [551 * 1100 + 551]: 1 }].map((values) => npyOf([1100, 1100], values));
  const files = { "a.npy.gz": gzipSync(a), "b.pb.gz": gzipSync(converted(b, "--to pb")) };
  await dropFiles(page, files, "#comparison");
  await see(page, "#comparison-status", "npy against pb");
  await see(page, ".where", "Worst at [551, 551]: 0.0 ≠ 1.0");
  assert.notDeepEqual(await pixelAt(page, 260, 260), await pixelAt(page, 0, 0));
});

compareTest("values that JavaScript would round are told apart", async (page) => {
  await pasteBoth(page, "[9007199254740993, 1]", "[9007199254740992, 1]");
  await seeCells(page, ["9007199254740993 ≠ 9007199254740992", "1"]);
  await pasteBoth(page, '["a", "b"]', '["a", "c"]');
  await see(page, ".mismatches tbody", '[1]"b""c"');
});

compareTest("another shape offers the transpose and the reshape", async (page) => {
  await pasteBoth(page, "[[1, 2, 3], [4, 5, 6]]", "[[1, 4], [2, 5], [3, 6]]");
  await press(page, "Transpose B by [1, 0]");
  await see(page, ".verdict", "They are equal");
  await see(page, "#b_input summary", "transpose: 1,0");
  await paste(page, "[1, 2, 3, 4, 5, 7]", "#b_text");
  await press(page, "Reshape B to [2, 3]");
  await seeCells(page, ["1", "2", "3", "4", "5", "6 ≠ 7"]);
});

compareTest("a fault is marked on its own side", async (page) => {
  await pasteBoth(page, "[1, 2]", "[1, oops]");
  await see(page, "#comparison-status", "The fault is in B");
  await see(page, "#b_backdrop mark", "oops");
});

compareTest("the example has a tensor of each verdict", async (page) => {
  await press(page, "Try an example");
  await see(page, ".verdict", "1 different, 1 close, 1 equal");
  await page.getByRole("img", { name: "Heat map of the difference" }).waitFor();
});
