"""The serving formats. Python's protobuf judges the Predict messages. No server runs here, so the
REST bodies are written and read by the rules of TF Serving's api_rest.md, the Open Inference
Protocol's inference_rest.md and Triton's extension_binary_data.md."""

import json
import struct

import numpy as np
import tensorflow as tf
from google.protobuf import json_format, text_format
from program import convert
from serving_messages import PredictRequest, PredictResponse
from support import (
    WITH_STRINGS,
    OracleTest,
    finite,
    from_json_values,
    from_pb,
    json_set,
    random_array,
    strict_json,
    to_json_values,
    to_proto,
)

SYNTAXES = {
    "pb": (lambda message: message.SerializeToString(), lambda data, into: into.FromString(data)),
    "protojson": (json_format.MessageToJson, lambda text, into: json_format.Parse(text, into())),
    "pbtxt": (text_format.MessageToString, lambda text, into: text_format.Parse(text, into())),
}
INTEGERS = [tf.as_dtype(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)]
REST_DTYPES = [tf.bool, tf.string, tf.float32, tf.float64, *INTEGERS]
OIP_DATATYPES = {
    **{dtype: dtype.name.upper() for dtype in [tf.bool, *INTEGERS]},
    tf.float16: "FP16",
    tf.float32: "FP32",
    tf.float64: "FP64",
    tf.string: "BYTES",
}
SIDES = {"request": "inputs", "response": "outputs"}


class Predict(OracleTest):
    def check(self, side, message_class):
        tensors = self.random_set(WITH_STRINGS)
        spec = {"name": "ranker", "version": {"value": 3}, "signature_name": "serve"}
        protos = {name: to_proto(*tensor) for name, tensor in tensors.items()}
        theirs = message_class(model_spec=spec, **{SIDES[side]: protos})
        document = json_set(tensors, model="ranker", version="3", signature="serve")
        for syntax, (write, parse) in SYNTAXES.items():
            with self.subTest(syntax=syntax):
                self.assert_holds(write(theirs), f"predict-{side}.{syntax}", tensors)
                ours = parse(convert(document, "json", f"predict-{side}.{syntax}"), message_class)
                self.assertEqual(ours.model_spec, theirs.model_spec)
                for name, (array, dtype) in tensors.items():
                    data = getattr(ours, SIDES[side])[name].SerializeToString()
                    self.assert_same(from_pb(data, dtype), array)

    def test_request(self):
        self.check("request", PredictRequest)

    def test_response(self):
        self.check("response", PredictResponse)


class ServingRest(OracleTest):
    def setUp(self):
        super().setUp()
        self.tensors = {d.name: (random_array(self.rng, d, (3, 40)), d) for d in REST_DTYPES}
        self.tensors["special"] = (np.array([np.nan, np.inf, -np.inf], np.float32), tf.float32)

    def test_rows_and_columns_are_read(self):
        columns = {name: to_json_values(array) for name, (array, _) in self.tensors.items()}
        rows = [{name: column[row] for name, column in columns.items()} for row in range(3)]
        dtypes = [f"{name}:{dtype.name}" for name, (_, dtype) in self.tensors.items()]
        for side, body in (
            ("request", {"instances": rows}),
            ("request", {"signature_name": "serve", "inputs": columns}),
            ("response", {"predictions": rows}),
            ("response", {"outputs": columns}),
        ):
            with self.subTest(keys=list(body)):
                self.assert_holds(json.dumps(body), f"serving-{side}", self.tensors, dtype=dtypes)

    def test_columns_are_written_with_numbers_as_numbers(self):
        for side, key in SIDES.items():
            body = json.loads(convert(json_set(self.tensors), "json", f"serving-{side}"))
            self.assertEqual(list(body), [key])
            for name, (array, dtype) in self.tensors.items():
                values = np.array(body[key][name], dtype=object)
                self.assert_same(from_json_values(values, dtype, values.shape), array)
                if dtype != tf.string:
                    self.assertNotIn(str, map(type, values.ravel()))


def binary_data(array):
    if array.dtype == object:
        return b"".join(struct.pack("<I", len(item)) + item for item in array.ravel())
    return array.tobytes()


def oip_body(side, tensors, payload):
    items = [
        {
            "name": name,
            "shape": list(array.shape),
            "datatype": OIP_DATATYPES[dtype],
            **payload(array),
        }
        for name, (array, dtype) in tensors.items()
    ]
    model = {"model_name": "ranker", "model_version": "3"} if side == "response" else {}
    return {**model, "id": "42", SIDES[side]: items}


class OpenInference(OracleTest):
    def written(self, side, tensors, **options):
        document = json_set(tensors, id="42", model="ranker", version="3")
        return convert(document, "json", f"oip-{side}", **options)

    def test_json(self):
        tensors = {
            name: (finite(array) if dtype.is_floating else array, dtype)
            for name, (array, dtype) in self.random_set(list(OIP_DATATYPES), text_only=True).items()
        }
        for side, key in SIDES.items():
            theirs = oip_body(side, tensors, lambda array: {"data": to_json_values(array.ravel())})
            self.assert_holds(json.dumps(theirs), f"oip-{side}", tensors)

            ours = strict_json(self.written(side, tensors))
            for item, (array, dtype) in zip(ours[key], tensors.values(), strict=True):
                self.assert_same(from_json_values(item.pop("data"), dtype, item["shape"]), array)
            self.assertEqual(ours, oip_body(side, tensors, lambda _: {}))

    def test_binary_extension(self):
        def sized(array):
            return {"parameters": {"binary_data_size": len(binary_data(array))}}

        tensors = self.random_set(list(OIP_DATATYPES))
        for side in SIDES:
            header = oip_body(side, tensors, sized)
            raw = b"".join(binary_data(array) for array, _ in tensors.values())
            theirs = json.dumps(header).encode() + raw
            self.assert_holds(theirs, f"oip-{side}", tensors)

            ours = convert(theirs, f"oip-{side}", f"oip-{side}", binary="true")
            self.assertEqual(ours[len(ours) - len(raw) :], raw)
            self.assertEqual(strict_json(ours[: len(ours) - len(raw)]), header)
