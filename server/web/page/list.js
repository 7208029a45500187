// A list of named things, such as a set's tensors, from which one is selected.
/** @import { Child } from "./dom.js" */
import { button, el, fill, scrollingTable, tableRow } from "./dom.js";
import { countText, shorten } from "./text.js";

const PAGE = 100;
const FEWEST_TO_FILTER = 8;

/**
 * @template Item
 * @typedef {object} Columns
 * @property {string[]} headings
 * @property {(item: Item) => {name: string | null, alarm: string, cells: Child[]}} entryOf
 * @property {{label: string, has: (item: Item) => boolean}} alarms those to list alone on request
 */

/**
 * @template {{name: string | null}} Item
 * @param {Item[]} items
 * @param {Columns<Item>} columns
 * @param {Item} initial
 * @param {(item: Item) => void} onSelect
 */
export function selectableList(items, { headings, entryOf, alarms }, initial, onSelect) {
  const label = "Filter by name";
  const filter = el("input", { type: "search", placeholder: label, "aria-label": label });
  const onlyAlarms = el("input", { type: "checkbox" });
  const table = scrollingTable("Tensors", "tensors", headings, []);
  const body = table.getElementsByTagName("tbody")[0];
  const more = button("", () => showMore(), { class: "link" });
  const alarming = items.filter(alarms.has);
  let selected = initial;
  let matches = items;

  /** @param {Item} item */
  function rowOf(item) {
    const { name, alarm, cells } = entryOf(item);
    const link = el("button", { type: "button", class: "link" }, shorten(name || "(no name)"));
    const badge = alarm !== "" && el("span", { class: "alarm" }, alarm);
    const row = tableRow(el("div", { class: "name" }, link, badge), ...cells);
    if (item === selected) link.ariaCurrent = "true";
    row.addEventListener("click", () => {
      body.querySelector("[aria-current]")?.removeAttribute("aria-current");
      link.ariaCurrent = "true";
      selected = item;
      onSelect(item);
    });
    return row;
  }

  function showMore() {
    body.append(...matches.slice(body.rows.length, body.rows.length + PAGE).map(rowOf));
    more.hidden = body.rows.length === matches.length;
    fill(more, `Showing ${countText(body.rows.length)} of ${countText(matches.length)}: show more`);
  }

  const controls = el(
    "div",
    { class: "filters" },
    filter,
    alarming.length > 0 &&
      el(
        "label",
        { class: "check" },
        onlyAlarms,
        `Only the ${countText(alarming.length)} ${alarms.label}`,
      ),
  );
  controls.hidden = items.length < FEWEST_TO_FILTER;
  controls.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    const pool = onlyAlarms.checked ? alarming : items;
    matches = pool.filter(({ name }) => name?.toLowerCase().includes(wanted));
    fill(body);
    showMore();
  });
  showMore();
  return el("div", { class: "stack" }, controls, table, more);
}
