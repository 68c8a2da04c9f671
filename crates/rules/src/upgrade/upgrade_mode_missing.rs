use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "upgrade-mode-missing",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "A Uniform scale set has no upgrade mode.",
    explanation: "Azure has been reported to refuse a request without one, although newer API \
        versions may default to `Manual`. Setting the mode explicitly works on all versions.",
    errors: &["Required parameter 'upgradePolicy.mode' is missing"],
    sources: &["https://github.com/Azure/azure_preview_modules/issues/259"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""properties.upgradePolicy": null"#),
        Example::passes(Base::ArmFlexible, r#""properties.upgradePolicy": null"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mode = set.upgrade_mode();
    out.when(!mode.is_set() & !set.is_flexible() & set.azurerm.is_none(), || {
        Finding::at(mode, format!("The scale set has no {mode}."))
            .help("Set it to `Manual`, `Automatic` or `Rolling`.")
            .fix(Fix::review("Use Manual upgrades").set(mode, "Manual"))
    });
}
