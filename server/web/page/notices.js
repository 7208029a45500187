// Errors and warnings, each with a way on.
/** @import { Catalog, Warning } from "./types.js" */
/** @import { Panel } from "./input-panel.js" */
import { problemOf } from "./api.js";
import { button, el } from "./dom.js";
import { placeOf } from "./excerpt.js";
import { withRemedies } from "./remedies.js";
import { allowAsking } from "./token.js";

/** The same request may succeed later. No code means that the server gave no answer. */
const PASSING = ["", "busy", "cancelled", "internal", "timeout", "unauthorized"];

/**
 * @param {string} title
 * @param {string} code
 */
function heading(title, code) {
  return el("p", {}, el("strong", {}, title), " ", el("code", { class: "quiet" }, code));
}

/**
 * @param {string} detail
 * @param {Panel | null} panel
 */
function sentence(detail, panel) {
  return el("p", {}, ...(panel ? withRemedies(detail, panel.input) : [detail]));
}

/**
 * @param {unknown} error whatever a request threw
 * @param {() => void} retry
 * @param {Panel | null} panel that of the input which the request was about
 */
export function failureNotice(error, retry, panel = null) {
  const problem = problemOf(error);
  const { title, code, detail, path } = problem;
  const again = () => {
    allowAsking();
    retry();
  };
  return el(
    "div",
    { class: "notice error", role: "alert" },
    heading(title, code),
    sentence(code === "unauthorized" ? "Try again to enter this server's token." : detail, panel),
    path && !detail.includes(path) ? el("p", {}, "At ", el("code", {}, path)) : null,
    ...(panel ? placeOf(problem, panel) : []),
    PASSING.includes(code) && button("Try again", again),
  );
}

/**
 * @param {Catalog} catalog
 * @param {Warning} warning
 * @param {Panel | null} panel
 */
export function warningNotice({ warningTitles }, { code, detail }, panel) {
  const title = heading(warningTitles.get(code) ?? "Warning", code);
  return el("div", { class: "notice warning" }, title, detail !== "" && sentence(detail, panel));
}
