// The colours of a heat map.
/** @import { Range } from "./types.js" */

/** Dark to light, for values of one sign. */
const SEQUENTIAL = [
  [22, 28, 74],
  [43, 92, 208],
  [72, 190, 190],
  [250, 240, 170],
];
/** Blue below zero, orange above. */
const DIVERGING = [
  [30, 70, 170],
  [120, 160, 235],
  [244, 244, 246],
  [240, 165, 100],
  [184, 70, 16],
];
export const NOT_FINITE = [214, 40, 190];

/**
 * Where a value lies in a range, from 0 to 1. The halves keep the widest doubles from overflowing.
 * @param {number} value
 * @param {Range} range
 */
export function shareOf(value, { low, high }) {
  const share = (value / 2 - low / 2) / (high / 2 - low / 2);
  return Number.isNaN(share) ? 0.5 : Math.min(1, Math.max(0, share));
}

/**
 * Returns the function from a value to its red, green and blue.
 * @param {Range} range
 */
export function heatColors({ low, high }) {
  const signed = low < 0 && high > 0;
  const reach = Math.max(-low, high);
  const range = signed ? { low: -reach, high: reach } : { low, high };
  const stops = signed ? DIVERGING : SEQUENTIAL;
  const shades = Array.from({ length: 255 }, (_, shade) => {
    const position = (shade / 254) * (stops.length - 1);
    const stop = Math.min(Math.floor(position), stops.length - 2);
    return stops[stop].map(
      (from, part) => from + (stops[stop + 1][part] - from) * (position - stop),
    );
  });
  /** @param {number} value */
  return (value) =>
    Number.isFinite(value) ? shades[Math.round(254 * shareOf(value, range))] : NOT_FINITE;
}
