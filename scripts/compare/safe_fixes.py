#!/usr/bin/env python3
"""Confirms with real Terraform that `vmsslint fix` leaves the healthy part of a project alone.

Each project has a faulty and a healthy environment, caller or instance. The property test of
fixes writes them: `KEEP_PROJECTS=FOLDER cargo test -p vmsslint-core --test engine bystanders`.
The healthy part is planned before and after the fix, and the result has to validate. Exits with 1
if a plan differs or the result is invalid.
"""

import base64
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from offline import NOBODY, Json, NoPlan, Workspace, arguments

PROVIDER = 'provider "azurerm" {\n  features {}\n}\n'
NETWORK = f"/subscriptions/{NOBODY}/resourceGroups/a/providers/Microsoft.Network"
KEY = base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(32)).decode()
# What the examples refer to without declaring it.
STAND_INS = {
    r"data\.azurerm_subnet\.this\.id": f'"{NETWORK}/virtualNetworks/a/subnets/b"',
    r"var\.probe_id": f'"{NETWORK}/loadBalancers/a/probes/b"',
    r'file\("~/\.ssh/id_rsa\.pub"\)': f'"ssh-ed25519 {KEY}"',
    r"random_password\.\w+\.result": '"Not-a-real-password-1"',
}


def prepare(project: Path, folder: Path) -> None:
    shutil.copytree(project, folder, dirs_exist_ok=True)
    (folder / "provider.tf").write_text(PROVIDER)
    for file in folder.rglob("main.tf"):
        text = file.read_text()
        for pattern, literal in STAND_INS.items():
            text = re.sub(pattern, literal, text)
        file.write_text(text)


def healthy_plan(workspace: Workspace) -> list[Json]:
    """What Terraform would create for the healthy part."""
    root = (workspace.folder / "main.tf").read_text()
    if (workspace.folder / "healthy.tfvars").exists():
        choice = "-var-file=healthy.tfvars"
    elif 'module "healthy"' in root:
        choice = "-target=module.healthy"
    else:
        choice = '-target=module.set["healthy"]'
    return list(workspace.plan(choice)["resource_changes"])


def texts(folder: Path) -> dict[Path, str]:
    return {it: it.read_text() for end in ("*.tf", "*.tfvars") for it in folder.rglob(end)}


def verdict(workspace: Workspace) -> str:
    before = texts(workspace.folder)
    try:
        workspace.initialize()
        planned = healthy_plan(workspace)
    except NoPlan:
        return "not plannable before the fix"
    command = [workspace.options.vmsslint, "fix", "."]
    subprocess.run(command, cwd=workspace.folder, capture_output=True, check=False)
    if texts(workspace.folder) == before:
        return "left unchanged"
    try:
        workspace.terraform("validate", "-no-color")
        return "fixed" if healthy_plan(workspace) == planned else "WRONG: the plan differs"
    except NoPlan as refusal:
        return f"WRONG: {refusal}"


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("--sample", type=int, default=30, help="how many projects to try")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("projects", type=Path, help="the folder that the property test filled")
    options = parser.parse_args()
    projects = sorted(it.parent for it in options.projects.glob("*/main.tf"))
    random.Random(options.seed).shuffle(projects)
    counts: Counter[str] = Counter()
    for project in projects[: options.sample]:
        with tempfile.TemporaryDirectory() as scratch:
            prepare(project, Path(scratch))
            result = verdict(Workspace(options, Path(scratch)))
        print(f"{project.name}: {result}", flush=True)
        counts[result.split(":")[0]] += 1
    print(", ".join(f"{count} {result}" for result, count in counts.most_common()))
    return 1 if counts["WRONG"] or not counts["fixed"] else 0


if __name__ == "__main__":
    sys.exit(main())
