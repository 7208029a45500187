"""`cast` between every two real dtypes, against NumPy and ml_dtypes."""

import itertools
from fractions import Fraction

import numpy as np
import tensorflow as tf
from program import Refused, convert
from support import (
    FIXED_SIZE,
    NEWER,
    OracleTest,
    is_float,
    limits_of,
    numpy_type,
    random_array,
)

REAL = [dtype for dtype in FIXED_SIZE + NEWER if not dtype.is_complex]


def cast(array, source, target):
    data = convert(array.tobytes(), "raw", "raw", dtype=source.name, cast=target.name)
    return np.frombuffer(data, numpy_type(target))


def exact_values(array):
    return array.astype(float).tolist() if is_float(array.dtype) else array.tolist()


def rounded_to_odd(value):
    """A float32 whose last bit says that it is inexact, so that a second rounding is right.

    ml_dtypes narrows by way of float32, which would otherwise round twice."""
    near = np.float32(float(value))
    if not np.isfinite(near) or Fraction(float(near)) == value or near.view(np.uint32) & 1:
        return near
    return np.nextafter(near, np.float32(np.inf if value > float(near) else -np.inf))


def to_float(array, kind):
    """The rounded values, and which of them the type holds."""
    wide = array.astype(float)
    if kind.itemsize >= 4:
        result = (wide if is_float(array.dtype) or array.itemsize < 8 else array).astype(kind)
    else:
        result = np.array([rounded_to_odd(v) for v in exact_values(array)], np.float32).astype(kind)
    if kind.name == "float4_e2m1fn":  # ml_dtypes gives 6 for what is too large, and 0 for NaN.
        return result, np.abs(wide) < 7
    back = result.astype(float)
    return result, np.where(np.isfinite(wide), np.isfinite(back), np.isnan(wide) | (back == wide))


def to_integer(array, kind):
    low, high = (0, 1) if kind.name == "bool" else (limits_of(kind).min, limits_of(kind).max)
    values = exact_values(array)
    fits = [low <= value <= high and value == int(value) for value in values]
    kept = [int(value) if fit else 0 for value, fit in zip(values, fits, strict=True)]
    return np.array(kept, kind), np.array(fits)


class Cast(OracleTest):
    def samples(self, dtype):
        """Random bits, small integers, and each narrower float's ties with their neighbours."""
        kind = numpy_type(dtype)
        parts = [random_array(self.rng, dtype, (400,)), np.arange(-9, 17).astype(kind)]
        if is_float(kind):
            parts.append(np.array([np.inf, -np.inf, np.nan, -0.0]).astype(kind))
        if kind.itemsize >= 4:
            for digits in (2, 3, 4, 8, 11, 24):
                odd = 2 * self.rng.integers(2 ** (digits - 1), 2**digits, 20) + 1
                if is_float(kind):
                    ties = (odd / 2.0**digits).astype(kind)
                    parts += [
                        ties,
                        np.nextafter(ties, kind.type(0)),
                        np.nextafter(ties, kind.type(9)),
                    ]
                else:
                    ties = odd.astype(kind) << (8 * kind.itemsize - digits - 2)
                    parts += [ties, ties - 1, ties + 1]
        return np.concatenate(parts)

    def test_every_pair_rounds_once_or_refuses(self):
        for source, target in itertools.permutations(REAL, 2):
            with self.subTest(source=source.name, target=target.name):
                array, kind = self.samples(source), numpy_type(target)
                expected, fits = (to_float if is_float(kind) else to_integer)(array, kind)
                self.assert_same(cast(array[fits], source, target), expected[fits])
                for misfit in self.rng.permutation(array[~fits])[:3].reshape(-1, 1):
                    with self.assertRaises(Refused, msg=misfit):
                        cast(misfit, source, target)

    def test_complex(self):
        parts = self.rng.normal(size=200)
        wide = parts.view(np.complex128)
        self.assert_same(cast(wide, tf.complex128, tf.complex64), wide.astype(np.complex64))
        self.assert_same(cast(parts, tf.float64, tf.complex64), parts.astype(np.complex64))
        self.assert_same(cast(parts.astype(np.complex128), tf.complex128, tf.float64), parts)
        with self.assertRaises(Refused):
            cast(wide, tf.complex128, tf.float64)
