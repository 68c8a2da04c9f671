#!/usr/bin/env python3
"""Checks that vmsslint reads Bicep as it reads what the real compiler makes of it.

Each FOLDER is one project. Its templates are decompiled first if it has no Bicep. Each file that
no other names is then built, unless its compiled template is beside it, and both are read: the
resources must have the same values, and the findings the same rules and severities. A value may be
known in Bicep where the template leaves it unknown. Exits with 1 if anything else differs.

With --fixed, every fix is applied to a copy of each file that builds, which must build again.
"""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# What only says how a resource is deployed. IDs stand for its name and its place.
WIRING = {"name", "type", "dependson", "condition", "copy", "scope", "comments", "metadata"}
LOCATORS = {"resourcegroup", "subscriptionid", "import", "extension"}
DEPLOYMENT = "microsoft.resources/deployments"


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def compiler(options: argparse.Namespace, verb: str, source: Path, output: Path) -> bool:
    """Runs the compiler unless its answer is kept, and says whether there is an output."""
    log = output.with_name(f"{output.name}.log")
    if not output.exists() and not log.exists():
        flags = ["--no-restore"] if verb == "build" else []
        done = run(*shlex.split(options.bicep), verb, source, "--outfile", output, *flags)
        log.write_text(done.stderr)
    return output.exists()


def roots(options: argparse.Namespace, source: Path, folder: Path) -> list[Path]:
    if not folder.exists():
        shutil.copytree(source, folder, copy_function=shutil.copyfile)
        for path in [folder, *folder.rglob("*/")]:
            path.chmod(0o755)
    if not any(source.rglob("*.bicep")):
        for path in source.rglob("*.json"):
            template = folder / path.relative_to(source)
            if "deploymentTemplate.json" in path.read_text(errors="replace")[:500]:
                compiler(options, "decompile", template, template.with_suffix(".d.bicep"))
    files = sorted(folder.rglob("*.bicep"))
    named = {
        str((file.parent / path).resolve()).lower()
        for file in files
        for path in re.findall(r"'([^']+\.bicep)'", file.read_text())
    }
    return [file for file in files if str(file.resolve()).lower() not in named]


def is_unknown(value: object) -> bool:
    return isinstance(value, dict) and "$unknown" in value


def differences(ours: object, theirs: object, path: str) -> Iterator[str]:
    if is_unknown(theirs):
        return
    if isinstance(ours, dict) and isinstance(theirs, dict) and not is_unknown(ours):
        # A key with an unknown part is spelled with its symbol, which is not the same in both.
        left, right = (
            {re.sub("\ue000.*?\ue001", "?", key).lower(): it for key, it in side.items()}
            for side in (ours, theirs)
        )
        for key in sorted(left.keys() | right.keys()):
            yield from differences(left.get(key), right.get(key), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(pair[0], pair[1], f"{path}[{index}]")
    elif ours != theirs and not (isinstance(theirs, list) and any(map(is_unknown, theirs))):
        yield f"{path}: {json.dumps(ours)[:150]} here, {json.dumps(theirs)[:150]} compiled"


def resources(options: argparse.Namespace, root: Path, files: list[Path]) -> dict[str, list[Any]]:
    """What is not switched off, by its type."""
    readings = json.loads(run(options.dump, *files).stdout)
    found: dict[str, list[Any]] = {}
    for reading in readings:
        for it in reading["resources"] if reading["root"] == str(root) else []:
            if it["presence"] != "Off" and it["type"] != DEPLOYMENT:
                own = {k: v for k, v in it["body"].items() if k.lower() not in WIRING | LOCATORS}
                found.setdefault(it["type"], []).append(own | {"id": it["id"]})
    return found


def findings(options: argparse.Namespace, file: Path) -> set[tuple[str, str]]:
    report = json.loads(run(options.vmsslint, "check", "--format", "json", file).stdout)
    return {(finding["rule"], finding["severity"]) for finding in report["findings"]}


def compare(options: argparse.Namespace, root: Path, built: Path, folder: Path) -> list[str]:
    is_loaded = re.compile(r"\.(log|bicepparam)$|param[^/]*\.json$", re.IGNORECASE)
    files = [it for it in folder.rglob("*") if it.is_file() and not is_loaded.search(str(it))]
    ours, theirs = resources(options, root, files), resources(options, built, [built])
    faults = []
    for kind in sorted(ours.keys() | theirs.keys()):
        left, right = ours.get(kind, []), theirs.get(kind, [])
        if len(left) != len(right):
            faults.append(f"{kind}: {len(left)} here, {len(right)} compiled")
            continue
        # The compiler reorders resources, so each is held against the nearest.
        for one in left:
            candidates = [list(differences(one, it, kind)) for it in right]
            nearest: list[str] = min(candidates, key=len)
            faults += nearest
    if options.vmsslint:
        alone = folder.with_name(f"{folder.name}.alone")
        for source, place in ((root, "bicep"), (built, "json")):
            shutil.rmtree(alone / place, ignore_errors=True)
            for file in files if source == root else [built]:
                target = alone / place / file.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        here = findings(options, alone / "bicep" / root.relative_to(folder))
        there = findings(options, alone / "json" / built.relative_to(folder))
        faults += [
            f"finding {it}: only {'here' if it in here else 'compiled'}" for it in here ^ there
        ]
        if options.fixed:
            faults += fixed(options, alone / "bicep" / root.relative_to(folder))
    return faults


def fixed(options: argparse.Namespace, root: Path) -> list[str]:
    before = {it: it.read_bytes() for it in root.parent.rglob("*.bicep")}
    run(options.vmsslint, "fix", "--review", root)
    if all(it.read_bytes() == text for it, text in before.items()):
        return []
    print(f"fixed {root}")
    output = root.with_suffix(".fixed.json")
    return [] if compiler(options, "build", root, output) else ["it does not build after fixing"]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--bicep", default="bicep", help="the command of the compiler")
    parser.add_argument("--dump", required=True, help="the example `dump`")
    parser.add_argument("--vmsslint", help="the command line, to compare findings too")
    parser.add_argument("--fixed", action="store_true")
    parser.add_argument("--keep", type=Path, required=True, help="where compiled files are kept")
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for source in options.folders:
        folder = options.keep.resolve() / source.name
        for root in roots(options, source, folder):
            built = root.with_suffix(".json")
            if not compiler(options, "build", root, built):
                counts["do not build"] += 1
                continue
            faults = compare(options, root, built, folder)
            counts["differ" if faults else "same"] += 1
            for fault in faults:
                print(f"{root.relative_to(folder.parent)}: {fault}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    return 1 if counts["differ"] else 0


if __name__ == "__main__":
    sys.exit(main())
