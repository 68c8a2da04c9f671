use super::wording::{ARM, LINUX, UPGRADE_POLICY, pace, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update, keeping_instances};

const DATA: &str = r#"custom_data = base64encode("workers=8")"#;

pub(super) const RULE: Rule = Rule {
    name: "change-reimages-instances",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The change wipes the OS disk of every running instance.",
    explanation: "In `Manual` mode, the Linux and Windows resources update and reimage each \
        instance when the size, image, disks, custom data, user data, boot diagnostics or \
        extensions change. The plan shows only an update in place. In the other modes, Azure \
        reimages instances for a new image. In `Automatic` mode with the image version `latest`, \
        any of those changes also makes Terraform start an OS upgrade.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/8282",
        UPGRADE_POLICY,
    ],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, DATA)
            .beside("provider \"azurerm\" {\n  features {}\n}")
            .changed_from(LINUX),
        Example::fails(
            Base::Arm,
            r#"
            "properties.upgradePolicy.mode": "Automatic",
            "vm.storageProfile.imageReference.version": "22.04.202410020""#,
        )
        .changed_from(ARM),
        Example::passes(Base::Linux, DATA)
            .beside(
                r#"
                provider "azurerm" {
                  features {
                    virtual_machine_scale_set {
                      reimage_on_manual_upgrade = false
                    }
                  }
                }"#,
            )
            .changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::Reimages, out, |update, changes, finding| {
        let is_manual = update.set.upgrade_mode().is("Manual").holds();
        let help = if is_manual {
            "To choose when this happens, set `roll_instances_when_required = false` in the \
             provider's `features`, and run `az vmss update-instances` later."
        } else {
            "Back up any data on the OS disks. In `Rolling` mode, an unhealthy batch stops the \
             upgrade."
        };
        pace(update, changes, finding)
            .help(help)
            .fix(keeping_instances(&update.set))
            .fix(update.reverting(changes))
    });
    report(update, Outcome::UpgradesOs, out, |update, changes, finding| {
        pace(update, changes, finding)
            .help(
                "Back up any data on the OS disks. To choose when instances get a new image, pin \
                 its version.",
            )
            .fix(update.reverting(changes))
    });
}
