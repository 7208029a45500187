"""TensorProto in each syntax, against TensorFlow and Python's protobuf, in both directions."""

import base64
import json

import numpy as np
import tensorflow as tf
from google.protobuf import json_format, text_format
from program import convert
from support import (
    FIXED_SIZE,
    WITH_STRINGS,
    OracleTest,
    from_pb,
    is_float,
    json_tensor,
    listed,
    numpy_type,
    random_array,
    strict_json,
    to_pb,
    to_proto,
)
from tensorflow.core.framework.tensor_pb2 import TensorProto

# tf.io.serialize_tensor has no kernel for the others.
SERIALIZABLE = [d for d in WITH_STRINGS if not d.is_quantized and d.as_datatype_enum < 24]


def without_nan(array):
    """A NaN's sign and payload do not survive text."""
    if array.dtype.kind == "c" or is_float(array.dtype):
        return np.where(np.isnan(array), np.zeros_like(array), array)
    return array


class Values(OracleTest):
    def test_tenconv_reads_what_tensorflow_writes(self):
        def check(array, dtype):
            for proto in (to_proto(array, dtype), listed(array, dtype)):
                text = convert(proto.SerializeToString(), "pb", "json")
                self.assert_json_tensor(strict_json(text), array, dtype)

        self.for_each(WITH_STRINGS, check)

    def test_tensorflow_reads_what_tenconv_writes(self):
        def check(array, dtype):
            text = json.dumps(json_tensor(array, dtype))
            for storage in ("content", "fields"):
                data = convert(text, "json", "pb", storage=storage)
                self.assert_same(from_pb(data, dtype), array)

        self.for_each(WITH_STRINGS, check)

    def test_content_is_serialize_tensor_byte_for_byte(self):
        def check(array, dtype):
            data = listed(array, dtype).SerializeToString()
            expected = tf.io.serialize_tensor(tf.io.parse_tensor(data, dtype)).numpy()
            self.assertEqual(convert(data, "pb", "pb", storage="content"), expected)
            self.assert_json_tensor(strict_json(convert(expected, None, "json")), array, dtype)

        self.for_each(SERIALIZABLE, check)

    def test_raw_keeps_every_bit(self):
        def check(array, dtype):
            self.assertEqual(convert(to_pb(array, dtype), "pb", "raw"), array.tobytes())
            shape = ",".join(map(str, array.shape))
            data = convert(array.tobytes(), "raw", "pb", dtype=dtype.name, shape=shape)
            self.assertEqual(from_pb(data, dtype).tobytes(), array.tobytes())

        # make_tensor_proto passes a lone or complex value through a double, which quiets a NaN.
        self.for_each([d for d in FIXED_SIZE if not d.is_complex], check, [(7,), (67, 41)])

    def test_short_lists_mean_what_they_mean_to_tensorflow(self):
        def check(array, dtype):
            proto = listed(array, dtype)
            proto.tensor_shape.CopyFrom(tf.TensorShape([3, 4]).as_proto())
            data = proto.SerializeToString()
            expected = from_pb(data, dtype)
            self.assert_json_tensor(strict_json(convert(data, "pb", "json")), expected, dtype)
            for storage in ("content", "fields"):
                full = convert(data, "pb", "pb", storage=storage)
                self.assert_same(from_pb(full, dtype), expected)

        self.for_each(WITH_STRINGS, check, [(0,), (1,), (5,)])

    def test_every_narrow_float(self):
        for dtype in FIXED_SIZE:
            if is_float(numpy_type(dtype)) and dtype.size <= 2:
                with self.subTest(dtype=dtype.name):
                    array = np.arange(256**dtype.size).astype(f"u{dtype.size}")
                    array = array.view(numpy_type(dtype))
                    text = convert(to_pb(array, dtype), "pb", "json")
                    self.assert_json_tensor(strict_json(text), array, dtype)
                    self.assert_same(from_pb(convert(text, "json", "pb"), dtype), array)


class Syntaxes(OracleTest):
    def assert_passes(self, proto):
        """Each syntax, written by either side, gives the other the same message."""
        data = proto.SerializeToString()
        written = {
            "protojson": json_format.MessageToJson(proto),
            "pbtxt": text_format.MessageToString(proto),
            "base64": base64.encodebytes(data),
        }
        for syntax, text in written.items():
            self.assertEqual(convert(text, syntax, "pb"), data, syntax)
        parsed = {
            "protojson": lambda text: json_format.Parse(text, TensorProto()),
            "pbtxt": lambda text: text_format.Parse(text, TensorProto()),
            "base64": lambda text: TensorProto.FromString(base64.b64decode(text)),
        }
        for syntax, parse in parsed.items():
            self.assertEqual(parse(convert(data, "pb", syntax)).SerializeToString(), data, syntax)

    def test_numbers_and_strings(self):
        def check(array, dtype):
            self.assert_passes(to_proto(without_nan(array), dtype))
            self.assert_passes(listed(without_nan(array), dtype))

        self.for_each(WITH_STRINGS, check, [(), (0,), (9, 11)])

    def through_json(self, data):
        return convert(convert(data, "pb", "json"), "json", "pb")

    def test_variants(self):
        for dtype in (tf.float32, tf.int64, tf.string):
            with self.subTest(dtype=dtype.name):
                array = without_nan(random_array(self.rng, dtype, (3, 2)))
                items = tf.raw_ops.TensorListFromTensor(tensor=array, element_shape=[2])
                data = tf.io.serialize_tensor(items).numpy()
                self.assert_passes(TensorProto.FromString(data))
                for copy in (self.through_json(data), convert(data, "pb", "pb", storage="fields")):
                    stacked = tf.raw_ops.TensorListStack(
                        input_handle=tf.io.parse_tensor(copy, tf.variant),
                        element_shape=[2],
                        element_dtype=dtype,
                    )
                    self.assert_same(stacked.numpy(), array)

    def test_resources(self):
        variable = tf.Variable([[1.5, 2.5]])
        data = tf.io.serialize_tensor(variable.handle).numpy()
        copy = self.through_json(data)
        proto = TensorProto.FromString(copy)
        self.assertEqual(
            [dim.size for dim in proto.resource_handle_val[0].dtypes_and_shapes[0].shape.dim],
            [1, 2],
        )
        self.assert_passes(proto)
        self.assertEqual(
            tf.io.serialize_tensor(tf.io.parse_tensor(copy, tf.resource)).numpy(), data
        )
