//! Spot instances.

use crate::placement::options::{HOST_GROUP, RESERVATION};
use crate::rule::Family;
use crate::rule::row::prelude::*;

pub(super) const FAMILY: Family = Family { name: "spot", groups: &[RULES] };

const GUIDE: &str = learn!("virtual-machine-scale-sets/use-spot");
const CODES: &str = learn!("virtual-machines/error-codes-spot");
const POLICY: &str = "vm.evictionPolicy";
const PRICE: &str = "vm.billingProfile.maxPrice";
const AS_L8: &str =
    r#""sku.name": "Standard_L8s_v3", "vm.priority": "Spot", "vm.evictionPolicy": "Delete""#;

const RULES: &[Rule] = &[
    Rule {
        name: "spot-without-eviction-policy",
        summary: "The provider requires an eviction policy for Spot instances.",
        explanation: "Azure would default to `Deallocate`, which keeps the disks and their cost. \
            `Delete` removes the disks too.",
        sources: &[LINUX_CODE],
        ..Rule::of(&[when(&[is("vm.priority", "Spot"), AZURERM, not(LEGACY)])
            .requires(has(POLICY))
            .provider(&[
                "an `eviction_policy` must be specified when `priority` is set to `Spot`",
                "`eviction_policy` is required when `priority` is set to",
            ])
            .help("Set it to `Delete` or `Deallocate`.")
            .fixes(&[
                review("Delete evicted instances")
                    .set("it", "Delete")
                    .note("Their disks are deleted too."),
                review("Deallocate evicted instances")
                    .set("it", "Deallocate")
                    .note("Their disks are kept and billed.")
                    .only_if(&[not(EPHEMERAL)]),
            ])])
    },
    Rule {
        name: "spot-setting-without-spot",
        summary: "An eviction policy, a maximum price or a priority mix needs Spot priority.",
        explanation: "Regular instances are never evicted and have a fixed price. `Regular` is the \
            default.",
        sources: &[LINUX_CODE, ORCHESTRATED_CODE, CODES],
        examples: &[Example::passes(Base::Linux, "max_bid_price = -1")],
        ..Rule::of(&[
            ONLY_FOR_SPOT
                .forbids(has(POLICY))
                .azure(&[
                    "`eviction_policy` can only be specified when `priority` is set to",
                    "Eviction policy can be set only on Azure Spot Virtual Machines",
                ])
                .sure_if(&[any(&[WHOLE_PROFILE, AZURERM])]),
            ONLY_FOR_SPOT
                .forbids(between(PRICE, 0.00001, MANY))
                .azure(&[
                    "`max_bid_price` can only be configured when `priority` is set to",
                    "Max price is supported only for Azure Spot Virtual Machines",
                ])
                .sure_if(&[any(&[WHOLE_PROFILE, AZURERM])])
                .sample(r#""vm.billingProfile.maxPrice": 0.05"#),
            ONLY_FOR_SPOT
                .forbids(has("properties.priorityMixPolicy"))
                .provider(&["`priority_mix` can only be specified when `priority` is set to"]),
        ])
    },
    Rule {
        name: "invalid-spot-price",
        summary: "The maximum Spot price is neither -1 nor a positive amount.",
        explanation: "The price is in US dollars per hour, with up to five decimal places. -1 \
            means up to the regular price, so instances are never evicted because of price.",
        sources: &[ARM_SCHEMA, GUIDE, CODES],
        examples: &[Example::passes(
            Base::Arm,
            r#""vm.priority": "Spot", "vm.billingProfile.maxPrice": 0.01234"#,
        )],
        ..Rule::of(&[
            when(&[SPOT, NOT_AZURERM, not(between(PRICE, -1.0, -1.0))])
                .forbids(between(PRICE, -MANY, 0.0))
                .azure(&["The only supported values for max price are -1 or a decimal"])
                .says("{it is}, but it must be -1 or positive.")
                .help("Use -1 to pay up to the regular price.")
                .fixes(&[review("Use -1").set("it", "-1")]),
            when(&[SPOT, between(PRICE, 0.00001, MANY)])
                .allows(form(PRICE, &FIVE_DECIMALS))
                .help("Round it, or use -1 to pay up to the regular price.")
                .fixes(&[coded("it", |_, price| {
                    let better = rounded(price.number().value()?);
                    Some(Fix::review(format!("Use {better}")).set(price, better))
                })])
                .sample(r#""vm.billingProfile.maxPrice": 0.0123456"#),
        ])
    },
    Rule {
        name: "spot-on-unsupported-size",
        summary: "The VM size is not available as Spot.",
        explanation: "The first B series, promotional sizes and some others are available only as \
            regular instances.",
        sources: &[GUIDE],
        examples: &[
            Example::fails(
                Base::ArmFlexible,
                r#""vm.priority": "Spot", "sku.name": "Mix", "properties.skuProfile.vmSizes":
                  [{ "name": "Standard_D2s_v5" }, { "name": "Standard_B2s" }]"#,
            ),
            Example::passes(Base::Arm, r#""vm.priority": "Spot""#),
        ],
        ..Rule::of(&[when(&[SPOT])
            .requires(size_supports(&SOLD_AS_SPOT))
            .errors(&["Azure Spot Virtual Machine is not supported for this VM size"])
            .says("{it is}, which Azure does not offer as Spot.")
            .help("Choose another size, such as one of the D series, or use regular instances.")])
    },
    Rule {
        name: "spot-conflict",
        summary: "A setting does not work with Spot instances, or only works with them.",
        explanation: "Spot instances get no termination notification, and cannot use reserved \
            capacity or dedicated hosts. A priority mix needs several placement groups. Only Spot \
            instances can be restored after an eviction.",
        sources: &[
            GUIDE,
            learn!("virtual-machine-scale-sets/spot-priority-mix"),
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-terminate-notification"),
            learn!("virtual-machines/capacity-reservation-overview"),
        ],
        ..Rule::of(&[
            when(&[SPOT, lacks("properties.priorityMixPolicy")])
                .forbids(on("vm.scheduledEventsProfile.terminateNotificationProfile.enable")),
            when(&[SPOT])
                .forbids(has(RESERVATION))
                .sample(r#""properties.singlePlacementGroup": false"#),
            when(&[SPOT]).forbids(has(HOST_GROUP)),
            when(&[
                has("properties.priorityMixPolicy"),
                like("size", "Standard_L*|Standard_G*|Standard_H*|Standard_M*|Standard_N*"),
            ])
            .forbids(above("properties.platformFaultDomainCount", 1.0))
            .says("{it is}, but this size can mix Spot and regular instances only with 1.")
            .help("Use 1, which spreads the instances as widely as possible.")
            .fixes(&[review("Use one fault domain").set("it", "1")])
            .source(learn!(
                "virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"
            ))
            .sample(AS_L8),
            when(&[SPOT])
                .forbids(like("location", "china*"))
                .says("{it is}, but Azure in China has no Spot instances.")
                .help("Use regular instances.")
                .fixes(&[])
                .sample(r#""location": "chinanorth3""#),
            when(&[has("properties.priorityMixPolicy")])
                .forbids(on("properties.singlePlacementGroup"))
                .yields_to(&["single-placement-group-in-flexible"])
                .sample(AS_L8),
            when(&[not(SPOT), has("vm").unrelated()])
                .forbids(on("properties.spotRestorePolicy.enabled"))
                .azure(&["Spot restoration feature is supported only for Azure Spot"])
                .sure_if(&[WHOLE_PROFILE])
                .source(CODES),
            when(&[is("vm.priority", "Spot"), NOT_AZURERM])
                .forbids(like("apiVersion", "2018-10-01|2018-*|2017-12-01"))
                .azure(&["Azure Spot Virtual Machine is not supported for this API version"])
                .says("{it is}, but Spot instances need 2019-03-01 or later.")
                .help("Use a later API version.")
                .source(CODES),
        ])
    },
];

// The legacy resource drops the policy without a word.
const ONLY_FOR_SPOT: Row = when(&[not(SPOT), has("vm"), not(LEGACY)])
    .says("{it} is only for Spot instances, but {1 is}.")
    .help("Remove it, or set {1} to `Spot`.")
    .fixes(&[review("Remove the setting")
        .remove("it")
        .note("The instances keep regular priority.")]);

const FIVE_DECIMALS: Form = Form {
    name: "a price with at most five decimal places",
    fits: |text| text.parse().is_ok_and(|price: f64| (rounded(price) - price).abs() <= 1e-9),
    good: "0.01234",
    bad: "0.0123456",
};

const SOLD_AS_SPOT: Capability = Capability { name: "Spot", of: |size| Some(size.takes_spot()) };

fn rounded(price: f64) -> f64 {
    (price * 1e5).round() / 1e5
}
