// print.js LIBRARY: reads {descriptors, messages: [[type name, bytes]]}, with bytes in base64, and
// writes a list that has, for each message, an object from a way of printing to its text.
import { json } from "node:stream/consumers";

const { printer } = await import(`./${process.argv[2]}.js`);
const { descriptors, messages } = await json(process.stdin);
const print = printer(Buffer.from(descriptors, "base64"));
console.log(
  JSON.stringify(messages.map(([type, data]) => print(type, Buffer.from(data, "base64")))),
);
