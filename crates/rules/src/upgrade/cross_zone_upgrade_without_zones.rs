use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "cross-zone-upgrade-without-zones",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Upgrades across zones need a scale set with zones.",
    explanation: "The setting lets a batch span availability zones. The provider refuses it \
        on a regional scale set.",
    errors: &["cross_zone_upgrades_enabled` can only be set to `true` when `zones` is specified"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.enableCrossZoneUpgrade": true"#,
        ),
        Example::passes(
            Base::Arm,
            r#""zones": ["1", "2"],
            "properties.upgradePolicy.rollingUpgradePolicy.enableCrossZoneUpgrade": true"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (across, zones) = (
        set.get("properties.upgradePolicy.rollingUpgradePolicy.enableCrossZoneUpgrade"),
        set.get("zones"),
    );
    let regional = !zones.is_set() & !set.get("placement").is_set();
    out.when(across.is_true() & regional & set.provider_is_witness(), || {
        Finding::at(across, format!("{across} is on, but the scale set has no {zones}."))
            .help("Remove it, or give the scale set zones.")
            .fix(Fix::safe("Remove the setting").remove(across))
    });
}
