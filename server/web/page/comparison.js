// The report of a comparison: the verdict, the tensors with the worst first, and one pair in full.
/** @import { Comparison, Pair } from "./types.js" */
/** @import { Sides } from "./difference.js" */
import { differenceOf } from "./difference.js";
import { button, el, fill, latestOnly, tag } from "./dom.js";
import { selectableList } from "./list.js";
import { warningNotice } from "./notices.js";
import { applyOption } from "./remedies.js";
import { product } from "./shape.js";
import { figureList } from "./stats.js";
import { briefText, countText, plural, shapeText, shorten } from "./text.js";

/** @type {Record<string, string>} the worst first */
const STATUSES = {
  other_kind: "another kind",
  other_shape: "another shape",
  only_in_a: "only in A",
  only_in_b: "only in B",
  different: "different",
  close: "close",
  equal: "equal",
};
const HEADINGS = ["name", "mismatched", "max abs", "max rel", "cosine"];

/** @param {Pair} pair */
const disagrees = ({ status }) => status !== "equal" && status !== "close";

/** @param {Pair[]} pairs */
function worstFirst(pairs) {
  const order = Object.keys(STATUSES);
  /** @param {Pair} pair */
  const gapOf = ({ worst, max_abs: gap }) =>
    /^(NaN|-?Infinity),|,(NaN|-?Infinity)$/.test(`${worst?.a},${worst?.b}`)
      ? Infinity
      : Number(gap);
  const ranked = pairs.map((pair) => ({
    pair,
    rank: order.indexOf(pair.status),
    gap: gapOf(pair),
  }));
  return ranked.sort((x, y) => x.rank - y.rank || y.gap - x.gap || 0).map(({ pair }) => pair);
}

/** @param {Comparison} comparison */
function verdictOf({ match, tensors }) {
  const isExact = tensors.every(({ status }) => status === "equal");
  const title = !match ? "They differ" : isExact ? "They are equal" : "They are close";
  const counts = Object.entries(STATUSES).flatMap(([status, words]) => {
    const count = tensors.filter((pair) => pair.status === status).length;
    return count > 0 ? `${countText(count)} ${words}` : [];
  });
  const tally =
    tensors.length !== 1 && ` · ${plural(tensors.length, "tensor")}: ${counts.join(", ")}`;
  const kind = match ? "good" : "error";
  return el(
    "p",
    { class: `notice verdict ${kind}` },
    el("span", {}, el("strong", {}, title), tally),
  );
}

/** @param {Pair} pair */
function mismatchesText({ mismatched, count }) {
  return mismatched === null ? "–" : `${countText(mismatched)} of ${countText(count ?? 0)}`;
}

/** @param {Pair} pair */
function entryOf(pair) {
  const figures = [pair.max_abs, pair.max_rel, pair.cosine].map(briefText);
  const agreement =
    pair.status === "equal" || pair.status === "close" ? STATUSES[pair.status] : null;
  const alarm = disagrees(pair) ? STATUSES[pair.status] : "";
  return { name: pair.name, alarm, cells: [agreement ?? mismatchesText(pair), ...figures] };
}

/**
 * The order of the axes that turns one shape into another, if there is any.
 * @param {number[]} from
 * @param {number[]} to
 */
function permutationOf(from, to) {
  /** @type {number[]} */
  const axes = [];
  for (const size of to)
    axes.push(from.findIndex((it, axis) => it === size && !axes.includes(axis)));
  return from.length === to.length && !axes.includes(-1) ? axes : null;
}

/**
 * The transforms of B that would give it A's shape.
 * @param {Pair} pair
 * @param {Sides} sides
 * @param {boolean} isAlone
 */
function shapeOffers({ name, shapes }, { inputs, readings }, isAlone) {
  const [a, b] = shapes.map((shape) => shape?.map(Number) ?? []);
  if (product(a) !== product(b)) return [];
  // Another transpose would take the place of one in force, where it should follow it.
  const isMoved = readings[1].query.some(
    ([option, value]) =>
      ["transpose", "reshape"].includes(option) &&
      (!value.includes(":") || value.startsWith(`${name}:`)),
  );
  const axes = isMoved ? null : permutationOf(b, a);
  /** @type {(label: string, option: string, numbers: number[]) => HTMLElement} */
  const offer = (label, option, numbers) =>
    button(`${label} [${numbers.join(", ")}]`, () =>
      applyOption(inputs[1], option, `${isAlone ? "" : `${name}:`}[${numbers.join(", ")}]`),
    );
  return [axes && offer("Transpose B by", "transpose", axes), offer("Reshape B to", "reshape", a)];
}

/**
 * @param {Pair} pair
 * @param {Sides} sides
 * @param {boolean} isAlone
 */
function detailOf(pair, sides, isAlone) {
  const kinds = ["A", "B"].map((side, at) => {
    const [dtype, shape] = [pair.dtypes[at], pair.shapes[at]];
    return shape && tag(`${side}: ${dtype} ${shapeText(shape)}`);
  });
  const heading = el(
    "div",
    { class: "bar" },
    el("h3", {}, shorten(pair.name || "Tensor")),
    ...kinds,
  );
  if (pair.mismatched === null) {
    const sentence = {
      other_shape: "The shapes differ, so no values were compared.",
      other_kind: "These kinds of value cannot be compared.",
    }[pair.status];
    const offers = pair.status === "other_shape" ? shapeOffers(pair, sides, isAlone) : [];
    const note = el("p", {}, sentence ?? `This tensor is ${STATUSES[pair.status]}.`);
    return [heading, note, el("div", { class: "actions" }, ...offers)];
  }
  const figures = figureList({
    mismatched: mismatchesText(pair),
    "max abs": briefText(pair.max_abs),
    "mean abs": briefText(pair.mean_abs),
    "max rel": briefText(pair.max_rel),
    "max ulp": briefText(pair.max_ulp && Number(pair.max_ulp)),
    cosine: briefText(pair.cosine),
  });
  figures.classList.add("gaps");
  return [heading, figures, ...(pair.status === "equal" ? [] : differenceOf(pair, sides, isAlone))];
}

/**
 * @param {Comparison} comparison
 * @param {Sides} sides
 */
export function comparisonReport(comparison, sides) {
  const pairs = worstFirst(comparison.tensors);
  const [input] = sides.inputs;
  const detail = el("article", { class: "stack" });
  const nextValues = latestOnly();

  /** @param {Pair} pair */
  function show(pair) {
    const signal = AbortSignal.any([sides.signal, nextValues()]);
    fill(detail, ...detailOf(pair, { ...sides, signal }, pairs.length === 1));
  }

  const selected = pairs.find(({ name }) => name === input.state.selected) ?? pairs[0];
  if (selected) show(selected);
  const columns = { headings: HEADINGS, entryOf, alarms: { label: "that differ", has: disagrees } };
  return [
    verdictOf(comparison),
    ...comparison.warnings.map((warning) => warningNotice(sides.catalog, warning, null)),
    pairs.length > 1 &&
      selectableList(pairs, columns, selected, (pair) => {
        input.choose({ selected: pair.name });
        show(pair);
      }),
    detail,
  ];
}
