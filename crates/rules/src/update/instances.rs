//! What a change does to the running instances, or fails to do.

use vmsslint_preview::{Change, Outcome, Update, keeping_instances};

use super::wording::*;
use crate::rule::prelude::*;

macro_rules! surging {
    ($more:literal) => {
        concat!(
            r#""properties.overprovision": false,
            "properties.upgradePolicy": { "mode": "Rolling", "rollingUpgradePolicy.maxSurge": true },
            "vm.extensionProfile.extensions.0": { "name": "health", "properties": {
              "publisher": "Microsoft.ManagedServices", "type": "ApplicationHealthLinux",
              "typeHandlerVersion": "1.0", "settings": { "protocol": "tcp", "port": 80 } } }"#,
            $more
        )
    };
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "change-deletes-instances",
        summary: "The change lowers the number of instances.",
        explanation: "Azure deletes the extra instances, chosen by the scale-in policy. An \
            instance count in the configuration also overrides the count that autoscale has set, \
            on every update.",
        sources: &[UPGRADE_GUIDE],
        check: on!(DeletesInstances, |update, changes, finding| {
            finding
                .help(
                    "Drain the instances first, and protect those that must stay. If autoscale \
                     sets the instance count, ignore changes to it or leave it out.",
                )
                .fix(update.reverting(changes))
                .fix(update.ignoring(changes))
        }),
        examples: &[
            Example::fails(Base::Linux, "instances = 1").changed_from(LINUX),
            Example::fails(Base::Arm, r#""sku.capacity": 1"#).changed_from(ARM),
            Example::passes(Base::Linux, "instances = 3").changed_from(LINUX),
        ],
        ..EFFECT
    },
    Rule {
        name: "change-replaces-instances",
        summary: "The change deletes every running instance, and creates another in its place.",
        explanation: "With surge, a rolling upgrade does not update an instance. It creates a new \
            one from the new model, waits until that is healthy, and deletes the old one. Disks, \
            IP addresses and instance IDs are not kept.",
        sources: &[learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-maxsurge")],
        check: on!(ReplacesInstances, |update, changes, finding| {
            pace(update, changes, finding)
                .help(
                    "Back up any data on the instances' disks, and check that the quota and the \
                     subnet have room for one more batch.",
                )
                .fix(update.reverting(changes))
        }),
        examples: &[
            Example::fails(Base::Arm, surging!(r#", "sku.name": "Standard_D4s_v5""#))
                .changed_from(SURGING),
            Example::passes(Base::Arm, surging!(r#", "sku.capacity": 3"#)).changed_from(SURGING),
        ],
        ..EFFECT
    },
    Rule {
        name: "change-reimages-instances",
        summary: "The change wipes the OS disk of every running instance.",
        explanation: "In `Manual` mode, the Linux and Windows resources update and reimage each \
            instance when the size, image, disks, custom data, user data, boot diagnostics or \
            extensions change. The plan shows only an update in place. In the other modes, Azure \
            reimages instances for a new image. In `Automatic` mode with the image version \
            `latest`, any of those changes also makes Terraform start an OS upgrade.",
        sources: &[azurerm!("issues/8282"), UPGRADE_POLICY],
        check: Check::Update(check_reimaging),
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
        ..EFFECT
    },
    Rule {
        name: "change-restarts-instances",
        summary: "The change restarts every running instance.",
        explanation: "An instance must restart to change size. If its current hardware does not \
            support the new size, the instances must be deallocated first.",
        sources: &[UPGRADE_GUIDE],
        check: on!(Restarts, |update, changes, finding| {
            pace(update, changes, finding)
                .help("Apply it at a time when the service can tolerate restarts.")
                .fix(keeping_instances(&update.set))
                .fix(update.reverting(changes))
        }),
        examples: &[
            Example::fails(
                Base::Arm,
                r#""sku.name": "Standard_D4s_v5", "properties.upgradePolicy.mode": "Automatic""#,
            )
            .changed_from(ARM),
            Example::passes(Base::Arm, r#""sku.name": "Standard_D4s_v5""#).changed_from(ARM),
        ],
        ..EFFECT
    },
    Rule {
        name: "change-not-applied",
        summary: "The update succeeds without making the change.",
        explanation: "The provider leaves some changes out of its request: disk changes made \
            together with an image change, the removal of a health probe, and others in some \
            releases. Azure keeps a setting that a template no longer has. The scale set then \
            differs from the configuration, with no error.",
        sources: &[LINUX_CODE, azurerm!("pull/11317")],
        check: on!(NotApplied, not_applied),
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
        ..EFFECT
    },
    Rule {
        name: "change-misses-running-instances",
        severity: Severity::Advice,
        summary: "The change reaches only new instances.",
        explanation: "In `Manual` mode, Azure changes the scale set's model and leaves the \
            instances as they are. Custom data and credentials are read only when an instance is \
            provisioned, so in any mode they need a reimage.",
        sources: &[UPGRADE_GUIDE, learn!("virtual-machines/custom-data"), azurerm!("issues/61")],
        check: on!(NewInstancesOnly, |update, _, finding| {
            finding.help(format!("To update the running instances, run {}.", update.command()))
        }),
        examples: &[
            Example::fails(Base::Arm, r#""vm.osProfile.customData": "[base64('workers=8')]""#)
                .changed_from(ARM),
            Example::fails(Base::Orchestrated, r#"sku_name = "Standard_D4s_v5""#)
                .changed_from(&Example::passes(Base::Orchestrated, "")),
            Example::passes(Base::Arm, r#""tags.team": "web""#).changed_from(ARM),
        ],
        ..EFFECT
    },
];

const SURGING: &Example = &Example::passes(Base::Arm, surging!(""));
const DATA: &str = r#"custom_data = base64encode("workers=8")"#;

fn check_reimaging<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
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

fn not_applied<'a>(
    update: &Update<'a>,
    changes: &[&Change<'a>],
    finding: Finding<'a>,
) -> Finding<'a> {
    let is_disk = changes[0].to.keys().contains(&"storageProfile");
    let help = match changes[0].mended {
        Some(release) => format!("Upgrade to azurerm {release} or later first."),
        None if update.set.azurerm.is_none() => "Set it to the value that you want.".into(),
        None if is_disk => "Change the image and the disks in two applies.".into(),
        None => "Make this change with `az vmss update`, or replace the scale set.".into(),
    };
    finding.help(help).fix(raising(update, changes[0])).fix(update.reverting(changes))
}
