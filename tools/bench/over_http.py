"""The tables of whole requests."""

from collections.abc import Callable

from report import MIB, goal, in_turns, milliseconds, row, table
from services import Programs, Service, peer_command, running, tenconv_command
from tensors import Case, both_ways, normal, number_cases, string_cases, variant_cases


def repeated(service: Service, query: str, body: bytes, first: bytes) -> Callable[[], float]:
    def request() -> float:
        seconds, answer = service.convert(query, body)
        if answer != first:
            raise RuntimeError(f"{query}: the answer changed")
        return seconds

    return request


def timed(service: Service, case: Case) -> Callable[[], float]:
    """TensorFlow checks the first answer, and each later one must equal it."""
    _, checked = service.convert(case.query, case.body)
    case.check(checked)
    return repeated(service, case.query, case.body, checked)


def against_floor(programs: Programs) -> None:
    columns = "tenconv, ms", "Floor, ms", "Time", "Goal", "Speed against the peer"
    table("Requests of 2^20 numbers, against the floor", "Tensor", "Conversion", *columns)
    with (
        running(tenconv_command(programs.tenconv)) as ours,
        running([programs.floor]) as floor,
        running(peer_command()) as peer,
    ):
        for case in number_cases():
            size = len(ours.convert(case.query, case.body)[1])
            request = timed(ours, case)
            mine, least = in_turns(request, repeated(floor, f"size={size}", case.body, b"0" * size))
            # The peer empties the caches for whichever follows it, so it has turns of its own.
            again, theirs = in_turns(request, timed(peer, case))
            row(
                case.name,
                case.direction(),
                milliseconds(mine),
                milliseconds(least),
                f"{mine / least:.2f}x",
                goal(f"{case.goal:g}x", mine / least <= case.goal),
                f"{theirs / again:.1f}x",
            )


def against_peer(title: str, cases: list[Case], programs: Programs) -> None:
    goal_column = ["Goal"] if cases[0].goal else []
    table(title, "Tensor", "Conversion", "tenconv, ms", "Peer, ms", "Speed", *goal_column)
    with running(tenconv_command(programs.tenconv)) as ours, running(peer_command()) as peer:
        for case in cases:
            mine, theirs = in_turns(timed(ours, case), timed(peer, case))
            ratio = theirs / mine
            verdict = [goal(f"{case.goal:g}x", ratio >= case.goal)] if case.goal else []
            times = milliseconds(mine), milliseconds(theirs)
            row(case.name, case.direction(), *times, f"{ratio:.1f}x", *verdict)


def strings_and_rows(programs: Programs) -> None:
    against_peer("Requests of strings and of rows, against the peer", string_cases(), programs)


def variants(programs: Programs) -> None:
    against_peer("Other ways to send 2^20 numbers", variant_cases(), programs)


def memory(programs: Programs) -> None:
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
        with running(tenconv_command(programs.tenconv)) as service:
            idle = service.memory("VmRSS")
            request_many = timed(service, many)
            peak = service.memory("VmHWM") - idle
            short, long = in_turns(timed(service, few), request_many)
        short, long = short / few.array.size * 1e9, long / many.array.size * 1e9
        allowed = (
            2 * many.array.nbytes + 16 * MIB + (len(many.body) if "from=json" in many.query else 0)
        )
        row(
            many.direction(),
            f"{short:.1f}",
            f"{long:.1f}",
            f"{long / short:.2f}x",
            goal("2x", long <= 2 * short),
            f"{peak / MIB:.0f}",
            goal(f"{allowed / MIB:.0f}", peak <= allowed),
        )
