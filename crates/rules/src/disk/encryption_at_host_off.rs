use crate::data::sizes::Size;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "encryption-at-host-off",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Temporary disks and disk caches are not encrypted at the host.",
    explanation: "Managed disks are always encrypted in storage. Encryption at host also covers \
        the data stored on the host that runs the instance.",
    errors: &[],
    sources: &[CHECKOV],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, ""),
        Example::fails(Base::Arm, ""),
        Example::passes(Base::Linux, "encryption_at_host_enabled = true"),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let flag = set.vm.get("securityProfile.encryptionAtHost");
    // Azure Disk Encryption and confidential disks take its place.
    let encrypts_inside = set.extensions().any(|extension| {
        extension
            .get("type")
            .is_one_of(&["AzureDiskEncryption", "AzureDiskEncryptionForLinux"])
            .holds()
    });
    let is_possible =
        Truth::all(set.sizes().map(|(_, size)| size.is(Size::takes_encryption_at_host)))
            & set.offers(flag, "2020-06-01", v(2, 27, 0))
            & !set.is_confidential()
            & !encrypts_inside;
    out.when(set.vm.is_set() & !flag.is_true() & is_possible, || {
        let fix = Fix::review("Encrypt at the host")
            .note("The subscription must be registered for the `EncryptionAtHost` feature.")
            .set(flag, true);
        Finding::at(
            flag,
            format!("{flag} is off, so temporary disks and caches are not encrypted at the host."),
        )
        .help("Set it to `true`.")
        .fix(fix)
    });
}
