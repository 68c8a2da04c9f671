#!/usr/bin/env python3
"""Writes crates/model/data/arm-schema.txt: the members of a scale set in every API version.

The input is a clone of https://github.com/Azure/azure-resource-manager-schemas, which may be bare.
"""

import argparse
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

HEADER = """\
# The members of Microsoft.Compute/virtualMachineScaleSets. Written by scripts/data/arm_schema.py.
# Source: https://github.com/Azure/azure-resource-manager-schemas (MIT licence, Microsoft)
# at {commit}, {date}.
# The first row lists the API versions. Each other row is a member of the row above it that is
# indented less: its name, its type ([] for a list) and its facts. `from` and `until` are its first
# and last version, where they differ from its owner's. `unlisted` members are in no schema.
"""

PROFILE = "properties.virtualMachineProfile"

# The schemas describe extensions one publisher at a time, and leave this definition unused.
EXTENSION = f"{PROFILE}.extensionProfile.extensions"
EXTENSION_PROPERTIES = {"$ref": "#/definitions/VirtualMachineScaleSetExtensionProperties"}

# Members that the schemas leave out although Azure returns them, and so takes them back.
UNLISTED = {
    "": "id etag systemData",
    "identity": "principalId tenantId",
    "properties": "provisioningState uniqueId timeCreated",
    f"{PROFILE}.osProfile.windowsConfiguration": "enableVMAgentPlatformUpdates",
    PROFILE: "timeCreated",
    f"{PROFILE}.storageProfile.imageReference": "exactVersion",
    EXTENSION: "id type",
    f"{EXTENSION}.properties": "provisioningState",
}


@dataclass
class Member:
    """One member, over all the versions that have it."""

    name: str
    kind: str = "any"
    versions: list[str] = field(default_factory=list)
    required: bool = True
    values: dict[str, str] = field(default_factory=dict)
    limits: dict[str, int] = field(default_factory=dict)
    members: dict[str, "Member"] = field(default_factory=dict)


def git(repository: Path, *arguments: str) -> str:
    command = ["git", "-C", str(repository), *arguments]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode("utf-8-sig")


def resolve(schema: Schema, definitions: Schema) -> Schema:
    """Follows references, and drops the alternative that any value may be an expression."""
    if reference := schema.get("$ref"):
        is_local = reference.startswith("#/definitions/")
        target = definitions.get(reference.rpartition("/")[2], {}) if is_local else {}
        return resolve(target, definitions)
    choices = [
        each for each in schema.get("oneOf", []) if "/expression" not in each.get("$ref", "")
    ]
    return resolve(choices[0], definitions) if len(choices) == 1 else schema


def kind_of(schema: Schema) -> str:
    if schema.get("type") == "object" and not schema.get("properties"):
        return "map" if "additionalProperties" in schema else "any"
    return schema.get("type", "any")


def merge(member: Member, path: str, schema: Schema, definitions: Schema, version: str) -> None:
    """Adds what one version says. Versions come oldest first, so the newest type and limits win."""
    is_extension = path == f"{EXTENSION}.properties"
    schema = resolve(EXTENSION_PROPERTIES if is_extension else schema, definitions)
    is_list = schema.get("type") == "array"
    if is_list:
        schema = resolve(schema["items"], definitions)
    member.kind = kind_of(schema) + "[]" * is_list
    member.versions.append(version)
    member.values |= {value.lower(): value for value in schema.get("enum", [])}
    member.limits = {key[:3]: schema[key] for key in ("minimum", "maximum") if key in schema}
    for name, inner in schema.get("properties", {}).items():
        if not path and name in ("resources", "apiVersion", "type"):
            continue
        child = member.members.setdefault(name.lower(), Member(name))
        child.name = name
        child.required &= name in schema.get("required", [])
        merge(child, f"{path}.{name}".lstrip("."), inner, definitions, version)


def row(member: Member, known: list[str]) -> str:
    words = [member.name, member.kind]
    if member.required:
        words.append("required")
    if member.versions[0] != known[0]:
        words.append(f"from={member.versions[0]}")
    if member.versions[-1] != known[-1]:
        words.append(f"until={member.versions[-1]}")
    words += [f"{key}={limit}" for key, limit in member.limits.items()]
    if member.values:
        words.append("values=" + "|".join(member.values.values()).replace(" ", ""))
    return " ".join(words)


def rows(owner: Member, path: str, known: list[str]) -> list[str]:
    """`known` are the versions in which the schemas describe the members of `owner`."""
    indent = " " * (path.count(".") + 1 if path else 0)
    lines = []
    unlisted = UNLISTED.get(path, "").split()
    for _, member in sorted(owner.members.items()):
        if member.name in unlisted:
            continue
        lines.append(indent + row(member, known))
        if member.kind.startswith("object"):
            described = sorted({each for it in member.members.values() for each in it.versions})
            lines += rows(member, f"{path}.{member.name}".lstrip("."), described)
    return lines + [f"{indent}{name} any unlisted" for name in unlisted]


def read_versions(repository: Path) -> Member:
    root = Member("")
    for path in git(repository, "ls-tree", "-r", "--name-only", "HEAD", "schemas").splitlines():
        if match := re.fullmatch(r"schemas/([^/]+)/Microsoft\.Compute\.json", path):
            document = json.loads(git(repository, "show", f"HEAD:{path}"))
            resource = document.get("resourceDefinitions", {}).get("virtualMachineScaleSets")
            if resource and match[1] in resource["properties"]["apiVersion"]["enum"]:
                merge(root, "", resource, document["definitions"], match[1])
    return root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="the clone of the schemas")
    parser.add_argument("output", type=Path, help="the file to write")
    arguments = parser.parse_args()

    root = read_versions(arguments.repository)
    if not root.versions:
        parser.error(f"{arguments.repository} holds no schema of scale sets")
    commit, date = git(arguments.repository, "log", "-1", "--format=%h %cs").split()
    lines = [" ".join(root.versions), *rows(root, "", root.versions)]
    text = HEADER.format(commit=commit, date=date) + "\n".join(lines) + "\n"
    arguments.output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
