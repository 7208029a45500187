"""csv against numpy.savetxt and numpy.loadtxt, in both directions."""

import io
import itertools

import numpy as np
from program import convert
from support import OracleTest

KINDS = ["int8", "uint8", "int32", "int64", "uint64", "float16", "float32", "float64"]
SHAPES = [(7,), (1, 5), (3, 5), (67, 41), (900,)]
LAYOUTS = [
    {},
    {"delimiter": ","},
    {"delimiter": "\t", "newline": "\r\n"},
    {"delimiter": ";", "header": "made by\nnumpy", "footer": "the end"},
    {"delimiter": ", "},
]


def saved_text(array, **layout):
    file = io.BytesIO()
    np.savetxt(file, array, **layout)
    return file.getvalue()


def read(text, **options):
    return np.load(io.BytesIO(convert(text, None, "npy", **options)))


class CsvTest(OracleTest):
    def arrays(self):
        for name, shape in itertools.product(KINDS, SHAPES):
            kind = np.dtype(name)
            array = np.frombuffer(self.rng.bytes(int(np.prod(shape)) * kind.itemsize), kind).copy()
            if kind.kind == "f":
                array[1::2] = self.rng.normal(size=len(array[1::2]))
            yield array.reshape(shape)

    def test_what_savetxt_writes(self):
        for array, layout in itertools.product(self.arrays(), LAYOUTS):
            with self.subTest(dtype=array.dtype.name, shape=array.shape, layout=layout):
                form = "%.18e" if array.dtype.kind == "f" else "%d"
                text = saved_text(array, fmt=form, **layout)
                self.assert_same(read(text, dtype=array.dtype.name), array)

    def test_inferred_floats_are_those_of_loadtxt(self):
        for form, shape in itertools.product(["%.18e", "%.6g", "%12.4f", "%+.3E"], SHAPES):
            with self.subTest(form=form, shape=shape):
                text = saved_text(self.rng.normal(size=shape).astype("float32"), fmt=form)
                expected = np.loadtxt(io.BytesIO(text), "float32", ndmin=len(shape))
                self.assert_same(read(text), expected)

    def test_loadtxt_reads_what_is_written(self):
        for array in self.arrays():
            with self.subTest(dtype=array.dtype.name, shape=array.shape):
                file = io.BytesIO()
                np.save(file, array)
                text = io.BytesIO(convert(file.getvalue(), "npy", "csv"))
                self.assert_same(
                    np.loadtxt(text, array.dtype, delimiter=",", ndmin=array.ndim), array
                )
