// The Output card: the conversion that the options ask for, its preview, and its buttons.
/** @import { Catalog, Format, Inspection, Query, Reading, Source, Tensor } from "./types.js" */
/** @import { Preview } from "./preview.js" */
import { problemOf, request, urlOf } from "./api.js";
import { curlCommand } from "./curl.js";
import { byId, fill, latestOnly } from "./dom.js";
import { problemNotice, warningNotice } from "./notices.js";
import { queryFor } from "./options.js";
import { previewOf } from "./preview.js";
import { copyText, download, fileNameFor } from "./save.js";
import { shorten, sizeText } from "./text.js";
import { currentToken } from "./token.js";

/**
 * @typedef {object} Subject
 * @property {Catalog} catalog
 * @property {Reading} reading
 * @property {Inspection | null} inspection null if the document is broken
 * @property {Tensor | null} selected
 */
/** @typedef {{source: Source, query: Query, format: Format}} Call */
/** @typedef {{call: Call, preview: Preview}} Result */

const ROUTE = "v1/convert";
const LONGEST_COPY = 32e6;

const status = byId("output-status", HTMLElement);
const notes = byId("output-notes", HTMLElement);
const previewBox = byId("preview", HTMLElement);
const only = byId("only", HTMLInputElement);
const nextPreview = latestOnly();

/** @type {Subject | null} */
let subject = null;
/** @type {Result | null} */
let ready = null;
let wantsOnlySelected = false;

/**
 * A format to read on the page, other than the one that came in.
 * @param {Inspection | null} inspection
 */
function suggestedFormat(inspection) {
  if (inspection === null) return "protojson";
  if (inspection.format !== "json") return "json";
  return inspection.tensors.length === 1 ? "protojson" : "predict-request.protojson";
}

/**
 * @param {Subject} subject
 * @returns {Call | null}
 */
function callFor({ catalog, reading, inspection, selected }) {
  const query = [...reading.query, ...queryFor("writing")];
  const given = new Map(query);
  const to = given.get("to") ?? suggestedFormat(inspection);
  const format = catalog.formats.find(({ name }) => name === to);
  if (!format || (inspection === null && given.get("check") !== "false")) return null;
  if (!given.has("to")) query.unshift(["to", to]);
  if (!given.has("from") && inspection) query.unshift(["from", inspection.format]);
  if (selected && hasChoice() && (wantsOnlySelected || !format.many)) {
    query.push(["tensor", selected.name ?? ""]);
  }
  return { source: reading.source, query, format };
}

function hasChoice() {
  return (subject?.inspection?.tensors.length ?? 0) > 1;
}

/** @param {Call | null} call */
function showChoice(call) {
  byId("only-row", HTMLElement).hidden = !hasChoice();
  fill(byId("only-label", HTMLElement), `Only “${shorten(subject?.selected?.name ?? "")}”`);
  only.disabled = !call?.format.many;
  only.checked = wantsOnlySelected || only.disabled;
}

/** @param {Result | null} result */
function setReady(result) {
  ready = result;
  byId("download", HTMLButtonElement).disabled = !result;
  byId("copy", HTMLButtonElement).disabled = !result?.preview.isText;
  byId("copy-curl", HTMLButtonElement).disabled = !result;
}

/**
 * @param {string} summary
 * @param {string | null} text
 * @param {HTMLElement[]} notices
 */
function display(summary, text, notices) {
  fill(status, summary);
  fill(notes, ...notices);
  fill(previewBox, text);
  previewBox.hidden = text === null;
  previewBox.ariaBusy = "false";
}

/** Converts again, for the options as they are now. */
export async function refreshOutput() {
  const call = subject && callFor(subject);
  showChoice(call);
  // Selecting another tensor often leaves the conversion as it is.
  if (call && ready && urlOf(ROUTE, call.query) === urlOf(ROUTE, ready.call.query)) return;
  const signal = nextPreview();
  setReady(null);
  if (!subject || !call) return display("", null, []);

  const { catalog, inspection } = subject;
  previewBox.ariaBusy = "true";
  fill(status, "Converting…");
  try {
    const preview = await previewOf(await request(ROUTE, call.query, call.source.blob, signal));
    if (signal.aborted) return;
    const size = preview.size === null ? "over 1 MB" : sizeText(preview.size);
    const warnings = preview.warnings
      .filter((code) => !inspection?.warnings.some((warning) => warning.code === code))
      .map((code) => warningNotice(catalog.warningTitles, code));
    display(`${call.format.name} · ${size}`, preview.text, warnings);
    previewBox.classList.toggle("hex", !preview.isText);
    setReady({ call, preview });
  } catch (error) {
    if (!signal.aborted) display("", null, [problemNotice(problemOf(error), call.source)]);
  }
}

/** Keeps the last result in place, dimmed and out of reach, until the next subject is known. */
export function suspendOutput() {
  nextPreview();
  subject = null;
  setReady(null);
  previewBox.ariaBusy = "true";
}

/** @param {Subject | null} next */
export function setSubject(next) {
  subject = next;
  refreshOutput();
}

/** @param {Result} result */
async function wholeAnswer({ call, preview }) {
  return preview.whole ?? (await request(ROUTE, call.query, call.source.blob)).blob();
}

/**
 * @param {string} text
 * @param {string} done
 */
async function copy(text, done) {
  return (await copyText(text)) ? done : "The browser did not allow copying";
}

/**
 * Each resolves to what to tell the user.
 * @type {Record<string, (result: Result) => Promise<string>>}
 */
const ACTIONS = {
  async download(result) {
    const blob = await wholeAnswer(result);
    const name = fileNameFor(result.call.source, result.call.format);
    download(blob, name);
    return `${name} · ${sizeText(blob.size)}`;
  },
  async copy(result) {
    const blob = await wholeAnswer(result);
    if (blob.size > LONGEST_COPY) return `${sizeText(blob.size)} is too much to copy: download it`;
    return copy(await blob.text(), "Copied");
  },
  async "copy-curl"({ call: { source, query, format }, preview }) {
    const { command, input } = curlCommand(urlOf(ROUTE, query), source, {
      output: preview.isText && preview.whole ? null : fileNameFor(source, format),
      needsToken: currentToken() !== null,
    });
    return copy(command, input === null ? "Copied the command" : `Copied; it reads ${input}`);
  },
};

for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id, HTMLElement).addEventListener("click", async () => {
    const result = ready;
    if (result === null) return;
    fill(status, "Converting…");
    try {
      const outcome = await action(result);
      if (result === ready) fill(status, outcome);
    } catch (error) {
      fill(status, "Failed");
      fill(notes, problemNotice(problemOf(error)));
    }
  });
}

only.addEventListener("change", () => {
  wantsOnlySelected = only.checked;
  refreshOutput();
});
