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
    env: { program: PROGRAM },
  });
}
