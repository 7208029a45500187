// The ways in which a document arrives: typed, pasted, dropped, opened or an example.
/** @import { Source } from "./types.js" */
import { button, byId, el, fill, latestOnly } from "./dom.js";
import { clearMark, textBox } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { bytesOf, encodingOf, sizeText } from "./text.js";

/** A text box that holds more than this makes the page slow. */
const LONGEST_EDITABLE = 200_000;
const TYPING_PAUSE_MS = 200;

const picker = byId("file", HTMLInputElement);
const fileLabel = byId("file-label", HTMLElement);
const nextInput = latestOnly();

/** @type {(source: Source | null) => void} */
let deliver = () => {};

/**
 * @param {string} text
 * @returns {Source | null}
 */
function sourceOfText(text) {
  if (text === "") return null;
  return { blob: new Blob([text]), name: null, text: text.length > LONGEST_EDITABLE ? null : text };
}

/** @param {Blob} blob */
async function editableText(blob) {
  if (blob.size > LONGEST_EDITABLE) return null;
  try {
    const decoder = new TextDecoder(await encodingOf(blob), { fatal: true });
    const text = decoder.decode(await bytesOf(blob));
    return /[^\P{Cc}\t\r\n]/u.test(text) ? null : text;
  } catch {
    return null; // Not text, or not readable, which sending it will report.
  }
}

/** @param {Source | null} source */
function show(source) {
  nextInput();
  clearMark();
  textBox.value = source?.text ?? "";
  textBox.scrollTop = 0;
  byId("editor", HTMLElement).hidden = source?.text === null;
  fileLabel.hidden = source === null || (source.name === null && source.text !== null);
  if (source !== null) {
    const name = el("strong", {}, source.name ?? "Pasted text");
    fill(fileLabel, name, el("span", { class: "quiet" }, ` · ${sizeText(source.blob.size)}`));
  }
  deliver(source);
}

/** @param {File} file */
async function showFile(file) {
  const signal = nextInput();
  const text = await editableText(file);
  if (!signal.aborted) show({ blob: file, name: file.name, text });
}

function onTyping() {
  const signal = nextInput();
  fileLabel.hidden = true;
  setTimeout(() => {
    const text = textBox.value;
    if (!signal.aborted) deliver(text === "" ? null : { blob: new Blob([text]), name: null, text });
  }, TYPING_PAUSE_MS);
}

/**
 * Takes what was pasted or dropped, unless it is ordinary text on its way into a field.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const file = data?.files[0];
  if (!file && event.target instanceof HTMLInputElement) return;
  const text = data?.getData("text/plain") ?? "";
  // An office program puts a picture of the selection beside its text.
  if (file && !(text !== "" && file.type.startsWith("image/"))) {
    showFile(file);
  } else if (text.length > LONGEST_EDITABLE || (text !== "" && event.target !== textBox)) {
    show(sourceOfText(text));
  } else {
    return;
  }
  event.preventDefault();
  location.hash &&= "convert";
}

/** @param {boolean} dropping */
function showDropping(dropping) {
  document.body.classList.toggle("dropping", dropping);
}

/**
 * @param {(source: Source | null) => void} listener
 * @param {() => void} onFreshStart called before an example, or nothing, replaces the document
 */
export function watchInput(listener, onFreshStart) {
  deliver = listener;
  /** @param {string} text */
  const startWith = (text) => {
    onFreshStart();
    show(sourceOfText(text));
  };
  fill(
    byId("examples", HTMLElement),
    el("span", { class: "quiet" }, "Try"),
    ...EXAMPLES.map(({ label, text }) => button(label, () => startWith(text()))),
  );
  byId("clear", HTMLElement).addEventListener("click", () => {
    startWith("");
    textBox.focus();
  });
  byId("open", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) showFile(picker.files[0]);
    picker.value = "";
  });
  textBox.addEventListener("input", onTyping);
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    showDropping(true);
  });
  document.addEventListener("dragleave", () => showDropping(false));
  document.addEventListener("drop", (event) => {
    showDropping(false);
    receive(event, event.dataTransfer);
  });
}
