"""run.py BUILD [TABLE]...: prints the benchmarks' tables as Markdown; all of them by default."""

import os
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import on_files
import over_http
from services import peer_command, running, tenconv_command

WITH_PEER = {
    "headline": over_http.headline,
    "variants": over_http.variants,
    "small": over_http.small,
}
WITH_FILES = {"cp": on_files.against_cp, "one": on_files.one_of_many, "many": on_files.many_tensors}
TABLES = [*WITH_PEER, "large", "codec", *WITH_FILES]


def describe_machine() -> None:
    _, _, rest = Path("/proc/cpuinfo").read_text().partition("model name")
    model = rest.partition("\n")[0].strip("\t: ") or os.uname().machine
    packages = ", ".join(
        f"{name} {version(name)}"
        for name in ("fastapi", "uvicorn", "tensorflow", "orjson", "numpy")
    )
    print(f"{model}, {len(os.sched_getaffinity(0))} cores. Peer: {packages}.", flush=True)


def main(build: str, names: list[str]) -> None:
    program = f"{build}/tenconv"
    describe_machine()
    if with_peer := [WITH_PEER[name] for name in names if name in WITH_PEER]:
        with running(peer_command()) as peer, running(tenconv_command(program)) as ours:
            for measure in with_peer:
                measure(ours, peer)
    if "large" in names:
        over_http.large(program)
    if "codec" in names:
        subprocess.run([f"{build}/tools/bench/codec"], check=True)
    for name in names:
        if name in WITH_FILES:
            with tempfile.TemporaryDirectory(dir=build) as folder:
                WITH_FILES[name](program, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(TABLES):
        sys.exit(f"{__doc__}\nThe tables are: {' '.join(TABLES)}")
    main(sys.argv[1], sys.argv[2:] or TABLES)
