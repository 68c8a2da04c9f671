use crate::data::sizes::LocalDisk;
use crate::extension::SEPARATE;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unfit-for-service-fabric",
    summary: "A Service Fabric node type has a setting that Service Fabric does not support.",
    explanation: "The scale set must be Uniform, in `Automatic` mode and without automatic \
        repairs. The node extension must be inline when the scale set is created. Automatic OS \
        upgrades require version 1.1 or later of that extension. Silver and Gold durability need \
        five instances.",
    sources: &[
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-upgrade-policy"),
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs"),
        azurerm!("issues/5976"),
        "https://github.com/microsoft/service-fabric-issues/issues/1634",
        "https://github.com/microsoft/service-fabric-issues/issues/1470",
    ],
    ..Rule::of(&[
        UNSUPPORTED
            .forbids(is("properties.upgradePolicy.mode", "Manual"))
            .azure(&["must be set to automatic upgrade mode"])
            .sure_if(&[not(SEPARATE)])
            .help("Set it to `Automatic`.")
            .fixes(&[review("Use `Automatic`").set("it", "Automatic")])
            .sample(r#""tf:upgrade_mode": "Manual""#),
        UNSUPPORTED
            .forbids(on("properties.automaticRepairsPolicy.enabled"))
            .help("Set it to `false`.")
            .fixes(&[review("Use `false`").set("it", "false")])
            .sample(r#""vm.extensionProfile.extensions.1": {}"#),
        ANY_NODE
            .when(&[OS_UPGRADES.noted("Automatic OS upgrades are on.")])
            .forbids(is(".typeHandlerVersion", "1.0"))
            .azure(&["Service Fabric VM Extension version should be 1.1 or above for Auto OS \
                      Upgrade support"])
            .says("{it is}, but {1} needs 1.1 or later.")
            .help("Raise the version of the Service Fabric extension.")
            .fixes(&[review("Use version 1.1").set("it", r#""1.1""#)])
            .sample(r#"".settings.durabilityLevel": "Silver", "sku.capacity": 5"#),
        ANY_NODE
            .always()
            .forbids(FLEXIBLE)
            .at(".type")
            .says("Service Fabric does not support Flexible scale sets.")
            .help("Use Uniform mode."),
        ANY_NODE
            .when(&[WHOLE_PROFILE])
            .forbids(SEPARATE)
            .at(".type")
            .says("The Service Fabric extension must be present when the scale set is created.")
            .help("Move it into the scale set.")
            .sample(r#""only": "arm""#)
            .examples(&[Example::fails(
                Base::Arm,
                r#""properties.upgradePolicy.mode": "Automatic""#,
            )
            .beside(
                r#"{ "type": "Microsoft.Compute/virtualMachineScaleSets/extensions",
                  "apiVersion": "2024-07-01", "name": "example/node", "dependsOn": ["example"],
                  "properties": { "publisher": "Microsoft.Azure.ServiceFabric",
                    "type": "ServiceFabricLinuxNode", "typeHandlerVersion": "1.1" } }"#,
            )]),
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
    ])
};

const CAPACITY: &str = learn!("service-fabric/service-fabric-cluster-capacity");

const NODE: Scope =
    handler("Microsoft.Azure.ServiceFabric", "ServiceFabricLinuxNode|ServiceFabricNode")
        .sample(r#""properties.upgradePolicy.mode": "Automatic""#);
/// Also the nodes of a managed cluster.
const ANY_NODE: Scope = EXTENSION.only_if(&[like(".type", "ServiceFabric*")]).sample(
    r#""properties.upgradePolicy.mode": "Automatic",
    ".publisher": "Microsoft.Azure.ServiceFabric", ".type": "ServiceFabricLinuxNode",
    ".settings": null"#,
);
const UNSUPPORTED: Row = ANY_NODE
    .always()
    .says("{it is}, which Service Fabric does not support.")
    .related(&[(".type", "This makes the instances Service Fabric nodes.")]);

const TEMPORARY_DISK: Capability = Capability {
    name: "a temporary disk",
    of: |size| match size.local_disk_gib(LocalDisk::Temporary) {
        Some(gib) => Some(gib > 0),
        None => Some(
            !size.is_ordinary() || size.takes_ephemeral_os_disk() || !size.takes_premium_disks(),
        ),
    },
};
