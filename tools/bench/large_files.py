"""The inputs of large.py. Each is so many equal parts, which makes it quick to write."""

import json
import os
import struct
import zipfile
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensors import normal

SCALE = float(os.environ.get("SCALE") or 1)

# Of one part. A file of full size has a hundred.
LAYER_SHAPE = round(10486 * SCALE), 1024
LONG_RECORDS = round(20_000 * SCALE)
SHORT_RECORDS = round(100_000 * SCALE)
NEW_FEATURES = round(200 * SCALE)
MEMBER_SHAPE = round(2622 * SCALE), 1024


@cache
def layer() -> np.ndarray:
    return normal(*LAYER_SHAPE, scale=0.02)


def model_header(parts: int) -> bytes:
    size = layer().nbytes
    entries = {
        f"layer{i}": {
            "dtype": "F32",
            "shape": LAYER_SHAPE,
            "data_offsets": [i * size, i * size + size],
        }
        for i in range(parts)
    }
    text = json.dumps(entries).encode()
    text += b" " * (-len(text) % 8)
    return struct.pack("<Q", len(text)) + text


def write_repeated(path: Path, start: bytes, part: bytes, parts: int) -> None:
    with path.open("wb") as file:
        file.writelines([start, *[part] * parts])


@cache
def deflated(data: bytes) -> bytes:
    """Blocks that refer to nothing before them, and so can be repeated."""
    packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    return packer.compress(data) + packer.flush(zlib.Z_FULL_FLUSH)


def write_repeated_gzip(path: Path, start: bytes, part: bytes, parts: int) -> None:
    header, last_block = b"\x1f\x8b\x08\0\0\0\0\0\0\xff", b"\x03\0"
    checksum = zlib.crc32(start)
    for _ in range(parts):
        checksum = zlib.crc32(part, checksum)
    write_repeated(path, header + deflated(start), deflated(part), parts)
    with path.open("ab") as file:
        file.write(
            last_block + struct.pack("<II", checksum, (len(start) + parts * len(part)) % 2**32)
        )


def model(folder: Path, parts: int) -> Path:
    path = folder / "model.safetensors"
    write_repeated(path, model_header(parts), layer().tobytes(), parts)
    return path


def gzipped_model(folder: Path, parts: int) -> Path:
    path = folder / "model.safetensors.gz"
    write_repeated_gzip(path, model_header(parts), layer().tobytes(), parts)
    return path


def pickled_layer(index: int) -> bytes:
    """A key and a tensor, as torch.save pickles them."""

    def text(letters: str) -> bytes:
        return b"X" + struct.pack("<I", len(letters)) + letters.encode()

    def integers(*values: int) -> bytes:
        return b"".join(b"J" + struct.pack("<i", value) for value in values)

    storage = text("storage"), b"ctorch\nFloatStorage\n", text(str(index)), text("cpu")
    return b"%bctorch._utils\n_rebuild_tensor_v2\n((%b%btQ%b(%bt(%bt\x89}tR" % (
        text(f"layer{index}"),
        b"".join(storage),
        integers(layer().size),
        integers(0),
        integers(*LAYER_SHAPE),
        integers(LAYER_SHAPE[1], 1),
    )


def torch_model(folder: Path, parts: int) -> Path:
    path, pairs = folder / "model.pt", b"".join(map(pickled_layer, range(parts)))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("model/data.pkl", b"\x80\x02}(" + pairs + b"u.")
        for index in range(parts):
            archive.writestr(f"model/data/{index}", layer().tobytes())
    return path


def write_examples(path: Path, features: Iterable[tuple[str, np.ndarray]]) -> bytes:
    """A record for each feature."""
    with tf.io.TFRecordWriter(str(path)) as writer:
        for name, values in features:
            example = tf.train.Example()
            example.features.feature[name].float_list.value.extend(values.tolist())
            writer.write(example.SerializeToString())
    return path.read_bytes()


def long_rows() -> np.ndarray:
    return normal(LONG_RECORDS, 241)  # 1,000 bytes a record


def short_rows() -> np.ndarray:
    return normal(SHORT_RECORDS, 1)


def line_rows() -> np.ndarray:
    return normal(SHORT_RECORDS, 4)  # 100 bytes a line


def repeated_examples(path: Path, rows: np.ndarray, parts: int, write=write_repeated) -> Path:
    write(path, b"", write_examples(path, (("x", values) for values in rows)), parts)
    return path


def long_examples(folder: Path, parts: int) -> Path:
    return repeated_examples(folder / "long.tfrecord", long_rows(), parts)


def short_examples(folder: Path, parts: int) -> Path:
    return repeated_examples(folder / "short.tfrecord", short_rows(), parts)


def gzipped_examples(folder: Path, parts: int) -> Path:
    return repeated_examples(folder / "long.tfrecord.gz", long_rows(), parts, write_repeated_gzip)


def repeated_records(path: Path, records: Iterable[bytes], parts: int) -> Path:
    with tf.io.TFRecordWriter(str(path)) as writer:
        for record in records:
            writer.write(record)
    write_repeated(path, b"", path.read_bytes(), parts)
    return path


def tensor_protos(folder: Path, parts: int) -> Path:
    records = (tf.make_tensor_proto(values).SerializeToString() for values in line_rows())
    return repeated_records(folder / "protos.tfrecord", records, parts)


def events(folder: Path, parts: int) -> Path:
    """As tf.summary.scalar writes them."""

    def event(step: int, value: np.float32) -> bytes:
        made = tf.compat.v1.Event(wall_time=step + 1, step=step)
        made.summary.value.add(tag="x", tensor=tf.make_tensor_proto(value))
        return made.SerializeToString()

    records = (event(step, value) for step, value in enumerate(short_rows()[:, 0]))
    return repeated_records(folder / "events.out.tfevents", records, parts)


def json_lines(folder: Path, parts: int) -> Path:
    """Every tenth row lacks its id."""
    rows = (
        {"x": values} | ({"id": i} if i % 10 else {})
        for i, values in enumerate(line_rows().tolist())
    )
    path = folder / "rows.jsonl"
    write_repeated(path, b"", "".join(json.dumps(row) + "\n" for row in rows).encode(), parts)
    return path


def new_features(folder: Path, parts: int) -> Path:
    path = folder / "new.tfrecord"
    write_examples(path, ((f"layer{i}", np.ones(1)) for i in range(parts * NEW_FEATURES)))
    return path


def npz(folder: Path, parts: int) -> Path:
    path, member = folder / "model.npz", np.ones(MEMBER_SHAPE, np.float32)
    np.savez(path, **{f"layer{i}": member for i in range(parts)})
    return path
