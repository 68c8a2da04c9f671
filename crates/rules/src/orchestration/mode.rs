//! Settings that belong to one mode.

use crate::model::is_specialty;
use crate::rule::row::prelude::*;

const IDENTITIES: &str = "identity.userAssignedIdentities";
const NETWORK_API: &str = "vm.networkProfile.networkApiVersion";
const ACCESS_IS_LOST: &str =
    "The instances lose any access that was granted to the system-assigned identity.";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "system-identity-in-flexible",
        summary: "A Flexible scale set cannot have a system-assigned identity.",
        explanation: "Flexible instances are ordinary virtual machines, and can share only \
            user-assigned identities.",
        sources: &["https://github.com/Azure/bicep-registry-modules/issues/2671"],
        examples: &[Example::passes(Base::Arm, r#""identity.type": "SystemAssigned""#)],
        ..Rule::of(&[
            // The orchestrated resource's schema allows only the other kind.
            when(&[FLEXIBLE, NOT_AZURERM])
                .forbids(like("identity.type", "*SystemAssigned*"))
                .azure(&["The value 'SystemAssigned' of parameter 'identity' is not allowed"])
                .says("{it is}, which a Flexible scale set does not support.")
                .help(
                    "Create a user-assigned identity and assign the roles to it, or use Uniform \
                     mode.",
                )
                .fixes(&[
                    review("Keep only the user-assigned identities")
                        .set("it", "UserAssigned")
                        .note(ACCESS_IS_LOST)
                        .only_if(&[has(IDENTITIES)]),
                    review("Remove the identity")
                        .remove("identity")
                        .note(ACCESS_IS_LOST)
                        .only_if(&[lacks(IDENTITIES)]),
                ]),
        ])
    },
    Rule {
        name: "network-api-version-mismatch",
        summary: "A Flexible scale set needs `networkApiVersion`, and a Uniform one refuses it.",
        explanation: "It sets the network API version that Azure uses to create the network \
            interfaces of Flexible instances. The allowed values are `2020-11-01` and \
            `2022-11-01`.",
        sources: &[
            "https://github.com/Azure/azure-cli/issues/17830",
            "https://github.com/Azure/azure-powershell/issues/15331",
        ],
        examples: &[Example::passes(Base::ArmFlexible, "")],
        ..Rule::of(&[
            when(&[FLEXIBLE, has(INTERFACES), NOT_AZURERM])
                .requires(all(&[has(NETWORK_API), is(NETWORK_API, "2020-11-01|2022-11-01")]))
                .azure(&[])
                .sure_if(&[lacks(NETWORK_API)])
                .at("it")
                .says("A Flexible scale set needs {it} to be `2020-11-01` or `2022-11-01`.")
                .help(
                    "Set it to `2020-11-01`, which works in every API version that has Flexible \
                     mode.",
                )
                .fixes(&[safe("Use network API 2020-11-01").set("it", "2020-11-01")]),
            when(&[UNIFORM, NOT_AZURERM])
                .forbids(has(NETWORK_API))
                .azure(&["Could not find member 'networkApiVersion'"])
                .says("{it} is only for Flexible scale sets.")
                .help("Remove it.")
                .safely(),
            when(&[UNIFORM, NOT_AZURERM, not(LIVE)])
                .forbids(fact(NETWORK_API, &SENT_AS_NULL))
                .at("it")
                .says("Azure has refused {it} on a Uniform scale set even when it is null.")
                .help("Leave the property out, with `union()` or Bicep's spread operator.")
                .source("https://github.com/Azure/bicep-registry-modules/issues/2088")
                .examples(&[Example::fails(
                    Base::Arm,
                    r#""properties.orchestrationMode": "Uniform",
                    "vm.networkProfile.networkApiVersion": "[null()]""#,
                )]),
        ])
    },
    Rule {
        name: "flexible-without-fault-domain-count",
        summary: "A Flexible scale set needs `platformFaultDomainCount`.",
        explanation: "Flexible mode has no default for it. A value of 1 spreads the instances as \
            widely as possible, and works with or without zones.",
        sources: &["https://github.com/Azure/azure-rest-api-specs/issues/27029"],
        ..Rule::of(&[when(&[FLEXIBLE, NOT_AZURERM])
            .requires(has("properties.platformFaultDomainCount"))
            .azure(&["Required parameter 'platformFaultDomainCount' is missing"])
            .help("Set it to 1, unless you need fixed fault domains.")
            .fixes(&[safe("Use one fault domain").set("it", "1")])])
    },
    Rule {
        name: "setting-of-other-mode",
        summary: "A setting is not supported in this orchestration mode.",
        explanation: "Overprovisioning and NAT pools require Uniform mode. A priority mix, an \
            instance mix, delete options and platform patching require Flexible mode. A template \
            without `orchestrationMode` is Uniform, although the Azure CLI defaults to Flexible.",
        sources: &[
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"),
            ARM_SCHEMA,
        ],
        examples: &[Example::passes(Base::Arm, r#""properties.overprovision": true"#)],
        ..Rule::of(&[
            NOT_IN_FLEXIBLE
                .forbids(has("properties.overprovision"))
                .azure(&[])
                .sure_if(&[on("properties.overprovision")]),
            NOT_IN_FLEXIBLE.forbids(on("properties.upgradePolicy.rollingUpgradePolicy.\
                                        rollbackFailedInstancesOnPolicyBreach")),
            NOT_IN_FLEXIBLE
                .of(&IP_CONFIGURATION)
                .forbids(has(".properties.loadBalancerInboundNatPools"))
                .azure(&[]),
            NOT_IN_UNIFORM.forbids(has("properties.priorityMixPolicy")).sample(r#""base": """#),
            NOT_IN_UNIFORM.forbids(has("properties.skuProfile")).sample(r#""base": """#),
            NOT_IN_UNIFORM.of(&DISK).forbids(has(".deleteOption")),
            NOT_IN_UNIFORM
                .of(&IP_CONFIGURATION)
                .forbids(has(".properties.publicIPAddressConfiguration.sku")),
            NOT_IN_UNIFORM
                .of(&OS_CONFIGURATION)
                .when(&[UNIFORM, NOT_AZURERM, not(LIVE), not(OS_UPGRADES)])
                .forbids(is(".patchSettings.patchMode", "AutomaticByPlatform")),
        ])
    },
    Rule {
        name: "single-placement-group-in-flexible",
        summary: "Flexible mode supports a single placement group only with specialty sizes.",
        explanation: "The specialty sizes are the G, H, L, M and N families. For any other size, \
            leave the setting out.",
        sources: &[azurerm!(
            "blob/v5.2.0/internal/services/compute/\
             orchestrated_virtual_machine_scale_set_resource_other_test.go"
        )],
        examples: &[
            Example::fails(
                Base::ArmFlexible,
                r#""properties.singlePlacementGroup": true,
                "sku.name": "Mix", "properties.skuProfile.vmSizes":
                  [{ "name": "Standard_D2s_v5" }, { "name": "Standard_D4s_v5" }]"#,
            ),
            Example::passes(Base::Orchestrated, "single_placement_group = false"),
        ],
        ..Rule::of(&[when(&[
            FLEXIBLE,
            has("size").noted("This is not a specialty size (G, H, L, M or N)."),
            not(SPECIALTY),
        ])
        .forbids(on("properties.singlePlacementGroup"))
        .azure(&[
            "Virtual Machine Scale Sets with Flexible Orchestration Mode cannot be created with \
             VM Size",
            "referencing such Virtual Machine Scale Sets cannot use VM Size",
        ])
        .says("{it} is on, which a Flexible scale set can have only with a specialty size.")
        .help("Set it to `false`.")
        .fixes(&[safe("Allow several placement groups").set("it", "false")])])
    },
    Rule {
        name: "identity-ids-mismatch",
        summary: "The user-assigned identities do not match the identity type.",
        explanation: "Listing identity IDs requires a type that includes `UserAssigned`, and that \
            type requires at least one ID.",
        sources: &[SHARED_CODE],
        examples: &[Example::passes(Base::Arm, r#""identity.type": "SystemAssigned""#)],
        ..Rule::of(&[
            when(&[LISTS_IDENTITIES])
                .allows(TAKES_IDENTITIES.noted("This does not include `UserAssigned`."))
                .provider(&["`identity_ids` can only be specified when `type`"])
                .at("1")
                .says("{1} lists identities, but {it is}.")
                .help("Add `UserAssigned` to {it}, or remove the list.")
                .fixes(&[
                    review("Use `SystemAssigned, UserAssigned`")
                        .set("it", "SystemAssigned, UserAssigned")
                        .only_if(&[BY_SYSTEM]),
                    review("Use `UserAssigned`")
                        .set("it", "UserAssigned")
                        .only_if(&[not(BY_SYSTEM)]),
                ])
                .sample(r#""identity.type": "SystemAssigned""#),
            // The orchestrated resource's schema requires the list itself.
            when(&[TAKES_IDENTITIES, not(ORCHESTRATED)])
                .requires(LISTS_IDENTITIES)
                .at("1")
                .says("{1 is}, but {it} lists no identity.")
                .help("List the ID of at least one identity."),
        ])
    },
];

// The provider has a resource for each mode, with only that mode's settings.
const NOT_IN_FLEXIBLE: Row = when(&[FLEXIBLE, NOT_AZURERM, not(LIVE)])
    .says("{it} is not supported in Flexible mode.")
    .help("Remove it, or use the other mode.")
    .fixes(&[review("Remove the setting").remove("it")]);
const NOT_IN_UNIFORM: Row = NOT_IN_FLEXIBLE
    .when(&[UNIFORM, NOT_AZURERM, not(LIVE)])
    .says("{it} is not supported in Uniform mode.");

const SPECIALTY: Condition =
    fact("", &Fact::of(|it| it.field("size").map_or(Truth::UNDECIDED, is_specialty)));

const SENT_AS_NULL: Fact = Fact::of(|it| {
    let field = it.field(NETWORK_API).filter(|_| it.resource.terraform.is_none());
    let is_null = |field: &Field<'_>| field.value().is_some_and(|value| value.is_null());
    field.filter(is_null).map_or(Truth::NO, |field| field.certainty())
});

const BY_SYSTEM: Condition = is("identity.type", "SystemAssigned");
const TAKES_IDENTITIES: Condition = like("identity.type", "*UserAssigned*");
const LISTS_IDENTITIES: Condition = fact(
    IDENTITIES,
    &Fact::of(|it| {
        let ids = it.resource.get(IDENTITIES);
        let is_empty =
            ids.value().and_then(|it| it.as_object()).is_some_and(|it| it.members.is_empty());
        (ids.is_set() & !is_empty) | it.resource.get("identity.identityIds").is_set()
    })
    .sample(
        r#""arm:identity.userAssignedIdentities": { "[parameters('id')]": {} },
        "tf:identity.identity_ids": ["[parameters('id')]"]"#,
        "",
    ),
);
