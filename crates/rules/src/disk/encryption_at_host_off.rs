use crate::data::sizes::Size;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "encryption-at-host-off",
    stage: Stage::Runtime,
    summary: "Temporary disks and disk caches are not encrypted at the host.",
    explanation: "Managed disks are always encrypted in storage. Encryption at host also covers \
        the data stored on the host that runs the instance.",
    sources: &[CHECKOV],
    examples: &[
        Example::fails(Base::Linux, ""),
        Example::fails(Base::Arm, ""),
        Example::passes(Base::Linux, "encryption_at_host_enabled = true"),
    ],
    ..Rule::advice(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let flag = set.vm.get("securityProfile.encryptionAtHost");
    // Azure Disk Encryption and confidential disks take its place.
    let kinds = ["AzureDiskEncryption", "AzureDiskEncryptionForLinux"];
    let encrypts_inside = set.extensions().any(|it| it.get("type").is_one_of(&kinds).holds());
    let is_possible =
        Truth::all(set.sizes().map(|(_, size)| size.is(Size::takes_encryption_at_host)))
            & set.offers(flag, "2020-06-01", v(2, 27, 0))
            & !set.is_confidential()
            & !encrypts_inside;
    out.when(set.vm.is_set() & !flag.is_true() & is_possible, || {
        let fix = Fix::review("Encrypt at the host")
            .note("The subscription must be registered for the `EncryptionAtHost` feature.")
            .set(flag, true);
        let message =
            format!("{flag} is off, so temporary disks and caches are not encrypted at the host.");
        Finding::at(flag, message).help("Set it to `true`.").fix(fix)
    });
}
