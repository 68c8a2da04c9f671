use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "request-incomplete",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A scale set with a VM profile has no size or no network interface.",
    explanation: "Both are required to create a scale set. A request body that only updates an \
        existing scale set may leave them out.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.networkProfile": null"#),
        Example::fails(Base::Arm, r#""sku": null"#),
        Example::passes(Base::Arm, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The provider's schema requires both, or drops the profile.
    let creates = set.vm.get("storageProfile.osDisk").is_set() & set.azurerm.is_none();
    for needed in [set.get("sku.name"), set.interface_list()] {
        out.when(creates & !needed.is_set().unless_by_default(), || {
            Finding::at(set, format!("The scale set has a VM profile, but no {needed}."))
                .help("Add it, unless this only updates an existing scale set.")
        });
    }
}
