// Each way in which protobuf.js prints a message.
import { inspect } from "node:util";
import protobuf from "protobufjs";
import "protobufjs/ext/descriptor.js";
import protojson from "protobufjs/ext/protojson.js";
import textformat from "protobufjs/ext/textformat.js";

const CONVERSIONS = {
  plain: {},
  "longs as strings": { longs: String },
  "enums as strings": { enums: String },
  "bytes as base64": { bytes: String },
  "bytes as arrays": { bytes: Array },
  defaults: { defaults: true, arrays: true, objects: true },
  json: { json: true },
  "as gRPC's loader advises": { longs: String, enums: String, defaults: true, oneofs: true },
};

export function printer(descriptors) {
  const root = protobuf.Root.fromDescriptor(descriptors).resolveAll();
  return (typeName, bytes) => {
    const type = root.lookupType(typeName);
    const message = type.decode(bytes);
    const objects = Object.entries(CONVERSIONS).map(([way, options]) => [
      `toObject, ${way}`,
      JSON.stringify(type.toObject(message, options)),
    ]);
    return {
      ...Object.fromEntries(objects),
      "JSON.stringify": JSON.stringify(message),
      "JSON.stringify, indented": JSON.stringify(message, null, 2),
      "JSON.stringify of its fields": JSON.stringify({ ...message }),
      "toObject, as in a browser": JSON.stringify(
        type.toObject(type.decode(new Uint8Array(bytes))),
      ),
      toJsonString: protojson.toJsonString(type, message),
      toText: textformat.toText(type, message),
      "encode, base64": Buffer.from(type.encode(message).finish()).toString("base64"),
      "console.log": inspect(message),
    };
  };
}
