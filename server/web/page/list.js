// The list of a set's tensors, from which one is selected.
/** @import { Tensor } from "./types.js" */
import { button, el, fill, scrollingTable } from "./dom.js";
import { histogramOf } from "./stats.js";
import { briefText, countText, shapeText, shorten } from "./text.js";

const PAGE = 100;
const FEWEST_TO_FILTER = 8;
const HEADINGS = ["name", "dtype", "shape", "histogram", "min", "max", "mean"];

/** @param {Tensor} tensor */
function rowOf(tensor) {
  const { name, dtype, stats } = tensor;
  const cells = [
    el(
      "button",
      { type: "button", class: "link", title: shorten(name ?? "") },
      shorten(name || "(no name)"),
    ),
    dtype,
    shapeText(tensor),
    stats && histogramOf(stats),
    ...[stats?.min, stats?.max, stats?.mean].map((figure) => briefText(figure ?? null)),
  ];
  return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
}

/**
 * @param {Tensor[]} tensors
 * @param {Tensor} initial
 * @param {(tensor: Tensor) => void} onSelect
 */
export function tensorList(tensors, initial, onSelect) {
  const filter = el("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter by name",
  });
  const table = scrollingTable("Tensors", "tensors", HEADINGS, []);
  const body = table.getElementsByTagName("tbody")[0];
  const more = button("", () => showMore(), { class: "link" });
  let selected = initial;
  let matches = tensors;

  /** @param {Tensor} tensor */
  function selectableRow(tensor) {
    const row = rowOf(tensor);
    const name = row.getElementsByTagName("button")[0];
    if (tensor === selected) name.ariaCurrent = "true";
    row.addEventListener("click", () => {
      body.querySelector("[aria-current]")?.removeAttribute("aria-current");
      name.ariaCurrent = "true";
      selected = tensor;
      onSelect(tensor);
    });
    return row;
  }

  function showMore() {
    body.append(...matches.slice(body.rows.length, body.rows.length + PAGE).map(selectableRow));
    more.hidden = body.rows.length === matches.length;
    fill(more, `Showing ${countText(body.rows.length)} of ${countText(matches.length)}: show more`);
  }

  filter.hidden = tensors.length < FEWEST_TO_FILTER;
  filter.addEventListener("input", () => {
    const wanted = filter.value.toLowerCase();
    matches = tensors.filter(({ name }) => name?.toLowerCase().includes(wanted));
    fill(body);
    showMore();
  });
  showMore();
  return el("div", { class: "stack" }, filter, table, more);
}
