// Calls a gRPC model server that speaks the Open Inference Protocol, such as Triton or KServe.
// tenconv writes the request and reads the answer, so there is no generated code.
// Run: node infer.mjs MODEL < tensors.json
import { once } from "node:events";
import { connect } from "node:http2";
import { buffer } from "node:stream/consumers";

const tenconv = process.env.TENCONV_URL ?? "http://127.0.0.1:8080";
const server = process.env.MODEL_SERVER_URL ?? "http://127.0.0.1:8001";
const SECONDS = 30;

async function convert(body, options) {
  const url = `${tenconv}/v1/convert?${new URLSearchParams(options)}`;
  const response = await fetch(url, { method: "POST", body });
  if (!response.ok) throw new Error((await response.json()).detail);
  return Buffer.from(await response.arrayBuffer());
}

// A gRPC message follows five bytes: 0 for "not compressed", and its length.
async function call(method, message) {
  const session = connect(server);
  try {
    await once(session, "connect");
    session.on("error", () => {}); // the stream reports it too
    const headers = {
      ":method": "POST",
      ":path": method,
      "content-type": "application/grpc",
      "grpc-timeout": `${SECONDS}S`,
      te: "trailers",
    };
    const stream = session.request(headers, { signal: AbortSignal.timeout(SECONDS * 1000) });
    // The status is in the trailers, or in the headers if the call failed at once.
    const said = {};
    stream.on("response", (fields) => Object.assign(said, fields));
    stream.on("trailers", (fields) => Object.assign(said, fields));
    const prefix = Buffer.alloc(5);
    prefix.writeUInt32BE(message.length, 1);
    stream.write(prefix);
    stream.end(message);

    const answer = await buffer(stream);
    const status = said["grpc-status"];
    if (status === undefined) throw new Error(`no gRPC status, and HTTP status ${said[":status"]}`);
    if (status !== "0") {
      throw new Error(`gRPC status ${status}: ${decodeURIComponent(said["grpc-message"] ?? "")}`);
    }
    if (answer.length < 5 || answer[0] !== 0 || answer.readUInt32BE(1) !== answer.length - 5) {
      throw new Error("the answer is not one plain gRPC message");
    }
    return answer.subarray(5);
  } finally {
    session.destroy();
  }
}

try {
  const model = process.argv[2];
  if (!model) throw new Error("usage: node infer.mjs MODEL < tensors.json");
  const request = await convert(await buffer(process.stdin), { to: "oip-request.pb", model });
  const response = await call("/inference.GRPCInferenceService/ModelInfer", request);
  process.stdout.write(await convert(response, { from: "oip-response.pb", to: "json" }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
