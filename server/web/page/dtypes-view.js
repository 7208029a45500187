// The Dtypes view: every name that each language and format gives a dtype, and a search over them.
/** @import { Dtype } from "./types.js" */
import { loadCatalog, problemOf, requestJson } from "./api.js";
import { button, byId, el, fill, latestOnly, scrollingTable } from "./dom.js";
import { problemNotice } from "./notices.js";
import { plural } from "./text.js";

/** @type {Record<string, string>} */
const TITLES = { cpp: "C++", python: "Python", c: "C", go: "Go", java: "Java" };

const search = byId("dtype-search", HTMLInputElement);
const language = byId("dtype-language", HTMLSelectElement);
const withRefs = byId("dtype-refs", HTMLInputElement);
const status = byId("dtype-status", HTMLElement);
const box = byId("dtype-table", HTMLElement);
const nextSearch = latestOnly();

/**
 * For each column a name, and perhaps a second one to go under it.
 * @param {Dtype} dtype
 * @returns {(string | null | undefined)[][]}
 */
function namesOf(dtype) {
  return [
    [dtype.name],
    [dtype.enum, dtype.field],
    ...Object.values(dtype.languages).map((binding) => [
      binding?.name,
      binding?.type ?? binding?.class ?? (binding?.numpy && `numpy ${binding.numpy}`),
    ]),
    ...Object.values(dtype.formats).map((name) => [name]),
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
 * Asks the server, which knows further spellings and the nearest name.
 * @param {AbortSignal} signal
 */
async function suggest(signal) {
  const text = search.value.trim();
  const body = new Blob([JSON.stringify([/^-?\d{1,15}$/.test(text) ? Number(text) : text])]);
  const [verdict] = (await requestJson("v1/dtypes/validate", [], body, signal)).results;
  const name = verdict.suggestion ?? verdict.name;
  if (!name) return fill(status, `No match: ${verdict.reason}.`);
  const accept = () => {
    [search.value, language.value] = [name, ""];
    showDtypes();
  };
  fill(status, "No match. Did you mean ", button(name, accept, { class: "link" }), "?");
}

/** @param {Dtype[]} dtypes */
function showMatches(dtypes) {
  const wanted = search.value
    .trim()
    .toLowerCase()
    .replace(/^(tf\.|java\.lang\.)/, "");
  const wantsRefs = withRefs.checked || wanted.includes("ref");
  const matches = dtypes
    .filter((dtype) => !dtype.is_ref || wantsRefs || wanted === String(dtype.value))
    .filter((dtype) => !language.value || dtype.languages[language.value])
    .map((dtype) => ({ dtype, score: closeness(dtype, wanted) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const languages = Object.keys(dtypes[0].languages).map((key) => TITLES[key] ?? key);
  const formats = Object.keys(dtypes[0].formats);
  const headings = ["name", "value", "enum", ...languages, ...formats, "bytes", "max, min"];
  const rows = matches.map(({ dtype }) => rowOf(dtype, wanted));
  fill(status, plural(rows.length, "dtype"));
  fill(box, rows.length > 0 && scrollingTable("Dtypes", "", headings, rows));
  return rows.length;
}

export async function showDtypes() {
  const signal = nextSearch();
  try {
    const { dtypes } = await loadCatalog();
    if (language.length === 1) {
      const keys = Object.keys(dtypes[0].languages);
      language.append(...keys.map((value) => el("option", { value }, TITLES[value] ?? value)));
    }
    if (showMatches(dtypes) === 0) await suggest(signal);
  } catch (error) {
    if (!signal.aborted) fill(box, problemNotice(problemOf(error)));
  }
}

for (const control of [search, language, withRefs]) control.addEventListener("input", showDtypes);
