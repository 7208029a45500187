"""The command line on binary files."""

import filecmp
import json
import struct
from pathlib import Path

import numpy as np
import safetensors.numpy
from commands import convert, require, timed
from report import MIB, goal, in_turns, milliseconds, row, table
from services import Programs
from tensors import normal


def against_cp(programs: Programs) -> None:
    program, folder = programs.tenconv, programs.folder
    table(
        "Binary to binary, 256 MiB of float32",
        "Conversion",
        "tenconv, ms",
        "`cp`, ms",
        "Ratio",
        "Goal",
    )
    array = normal(65536, 1024)
    source = folder / "first"
    with source.open("wb") as file:
        np.save(file, array)
    # Each step reads what the one before wrote, so the last file vouches for all.
    chain = ["npy", "pb", "safetensors", "onnx", "tfrecord", "npy"]
    for old, new in zip(chain, chain[1:], strict=False):
        target = folder / new
        conversion = convert(program, source, target, "--from", old, "--to", new)
        mine, copy = in_turns(conversion, timed("cp", "--reflink=never", source, folder / "copy"))
        require(filecmp.cmp(source, folder / "copy", shallow=False), source)
        row(
            f"`{old}` to `{new}`",
            milliseconds(mine),
            milliseconds(copy),
            f"{mine / copy:.1f}x",
            goal("3x", mine <= 3 * copy),
        )
        source.unlink()
        source = target
    require(np.array_equal(np.load(source), array), source)
    for dtype in (np.float16, np.float64):
        name = np.dtype(dtype).name
        target = folder / "cast.npy"
        conversion = convert(program, source, target, "--cast", name)
        mine, copy = in_turns(conversion, timed("cp", "--reflink=never", source, folder / "copy"))
        require(np.array_equal(np.load(target), array.astype(dtype)), target)
        row(
            f"`npy`, cast to {name}",
            milliseconds(mine),
            milliseconds(copy),
            f"{mine / copy:.1f}x",
            "",
        )


def write_sparse_set(path: Path, count: int, last: np.ndarray) -> None:
    """A safetensors file of `count` tensors, all but the last of which are holes."""
    names = [f"layer{index}" for index in range(count - 1)] + ["last"]
    header = {
        name: {
            "dtype": "F32",
            "shape": last.shape,
            "data_offsets": [index * last.nbytes, (index + 1) * last.nbytes],
        }
        for index, name in enumerate(names)
    }
    text = json.dumps(header).encode()
    with path.open("wb") as file:
        file.write(struct.pack("<Q", len(text)) + text)
        file.seek((count - 1) * last.nbytes, 1)
        file.write(last.tobytes())


def one_of_many(programs: Programs) -> None:
    program, folder = programs.tenconv, programs.folder
    table("One 4 MiB tensor out of a safetensors file", "File, MiB", "ms")
    array = normal(1024, 1024)
    source, target = folder / "set.safetensors", folder / "one.npy"
    for count in (1, 1024):
        write_sparse_set(source, count, array)
        (seconds,) = in_turns(convert(program, source, target, "--tensor", "last"))
        require(np.array_equal(np.load(target), array), target)
        row(f"{source.stat().st_size / MIB:,.0f}", milliseconds(seconds))


def many_tensors(programs: Programs) -> None:
    program, folder = programs.tenconv, programs.folder
    counts = (1000, 10000, 100000)
    table(
        "Microseconds a tensor, in sets of small tensors",
        "Conversion",
        *(f"{count:,} tensors" for count in counts),
    )
    first, text, back = folder / "a.safetensors", folder / "b.json", folder / "c.safetensors"
    there, home = [], []
    for count in counts:
        tensors = {f"layer{index}": values for index, values in enumerate(normal(count, 4))}
        safetensors.numpy.save_file(tensors, first)
        out, back_in = in_turns(convert(program, first, text), convert(program, text, back))
        got = safetensors.numpy.load_file(back)
        require(all(np.array_equal(got[name], tensors[name]) for name in tensors), back)
        there.append(f"{out / count * 1e6:.1f}")
        home.append(f"{back_in / count * 1e6:.1f}")
    row("`safetensors` to `json`", *there)
    row("`json` to `safetensors`", *home)
