#!/usr/bin/env python3
"""Records what `terragrunt render` makes of the units in a folder, for `cargo test` to expect."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

TOP = "/repo"


def render(unit: Path, top: Path) -> dict[str, object]:
    """The inputs of a unit and the folder of its module, as if the repository were at TOP."""
    command = ["terragrunt", "render", "--json"]
    output = subprocess.run(command, cwd=unit, check=True, stdout=subprocess.PIPE, text=True).stdout
    module = os.path.relpath(unit / json.loads(output)["terraform"]["source"], top)
    return {"module": module, "inputs": json.loads(output.replace(str(top), TOP))["inputs"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the file rendered.json")
    folder: Path = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch).resolve() / "repo"
        shutil.copytree(folder, top)
        subprocess.run(["git", "init", "--quiet"], cwd=top, check=True)
        folders = sorted(file.parent for file in top.rglob("terragrunt.hcl"))
        units = [it for it in folders if not any(it in other.parents for other in folders)]
        rendered = {unit.relative_to(top).as_posix(): render(unit, top) for unit in units}
    (folder / "rendered.json").write_text(json.dumps(rendered, indent=2, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
