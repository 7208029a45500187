// The ways in which a tensor's axes can be laid out, the most likely one first.
/** @import { Shown, View } from "./types.js" */

const CHANNEL_COUNTS = [1, 3, 4];
const SMALLEST_IMAGE_SIDE = 8;
/** Weights have both signs, as normalised images do, but are seldom this wide. */
const SMALLEST_SIGNED_SIDE = 64;
const SMALLEST_FLOAT_SIDE = 24;

/**
 * The axes of a shape that ends in height, width and channels, or in channels, height and width.
 * @param {number[]} shape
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
 * Convolution kernels have the shapes of images too: [3, 3, 32, 32], [64, 3, 11, 11].
 * @param {Shown} tensor
 * @param {number[]} shape
 * @param {number} side the shorter one of the picture
 */
function isLikelyImage({ name, dtype, stats }, shape, side) {
  if (/kernel|weight|filter/i.test(name ?? "")) return false;
  const [low, high] = [Number(stats?.min), Number(stats?.max)];
  if (dtype?.includes("int")) return low >= 0 && high <= 255;
  const startsLikeKernel = shape.length === 4 && shape[0] === shape[1] && shape[0] > 1;
  return !startsLikeKernel && side >= (low < 0 ? SMALLEST_SIGNED_SIDE : SMALLEST_FLOAT_SIDE);
}

/**
 * @param {Shown} tensor
 * @param {number[]} shape of rank 1 or more
 * @returns {View[]}
 */
export function viewsOf(tensor, shape) {
  const last = shape.length - 1;
  const long = [...shape.keys()].filter((axis) => shape[axis] > 1);
  const line = { label: "As a line", row: long[0] ?? 0, column: null, channel: null };
  if (last === 0) return [line];
  const matrix = { label: "As matrices", row: last - 1, column: last, channel: null };
  if (long.length === 1 && tensor.stats) return [matrix, line];
  const axes = tensor.stats && imageAxes(shape);
  if (!axes) return [matrix];

  const picture = { label: "As a picture", ...axes };
  const maps = [matrix];
  if (axes.channel === last) maps.unshift({ ...axes, label: "By channel", channel: null });
  const side = Math.min(shape[axes.row], shape[axes.column]);
  return isLikelyImage(tensor, shape, side) ? [picture, ...maps] : [...maps, picture];
}
