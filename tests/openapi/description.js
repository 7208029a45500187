// Holds an HTTP answer against what an OpenAPI description promises for it.
import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";

const essence = (mediaType) => mediaType.split(";")[0];

/** Forbids members that a schema does not name, so that none goes undescribed. */
function closed(schema) {
  if (Array.isArray(schema)) return schema.map(closed);
  if (schema === null || typeof schema !== "object") return schema;
  const copy = Object.fromEntries(Object.entries(schema).map(([key, part]) => [key, closed(part)]));
  return schema.required && schema.properties ? { additionalProperties: false, ...copy } : copy;
}

export function checkerOf(api) {
  const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, strictTypes: false });
  ajv.addFormat("int64", true).addKeyword("components");
  const components = { schemas: closed(api.components.schemas) };

  const resolve = (part) =>
    part.$ref
      ?.split("/")
      .slice(1)
      .reduce((at, key) => at[key], api) ?? part;
  const compiled = new Map();
  function assertFits(value, schema) {
    if (!compiled.has(schema)) compiled.set(schema, ajv.compile({ ...schema, components }));
    const fits = compiled.get(schema);
    assert.ok(fits(value), `${ajv.errorsText(fits.errors)} in ${JSON.stringify(value)}`);
  }

  function assertHeaders(response, headers = {}) {
    for (const [name, { required, schema }] of Object.entries(headers)) {
      const text = response.headers.get(name);
      const parse = { array: () => text.split(", "), integer: () => Number(text) }[schema.type];
      if (required || text !== null) assertFits(parse ? parse() : text, schema);
    }
  }

  /** The status must be one that the operation lists. Resolves to the body. */
  async function assertDescribed(operation, response) {
    const listed = operation.responses[response.status];
    assert.ok(listed, `${operation.operationId} does not list the status ${response.status}`);
    const { content, headers } = resolve(listed);
    const type = essence(response.headers.get("Content-Type"));
    const [, media] = Object.entries(content).find(([name]) => essence(name) === type) ?? [];
    assert.ok(media, `${operation.operationId} does not list ${type}`);
    assertHeaders(response, headers);
    const text = await response.text();
    if (!media.schema) return text;
    const body = type.endsWith("json") ? JSON.parse(text) : text;
    assertFits(body, media.schema);
    return body;
  }

  return { assertFits, assertDescribed, resolve };
}
