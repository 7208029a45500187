// A vector as a line. Where values share a pixel it spans them all, so that no peak is lost.
/** @import { Plane } from "./types.js" */
import { shareOf } from "./colors.js";
import { el, svg } from "./dom.js";
import { briefText, countText } from "./text.js";

const MOST_POINTS = 640;
const HEIGHT = 1000;
/** A click within this share of the width from a NaN or an infinity means that. */
const PULL = 0.01;

/**
 * For each run of values its extremes, and the position of its first that is not finite, or -1.
 * @param {Plane} plane
 * @param {(index: number) => number} number
 */
function runsOf({ rows, indexOf }, number) {
  const length = Math.min(rows, MOST_POINTS);
  return Array.from({ length }, (_, point) => {
    const [start, end] = [point, point + 1].map((edge) => Math.floor((edge * rows) / length));
    let [low, high, fault] = [Infinity, -Infinity, -1];
    for (let at = start; at < end; at++) {
      const value = number(indexOf(at, 0));
      if (!Number.isFinite(value)) fault = fault < 0 ? at : fault;
      else [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
    return { start, low, high, fault };
  });
}

/**
 * @param {Plane} plane of one column, and two rows at least
 * @param {(index: number) => number} number
 * @param {number} first the position of the plane's first row in its tensor
 * @param {string} legend says what is drawn, if that is not the values themselves
 * @param {(index: number) => void} onPick
 */
export function plotOf(plane, number, first, legend, onPick) {
  const runs = runsOf(plane, number);
  const last = runs.length - 1;
  const range = {
    low: Math.min(...runs.map(({ low }) => low)),
    high: Math.max(...runs.map(({ high }) => high)),
  };
  /** @param {number} value */
  const y = (value) => Math.round(HEIGHT * (1 - shareOf(value, range)));
  /** @param {number} x */
  const hasValues = (x) => x >= 0 && runs[x].low <= runs[x].high;
  const line = runs.map(({ low, high }, x) =>
    hasValues(x) ? `${hasValues(x - 1) ? "L" : "M"}${x} ${y(low)}V${y(high)}` : "",
  );
  const faults = runs.map(({ fault }, x) => (fault < 0 ? "" : `M${x} 0V${HEIGHT}`)).join("");
  const frame = { viewBox: `0 0 ${last} ${HEIGHT}`, preserveAspectRatio: "none" };
  const plot = svg(
    "svg",
    { role: "img", "aria-label": "Line plot", ...frame },
    svg("path", { d: line.join("") }),
    svg("path", { d: faults, class: "not-finite" }),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const x = Math.round(last * shareOf(clientX, { low: left, high: left + width }));
    const near = runs.find(({ fault }, at) => fault >= 0 && Math.abs(at - x) <= PULL * last);
    onPick(plane.indexOf(near?.fault ?? runs[x].start, 0));
  });

  /** @param {string[]} texts */
  const spans = (...texts) => texts.map((text) => el("span", {}, text));
  const levels = range.low <= range.high ? spans(briefText(range.low), briefText(range.high)) : [];
  const note = [legend, faults && "magenta: NaN or infinite"].filter(Boolean).join(" · ");
  const steps = spans(countText(first), note, countText(first + plane.rows - 1));
  const caption = el("figcaption", { class: "ends" }, ...steps);
  return el("figure", { class: "plot" }, el("div", { class: "ends" }, ...levels), plot, caption);
}
