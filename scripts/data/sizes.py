#!/usr/bin/env python3
"""Writes crates/model/data/sizes.txt: what each VM size can do.

The input is the `data` folder of https://github.com/DarrenJohns/djtools-azure-vm-sku-locator,
which holds a monthly digest of Azure's Resource SKUs API for each region.
"""

import argparse
import json
import math
from collections import defaultdict
from pathlib import Path
from typing import Any

Sku = dict[str, Any]

HEADER = """\
# What each VM size can do. Written by scripts/data/sizes.py; size-series.txt adds to it.
# Source: Azure's Resource SKUs API for {regions} regions on {date}, as collected by
# https://github.com/DarrenJohns/djtools-azure-vm-sku-locator (MIT licence, DJ Tools).
# Columns: the name without Standard_, abilities, most data disks, most network interfaces,
# vCPUs, and GiB of memory rounded up.
# Abilities: 1 and 2 Hyper-V generations, a Arm64, p premium disks, n accelerated networking,
# e ephemeral OS disk, h encryption at host, s Spot. One that some region reports is listed.
"""

SWITCHES = {
    "p": "premiumIO",
    "n": "acceleratedNetworking",
    "e": "ephemeralOSDisk",
    "h": "encryptionAtHost",
    "s": "spotEligible",
}


def read_regions(folder: Path) -> list[dict[str, Any]]:
    """The folder also holds prices and settings, which have no list of sizes."""
    documents = (json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json")))
    return [each for each in documents if isinstance(each, dict) and each.get("skus")]


def abilities(sku: Sku) -> set[str]:
    letters = {letter for letter, key in SWITCHES.items() if sku[key]}
    letters |= {generation[1:] for generation in sku["hyperVGenerations"].split(",")}
    if sku["cpuArchitecture"] == "Arm64":
        letters.add("a")
    return letters


def row(name: str, reports: list[Sku]) -> str:
    """Takes the most that any region reports, so that a lack holds everywhere."""
    found = set().union(*map(abilities, reports))
    letters = "".join(letter for letter in "12apnehs" if letter in found)
    disks = max(sku["maxDataDisks"] for sku in reports)
    interfaces = max(sku["maxNICs"] for sku in reports)
    cpus, memory = reports[0]["vCPUs"], math.ceil(reports[0]["memoryGB"])
    return f"{name.removeprefix('Standard_')} {letters} {disks} {interfaces} {cpus} {memory}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder with one JSON file a region")
    parser.add_argument("output", type=Path, help="the file to write")
    arguments = parser.parse_args()

    regions = read_regions(arguments.folder)
    if not regions:
        parser.error(f"{arguments.folder} holds no list of sizes")
    reports: dict[str, list[Sku]] = defaultdict(list)
    for region in regions:
        for sku in region["skus"]:
            reports[sku["name"]].append(sku)

    date = max(region["lastUpdated"] for region in regions)[:10]
    rows = (row(name, reports[name]) for name in sorted(reports, key=str.lower))
    text = HEADER.format(regions=len(regions), date=date) + "".join(rows)
    arguments.output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
