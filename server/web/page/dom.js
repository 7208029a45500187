// Elements are built here from nodes and strings, never from markup: a tensor's text stays text.

/** @typedef {Node | string | null | false} Child */

const TYPING_PAUSE_MS = 200;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
  element.append(...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are null or false.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page lacks #${id}`);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} text */
export function tag(text) {
  return el("code", { class: "tag" }, text);
}

/** @param {Child[]} cells */
export function tableRow(...cells) {
  return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
}

/**
 * A table in a box that the keyboard can scroll.
 * @param {string} label
 * @param {string} className
 * @param {string[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function scrollingTable(label, className, headings, rows) {
  const head = el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)));
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
  const attributes = { class: `scroll ${className}`, role: "region", tabindex: 0 };
  return el("div", { ...attributes, "aria-label": label }, table);
}

/** Returns a function that gives a new signal on each call, and aborts the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/**
 * Waits for the next key, and throws if one came.
 * @param {AbortSignal} signal
 */
export async function typingPause(signal) {
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  signal.throwIfAborted();
}
