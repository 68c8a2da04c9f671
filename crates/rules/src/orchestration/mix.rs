//! Instance mix.

use crate::data::sizes::Size;
use crate::placement::options::{HOST_GROUP, PROXIMITY_GROUP, RESERVATION};
use crate::rule::row::prelude::*;

const SIZES: &str = "properties.skuProfile.vmSizes";
const UNSUPPORTED: &[&str] = &[
    "SkuProfileScenarioNotSupported",
    "is not supported on Virtual Machine Scale Sets with Sku Profile",
];

/// The members that add these sizes to the mix of an example.
macro_rules! mixing {
    ($($size:ident)*) => {
        concat!(
            r#""sku.name": "Mix", "properties.skuProfile.vmSizes": [{ "name": "Standard_D2s_v5" }"#,
            $(r#", { "name": "Standard_"#, stringify!($size), r#"" }"#,)*
            "]"
        )
    };
}

pub(super) const RULES: &[Rule] = &[Rule {
    name: "size-mix-unsupported",
    summary: "An instance mix has sizes or settings that do not go together.",
    explanation: "A mix has up to five sizes of the A, B, D, E and F families. They must agree in \
        architecture, disk controller and premium storage.\n\nA mix cannot have a SKU tier, a \
        dedicated host group, a capacity reservation, a proximity placement group or an ephemeral \
        OS disk.",
    sources: &[
        learn!("virtual-machine-scale-sets/instance-mix-overview"),
        learn!("virtual-machine-scale-sets/instance-mix-faq-troubleshooting"),
    ],
    examples: &[Example::passes(Base::ArmFlexible, mixing!(D4s_v5 D2as_v5 D4as_v5 E2s_v5))],
    ..Rule::of(&[
        MIX.allows(count(SIZES, 1.0, 5.0))
            .azure(&[
                "SkuProfileHasTooManyVMSizesInRequest",
                "Too many VM Sizes were specified in the request",
                "SkuProfileVMSizesCannotBeNullOrEmpty",
            ])
            .says("{it} lists more than five sizes.")
            .help("Keep the five that suit the workload best.")
            .sample(mixing!(D4s_v5 D8s_v5 D2as_v5 D4as_v5 E2s_v5)),
        IN_TEMPLATE.unique(SIZES, "name").azure(&[
            "SkuProfileVMSizesCannotHaveDuplicates",
            "Sku Profile contains duplicate VM Size",
        ]),
        IN_TEMPLATE.says(EXCLUDED).forbids(has("sku.tier")).azure(&[
            "SkuTierMustNotBeSetIfSkuProfileIsSpecified",
            "Virtual Machine Scale Sets with Sku Profile must not have the Sku tier property set",
        ]).sample(r#""sku.tier": "Standard""#),
        IN_TEMPLATE.says(EXCLUDED).forbids(has(HOST_GROUP)).azure(UNSUPPORTED),
        WITHOUT.forbids(has(RESERVATION)).azure(UNSUPPORTED),
        WITHOUT.forbids(has(PROXIMITY_GROUP)),
        WITHOUT.forbids(has("vm.storageProfile.osDisk.diffDiskSettings")).sample(
            r#""sku.name": "Mix", "properties.skuProfile.vmSizes.0.name": "Standard_D2ds_v5""#,
        ),
        MIX.requires(size_supports(&MIXING))
            .says("{it is}, but a mix takes only the A, B, D, E and F families.")
            .help("Use a scale set of its own for this size.")
            .sample(mixing!(L8s_v3)),
        MIX.forbids(fact(SIZES, &UNLIKE))
            .says(
                "The sizes of the mix differ in architecture, disk controller or premium storage.",
            )
            .help(
                "Mix sizes that are alike in these, such as `Standard_D2s_v5` and \
                 `Standard_D2as_v5`.",
            )
            .yields_to(&[
                "size-architecture-mismatch",
                "size-without-premium-disks",
                "image-lacks-nvme",
            ])
            .sample(mixing!(D2s_v6)),
    ])
}];

const MIX: Row = MIXED.when(&[is("sku.name", "Mix"), not(LIVE)]);
const WITHOUT: Row = MIX.says(EXCLUDED);
const EXCLUDED: &str = "An instance mix does not support {it}.";
// The provider has no attribute for these, and sends each size once.
const IN_TEMPLATE: Row = MIXED.when(&[is("sku.name", "Mix"), not(LIVE), NOT_AZURERM]);

const MIXING: Capability =
    Capability { name: "an instance mix", of: |size| Some(size.joins_a_mix()) };

const UNLIKE: Fact = Fact::of(|it| it.of_set(has_unlike_sizes));

fn has_unlike_sizes<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let sizes: Vec<_> = set.sizes().map(|(_, size)| size).collect();
    let differ = |(a, b): (Size, Size)| {
        a.architecture() != b.architecture()
            || a.takes_premium_disks() != b.takes_premium_disks()
            || a.only_controller().zip(b.only_controller()).is_some_and(|(a, b)| a != b)
    };
    Truth::any(sizes.windows(2).map(|pair| pair[0].zip(pair[1]).is(differ)))
}
