// The fields for the options of /v1/convert, made from the server's own description of them.
/** @import { Catalog, Option, Query } from "./types.js" */
import { byId, el } from "./dom.js";

const READING = ["from", "dtype", "shape"];
const MAIN = ["to", "cast"];
/** Chosen in the list of tensors. */
const TENSOR = "tensor";

/** @type {Record<string, string>} */
const BLANKS = {
  from: "detect",
  to: "automatic",
  dtype: "float32",
  shape: "2, -1",
  cast: "keep the dtype",
};

/** @type {{option: Option, field: HTMLInputElement | HTMLSelectElement}[]} */
const fields = [];

/** @param {Option} option */
function fieldOf({ name, schema }) {
  if (schema.type === "boolean") {
    return Object.assign(el("input", { name, type: "checkbox" }), { checked: schema.default });
  }
  if (!schema.enum) {
    const list = name === "dtype" || name === "cast" ? "dtype-names" : "";
    const placeholder = BLANKS[name] ?? "";
    return el("input", { name, list, placeholder, spellcheck: "false", autocapitalize: "off" });
  }
  const others = schema.enum.filter((value) => value !== schema.default);
  const blank = el("option", { value: "" }, String(schema.default ?? BLANKS[name]));
  return el("select", { name }, blank, ...others.map((value) => el("option", {}, value)));
}

/**
 * @param {Catalog} catalog
 * @param {() => void} onReadingChange
 * @param {() => void} onWritingChange
 */
export function buildOptions({ options, dtypes }, onReadingChange, onWritingChange) {
  const names = dtypes.filter((dtype) => !dtype.is_ref).map(({ name }) => el("option", {}, name));
  document.body.append(el("datalist", { id: "dtype-names" }, ...names));

  /** @param {Option} option */
  const isSwitch = (option) => Number(option.schema.type === "boolean");
  const shown = options.filter(({ name }) => name !== TENSOR);
  for (const option of shown.sort((a, b) => isSwitch(a) - isSwitch(b))) {
    const { name, description: title } = option;
    const field = fieldOf(option);
    const group = READING.includes(name) ? "reading" : MAIN.includes(name) ? "main" : "more";
    const label =
      field.type === "checkbox"
        ? el("label", { class: "check", title }, field, name)
        : el("label", { title }, name, field);
    byId(`${group}-options`, HTMLElement).append(label);
    field.addEventListener("change", group === "reading" ? onReadingChange : onWritingChange);
    fields.push({ option, field });
  }
}

/**
 * The values to send for a field: none where it says what the server would do anyway.
 * @param {(typeof fields)[number]} entry
 */
function valuesOf({ option: { name, schema }, field }) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") {
    return field.checked === schema.default ? [] : [String(field.checked)];
  }
  const parts = schema.type === "array" ? field.value.split(";") : [field.value];
  const values = parts.map((part) => part.trim()).filter((part) => part !== "");
  return name === "shape" ? values.map(plainShape) : values;
}

/**
 * "(2, 3)" and "x:[2, 3]" as the API takes them. "[]" is a scalar.
 * @param {string} value
 */
function plainShape(value) {
  return value.replace(/[^:]*$/, (dims) => dims.replace(/[\s[\]()]/g, "").replace(/,$/, ""));
}

/**
 * @param {"reading" | "writing"} kind
 * @returns {Query}
 */
export function queryFor(kind) {
  return fields
    .filter(({ option }) => READING.includes(option.name) === (kind === "reading"))
    .flatMap((entry) =>
      valuesOf(entry).map((value) => /** @type {[string, string]} */ ([entry.option.name, value])),
    );
}

/** Forgets what was said about the last document. */
export function resetReadingOptions() {
  for (const { option, field } of fields) {
    if (READING.includes(option.name)) field.value = "";
  }
}
