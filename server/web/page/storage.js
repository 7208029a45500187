// What is kept until the tab closes. Where the browser refuses, things last until a reload.

/** @param {string} name */
const keyOf = (name) => `tenconv ${name} ${location.pathname}`;

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value null forgets it
 */
export function remember(name, value) {
  try {
    // Removed first, so that a value which does not fit leaves no older one behind.
    sessionStorage.removeItem(keyOf(name));
    if (value !== null) sessionStorage.setItem(keyOf(name), value);
  } catch {
    // Storage is blocked or full.
  }
}
