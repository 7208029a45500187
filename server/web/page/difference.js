// Where two tensors of one shape differ: their mismatches, and A - B in a viewer.
/** @import { Catalog, Dtype, Mismatch, Pair, Query, Reading, Store, Values } from "./types.js" */
/** @import { Input } from "./input.js" */
import { button, el, scrollingTable, tableRow } from "./dom.js";
import { withOptions } from "./query.js";
import { indexAt } from "./shape.js";
import { storeOf } from "./store.js";
import { countText, doubleText } from "./text.js";
import { parsedValues } from "./values.js";
import { viewerOf } from "./viewer.js";

/**
 * @typedef {object} Sides
 * @property {Catalog} catalog
 * @property {Reading[]} readings
 * @property {Input[]} inputs
 * @property {{atol?: number, rtol?: number}} tolerances
 * @property {AbortSignal} signal
 */

/**
 * @param {Values[]} both of real numbers
 * @param {Dtype[]} dtypes
 * @param {Sides["tolerances"]} tolerances
 * @returns {Values}
 */
function subtracted(both, dtypes, { atol = 0, rtol = 0 }) {
  const [a, b] = both.map(({ number }) => number ?? (() => NaN));
  const [exactA, exactB] = both.map(({ text, number }, side) =>
    // The shortest digits of a float32 and a float64 can be the same where their values are not.
    dtypes[side].kind === "float" && dtypes[0] !== dtypes[1] && number
      ? (/** @type {number} */ index) => doubleText(number(index))
      : text,
  );
  /** @type {(side: number, index: number, value: number) => bigint} */
  const integerOf = (side, index, value) =>
    BigInt(dtypes[side].kind === "float" ? value : both[side].text(index));
  /** @param {number} value */
  const mayBeRounded = (value) => Number.isInteger(value) && !Number.isSafeInteger(value);

  /** @param {number} index */
  function number(index) {
    const [x, y] = [a(index), b(index)];
    if (mayBeRounded(x) && mayBeRounded(y)) {
      return Number(integerOf(0, index, x) - integerOf(1, index, y));
    }
    return Object.is(x, y) ? 0 : x - y;
  }
  /** @param {number} index */
  function isBeyond(index) {
    const gap = Math.abs(number(index));
    return gap > 0 && gap > atol + rtol * Math.abs(b(index));
  }
  /** @param {number} index */
  const text = (index) =>
    number(index) === 0 ? both[0].text(index) : `${exactA(index)} ≠ ${exactB(index)}`;
  return { number, isBeyond, text };
}

/**
 * @param {Pair} pair of real numbers
 * @param {Dtype[]} dtypes
 * @param {Sides} sides
 * @param {boolean} isAlone
 */
function differenceViewer(pair, dtypes, { readings, tolerances, signal }, isAlone) {
  const shape = pair.shapes[0]?.map(Number) ?? [];
  const stores = readings.map((reading, side) => {
    // Text is read with the dtype that it took from its partner.
    /** @type {Query} */
    const query = [["dtype", dtypes[side].name]];
    if (!isAlone) query.push(["tensor", pair.name ?? ""]);
    return storeOf(withOptions(reading, query), shape, dtypes[side], signal);
  });
  /** @type {Store} */
  const store = {
    ...stores[0],
    load: async (box) =>
      subtracted(await Promise.all(stores.map((it) => it.load(box))), dtypes, tolerances),
    isTooMuch: (box) => stores.some((it) => it.isTooMuch(box)),
  };
  const reach = Math.min(Number(pair.max_abs), Number.MAX_VALUE) || 1;
  const stats = { min: -reach, max: reach, nan: 0, inf: 0 };
  const tensor = { name: pair.name, dtype: null, count: pair.count ?? 0, stats };
  const place = { view: null, at: pair.worst?.index.map(Number) ?? [] };
  const viewer = viewerOf(tensor, store, place, ({ channel }) => channel === null);
  /** @type {(mismatch: Mismatch, label: string) => void} */
  const goTo = ({ index }, label) => viewer.goTo(indexAt(shape, index), label);
  if (pair.worst) goTo(pair.worst, "Worst");
  return { element: viewer.element, goTo };
}

/**
 * @param {Pair} pair whose values were compared
 * @param {Sides} sides
 * @param {boolean} isAlone
 */
export function differenceOf(pair, sides, isAlone) {
  const dtypes = pair.dtypes.flatMap((it) =>
    sides.catalog.dtypes.filter(({ name }) => name === it),
  );
  const isReal = dtypes.every(({ kind, size }) => size !== null && kind !== "complex");
  const viewer = isReal ? differenceViewer(pair, dtypes, sides, isAlone) : null;
  const { worst, first, mismatched } = pair;
  if (!worst || !first) return [viewer && viewer.element];

  /** @type {(mismatch: Mismatch, label: string) => HTMLTableRowElement} */
  function rowOf(mismatch, label) {
    const place = `[${mismatch.index.join(", ")}]`;
    const link = viewer && button(place, () => viewer.goTo(mismatch, label), { class: "link" });
    const [a, b] = [mismatch.a, mismatch.b].map((it, at) => parsedValues([it], dtypes[at]).text(0));
    return tableRow(label, link ?? place, a, b);
  }
  const rows = first.map((mismatch, at) => rowOf(mismatch, `Mismatch ${at + 1}`));
  if (first.length > 1) rows.unshift(rowOf(worst, "Worst"));
  const isAll = first.length === mismatched;
  const note = `These are the first ${first.length} of ${countText(mismatched ?? 0)} mismatches.`;
  return [
    viewer && viewer.element,
    scrollingTable("Mismatches", "mismatches", ["", "index", "A", "B"], rows),
    !isAll && el("p", { class: "quiet" }, note),
  ];
}
