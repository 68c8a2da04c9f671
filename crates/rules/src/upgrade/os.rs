//! What automatic OS upgrades go with.

use super::samples::upgrading_os;
use crate::extension::samples::with_health;
use crate::rule::row::prelude::*;

const MODE: &str = "properties.upgradePolicy.mode";
const UPDATES: &str = "vm.osProfile.windowsConfiguration.enableAutomaticUpdates";
const REPLACING: Condition =
    OS_UPGRADES.noted("Automatic OS upgrades, which replace the OS disk, are turned on here.");
const NO_UPGRADES: Remedy = coded("1", |it, _| it.set.as_ref().map(Fix::no_os_upgrades));
const NO_POLICY: Remedy =
    review("Remove the policy").remove("it").note("The OS is then not upgraded automatically.");

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "os-upgrade-policy-in-wrong-mode",
        summary: "The provider refuses `automatic_os_upgrade_policy` in `Manual` mode.",
        explanation: "The block is refused whatever its values are, and `Manual` is the default. \
                      Before azurerm 3.30.0 it is refused in `Rolling` mode too.",
        sources: &[LINUX_CODE, azurerm!("pull/18605")],
        examples: &[Example::passes(
            Base::Linux,
            with_health!(
                r#"
                upgrade_mode = "Automatic"
                automatic_os_upgrade_policy {
                  enable_automatic_os_upgrade = true
                  disable_automatic_rollback  = false
                }"#
            ),
        )],
        ..Rule::of(&[
            POLICY
                .when(&[is(MODE, "Manual"), LINUX_OR_WINDOWS_RESOURCE])
                .provider(&["an `automatic_os_upgrade_policy` block cannot be specified when \
                             `upgrade_mode` is not set to `Automatic`"])
                .says("{it} is not allowed here, because {1 is}.")
                .help("Set {1} to `Automatic` or `Rolling`, or remove the block.")
                .fixes(&[
                    review("Switch to Automatic upgrades")
                        .set("1", "Automatic")
                        .note(
                            "Azure may then restart all instances at once when the model changes.",
                        )
                        .only_if(&[OS_UPGRADES]),
                    NO_POLICY,
                ])
                .sample(r#""properties.upgradePolicy.automaticOSUpgradePolicy": {}, "tf:upgrade_mode": null"#),
            POLICY
                .when(&[is(MODE, "Rolling"), LINUX_OR_WINDOWS_RESOURCE])
                .in_releases(FIRST, v(3, 30, 0))
                .says("Before azurerm 3.30.0, {it} is not allowed when {1 is}.")
                .fixes(&[NO_POLICY])
                .sample(
                    r#""properties.upgradePolicy.automaticOSUpgradePolicy": {},
                "properties.upgradePolicy.rollingUpgradePolicy": {}"#,
                ),
        ])
    },
    Rule {
        name: "os-upgrade-image-not-enrolled",
        summary: "The marketplace image does not support automatic OS upgrades.",
        explanation: "Azure upgrades only the marketplace images on its supported list, and \
                      refuses the setting for others. Azure adds to the list, so check the \
                      current one. Any image can be upgraded if you publish it in a gallery.",
        sources: &[
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade"),
            "https://github.com/MicrosoftDocs/azure-docs/issues/19623",
        ],
        examples: &[Example::passes(Base::Arm, upgrading_os!("Linux", ""))],
        ..Rule::of(&[when(&[OS_UPGRADES.noted("This requires a supported image.")])
            .forbids(UNLISTED)
            .errors(&[
                "cannot be enabled on virtualMachineScaleSets configured with a Platform Image",
            ])
            .says("{1} is on, but the image {it value} is not on Azure's list of supported images.")
            .help("Check the current list, or publish the image in a gallery.")
            .fixes(&[NO_UPGRADES])
            .yields_to(&["image-end-of-life"])])
    },
    Rule {
        name: "os-upgrade-with-guest-patching",
        summary: "Automatic OS upgrades cannot be combined with in-guest updates.",
        explanation: "An upgrade replaces the OS disk, so Azure refuses it together with Windows \
                      Update or patching by the platform. The Windows resource turns Windows \
                      Update on by default.",
        sources: &[
            "https://github.com/Azure/aks-engine/issues/1795",
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade"),
        ],
        examples: &[
            Example::fails(
                Base::Windows,
                r#"
                upgrade_mode = "Automatic"
                health_probe_id = var.probe_id
                automatic_os_upgrade_policy {
                  enable_automatic_os_upgrade = true
                  disable_automatic_rollback  = false
                }"#,
            ),
            Example::passes(Base::ArmWindows, upgrading_os!("Windows", "")),
        ],
        ..Rule::of(&[
            when(&[REPLACING, not(OLD_API)])
                .forbids(on(UPDATES))
                .azure(&["enableAutomaticUpdates cannot be set to true"])
                .says("{1} is on, which Azure refuses while {it is}.")
                .help("Set {it} to `false`.")
                .fixes(&[safe("Turn Windows Update off").set("it", "false")])
                .sample(r#""base": "windows", "vm.extensionProfile.extensions.0.properties.type": "ApplicationHealthWindows""#),
            OS_CONFIGURATION
                .when(&[REPLACING])
                .forbids(is(".patchSettings.patchMode", "AutomaticByPlatform"))
                .says("{it is}, which cannot be combined with {1}.")
                .help("Keep one of the two.")
                .fixes(&[review("Remove the patch mode").remove("it")]),
        ])
    },
    Rule {
        name: "os-upgrade-in-flexible",
        summary: "Automatic OS upgrades are not generally available in Flexible mode.",
        explanation: "In Flexible mode, they require a preview feature on the subscription, and \
                      cannot be combined with surge.",
        sources: &[
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"),
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-maxsurge"),
        ],
        examples: &[Example::passes(Base::Arm, upgrading_os!("Linux", ""))],
        ..Rule::of(&[
            IN_FLEXIBLE
                .when(&[OS_UPGRADES, not(SURGE)])
                .says("In Flexible mode, {1} works only as a preview."),
            IN_FLEXIBLE
                .when(&[OS_UPGRADES, SURGE])
                .says("In Flexible mode, {1} works only as a preview, and never with {2}."),
        ])
    },
];

const POLICY: Row = always().forbids(has("tf:automatic_os_upgrade_policy"));
const SURGE: Condition = on("properties.upgradePolicy.rollingUpgradePolicy.maxSurge");
const IN_FLEXIBLE: Row = always()
    .forbids(FLEXIBLE)
    .at("1")
    .help("Register for the preview, or use Uniform mode.")
    .fixes(&[NO_UPGRADES]);

const OLD_API: Condition =
    fact("", &Fact::of(|it| it.resource.get("apiVersion").text().is(|it| it < "2019-03-01")));

const UNLISTED: Condition = fact(
    "vm.storageProfile.imageReference.sku",
    &Fact::of(|it| {
        it.of_set(|set| set.image.marketplace().is(|it| !it.is_listed_for_os_upgrade()))
    })
    .sample(
        r#""vm.storageProfile.imageReference":
                { "publisher": "Debian", "offer": "debian-12", "sku": "12-gen2" }"#,
        "",
    ),
);
