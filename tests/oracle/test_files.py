"""The file formats, against the libraries that define them, in both directions."""

import io
import tempfile
from pathlib import Path

import numpy as np
import onnx
import safetensors
import tensorflow as tf
from google.protobuf import text_format
from onnx import helper, numpy_helper
from program import convert
from safetensors import numpy as safetensors_numpy
from support import (
    FIXED_SIZE,
    WITH_STRINGS,
    OracleTest,
    from_pb,
    json_set,
    numpy_type,
    strict_json,
    to_pb,
)
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

PLAIN = [dtype for dtype in FIXED_SIZE if not dtype.is_quantized]
IN_NUMPY = [dtype for dtype in PLAIN if numpy_type(dtype).type.__module__ == "numpy"]
IN_ONNX = [dtype for dtype in PLAIN if dtype.name != "float8_e4m3b11fnuz"]
IN_SAFETENSORS = [d for d in IN_ONNX if d.name not in ("complex128", "int4", "uint4")]


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def decoded(array):
    return np.array([item.decode() for item in array.ravel()], dtype=str).reshape(array.shape)


class Npy(OracleTest):
    def test_written_as_numpy_saves(self):
        def check(array, dtype):
            data = to_pb(array, dtype)
            self.assertEqual(convert(data, "pb", "npy"), saved(from_pb(data, dtype)))

        self.for_each(IN_NUMPY, check)

    def test_read_in_each_version_and_order(self):
        def check(array, dtype):
            swapped = array.astype(array.dtype.newbyteorder(">"))
            fortran = np.array(swapped, order="F")
            for data in (saved(array), saved(swapped, (2, 0)), saved(fortran, (3, 0))):
                self.assert_same(from_pb(convert(data, None, "pb"), dtype), array)

        self.for_each(IN_NUMPY, check)

    def test_strings(self):
        def check(array, dtype):
            self.assertEqual(convert(to_pb(array, dtype), "pb", "npy"), saved(decoded(array)))
            for strings in (decoded(array), array.astype(bytes)):
                self.assert_same(from_pb(convert(saved(strings), None, "pb"), dtype), array)

        self.for_each([tf.string], check, text_only=True)


class Onnx(OracleTest):
    def test_onnx_reads_what_tenconv_writes(self):
        def check(array, dtype):
            data = convert(to_pb(array, dtype), "pb", "onnx", name="w")
            tensor = onnx.load_tensor_from_string(data)
            onnx.checker.check_tensor(tensor)
            self.assertEqual(tensor.name, "w")
            self.assert_same(numpy_helper.to_array(tensor), array)

        self.for_each(IN_ONNX, check)

    def test_tenconv_reads_raw_data_and_lists(self):
        def check(array, dtype):
            raw = numpy_helper.from_array(array, "w")
            lists = helper.make_tensor("w", raw.data_type, array.shape, array.ravel())
            for tensor in (raw, lists):
                text = convert(tensor.SerializeToString(), None, "json")
                self.assert_json_tensor(strict_json(text), numpy_helper.to_array(tensor), dtype)

        self.for_each(IN_ONNX, check)

    def test_strings(self):
        def check(array, dtype):
            data = numpy_helper.from_array(array).SerializeToString()
            self.assertEqual(convert(to_pb(array, dtype), "pb", "onnx"), data)
            self.assert_same(from_pb(convert(data, None, "pb"), dtype), array)

        self.for_each([tf.string], check)


class Safetensors(OracleTest):
    def test_both_directions(self):
        for _ in range(8):
            tensors = self.random_set(IN_SAFETENSORS)
            arrays = {name: array for name, (array, _) in tensors.items()}
            theirs = safetensors_numpy.save(arrays, {"note": "café"})
            self.assert_holds(theirs, "safetensors", tensors)

            ours = convert(convert(theirs, None, "predict-request.pb"), None, "safetensors")
            self.assertEqual(
                dict(safetensors.deserialize(ours)), dict(safetensors.deserialize(theirs))
            )

    def test_metadata(self):
        document = json_set(self.random_set([tf.float32]), note='café "1"')
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(convert(document, "json", "safetensors"))
            with safetensors.safe_open(file.name, "numpy") as opened:
                self.assertEqual(opened.metadata(), {"note": 'café "1"'})


class TensorFlowFiles(OracleTest):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_tfrecord(self):
        tensors = list(self.random_set(WITH_STRINGS).values())
        numbered = {str(index): tensor for index, tensor in enumerate(tensors)}
        path = self.folder / "tensors.tfrecord"
        with tf.io.TFRecordWriter(str(path)) as writer:
            for tensor in tensors:
                writer.write(to_pb(*tensor))
        self.assert_holds(path.read_bytes(), "tfrecord", numbered)

        path.write_bytes(convert(json_set(numbered), "json", "tfrecord"))
        for record, (array, dtype) in zip(tf.data.TFRecordDataset(path), tensors, strict=True):
            self.assert_same(from_pb(record, dtype), array)

    def assert_holds_in_both_syntaxes(self, message, kind, tensors):
        self.assert_holds(message.SerializeToString(), f"{kind}.pb", tensors)
        self.assert_holds(text_format.MessageToString(message), f"{kind}.pbtxt", tensors)

    def test_graph(self):
        tensors = self.random_set([d for d in WITH_STRINGS if not d.name.endswith("fnuz")])
        with tf.Graph().as_default() as graph:
            for name, (array, dtype) in tensors.items():
                tf.identity(tf.constant(array.view(dtype.as_numpy_dtype), dtype, name=name))
            tf.constant(1.5, shape=[4, 4], name="filled")
        tensors["filled"] = (np.full((4, 4), 1.5, np.float32), tf.float32)
        self.assert_holds_in_both_syntaxes(graph.as_graph_def(), "graph", tensors)

    def test_saved_model(self):
        weights = self.rng.normal(size=(3, 2)).astype(np.float32)
        module = tf.Module()
        module.bias = tf.Variable([1.0, 2.0])
        module.serve = tf.function(
            lambda x: x @ tf.constant(weights, name="weights") + module.bias,
            input_signature=[tf.TensorSpec([None, 3])],
            autograph=False,
        )
        tf.saved_model.save(module, str(self.folder))
        model = SavedModel.FromString((self.folder / "saved_model.pb").read_bytes())

        graph = model.meta_graphs[0].graph_def
        nodes = {node.name: node for node in graph.node}
        for function in graph.library.function:
            nodes |= {f"{function.signature.name}/{node.name}": node for node in function.node_def}
        tensors = {}
        for name, node in nodes.items():
            if node.op == "Const":
                proto = node.attr["value"].tensor
                dtype = tf.as_dtype(proto.dtype)
                tensors[name] = (from_pb(proto.SerializeToString(), dtype), dtype)
        self.assertTrue(any(name.endswith("/weights") for name in tensors))
        self.assert_holds_in_both_syntaxes(model, "savedmodel", tensors)
