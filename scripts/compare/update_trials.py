"""A change, an addition and a removal of each attribute and block of the scale set resources.

Bodies are in Terraform's JSON syntax. A trial's two sides are merge patches on its resource's base.
"""

from collections.abc import Iterator
from typing import NamedTuple

from attribute_values import GROUP, KEYS, RESOURCES, VAULT, Tree, ids
from mock_azure import merged
from offline import Json

KINDS = dict(zip(["linux", "windows", "orchestrated", "legacy"], RESOURCES, strict=True))
Keys = tuple[str, ...]

ACCOUNT = {"admin_username": "operatoraa", "admin_password": "Made-up-17aa"}
ACCOUNT |= {"computer_name_prefix": "aa"}
LINUX_ACCOUNT = ACCOUNT | {"disable_password_authentication": False}
ADDRESS = {"name": "aa", "primary": True, "subnet_id": ids("Network/virtualNetworks/a/subnets")[0]}
INTERFACE = {"name": "aa", "primary": True, "ip_configuration": ADDRESS}
UBUNTU = {"publisher": "Canonical", "offer": "0001-com-ubuntu-server-jammy", "version": "latest"}
UBUNTU |= {"sku": "22_04-lts-gen2"}
WINDOWS = {"publisher": "MicrosoftWindowsServer", "offer": "WindowsServer", "version": "latest"}
WINDOWS |= {"sku": "2022-datacenter-g2"}
PLACE = {"resource_group_name": "a", "location": "westeurope"}
CURRENT = PLACE | {
    "instances": 2,
    "network_interface": INTERFACE,
    "os_disk": {"caching": "ReadOnly", "storage_account_type": "Standard_LRS"},
    "source_image_reference": UBUNTU,
}
UNIFORM = CURRENT | {"sku": "Standard_D2s_v5"}
BASES: dict[str, Json] = {
    "linux": UNIFORM | LINUX_ACCOUNT,
    "windows": UNIFORM | ACCOUNT | {"source_image_reference": WINDOWS},
    "orchestrated": CURRENT
    | {"sku_name": "Standard_D2s_v5", "platform_fault_domain_count": 1}
    | {"os_profile": {"linux_configuration": LINUX_ACCOUNT}},
    "legacy": PLACE
    | {
        "upgrade_policy_mode": "Manual",
        "sku": {"name": "Standard_D2s_v5", "capacity": 2},
        "os_profile": ACCOUNT,
        "network_profile": INTERFACE,
        "storage_profile_image_reference": UBUNTU,
        "storage_profile_os_disk": {"create_option": "FromImage", "caching": "ReadOnly"}
        | {"managed_disk_type": "Standard_LRS"},
    },
}

HEALTH = {"name": "aa", "publisher": "Microsoft.ManagedServices", "type": "ApplicationHealthLinux"}
HEALTH |= {"type_handler_version": "1.0", "settings": '{"protocol":"tcp","port":80}'}
PROBE = {"health_probe_id": ids("Network/loadBalancers/a/probes")[0]}
POLICY = {f"max_{it}_instance_percent": 20 for it in ("batch", "unhealthy", "unhealthy_upgraded")}
ROLLING: Json = {"upgrade_mode": "Rolling"}
ROLLING |= {"rolling_upgrade_policy": POLICY | {"pause_time_between_batches": "PT0S"}}
OS_UPGRADES = {"disable_automatic_rollback": False, "enable_automatic_os_upgrade": True}

# Attributes that cannot stand beside all the others, as `attribute_values` has them do.
MORE: Tree = {
    "source_image_id": ids("Compute/images"),
    "capacity_reservation_group_id": ids("Compute/capacityReservationGroups"),
    "resilient_vm_creation_enabled": (False, True),
    "resilient_vm_deletion_enabled": (False, True),
}


def health_signal(resource: str) -> Json:
    return {"extension": HEALTH} if resource == "orchestrated" else PROBE


def mode(resource: str, name: str) -> Json:
    """What puts a resource in an upgrade mode."""
    if name == "Manual":
        return {}
    own = ROLLING if name == "Rolling" else {"upgrade_mode": name}
    if resource == "legacy":
        return {"upgrade_policy_mode": name} | PROBE
    return own | health_signal(resource)


