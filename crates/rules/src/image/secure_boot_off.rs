use crate::data::Generation;
use crate::data::sizes::Size;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "secure-boot-off",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "The instances could use secure boot, but do not.",
    explanation: "With Trusted Launch and secure boot, an instance starts only signed boot \
        loaders, kernels and drivers. This rule reports only marketplace images and sizes that \
        support it.",
    errors: &[],
    sources: &[PSRULE],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, ""),
        Example::fails(Base::Arm, ""),
        Example::passes(Base::Linux, "secure_boot_enabled = true"),
        Example::passes(Base::Orchestrated, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let security = set.vm.get("securityProfile");
    let (kind, secure_boot) =
        (security.get("securityType"), security.get("uefiSettings.secureBootEnabled"));
    let fits = |size: Size| size.boots(Generation::V2) && !size.lacks_trusted_launch();
    let is_possible =
        set.image.marketplace().is(|image| {
            image.generation() == Some(Generation::V2) && !image.predates_trusted_launch()
        }) & Truth::all(set.sizes().map(|(_, size)| size.is(fits)))
            & set.offers(secure_boot, "2020-12-01", v(2, 88, 0));
    out.when(!secure_boot.is_true() & is_possible, || {
        let mut fix = Fix::review("Turn secure boot on")
            .note("Unsigned kernel modules, such as some GPU drivers, no longer load.")
            .set(secure_boot, true);
        if set.azurerm.is_none() && !kind.is_one_of(&["TrustedLaunch", "ConfidentialVM"]).holds() {
            fix = fix.set(kind, "TrustedLaunch");
        }
        Finding::at(
            secure_boot,
            format!("{secure_boot} is off, though the image and the size support it."),
        )
        .help("Use Trusted Launch with secure boot.")
        .fix(fix)
    });
}
