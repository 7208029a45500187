// The Convert view: whenever the document or the way to read it changes, it is inspected again.
/** @import { Catalog, Inspection, Source } from "./types.js" */
import { loadCatalog, problemOf, request } from "./api.js";
import { button, byId, el, fill, latestOnly } from "./dom.js";
import { clearMark } from "./editor.js";
import { watchInput } from "./input.js";
import { readLongJson } from "./long-json.js";
import { problemNotice } from "./notices.js";
import { buildOptions, queryFor, resetReadingOptions } from "./options.js";
import { refreshOutput, setSubject, suspendOutput } from "./output.js";
import { nextValues, reportOf } from "./report.js";
import { plural } from "./text.js";

const card = byId("result", HTMLElement);
const status = byId("status", HTMLElement);
const nextInspection = latestOnly();

/** @type {Source | null} */
let source = null;
/** @type {Catalog | null} */
let catalog = null;

async function prepare() {
  const loaded = await loadCatalog();
  if (catalog === null) {
    catalog = loaded;
    buildOptions(catalog, inspect, refreshOutput);
    const tags = catalog.formats
      .filter(({ read }) => read)
      .map(({ name }) => el("code", { class: "tag" }, name));
    fill(byId("readable", HTMLElement), ...tags);
  }
  return catalog;
}

/**
 * @param {import("./dom.js").Child[]} summary
 * @param {import("./dom.js").Child[]} report
 */
function display(summary, report) {
  card.ariaBusy = "false";
  byId("welcome", HTMLElement).hidden = report.length > 0;
  fill(status, ...summary);
  fill(byId("report", HTMLElement), ...report);
}

/** @param {unknown} error */
function displayFailure(error) {
  const problem = problemOf(error);
  const passing = ["", "busy", "timeout", "unauthorized"].includes(problem.code);
  const retry = passing && el("p", {}, button("Try again", inspect));
  display([], [problemNotice(problem, source), retry]);
}

async function inspect() {
  const signal = nextInspection();
  nextValues();
  clearMark();
  card.ariaBusy = "true";
  fill(status, "Reading…");
  const reading = source && { source, query: queryFor("reading") };
  if (reading === null) setSubject(null);
  else suspendOutput();
  try {
    const catalog = await prepare();
    signal.throwIfAborted();
    if (reading === null) return display([], []);
    const response = await request("v1/inspect", reading.query, reading.source.blob, signal);
    /** @type {Inspection} */
    const inspection = await readLongJson(response, "tensors", signal);
    signal.throwIfAborted();
    display(
      [
        `${plural(inspection.tensors.length, "tensor")}, read as `,
        el("code", { class: "tag" }, inspection.format),
      ],
      reportOf(catalog, reading, inspection, (selected) =>
        setSubject({ catalog, reading, inspection, selected }),
      ),
    );
  } catch (error) {
    if (signal.aborted) return;
    displayFailure(error);
    setSubject(catalog && reading && { catalog, reading, inspection: null, selected: null });
  }
}

export function startConvertView() {
  watchInput((next) => {
    source = next;
    inspect();
  }, resetReadingOptions);
  inspect();
}
