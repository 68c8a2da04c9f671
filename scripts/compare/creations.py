#!/usr/bin/env python3
"""Has the real provider create scale sets against a mock of Azure, and compares vmsslint with it.

A request that the provider sends must equal vmsslint's model, member by member, so the request is
given to vmsslint as the state before a change. What the provider refuses must get an error.

Each scale set is taken alone, with made-up values for what it reads of other resources. Exits with 1
if the two disagree.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from applying import Applier, Result
from attribute_values import GROUP, KEYS
from mock_azure import leave_the_network, merged
from offline import Json, arguments

FLAGS = re.MULTILINE | re.DOTALL
SCALE_SET = re.compile(r'^resource "(\w+_virtual_machine_scale_set)" "[\w-]+" \{\n(.*?)^\}', FLAGS)
LOCALS = re.compile(r"^locals \{\n(.*?)^\}", FLAGS)
REFERENCE = re.compile(r"\b(?:data\.)?(?:azurerm|random)_(\w+)\.([\w-]+)(\[\d+\])?\.(\w+)")
UNRESOLVED = re.compile(r"\b(var|module|data|each|count|(azurerm|random|tls)_\w+)\.\w|file\w*\(")
ID_TYPES = {
    "application_security_group": "Network/applicationSecurityGroups",
    "capacity_reservation_group": "Compute/capacityReservationGroups",
    "dedicated_host_group": "Compute/hostGroups",
    "disk_encryption_set": "Compute/diskEncryptionSets",
    "gallery_application_version": "Compute/galleries/a/applications/a/versions",
    "image": "Compute/images",
    "key_vault": "KeyVault/vaults",
    "lb_backend_address_pool": "Network/loadBalancers/a/backendAddressPools",
    "lb_nat_pool": "Network/loadBalancers/a/inboundNatPools",
    "lb_probe": "Network/loadBalancers/a/probes",
    "network_security_group": "Network/networkSecurityGroups",
    "proximity_placement_group": "Compute/proximityPlacementGroups",
    "public_ip_prefix": "Network/publicIPPrefixes",
    "shared_image": "Compute/galleries/a/images",
    "shared_image_version": "Compute/galleries/a/images/a/versions",
    "subnet": "Network/virtualNetworks/a/subnets",
    "user_assigned_identity": "ManagedIdentity/userAssignedIdentities",
}
ATTRIBUTES = {
    "name": "a",
    "location": "westeurope",
    "primary_blob_endpoint": "https://a.blob.core.windows.net/",
    "primary_access_key": "YQ==",
    "result": "Made-up-17aa",
}
# Settings in which the model is known to differ from the request, and why.
EXPLAINED = {
    "osDisk.osType": "the model of the orchestrated resource has the OS only in its OS profile",
    "os_profile.custom_data": "the legacy resource encodes it, and the model keeps the plain text",
    "storage_profile_image_reference.version": "beside an ID it is not sent, which has its own rule",
}


def made_up(reference: re.Match[str]) -> str:
    kind, name, index, attribute = reference.groups("")
    if attribute == "id" and kind in ID_TYPES:
        return json.dumps(f"{GROUP}{ID_TYPES[kind]}/{name}{index[1:-1]}")
    if (kind, attribute) in (("key_vault_secret", "id"), ("key_vault_certificate", "secret_id")):
        return json.dumps(f"https://a.vault.azure.net/secrets/{name}{index[1:-1]}/a")
    return json.dumps(ATTRIBUTES[attribute]) if attribute in ATTRIBUTES else reference[0]


def alone(text: str, name: str) -> str | None:
    """The first scale set of a configuration under a new name, if it can do without the rest."""
    if not (found := SCALE_SET.search(text)):
        return None
    body = re.sub(r"^  (depends_on *= \[.*?\]|name *= [^\n]*)\n", "", found[2], flags=FLAGS)
    own = f'resource "{found[1]}" "{name}" {{\n  name = "{name}"\n{body}}}\n'
    if "local." in body:
        values = re.sub(r"^  (?=\w+ *=)", f"  {name}_", "".join(LOCALS.findall(text)), flags=FLAGS)
        own = f"{own}locals {{\n{values}}}\n".replace("local.", f"local.{name}_")
    own = REFERENCE.sub(made_up, re.sub(r'file\("[^"]*\.pub"\)', json.dumps(KEYS[0]), own))
    return (
        None
        if UNRESOLVED.search(own) or re.search(r"^  (count|for_each|provider) ", own, FLAGS)
        else own
    )


def failing_examples(program: Path) -> Iterator[tuple[str, str]]:
    listed = subprocess.run([program, "rules", "--format", "json"], capture_output=True, check=True)
    for rule in json.loads(listed.stdout):
        for at, example in enumerate(rule["examples"]):
            if example["fails"] and rule["severity"] == "error" and rule["stage"] == "create":
                yield f"{rule['name']} {at}", "\n".join(it["text"] for it in example["files"])


def as_resource(stored: Json) -> Json:
    added = {"type": "Microsoft.Compute/virtualMachineScaleSets", "apiVersion": "2024-11-01"}
    return merged(stored, {**added, "id": None, "properties": {"provisioningState": None}})


def compare(applier: Applier, texts: dict[str, str]) -> int:
    titles = {f"s{at}": title for at, title in enumerate(texts)}
    files = {name: own for name, title in titles.items() if (own := alone(texts[title], name))}
    results = applier.apply({f"{name}.tf": text for name, text in files.items()})
    sent = {name for name in files if results[name] == Result("applies")}

    checked = applier.folder / "checked"
    checked.mkdir()
    (checked / "main.tf").write_text('provider "azurerm" {\n  features {}\n}\n')
    for name, text in files.items():
        (checked / f"{name}.tf").write_text(text)
    schema = "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#"
    requests = [as_resource(applier.azure.stored[name]) for name in sorted(sent)]
    template = {"$schema": schema, "contentVersion": "1.0.0.0", "resources": requests}
    (applier.folder / "sent.json").write_text(json.dumps(template, indent=1))
    report = applier.check(checked, "--before", "sent.json", "--provider-version", applier.release)

    disagreements: dict[str, list[str]] = defaultdict(list)
    for update in report["updates"]:
        if (name := update["scale_set"].partition(".")[2]) in sent:
            for it in update["changes"]:
                sides = f"the provider sends {it['from']}, vmsslint has {it['to']}"
                disagreements[f"{it['setting']}: {sides}"].append(titles[name])
    errors = (it for it in report["findings"] if it["severity"] == "error")
    faulty = {Path(it["file"]).stem for it in errors if it["stage"] != "update"}
    for name in files.keys() - sent - faulty:
        verdict, message = results[name]
        disagreements[f"no error, but {verdict}: {message[:200]!r}"].append(titles[name])

    differing: set[str] = set()
    for what, where in sorted(disagreements.items()):
        reason = EXPLAINED.get(what.partition(":")[0])
        print(f"{what} ({len(where)}, such as {where[0]}): {reason or 'unexplained'}")
        differing.update(() if reason else where)
    verdicts = dict(Counter(result.verdict for result in results.values()))
    print(
        f"azurerm {applier.release}: {len(files)} of {len(texts)} stand alone: {verdicts};", end=" "
    )
    print(f"{len(differing)} disagree unexplained")
    return 1 if differing else 0


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="root modules")
    parser.add_argument("--examples", action="store_true", help="add the rules' failing examples")
    parser.add_argument("--scratch", type=Path, help="an empty folder to leave the files in")
    options = parser.parse_args()
    leave_the_network()
    texts = {str(it): "\n".join(map(Path.read_text, it.glob("*.tf"))) for it in options.folders}
    texts |= failing_examples(options.vmsslint) if options.examples else ()
    with tempfile.TemporaryDirectory() as scratch:
        return compare(Applier(options, (options.scratch or Path(scratch)).resolve()), texts)


if __name__ == "__main__":
    sys.exit(main())
