// The start of a conversion's answer, without waiting for the rest of a long one.
/** @import { Warning } from "./types.js" */
import { warningsOf } from "./api.js";
import { bytesOf, hexText } from "./text.js";

const LONGEST_KEPT = 1 << 20;
const TEXT_SHOWN = 8000;
const BYTES_SHOWN = 320;

/**
 * @typedef {object} Preview
 * @property {string} text the first characters, or the first bytes in hex
 * @property {boolean} isText
 * @property {Blob | null} whole the answer, if it is short
 * @property {number | null} size
 * @property {Warning[]} warnings
 */

/** @param {Response} response */
async function readStart(response) {
  const reader = /** @type {ReadableStream<BlobPart & Uint8Array>} */ (response.body).getReader();
  const pieces = [];
  for (let size = 0; size <= LONGEST_KEPT;) {
    const { done, value } = await reader.read();
    if (done) return { start: new Blob(pieces), complete: true };
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  return { start: new Blob(pieces), complete: false };
}

/**
 * @param {Response} response
 * @returns {Promise<Preview>}
 */
export async function previewOf(response) {
  const { headers } = response;
  const { start, complete } = await readStart(response);
  const isText = /^text\/|json/.test(headers.get("Content-Type") ?? "");
  const shown = start.slice(0, isText ? TEXT_SHOWN : BYTES_SHOWN);
  const text = isText ? await shown.text() : hexText(await bytesOf(shown));
  return {
    text: shown.size < start.size ? `${text}…` : text,
    isText,
    whole: complete ? start : null,
    size: complete ? start.size : Number(headers.get("Content-Length")) || null,
    warnings: warningsOf(headers),
  };
}
