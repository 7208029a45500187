"""JSON Lines and rows, against Python's json module."""

import json

import numpy as np
import tensorflow as tf
from program import convert
from support import (
    OracleTest,
    from_json_values,
    json_set,
    random_array,
    to_json_values,
    to_pb,
)

INTEGERS = [tf.as_dtype(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)]
DTYPES = [tf.bool, tf.string, tf.float16, tf.bfloat16, tf.float32, tf.float64, *INTEGERS]
ROW_SHAPES = [(), (1,), (5,), (2, 3), (3, 40)]


def read_lines(data):
    *lines, last = data.split(b"\n")
    assert last == b"", "the last line has no end"
    return [json.loads(line) for line in lines]


class JsonLines(OracleTest):
    def random_columns(self):
        picks = self.rng.integers(len(ROW_SHAPES), size=len(DTYPES))
        return {
            dtype.name: (random_array(self.rng, dtype, (6, *ROW_SHAPES[pick])), dtype)
            for dtype, pick in zip(DTYPES, picks, strict=True)
        }

    def assert_values(self, rows, array, dtype):
        values = np.array(rows, dtype=object)
        self.assert_same(from_json_values(values, dtype, values.shape), array)

    def assert_rows(self, rows, tensors):
        for name, (array, dtype) in tensors.items():
            with self.subTest(name=name):
                self.assert_values([row[name] for row in rows], array, dtype)

    def test_python_reads_the_lines_of_a_tensor(self):
        def check(array, dtype):
            lines = read_lines(convert(to_pb(array, dtype), "pb", "jsonl"))
            self.assert_values(lines, array, dtype)

        self.for_each(DTYPES, check, shapes=[(4, *shape) for shape in ROW_SHAPES])

    def test_python_reads_the_lines_of_a_set(self):
        tensors = self.random_columns()
        self.assert_rows(read_lines(convert(json_set(tensors), "json", "jsonl")), tensors)

    def test_python_reads_instances(self):
        tensors = self.random_columns()
        body = convert(json_set(tensors), "json", "serving-request", layout="rows")
        self.assert_rows(json.loads(body)["instances"], tensors)

    def test_lines_that_python_writes_are_read(self):
        tensors = self.random_columns()
        columns = {name: to_json_values(array) for name, (array, _) in tensors.items()}
        rows = [{name: column[row] for name, column in columns.items()} for row in range(6)]
        text = "".join(json.dumps(row) + "\n" for row in rows)
        self.assert_holds(text, "jsonl", tensors, dtype=[f"{name}:{name}" for name in tensors])
