// The Dtypes view: every name that each language and format gives a dtype, and a search over them.
/** @import { Dtype } from "./types.js" */
import { loadCatalog, requestJson } from "./api.js";
import { button, byId, el, fill, latestOnly, scrollingTable } from "./dom.js";
import { failureNotice } from "./notices.js";
import { plural } from "./text.js";

/** @type {Record<string, string>} */
const TITLES = { cpp: "C++", python: "Python", c: "C", go: "Go", java: "Java" };
const LONGEST_SEARCH = 200;

const search = byId("dtype-search", HTMLInputElement);
const language = byId("dtype-language", HTMLSelectElement);
const withRefs = byId("dtype-refs", HTMLInputElement);
const status = byId("dtype-status", HTMLElement);
const box = byId("dtype-table", HTMLElement);
const nextSearch = latestOnly();

/**
 * The entries of a dtype's bindings or formats that have a column: with a language, only its own.
 * @template Entry
 * @param {Record<string, Entry>} entries
 */
function shownOf(entries) {
  return Object.entries(entries).filter(([key]) => !language.value || key === language.value);
}

/**
 * For each column a name, and perhaps a second one to go under it.
 * @param {Dtype} dtype
 * @returns {(string | null | undefined)[][]}
 */
function namesOf(dtype) {
  return [
    [dtype.name],
    [dtype.enum, dtype.field],
    ...shownOf(dtype.languages).map(([, binding]) => [
      binding?.name,
      binding?.type ?? binding?.class ?? (binding?.numpy && `numpy ${binding.numpy}`),
    ]),
    ...shownOf(dtype.formats).map(([, name]) => [name]),
  ];
}

/**
 * 2 for a whole name or the number, 1 for a part of a name, else 0.
 * @param {Dtype} dtype
 * @param {string} wanted
 */
function closeness(dtype, wanted) {
  const names = namesOf(dtype)
    .flat()
    .map((name) => name?.toLowerCase());
  if (wanted === String(dtype.value) || names.includes(wanted)) return 2;
  return Number(names.some((name) => name?.includes(wanted)));
}

/**
 * @param {string} name
 * @param {string} wanted
 */
function marked(name, wanted) {
  const start = wanted === "" ? -1 : name.toLowerCase().indexOf(wanted);
  if (start < 0) return [name];
  const end = start + wanted.length;
  return [name.slice(0, start), el("mark", {}, name.slice(start, end)), name.slice(end)];
}

/**
 * @param {Dtype} dtype
 * @param {string} wanted
 */
function rowOf(dtype, wanted) {
  const [name, ...others] = namesOf(dtype).map(([first, second]) => [
    ...marked(first ?? "–", wanted),
    second ? el("small", {}, ...marked(second, wanted)) : null,
  ]);
  const { value, size, min, max } = dtype;
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, ...name),
    el("td", {}, ...marked(String(value), wanted === String(value) ? wanted : "")),
    ...others.map((cell) => el("td", {}, ...cell)),
    el("td", {}, String(size ?? "–")),
    el("td", {}, String(max ?? "–"), min !== null && el("small", {}, String(min))),
  );
}

/**
 * @param {Dtype[]} dtypes at least one
 * @param {string} wanted
 */
function showRows(dtypes, wanted) {
  const { languages, formats } = dtypes[0];
  const bindings = [...shownOf(languages), ...shownOf(formats)].map(([key]) => TITLES[key] ?? key);
  const headings = ["name", "value", "enum", ...bindings, "bytes", "max, min"];
  const rows = dtypes.map((dtype) => rowOf(dtype, wanted));
  fill(status, plural(rows.length, "dtype"), language.value && ` in ${TITLES[language.value]}`);
  fill(box, scrollingTable("Dtypes", "", headings, rows));
}

/**
 * @param {string} text
 * @param {() => void} change
 */
function offer(text, change) {
  return button(text, () => (change(), showDtypes()), { class: "link" });
}

/**
 * Asks the server, which knows further spellings and the nearest name.
 * @param {Dtype[]} dtypes
 * @param {boolean} isDecided takes the nearest name unasked
 * @param {AbortSignal} signal
 */
async function showNearest(dtypes, isDecided, signal) {
  const text = search.value.trim();
  const body = new Blob([JSON.stringify([/^-?\d{1,15}$/.test(text) ? Number(text) : text])]);
  const [verdict] = (await requestJson("v1/dtypes/validate", [], body, signal)).results;
  if (isDecided && verdict.suggestion) {
    search.value = verdict.suggestion;
    return showDtypes();
  }
  const dtype = dtypes.find(({ value }) => verdict.valid && value === verdict.value);
  if (dtype && isPresent(dtype)) return showRows([dtype], "");
  fill(box);
  if (dtype) {
    const all = offer("Show all languages", () => (language.value = ""));
    fill(status, `${TITLES[language.value]} has no ${dtype.name}. `, all);
  } else if (verdict.suggestion) {
    const nearest = offer(verdict.suggestion, () => (search.value = verdict.suggestion));
    fill(status, "No match. Did you mean ", nearest, "?");
  } else {
    fill(status, `No match: ${verdict.reason}.`);
  }
}

/** @param {Dtype} dtype */
function isPresent({ languages }) {
  return !language.value || Boolean(languages[language.value]);
}

/**
 * The dtypes that have this very name or number, and after them those that have it in a name.
 * @param {Dtype[]} dtypes
 * @param {string} wanted
 * @param {boolean} isDecided leaves out the second kind, if there is one of the first
 */
function matchesOf(dtypes, wanted, isDecided) {
  const wantsRefs = withRefs.checked || wanted.includes("ref");
  const candidates = dtypes
    .filter((dtype) => !dtype.is_ref || wantsRefs || wanted === String(dtype.value))
    .filter(isPresent);
  const [whole, partly] = [2, 1].map((score) =>
    candidates.filter((dtype) => closeness(dtype, wanted) === score),
  );
  return isDecided && whole.length > 0 ? whole : [...whole, ...partly];
}

/**
 * @param {boolean} isDecided whether the user has ended the search, with Enter or a space
 * @returns {Promise<void>}
 */
export async function showDtypes(isDecided = /\s$/.test(search.value)) {
  const signal = nextSearch();
  try {
    const { dtypes } = await loadCatalog();
    signal.throwIfAborted();
    if (language.length === 1) {
      const keys = Object.keys(dtypes[0].languages);
      language.append(...keys.map((value) => el("option", { value }, TITLES[value] ?? value)));
    }
    const wanted = search.value
      .trim()
      .toLowerCase()
      .replace(/^(tf\.|java\.lang\.)/, "");
    const matches = matchesOf(dtypes, wanted, isDecided);
    if (matches.length > 0) showRows(matches, wanted);
    else await showNearest(dtypes, isDecided, signal);
  } catch (error) {
    if (signal.aborted) return;
    fill(status);
    fill(box, failureNotice(error, showDtypes));
  }
}

/** @param {string} text */
export function searchDtypes(text) {
  search.value = text.trim().slice(0, LONGEST_SEARCH);
  search.focus();
  showDtypes(true);
}

for (const control of [search, language, withRefs]) {
  control.addEventListener("input", () => showDtypes());
}
search.addEventListener("keydown", ({ key }) => key === "Enter" && showDtypes(true));
