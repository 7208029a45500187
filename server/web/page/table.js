// A window onto a plane of values. Sliders move it, so its cost does not depend on the plane's size.
/** @import { Plane, Values } from "./types.js" */
import { el, fill, scrollingTable } from "./dom.js";
import { slider } from "./slider.js";

const MOST_ROWS = 48;
const MOST_COLUMNS = 32;
const VECTOR_COLUMNS = 5;

/**
 * @param {number} first
 * @param {number} most
 * @param {number} size
 */
function indexesFrom(first, most, size) {
  return Array.from({ length: Math.min(most, size - first) }, (_, step) => first + step);
}

/**
 * @param {Values} values
 * @param {string[]} headings
 * @param {{label: number, indexes: number[]}[]} rows
 */
function grid(values, headings, rows) {
  const lines = rows.map(({ label, indexes }) => {
    const cells = indexes.map((index) => el("td", {}, values.text(index)));
    return el("tr", {}, el("th", { scope: "row" }, String(label)), ...cells);
  });
  return scrollingTable(
    "Values",
    values.number ? "values" : "values prose",
    ["", ...headings],
    lines,
  );
}

/**
 * @param {Values} values
 * @param {Plane} plane
 */
export function matrixTable(values, plane) {
  const box = el("div");
  const top = slider("From row", plane.rows, draw);
  const left = slider("From column", plane.columns, draw);
  const sliders = el("div", { class: "sliders" });

  function draw() {
    const columns = indexesFrom(left.value, MOST_COLUMNS, plane.columns);
    const rows = indexesFrom(top.value, MOST_ROWS, plane.rows).map((row) => ({
      label: row,
      indexes: columns.map((column) => plane.indexOf(row, column)),
    }));
    fill(box, grid(values, columns.map(String), rows));
  }

  /** @type {(row: number, column: number) => void} */
  function moveTo(row, column) {
    [top.value, left.value] = [row, column];
    fill(sliders, top.element, left.element);
    draw();
  }

  fill(
    sliders,
    plane.rows > MOST_ROWS && top.element,
    plane.columns > MOST_COLUMNS && left.element,
  );
  return { element: el("div", { class: "stack" }, sliders, box), draw, moveTo };
}

/**
 * Numbers are wrapped into rows; anything else gets a row each.
 * @param {Values} values
 * @param {number} count
 */
export function vectorTable(values, count) {
  const width = values.number ? Math.min(count, VECTOR_COLUMNS) : 1;
  const steps = indexesFrom(0, width, width).map((step) => `${count > width ? "+" : ""}${step}`);
  const headings = width === 1 ? ["value"] : steps;
  const box = el("div");
  const start = slider("From index", count, draw);

  function draw() {
    const rows = indexesFrom(
      Math.floor(start.value / width),
      MOST_ROWS,
      Math.ceil(count / width),
    ).map((row) => ({
      label: row * width,
      indexes: indexesFrom(row * width, width, count),
    }));
    fill(box, grid(values, headings, rows));
  }

  draw();
  return el("div", { class: "stack" }, count > MOST_ROWS * width && start.element, box);
}
