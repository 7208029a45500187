// A plane of values as a heat map or an image.
/** @import { Plane, Range, Stats } from "./types.js" */
import { heatColors, shareOf } from "./colors.js";
import { el } from "./dom.js";
import { briefText } from "./text.js";

/** A larger plane is sampled, so that drawing takes the same time whatever the tensor's size. */
const MOST_PIXELS_A_SIDE = 512;
const TALLEST = 260;
const WIDEST_CELL = 56;

/**
 * @typedef {object} Painter
 * @property {string} label
 * @property {(index: number) => number[]} color red, green, blue, and perhaps alpha
 * @property {(Node | string)[]} legend
 * @property {number} mostOblong the greatest ratio of the sides; past it, cells are stretched
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(x: number, y: number) => number[]} colorAt
 */
function paint(canvas, colorAt) {
  const image = new ImageData(canvas.width, canvas.height);
  const { data } = image;
  for (let y = 0, at = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++, at += 4) {
      const color = colorAt(x, y);
      for (let part = 0; part < 4; part++)
        data[at + part] = part < color.length ? color[part] : 255;
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {(index: number) => number} number
 * @param {Range} range
 * @param {Stats | null} stats null for complex values
 * @returns {Painter}
 */
export function heatPainter(number, range, stats) {
  const colorOf = heatColors(range);
  const scale = el("canvas", { width: 64, height: 1 });
  paint(scale, (x) => colorOf(range.low * (1 - x / 63) + range.high * (x / 63)));
  const note = !stats ? "· magnitudes" : stats.nan || stats.inf ? "· magenta: not finite" : "";
  return {
    label: "Heat map",
    color: (index) => colorOf(number(index)),
    legend: [
      el("span", {}, briefText(range.low)),
      scale,
      el("span", {}, briefText(range.high)),
      note,
    ],
    mostOblong: 6,
  };
}

/**
 * @param {(index: number) => number} number
 * @param {Range} range
 * @param {{count: number, stride: number}} channels grey; or red, green, blue and perhaps alpha
 * @returns {Painter}
 */
export function imagePainter(number, range, { count, stride }) {
  const usual = range.low >= 0 && [1, 255].find((top) => range.high <= top && range.high > top / 8);
  const levels = usual ? { low: 0, high: usual } : range;
  const offsets = count === 1 ? [0, 0, 0] : Array.from({ length: count }, (_, at) => at * stride);
  const name = { 1: "Grey", 3: "RGB", 4: "RGBA" }[count];
  return {
    label: "Picture",
    color: (index) => offsets.map((offset) => 255 * shareOf(number(index + offset), levels)),
    legend: [`${name}, from ${briefText(levels.low)} to ${briefText(levels.high)}`],
    mostOblong: 24,
  };
}

/**
 * @param {Plane} plane
 * @param {Painter} painter
 * @param {(row: number, column: number) => void} onPick
 */
export function pictureOf(plane, { label, color, legend, mostOblong }, onPick) {
  const { rows, columns } = plane;
  const [width, height] = [columns, rows].map((side) => Math.min(side, MOST_PIXELS_A_SIDE));
  const canvas = el("canvas", { width, height, role: "img", "aria-label": label });
  const ratio = Math.min(mostOblong, Math.max(1 / mostOblong, columns / rows));
  canvas.style.aspectRatio = String(ratio);
  canvas.style.width = `min(100%, ${Math.min(TALLEST * ratio, WIDEST_CELL * columns)}px)`;

  /** @type {(position: number, extent: number, side: number) => number} */
  const cellAt = (position, extent, side) =>
    Math.min(side - 1, Math.floor((position * side) / extent));
  canvas.addEventListener("click", ({ offsetX, offsetY }) =>
    onPick(
      cellAt(offsetY, canvas.clientHeight, rows),
      cellAt(offsetX, canvas.clientWidth, columns),
    ),
  );
  const sampled =
    (width < columns || height < rows) && el("span", {}, `· sampled at ${height} × ${width}`);
  return {
    element: el("figure", { class: "picture" }, canvas, el("figcaption", {}, ...legend, sampled)),
    draw: () =>
      paint(canvas, (x, y) =>
        color(plane.indexOf(cellAt(y, height, rows), cellAt(x, width, columns))),
      ),
  };
}
