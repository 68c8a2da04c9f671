use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "upgrade-mode-without-profile",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Flexible scale set without a VM profile cannot upgrade automatically.",
    explanation: "Without a profile, there is no model to upgrade the virtual machines to. The \
        orchestrated resource sends a profile only when `sku_name` is set.",
    errors: &["must contain a VM Profile"],
    sources: &["https://github.com/Azure/azure-cli/issues/30813"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Orchestrated, "sku_name = null\nupgrade_mode = \"Automatic\""),
        Example::fails(
            Base::ArmFlexible,
            r#""sku": null, "properties.virtualMachineProfile": null,
            "properties.upgradePolicy.mode": "Automatic""#,
        ),
        Example::passes(Base::Orchestrated, "upgrade_mode = \"Automatic\""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (mode, lacks_profile) = match set.azurerm {
        Some(tf) => (tf.get("upgrade_mode"), !tf.get("sku_name").is_set().unless_by_default()),
        // The body may update a scale set that has a profile.
        None => (set.upgrade_mode(), Truth::PROBABLY & set.vm.value().is_none()),
    };
    out.when(set.is_flexible() & mode.is("Automatic") & lacks_profile, || {
        Finding::at(mode, format!("{}, but the scale set has no VM profile.", mode.stated()))
            .help("Add a VM profile and a size, or use `Manual`.")
            .fix(Fix::review("Use `Manual`").set(mode, "Manual"))
    });
}
