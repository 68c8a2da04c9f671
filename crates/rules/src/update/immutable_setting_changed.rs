use super::wording::{ARM, UPGRADE_GUIDE, refused, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "immutable-setting-changed",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "Some settings cannot be changed after the scale set is created.",
    explanation: "Azure refuses to change the orchestration mode, the number of fault domains, \
        the priority, the type of the OS disk and the type of an extension, among others. It also \
        refuses some changes of size and of load balancer. If no refusal is on record for a setting, the \
        finding is a warning.",
    errors: &["Changing property '…' is not allowed", "PropertyChangeNotAllowed"],
    sources: &[UPGRADE_GUIDE, "https://github.com/MicrosoftDocs/azure-docs/issues/108952"],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.osDisk.managedDisk.storageAccountType": "Premium_LRS""#,
        )
        .changed_from(ARM),
        Example::fails(Base::Arm, r#""vm.osProfile.computerNamePrefix": "web""#).changed_from(ARM),
        Example::passes(Base::Arm, r#""location": "West Europe""#).changed_from(ARM),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::Immutable, out, |update, changes, finding| {
        let finding = refused(update, changes, finding);
        match changes[0].to.keys().last() {
            Some(&"type" | &"publisher") => finding.help("Give the extension a new name too."),
            _ => finding,
        }
    });
}
