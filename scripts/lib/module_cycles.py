#!/usr/bin/env python3
"""Fails if the top-level modules of a crate depend on each other in a circle. Tests do not count."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def code_of(file: Path) -> str:
    code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", file.read_text(encoding="utf-8"))[0]
    return re.sub(r"//.*", "", code)


def names_after(start: str, code: str) -> Iterator[str]:
    """The names that follow a start of paths: `a` and `b` for `start::{a::{x, y}, b}`."""
    for found in re.finditer(rf"(?<![\w:]){start}::(\w+|\{{[^;]*)", code):
        listed, count = found[1].removeprefix("{"), 1
        while count:
            listed, count = re.subn(r"\{[^{}]*\}", "", listed)
        yield from re.findall(r"(?:^|,)\s*(\w+)", listed)


def dependencies(source: Path) -> dict[str, set[str]]:
    files = {file.relative_to(source).with_suffix("").parts: file for file in source.rglob("*.rs")}
    roots = [files.pop(name) for name in [("lib",), ("main",)] if name in files]
    homes = {path[0]: path[0] for path in files}
    for module, names in re.findall(r"use (?:self::|crate::)?(\w+)::([^;]*);", code_of(roots[0])):
        if module in homes:
            homes = dict.fromkeys(re.findall(r"\w+", names), module) | homes
    graph: dict[str, set[str]] = {}
    for path, file in files.items():
        if {"tests", "harness"}.isdisjoint(path):
            up = "::".join(["super"] * (len(path) - (path[-1] == "mod")))
            names = names_after(f"(?:crate|{up})", code_of(file))
            needed = {homes[name] for name in names if name in homes}
            graph.setdefault(path[0], set()).update(needed - {path[0]})
    return graph


def main() -> None:
    cycles = []
    for source in [*sorted(ROOT.glob("crates/*/src")), ROOT / "web/src"]:
        try:
            TopologicalSorter(dependencies(source)).prepare()
        except CycleError as error:
            cycles.append(f"{source.relative_to(ROOT)}: {' uses '.join(reversed(error.args[1]))}")
    sys.exit("\n".join(cycles) or None)


if __name__ == "__main__":
    main()
