#!/usr/bin/env python3
"""Records what the real provider does for each change to a scale set, against a mock of Azure.

Every change is tried in `Manual` mode. Those that do not replace the scale set are tried in the
other modes too, and those that touch instances with each `features` flag off. `cargo test` holds
the engine to the table that this writes.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from applying import PROVIDER, Applier
from mock_azure import leave_the_network
from offline import Json, arguments
from update_trials import BASES, KINDS, Trial, body, mode, trials

MODES = ["Manual", "Automatic", "Rolling"]
FLAGS = ["roll_instances_when_required", "reimage_on_manual_upgrade"]
# The provider's calls on instances, the most severe first.
CALLS = {"reimage": "reimages", "osrollingupgrade": "upgrades-os", "manualupgrade": "updates"}


def essence(value: object) -> object:
    """A request without the members that say nothing."""
    if isinstance(value, list):
        return [essence(item) for item in value]
    if isinstance(value, dict):
        return {key: inner for key, it in value.items() if (inner := essence(it))}
    return value


class Recorder:
    def __init__(self, applier: Applier) -> None:
        self.applier, self.count = applier, 0

    def answers(self, cases: list[tuple[Trial, str]], features: Json) -> list[str]:
        """What the provider does for each trial in an upgrade mode."""
        named = {f"s{self.count + at}": case for at, case in enumerate(cases)}
        self.count += len(cases)

        def file(name: str, is_after: bool) -> str:
            trial, mode_name = named[name]
            whole = body(trial.resource, mode_name, trial.after if is_after else trial.before)
            return json.dumps({"resource": {KINDS[trial.resource]: {name: whole | {"name": name}}}})

        azure = self.applier.azure
        self.applier.use_features(features)
        created = self.applier.apply({f"{name}.tf.json": file(name, False) for name in named})
        running = [name for name in named if created[name].verdict == "applies"]
        before = dict(azure.stored)
        updated = self.applier.apply({f"{name}.tf.json": file(name, True) for name in running})

        def answer(name: str) -> str:
            (trial, mode_name), result = named[name], updated.get(name, created[name])
            if result.message:
                stage = "after" if name in updated else "before"
                case = f"{trial.resource} {mode_name}, {trial.title}"
                print(f"{case}, {stage}: {result.verdict}: {result.message[:200]!r}", flush=True)
            if name not in updated:
                return "not-created"
            if result.verdict != "applies":
                return result.verdict
            is_sent = essence(before[name]) != essence(azure.stored[name])
            calls = (word for call, word in CALLS.items() if call in azure.calls[name])
            return next(calls, "sends" if is_sent else "sends-nothing")

        return [answer(name) for name in named]


def record(applier: Applier, only: str) -> Json:
    schemas = json.loads(applier.terraform("providers", "schema", "-json"))["provider_schemas"]
    blocks = {it: schemas[PROVIDER]["resource_schemas"][KINDS[it]]["block"] for it in KINDS}
    features = schemas[PROVIDER]["provider"]["block"]["block_types"]["features"]["block"]
    flags = features["block_types"]["virtual_machine_scale_set"]["block"]["attributes"]
    every = [
        trial for it in sorted(KINDS) for trial in trials(it, blocks[it]) if only in trial.title
    ]
    answers: dict[tuple[int, str, str], str] = {}
    recorder = Recorder(applier)

    def run(cases: list[tuple[int, str]], flag: str = "") -> None:
        chosen = {"virtual_machine_scale_set": {FLAGS[0]: True} | {flag: False}} if flag else {}
        found = recorder.answers([(every[at], name) for at, name in cases], chosen)
        answers.update({(*case, flag): it for case, it in zip(cases, found, strict=True)})

    def has_modes(resource: str) -> bool:
        return resource != "legacy" and "upgrade_mode" in blocks[resource]["attributes"]

    run([(at, "Manual") for at in range(len(every))])
    kept = [at for (at, _, _), it in answers.items() if it != "replaces"]
    run([(at, name) for at in kept for name in MODES[1:] if has_modes(every[at].resource)])
    rolled = [(at, name) for (at, name, _), it in answers.items() if it in CALLS.values()]
    for flag in (flag for flag in FLAGS if flag in flags):
        run([(at, name) for at, name in rolled if every[at].resource == "linux"], flag)

    # Resources that are given the same change share a row.
    rows: dict[str, Json] = {}
    for (at, mode_name, flag), answer in answers.items():
        resource, title, before, after = every[at]
        row = rows.setdefault(json.dumps([title, before, after]), {})
        if answer != "not-created":
            row.setdefault(answer, []).append(f"{resource} {mode_name} {flag}".strip())
    print(f"azurerm {applier.release}:", dict(Counter(answers.values())))
    return {
        "release": applier.release,
        "types": KINDS,
        "bases": BASES,
        "modes": {it: {name: mode(it, name) for name in MODES} for it in KINDS if has_modes(it)},
        "changes": [[*json.loads(change), row] for change, row in rows.items() if row],
    }


def written(table: Json) -> str:
    """JSON with a line for each change."""

    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"))

    head = "".join(f'"{key}":{compact(it)},\n' for key, it in table.items() if key != "changes")
    return f'{{{head}"changes":[\n' + ",\n".join(map(compact, table["changes"])) + "\n]}\n"


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("tables", type=Path, help="the folder to write RELEASE.json in")
    parser.add_argument("--only", default="", help="a part of the titles of the changes to try")
    options = parser.parse_args()
    leave_the_network()
    with tempfile.TemporaryDirectory() as scratch:
        table = record(Applier(options, Path(scratch)), options.only)
    (options.tables / f"{table['release']}.json").write_text(written(table))
    return 0


if __name__ == "__main__":
    sys.exit(main())
