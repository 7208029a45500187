// Going to a tensor's extremes, and from each NaN or infinity to the next.
/** @import { Stats, Store } from "./types.js" */
import { indexAt } from "./shape.js";
import { countText } from "./text.js";

/** @typedef {"min" | "max" | "nan" | "inf"} Landmark */

const NAMES = { min: "Minimum", max: "Maximum", nan: "NaN", inf: "Infinity" };

/**
 * @param {Stats} stats
 * @param {Store} store
 */
export function walkerOf(stats, store) {
  /** The statistics tell the first few; the others are looked for on the way. */
  const found = {
    nan: stats.nan_at.map((at) => indexAt(store.shape, at)),
    inf: stats.inf_at.map((at) => indexAt(store.shape, at)),
  };
  const clicks = { nan: 0, inf: 0 };
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {Landmark} kind */
  async function step(kind) {
    if (kind === "min" || kind === "max") {
      return { index: indexAt(store.shape, stats[`${kind}_at`] ?? []), label: NAMES[kind] };
    }
    const indexes = found[kind];
    const turn = clicks[kind] % Number(stats[kind]);
    if (turn === indexes.length) indexes.push(...(await store.findAfter(kind, indexes[turn - 1])));
    clicks[kind]++;
    const label = `${NAMES[kind]} ${countText(turn + 1)} of ${countText(stats[kind])}`;
    return { index: indexes[turn], label };
  }

  return {
    /** @param {Landmark} kind */
    next(kind) {
      const result = queue.then(() => step(kind));
      queue = result.catch(() => {});
      return result;
    },
  };
}
