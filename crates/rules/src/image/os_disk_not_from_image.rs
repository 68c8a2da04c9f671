use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-disk-not-from-image",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The OS disk of a scale set can only be created from its image.",
    explanation: "Every instance gets a new copy of the image. `Attach` and the other options are \
        for single VMs. To boot from an existing disk, publish it as a specialized gallery image.",
    errors: &[
        "Required parameter 'osDisk.createOption' is missing",
        "Cannot attach an existing OS disk if the VM is created from a platform or user image",
    ],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.createOption": "Attach""#),
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_os_disk {
              create_option     = "Empty"
              managed_disk_type = "Standard_LRS"
            }"#,
        ),
        Example::passes(Base::Arm, r#""vm.storageProfile.osDisk.createOption": "fromImage""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let option = set.vm.get("storageProfile.osDisk.createOption");
    // In a template, the schema reports a value that is not allowed at all.
    let is_other = match set.azurerm {
        Some(_) => option.text().is(|text| !text.eq_ignore_ascii_case("FromImage")),
        None => option.is_one_of(&["Attach", "Empty", "Copy", "Restore"]),
    };
    out.when(is_other, || {
        Finding::at(
            option,
            format!("{}, but a scale set supports only `FromImage`.", option.stated()),
        )
        .help("Use `FromImage`.")
        .fix(Fix::review("Create the disk from the image").set(option, "FromImage"))
    });
}
