// Options as they were typed, turned into a query.
/** @import { Catalog, InputState, Option, Query, Reading } from "./types.js" */

/** Inspecting takes these too, but they say nothing of what the input holds. */
const OF_THE_RESULT = ["cast", "name", "signature", "strict", "int64", "pretty"];
/** A request is held to its model after these. */
const OF_THE_FIT = ["cast", "name", "signature"];
const LISTS_OF_NUMBERS = ["shape", "reshape", "transpose"];

/** @param {Catalog} catalog */
export function readingOptions({ options, inspectOptions }) {
  return options.filter(({ name }) => inspectOptions.has(name) && !OF_THE_RESULT.includes(name));
}

/** @param {Catalog} catalog */
export function writingOptions(catalog) {
  const reading = readingOptions(catalog);
  return catalog.options.filter((option) => !reading.includes(option));
}

/**
 * "(2, 3)", "2 3", "2x3" and "x:[2, 3]" as the API takes them. "[]" is a scalar.
 * @param {string} value
 */
function plainNumbers(value) {
  return value.replace(/[^:]*$/, (numbers) =>
    numbers
      .replace(/[[\]()]/g, " ")
      .trim()
      .replace(/\s*[,x×]\s*|\s+/g, ",")
      .replace(/,$/, ""),
  );
}

/**
 * The values to send for an option: none where it says what the server would do anyway.
 * @param {Option} option
 * @param {string} typed
 */
function valuesOf({ name, schema }, typed) {
  const parts = schema.type === "array" ? typed.split(";") : [typed];
  const values = parts
    .map((part) => part.trim())
    .filter((part) => part !== "" && part !== String(schema.default ?? ""));
  return LISTS_OF_NUMBERS.includes(name) ? values.map(plainNumbers) : values;
}

/**
 * @param {Option[]} options
 * @param {Record<string, string>} typed
 * @returns {Query}
 */
export function queryOf(options, typed) {
  return options.flatMap((option) =>
    valuesOf(option, typed[option.name] ?? "").map(
      (value) => /** @type {[string, string]} */ ([option.name, value]),
    ),
  );
}

/**
 * @param {Catalog} catalog
 * @param {InputState} state
 * @returns {Reading | null}
 */
export function readingOf(catalog, { source, model, options }) {
  const isFitting = model !== null || Boolean(options.sample);
  const ofTheFit = catalog.options.filter(({ name }) => isFitting && OF_THE_FIT.includes(name));
  const query = queryOf([...readingOptions(catalog), ...ofTheFit], options);
  return source && { source, model, query };
}

/**
 * @param {Reading | null} a
 * @param {Reading | null} b
 */
export function isSameReading(a, b) {
  const isSameQuery = JSON.stringify(a?.query) === JSON.stringify(b?.query);
  return isSameQuery && a?.source === b?.source && a?.model === b?.model;
}

/**
 * The reading with these options in place of those of the same names.
 * @param {Reading} reading
 * @param {Query} query
 * @returns {Reading}
 */
export function withOptions(reading, query) {
  const names = query.map(([name]) => name);
  // Taking one tensor stands in for a choice of several.
  if (names.includes("tensor")) names.push("match");
  return { ...reading, query: [...reading.query.filter(([n]) => !names.includes(n)), ...query] };
}
