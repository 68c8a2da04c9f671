#!/usr/bin/env python3
"""Compares vmsslint with `terraform validate` on valid scale sets that are broken at random.

What Terraform refuses has to be an error, and no schema rule may call an error what Terraform
accepts. Exits with 1 if either fails; the mutants stay in the scratch folder to be looked at.
"""

import argparse
import itertools
import json
import os
import random
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from mutation import Item, mutants, parse

SCHEMA_RULES = Path(__file__).parents[2] / "crates/rules/src/schema"
HEADER = re.compile(r'^resource "(azurerm_\w+)" "[\w-]+" \{\n', re.MULTILINE)
REFERENCE = re.compile(r"(?<![\w.])(?:data\.)?azurerm_(\w+)\.[\w-]+\.(\w+)(?![\w.\[])")
FOREIGN = re.compile(r"\b(azurerm_\w+|var|local|data|module|each|count|path)\.|\bfile\w*\(")
GROUP = "/subscriptions/12345678-1234-9876-4563-123456789012/resourceGroups/example/providers"
# Terraform skips the checks of a block that holds an unknown value, so references become literals.
LITERALS = {
    "name": "example",
    "location": "westeurope",
    "primary_blob_endpoint": "https://example.blob.core.windows.net/",
    "secret_id": "https://example.vault.azure.net/secrets/example/0123456789abcdef",
}
IDS = {
    "application_security_group": "Network/applicationSecurityGroups/a",
    "capacity_reservation_group": "Compute/capacityReservationGroups/a",
    "disk_encryption_set": "Compute/diskEncryptionSets/a",
    "gallery_application_version": "Compute/galleries/a/applications/b/versions/1.0.0",
    "image": "Compute/images/a",
    "key_vault": "KeyVault/vaults/a",
    "lb": "Network/loadBalancers/a",
    "lb_backend_address_pool": "Network/loadBalancers/a/backendAddressPools/b",
    "lb_nat_pool": "Network/loadBalancers/a/inboundNatPools/b",
    "lb_probe": "Network/loadBalancers/a/probes/b",
    "linux_virtual_machine_scale_set": "Compute/virtualMachineScaleSets/a",
    "network_security_group": "Network/networkSecurityGroups/a",
    "proximity_placement_group": "Compute/proximityPlacementGroups/a",
    "public_ip": "Network/publicIPAddresses/a",
    "public_ip_prefix": "Network/publicIPPrefixes/a",
    "subnet": "Network/virtualNetworks/a/subnets/b",
    "user_assigned_identity": "ManagedIdentity/userAssignedIdentities/a",
}

# The errors in each resource, by its number.
Errors = dict[int, list[str]]


def literal(reference: re.Match[str]) -> str:
    kind, attribute = reference.groups()
    if attribute == "id" and kind in IDS:
        return f'"{GROUP}/Microsoft.{IDS[kind]}"'
    return f'"{LITERALS[attribute]}"' if attribute in LITERALS else reference[0]


def standalone_resources(folders: list[Path], types: str) -> Iterator[Item]:
    """The resources of the wanted types that can do without the rest of their configuration."""
    for path in sorted(path for folder in folders for path in folder.rglob("*.tf")):
        text = REFERENCE.sub(literal, path.read_text())
        for header in HEADER.finditer(text):
            items = parse(iter(text[header.end() :].splitlines()))
            kept = [item for item in items if item.name not in ("depends_on", "lifecycle")]
            resource = Item(header[1], None, kept)
            if re.search(types, resource.name) and not FOREIGN.search(str(resource)):
                yield resource


def judge(resources: list[Item], folder: Path, options: argparse.Namespace) -> list[Errors]:
    """The errors of Terraform, which checks all in one run, and of vmsslint."""
    folder.mkdir(parents=True)
    provider = f'azurerm = {{ source = "hashicorp/azurerm", version = "{options.release}" }}'
    (folder / "provider.tf").write_text(
        f"terraform {{\nrequired_providers {{\n{provider}\n}}\n}}\n"
    )
    for number, resource in enumerate(resources):
        text = str(Item(f'resource "{resource.name}" "r{number}"', None, resource.items))
        (folder / f"{number}.tf").write_text(text)
        (folder / str(number)).mkdir()
        (folder / str(number) / f"{number}.tf").write_text(text)

    theirs: Errors = defaultdict(list)
    ours: Errors = defaultdict(list)
    run([options.terraform, "init", f"-plugin-dir={options.plugins.resolve()}"], folder)
    for found in json.loads(run([options.terraform, "validate", "-json"], folder))["diagnostics"]:
        if found["severity"] == "error":
            number = int(Path(found["range"]["filename"]).stem)
            theirs[number].append(f"{found['summary']} {found['detail']}")
    check = [options.vmsslint.resolve(), "check", "--format=json"]
    check += [f"--provider-version={options.release}", *map(str, range(len(resources)))]
    for found in json.loads(run(check, folder))["findings"]:
        if found["severity"] == "error":
            ours[int(Path(found["file"]).stem)].append(f"{found['rule']}: {found['message']}")
    return [theirs, ours]


def run(command: list[str | Path], folder: Path) -> str:
    environment = os.environ | {"CHECKPOINT_DISABLE": "1"}
    result = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    if result.returncode and not result.stdout.startswith("{"):
        sys.exit(f"{command[0]} {command[1]} failed:\n{result.stderr}")
    return result.stdout


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configurations", type=Path, nargs="+", help="folders of valid .tf files")
    parser.add_argument("--scratch", type=Path, required=True, help="a new folder to work in")
    parser.add_argument("--plugins", type=Path, required=True, help="Terraform's -plugin-dir")
    parser.add_argument("--release", required=True, help="the provider in it, such as 4.74.0")
    parser.add_argument("--terraform", default="terraform")
    parser.add_argument("--vmsslint", type=Path, default=Path("target/debug/vmsslint"))
    parser.add_argument("--types", default="scale_set", help="a pattern for the resource types")
    parser.add_argument("--mutants", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    options = arguments()
    resources = standalone_resources(options.configurations, options.types)
    found = list({str(resource): resource for resource in resources}.values())
    refused, flagged = judge(found, options.scratch / "originals", options)
    valid = [r for number, r in enumerate(found) if not refused[number] and not flagged[number]]
    if not valid:
        sys.exit("There is no resource that both tools accept.")
    changed = list(itertools.islice(mutants(valid, random.Random(options.seed)), options.mutants))
    theirs, ours = judge([mutant for _, mutant in changed], options.scratch / "mutants", options)

    schema_rules = {path.stem.replace("_", "-") for path in SCHEMA_RULES.glob("*.rs")}
    missed = false = 0
    for number, (change, _) in enumerate(changed):
        on_schema = [error for error in ours[number] if error.split(":")[0] in schema_rules]
        if theirs[number] and not ours[number]:
            missed += 1
            print(f"missed {number} ({change}): {theirs[number][0][:200]!r}")
        elif on_schema and not theirs[number]:
            false += 1
            print(f"false {number} ({change}): {on_schema[0]}")
    accepted = len(found) - sum(map(bool, refused.values()))
    print(f"Of {len(found)} resources, Terraform accepts {accepted}, and both {len(valid)}.")
    print(f"Of {len(changed)} mutants, Terraform refuses {sum(map(bool, theirs.values()))}.")
    print(f"Missed: {missed}. False schema errors: {false}.")
    sys.exit(bool(missed or false))


if __name__ == "__main__":
    main()
