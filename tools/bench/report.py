"""Taking turns, and printing Markdown tables."""

import statistics
from collections.abc import Callable

TURNS = 9
MIB = 1 << 20


def in_turns(*contenders: Callable[[], float]) -> list[float]:
    """The median figure of each, after one turn to warm up."""
    turns = [[contender() for contender in contenders] for _ in range(1 + TURNS)]
    return [statistics.median(figures) for figures in zip(*turns[1:], strict=True)]


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f}"


def goal(text: str, is_met: bool) -> str:
    return text if is_met else f"{text}, MISSED"
