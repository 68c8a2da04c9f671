"""Turns a resource, as the provider's Go code declares it, into the facts of the data file."""

import re
from collections.abc import Iterator
from typing import Any

from golang.interpreter import Function, Symbol
from golang.syntax import Unsupported

Path = tuple[str, ...]

TYPES = {
    "TypeString": "string",
    "TypeInt": "integer",
    "TypeFloat": "number",
    "TypeBool": "bool",
    "TypeList": "list",
    "TypeSet": "list",
    "TypeMap": "map",
}
FLAGS = {
    "Required": "required",
    "Computed": "computed",
    "ForceNew": "replaces",
    "Sensitive": "sensitive",
    "Deprecated": "deprecated",
}
COUNTS = {"MinItems": "fewest", "MaxItems": "most"}
RELATIONS = {
    "ConflictsWith": "conflicts",
    "ExactlyOneOf": "exactly-one",
    "AtLeastOneOf": "at-least-one",
    "RequiredWith": "needs",
}
# Validators whose code is not followed, by name, with what they demand.
NAMED = {
    # Of an ID, this minds only the letter case of the type.
    "DiskEncryptionSetID": ["not-empty", "id=diskEncryptionSets"],
    "DiskSizeGB": ["min=0", "max=32767"],
    "ISO8601Duration": ["format=duration"],
    "ISO8601DurationBetween": ["format=duration"],
    "IsRFC3339Time": ["format=time"],
    "IsUUID": ["format=uuid"],
    "NestedItemId": ["format=vault-url"],
    "OrchestratedDomainNameLabel": ["format=domain-label"],
    "OrchestratedVirtualMachineScaleSetPublicIPSku": [
        "one-of=Basic_Global|Basic_Regional|Standard_Global|Standard_Regional"
    ],
    "OrchestratedVirtualMachineScaleSetSku": ["format=size-or-mix"],
    "PortNumber": ["min=1", "max=65535"],
    "PortNumberOrZero": ["min=0", "max=65535"],
    "IsPortNumber": ["min=1", "max=65535"],
    "RFC3339Time": ["format=time"],
    "RuleName": ["format=rule-name"],
    "SkuProfileVMSizeName": ["format=mix-size"],
    "SpotMaxPrice": ["format=spot-price"],
    "VaultName": ["format=vault-name"],
    "Validate": ["format=tags"],
    "ValidateKeyVaultChildId": ["format=vault-url"],
    "ValidateName": ["format=resource-group"],
    "validateAzureRMTags": ["format=tags"],
    "ValidateResourceGroupName": ["format=resource-group"],
    "validateResourceGroupName": ["format=resource-group"],
}
# Validators that refuse an empty string. What else they demand, platform rules check.
NOT_EMPTY = re.compile(
    r"NoEmptyStrings|StringIsNotEmpty|StringIsBase64|ValidateResourceID"
    r"|(Validate)?(SSHKey|(Linux|Windows)ComputerNamePrefix)|VirtualMachineName|EnhancedValidate"
    r"|validate(AdminUsername|PasswordComplexity)(Linux|Windows)"
)


def resource_facts(resource: dict[str, Any]) -> Iterator[tuple[Path, list[str]]]:
    """Each attribute and block of a resource, with its facts."""
    yield from block_facts(resource, ())
    if "id" not in resource["Schema"]:
        yield ("id",), ["read-only"]
    if timeouts := resource.get("Timeouts"):
        yield ("timeouts",), ["block", "most=1"]
        for operation in timeouts:
            yield ("timeouts", operation.lower()), ["string"]


def block_facts(block: dict[str, Any], parent: Path) -> Iterator[tuple[Path, list[str]]]:
    for name, schema in block["Schema"].items():
        path = (*parent, name)
        if not isinstance(schema, dict):
            raise Unsupported(f"{'.'.join(path)}: {schema}")
        if schema.get("Removed"):
            continue
        element = schema.get("Elem")
        if not (schema.get("Required") or schema.get("Optional")):
            yield path, ["read-only"]
        elif isinstance(element, dict) and "Schema" in element and schema["Type"].name != "TypeMap":
            either = getattr(schema.get("ConfigMode"), "name", "") == "SchemaConfigModeAttr"
            yield path, ["block", *(["or-attribute"] if either else []), *common_facts(schema)]
            yield from block_facts(element, path)
        else:
            yield path, [*value_facts(schema), *common_facts(schema)]


