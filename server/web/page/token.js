// The bearer token: asked for when the server refuses a request, and kept until the tab closes.
import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const dialog = byId("token-dialog", HTMLDialogElement);
const field = byId("token", HTMLInputElement);

let token = recall("token");
let wasDeclined = false;

/** @type {Promise<boolean> | null} */
let asking = null;

export function currentToken() {
  return token;
}

/** Someone who closed the dialog is not asked again until this is called. */
export function allowAsking() {
  wasDeclined = false;
}

/**
 * Resolves to whether there is another token to try. Requests refused together share one dialog.
 * @param {string | null} refused
 * @returns {Promise<boolean>}
 */
export async function replaceToken(refused) {
  if (token !== refused) return true;
  if (wasDeclined) return false;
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
  wasDeclined = dialog.returnValue !== "use";
  if (wasDeclined) return false;
  token = entered;
  remember("token", token);
  return true;
}
