// The bearer token: asked for when the server refuses a request, and kept until the tab closes.
import { byId } from "./dom.js";

const KEY = `tenconv token ${location.pathname}`;
const dialog = byId("token-dialog", HTMLDialogElement);
const field = byId("token", HTMLInputElement);

/** @type {Storage | null} */
let storage = null;
try {
  storage = sessionStorage;
} catch {
  // The browser blocks storage, so the token lasts until a reload.
}
let token = storage?.getItem(KEY) ?? null;

/** @type {Promise<boolean> | null} */
let asking = null;

export function currentToken() {
  return token;
}

/**
 * Resolves to whether there is another token to try. Requests refused together share one dialog.
 * @param {string | null} refused
 * @returns {Promise<boolean>}
 */
export async function replaceToken(refused) {
  if (token !== refused) return true;
  asking ??= ask().finally(() => (asking = null));
  return asking;
}

async function ask() {
  byId("token-note", HTMLElement).textContent =
    token === null
      ? "It is kept in this tab until you close it."
      : "The server refused that token. Try another.";
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const entered = field.value.trim();
  field.value = "";
  if (dialog.returnValue !== "use") return false;
  token = entered;
  storage?.setItem(KEY, token);
  return true;
}