def companions(resource: str, path: Keys) -> Json:
    """What the provider demands beside an attribute, or what makes it matter."""
    spot = {"priority": "Low" if resource == "legacy" else "Spot", "eviction_policy": "Delete"}
    zones = {"zones": ["1", "2"]}
    ultra: Json = {"additional_capabilities": {"ultra_ssd_enabled": True}} | zones
    ultra |= {"data_disk": {"storage_account_type": "UltraSSD_LRS", "caching": "None"}}
    key = {"admin_ssh_key": {"username": "operatoraa", "public_key": KEYS[0]}}
    needs: dict[str, Json] = {
        **dict.fromkeys(["max_bid_price", "eviction_policy", "priority_mix", "spot_restore"], spot),
        **dict.fromkeys(["zone_balance", "cross_zone_upgrades_enabled"], zones),
        **{f"ultra_ssd_disk_{it}_read_write": ultra for it in ("iops", "mbps")},
        "maximum_surge_instances_enabled": zones
        if resource == "orchestrated"
        else {"overprovision": False},
        "automatic_instance_repair": health_signal(resource),
        "automatic_os_upgrade_policy": {"automatic_os_upgrade_policy": OS_UPGRADES},
        "security_encryption_type": {"vtpm_enabled": True, "secure_boot_enabled": True},
        "disable_password_authentication": key if resource == "linux" else {},
        "identity": {
            "identity": {"identity_ids": [f"{GROUP}ManagedIdentity/userAssignedIdentities/aa"]}
        },
        "secret": nested(path[: path.index("secret") + 1], {"key_vault_id": VAULT[0]})
        if "secret" in path
        else {},
        "capacity_reservation_group_id": {"single_placement_group": False},
        "source_image_id": {"source_image_reference": None},
    }
    found: Json = {}
    for name in path:
        found |= needs.get(name, {})
    return found


class Trial(NamedTuple):
    resource: str
    # Such as `change os_disk.caching`.
    title: str
    before: Json
    after: Json


def nested(path: Keys, value: object) -> Json:
    return {path[0]: nested(path[1:], value) if path[1:] else value}


def overlaid(first: Json, second: Json) -> Json:
    """Two merge patches as one."""
    both = first | second
    for key, value in second.items():
        if isinstance(value, dict) and isinstance(first.get(key), dict):
            both[key] = overlaid(first[key], value)
    return both


def least(tree: Tree, schema: Json) -> Json:
    """The smallest valid block."""
    blocks, attributes = schema.get("block_types", {}), schema.get("attributes", {})
    body = {name: tree[name][0] for name, it in attributes.items() if it.get("required")}
    required = (name for name, block in blocks.items() if block.get("min_items"))
    return body | {name: least(tree[name], blocks[name]["block"]) for name in required}


def trials(resource: str, schema: Json) -> Iterator[Trial]:
    def walk(tree: Tree, schema: Json, base: Json, outer: Keys, setting: Json) -> Iterator[Trial]:
        blocks, attributes = schema.get("block_types", {}), schema.get("attributes", {})
        for name, value in tree.items():
            path = (*outer, name)
            around = overlaid(setting, companions(resource, path))

            def trial(
                verb: str, old: object, new: object, path: Keys = path, around: Json = around
            ) -> Trial:
                before, after = (overlaid(around, nested(path, it)) for it in (old, new))
                return Trial(resource, f"{verb} {'.'.join(path)}", before, after)

            if name in blocks:
                own = blocks[name]["block"]
                block = {} if name in base else least(value, own)
                if not blocks[name].get("min_items") and name not in base:
                    yield from (trial("add", None, block), trial("remove", block, None))
                inside = overlaid(setting, nested(path, block))
                yield from walk(value, own, base.get(name, {}), path, inside)
            elif name in attributes and path != ("name",):
                if value[0] != value[1]:
                    yield trial("change", *value)
                if attributes[name].get("optional") and name not in base:
                    yield from (trial("add", None, value[1]), trial("remove", value[1], None))

    return walk(RESOURCES[KINDS[resource]] | MORE, schema, BASES[resource], (), {})


def body(resource: str, mode_name: str, side: Json) -> Json:
    return merged(merged(BASES[resource], mode(resource, mode_name)), side)
