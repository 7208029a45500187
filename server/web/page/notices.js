// Errors, each with its place in the document, and warnings.
/** @import { Problem, Source } from "./types.js" */
import { button, el, fill } from "./dom.js";
import { firstToken, markPlace } from "./editor.js";
import { bytesOf, countText, encodingOf, hexText } from "./text.js";

const TEXT_CONTEXT_BYTES = 80;
const HEX_CONTEXT_BYTES = 12;

/**
 * What stands before a fault, at it and after it: on its line, or for binary input in hex.
 * @param {Blob} blob
 * @param {number} offset
 * @param {boolean} isText
 */
async function surroundings(blob, offset, isText) {
  const reach = isText ? TEXT_CONTEXT_BYTES : HEX_CONTEXT_BYTES;
  const before = await bytesOf(blob.slice(Math.max(0, offset - reach), offset));
  const rest = await bytesOf(blob.slice(offset, offset + reach));
  if (!isText) return [before, rest.slice(0, 1), rest.slice(1)].map(hexText);

  const decoder = new TextDecoder(await encodingOf(blob));
  // A character that was cut at either end decodes as U+FFFD.
  const head = decoder.decode(before).replace(/^(.*[\r\n]|\uFFFD+)/s, "");
  const tail = decoder.decode(rest).replace(/([\r\n].*|\uFFFD+)$/s, "");
  const token = firstToken(tail);
  return [head.trimStart(), token, tail.slice(token.length)];
}

/**
 * @param {Problem} problem
 * @param {Source} source
 */
function placeOf({ offset, line, column = 1 }, source) {
  if (offset === undefined) return [];
  const excerpt = el("pre");
  surroundings(source.blob, offset, Boolean(line)).then(
    ([before, fault, after]) => fill(excerpt, before, el("mark", {}, fault || " "), after),
    () => excerpt.remove(),
  );
  if (!line) return [excerpt, el("span", { class: "quiet" }, `Byte ${countText(offset)}`)];
  const label = `Line ${line}, column ${column}`;
  if (source.text === null) return [excerpt, el("span", { class: "quiet" }, label)];
  return [excerpt, button(label, markPlace(line, column), { class: "link" })];
}

/**
 * @param {string} title
 * @param {string} code
 */
function heading(title, code) {
  return el("p", {}, el("strong", {}, title), " ", el("code", { class: "quiet" }, code));
}

/**
 * @param {Problem} problem
 * @param {Source | null} source the document that the problem is about
 */
export function problemNotice(problem, source = null) {
  const { title, code, detail, path } = problem;
  return el(
    "div",
    { class: "notice error", role: "alert" },
    heading(title, code),
    el("p", {}, detail),
    path && !detail.includes(path) ? el("p", {}, "At ", el("code", {}, path)) : null,
    ...(source ? placeOf(problem, source) : []),
  );
}

/**
 * @param {Map<string, string>} titles
 * @param {string} code
 * @param {string} [detail]
 */
export function warningNotice(titles, code, detail) {
  const title = heading(titles.get(code) ?? "Warning", code);
  return el("div", { class: "notice warning" }, title, detail ? el("p", {}, detail) : null);
}
