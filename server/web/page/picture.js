// A plane of values, drawn on a canvas.
/** @import { Painter, Plane } from "./types.js" */
import { el } from "./dom.js";

/** A larger plane is sampled, so that drawing takes the same time whatever the tensor's size. */
const MOST_PIXELS_A_SIDE = 512;
const TALLEST = 260;
const WIDEST_CELL = 56;
/** The screen samples the canvas again, so what must be seen fills a tile of some pixels there. */
const MOST_TILES_A_SIDE = 64;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(x: number, y: number) => number[]} colorAt
 */
export function paint(canvas, colorAt) {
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

/** @type {(position: number, extent: number, parts: number) => number} */
const partAt = (position, extent, parts) =>
  Math.min(parts - 1, Math.floor((position * parts) / extent));

/**
 * Looks at every element. Returns the function from a row and a column to the index of the
 * heaviest element of their tile, or to -1 where none has any weight.
 * @param {Plane} plane
 * @param {number} ratio of the width on the screen to the height
 * @param {(index: number) => number} weight
 */
function heaviestOf({ rows, columns, indexOf }, ratio, weight) {
  const across = Math.min(columns, Math.ceil(MOST_TILES_A_SIDE * Math.min(1, ratio)));
  const down = Math.min(rows, Math.ceil(MOST_TILES_A_SIDE / Math.max(1, ratio)));
  /** @type {(row: number, column: number) => number} */
  const tileAt = (row, column) =>
    partAt(row, rows, down) * across + partAt(column, columns, across);
  const weights = new Float64Array(across * down);
  const indexes = new Float64Array(across * down).fill(-1);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const found = weight(indexOf(row, column));
      if (found === 0 || found <= weights[tileAt(row, column)]) continue;
      weights[tileAt(row, column)] = found;
      indexes[tileAt(row, column)] = indexOf(row, column);
    }
  }
  /** @type {(row: number, column: number) => number} */
  return (row, column) => indexes[tileAt(row, column)];
}

/**
 * @param {Plane} plane
 * @param {Painter} painter
 * @param {string | false} note
 * @param {(index: number) => void} onPick
 */
export function pictureOf(plane, { label, color, weight, legend, mostOblong }, note, onPick) {
  const { rows, columns } = plane;
  const [width, height] = [columns, rows].map((side) => Math.min(side, MOST_PIXELS_A_SIDE));
  const canvas = el("canvas", { width, height, role: "img", "aria-label": label });
  const ratio = Math.min(mostOblong, Math.max(1 / mostOblong, columns / rows));
  canvas.style.aspectRatio = String(ratio);
  canvas.style.width = `min(100%, ${Math.min(TALLEST * ratio, WIDEST_CELL * columns)}px)`;

  const heaviestAt = weight && heaviestOf(plane, ratio, weight);
  /** @type {(x: number, y: number, width: number, height: number) => number} */
  function shownAt(x, y, width, height) {
    const [row, column] = [partAt(y, height, rows), partAt(x, width, columns)];
    const heaviest = heaviestAt?.(row, column) ?? -1;
    return heaviest < 0 ? plane.indexOf(row, column) : heaviest;
  }
  paint(canvas, (x, y) => color(shownAt(x, y, width, height)));
  canvas.addEventListener("click", ({ offsetX, offsetY }) =>
    onPick(shownAt(offsetX, offsetY, canvas.clientWidth, canvas.clientHeight)),
  );
  const sampled = (width < columns || height < rows) && `· sampled at ${height} × ${width}`;
  const notes = [note, sampled].map((text) => text && el("span", {}, text));
  return el("figure", { class: "picture" }, canvas, el("figcaption", {}, ...legend, ...notes));
}
