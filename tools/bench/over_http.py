"""The tables of whole requests."""

import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from report import MIB, goal, in_turns, milliseconds, row, table
from services import Service, running, tenconv_command
from tensors import Case, both_ways, headline_cases, normal, variant_cases


def direction(case: Case) -> str:
    return "`{}` to `{}`".format(*re.findall(r"=(\w+)", case.query))


def timed(service: Service, case: Case) -> Callable[[], float]:
    """TensorFlow checks the first answer, and each later one must equal it."""
    _, checked = service.convert(case.query, case.body)
    case.check(checked)

    def request() -> float:
        seconds, answer = service.convert(case.query, case.body)
        if answer != checked:
            raise RuntimeError(f"{case.name}, {case.query}: the answer changed")
        return seconds

    return request


def compare(title: str, cases: list[Case], ours: Service, peer: Service) -> None:
    goal_column = ["Goal"] if cases[0].goal else []
    table(title, "Tensor", "Conversion", "tenconv, ms", "Peer, ms", "Ratio", *goal_column)
    for case in cases:
        mine, theirs = in_turns(timed(ours, case), timed(peer, case))
        ratio = theirs / mine
        verdict = [goal(f"{case.goal:g}x", ratio >= case.goal)] if case.goal else []
        times = milliseconds(mine), milliseconds(theirs)
        row(case.name, direction(case), *times, f"{ratio:.1f}x", *verdict)


def headline(ours: Service, peer: Service) -> None:
    compare("Requests of 2^20 values", headline_cases(), ours, peer)


def variants(ours: Service, peer: Service) -> None:
    compare("Other ways to send 2^20 values", variant_cases(), ours, peer)


def loaded(service: Service, case: Case, script: Path) -> Callable[[], float]:
    case.check(service.convert(case.query, case.body)[1])
    url = f"http://{service.address}/v1/convert?{case.query}"

    def rate() -> float:
        command = ["wrk", "-t1", "-c32", "-d1s", "-s", str(script), url]
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        if "Non-2xx" in output or "Socket errors" in output:
            raise RuntimeError(f"some requests failed:\n{output}")
        return float(output.split("Requests/sec:")[1].split()[0])

    return rate


def small(ours: Service, peer: Service) -> None:
    table("Requests of four values", "Conversion", "tenconv, a second", "Peer", "Ratio", "Goal")
    for case in both_ways("float32", normal(2, 2)):
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder, "post.lua")
            body = "".join(f"\\{byte:03}" for byte in case.body)
            script.write_text(f'wrk.method = "POST"\nwrk.body = "{body}"\n')
            mine, theirs = in_turns(loaded(ours, case, script), loaded(peer, case, script))
        ratio = mine / theirs
        row(
            direction(case),
            f"{mine:,.0f}",
            f"{theirs:,.0f}",
            f"{ratio:.1f}x",
            goal("5x", ratio >= 5),
        )


def large(program: str) -> None:
    """Each conversion has a fresh daemon, so that the peak is its own."""
    table(
        "From 4 MiB to 40 MiB of float32",
        "Conversion",
        "ns a value, 4 MiB",
        "40 MiB",
        "Growth",
        "Goal",
        "Peak above idle, MiB",
        "Goal",
    )
    smaller, larger = (both_ways("float32", normal(rows, 1024)) for rows in (1024, 10240))
    for few, many in zip(smaller, larger, strict=True):
        with running(tenconv_command(program)) as service:
            idle = service.memory("VmRSS")
            request_many = timed(service, many)
            peak = service.memory("VmHWM") - idle
            short, long = in_turns(timed(service, few), request_many)
        short, long = short / few.array.size * 1e9, long / many.array.size * 1e9
        allowed = (
            2 * many.array.nbytes + 16 * MIB + (len(many.body) if "from=json" in many.query else 0)
        )
        row(
            direction(many),
            f"{short:.1f}",
            f"{long:.1f}",
            f"{long / short:.2f}x",
            goal("2x", long <= 2 * short),
            f"{peak / MIB:.0f}",
            goal(f"{allowed / MIB:.0f}", peak <= allowed),
        )
