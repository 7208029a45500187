// The Contents card for a document that was read: warnings, metadata, tensors, and one in full.
/** @import { Catalog, Dtype, Inspection, Query, Reading, Tensor } from "./types.js" */
import { problemOf } from "./api.js";
import { button, el, fill, latestOnly } from "./dom.js";
import { tensorList } from "./list.js";
import { problemNotice, warningNotice } from "./notices.js";
import { statsPanel } from "./stats.js";
import { vectorTable } from "./table.js";
import { plural, shapeText, shorten, sizeText } from "./text.js";
import { fetchValues, isSmallEnough, parsedValues } from "./values.js";
import { viewerOf } from "./viewer.js";

const MOST_METADATA = 200;

/** Aborts the fetch of the values that were wanted before. */
export const nextValues = latestOnly();

/**
 * The first values at once, and all of them when they have arrived.
 * @param {Reading} reading
 * @param {Tensor} tensor
 * @param {Dtype} dtype
 */
function valuesPanel(reading, tensor, dtype) {
  const signal = nextValues();
  const panel = el("div", { class: "stack" });
  if (tensor.count === 0) return el("p", { class: "quiet" }, "This tensor has no values.");

  /** @param {HTMLElement[]} notes */
  const showHead = (...notes) =>
    fill(panel, ...notes, vectorTable(parsedValues(tensor.head, dtype), tensor.head.length));
  async function load() {
    fill(panel, el("p", { class: "quiet" }, "Loading the values…"));
    try {
      const values = await fetchValues(reading, dtype, signal);
      if (!signal.aborted) fill(panel, viewerOf(tensor, values));
    } catch (error) {
      showHead(problemNotice(problemOf(error)));
    }
  }

  if (isSmallEnough(tensor, dtype)) {
    load();
  } else {
    const note = `These are the first ${tensor.head.length} of ${plural(tensor.count, "value")}. `;
    showHead(el("p", { class: "quiet" }, note, button("Load them all", load, { class: "link" })));
  }
  return panel;
}

/** @param {Tensor} tensor */
function headingOf(tensor) {
  const { name, dtype, count, bytes } = tensor;
  return el(
    "div",
    { class: "bar" },
    el("h3", {}, shorten(name || "Tensor")),
    el("code", { class: "tag" }, dtype),
    el("code", { class: "tag" }, shapeText(tensor)),
    el("span", { class: "quiet" }, `${plural(count, "value")} · ${sizeText(bytes)}`),
  );
}

/** @param {Record<string, string>} metadata */
function metadataOf(metadata) {
  const entries = Object.entries(metadata);
  const items = entries
    .slice(0, MOST_METADATA)
    .flatMap(([key, value]) => [el("dt", {}, shorten(key)), el("dd", {}, shorten(value))]);
  if (entries.length > MOST_METADATA) {
    items.push(el("dt", {}, "…"), el("dd", {}, `${entries.length - MOST_METADATA} more`));
  }
  return items.length > 0 && el("dl", { class: "metadata", "aria-label": "Metadata" }, ...items);
}

/**
 * @param {Catalog} catalog
 * @param {Reading} reading
 * @param {Inspection} inspection
 * @param {(tensor: Tensor | null) => void} onSelect is told of the first selection too
 */
export function reportOf(catalog, { source, query }, inspection, onSelect) {
  const { tensors, warnings, metadata } = inspection;
  const detail = el("article", { class: "stack" });

  /** @param {Tensor} tensor */
  function select(tensor) {
    /** @type {Query} */
    const choice = tensor.name === null ? [] : [["tensor", tensor.name]];
    const dtype = catalog.dtypes.find(({ name }) => name === tensor.dtype);
    const values = dtype
      ? valuesPanel({ source, query: [...query, ...choice] }, tensor, dtype)
      : null;
    fill(detail, headingOf(tensor), tensor.stats && statsPanel(tensor.stats), values);
    onSelect(tensor);
  }

  if (tensors.length > 0) select(tensors[0]);
  else onSelect(null);
  return [
    ...warnings.map(({ code, detail }) => warningNotice(catalog.warningTitles, code, detail)),
    metadataOf(metadata),
    tensors.length > 1 && tensorList(tensors, tensors[0], select),
    detail,
  ];
}
