// Parses a long JSON object, and posts its list `key` in batches and then the rest. One message for
// it all would stop the page for as long as parsing it there.
import { parseJson } from "./json.js";

const BATCH_CHARACTERS = 200_000;

addEventListener("message", ({ data: { blob, key } }) =>
  blob
    .text()
    .then((/** @type {string} */ text) => {
      const { [key]: list, ...rest } = parseJson(text);
      const size = Math.ceil((list.length * BATCH_CHARACTERS) / text.length);
      for (let start = 0; start < list.length; start += size) {
        postMessage({ batch: list.slice(start, start + size) });
      }
      postMessage({ rest });
    })
    .catch(reportError),
);
