use super::wording::{LINUX, RESOURCE_CODE, raising, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "change-not-applied",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The update succeeds without making the change.",
    explanation: "The provider leaves some changes out of its request: disk changes made together \
        with an image change, the removal of a health probe, and others in some releases. Azure \
        keeps a setting that a template no longer has. The \
        scale set then differs from the configuration, with no error.",
    errors: &[],
    sources: &[RESOURCE_CODE, "https://github.com/hashicorp/terraform-provider-azurerm/pull/11317"],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            source_image_reference {
              publisher = "Canonical"
              offer     = "0001-com-ubuntu-server-jammy"
              sku       = "22_04-lts-gen2"
              version   = "22.04.202410020"
            }
            os_disk {
              caching              = "ReadOnly"
              storage_account_type = "StandardSSD_LRS"
            }"#,
        )
        .changed_from(LINUX),
        Example::fails(Base::Linux, "overprovision = false")
            .provider("~> 2.70.0")
            .changed_from(LINUX),
        Example::passes(Base::Linux, "overprovision = false").changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::NotApplied, out, |update, changes, finding| {
        let is_disk = changes[0].to.keys().contains(&"storageProfile");
        let help = match changes[0].mended {
            Some(release) => format!("Upgrade to azurerm {release} or later first."),
            None if update.set.azurerm.is_none() => "Set it to the value that you want.".into(),
            None if is_disk => "Change the image and the disks in two applies.".into(),
            None => "Make this change with `az vmss update`, or replace the scale set.".into(),
        };
        finding.help(help).fix(raising(update, changes[0])).fix(update.reverting(changes))
    });
}
