"""Messages with every kind of field, against Python protobuf in all three syntaxes, both ways."""

import json
import math
import os
import random
import struct
import subprocess
import unittest
from pathlib import Path

from google.protobuf import descriptor_pb2, json_format, message_factory, text_format
from program import PROGRAM

BUILT = Path(PROGRAM).parent / "tests/protobuf"
FILES = descriptor_pb2.FileDescriptorSet.FromString((BUILT / "every.binpb").read_bytes())
Every = message_factory.GetMessages(FILES.file)["every.Every"]


def convert(data, source, target):
    data = data.encode() if isinstance(data, str) else data
    command = [BUILT / "convert", source, target]
    result = subprocess.run(command, input=data, capture_output=True, timeout=60)
    assert result.returncode == 0, result.stderr
    return result.stdout


def draw_real(rng, layout):
    (value,) = struct.unpack(layout, rng.randbytes(struct.calcsize(layout)))
    if math.isnan(value) or rng.random() < 0.3:
        return rng.choice([0.0, -0.0, 1.5, math.inf, -math.inf, math.nan])
    return value


def draw_integer(rng, bits, is_signed):
    value = rng.getrandbits(rng.randrange(bits + 1))
    value = rng.choice([value, 2**bits - 1 - value])
    return value - 2**bits if is_signed and value >> bits - 1 else value


def draw_scalar(rng, field):
    if field.type == field.TYPE_BYTES:
        return rng.randbytes(rng.randrange(9))
    return {
        field.CPPTYPE_INT32: lambda: draw_integer(rng, 32, True),
        field.CPPTYPE_UINT32: lambda: draw_integer(rng, 32, False),
        field.CPPTYPE_INT64: lambda: draw_integer(rng, 64, True),
        field.CPPTYPE_UINT64: lambda: draw_integer(rng, 64, False),
        field.CPPTYPE_FLOAT: lambda: draw_real(rng, "<f"),
        field.CPPTYPE_DOUBLE: lambda: draw_real(rng, "<d"),
        field.CPPTYPE_BOOL: lambda: rng.random() < 0.5,
        field.CPPTYPE_ENUM: lambda: rng.choice([0, 1, 300, -2, 7]),
        field.CPPTYPE_STRING: lambda: "".join(rng.choices("a\"'\\\n\0é😀", k=rng.randrange(4))),
    }[field.cpp_type]()


def fill_map(rng, entries, entry, depth):
    key, value = entry.fields
    for _ in range(rng.randrange(4)):
        if value.message_type:
            fill(rng, entries[draw_scalar(rng, key)], depth + 1)
        else:
            entries[draw_scalar(rng, key)] = draw_scalar(rng, value)


def fill(rng, message, depth=0):
    message.SetInParent()
    for field in message.DESCRIPTOR.fields:
        if depth > 2 or rng.randrange(12 if field.containing_oneof else 2 + 6 * depth):
            continue
        held = getattr(message, field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            fill_map(rng, held, field.message_type, depth)
        elif hasattr(held, "add"):
            for _ in range(rng.randrange(3)):
                fill(rng, held.add(), depth + 1)
        elif hasattr(held, "extend"):
            held.extend(draw_scalar(rng, field) for _ in range(rng.choice([1, 3, 80])))
        elif field.message_type:
            fill(rng, held, depth + 1)
        else:
            setattr(message, field.name, draw_scalar(rng, field))
    return message


def keys_and_strings(value):
    """JSON without its numbers, whose digits may differ."""
    if isinstance(value, dict):
        return {key: keys_and_strings(item) for key, item in value.items()}
    if isinstance(value, list):
        return [keys_and_strings(item) for item in value]
    return value if isinstance(value, (str, bool)) else "a number"


class EveryField(unittest.TestCase):
    def setUp(self):
        rng = random.Random(os.environ.get("SEED") or "1")
        self.messages = [fill(rng, Every()) for _ in range(100)]

    def assert_same(self, found, expected):
        # As bytes, so that NaN equals itself and -0 differs from 0.
        if found.SerializeToString(deterministic=True) != expected.SerializeToString(
            deterministic=True
        ):
            self.assertEqual(str(found), str(expected))
            self.fail("the bits differ")

    def test_reads_what_python_writes(self):
        for message in self.messages:
            for source, data in [
                ("b", message.SerializeToString()),
                ("j", json_format.MessageToJson(message)),
                (
                    "j",
                    json_format.MessageToJson(
                        message, preserving_proto_field_name=True, use_integers_for_enums=True
                    ),
                ),
                ("t", text_format.MessageToString(message)),
                (
                    "t",
                    text_format.MessageToString(
                        message,
                        as_one_line=True,
                        use_short_repeated_primitives=True,
                        pointy_brackets=True,
                    ),
                ),
            ]:
                self.assert_same(Every.FromString(convert(data, source, "b")), message)

    def test_python_reads_what_is_written(self):
        for message in self.messages:
            data = message.SerializeToString()
            self.assertEqual(convert(data, "b", "b"), data)
            self.assert_same(text_format.Parse(convert(data, "b", "t"), Every()), message)
            self.assert_same(json_format.Parse(convert(data, "b", "p"), Every()), message)

    def test_json_is_spelled_as_python_spells_it(self):
        for message in self.messages:
            written = json.loads(convert(message.SerializeToString(), "b", "j"))
            self.assertEqual(
                keys_and_strings(written), keys_and_strings(json_format.MessageToDict(message))
            )
