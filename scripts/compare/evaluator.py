#!/usr/bin/env python3
"""Compares the Terraform evaluator with Terraform itself, and measures how much it understands.

Build the evaluator's side first: cargo build -p vmsslint-core --example dump
"""

import argparse
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any] | list[Any] | str | float | bool | None

META_ARGUMENTS = {"$block", "count", "for_each", "depends_on", "provider", "lifecycle"}
# The provider keeps these only as a hash, or the plan does not list them as written.
NOT_AS_WRITTEN = {"custom_data", "provisioner", "connection"}


def run(command: list[Any], folder: Path, text: str = "") -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "CHECKPOINT_DISABLE": "1"}
    return subprocess.run(
        command,
        cwd=folder,
        env=environment,
        input=text,
        capture_output=True,
        text=True,
        check=False,
    )


def evaluate(dump: Path, folder: Path) -> list[dict[str, Any]]:
    result = run([dump, "."], folder)
    result.check_returncode()
    return json.loads(result.stdout)


def is_unknown(value: Json) -> bool:
    return isinstance(value, dict) and "$unknown" in value


def unknowns(value: Json) -> Iterator[dict[str, str]]:
    if is_unknown(value):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from unknowns(child)


def is_blocks(value: Json) -> bool:
    return isinstance(value, list) and any(isinstance(v, dict) and "$block" in v for v in value)


def attributes(body: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """Every attribute of a block and of the blocks in it. An undecided `dynamic` counts as one."""
    for name, value in body.items():
        if name in META_ARGUMENTS:
            continue
        if not is_blocks(value):
            yield path + name, value
            continue
        for block in value:
            if is_unknown(block):
                yield path + name, block
            else:
                yield from attributes(block, f"{path}{name}.")


def leaves(value: Json, path: str = "") -> Iterator[tuple[str, Json]]:
    """The same for a resource of a template, where each value that holds no others counts."""
    if isinstance(value, list):
        for item in value:
            yield from leaves(item, path)
    elif isinstance(value, dict) and not is_unknown(value):
        for name in value.keys() - {"dependsOn"}:
            yield from leaves(value[name], f"{path}.{name}".lstrip("."))
    elif value is not None:
        yield path, value


def agree(ours: Json, theirs: Json) -> bool:
    """Whether two values are the same wherever ours is known."""
    if is_unknown(ours):
        return True
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(agree(ours[k], theirs[k]) for k in ours)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(agree, ours, theirs))
    if type(ours) is float and type(theirs) in (int, float):
        return math.isclose(ours, theirs, rel_tol=1e-14)
    return type(ours) is type(theirs) and ours == theirs


def compare_expressions(options: argparse.Namespace) -> int:
    text = (options.folder / "expressions.txt").read_text()
    cases = [
        case.replace("\n|", "\n")
        for case in re.findall(r"^[^#|\n].*(?:\n\|.*)*", text, re.MULTILINE)
    ]
    cases = [case.removeprefix("?") for case in cases]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(options.folder / "variables.tf", folder)
        attempts = "".join(f'try(jsonencode([\n{case}\n]), "\\"fails\\""),\n' for case in cases)
        (folder / "main.tf").write_text(f"locals {{\nall = [\n{attempts}]\n}}\n")
        console = run([options.terraform, "console"], folder, "jsonencode(local.all)")
        if console.returncode:
            sys.exit(console.stderr)
        quoted = console.stdout.replace("$${", "${").replace("%%{", "%{")
        answers = [json.loads(answer) for answer in json.loads(json.loads(quoted))]
        lines = "".join(f'e{at} = try([\n{case}\n], "fails")\n' for at, case in enumerate(cases))
        (folder / "main.tf").write_text(f'resource "a" "b" {{\n{lines}}}\n')
        body = evaluate(options.dump, folder)[0]["resources"][0]["body"]
    if options.record:
        entries = (
            f"  {json.dumps(c)}: {json.dumps(a)}" for c, a in zip(cases, answers, strict=True)
        )
        (options.folder / "answers.json").write_text("{\n" + ",\n".join(entries) + "\n}\n")
    counts: Counter[str] = Counter()
    for at, (case, answer) in enumerate(zip(cases, answers, strict=True)):
        ours = body[f"e{at}"]
        verdict = "unknown" if any(unknowns(ours)) else "same" if agree(ours, answer) else "wrong"
        counts[verdict] += 1
        if verdict != "same":
            print(f"{verdict}: {case}\n  Terraform: {answer!r}\n  vmsslint:  {ours!r}")
    print(f"{len(cases)} expressions: {dict(counts)}")
    return counts["wrong"]


def plan(options: argparse.Namespace, folder: Path) -> dict[str, Any] | str:
    """The planned resources by address, or why there are none. Providers are mocked."""
    text = "".join(path.read_text() for path in folder.rglob("*.tf"))
    mock = 'mock_provider "azurerm" {}\n' if "azurerm_" in text else ""
    (folder / "compare.tftest.hcl").write_text(mock + 'run "compare" {\n  command = plan\n}\n')
    plugins = f"-plugin-dir={options.plugins or folder}"
    if run([options.terraform, "init", "-backend=false", plugins], folder).returncode:
        return "terraform init fails"
    test = [options.terraform, "test", "-verbose", "-json", "-filter=compare.tftest.hcl"]
    messages = [json.loads(line) for line in run(test, folder).stdout.splitlines()]
    for message in messages:
        if "test_plan" in message:
            changes = message["test_plan"].get("resource_changes", [])
            return {c["address"]: c["change"] for c in changes if c["mode"] == "managed"}
    return next((m["@message"] for m in messages if m["@level"] == "error"), "no plan")


