#!/usr/bin/env python3
"""Compares provider-schemas.txt with what a real provider binary says of itself.

The binary tells names, nesting, types, what is required or read-only, and how many blocks fit.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Facts = dict[tuple[str, ...], set[str]]

TYPES = {"string", "number", "bool", "list", "map", "block"}


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def holds(ranges: str, release: str) -> bool:
    bounds = [text.split("-") for text in ranges.split(",") if text]
    return not bounds or any(
        numbers(first) <= numbers(release) <= numbers(last or release) for first, last in bounds
    )


def ours(data: Path, release: str) -> Facts:
    found: Facts = {}
    path: tuple[str, ...] = ()
    for line in data.read_text().splitlines():
        (name, _, ranges), *facts = (part.partition("@") for part in line.strip().split("; "))
        path = (*path[: len(line) - len(line.lstrip())], name)
        if line.startswith("#") or not holds(ranges, release):
            continue
        if len(path) == 1 or path[:-1] in found:
            held = {
                fact.replace("integer", "number") for fact, _, at in facts if holds(at, release)
            }
            counts = {fact for fact in held if fact.startswith("most=") and "block" in held}
            found[path] = held & (TYPES | {"required", "read-only"}) | counts
            if "or-attribute" in held:
                found[path] -= counts
    return found


def theirs(block: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[Any, set[str]]]:
    for name, attribute in block.get("attributes", {}).items():
        required = {"required"} if attribute.get("required") else set()
        kind = attribute["type"]
        if not (required or attribute.get("optional")) or (name == "id" and len(path) == 1):
            yield (*path, name), {"read-only"}
        elif isinstance(kind, str):
            yield (*path, name), {kind} | required
        elif isinstance(kind[1], str):
            yield (*path, name), {kind[0].replace("set", "list"), kind[1]} | required
        else:
            yield (*path, name), {"block"} | required
    for name, nested in block.get("block_types", {}).items():
        most = 1 if nested["nesting_mode"] == "single" else nested.get("max_items")
        facts = {"block", "required" if nested.get("min_items") else "", most and f"most={most}"}
        yield (*path, name), {fact for fact in facts if fact}
        yield from theirs(nested["block"], (*path, name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="crates/azurerm/data/provider-schemas.txt")
    parser.add_argument("release", help="the provider's version, such as 4.74.0")
    parser.add_argument("schema", type=Path, help="the output of terraform providers schema -json")
    options = parser.parse_args()

    (provider,) = json.loads(options.schema.read_text())["provider_schemas"].values()
    stated = ours(options.data, options.release)
    real: Facts = {path: set() for path in stated if len(path) == 1}
    for (kind,) in list(real):
        real.update(theirs(provider["resource_schemas"][kind]["block"], (kind,)))
    different = sorted(path for path in {*stated, *real} if stated.get(path) != real.get(path))
    for path in different:
        print(f"{'.'.join(path)}: ours {stated.get(path)}, theirs {real.get(path)}")
    print(f"{options.release}: {len(different)} of {len(real)} names differ")
    sys.exit(bool(different))


if __name__ == "__main__":
    main()
