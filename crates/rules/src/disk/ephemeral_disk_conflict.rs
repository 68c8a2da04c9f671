use super::samples::ephemeral;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ephemeral-disk-conflict",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An ephemeral OS disk does not support deallocation or Azure Disk Encryption.",
    explanation: "The disk is lost when its instance leaves the host, so evicted Spot instances \
                  have to be deleted. Use encryption at host instead of Azure Disk Encryption.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/ephemeral-os-disks",
        "https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/2579",
        azurerm!("pull/17226"),
    ],
    check: Check::ScaleSet(check).and(&[EXTENSION
        .when(&[EPHEMERAL])
        .forbids(is(".type", "AzureDiskEncryptionForLinux|AzureDiskEncryption"))
        .says("Azure Disk Encryption does not support an ephemeral OS disk.")
        .help("Use encryption at host, or a managed OS disk.")
        .fixes(&[review("Use a managed OS disk").remove("1")])
        .sample(r#"".publisher": "Microsoft.Azure.Security""#)]),
    examples: &[
        Example::fails(
            Base::Arm,
            ephemeral!(r#", "vm.priority": "Spot", "vm.evictionPolicy": "Deallocate""#),
        ),
        Example::fails(Base::Arm, ephemeral!(r#", "vm.priority": "Spot""#)),
        Example::passes(
            Base::Arm,
            ephemeral!(r#", "vm.priority": "Spot", "vm.evictionPolicy": "Delete""#),
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (ephemeral, policy) = (set.ephemeral_disk(), set.vm.get("evictionPolicy"));
    // Azure's default is to deallocate. The provider demands a policy itself.
    let by_default = !policy.is_set() & set.azurerm.is_none() & Truth::PROBABLY;
    out.when(ephemeral.is_set() & set.is_spot() & (policy.is("Deallocate") | by_default), || {
        Finding::at(
            policy,
            format!(
                "{}, but an instance with an ephemeral OS disk cannot be deallocated.",
                policy.stated()
            ),
        )
        .related(ephemeral, "This makes the disk ephemeral.")
        .help("Set it to `Delete`.")
        .fix(Fix::review("Delete evicted instances").set(policy, "Delete"))
    });
}
