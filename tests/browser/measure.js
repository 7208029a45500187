// Times the page on files of about 50 MB: how soon it shows values, and its longest pause.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM, scratchFolder, shell, startDaemon } from "../support/daemon.js";
import { cells, download, launchBrowser, openPage } from "./browser.js";

const RUNS = 3;
const cwd = scratchFolder();

function tensorFile(name, shape) {
  const values = new Float32Array(shape.reduce((a, b) => a * b)).map((_, index) => Math.sin(index));
  writeFileSync(join(cwd, "values.raw"), values);
  const flags = `--from raw --dtype float32 --shape ${shape} -o ${name}`;
  shell(`"$program" convert values.raw ${flags}`, { cwd, env: { program: PROGRAM } });
  return name;
}

function setFile(name, count) {
  const values = Array.from({ length: 110 }, (_, index) => index / 8);
  const tensors = Array.from({ length: count }, (_, index) => ({ name: `t${index}`, values }));
  writeFileSync(join(cwd, "set.json"), JSON.stringify({ tensors }));
  shell(`"$program" convert set.json -o ${name}`, { cwd, env: { program: PROGRAM } });
  return name;
}

async function measure(browser, url, path) {
  const { page, finish } = await openPage(browser, url);
  page.setDefaultTimeout(120_000);
  await page.locator("#readable code").first().waitFor();
  await page.evaluate(() => {
    window.longestPause = 0;
    let last = performance.now();
    setInterval(() => {
      window.longestPause = Math.max(window.longestPause, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  const start = performance.now();
  await page.setInputFiles("#file", path);
  await cells(page);
  const shown = performance.now() - start;
  await download(page);
  const pause = await page.evaluate(() => window.longestPause);
  await finish();
  return { shown, pause };
}

const files = [
  tensorFile("batch.npy", [12, 1024, 1024]),
  tensorFile("matrix.json", [2200, 2048]),
  setFile("many.safetensors", 100_000),
];
const daemon = await startDaemon();
const browser = await launchBrowser();
console.log("| File | Size | Values shown after | Longest pause |\n|---|---|---|---|");
for (const name of files) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure(browser, daemon.url, join(cwd, name)));
  const median = (key) => Math.round(runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1]);
  const size = Math.round(statSync(join(cwd, name)).size / 1e6);
  console.log(`| ${name} | ${size} MB | ${median("shown")} ms | ${median("pause")} ms |`);
}
await browser.close();
await daemon.stop();
