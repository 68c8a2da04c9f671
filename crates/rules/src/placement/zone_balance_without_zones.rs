use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "zone-balance-without-zones",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Zone balance needs a scale set with several zones.",
    explanation: "The provider refuses zone balance without zones, and Azure's documentation \
        requires more than one zone.",
    errors: &["`zone_balance` can only be set to `true` when"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, "zone_balance = true"),
        Example::fails(Base::Arm, r#""zones": ["1"], "properties.zoneBalance": true"#),
        Example::passes(Base::Linux, "zone_balance = true\nzones = [\"1\", \"2\"]"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (balance, zones) = (set.get("properties.zoneBalance"), set.get("zones"));
    let too_few =
        zones.count().is(|count| Truth::from(count == 0) | (Truth::PROBABLY & (count == 1)));
    out.when(
        balance.is_true() & too_few & set.vm.is_set() & !set.get("placement").is_set(),
        || {
            Finding::at(
                balance,
                format!("{balance} is on, but the scale set does not have several {zones}."),
            )
            .related(zones, "The zones are set here.")
            .help("Remove it, or list at least two zones.")
            .fix(Fix::review("Remove the setting").remove(balance))
        },
    );
}
