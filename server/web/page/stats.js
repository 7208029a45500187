// One tensor's statistics and histogram.
/** @import { Stats } from "./types.js" */
import { el } from "./dom.js";
import { briefText, countText, plural } from "./text.js";

const HEIGHT = 100;
/** So that one value among millions still shows. */
const LOWEST_BAR = 2;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
  element.append(...children);
  return element;
}

/** @param {Stats} stats */
export function histogramOf({ histogram, min, max }) {
  const tallest = Math.max(...histogram.map(Number));
  /** @param {number} bin */
  const edge = (bin) => {
    const share = bin / histogram.length;
    return briefText(Number(min) * (1 - share) + Number(max) * share);
  };
  const bars = histogram.flatMap((count, bin) => {
    if (count === 0) return [];
    const height = Math.max(LOWEST_BAR, (HEIGHT * Number(count)) / tallest);
    const title = svg("title", {}, `${edge(bin)} to ${edge(bin + 1)}: ${plural(count, "value")}`);
    return svg("rect", { x: bin + 0.08, y: HEIGHT - height, width: 0.84, height }, title);
  });
  const frame = { viewBox: `0 0 ${histogram.length} ${HEIGHT}`, preserveAspectRatio: "none" };
  const label = `Histogram from ${briefText(min)} to ${briefText(max)}`;
  return svg("svg", { class: "histogram", role: "img", "aria-label": label, ...frame }, ...bars);
}

/** @param {Stats} stats */
export function statsPanel(stats) {
  const figures = {
    min: String(stats.min ?? "–"),
    max: String(stats.max ?? "–"),
    mean: briefText(stats.mean),
    std: briefText(stats.std),
    zeros: countText(stats.zeros),
    NaN: countText(stats.nan),
    infinite: countText(stats.inf),
  };
  const items = Object.entries(figures).map(([name, value]) =>
    el("div", {}, el("dt", {}, name), el("dd", {}, value)),
  );
  const ends = [stats.min, stats.max].map((end) => el("span", {}, briefText(end)));
  const caption = el("figcaption", { class: "ends" }, ...ends);
  return el(
    "div",
    { class: "summary" },
    el("dl", { class: "stats" }, ...items),
    stats.min !== null && el("figure", {}, histogramOf(stats), caption),
  );
}
