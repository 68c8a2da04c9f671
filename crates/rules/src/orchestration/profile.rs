//! What a scale set with a VM profile needs, and its mix of sizes.

use crate::rule::row::prelude::*;

const MIX: &str = "properties.skuProfile";
const STRATEGY: &str = "properties.skuProfile.allocationStrategy";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "profile-without-size",
        summary: "Without `sku_name`, the orchestrated resource drops its whole VM profile.",
        explanation: "The provider then creates an empty scale set, meant for virtual machines \
            that are attached one by one. It does not send the image, disks, network, extensions \
            or `instances`, and reports no error.",
        sources: &[ORCHESTRATED_CODE],
        examples: &[Example::passes(Base::Orchestrated, "")],
        ..Rule::of(&[when(&[ORCHESTRATED, not(supplied("tf:sku_name")), lacks("tf:sku_profile")])
            .forbids(any(&[
                has("tf:os_profile"),
                has("tf:os_disk"),
                has("tf:network_interface"),
                has("tf:source_image_reference"),
                has("tf:source_image_id"),
                has("tf:extension"),
                has("tf:identity"),
            ]))
            .says("Without {2}, the provider silently drops {it} and the rest of the VM profile.")
            .help("Set {2}, for example to `Standard_D2s_v5`.")
            .fixes(&[review("Use `Standard_D2s_v5`")
                .set("2", "Standard_D2s_v5")
                .note("Instances are then created and billed.")])])
    },
    Rule {
        name: "size-mix-incomplete",
        stage: Stage::Plan,
        summary: "An instance mix requires both the size `Mix` and a SKU profile.",
        explanation: "The profile lists the VM sizes. Ranks are allowed only with the \
            `Prioritized` allocation strategy.",
        sources: &[ORCHESTRATED_CODE],
        examples: &[Example::passes(Base::Orchestrated, "")],
        ..Rule::of(&[
            when(&[is("sku.name", "Mix"), FLEXIBLE])
                .requires(has(MIX))
                .provider(&["`sku_profile` must be configured when `sku_name` is set to `Mix`"])
                .says("{1 is}, which needs {it}.")
                .help("List the sizes there, or set a single size here."),
            when(&[has(MIX), FLEXIBLE])
                .requires(is("sku.name", "Mix"))
                .provider(&["`sku_profile` can only be configured when `sku_name` is set to `Mix`"])
                .at("1")
                .says("{1} needs the size `Mix`, but {it is}.")
                .help("Set {it} to `Mix`, or remove the profile.")
                .fixes(&[review("Use the instance mix").set_here("it", "Mix")])
                .sample(r#""sku.name": "Standard_D2s_v5""#),
            // In the other releases the schema requires the list.
            when(&[has(MIX), FLEXIBLE, any(&[NOT_AZURERM, release(v(4, 75, 0), v(5, 0, 0))])])
                .requires(has("properties.skuProfile.vmSizes"))
                .provider(&["either `vm_sizes` or `virtual_machine_size`"])
                .says("{1} lists no sizes.")
                .help("List one to five sizes."),
            each("properties.skuProfile.vmSizes[]")
                .when(&[has(".rank"), FLEXIBLE])
                .requires(is(STRATEGY, "Prioritized"))
                .provider(&["`rank` can only be set when `allocation_strategy` is `Prioritized`"])
                .at("1")
                .says("{1} needs the `Prioritized` strategy, but {it is}.")
                .help("Use that strategy, or remove the ranks.")
                .sample(r#""apiVersion": "2024-11-01""#),
        ])
    },
    Rule {
        name: "request-incomplete",
        summary: "A scale set with a VM profile lacks something that is needed to create it.",
        explanation: "It needs a size and a network interface. An OS profile needs a user name and \
            a computer name prefix, and an extension its name, publisher, type and version. A \
            request body that only updates an existing scale set may leave them out.",
        sources: &[ARM_SCHEMA],
        ..Rule::of(&[
            INCOMPLETE.requires(supplied("sku.name")).sample(r#""sku": null"#),
            INCOMPLETE.requires(supplied(INTERFACES)),
            INCOMPLETE
                .when(&[WHOLE_PROFILE, has("vm.osProfile").unrelated(), NOT_AZURERM])
                .requires(supplied("vm.osProfile.adminUsername"))
                .yields_to(&["unknown-property", "specialized-image-with-os-profile"]),
            INCOMPLETE
                .when(&[WHOLE_PROFILE, has("vm.osProfile").unrelated(), NOT_AZURERM])
                .requires(supplied("vm.osProfile.computerNamePrefix"))
                .yields_to(&["unknown-property", "specialized-image-with-os-profile"]),
            PARTLY_NAMED.requires(supplied(".name")),
            PARTLY_NAMED.requires(supplied(".properties.publisher")),
            PARTLY_NAMED.requires(supplied(".properties.type")),
            PARTLY_NAMED.requires(supplied(".properties.typeHandlerVersion")),
            PART.of(&KEY).requires(supplied(".path")),
            PART.of(&KEY)
                .requires(supplied(".keyData"))
                .yields_to(&["unknown-property", "invalid-ssh-key"]),
            PART.of(&SECRET).requires(supplied(".sourceVault.id")),
            PLAN.requires(supplied("plan.publisher")),
            PLAN.requires(supplied("plan.product")),
            when(&[has("vm.storageProfile.osDisk.diffDiskSettings.placement"), NOT_AZURERM])
                .requires(has("vm.storageProfile.osDisk.diffDiskSettings.option"))
                .fixes(&[review("Use `Local`").set("it", "Local")]),
        ])
    },
];

// The provider's schema requires both, or drops the profile.
const INCOMPLETE: Row = when(&[WHOLE_PROFILE, NOT_AZURERM])
    .at("resource")
    .says("The scale set has a VM profile, but no {it}.")
    .help("Add it, unless this only updates an existing scale set.");

const INLINE_EXTENSION: Scope =
    each("vm.extensionProfile.extensions[]").sample(r#""vm.extensionProfile.extensions.0": {}"#);
const PARTLY_NAMED: Row = INLINE_EXTENSION
    .when(&[NOT_AZURERM])
    .at(".")
    .says("This extension has no {it}.")
    .yields_to(&["unknown-property"]);

const KEY: Scope = each("vm.osProfile.linuxConfiguration.ssh.publicKeys[]");
const SECRET: Scope = each("vm.osProfile.secrets[]");
const PART: Row = when(&[NOT_AZURERM, not(LIVE), has(".").unrelated()])
    .says("{it} is missing.")
    .help("Add it, as Azure needs it to create the instances.")
    .yields_to(&["unknown-property", "missing-property"]);
const PLAN: Row = PART
    .when(&[NOT_AZURERM, has("plan.name")])
    .yields_to(&["purchase-plan-mismatch", "purchase-plan-refused"])
    .sample(
        r#""vm.storageProfile.imageReference": null,
        "vm.storageProfile.imageReference.id": "[parameters('id')]""#,
    );
