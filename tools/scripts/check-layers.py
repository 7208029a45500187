#!/usr/bin/env python3
"""Checks who includes whom, in the tree at the current folder, by docs/architecture.md's rules."""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

LAYERS = """base number text source tensor output json protobuf values format option transform
    compare read operation api""".split()
PROGRAMS = ["common", "server", "cli"]
PUBLIC_HEADER = Path("src/tenconv.h")
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
NAMED_FORMAT = re.compile(r'extern const format |format_named\(span_of\("')

Includes = dict[Path, list[Path]]


def included_by(file: Path) -> Iterator[Path]:
    """The project's own files among those that a file includes."""
    for name in INCLUDE.findall(file.read_text()):
        found = [folder / name for folder in (file.parent, Path("src"), Path())]
        for path in [path for path in found if path.is_file()][:1]:
            yield path.resolve().relative_to(Path.cwd())


def read_includes() -> Includes:
    return {
        file: list(included_by(file))
        for folder in ["src", *PROGRAMS, "tests", "tools"]
        for file in sorted(Path(folder).rglob("*"))
        if file.suffix in (".c", ".cc", ".h") and "node_modules" not in file.parts
    }


def layer_of(file: Path) -> str:
    return file.parts[1] if file.parts[0] == "src" else file.parts[0]


def is_open_to_programs(header: Path, includes: Includes, seen: tuple[Path, ...] = ()) -> bool:
    """The library hides every inner symbol, so a program can use only what needs none."""
    if header == PUBLIC_HEADER or header in seen:
        return True
    return (
        header.parent == Path("src/base")
        and not header.with_suffix(".c").exists()
        and all(is_open_to_programs(inner, includes, (*seen, header)) for inner in includes[header])
    )


def layer_faults(includes: Includes) -> Iterator[str]:
    order = [PUBLIC_HEADER.name, *LAYERS, *PROGRAMS]
    for file, headers in includes.items():
        if file.parts[0] in ("tests", "tools"):
            continue
        own = layer_of(file)
        if own not in order:
            yield f"{file} is in no layer: move it, or add its folder to LAYERS"
            continue
        for header in headers:
            if layer_of(header) not in order[: order.index(own) + 1]:
                yield f"{file} includes {header}, which is not in or before its own layer"
            elif own in PROGRAMS and header.parts[0] == "src":
                if not is_open_to_programs(header, includes):
                    yield f"{file} includes {header}, but may use only tenconv.h and inline base/"


def server_door_faults(includes: Includes) -> Iterator[str]:
    used = {header for file in includes if layer_of(file) == "cli" for header in includes[file]}
    doors = sorted(str(header) for header in used if layer_of(header) == "server")
    if len(doors) > 1:
        yield f"cli/ may include one header of server/, but includes {', '.join(doors)}"


def module_of(file: Path) -> Path:
    return file.with_suffix("")


def family_of(file: Path) -> Path | None:
    return Path(*file.parts[:3]) if Path("src/format") in file.parents[1:] else None


def named_format_faults(includes: Includes) -> Iterator[str]:
    """Outside its folder, a format is known only by what its descriptor says."""
    for file, headers in includes.items():
        if file.parts[0] != "src" or layer_of(file) == "format":
            continue
        if any(map(family_of, headers)) or NAMED_FORMAT.search(file.read_text()):
            yield f"{file} names a format: say what it needs to know in format.h instead"


def circles(includes: Includes, group_of: Callable[[Path], Path | None]) -> Iterator[str]:
    graph: dict[Path, list[Path]] = defaultdict(list)
    for file, headers in includes.items():
        if own := group_of(file):
            graph[own] += sorted({group_of(header) or own for header in headers} - {own})
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
        yield "a circle of includes: " + " -> ".join(map(str, circle))
        graph[circle[0]] = [group for group in graph[circle[0]] if group != circle[1]]


def main() -> int:
    includes = read_includes()
    if PUBLIC_HEADER not in includes:
        sys.exit("Run this at the top of the repository.")
    faults = [
        *layer_faults(includes),
        *server_door_faults(includes),
        *named_format_faults(includes),
        *circles(includes, module_of),
        *circles(includes, family_of),
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
