"""npz and the wrappers, against NumPy and Python's own encoders."""

import base64
import gzip
import io
import zipfile
import zlib

import numpy as np
from program import convert
from support import FIXED_SIZE, OracleTest, json_set, numpy_type, to_pb

IN_NUMPY = [
    dtype
    for dtype in FIXED_SIZE
    if not dtype.is_quantized and numpy_type(dtype).type.__module__ == "numpy"
]


def saved(save, tensors):
    file = io.BytesIO()
    save(file, **{name: array for name, (array, _) in tensors.items()})
    return file.getvalue()


class Npz(OracleTest):
    def test_reads_what_numpy_saves(self):
        for save in (np.savez, np.savez_compressed):
            tensors = self.random_set(IN_NUMPY)
            self.assert_holds(saved(save, tensors), "npz", tensors)

    def test_written_as_numpy_saves(self):
        tensors = self.random_set(IN_NUMPY)
        tensors["größe"] = tensors.pop("layer/int8")
        data = saved(np.savez, tensors)
        self.assertEqual(convert(data, "npz", "npz"), data)

    def test_numpy_reads_more_members_than_16_bits_count(self):
        tensors = {str(i): (np.array(i, "int32"), FIXED_SIZE[2]) for i in range(66000)}
        data = convert(json_set(tensors), "json", "npz")
        self.assertIsNone(zipfile.ZipFile(io.BytesIO(data)).testzip())
        self.assertEqual(np.load(io.BytesIO(data))["65999"], 65999)
        self.assertEqual(convert(data, None, "raw", tensor="65999"), np.int32(65999).tobytes())


class Wrappers(OracleTest):
    def test_each_comes_off(self):
        def framed(data):
            return b"\0" + len(data).to_bytes(4, "big") + data

        def check(array, dtype):
            data = to_pb(array, dtype)
            for wrapped in (
                gzip.compress(data),
                zlib.compress(data, 1),
                framed(data),
                data.hex(" "),
                repr(data),
                base64.encodebytes(gzip.compress(framed(data))),
            ):
                self.assertEqual(convert(wrapped, None, "pb"), data)

        self.for_each(IN_NUMPY, check, shapes=[(), (0,), (67, 41)])
