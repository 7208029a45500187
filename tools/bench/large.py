"""The command line on large files, under a cap on its memory."""

import io
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import large_files as files
import numpy as np
import orjson
import safetensors.numpy
from report import MIB, row, table
from services import Programs

CAP = 256 * MIB
CHECKED_PARTS, USUAL_PARTS, FULL_PARTS = 1, 10, 100
ENOUGH_SECONDS, MOST_TURNS = 5, 5


@dataclass
class Job:
    words: str  # the command line, without its input
    is_right: Callable[[bytes], bool]  # of the answer for CHECKED_PARTS
    is_piped: bool = False
    may_be_refused: bool = False


@dataclass
class Outcome:
    seconds: float
    peak: int  # bytes
    complaint: str  # empty if the command succeeded


def run(programs: Programs, job: Job, source: Path, target: Path) -> Outcome:
    """GNU time finds the peak, since a child of this process would start from this one's."""
    peak = programs.folder / "peak"
    command = ["time", "-q", "-f", "%M", "-o", peak, "prlimit", f"--data={CAP}", programs.tenconv]
    command += [*job.words.split(), "-" if job.is_piped else source]
    with ExitStack() as stack:
        sink = stack.enter_context(target.open("wb"))
        start = time.perf_counter()
        pipe = None
        if job.is_piped:
            cat = subprocess.Popen(["cat", source], stdout=subprocess.PIPE)
            pipe = stack.enter_context(cat).stdout
        environment = os.environ | {"TMPDIR": str(programs.folder)}
        done = subprocess.run(
            command, stdin=pipe, stdout=sink, stderr=subprocess.PIPE, text=True, env=environment
        )
        seconds = time.perf_counter() - start
    complaint = f"status {done.returncode}: {done.stderr}" if done.returncode else ""
    return Outcome(seconds, 1024 * int(peak.read_text()), complaint)


def check(programs: Programs, job: Job, source: Path) -> None:
    answer = programs.folder / "answer"
    complaint = run(programs, job, source, answer).complaint
    if complaint or not job.is_right(answer.read_bytes()):
        raise RuntimeError(f"{job.words} of {source.name}: {complaint or 'a wrong answer'}")
    answer.unlink()


def measure(programs: Programs, job: Job, source: Path) -> Outcome:
    turns: list[Outcome] = []
    while len(turns) < MOST_TURNS and sum(turn.seconds for turn in turns) < ENOUGH_SECONDS:
        turns.append(run(programs, job, source, Path(os.devnull)))
    seconds = statistics.median(turn.seconds for turn in turns)
    return Outcome(seconds, max(turn.peak for turn in turns), turns[-1].complaint)


def verdict(job: Job, *outcomes: Outcome) -> str:
    complaint = " ".join(max(outcome.complaint for outcome in outcomes).split())
    if job.may_be_refused and complaint.startswith("status 1:"):
        return "refused"
    return f"FAILED with {complaint}" if complaint else "yes"


def compare_sizes(
    programs: Programs, name: str, make: Callable[[Path, int], Path], *jobs: Job
) -> None:
    source = make(programs.folder, CHECKED_PARTS)
    for job in jobs:
        check(programs, job, source)
    outcomes = []
    for parts in USUAL_PARTS, FULL_PARTS:
        source.unlink()
        source = make(programs.folder, parts)
        os.sync()  # or else the kernel writes the input out during the turns
        outcomes.append([measure(programs, job, source) for job in jobs])
    source.unlink()
    for job, usual, full in zip(jobs, *outcomes, strict=True):
        row(
            name + ", piped" * job.is_piped,
            f"`{job.words}`",
            *(f"{each.seconds:.3f}" for each in (usual, full)),
            f"{full.seconds / usual.seconds:.1f}x",
            *(f"{each.peak / MIB:.0f}" for each in (usual, full)),
            f"{full.peak / usual.peak:.1f}x",
            verdict(job, usual, full),
        )


def compare_spooling(programs: Programs) -> None:
    """What the disk alone makes of a pipe, as the floor for the rows that go through one."""
    spool = programs.folder / "spool"
    seconds = []
    for parts in USUAL_PARTS, FULL_PARTS:
        source = files.model(programs.folder, parts)
        os.sync()
        start = time.perf_counter()
        subprocess.run(["sh", "-c", 'cat "$0" | cat >"$1"; rm "$1"', source, spool], check=True)
        seconds.append(time.perf_counter() - start)
        source.unlink()
    growth = f"{seconds[1] / seconds[0]:.1f}x"
    row("The same, piped", "`cat >FILE`", *(f"{each:.3f}" for each in seconds), growth, *[""] * 4)


