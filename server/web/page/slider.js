// A slider over the indexes of one dimension, with a field for an exact one.
import { el } from "./dom.js";
import { countText } from "./text.js";

/**
 * @param {string} label
 * @param {number} size
 * @param {() => void} onChange
 */
export function slider(label, size, onChange) {
  const limits = { min: 0, max: size - 1, value: 0, "aria-label": label };
  const range = el("input", { type: "range", ...limits });
  const field = el("input", { type: "number", ...limits });
  range.addEventListener("input", () => {
    field.value = range.value;
    onChange();
  });
  field.addEventListener("input", () => {
    if (field.value === "") return;
    range.value = field.value;
    onChange();
  });
  field.addEventListener("change", () => (field.value = range.value));
  return {
    element: el("div", { class: "slider" }, label, range, field, `of ${countText(size)}`),
    get value() {
      return range.valueAsNumber;
    },
    set value(index) {
      field.value = range.value = String(index);
    },
  };
}
