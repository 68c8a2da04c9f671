#!/usr/bin/env python3
"""Regenerates provider-releases.txt and provider-schemas.txt from the azurerm provider's source.

Reads the Go definition of each resource at every release tag. crates/azurerm/src/provider/definition.rs
describes the facts that are written.
"""

import argparse
import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import provider_facts
from golang.interpreter import Scope
from golang.repository import Package, Repository
from golang.syntax import Parser, Unsupported, tokenize

SOURCE = "https://github.com/hashicorp/terraform-provider-azurerm"
# The `provider` block, which is listed like a resource type.
PROVIDER = "azurerm_provider"
RESOURCES = [
    "azurerm_linux_virtual_machine_scale_set",
    "azurerm_windows_virtual_machine_scale_set",
    "azurerm_orchestrated_virtual_machine_scale_set",
    "azurerm_virtual_machine_scale_set",
    "azurerm_virtual_machine_scale_set_extension",
    "azurerm_image",
    "azurerm_shared_image",
    "azurerm_shared_image_gallery",
    "azurerm_shared_image_version",
    "azurerm_marketplace_agreement",
    "azurerm_lb",
    "azurerm_lb_backend_address_pool",
    "azurerm_lb_nat_pool",
    "azurerm_lb_nat_rule",
    "azurerm_lb_outbound_rule",
    "azurerm_lb_probe",
    "azurerm_lb_rule",
    "azurerm_subnet",
    "azurerm_virtual_network",
    "azurerm_monitor_autoscale_setting",
    "azurerm_application_gateway",
    "azurerm_disk_encryption_set",
    "azurerm_key_vault",
    "azurerm_network_security_group",
    "azurerm_network_security_rule",
    "azurerm_public_ip",
    "azurerm_route",
    "azurerm_route_table",
    "azurerm_subnet_nat_gateway_association",
    "azurerm_subnet_network_security_group_association",
    "azurerm_subnet_route_table_association",
    PROVIDER,
]
# The files that map resource types to their definitions, over the provider's history.
REGISTRIES = [("azurerm", "provider.go")] + [
    (f"{root}internal/services/{service}", "registration.go")
    for root in ("", "azurerm/")
    for service in ("compute", "keyvault", "legacy", "loadbalancer", "monitor", "network")
]
REGISTRATION = re.compile(
    r'^\t+"(azurerm_\w+)": +((?:\w+\.)?resource\w+\(\)),', re.IGNORECASE | re.MULTILINE
)

# For each path, starting with the resource type: the releases, by index, in which each fact
# holds. The empty fact is that the path exists.
History = dict[tuple[str, ...], dict[str, set[int]]]


def releases_of(repository: Repository) -> list[str]:
    tags = repository.run("tag", "--sort=version:refname").split()
    return [tag[1:] for tag in tags if re.fullmatch(r"v\d+\.\d+\.\d+", tag)]


def resources_at(repository: Repository, release: str) -> Iterator[tuple[str, dict[str, object]]]:
    for folder, name in REGISTRIES:
        package = Package(repository, f"v{release}", folder)
        if name not in package.blobs:
            continue
        file = repository.file(package.blobs[name])
        for kind, call in REGISTRATION.findall(file.text):
            if kind in RESOURCES:
                yield kind, Scope(package, file, {}).evaluate(Parser(tokenize(call)).expression())
    if provider := provider_at(repository, release):
        yield PROVIDER, provider


def provider_at(repository: Repository, release: str) -> dict[str, object] | None:
    """Runs the function that builds the provider, but for the loops that register resources."""
    for folder in ("internal/provider", "azurerm/internal/provider"):
        package = Package(repository, f"v{release}", folder)
        if release.startswith(("0.", "1.")) or "provider.go" not in package.blobs:
            continue
        file = repository.file(package.blobs["provider.go"])
        name = "azureProvider" if "azureProvider" in file.offsets else "AzureProvider"
        body = file.text[file.text.index("\tp := &schema.Provider{", file.offsets[name]) :]
        scope = Scope(package, file, {"supportLegacyTestSuite": False})
        body = re.sub(r"\tp\.Configure.*", "", body[: body.index("\n\treturn p\n")])
        for statement in Parser(tokenize(body)).statements():
            scope.step(statement)
        return {"Schema": scope.variables["p"]["Schema"]}
    return None


def read_history(repository: Repository, releases: list[str]) -> History:
    history: History = defaultdict(lambda: defaultdict(set))
    for index, release in enumerate(releases):
        try:
            for kind, resource in resources_at(repository, release):
                history[(kind,)][""].add(index)
                for path, facts in provider_facts.resource_facts(resource):
                    for fact in ["", *facts]:
                        history[(kind, *path)][fact].add(index)
        except Unsupported as failure:
            sys.exit(f"v{release} has Go code that this script cannot follow: {failure}")
    return history


def spell(indices: set[int], implied: set[int], releases: list[str]) -> str:
    """The releases as `@first-last,first-`; nothing if they are the implied ones."""
    if indices == implied:
        return ""
    ranges = []
    for _, run in itertools.groupby(enumerate(sorted(indices)), lambda pair: pair[1] - pair[0]):
        members = [index for _, index in run]
        last = "" if members[-1] == len(releases) - 1 else releases[members[-1]]
        ranges.append(f"{releases[members[0]]}-{last}")
    return f"@{','.join(ranges)}"


def schema_lines(history: History, releases: list[str]) -> Iterator[str]:
    for path in sorted(history, key=lambda path: (RESOURCES.index(path[0]), path)):
        facts = history[path]
        exists, parent = facts[""], history.get(path[:-1], {}).get("", set())
        parts = [" " * (len(path) - 1) + path[-1] + spell(exists, parent, releases)]
        parts += [fact + spell(facts[fact], exists, releases) for fact in facts if fact]
        yield "; ".join(parts)


def write(path: Path, title: str, date: str, lines: Iterator[str]) -> None:
    header = [title, f"Source: {SOURCE}, at every tag up to {date}."]
    header.append("Written by scripts/data/provider_schema.py.")
    path.write_text("".join(f"{line}\n" for line in [*(f"# {h}" for h in header), *lines]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help=f"a clone of {SOURCE}, with its tags")
    parser.add_argument("data", type=Path, help="the folder to write to: crates/azurerm/data")
    options = parser.parse_args()

    repository = Repository(options.repository)
    releases = releases_of(repository)
    date = repository.run("log", "-1", "--format=%cs", f"v{releases[-1]}").strip()
    history = read_history(repository, releases)
    if lost := [kind for kind in RESOURCES if len(releases) - 1 not in history[(kind,)][""]]:
        sys.exit(f"v{releases[-1]} does not register {', '.join(lost)} where it is looked for")

    majors = itertools.groupby(releases, lambda release: release.split(".")[0])
    write(
        options.data / "provider-releases.txt",
        "Every release of the azurerm provider, one major version a line.",
        date,
        (" ".join(line) for _, line in majors),
    )
    write(
        options.data / "provider-schemas.txt",
        "Resource schemas of azurerm, in the format that src/provider/definition.rs describes.",
        date,
        schema_lines(history, releases),
    )


if __name__ == "__main__":
    main()
