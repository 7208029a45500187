// The text box, and the mark that shows a fault in it.
import { byId, el, fill } from "./dom.js";

export const textBox = byId("text", HTMLTextAreaElement);
const backdrop = byId("backdrop", HTMLElement);

textBox.addEventListener("scroll", () => (backdrop.scrollTop = textBox.scrollTop));
textBox.addEventListener("input", clearMark);

export function clearMark() {
  fill(backdrop);
}

/**
 * The span of the token at a place. Columns count code points; indexes count UTF-16 units.
 * @param {string} text
 * @param {number} line
 * @param {number} column
 */
function spanAt(text, line, column) {
  const lines = text.split("\n");
  const lineStart = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const start = lineStart + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  return { start, end: start + firstToken(text.slice(start)).length };
}

/**
 * The string, word, number or sign that a text starts with; empty at the end of a line.
 * @param {string} text
 */
export function firstToken(text) {
  return /^("[^"\n]{0,60}"|'[^'\n]{0,60}'|[\p{L}\d_.+-]{1,60}|.)/u.exec(text)?.[0] ?? "";
}

/**
 * Marks a place, and returns a function that puts the cursor there.
 * @param {number} line
 * @param {number} column
 */
export function markPlace(line, column) {
  const text = textBox.value;
  const { start, end } = spanAt(text, line, column);
  const mark = el("mark", {}, text.slice(start, end) || " ");
  fill(backdrop, text.slice(0, start), mark, `${text.slice(end)}\n`);
  const reveal = () => (textBox.scrollTop = mark.offsetTop - textBox.clientHeight / 2);
  // Someone who is typing keeps their place.
  if (document.activeElement !== textBox) reveal();
  backdrop.scrollTop = textBox.scrollTop;
  return () => {
    textBox.focus();
    textBox.setSelectionRange(start, end);
    reveal();
  };
}
