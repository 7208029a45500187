// /openapi.json is valid OpenAPI 3.1, and the daemon answers as it says.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import { startDaemon } from "../support/daemon.js";
import { checkerOf } from "./description.js";

const TOKEN = "open-sesame";
const daemon = await startDaemon({ flags: ["--max-body", "64KiB"], env: { TENCONV_TOKEN: TOKEN } });
after(() => daemon.stop());
const api = await (await fetch(`${daemon.url}/openapi.json`)).json();
const { assertFits, assertDescribed, resolve } = checkerOf(api);
const operations = Object.entries(api.paths).map(([path, item]) => [path, item.get ?? item.post]);

/** `target` is a path with its query, and `route` the path as it is described. */
async function call(status, target, { body, route = target.split("?")[0], token = TOKEN } = {}) {
  const method = api.paths[route].post ? "post" : "get";
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(daemon.url + target, { method, body, headers });
  const answer = await assertDescribed(api.paths[route][method], response);
  assert.equal(response.status, status, `${target}: ${JSON.stringify(answer)}`);
  return answer;
}

test("the description passes the validator, and its references resolve", async () => {
  const validator = new Validator();
  assert.deepEqual(await validator.validate(structuredClone(api)), { valid: true });
  assert.equal(validator.version, "3.1");
  validator.resolveRefs();
});

test("the schemas refuse a wrong answer", () => {
  const schema = { $ref: "#/components/schemas/Health" };
  assertFits({ status: "ok", version: "1" }, schema);
  assert.throws(() => assertFits({ status: "ok" }, schema), /version/);
  assert.throws(() => assertFits({ status: "ok", version: "1", more: 1 }, schema), /additional/);
});

test("every operation answers, and needs the token where it says so", async () => {
  for (const [route, operation] of operations) {
    const request = { route, body: operation.requestBody && "[1]" };
    const target = route.replace("{name}", "half");
    await call(200, target, request);
    await call(operation.security.length > 0 ? 401 : 200, target, { ...request, token: null });
  }
});

test("every listed value of a parameter is taken, and another is not", async () => {
  for (const [route, operation] of operations) {
    for (const { name, schema } of operation.parameters.map(resolve)) {
      const values = schema.type === "boolean" ? [true, false] : resolve(schema).enum;
      for (const value of values ? [...values, "unheard-of"] : []) {
        const response = await fetch(
          `${daemon.url}${route.replace("{name}", "1")}?${name}=${value}`,
          {
            headers: { Authorization: `Bearer ${TOKEN}` },
            ...(operation.requestBody && { method: "POST", body: "[1]" }),
          },
        );
        const answer = await assertDescribed(operation, response);
        // Whether `check` may be false depends on the document.
        if (name === "check" && value === false) continue;
        assert.equal(
          answer.code === "bad_option",
          value === "unheard-of",
          `${route} ${name}=${value}`,
        );
      }
    }
  }
});

test("dtypes and verdicts fit their schemas", async () => {
  assert.equal((await call(200, "/v1/dtypes?refs=true")).dtypes.length, 66);
  await call(404, "/v1/dtypes/flaot", { route: "/v1/dtypes/{name}" });
  const candidates = { values: [1, 0, 77, "half_ref", "flaot32", null, 1.5], language: "cpp" };
  assertFits(candidates, { $ref: "#/components/schemas/Candidates" });
  await call(200, "/v1/dtypes/validate", { body: JSON.stringify(candidates) });
  await call(400, "/v1/dtypes/validate", { body: "[1," });
});

test("inspections of every dtype fit their schema", async () => {
  for (const { enum: dtype } of (await call(200, "/v1/dtypes")).dtypes) {
    for (const size of [0, 20]) {
      const body = JSON.stringify({ dtype, tensorShape: { dim: [{ size }] } });
      await call(200, "/v1/inspect?from=protojson", { body });
    }
  }
  const tensors = { big: ["9223372036854775807"], odd: [0.5, "NaN"], id: [2 ** 60], flag: true };
  await call(200, "/v1/inspect", { body: JSON.stringify({ tensors, metadata: { model: "m" } }) });
  await call(200, "/v1/inspect", { body: '{"dtype": "float32", "values": ["NaN"]}' });
  await call(200, "/v1/inspect", {
    body: `dtype: DT_DOUBLE tensor_shape { dim { size: ${2n ** 62n} } }`,
  });
});

test("a form, and the binary extension, are answered as described", async () => {
  const body = new FormData();
  body.append("file", new Blob(["[1.5]"]), "tensor.json");
  body.append("to", "oip-request");
  body.append("binary", "true");
  assert.match(await call(200, "/v1/convert", { body }), /binary_data_size/);
});

test("problems fit the schema of their status", async () => {
  for (const [status, code, query, body] of [
    [400, "malformed", "", "[1,\n ?]"],
    [413, "too_large", "", " ".repeat(70_000)],
    [415, "unsupported_format", "", "no tensor!"],
    [422, "ragged", "", "[[1, 2], [3]]"],
    [422, "inferred_dtype", "?strict=true", "[1]"],
  ]) {
    assert.equal((await call(status, `/v1/convert${query}`, { body })).code, code);
  }
});

test("too many headers are answered as described", async () => {
  const response = await fetch(`${daemon.url}/healthz`, { headers: { Long: "x".repeat(140_000) } });
  assert.equal((await assertDescribed(api.paths["/healthz"].get, response)).status, 431);
});
