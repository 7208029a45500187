// JSON to a binary TensorProto, and back. Run: node convert.mjs
const url = process.env.TENCONV_URL ?? "http://127.0.0.1:8080";

async function convert(body, from, to) {
  const response = await fetch(`${url}/v1/convert?from=${from}&to=${to}`, { method: "POST", body });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response.blob();
}

// A 64-bit integer goes in quotes, since a JavaScript number would round it.
const tensor = '{"dtype": "int64", "values": [[1, 2], [3, "9007199254740993"]]}';
const proto = await convert(tensor, "json", "pb");
console.log(await (await convert(proto, "pb", "json")).text());