def layer_in(answer: bytes, form: str) -> np.ndarray:
    if form == "json":
        (tensor,) = orjson.loads(answer)["tensors"]
        return np.array(tensor["values"], np.float32)
    tensors = np.load(io.BytesIO(answer)) if form == "npz" else safetensors.numpy.load(answer)
    return tensors["layer0"]


def casting(form: str, is_piped: bool = False) -> Job:
    def is_right(answer: bytes) -> bool:
        got = layer_in(answer, form).astype(np.float16)
        return np.array_equal(got, files.layer().astype(np.float16))

    return Job(f"convert --cast float16 --to {form}", is_right, is_piped)


def transposing(form: str, is_piped: bool = False) -> Job:
    def is_right(answer: bytes) -> bool:
        return np.array_equal(layer_in(answer, form), files.layer().T)

    return Job(f"convert --transpose 1,0 --to {form}", is_right, is_piped)


def listing(options: str, shapes: list[tuple[int, ...]], may_be_refused: bool = False) -> Job:
    def is_right(answer: bytes) -> bool:
        return [tuple(each["shape"]) for each in orjson.loads(answer)["tensors"]] == shapes

    return Job(f"inspect --json {options}".strip(), is_right, may_be_refused=may_be_refused)


def as_lines(rows: np.ndarray) -> Job:
    def is_right(answer: bytes) -> bool:
        got = np.array([json.loads(line)["x"] for line in answer.splitlines()], np.float32)
        return np.array_equal(got.reshape(len(got), -1), rows)

    return Job("convert --to jsonl", is_right)


def as_keys(tensors: np.ndarray) -> Job:
    """A line has one value of every tensor."""

    def is_right(answer: bytes) -> bool:
        lines = [list(json.loads(line).values()) for line in answer.splitlines()]
        return np.array_equal(np.array(lines, np.float32).T, tensors)

    return Job("convert --to jsonl", is_right)


def picking(chosen: str, rows: np.ndarray) -> Job:
    def is_right(answer: bytes) -> bool:
        return np.array_equal(np.load(io.BytesIO(answer))["x"], rows)

    return Job(f"convert --record {chosen} --to npz", is_right)


def start_table(title: str) -> None:
    scale = f", at {files.SCALE:g} of the sizes named" * (files.SCALE != 1)
    table(
        f"{title} under a cap of {CAP // MIB} MiB{scale}",
        *("Input", "Command", "A tenth, s", "Whole, s", "Growth"),
        *("A tenth, peak MiB", "Whole, peak MiB", "Growth", "Done"),
    )


def models(programs: Programs) -> None:
    start_table("Large models")
    forms = "safetensors", "npz", "json"
    jobs = [job(form) for job in (casting, transposing) for form in forms]
    piped = [job("safetensors", is_piped=True) for job in (casting, transposing)]
    compare_sizes(programs, "4 GiB of float32", files.model, *jobs, *piped)
    compare_spooling(programs)
    compare_sizes(programs, "The same, gzipped", files.gzipped_model, casting("safetensors"))
    headers = listing("--stats false", [files.MEMBER_SHAPE])
    compare_sizes(programs, "1 GiB of npz", files.npz, headers)
    jobs = [listing("--stats false", [files.LAYER_SHAPE]), casting("safetensors")]
    compare_sizes(programs, "4 GiB of .pt", files.torch_model, *jobs)


def records(programs: Programs) -> None:
    start_table("Many records")
    long, short = files.long_rows(), files.short_rows()
    jobs = listing("", [long.shape]), as_lines(long)
    compare_sizes(programs, "2 GB of Examples", files.long_examples, *jobs)
    jobs = picking("0", long[0]), picking("0:100", long[:100])
    compare_sizes(programs, "The same, gzipped", files.gzipped_examples, *jobs)
    jobs = listing("", [short.shape[:1]]), as_lines(short)
    compare_sizes(programs, "Ten million Examples", files.short_examples, *jobs)
    lines = files.line_rows()
    jobs = listing("", [lines.shape, lines.shape[:1]]), as_lines(lines)
    compare_sizes(programs, "Ten million JSON lines, with holes", files.json_lines, *jobs)
    jobs = listing("", [lines.shape[1:]] * len(lines)), as_keys(lines)
    compare_sizes(programs, "Ten million TensorProtos", files.tensor_protos, *jobs)
    jobs = listing("", [short.shape[:1]] * 2), as_lines(short)
    compare_sizes(programs, "Ten million events", files.events, *jobs)
    job = listing("", [(1,), (files.NEW_FEATURES,)] * files.NEW_FEATURES, may_be_refused=True)
    compare_sizes(programs, "20,000 records, each with a new feature", files.new_features, job)
