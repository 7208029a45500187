// A conversion as a command for a POSIX shell.
/** @import { Source } from "./types.js" */

/** Linux refuses an argument of 128 KiB. */
const LONGEST_ARGUMENT = 100_000;

/** @param {string} word */
function quote(word) {
  return /^[\w@./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} url
 * @param {Source} source
 * @param {{output: string | null, needsToken: boolean}} details
 * @returns {{command: string, input: string | null}} `input` is the file that the command reads
 */
export function curlCommand(url, { blob, name, text }, { output, needsToken }) {
  const inline = name === null && blob.size <= LONGEST_ARGUMENT && !text?.includes("\0");
  const input = inline ? null : (name ?? "input.txt");
  const lines = [
    `curl -sS --fail-with-body ${quote(url)}`,
    needsToken && '-H "Authorization: Bearer $TENCONV_TOKEN"',
    output !== null && `-o ${quote(output)}`,
    // --data-raw, because --data-binary would take text that starts with @ for a file's name.
    input === null ? `--data-raw ${quote(text ?? "")}` : `--data-binary ${quote(`@./${input}`)}`,
  ];
  return { command: lines.filter(Boolean).join(" \\\n  "), input };
}
