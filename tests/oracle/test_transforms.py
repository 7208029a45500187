"""slice, transpose, reshape and inspect's statistics, against NumPy."""

import io
import subprocess

import numpy as np
from program import PROGRAM, convert
from support import WITH_STRINGS, OracleTest, strict_json, to_pb


def inspect(array):
    file = io.BytesIO()
    np.save(file, array)
    command = [PROGRAM, "inspect", "-", "--json"]
    result = subprocess.run(command, input=file.getvalue(), capture_output=True, check=True)
    return strict_json(result.stdout)["tensors"][0]["stats"]


def joined(items):
    return ",".join(str(item) for item in items)


class Transforms(OracleTest):
    def subscript(self, size):
        """An index or a range, and its text."""
        if size and self.rng.random() < 0.2:
            index = int(self.rng.integers(-size, size))
            return index, str(index)
        ends = [
            int(self.rng.integers(-size - 2, size + 3)) if self.rng.random() < 0.4 else None
            for _ in range(2)
        ]
        parts = [*ends, int(self.rng.choice([1, 1, 2, 3, -1, -2]))]
        return slice(*parts), ":".join("" if part is None else str(part) for part in parts)

    def test_transforms(self):
        def check(array, dtype):
            drawn = [self.subscript(size) for size in array.shape]
            start, stop = sorted(self.rng.integers(array.ndim + 1, size=2))
            drawn[start:stop] = [(..., "...")]
            part = array[tuple(index for index, _ in drawn)]
            axes = self.rng.permutation(part.ndim)
            options = {"slice": joined(text for _, text in drawn), "transpose": joined(axes)}
            expected = part.transpose(axes).copy()
            if self.rng.random() < 0.3:
                options["reshape"] = "-1,1"
                expected = expected.reshape(-1, 1)
            text = convert(to_pb(array, dtype), "pb", "json", **options)
            self.assert_json_tensor(strict_json(text), expected, dtype)

        self.for_each(WITH_STRINGS, check)

    def check_statistics(self, array):
        stats = inspect(array)
        exact = array.astype(np.longdouble)
        masked = np.ma.masked_invalid(exact)
        for key, at in (("min_at", masked.argmin()), ("max_at", masked.argmax())):
            self.assertEqual(stats[key], list(np.unravel_index(at, array.shape)))
        for key, where in (("nan", np.isnan(exact)), ("inf", np.isinf(exact))):
            self.assertEqual(stats[key], where.sum())
            self.assertEqual(stats[f"{key}_at"], np.argwhere(where)[:16].tolist())
        values = masked.compressed()
        self.assertEqual(stats["zeros"], (values == 0).sum())
        self.assertAlmostEqual(stats["mean"], float(values.mean()), delta=1e-12)
        self.assertAlmostEqual(stats["std"], float(values.std()), delta=1e-12)
        bins = np.histogram(values.astype(float), 32)[0]
        self.assertEqual(stats["histogram"], bins.tolist())

    def test_statistics(self):
        for kind in ("f2", "f4", "f8", "i1", "u2", "i4", "i8", "u8"):
            for shape in ((7,), (3, 2048), (9, 31, 67)):
                for strange in (0, 1, 40) if kind[0] == "f" and len(shape) > 1 else (0,):
                    with self.subTest(kind=kind, shape=shape, strange=strange):
                        low = 0 if kind[0] == "u" else -64
                        array = self.rng.integers(low, low + 128, shape).astype(kind)
                        array.flat[self.rng.choice(array.size, 2, False)] = (low, low + 128 - 1)
                        for at in self.rng.integers(array.size, size=strange):
                            array.flat[at] = self.rng.choice([np.nan, np.inf, -np.inf])
                        self.check_statistics(array)
