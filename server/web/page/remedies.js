// The server advises in the API's words, such as "pass header=true". Here those become buttons.
/** @import { Input } from "./input.js" */
import { button, el } from "./dom.js";

/** Something quoted, which is the user's own text; or an option and its value. */
const ADVICE =
  /"[^"]*"|\b([a-z_\d]+)=((?:[^\s,;()"]|,(?=[\d-]))*?)(?=[.:]?(?:[\s;()"]|,(?![\d-])|$))/g;
/** A value that the user has to fill in. */
const PLACEHOLDER = /^$|^N$|\b(NAME|DTYPE|FORMAT)\b|\.\.\./;
const OF_ONE_TENSOR = ["dtype", "shape", "cast"];

/**
 * Sets an option. A value for one tensor of a set leaves those for the others.
 * @param {Input} input
 * @param {string} name
 * @param {string} value
 */
export function applyOption(input, name, value) {
  /** @param {string} entry */
  const tensorOf = (entry) => entry.trim().replace(/[^:]*$/, "");
  const others = (input.state.options[name] ?? "")
    .split(";")
    .filter((entry) => entry.trim() !== "" && tensorOf(entry) !== tensorOf(value));
  input.set(name, [...others.map((entry) => entry.trim()), value].join("; "));
}

/**
 * @param {Input} input
 * @param {string} name
 * @param {string} value
 * @returns {HTMLElement | null} null if the page has no such field
 */
function remedyOf(input, name, value) {
  const field = document.getElementsByName(input.prefix + name)[0];
  if (!field) return null;
  const isChoice = field instanceof HTMLSelectElement;
  if (PLACEHOLDER.test(value) || (isChoice && ![...field.options].some((o) => o.text === value))) {
    const reveal = () => {
      field.closest("details")?.setAttribute("open", "");
      field.focus();
    };
    return button(`the field “${name}”`, reveal, { class: "link" });
  }
  const label = `${name}: ${value}`;
  if (input.state.options[name] === value) return el("code", {}, label);
  const apply = () => applyOption(input, name, value);
  return button(label, apply, { class: "remedy", title: `Set ${name} to ${value}` });
}

/**
 * Advice that follows a tensor's name is for that tensor, not for the whole set.
 * @param {string} name
 * @param {string} value
 * @param {string} before the sentence up to the advice
 */
function scoped(name, value, before) {
  const tensor = [...before.matchAll(/\btensor "([^"]*)":/g)].at(-1)?.[1];
  const isPlain = tensor !== undefined && !/[\\;]|\.\.\.$/.test(tensor);
  const isBare = OF_ONE_TENSOR.includes(name) && !value.includes(":") && !PLACEHOLDER.test(value);
  return isPlain && isBare ? `${tensor}:${value}` : value;
}

/**
 * @param {string} sentence
 * @param {Input} input
 */
export function withRemedies(sentence, input) {
  const parts = [];
  let end = 0;
  for (const { 0: advice, 1: name, 2: value, index } of sentence.matchAll(ADVICE)) {
    const remedy = name && remedyOf(input, name, scoped(name, value, sentence.slice(0, index)));
    if (!remedy) continue;
    const words = sentence.slice(end, index);
    parts.push(words.replace(/\bpass $/, "set ").replace(/\bPass $/, "Set "), remedy);
    end = index + advice.length;
  }
  return [...parts, sentence.slice(end)];
}
