// One browser and one daemon for a file of tests, and a fresh page for each test.
import { after, test } from "node:test";
import { PROGRAM, shell, startDaemon } from "../support/daemon.js";
import { launchBrowser, openPage } from "./browser.js";

export const daemon = await startDaemon();
export const browser = await launchBrowser();
after(async () => {
  await browser.close();
  await daemon.stop();
});

export function pageTest(name, body, { url = daemon.url, ...options } = {}) {
  test(name, async () => {
    const { page, finish } = await openPage(browser, `${url}/`, options);
    await body(page).finally(finish);
  });
}

/** What the command line makes of a document. */
export function converted(input, flags) {
  return shell(`"$program" convert - ${flags}`, {
    input: Buffer.from(input),
    encoding: "buffer",
    maxBuffer: Infinity,
    env: { program: PROGRAM },
  });
}

/** An npy file of float32, whose elements are zeros but for those in `values`, by flat index. */
export function npyOf(shape, values = {}) {
  const elements = Object.assign(new Float32Array(shape.reduce((a, b) => a * b)), values);
  return converted(elements.buffer, `--from raw --dtype float32 --shape ${shape} --to npy`);
}
