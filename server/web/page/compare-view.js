// The Compare view: whenever an input or a tolerance changes, the two are compared again.
/** @import { Catalog, Comparison, NamedBlob, Query } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { loadCatalog, problemOf, request } from "./api.js";
import { comparisonReport } from "./comparison.js";
import { byId, fill, latestOnly, tag, typingPause } from "./dom.js";
import { comparisonExample } from "./examples.js";
import { Input } from "./input.js";
import { inputPanel } from "./input-panel.js";
import { readLongJson } from "./long-json.js";
import { failureNotice } from "./notices.js";
import { readingOf, readingOptions } from "./query.js";
import { formOf, sourceOfText } from "./source.js";

const card = byId("comparison", HTMLElement);
const status = byId("comparison-status", HTMLElement);
const fields = [...byId("tolerances", HTMLElement).getElementsByTagName("input")];
const panels = ["a", "b"].map((side) =>
  inputPanel(byId(`${side}_input`, HTMLElement), side.toUpperCase(), new Input(`${side}_`)),
);
const nextComparison = latestOnly();

/** @type {Catalog | null} */
let catalog = null;
let isUpToDate = false;

async function prepare() {
  const loaded = await loadCatalog();
  // A sample is no input to compare, and the server has no such option for a side.
  const options = readingOptions(loaded).filter(({ name }) => name !== "sample");
  if (catalog === null) for (const panel of panels) panel.addOptions(options);
  return (catalog = loaded);
}

/**
 * @param {Child[]} summary
 * @param {Child[]} report
 */
function display(summary, report) {
  card.ariaBusy = "false";
  byId("comparison-welcome", HTMLElement).hidden = report.length > 0;
  fill(status, ...summary);
  fill(byId("comparison-report", HTMLElement), ...report);
}

/** @returns {Query} */
function toleranceQuery() {
  return fields.flatMap(({ name, value }) => (value.trim() ? [[name, value.trim()]] : []));
}

async function compare(isTyping = false) {
  const signal = nextComparison();
  for (const { editor } of panels) editor.clearMark();
  isUpToDate = true;
  card.ariaBusy = "true";
  fill(status, "Comparing…");
  try {
    if (isTyping) await typingPause(signal);
    const catalog = await prepare();
    signal.throwIfAborted();
    const [a, b] = panels.map(({ input }) => readingOf(catalog, input.state));
    if (a === null || b === null) return display([], []);
    const given = toleranceQuery();
    const query = [...given];
    for (const [side, reading] of Object.entries({ a, b })) {
      for (const [name, value] of reading.query) query.push([`${side}_${name}`, value]);
    }
    const response = await request("v1/diff", query, formOf({ a: a.source, b: b.source }), signal);
    /** @type {Comparison} */
    const comparison = await readLongJson(response, "tensors", signal);
    signal.throwIfAborted();
    const [first, second] = comparison.formats.map(tag);
    const inputs = panels.map(({ input }) => input);
    const tolerances = Object.fromEntries(given.map(([name, value]) => [name, Number(value)]));
    const sides = { catalog, readings: [a, b], inputs, tolerances, signal };
    display([first, " against ", second], comparisonReport(comparison, sides));
  } catch (error) {
    if (signal.aborted) return;
    const { side } = problemOf(error);
    const panel = side ? panels[side === "a" ? 0 : 1] : null;
    display(side ? [`The fault is in ${side.toUpperCase()}`] : [], [
      failureNotice(error, compare, panel),
    ]);
  }
}

/** Text that came back with a reload is not compared until the view is shown. */
export function showComparison() {
  if (!isUpToDate) compare();
}

/** @param {NamedBlob[]} files one for each side */
export function compareFiles(files) {
  panels.forEach(({ receiver }, side) => receiver.takeFiles([files[side]]));
}

export function startCompareView() {
  for (const { input } of panels) input.watch(compare);
  for (const field of fields) field.addEventListener("change", () => compare());
  byId("comparison-example", HTMLElement).addEventListener("click", () => {
    const { texts, atol } = comparisonExample();
    for (const field of fields) field.value = field.name === "atol" ? atol : "";
    panels.forEach(({ input }, side) => input.restart(sourceOfText(texts[side])));
  });
  return panels.map(({ receiver }) => receiver);
}
