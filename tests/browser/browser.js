// Chromium with the page open, and the things that a user does there.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { shell } from "../support/daemon.js";

/** CHROMIUM names a browser that is not on the PATH. */
export function launchBrowser() {
  const executablePath = process.env.CHROMIUM || shell("command -v chromium").trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** `finish` fails if a script threw, the policy blocked anything, or a request left `url`. */
export async function openPage(browser, url, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const viewport = { width: 1280, height: 860 };
  const context = await browser.newContext({ permissions, viewport, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  page.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(url)) faults.push(`requested ${request.url()}`);
  });
  await page.goto(url);
  async function finish() {
    await context.close();
    assert.deepEqual(faults, []);
  }
  return { page, finish };
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Waits until an element has this text, or text that matches. */
export function see(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.locator("#text").press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+V");
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent("#result", "drop", { dataTransfer });
}

export async function chooseTarget(page, format) {
  await page.selectOption("[name=to]", format);
  await see(page, "#output-status", `${format} ·`);
}

export async function copyWith(page, name) {
  await press(page, name);
  await see(page, "#output-status", "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return { name: file.suggestedFilename(), path: await file.path() };
}

/** The cells of the table of values, once it is there. */
export async function cells(page) {
  await page.locator(".values td").first().waitFor();
  return page.locator(".values td").allTextContents();
}

export function pixelAt(page, x, y) {
  const read = (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
  return page.locator(".picture > canvas").evaluate(read, [x, y]);
}
