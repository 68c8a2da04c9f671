use super::samples::{arm_booting, arm_definition, booting, definition};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "disk-type-disallowed-by-image",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The gallery image definition disallows the OS disk's type.",
    explanation: "A definition can list disk types that its image is not suited for. The provider \
                  does not compare that list with the scale set.",
    errors: &[],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/shared-image-galleries"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            arm_booting!(
                definition,
                r#""vm.storageProfile.osDisk.managedDisk.storageAccountType": "Standard_LRS""#
            ),
        )
        .beside(arm_definition!(r#""disallowed": { "diskTypes": ["Standard_LRS"] }"#)),
        Example::passes(Base::Linux, booting!("azurerm_shared_image.app.id"))
            .beside(definition!(r#"disk_types_not_allowed = ["Standard_LRS"]"#)),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(definition) = set.image.definition.filter(|it| !it.is_data) else { return };
    let disallowed = definition.get("properties.disallowed.diskTypes");
    let kind = set.vm.get("storageProfile.osDisk.managedDisk.storageAccountType");
    out.when(disallowed.any(|each| each.equals(kind)), || {
        let is_free = disallowed.any(|each| each.is("StandardSSD_LRS")).is_no();
        let fix = Fix::review("Use a Standard SSD").note("Its price and speed differ.");
        Finding::at(kind, format!("{}, which {} disallows.", kind.stated(), set.image))
            .help("Use another disk type.")
            .related(disallowed, "The type is disallowed here.")
            .fix(is_free.then(|| fix.set(kind, "StandardSSD_LRS")))
    });
}
