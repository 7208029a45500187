"""Times the command line."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path


def output_of(*command: str | Path) -> tuple[float, str]:
    """The seconds from start to exit, and what it printed."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return seconds, done.stdout


def timed(*command: str | Path) -> Callable[[], float]:
    """The last argument is the file that the command writes."""
    target = Path(command[-1])

    def run() -> float:
        if target.is_file():
            target.unlink()
        return output_of(*command)[0]

    return run


def convert(program: str, source: Path, target: Path, *options: str) -> Callable[[], float]:
    return timed(program, "convert", source, *options, "-o", target)


def require(condition: bool, what: Path) -> None:
    if not condition:
        raise RuntimeError(f"{what.name} has other values")
