// Takes the picture of the page that the manual shows.
import { startDaemon } from "../support/daemon.js";
import { cells, launchBrowser, openPage, press } from "./browser.js";

const daemon = await startDaemon();
const browser = await launchBrowser();
const { page, finish } = await openPage(browser, daemon.url, {
  viewport: { width: 1280, height: 780 },
});
await press(page, "Batch");
await cells(page);
await page.locator("#download:enabled").waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: process.argv[2] });
await finish();
await browser.close();
await daemon.stop();
