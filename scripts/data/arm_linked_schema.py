#!/usr/bin/env python3
"""Writes arm-linked-schema.txt: the members of the resources that a scale set links to.

The input is a clone of https://github.com/Azure/azure-resource-manager-schemas, which may be bare.
"""

import argparse
import json
import re
from pathlib import Path

from arm_schema import Member, Schema, git, kind_of, resolve

HEADER = """\
# The resources that a scale set links to. Written by scripts/data/arm_linked_schema.py.
# Source: https://github.com/Azure/azure-resource-manager-schemas (MIT licence, Microsoft)
# at {commit}, {date}.
# The rows are those of arm-schema.txt, for all API versions together. Each type lists what is in
# its `properties`, `sku` and `zones`. An `any` member has content that is not described.
"""

# For each file: the types in it, with the number of levels of members that are kept.
TYPES = {
    "Microsoft.Compute": {
        "diskEncryptionSets": 4,
        "galleries/images": 4,
        "galleries/images/versions": 4,
        "images": 4,
        "proximityPlacementGroups": 2,
    },
    "Microsoft.Insights": {"autoscalesettings": 6},
    "Microsoft.KeyVault": {"vaults": 3},
    "Microsoft.Network.NRP": {
        "applicationGateways": 2,
        "loadBalancers": 4,
        "natGateways": 2,
        "networkSecurityGroups": 4,
        "publicIPAddresses": 3,
        "routeTables": 4,
        "virtualNetworks": 4,
    },
}
AT_THE_TOP = ("properties", "sku", "zones")
# The schemas require these, but working templates omit them.
OPTIONAL = ("rules",)
# Azure fills these in, or no configuration has a use for them.
DROPPED = re.compile(r"etag|provisioningState|resourceGuid|type|defaultSecurityRules")


def merge(member: Member, schema: Schema, definitions: Schema, levels: int) -> None:
    """Adds what one version says. Versions come oldest first, so the newest type wins."""
    schema = resolve(schema, definitions)
    is_list = schema.get("type") == "array"
    if is_list:
        schema = resolve(schema["items"], definitions)
    member.kind = kind_of(schema) + "[]" * is_list
    member.values |= {str(value).lower(): str(value) for value in schema.get("enum", [])}
    inner = schema.get("properties", {})
    if levels == 0:
        # What has an `id` and is no part of the resource is a reference to another.
        inner = {"id": inner["id"]} if "id" in inner else {}
        member.kind = member.kind if inner else member.kind.replace("object", "any")
    for name, child in member.members.items():
        child.required &= name in map(str.lower, schema.get("required", []))
    is_first = not member.members
    for name, described in inner.items():
        child = member.members.setdefault(name.lower(), Member(name, required=is_first))
        child.required &= name in schema.get("required", [])
        merge(child, described, definitions, max(levels - 1, 0))


def rows(member: Member, depth: int) -> list[str]:
    is_required = member.required and depth > 1 and member.name not in OPTIONAL
    words = [member.name, member.kind, *["required"] * is_required]
    if member.values:
        words.append("values=" + "|".join(member.values.values()).replace(" ", ""))
    is_noise = depth > 1 and not member.required and DROPPED.fullmatch(member.name)
    if (depth == 1 and member.name not in AT_THE_TOP) or (is_noise and not member.values):
        return []
    inner = sorted(member.members.items()) if member.kind.startswith("object") else []
    return [" " * depth + " ".join(words), *(row for _, it in inner for row in rows(it, depth + 1))]


def read_types(repository: Path) -> dict[str, Member]:
    found: dict[str, Member] = {}
    for path in git(repository, "ls-tree", "-r", "--name-only", "HEAD", "schemas").splitlines():
        file = Path(path).stem
        if file not in TYPES:
            continue
        document = json.loads(git(repository, "show", f"HEAD:{path}"))
        described = {k.lower(): v for k, v in document.get("resourceDefinitions", {}).items()}
        for kind, levels in TYPES[file].items():
            if schema := described.get(kind.lower().replace("/", "_")):
                name = f"{file.removesuffix('.NRP')}/{kind}".lower()
                schema["properties"].pop("resources", None)
                root = found.setdefault(name, Member(name))
                merge(root, schema, document.get("definitions", {}), levels)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="the clone of the schemas")
    parser.add_argument("output", type=Path, help="the file to write")
    arguments = parser.parse_args()

    found = read_types(arguments.repository)
    if len(found) < sum(map(len, TYPES.values())):
        parser.error(f"{arguments.repository} describes only {', '.join(found) or 'other types'}")
    commit, date = git(arguments.repository, "log", "-1", "--format=%h %cs").split()
    lines = [row for _, root in sorted(found.items()) for row in rows(root, 0)]
    text = HEADER.format(commit=commit, date=date) + "\n".join(lines) + "\n"
    arguments.output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
