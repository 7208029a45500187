// A tensor's values: which two dimensions are shown, and sliders for the others.
/** @import { Plane, Range, Tensor, Values } from "./types.js" */
import { button, el, fill } from "./dom.js";
import { heatPainter, imagePainter, pictureOf } from "./picture.js";
import { slider } from "./slider.js";
import { matrixTable, vectorTable } from "./table.js";

/** @typedef {{row: number, column: number, channel: number | null}} Axes */

const CHANNEL_COUNTS = [1, 3, 4];
const SMALLEST_IMAGE_SIDE = 8;
const RANGE_SAMPLES = 100_000;

/**
 * The axes of a shape that ends in height, width and channels, or in channels, height and width.
 * @param {number[]} shape
 * @returns {Axes | undefined}
 */
function imageAxes(shape) {
  const last = shape.length - 1;
  return [
    { row: last - 2, column: last - 1, channel: last },
    { row: last - 1, column: last, channel: last - 2 },
  ].find(
    ({ row, column, channel }) =>
      CHANNEL_COUNTS.includes(shape[channel]) &&
      Math.min(shape[row], shape[column]) >= SMALLEST_IMAGE_SIDE,
  );
}

/**
 * Complex values have no statistics, so the greatest magnitude is estimated from a sample.
 * @param {Tensor} tensor
 * @param {(index: number) => number} number
 * @returns {Range}
 */
function rangeOf({ stats, count }, number) {
  if (stats) return { low: Number(stats.min), high: Number(stats.max) };
  let high = 0;
  for (let index = 0; index < Number(count); index += Math.ceil(Number(count) / RANGE_SAMPLES)) {
    if (Number.isFinite(number(index))) high = Math.max(high, number(index));
  }
  return { low: 0, high };
}

/**
 * @param {Tensor} tensor
 * @param {Values} values
 * @param {Axes} axes
 */
function planeView(tensor, values, { row, column, channel }) {
  const shape = tensor.shape.map(Number);
  const strides = shape.map((_, axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1));
  const fixed = [...shape.keys()]
    .filter((axis) => axis !== row && axis !== column && shape[axis] > 1)
    .map((axis) => ({
      axis,
      control: slider(axis === channel ? "Channel" : `Dimension ${axis}`, shape[axis], draw),
    }));

  /** @param {{start: number}} origin @returns {Plane} */
  const planeFrom = (origin) => ({
    rows: shape[row],
    columns: shape[column],
    indexOf: (y, x) => origin.start + y * strides[row] + x * strides[column],
  });
  // The table shows one channel, and the picture all of them.
  const [ofTable, ofPicture] = [{ start: 0 }, { start: 0 }];
  const table = matrixTable(values, planeFrom(ofTable));
  const { number } = values;
  const painter =
    number &&
    (channel === null
      ? heatPainter(number, rangeOf(tensor, number), tensor.stats)
      : imagePainter(number, rangeOf(tensor, number), {
          count: shape[channel],
          stride: strides[channel],
        }));
  const picture = painter && pictureOf(planeFrom(ofPicture), painter, table.moveTo);

  function draw() {
    ofTable.start = ofPicture.start = 0;
    for (const { axis, control } of fixed) {
      ofTable.start += control.value * strides[axis];
      if (axis !== channel) ofPicture.start += control.value * strides[axis];
    }
    picture?.draw();
    table.draw();
  }

  draw();
  const sliders = el("div", { class: "sliders" }, ...fixed.map(({ control }) => control.element));
  return el("div", { class: "stack" }, picture && picture.element, sliders, table.element);
}

/**
 * @param {Tensor} tensor with at least one element
 * @param {Values} values
 */
export function viewerOf(tensor, values) {
  const rank = tensor.shape.length;
  if (rank < 2) return vectorTable(values, Number(tensor.count));
  const matrix = { row: rank - 2, column: rank - 1, channel: null };
  const image = tensor.stats && imageAxes(tensor.shape.map(Number));
  if (!image) return planeView(tensor, values, matrix);

  const view = el("div");
  const choices = Object.entries({ "As a picture": image, "As matrices": matrix }).map(
    ([label, axes]) => {
      const choice = button(label, () => {
        choices.forEach((other) => (other.ariaPressed = String(other === choice)));
        fill(view, planeView(tensor, values, axes));
      });
      return choice;
    },
  );
  choices[0].click();
  return el("div", { class: "stack" }, el("div", { class: "examples" }, ...choices), view);
}
