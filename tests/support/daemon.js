// The real program, for tests that are written in JavaScript.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const PROGRAM = resolve(process.env.TENCONV_PROGRAM ?? "build/tenconv");

/** The caller's environment, less its settings for tenconv. */
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("TENCONV_")),
);

/** Starts a daemon on loopback, by default on a free port. */
export async function startDaemon({ program = PROGRAM, port = 0, flags = [], env = {} } = {}) {
  const child = spawn(
    program,
    ["serve", "--listen", `127.0.0.1:${port}`, "--log", "off", ...flags],
    {
      cwd: "/",
      env: { ...ENVIRONMENT, ...env },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  for await (const line of createInterface(child.stdout)) {
    const address = /127\.0\.0\.1:\d+/.exec(line);
    if (address) return { url: `http://${address[0]}`, stop: () => (child.kill(), exited) };
  }
  throw new Error(`${program} ended without printing its address`);
}

/** Runs a shell command and returns its output. Throws if it fails. */
export function shell(command, { env = {}, ...options } = {}) {
  const settings = { encoding: "utf8", stdio: "pipe", env: { ...ENVIRONMENT, ...env }, ...options };
  return execFileSync("bash", ["-euo", "pipefail", "-c", command], settings);
}

/** A folder that is removed when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tenconv-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