def common_facts(schema: dict[str, Any]) -> Iterator[str]:
    if schema["Type"].name == "TypeSet":
        yield "set"
    for field in (*FLAGS, *COUNTS, *RELATIONS):
        value = schema.get(field)
        if isinstance(value, Symbol | Unsupported) and field != "Deprecated":
            raise Unsupported(f"{field}: {value}")
        if not value or (field == "Required" and "DefaultFunc" in schema):
            continue
        if field in RELATIONS:
            yield f"{RELATIONS[field]}={'|'.join(sorted(p.replace('.0.', '.') for p in value))}"
        else:
            yield FLAGS.get(field) or f"{COUNTS[field]}={value}"


def value_facts(schema: dict[str, Any]) -> list[str]:
    kind = TYPES[schema["Type"].name]
    element = schema.get("Elem")
    if kind == "list":
        return [kind, *value_facts(element)]
    checks = demands(schema.get("ValidateFunc") or schema.get("ValidateDiagFunc"))
    if kind == "map":
        item = element.get("Type") if isinstance(element, dict) else element
        return [kind, TYPES[item.name] if item else "string", *checks]
    return [kind, *checks]


def demands(validator: object) -> list[str]:
    """What a validator demands of a value. One that is not understood demands nothing."""
    if isinstance(validator, Function | Symbol) and validator.name in NAMED:
        return NAMED[validator.name]
    match validator:
        case Function(name) | Symbol(name) if NOT_EMPTY.fullmatch(name):
            return ["not-empty"]
        case Function("ValidateNestedItemID"):
            wanted = validator.scope.variables
            form = "vault-secret-url" if wanted["nestedItemType"] == "secrets" else "vault-url"
            versioned = wanted["versionType"] == Symbol("VersionTypeVersioned")
            return [f"format={form}"] if versioned else []
        case Symbol("AsGeneratedID", [Function(parser) | Symbol(parser)]):
            # It stands in for the validator that was named after the ID.
            former = parser.removeprefix("Parse").removesuffix("Insensitively")
            return NAMED.get(former, ["not-empty"])
        case Function(name) if re.fullmatch(r"Validate\w+ID", name):
            return id_facts(validator.scope.file.text)
        case Function():
            try:
                return demands(validator(Symbol("value"), Symbol("key")))
            except (Unsupported, TypeError):
                return []
        case Symbol("All" | "ToDiagFunc", parts):
            return [fact for part in parts for fact in demands(part)]
        case Symbol("StringInSlice", [list(values), bool(any_case)]):
            if all(isinstance(value, str) for value in values):
                return [f"one-of={'|'.join(sorted(set(values)))}", *["any-case"] * any_case]
        case Symbol("StringDoesNotContainAny", ["/"]):
            return ["format=no-slash"]
        case Symbol("IntInSlice", [list(values)]):
            return [f"one-of={'|'.join(map(str, sorted(values)))}"]
        case Symbol(
            "IntBetween" | "FloatBetween", [int(low) | float(low), int(high) | float(high)]
        ):
            return [f"min={low}", f"max={high}"]
        case Symbol("IntAtLeast" | "FloatAtLeast", [int(low) | float(low)]):
            return [f"min={low}"]
        case Symbol("IntAtMost", [int(high)]):
            return [f"max={high}"]
    return []


def id_facts(source: str) -> list[str]:
    """The resource type of an ID, from the file that parses it, if that is by exact segments."""
    prefix = "/subscriptions/%s/resourceGroups/%s/providers/"
    forms = re.findall(rf'fmtString := "{prefix}(.+)"', source)
    is_exact = "resourceids.StaticSegment(" in source and "Insensitively(v)" not in source
    if not is_exact or len(forms) != 1:
        return []
    return ["not-empty", f"id={forms[0].replace('/%s', '')}"]
