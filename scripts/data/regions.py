#!/usr/bin/env python3
"""Writes regions.txt: Azure's public regions, their zones, and the VM series that each offers.

The inputs are `modules/cached-data/locations.tf.json` of
https://github.com/Azure/terraform-azurerm-avm-utl-regions, and the `data` folder of
https://github.com/DarrenJohns/djtools-azure-vm-sku-locator.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from sizes import read_regions

HEADER = """\
# Azure's public regions, and the VM series in each. Written by scripts/data/regions.py.
# Sources: https://github.com/Azure/terraform-azurerm-avm-utl-regions (MIT licence, Microsoft), and
# Azure's Resource SKUs API as https://github.com/DarrenJohns/djtools-azure-vm-sku-locator collected
# it for one subscription (MIT licence, DJ Tools).
# The rows are: the month of each source; the regions; and their numbers of zones.
# Each further row is a series, where # is the number in a size's name, with one character for each
# region: in how many zones it is offered, - if it is not offered, or ? if that is unknown.
"""

# A subscription that is barred from a region sees only a fraction of its sizes.
LEAST_SIZES = 300


def read_zones(path: Path) -> dict[str, int]:
    locations = json.loads(path.read_bytes())["locals"]["locations_cached"]["value"]
    return {
        each["name"]: len(each.get("availabilityZoneMappings", []))
        for each in locations
        if each["metadata"]["regionType"] == "Physical"
    }


def series(name: str) -> str:
    """`Standard_E16-8s_v3` is of the series `E#s_v3`."""
    return re.sub(r"\d+(-\d+)?", "#", name.removeprefix("Standard_"), count=1)


def offers(region: dict[str, Any]) -> dict[str, int]:
    """Counts zones, because each subscription numbers them in its own way."""
    most: dict[str, int] = defaultdict(int)
    for sku in region["skus"]:
        most[series(sku["name"])] = max(most[series(sku["name"])], len(sku["zones"]))
    return dict(most)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locations", type=Path, help="the list of locations")
    parser.add_argument("month", help="when that list last changed, as YYYY-MM")
    parser.add_argument("folder", type=Path, help="the folder with one JSON file a region")
    parser.add_argument("output", type=Path, help="the file to write")
    arguments = parser.parse_args()

    zones = read_zones(arguments.locations)
    surveys = [each for each in read_regions(arguments.folder) if len(each["skus"]) >= LEAST_SIZES]
    if not surveys:
        parser.error(f"{arguments.folder} holds no list of sizes")
    offered = {each["region"]: offers(each) for each in surveys}
    for region, counts in offered.items():
        zones[region] = max(zones.get(region, 0), *counts.values())

    # Like regions side by side compress better.
    regions = sorted(zones, key=lambda it: (it not in offered, zones[it], it))

    def cell(name: str, region: str) -> str:
        return str(offered[region].get(name, "-")) if region in offered else "?"

    names = sorted({name for counts in offered.values() for name in counts}, key=str.lower)
    rows = [
        f"{arguments.month} {max(each['lastUpdated'] for each in surveys)[:7]}",
        " ".join(regions),
        "".join(str(zones[region]) for region in regions),
        *(f"{name} {''.join(cell(name, region) for region in regions)}" for name in names),
    ]
    arguments.output.write_text(HEADER + "\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
