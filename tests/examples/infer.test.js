// docs/examples/infer.mjs, against a real gRPC server on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { shell, startDaemon } from "../support/daemon.js";

const cwd = "docs/examples";
const guide = readFileSync(`${cwd}/README.md`, "utf8");
const [, command, expected] = /```sh\n(.*infer\.mjs.*)\n```\n+```json\n(.*)\n/.exec(guide);

const daemon = await startDaemon();
const server = spawn(process.env.TRITON_PYTHON, ["tests/examples/model_server.py"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const exited = once(server, "exit");
after(() => (server.stdin.end(), Promise.all([daemon.stop(), exited])));
const { value: port } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
assert.ok(port, "the model server printed no port");

const env = { TENCONV_URL: daemon.url, MODEL_SERVER_URL: `http://127.0.0.1:${port}` };
const infer = (model, tensors) =>
  shell(`node infer.mjs ${model}`, { cwd, env, input: JSON.stringify(tensors), maxBuffer: 1e8 });

test("the guide's command prints what the guide says", () => {
  assert.equal(shell(command, { cwd, env }).trim(), expected);
});

for (const model of ["double", "listed"]) {
  test(`${model} gets and gives more than HTTP/2's window holds`, () => {
    const x = Array.from({ length: 100_000 }, (_, i) => i + 0.5);
    const doubled = x.map((value) => 2 * value);
    assert.deepEqual(JSON.parse(infer(model, { x })).tensors[0].values, doubled);
  });
}

test("a status in the headers or in the trailers is an error", () => {
  assert.throws(() => infer("other", { x: [1.5] }), /gRPC status 5: no model «other»/);
  assert.throws(() => infer("double", { x: [true] }), /gRPC status 3: x is not FP32/);
});

test("so is an input that tenconv refuses", () => {
  assert.throws(() => infer("double", { x: [[1, 2], [3]] }), /1 element/);
});

test("and a server that does not speak gRPC", () => {
  const plain = { ...env, MODEL_SERVER_URL: daemon.url };
  assert.throws(() => shell(command, { cwd, env: plain }), { status: 1, stderr: /^.+\n$/ });
});
