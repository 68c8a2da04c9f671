use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "flexible-without-fault-domain-count",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Flexible scale set needs `platformFaultDomainCount`.",
    explanation: "Flexible mode has no default for it. A value of 1 spreads the instances as \
                  widely as possible, and works with or without zones.",
    errors: &["Required parameter 'platformFaultDomainCount' is missing"],
    sources: &["https://github.com/Azure/azure-rest-api-specs/issues/27029"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::ArmFlexible, r#""properties.platformFaultDomainCount": null"#),
        Example::passes(Base::Arm, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (domains, mode) =
        (set.get("properties.platformFaultDomainCount"), set.get("properties.orchestrationMode"));
    out.when(set.is_flexible() & !domains.is_set() & set.azurerm.is_none(), || {
        Finding::at(mode, format!("{}, which needs {domains}.", mode.stated()))
            .help("Set it to 1, unless you need fixed fault domains.")
            .fix(Fix::safe("Use one fault domain").set(domains, 1))
    });
}
