"""Has the real provider create and update many scale sets at once, against the mock."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mock_azure import Azure
from offline import Json, Workspace

PROVIDER = "registry.terraform.io/hashicorp/azurerm"
# Terraform writes its whole state after each resource, so larger batches cost more for each.
BATCH = 150
CRASHED = re.compile("Plugin did not respond|Request cancelled|Plugin error|execution halted")


class Result(NamedTuple):
    """`verdict` is `invalid`, `no-op`, `replaces`, `refuses`, `crashes` or `applies`."""

    verdict: str
    message: str = ""


class Applier(Workspace):
    """Each scale set has a file of its own, whose stem is its name in Terraform and in Azure."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        super().__init__(options, folder)
        self.azure = Azure(folder / ".tools")
        self.environment |= self.azure.environment
        self.use_features({})
        self.release = self.initialize()
        if self.release.startswith("4."):
            del self.environment["ARM_SKIP_PROVIDER_REGISTRATION"]
        self.state: dict[str, Json] = {}
        self.output: list[str] = []

    def use_features(self, features: Json) -> None:
        provider = {"provider": {"azurerm": {"features": features}}}
        (self.folder / "provider.tf.json").write_text(json.dumps(provider))

    def apply(self, files: dict[str, str]) -> dict[str, Result]:
        """Applies files by name, on top of what was applied before. Nothing is replaced."""
        results: dict[str, Result] = {}
        for start in range(0, len(files), BATCH):
            batch = list(files)[start : start + BATCH]
            while pending := {name: files[name] for name in batch if stem(name) not in results}:
                settled = self.attempt(pending)
                if not settled:
                    sys.exit("Terraform makes no progress:\n" + "".join(self.output[-80:]))
                results |= settled
                print(f"  {len(results)} of {len(files)}", file=sys.stderr)
        return results

    def attempt(self, files: dict[str, str]) -> dict[str, Result]:
        """The results that one run settles. An error in a plan, or a crash, hides the others."""
        names = [stem(name) for name in files]
        for old in self.folder.glob("s[0-9]*"):
            old.unlink()
        for name, text in files.items():
            (self.folder / name).write_text(text)
        state_file = self.folder / "terraform.tfstate"
        resources = [self.state[name] for name in names if name in self.state]
        state = {"version": 4, "serial": 1, "lineage": "comparison", "resources": resources}
        state_file.write_text(json.dumps(state))

        events = list(self.events("plan", "-refresh=false", "-out=plan"))
        if invalid := errors(events):
            return {name: Result("invalid", message) for name, message in invalid.items()}
        changes = [it["change"] for it in events if it["type"] == "planned_change"]
        actions = {it["resource"]["resource_name"]: it["action"] for it in changes}
        results = {name: Result("no-op") for name in names if name not in actions}
        replaced = {name: Result("replaces") for name in actions if actions[name] == "replace"}
        if replaced or not actions:
            return results | replaced

        stored = dict(self.azure.stored)
        results |= self.apply_plan(list(actions))
        applied = {it["name"]: it for it in json.loads(state_file.read_text())["resources"]}
        for name in names:
            if name not in results:
                self.azure.stored.pop(name, None)
                self.azure.stored |= {name: stored[name]} if name in stored else {}
            elif results[name].verdict == "applies":
                self.state[name] = applied[name]
        return results

    def apply_plan(self, names: list[str]) -> dict[str, Result]:
        for name in names:
            self.azure.calls[name].clear()
        self.azure.take_turns(True)
        results, events = {}, []
        for event in self.events("apply", f"-parallelism={BATCH}", "plan"):
            events.append(event)
            if event["type"] in ("apply_complete", "apply_errored"):
                name = event["hook"]["resource"]["resource_name"]
                self.azure.end_turn(name)
                if event["type"] == "apply_complete":
                    results[name] = Result("applies")
        self.azure.take_turns(False)
        for name, message in errors(events).items():
            if not CRASHED.search(message):
                results[name] = Result("refuses", message)
        stack = "".join(it["text"] for it in events if it["type"] == "text")
        if place := re.search(r"panic: .*?/internal/services/(\S+\.go:\d+)", stack, re.DOTALL):
            if "ScaleSetRead(" in stack:
                sys.exit(f"The mock's answer lacks something that {place[1]} reads")
            unsent = (it for it in self.azure.admitted if not self.azure.calls[it])
            if culprit := next((name for name in unsent if name not in results), None):
                results[culprit] = Result("crashes", place[1])
        return results

    def events(self, command: str, *words: str) -> Iterator[Json]:
        with subprocess.Popen(
            [self.options.terraform, command, "-json", "-input=false", *words],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            self.output = []
            for line in process.stdout or []:
                self.output.append(line)
                yield json.loads(line) if line.startswith('{"@') else {"type": "text", "text": line}


def stem(file: str) -> str:
    return file.partition(".")[0]


def errors(events: list[Json]) -> dict[str, str]:
    """The first error of each scale set."""
    found: dict[str, str] = {}
    for it in (event["diagnostic"] for event in events if event["type"] == "diagnostic"):
        message = f"{it['summary']} {it['detail']}".strip()
        name = it.get("address", "").partition(".")[2] or stem(
            it.get("range", {}).get("filename", "")
        )
        if it["severity"] != "error":
            continue
        if re.fullmatch(r"s\d+", name):
            found.setdefault(name, message)
        elif not CRASHED.search(message):
            sys.exit(f"Terraform failed: {message}")
    return found