def as_planned(value: Json) -> Json:
    """A value without the differences that the provider's schema makes: type, order and case."""
    if isinstance(value, list):
        return sorted(json.dumps(as_planned(item)) for item in value)
    if isinstance(value, dict):
        return {key: as_planned(member) for key, member in sorted(value.items())}
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower().replace(" ", "")


def differences(ours: dict[str, Any], theirs: dict[str, Any], counts: Counter[str]) -> list[str]:
    """The names in an azurerm block whose values differ from the planned ones."""
    wrong = []
    for name, value in ours.items():
        planned = theirs.get(name)
        if name in META_ARGUMENTS | NOT_AS_WRITTEN or value in (None, []):
            continue
        if is_blocks(value) and not any(map(is_unknown, value)):
            if planned is not None and len(planned) != len(value):
                wrong.append(f"{name}: {len(value)} blocks, planned {len(planned)}")
            for block in value if planned else []:
                # Blocks may be a set, so each is compared with the one that fits it best.
                best = min(planned, key=lambda other: len(differences(block, other, Counter())))
                wrong += [f"{name}.{inner}" for inner in differences(block, best, counts)]
        elif planned is not None and not any(unknowns(value)):
            counts["values"] += 1
            if as_planned(value) != as_planned(planned):
                wrong.append(f"{name}: {value!r}, planned {planned!r}")
    return wrong


def compare_module(options: argparse.Namespace, folder: Path, counts: Counter[str]) -> list[str]:
    configuration = evaluate(options.dump, folder)[0]
    if configuration["problems"] or configuration["root"] != "./":
        return ["skipped: it calls a module that is not given, or is not a root module"]
    planned = plan(options, folder)
    if isinstance(planned, str):
        return [f"skipped: {planned}"]
    counts["modules"] += 1
    managed = [resource for resource in configuration["resources"] if not resource["is_data"]]
    notes = []
    for resource in (resource for resource in managed if resource["presence"] == "On"):
        address, body = resource["address"], resource["body"]
        counts["resources"] += 1
        if address not in planned:
            notes.append(f"wrong: {address} is not planned")
            continue
        after = planned.pop(address)["after"]
        if resource["type"] == "terraform_data":
            names = body.keys() - META_ARGUMENTS
            counts["values"] += len(names)
            wrong = [n for n in names if any(unknowns(body[n])) or not agree(body[n], after[n])]
        else:
            wrong = differences(body, after, counts)
        notes += [f"wrong: {address}.{name}" for name in wrong]
    if not any(resource["presence"] == "Maybe" for resource in managed):
        notes += [f"wrong: {address} is planned but not listed" for address in planned]
    return notes


def compare_modules(options: argparse.Namespace) -> int:
    counts: Counter[str] = Counter()
    for source in options.folders:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(shutil.copytree(source, Path(name) / "module"))
            if options.var_file:
                shutil.copy(options.var_file, folder / "compare.auto.tfvars")
            for note in compare_module(options, folder, counts):
                counts[note.split(":")[0]] += 1
                print(f"{source}: {note}", flush=True)
    print(dict(counts))
    return counts["wrong"]


def measure_coverage(options: argparse.Namespace) -> int:
    counts: Counter[str] = Counter()
    for folder in options.folders:
        for configuration in evaluate(options.dump, folder):
            for problem in configuration["problems"]:
                counts[f"problem {problem['kind']}"] += 1
                print(f"{folder}: {problem['place']}: {problem['message']}")
            for resource in configuration["resources"]:
                is_arm = resource["type"] in ("", "microsoft.compute/virtualmachinescalesets")
                is_azurerm = "virtual_machine_scale_set" in resource["type"]
                if not (is_arm or is_azurerm) or resource["is_data"]:
                    continue
                if resource["presence"] == "Off":
                    counts["resources switched off"] += 1
                    continue
                for path, value in (leaves if is_arm else attributes)(resource["body"]):
                    causes = {unknown["$unknown"] for unknown in unknowns(value)}
                    if causes - {"Input", "Runtime"}:
                        counts["not understood"] += 1
                        print(f"{folder}: {resource['address']}.{path} is not understood")
                    else:
                        counts[min(causes, default="known")] += 1
    print(dict(counts))
    decidable = counts["known"] + counts["not understood"]
    print(f"Known, of the attributes that need no missing input: {counts['known']} of", end=" ")
    print(f"{decidable} ({counts['known'] / max(decidable, 1):.1%}),", end=" ")
    print(f"and {counts['Runtime']} more that only Azure knows")
    return 0


def main() -> int:
    def absolute(path: str) -> Path:
        return Path(shutil.which(path) or path).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dump", type=absolute, required=True, help="the built `dump` example")
    parser.add_argument("--terraform", type=absolute, default="terraform")
    commands = parser.add_subparsers(required=True)
    expressions = commands.add_parser("expressions", help="compare with `terraform console`")
    expressions.add_argument("folder", type=Path, help="crates/terraform/tests/oracle")
    expressions.add_argument("--record", action="store_true", help="rewrite answers.json")
    expressions.set_defaults(command=compare_expressions)
    modules = commands.add_parser("modules", help="compare root modules with their plans")
    modules.add_argument("folders", type=Path, nargs="+")
    modules.add_argument("--plugins", type=absolute, help="a folder of provider plugins")
    modules.add_argument("--var-file", type=Path, help="values for the required variables")
    modules.set_defaults(command=compare_modules)
    coverage = commands.add_parser("coverage", help="count the known attributes of scale sets")
    coverage.add_argument("folders", type=Path, nargs="+")
    coverage.set_defaults(command=measure_coverage)
    options = parser.parse_args()
    return 1 if options.command(options) else 0


if __name__ == "__main__":
    sys.exit(main())
