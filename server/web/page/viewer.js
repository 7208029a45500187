// A tensor's values: a switch between its views, and the element that the user was taken to.
/** @import { Place, Shown, Store, View } from "./types.js" */
import { button, el, fill } from "./dom.js";
import { planeView } from "./plane-view.js";
import { coordinatesOf } from "./shape.js";
import { viewsOf } from "./views.js";

/**
 * @param {Shown} tensor with at least one element
 * @param {Store} store
 * @param {Place} place is kept up to date
 * @param {(view: View) => boolean} suits
 */
export function viewerOf(tensor, store, place, suits = () => true) {
  const shape = store.shape.length > 0 ? store.shape : [1];
  const views = viewsOf(tensor, shape).filter(suits);
  const old = place.at.length === shape.length ? place.at : [];
  place.at = shape.map((size, axis) => Math.min(size - 1, old[axis] ?? 0));

  const box = el("div");
  const where = el("p", { class: "where", role: "status" });
  const choices = views.map((view) =>
    button(view.label, () => {
      place.view = view.label;
      current = show(view);
    }),
  );

  /** @param {View} view */
  function show(view) {
    choices.forEach((choice, at) => (choice.ariaPressed = String(views[at] === view)));
    const shown = planeView({ tensor, store, shape, view, at: place.at, where }, goTo);
    fill(box, shown.element);
    return shown;
  }

  /**
   * @param {number} index
   * @param {string} label
   */
  function goTo(index, label = "Value") {
    current.goTo(index, `${label} at [${coordinatesOf(store.shape, index).join(", ")}]`);
  }

  let current = show(views.find(({ label }) => label === place.view) ?? views[0]);
  const bar = views.length > 1 && el("div", { class: "examples" }, ...choices);
  return { element: el("div", { class: "stack" }, bar, box), goTo };
}
