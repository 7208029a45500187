"""What the comparisons of prints share. It needs only NumPy."""

import base64
import json
import os
import unittest
import zlib

import numpy as np
from program import Refused, convert

SEED = int(os.environ.get("SEED", "1"))
SHAPES = [(), (0,), (1,), (2, 0, 3), (7,), (3, 1), (3, 5), (2, 1, 3, 4), (9, 41)]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
NUMBERS = ["bool", *INTEGERS, "float16", "float32", "float64", "complex64", "complex128"]


def as_bytes(value):
    if isinstance(value, dict):
        return base64.b64decode(value["b64"])
    return value.encode() if isinstance(value, str) else value


class PrintTest(unittest.TestCase):
    def setUp(self):
        self.rng = np.random.default_rng([SEED, zlib.crc32(self.id().encode())])
        self.enterContext(np.errstate(all="ignore"))

    def floats(self, shape):
        """Of one size or of many, which libraries print with exponents; some are not finite."""
        spread = self.rng.choice([0, 4])
        values = self.rng.normal(size=shape) * 10.0 ** self.rng.uniform(-spread, spread, shape)
        odd = self.rng.choice([np.nan, np.inf, -np.inf, -0.0, 3.0], shape)
        return np.where(self.rng.random(shape) < 0.2, odd, values)

    def random(self, name, shape):
        if name == "bool":
            return np.asarray(self.rng.random(shape) < 0.5)
        if name in INTEGERS:
            limits = np.iinfo(name)
            return self.rng.integers(limits.min, limits.max, shape, name, endpoint=True)
        array = self.floats(shape).astype(name)
        if array.dtype.kind == "c":
            array.imag = self.floats(shape)
        return array

    def for_each(self, names, check, shapes=SHAPES):
        for name in names:
            for shape in shapes:
                with self.subTest(dtype=name, shape=shape, seed=SEED):
                    check(self.random(name, shape))

    def read(self, text, **options):
        return json.loads(convert(text, None, "json", layout="flat", **options))

    def assert_tensor(self, tensor, array, dtype=None, error=0.0):
        """`error` is relative for a large value, and absolute for a small one."""
        is_text = array.dtype.kind in "OSUT"
        self.assertEqual(tensor["dtype"], dtype or ("string" if is_text else array.dtype.name))
        self.assertEqual(tuple(tensor["shape"]), array.shape)
        found, wanted = np.array(tensor["values"], object).ravel(), array.ravel()
        if is_text:
            self.assertEqual([*map(as_bytes, found)], [*map(as_bytes, wanted.tolist())])
        elif array.dtype.kind in "biu":
            self.assertEqual([*map(int, found)], wanted.tolist())
        else:
            wanted = wanted.view(wanted.real.dtype) if array.dtype.kind == "c" else wanted
            found = np.array([*map(float, found)]).astype(wanted.dtype).astype(float)
            np.testing.assert_allclose(found, wanted.astype(float), rtol=error, atol=error)

    def assert_reads(self, text, array, dtype=None, error=0.0):
        self.assert_tensor(self.read(text), array, dtype, error)

    def assert_set(self, text, arrays, error=0.0):
        tensors = self.read(text)["tensors"]
        self.assertEqual([tensor["name"] for tensor in tensors], list(arrays))
        for tensor, array in zip(tensors, arrays.values(), strict=True):
            self.assert_tensor(tensor, array, error=error)

    def assert_refused(self, text, reason):
        with self.assertRaisesRegex(Refused, reason):
            self.read(text)
