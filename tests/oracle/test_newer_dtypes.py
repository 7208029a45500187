"""The dtypes that this TensorFlow lacks, against ml_dtypes, ONNX and safetensors."""

import io
import json

import ml_dtypes
import numpy as np
import safetensors
from onnx import helper, numpy_helper
from program import convert
from support import NEWER, OracleTest, json_tensor, strict_json


class NewerDtypes(OracleTest):
    def test_text_and_bytes(self):
        def check(array, dtype):
            text = json.dumps(json_tensor(array, dtype))
            self.assertEqual(convert(text, "json", "raw"), array.tobytes())
            back = convert(convert(text, "json", "pb", storage="fields"), None, "json")
            self.assert_json_tensor(strict_json(back), array, dtype)

        self.for_each(NEWER, check)

    def test_npy_as_ml_dtypes_saves(self):
        def check(array, dtype):
            file = io.BytesIO()
            np.save(file, array)
            text = convert(file.getvalue(), None, "json", dtype=dtype.name)
            self.assert_json_tensor(strict_json(text), array, dtype)

        self.for_each(NEWER, check)

    def test_onnx(self):
        def check(array, dtype):
            raw = numpy_helper.from_array(array, "w")
            ours = convert(json.dumps(json_tensor(array, dtype)), "json", "onnx", name="w")
            self.assertEqual(ours, raw.SerializeToString())
            lists = helper.make_tensor("w", raw.data_type, array.shape, array.ravel())
            for tensor in (raw, lists):
                text = convert(tensor.SerializeToString(), None, "json")
                self.assert_json_tensor(strict_json(text), array, dtype)

        self.for_each(NEWER, check)

    def test_safetensors_packs_as_onnx_does(self):
        array = np.arange(16, dtype=np.uint8).view(ml_dtypes.float4_e2m1fn).reshape(2, 8)
        tensor = numpy_helper.from_array(array, "w")
        ours = convert(tensor.SerializeToString(), "onnx", "safetensors")
        entry = {"dtype": "F4", "shape": [2, 8], "data": tensor.raw_data}
        self.assertEqual(safetensors.deserialize(ours), [("w", entry)])
        self.assertEqual(convert(ours, None, "raw"), array.tobytes())
