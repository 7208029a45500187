"""One set of messages, printed in each way that three libraries offer, and read with no `from`.

Each text must give the values of the binary message. The few that cannot are refused, with the
reason."""

import base64
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import tensorflow as tf
from google.protobuf import descriptor_pb2, json_format, text_format
from program import Refused, convert
from serving_messages import PredictRequest, PredictResponse
from support import WITH_STRINGS, OracleTest, listed, random_array, to_proto
from tensorflow.core.framework.tensor_pb2 import TensorProto

TEXT_OPTIONS = ["as_one_line", "as_utf8", "use_short_repeated_primitives", "pointy_brackets"]
JSON_OPTIONS = [
    "preserving_proto_field_name",
    "use_integers_for_enums",
    "always_print_fields_with_no_presence",
    "sort_keys",
]
# For people's eyes, with long lists and deep messages cut short: it may be refused, never misread.
NOT_A_FORMAT = ["console.log", "repr of the bytes"]


def python_texts(message):
    return {
        "str": str(message),
        "repr": repr(message),
        **{o: text_format.MessageToString(message, **{o: True}) for o in TEXT_OPTIONS},
        "escaped": text_format.MessageToString(message, as_utf8=False),
        "MessageToJson": json_format.MessageToJson(message),
        **{o: json_format.MessageToJson(message, **{o: True}) for o in JSON_OPTIONS},
        "a printed MessageToDict": str(json_format.MessageToDict(message)),
        "json.dumps": json.dumps(json_format.MessageToDict(message), ensure_ascii=False),
        "base64": base64.encodebytes(message.SerializeToString()).decode(),
        "repr of the bytes": repr(message.SerializeToString()),
    }


def add_json_names(messages, descriptors):
    """protoc supplies these, and protobuf-es relies on them."""
    for message in messages:
        descriptor = descriptors[message.name]
        for field in message.field:
            field.json_name = descriptor.fields_by_name[field.name].json_name
        add_json_names(message.nested_type, descriptor.nested_types_by_name)


def descriptors_of(file, found):
    """The file's descriptor, after those that it imports."""
    for dependency in file.dependencies:
        descriptors_of(dependency, found)
    found[file.name] = descriptor_pb2.FileDescriptorProto.FromString(file.serialized_pb)
    add_json_names(found[file.name].message_type, file.message_types_by_name)
    return list(found.values())


def javascript_texts(library, messages):
    def encoded(message):
        return base64.b64encode(message.SerializeToString()).decode()

    files = descriptor_pb2.FileDescriptorSet(
        file=descriptors_of(PredictRequest.DESCRIPTOR.file, {})
    )
    job = {
        "descriptors": encoded(files),
        "messages": [[message.DESCRIPTOR.full_name, encoded(message)] for message in messages],
    }
    command = ["node", Path(__file__).with_name("print.js"), library]
    return json.loads(subprocess.check_output(command, input=json.dumps(job).encode()))


def is_fair(refusal, name, way, text):
    if re.search(r"[\[,]\s*null", text):
        return "NaN" in refusal  # JSON.stringify writes NaN and both infinities as null.
    if "base64" in way and name in ("request", "response"):
        return "base64" in refusal  # The format `base64` holds a TensorProto.
    return way in NOT_A_FORMAT


class Printed(OracleTest):
    def setUp(self):
        super().setUp()
        rng = np.random.default_rng(5)
        self.messages = {}
        for dtype in WITH_STRINGS:
            array = random_array(rng, dtype, (2, 3))
            self.messages[dtype.name] = listed(array, dtype)
        items = tf.raw_ops.TensorListFromTensor(tensor=[[1.5], [2.5]], element_shape=[1])
        variant = TensorProto.FromString(tf.io.serialize_tensor(items).numpy())
        spec = {"name": "ranker", "version": {"value": 3}}
        some = {name: self.messages[name] for name in ("int64", "string", "uint8")}
        self.messages |= {
            "content": to_proto(random_array(rng, tf.float32, (4, 2)), tf.float32),
            "not finite": listed(np.array([np.nan, np.inf, -np.inf], np.float32), tf.float32),
            "scalar": tf.make_tensor_proto("café"),
            "empty": tf.make_tensor_proto([], shape=[0, 2]),
            "short list": tf.make_tensor_proto(7, shape=[3]),
            "variant": variant,
            "request": PredictRequest(model_spec=spec, inputs=some),
            "response": PredictResponse(model_spec={"name": "ranker"}, outputs=some),
        }

    def read(self, data):
        """The order of a map's entries is up to each library."""
        document = json.loads(convert(data, None, "json"))
        document.get("tensors", []).sort(key=lambda tensor: tensor["name"])
        return json.dumps(document, sort_keys=True)

    def check(self, printed):
        for (name, message), texts in zip(self.messages.items(), printed, strict=True):
            expected = self.read(message.SerializeToString())
            for way, text in texts.items():
                with self.subTest(message=name, way=way):
                    try:
                        self.assertEqual(self.read(text), expected, text)
                    except Refused as refusal:
                        self.assertTrue(is_fair(str(refusal), name, way, text), f"{refusal}{text}")

    def test_python(self):
        self.check(map(python_texts, self.messages.values()))

    def test_protobufjs(self):
        self.check(javascript_texts("protobufjs", self.messages.values()))

    def test_protobuf_es(self):
        self.check(javascript_texts("protobuf-es", self.messages.values()))

    def test_python_reads_the_text_that_tenconv_writes(self):
        for name, message in self.messages.items():
            with self.subTest(message=name):
                syntax = f"predict-{name}.pbtxt" if name in ("request", "response") else "pbtxt"
                text = convert(message.SerializeToString(), None, syntax)
                self.assertEqual(str(text_format.Parse(text, type(message)())), str(message))
