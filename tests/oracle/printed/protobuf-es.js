// Each way in which protobuf-es prints a message.
import { inspect } from "node:util";
import { createFileRegistry, fromBinary, toBinary, toJsonString } from "@bufbuild/protobuf";
import { toText } from "@bufbuild/protobuf/txtpb";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

const JSON_OPTIONS = [
  {},
  { alwaysEmitImplicit: true },
  { enumAsInteger: true },
  { useProtoFieldName: true },
  { prettySpaces: 2 },
];

const bigintsAsStrings = (_, value) => (typeof value === "bigint" ? String(value) : value);

export function printer(descriptors) {
  const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
  return (typeName, bytes) => {
    const schema = registry.getMessage(typeName);
    const message = fromBinary(schema, new Uint8Array(bytes));
    const texts = JSON_OPTIONS.map((options) => [
      `toJsonString(${Object.keys(options)})`,
      toJsonString(schema, message, options),
    ]);
    return {
      ...Object.fromEntries(texts),
      "JSON.stringify": JSON.stringify(message, bigintsAsStrings),
      toText: toText(schema, message),
      "toBinary, base64": base64Encode(toBinary(schema, message)),
      "toBinary, base64url": base64Encode(toBinary(schema, message), "url"),
      "console.log": inspect(message),
    };
  };
}
