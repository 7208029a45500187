// Each command of docs/recipes.md prints what the page shows, and succeeds unless "echo $?" follows.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { PROGRAM, scratchFolder } from "../support/daemon.js";

const cwd = scratchFolder();
cpSync("tests/examples/recipes", cwd, { recursive: true });
const env = { PATH: `${dirname(PROGRAM)}:${process.env.PATH}` };

const squeeze = (text) => text.replace(/\s+/g, " ").trim();
const literal = (text) => squeeze(text).replace(/[^\w ]/g, "\\$&");

function stepsOf(session) {
  return session
    .split(/^\$ (?!echo \$\?)/m)
    .slice(1)
    .map((step) => {
      const [, command, shown, status] = /^(.*?)\n(.*?)(?:\$ echo \$\?\n(\d+)\n)?$/s.exec(step);
      const output = new RegExp(`^${shown.split("...").map(literal).join(".*")}$`);
      return { command, output, status: Number(status ?? 0) };
    });
}

const recipes = readFileSync("docs/recipes.md", "utf8").split(/^## /m).slice(1);
assert.ok(recipes.length, "the page has no recipes");

for (const recipe of recipes) {
  test(recipe.split("\n")[0], () => {
    const steps = [...recipe.matchAll(/```console\n(.*?)```/gs)].flatMap((m) => stepsOf(m[1]));
    assert.ok(steps.length, "the recipe has no commands");
    for (const { command, output, status } of steps) {
      const script = `exec 2>&1; ${command}`;
      const run = spawnSync("bash", ["-o", "pipefail", "-c", script], {
        cwd,
        env,
        encoding: "utf8",
      });
      assert.equal(run.status, status, `${command}: ${run.stdout}`);
      assert.match(squeeze(run.stdout), output);
    }
  });
}
