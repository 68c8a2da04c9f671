"""Runs real Terraform plans without an Azure account, and vmsslint beside them.

Planning needs a login but no network, so a stand-in for `az` hands out a made-up one.
"""

import argparse
import base64
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]
NOBODY = "00000000-0000-0000-0000-000000000000"


class NoPlan(Exception):
    """Terraform refuses the configuration."""


def arguments(description: str | None) -> argparse.ArgumentParser:
    def absolute(path: str) -> Path:
        return Path(shutil.which(path) or path).resolve()

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--vmsslint", type=absolute, default="vmsslint")
    parser.add_argument("--terraform", type=absolute, default="terraform")
    parser.add_argument("--plugins", type=absolute, required=True, help="holds one azurerm")
    return parser


def stand_in() -> str:
    """A shell script that answers what the provider asks of `az`."""
    claims = json.dumps({"tid": NOBODY, "oid": NOBODY, "appid": NOBODY}).encode()
    token = "e30." + base64.urlsafe_b64encode(claims).decode().rstrip("=") + "."
    user = {"name": "nobody", "type": "user"}
    account = {"id": NOBODY, "tenantId": NOBODY, "isDefault": True, "user": user}
    answers = {
        "version": {"azure-cli": "2.70.0"},
        "account show": account,
        "account list": [account],
        "account get-access-token": {"accessToken": token, "expiresOn": "2099-01-01 00:00:00.0"},
    }
    cases = "".join(f"  '{key}'*) echo '{json.dumps(it)}' ;;\n" for key, it in answers.items())
    return f'#!/bin/sh\ncase "$*" in\n{cases}  *) exit 1 ;;\nesac\n'


class Workspace:
    """A scratch folder with a root module."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        tools = folder / ".tools"
        tools.mkdir()
        (tools / "az").write_text(stand_in())
        (tools / "az").chmod(0o755)
        # Nothing of the user's own login is passed on.
        self.environment = {
            "PATH": f"{tools}{os.pathsep}{os.defpath}",
            "HOME": str(tools),
            "CHECKPOINT_DISABLE": "1",
            "ARM_SUBSCRIPTION_ID": NOBODY,
            "ARM_RESOURCE_PROVIDER_REGISTRATIONS": "none",
            "ARM_PROVIDER_ENHANCED_VALIDATION": "false",
        }

    def terraform(self, *words: str) -> str:
        command = [self.options.terraform, *words]
        result = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if result.returncode:
            raise NoPlan(result.stderr)
        return result.stdout

    def initialize(self) -> str:
        """Installs the provider, and gives its release."""
        self.terraform("init", "-no-color", "-backend=false", f"-plugin-dir={self.options.plugins}")
        selections = json.loads(self.terraform("version", "-json"))["provider_selections"]
        return selections.get("registry.terraform.io/hashicorp/azurerm", "")

    def plan(self, *flags: str) -> Json:
        """Plans, and leaves the result in `plan.json` too."""
        self.terraform("plan", "-no-color", "-input=false", "-refresh=false", "-out=saved", *flags)
        text = self.terraform("show", "-json", "saved")
        (self.folder / "plan.json").write_text(text)
        return json.loads(text)

    def check(self, *words: str | Path) -> Json:
        command = [self.options.vmsslint, "check", "--format", "json", *words]
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False
        )
        if result.returncode > 1:
            raise RuntimeError(result.stderr or result.stdout)
        return json.loads(result.stdout)
