"""The Open Inference Protocol, against Triton's own client."""

import json
import unittest

import numpy as np
from program import convert
from tritonclient.http import InferenceServerClient, InferInput
from tritonclient.utils import np_to_triton_dtype

SHAPE = (3, 50)


def random_arrays():
    rng = np.random.default_rng(1)
    arrays = {
        "bool": rng.integers(2, size=SHAPE).astype(bool),
        "string": np.array([[b"", "café".encode()], [b'"', b"line\n"]], dtype=object),
    }
    for name in ("float16", "float32", "float64"):
        arrays[name] = rng.normal(size=SHAPE).astype(name)
    for name in (f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)):
        limits = np.iinfo(name)
        arrays[name] = rng.integers(limits.min, limits.max, SHAPE, name, endpoint=True)
    return arrays


def request_body(arrays, binary):
    inputs = [InferInput(name, a.shape, np_to_triton_dtype(a.dtype)) for name, a in arrays.items()]
    for item, array in zip(inputs, arrays.values(), strict=True):
        item.set_data_from_numpy(array, binary_data=binary)
    return InferenceServerClient.generate_request_body(inputs, request_id="42")[0]


class Triton(unittest.TestCase):
    def test_its_request_becomes_a_response_that_it_reads(self):
        arrays = random_arrays()
        for sent, received in ((False, False), (False, True), (True, False), (True, True)):
            with self.subTest(binary_request=sent, binary_response=received):
                request = request_body(arrays, sent)
                body = convert(request, None, "oip-response", binary=str(received).lower())
                _, header_length = json.JSONDecoder().raw_decode(body.decode("latin-1"))
                result = InferenceServerClient.parse_response_body(
                    body, header_length=header_length if received else None
                )
                self.assertEqual(result.get_response()["id"], "42")
                for name, array in arrays.items():
                    actual = result.as_numpy(name)
                    if name == "string" and not received:
                        actual = np.frompyfunc(str.encode, 1, 1)(actual)
                    np.testing.assert_array_equal(actual, array, name, strict=True)
