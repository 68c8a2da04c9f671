use crate::data::sizes::LocalDisk;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unfit-for-service-fabric",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A Service Fabric node type has a setting that Service Fabric does not support.",
    explanation: "The scale set must be Uniform, in `Automatic` mode and without automatic \
        repairs. The node extension must be inline when the scale set is created. Automatic OS \
        upgrades require version 1.1 or later of that extension. Silver and Gold durability need \
        five instances.",
    errors: &[
        "must be set to automatic upgrade mode",
        "Service Fabric VM Extension version should be 1.1 or above for Auto OS Upgrade support",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-upgrade-policy",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs",
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/5976",
        "https://github.com/microsoft/service-fabric-issues/issues/1634",
        "https://github.com/microsoft/service-fabric-issues/issues/1470",
    ],
    check: Check::ScaleSet(check).and(&[
        NODE.when(&[is(".settings.durabilityLevel", "Silver|Gold")])
            .allows(between("sku.capacity", 5.0, MANY))
            .says("{it is}, but {1 bare} durability needs at least 5 instances.")
            .source(CAPACITY)
            .sample(r#""sku.capacity": 3"#),
        NODE.always()
            .forbids(SPOT)
            .says("Service Fabric does not support Spot instances in this node type.")
            .help("Use regular instances.")
            .source(CAPACITY),
        NODE.when(&[like(".settings.dataPath", "D:*"), lacks("vm.storageProfile.dataDisks")])
            .requires(size_supports(&TEMPORARY_DISK))
            .says("The data path is on drive D, but {it value} has no temporary disk.")
            .help("Use a size with a temporary disk, or add a data disk.")
            .stage(Stage::Runtime)
            .source(CAPACITY),
    ]),
    examples: &[
        Example::fails(
            Base::ArmWindows,
            r#""properties.upgradePolicy": {
              "mode": "Automatic", "automaticOSUpgradePolicy.enableAutomaticOSUpgrade": true
            },
            "vm.extensionProfile.extensions.0": { "name": "node", "properties": {
              "publisher": "Microsoft.Azure.ServiceFabric", "type": "ServiceFabricNode",
              "typeHandlerVersion": "1.0", "settings": { "durabilityLevel": "Silver" }
            } }"#,
        ),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties": { "settings": null,
              "publisher": "Microsoft.Azure.ServiceFabric", "type": "ServiceFabricLinuxNode" }"#,
        ),
        Example::passes(Base::Arm, ""),
    ],
};

const CAPACITY: &str = learn!("service-fabric/service-fabric-cluster-capacity");

const NODE: Scope =
    handler("Microsoft.Azure.ServiceFabric", "ServiceFabricLinuxNode|ServiceFabricNode")
        .sample(r#""properties.upgradePolicy.mode": "Automatic""#);

const TEMPORARY_DISK: Capability = Capability {
    name: "a temporary disk",
    of: |size| match size.local_disk_gib(LocalDisk::Temporary) {
        Some(gib) => Some(gib > 0),
        None => Some(
            !size.is_ordinary() || size.takes_ephemeral_os_disk() || !size.takes_premium_disks(),
        ),
    },
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(node) = set.extensions().find(|extension| extension.is_service_fabric().holds())
    else {
        return;
    };
    let (mode, repairs) =
        (set.upgrade_mode(), set.get("properties.automaticRepairsPolicy.enabled"));
    let is_inline = Truth::PROBABLY | node.separate.is_none();
    let settings = [
        (mode.is("Manual") & is_inline, mode, New::from("Automatic"), "`Automatic`"),
        (repairs.is_true() & Truth::PROBABLY, repairs, false.into(), "`false`"),
    ];
    for (unfit, field, value, shown) in settings {
        out.when(unfit, || {
            Finding::at(
                field,
                format!("{}, which Service Fabric does not support.", field.stated()),
            )
            .related(node.get("type"), "This makes the instances Service Fabric nodes.")
            .help(format!("Set it to {shown}."))
            .fix(Fix::review(format!("Use {shown}")).set(field, value))
        });
    }
    let kind = node.get("type");
    let (version, upgrade) = (node.get("typeHandlerVersion"), set.os_upgrade());
    out.when(upgrade.is_true() & version.is("1.0"), || {
        Finding::at(version, format!("{}, but {upgrade} needs 1.1 or later.", version.stated()))
            .related(upgrade, "Automatic OS upgrades are on.")
            .help("Raise the version of the Service Fabric extension.")
            .fix(Fix::review("Use version 1.1").set(version, "1.1"))
    });
    out.when(set.is_flexible() & Truth::PROBABLY, || {
        Finding::at(kind, "Service Fabric does not support Flexible scale sets.")
            .help("Use Uniform mode.")
    });
    out.when(Truth::PROBABLY & node.separate.is_some(), || {
        Finding::at(
            kind,
            "The Service Fabric extension must be present when the scale set is created.",
        )
        .help("Move it into the scale set.")
    });
}
