//! The upgrade mode, and the policy of rolling upgrades.

use crate::rule::row::prelude::*;

const MODE: &str = "properties.upgradePolicy.mode";
const POLICY: &str = "tf:rolling_upgrade_policy";
const ROLLING: Scope = each("properties.upgradePolicy.rollingUpgradePolicy");
const BATCH: &str = ".maxBatchInstancePercent";
const UNHEALTHY: &str = ".maxUnhealthyInstancePercent";
const UPGRADED: &str = ".maxUnhealthyUpgradedInstancePercent";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "surge-with-overprovisioning",
        summary: "A rolling upgrade with surge cannot be combined with overprovisioning.",
        explanation: "Both create extra instances and delete some afterwards. A Uniform scale set \
                      overprovisions by default, so you must turn that off to use surge.",
        sources: &[SHARED_CODE],
        ..Rule::of(&[ROLLING
            .when(&[on(".maxSurge"), not(FLEXIBLE)])
            .forbids(on("properties.overprovision").by_default())
            .provider(&["maximum_surge_instances_enabled … when `overprovision` is disabled"])
            .at("1")
            .says("{1} needs overprovisioning off, and {it on}.")
            .safely()
            .sample(r#""properties.overprovision": null"#)])
    },
    Rule {
        name: "rolling-policy-missing",
        summary: "In `Rolling` mode the provider needs a `rolling_upgrade_policy` block.",
        explanation: "Azure has defaults for the policy, but the Linux, Windows and orchestrated \
                      resources require the block. `terraform validate` does not catch this.",
        sources: &[LINUX_CODE],
        examples: &[Example::passes(Base::Linux, r#"upgrade_mode = "Automatic""#)],
        ..Rule::of(&[
            NEEDS_POLICY
                .when(&[is(MODE, "Rolling"), LINUX_OR_WINDOWS_RESOURCE])
                .provider(&["a `rolling_upgrade_policy` block must be specified when \
                             `upgrade_mode` is set to"]),
            NEEDS_POLICY
                .when(&[is(MODE, "Rolling"), ORCHESTRATED])
                .provider(&["`rolling_upgrade_policy` is required when `upgrade_mode` is set to"])
                .stage(Stage::Plan),
        ])
    },
    Rule {
        name: "rolling-policy-unused",
        summary: "The provider refuses a `rolling_upgrade_policy` in `Manual` mode.",
        explanation: "`Manual` is the default, so leaving `upgrade_mode` out also causes this. \
                      Azure itself accepts the policy in any mode. The legacy resource accepts it \
                      outside `Rolling` mode only with its default values.",
        sources: &[LINUX_CODE],
        examples: &[Example::passes(
            Base::Legacy,
            "rolling_upgrade_policy {\n  max_batch_instance_percent = 20\n}",
        )],
        ..Rule::of(&[
            UNUSED
                .when(&[is(MODE, "Manual"), not(LEGACY)])
                .provider(&[
                    "a `rolling_upgrade_policy` block cannot be specified when `upgrade_mode` is \
                     set to",
                    "`rolling_upgrade_policy` cannot be specified when `upgrade_mode` is set to",
                ])
                .sample(r#""properties.upgradePolicy.rollingUpgradePolicy": {}, "tf:upgrade_mode": null"#),
            UNUSED
                .when(&[is(MODE, "Manual|Automatic"), LEGACY, OTHER_THAN_DEFAULT])
                .provider(&["`rolling_upgrade_policy` must be removed or set to default values"]),
        ])
    },
    Rule {
        name: "rolling-percentage-out-of-range",
        summary: "A percentage of the rolling upgrade policy is outside its range.",
        explanation: "The batch size and the percentage of unhealthy instances must be 5 to 100. \
                      The percentage of unhealthy upgraded instances must be 0 to 100. Only the \
                      legacy resource checks this before Azure does.\n\nInstances count as \
                      unhealthy while they are being upgraded, so the batch size should not \
                      exceed the allowed percentage of unhealthy instances.",
        sources: &[ARM_SCHEMA],
        examples: &[Example::passes(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxBatchInstancePercent": 5"#,
        )],
        ..Rule::of(&[
            PERCENT.allows(between(BATCH, 5.0, 100.0)).sample(r#"".maxBatchInstancePercent": 1"#),
            PERCENT.allows(between(UNHEALTHY, 5.0, 100.0)),
            PERCENT.when(&[not(LEGACY)]).allows(between(UPGRADED, 0.0, 100.0)),
            PERCENT
                .when(&[LEGACY])
                .allows(between(UPGRADED, 5.0, 100.0))
                .sample(r#""properties.upgradePolicy.mode": "Rolling", ".maxUnhealthyUpgradedInstancePercent": 4"#),
            OVER_LIMIT
                .when(&[between(UNHEALTHY, 5.0, 100.0), between(BATCH, 5.0, 100.0)])
                .allows(at_most(BATCH, UNHEALTHY))
                .says("{it is}, more than the {1 bare} percent that {1} allows.")
                .fixes(&[
                    review("Upgrade {1 bare} percent at a time").set("it", "{1}"),
                    RAISING_LIMIT,
                ]),
            OVER_LIMIT
                .when(&[lacks(UNHEALTHY)])
                .forbids(between(BATCH, 21.0, 100.0))
                .says("{it is}, more than the 20 percent that {1} allows.")
                .fixes(&[review("Upgrade 20 percent at a time").set("it", "20"), RAISING_LIMIT])
                .sample(r#""only": "arm""#),
        ])
    },
    Rule {
        name: "cross-zone-upgrade-without-zones",
        summary: "Upgrades across zones need a scale set with zones.",
        explanation: "The setting lets a batch span availability zones. The provider refuses it \
                      on a regional scale set.",
        sources: &[SHARED_CODE],
        examples: &[Example::passes(
            Base::Arm,
            r#""zones": ["1", "2"],
                "properties.upgradePolicy.rollingUpgradePolicy.enableCrossZoneUpgrade": true"#,
        )],
        ..Rule::of(&[ROLLING
            .when(&[lacks("zones"), lacks("placement")])
            .forbids(on(".enableCrossZoneUpgrade"))
            .provider(&[
                "cross_zone_upgrades_enabled` can only be set to `true` when `zones` is specified",
            ])
            .says("{it} is on, but the scale set has no {1}.")
            .help("Remove it, or give the scale set zones.")
            .fixes(&[safe("Remove the setting").remove("it")])])
    },
    Rule {
        name: "upgrade-mode-missing",
        summary: "A Uniform scale set has no upgrade mode.",
        explanation: "Azure has been reported to refuse a request without one, although newer API \
                      versions may default to `Manual`. Setting the mode explicitly works on all \
                      versions.",
        sources: &["https://github.com/Azure/azure_preview_modules/issues/259"],
        examples: &[Example::passes(Base::ArmFlexible, r#""properties.upgradePolicy": null"#)],
        ..Rule::of(&[when(&[not(FLEXIBLE), NOT_AZURERM])
            .requires(has(MODE))
            .errors(&["Required parameter 'upgradePolicy.mode' is missing"])
            .at("it")
            .yields_to(&["unknown-property"])
            .says("The scale set has no {it}.")
            .help("Set it to `Manual`, `Automatic` or `Rolling`.")
            .fixes(&[review("Use Manual upgrades").set("it", "Manual")])])
    },
    Rule {
        name: "upgrade-mode-without-profile",
        summary: "A Flexible scale set without a VM profile cannot upgrade automatically.",
        explanation: "Without a profile, there is no model to upgrade the virtual machines to. The \
            orchestrated resource sends a profile only when `sku_name` is set.",
        sources: &["https://github.com/Azure/azure-cli/issues/30813"],
        examples: &[Example::passes(Base::Orchestrated, r#"upgrade_mode = "Automatic""#)],
        ..Rule::of(&[
            NO_PROFILE
                .when(&[is("tf:upgrade_mode", "Automatic"), ORCHESTRATED])
                .requires(supplied("tf:sku_name").unrelated())
                .azure(&["must contain a VM Profile"]),
            // The body may update a scale set that has a profile.
            NO_PROFILE
                .when(&[is(MODE, "Automatic"), FLEXIBLE.unrelated(), NOT_AZURERM])
                .requires(has("vm").unrelated())
                .sample(r#""sku": null"#),
])
    },
];

const NO_PROFILE: Row = always()
    .says("{1 is}, but the scale set has no VM profile.")
    .help("Add a VM profile and a size, or use `Manual`.")
    .fixes(&[review("Use `Manual`").set("1", "Manual")]);

const NEEDS_POLICY: Row = always()
    .requires(has(POLICY))
    .says("{1 is}, which needs a {it} block.")
    .help("Add the block, with the batch size and the pause between batches.")
    .fixes(&[coded("it", |_, policy| {
        let defaults = Fix::safe("Add the policy with Azure's defaults")
            .set(policy.get("max_batch_instance_percent"), 20)
            .set(policy.get("max_unhealthy_instance_percent"), 20)
            .set(policy.get("max_unhealthy_upgraded_instance_percent"), 20);
        Some(defaults.set(policy.get("pause_time_between_batches"), "PT0S"))
    })])
    .sample(r#""vm.extensionProfile.extensions.0": {}"#);

const UNUSED: Row = always()
    .forbids(has(POLICY))
    .says("{it} is not allowed here, because {1 is}.")
    .help("Remove the block, or set {1} to `Rolling`.")
    .fixes(&[
        review("Remove the policy").remove("it").note("The upgrade mode stays as it is."),
        review("Switch to Rolling upgrades").set("1", "Rolling").only_if(&[HEALTH_SIGNAL]),
    ]);

const OTHER_THAN_DEFAULT: Condition = not(all(&[
    is("tf:rolling_upgrade_policy.max_batch_instance_percent", "20").by_default(),
    is("tf:rolling_upgrade_policy.max_unhealthy_instance_percent", "20").by_default(),
    is("tf:rolling_upgrade_policy.max_unhealthy_upgraded_instance_percent", "20").by_default(),
    is("tf:rolling_upgrade_policy.pause_time_between_batches", "PT0S").by_default(),
]))
.unrelated();

const PERCENT: Row = ROLLING.always().azure(&[]).help("Use a whole number in that range.");
const OVER_LIMIT: Row = ROLLING.always().help(
    "Instances that are being upgraded count as unhealthy. Lower the batch size, or raise the \
     limit.",
);
const RAISING_LIMIT: Remedy = review("Allow {it bare} percent to be unhealthy").set("1", "{it}");
