use super::setting::{is_sent, moving, walk};
use super::{SCHEMAS, api_version};
use crate::data::arm_schema::Member;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "property-not-in-api-version",
    summary: "A property does not exist in the resource's API version.",
    explanation: "Azure validates a request against its API version, and refuses properties from \
        other versions. Some properties work before the version that first lists them, so this is \
        an error only for those that Azure is reported to refuse.",
    errors: &[
        "Could not find member '…' on object of type '…'",
        "ResourceIdentity property identityIds is deprecated",
    ],
    sources: &[
        "https://github.com/Azure/azure-cli/issues/18855",
        "https://github.com/Azure/azure-sdk-for-net/issues/37855",
        "https://github.com/MicrosoftDocs/azure-docs/issues/19272",
        "https://github.com/MicrosoftDocs/azure-docs/issues/68377",
        SCHEMAS,
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""apiVersion": "2019-03-01", "properties.orchestrationMode": "Uniform""#,
        ),
        Example::fails(
            Base::Arm,
            r#""apiVersion": "2018-10-01", "properties.scaleInPolicy.forceDeletion": true"#,
        ),
        Example::fails(Base::Arm, r#""properties.upgradePolicy.automaticOSUpgrade": false"#),
        Example::fails(
            Base::File("main.tf"),
            r#"
            resource "azapi_resource" "this" {
              type = "Microsoft.Compute/virtualMachineScaleSets@2019-03-01"
              name = "example"
              body = { properties = { orchestrationMode = "Uniform" } }
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""identity": { "type": "UserAssigned", "identityIds":
              ["[resourceId('Microsoft.ManagedIdentity/userAssignedIdentities', 'app')]"] }"#,
        ),
        Example::passes(
            Base::Arm,
            r#""apiVersion": "2025-04-01", "sku.name": "Standard_D16ds_v5",
            "vm.storageProfile.osDisk": { "caching": "ReadOnly", "diffDiskSettings":
              { "option": "Local", "placement": "ResourceDisk", "enableFullCaching": true } }"#,
        ),
        Example::passes(
            Base::Arm,
            r#""apiVersion": "2020-06-01", "properties.orchestrationMode": "Uniform""#,
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

/// Properties that Azure is reported to refuse in older versions, each with a later version.
/// The mode is reported refused only up to 2019-03-01, well before its schema has it.
const REFUSED_BEFORE: [(&str, &str); 2] =
    [("orchestrationMode", "2019-07-01"), ("patchSettings", "2020-06-01")];

/// Azure is on record as accepting `orchestrationMode: Uniform` from this version on.
const FIRST_WITH_UNIFORM: &str = "2020-06-01";

/// Azure's guide to ephemeral disks uses this property in a version before its schema has it.
const DOCUMENTED_FROM: (&str, &str) = ("enableFullCaching", "2025-04-01");

/// The property that Azure is reported to refuse in newer versions.
const REFUSED_AFTER: &str = "identityIds";

/// Properties that working templates use outside the versions that list them.
const WORK_ANYWAY: [&str; 5] =
    ["diskSizeGB", "enableAutomaticUpgrade", "forceUpdateTag", "id", "publicIPPrefix"];

/// Where a property that was dropped has gone.
const SUCCESSORS: [(&str, &str); 2] = [
    (
        "automaticOSUpgrade",
        "properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade",
    ),
    ("additionalCapabilities", "properties.additionalCapabilities"),
];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    let Some(version) = api_version::of(resource) else { return };
    let mut too_new = Vec::new();
    let mut enough = "";
    walk(resource, &mut |setting| {
        // Azure looks a name up before it reads the value, so a null is refused too.
        let members = setting.value.members();
        for (key, _) in members.iter().filter(|(_, value)| value.is_null()) {
            let Some(member) = setting.schema.and_then(|schema| schema.member(key)) else {
                continue;
            };
            if let Some(first) = later_start(Some(member), version)
                && later_start(setting.schema, version).is_none()
                && resource.terraform.is_none()
            {
                enough = enough.max(first);
                too_new.push((setting.field().member(key), member.name, first));
            }
        }
        let Some(schema) = setting.schema.filter(|_| !setting.is_item()) else { return };
        if let Some(first) = later_start(setting.schema, version) {
            enough = enough.max(first);
            let mut owners = std::iter::successors(setting.owner, |(owner, _)| owner.owner);
            if owners.all(|(owner, _)| later_start(owner.schema, version).is_none()) {
                too_new.push((setting.field(), schema.name, first));
            }
        } else if let Some(last) = schema.last_version().filter(|last| version[..10] > last[..10])
            && !WORK_ANYWAY.contains(&schema.name)
        {
            dropped(resource, setting.field(), schema.name, last, out);
        }
    });
    for (field, name, first) in too_new {
        let is_refused =
            REFUSED_BEFORE.iter().any(|&(refused, before)| refused == name && version < before);
        let is_accepted = field.is("Uniform") & (version >= FIRST_WITH_UNIFORM);
        let fails = is_sent(field) & api_version::is_described(resource) & !is_accepted.holds();
        out.when(fails & (Truth::PROBABLY | is_refused), || {
            let message = format!(
                "{field} was added in API version {first}, but this resource uses {}.",
                quoted(version)
            );
            Finding::at(field, message)
                .help("Raise the API version, or remove the property.")
                .related(api_version::place(resource), "The API version is set here.")
                .fix(api_version::changing(resource, enough))
        });
    }
}

/// The first version that has a setting, if that is after `version`.
fn later_start(schema: Option<&'static Member>, version: &str) -> Option<&'static str> {
    let schema = schema.filter(|it| !WORK_ANYWAY.contains(&it.name))?;
    let (early, from) = DOCUMENTED_FROM;
    let first = if schema.name == early { from } else { schema.first_version()? };
    (version < &first[..10]).then_some(first)
}

fn dropped<'a>(
    resource: Resource<'a>,
    field: Field<'a>,
    name: &str,
    last: &str,
    out: &mut Findings<'a>,
) {
    let successor =
        SUCCESSORS.iter().find(|(old, _)| *old == name).map(|(_, new)| resource.get(new));
    let advice = match name {
        REFUSED_AFTER => "Make each ID a key of `userAssignedIdentities`, with `{}` as its value.",
        _ => "Use its replacement.",
    };
    out.when(is_sent(field) & (Truth::PROBABLY | (name == REFUSED_AFTER)), || {
        Finding::at(field, format!("{field} was removed after API version {last}."))
            .help(successor.map_or(advice.into(), |new| format!("Use {new} instead.")))
            .related(api_version::place(resource), "The API version is set here.")
            .fix(successor.and_then(|new| moving(field, new)))
    });
}
