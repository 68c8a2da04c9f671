use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "network-api-version-mismatch",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Flexible scale set needs `networkApiVersion`, and a Uniform one refuses it.",
    explanation: "It sets the network API version that Azure uses to create the network \
                  interfaces of Flexible instances. The allowed values are `2020-11-01` and \
                  `2022-11-01`.",
    errors: &["Could not find member 'networkApiVersion'"],
    sources: &[
        "https://github.com/Azure/azure-cli/issues/17830",
        "https://github.com/Azure/azure-powershell/issues/15331",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::ArmFlexible, r#""vm.networkProfile.networkApiVersion": null"#),
        Example::fails(Base::Arm, r#""vm.networkProfile.networkApiVersion": "2020-11-01""#),
        Example::passes(Base::ArmFlexible, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if set.azurerm.is_some() {
        return;
    }
    let (version, mode) =
        (set.vm.get("networkProfile.networkApiVersion"), set.get("properties.orchestrationMode"));
    let is_other =
        version.is_set() & !version.is_one_of(&["2020-11-01", "2022-11-01"]) & Truth::PROBABLY;
    out.when(
        set.is_flexible() & set.interface_list().is_set() & (!version.is_set() | is_other),
        || {
            Finding::at(
                version,
                format!("A Flexible scale set needs {version} to be `2020-11-01` or `2022-11-01`."),
            )
            .related(mode, "The mode is set here.")
            .help(
                "Set it to `2020-11-01`, which works in every API version that has Flexible mode.",
            )
            .fix(Fix::safe("Use network API 2020-11-01").set(version, "2020-11-01"))
        },
    );
    out.when(version.is_set() & set.is_uniform(), || {
        Finding::at(version, format!("{version} is only for Flexible scale sets."))
            .related(mode, "The mode is set here.")
            .help("Remove it.")
            .fix(Fix::safe("Remove the setting").remove(version))
    });
}
