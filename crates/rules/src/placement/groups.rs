//! Placement groups, and the capacity that they allow.

use super::options::{ALIGNMENT, DOMAINS, PROXIMITY_GROUP, RESERVATION};
use crate::rule::row::prelude::*;

const CAPACITY: &str = "sku.capacity";
const SINGLE: &str = "properties.singlePlacementGroup";
const PROXIMITY: &str = "properties.proximityPlacementGroup";
const IN_PROXIMITY: Condition = has(PROXIMITY_GROUP);
const RESERVED: Condition = has(RESERVATION);
const UNGROUPING: Remedy = coded("it", |it, _| it.set.as_ref().map(Fix::several_placement_groups));

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "capacity-over-limit",
        summary: "The instance count exceeds the limit for the scale set's placement settings.",
        explanation: "A single placement group allows 100 instances. It is the default for the \
            Linux, Windows and legacy resources, and for a regional scale set in a template. With \
            several placement groups, or in Flexible mode, the limit is 1,000. A Flexible scale \
            set of a G, H, L, M or N size with several fault domains is limited to 200.",
        sources: &[
            "https://github.com/hashicorp/terraform-azurerm-nomad/issues/6",
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups"),
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"),
        ],
        examples: &[
            Example::fails(Base::Linux, "instances = 101"),
            Example::passes(Base::Arm, r#""sku.capacity": 150, "zones": ["1", "2"]"#),
        ],
        ..Rule::of(&[
            when(&[ONE_GROUP])
                .forbids(above(CAPACITY, 100.0))
                .azure(&["exceeds the total limit of '100' Virtual Machine instances"])
                // Azure can raise the limit for the sizes of high-performance computing.
                .sure_if(&[not(SPECIALTY)])
                .says(
                    "{it is}, but a single placement group allows only 100 instances, and {1 on}.",
                )
                .help("Set {1} to `false`.")
                .fixes(&[UNGROUPING]),
            when(&[not(ORCHESTRATED), not(all(&[ONE_GROUP, above(CAPACITY, 100.0)])).unrelated()])
                .allows(between(CAPACITY, 0.0, 1000.0))
                .says("{it is}, but a scale set can have 0 to 1,000 instances.")
                .help("Use several scale sets.")
                .fixes(&[]),
            when(&[
                above(DOMAINS, 1.0).noted("With one fault domain, the limit is 1,000."),
                FLEXIBLE,
                SPECIALTY,
            ])
            .forbids(above(CAPACITY, 200.0))
            .says("{it is}, but this size is limited to 200 instances over several fault domains.")
            .help("Set {1} to 1, or use several scale sets.")
            .fixes(&[review("Let Azure spread the instances").set("1", "1")]),
        ])
    },
    Rule {
        name: "proximity-group-across-zones",
        summary: "A proximity placement group cannot span zones.",
        explanation: "A proximity placement group keeps its machines in one data centre, so the \
            scale set can have at most one zone.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes"
        )],
        examples: &[Example::passes(
            Base::Linux,
            r#"
                zones = ["1"]
                proximity_placement_group_id = azurerm_proximity_placement_group.this.id"#,
        )],
        ..Rule::of(&[when(&[IN_PROXIMITY.unrelated()])
            .forbids(count("zones", 2.0, MANY).noted("These zones are in different data centres."))
            .at(PROXIMITY)
            .says("{place} keeps the instances in one data centre, but {it} lists several zones.")
            .help("Keep one zone, or remove the proximity placement group.")
            .fixes(&[review("Remove the proximity placement group").remove(PROXIMITY)])])
    },
    Rule {
        name: "capacity-reservation-with-grouping",
        summary: "A capacity reservation cannot be combined with a single placement group or a \
            proximity placement group.",
        explanation: "The Linux and Windows resources use a single placement group by default, so \
            you must turn it off explicitly.",
        sources: &[LINUX_CODE],
        examples: &[
            Example::fails(
                Base::Linux,
                "capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id",
            ),
            Example::passes(
                Base::Orchestrated,
                "capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id",
            ),
        ],
        ..Rule::of(&[
            when(&[on(SINGLE).noted("This keeps the instances in one group.")])
                .forbids(RESERVED)
                .provider(&["`single_placement_group` must be set to `false` when \
                    `capacity_reservation_group_id` is specified"])
                .says("{it} needs several placement groups, but {1 is}.")
                .help("Set {1} to `false`.")
                .fixes(&[UNGROUPING]),
            // The provider's schema keeps these two apart itself.
            when(&[IN_PROXIMITY, NOT_AZURERM])
                .forbids(RESERVED)
                .says("{it} cannot be combined with {properties.proximityPlacementGroup}.")
                .help("Keep one of the two.")
                .fixes(&[review("Remove the proximity placement group").remove(PROXIMITY)]),
        ])
    },
    Rule {
        name: "fault-domain-count-invalid",
        summary: "The fault domain count is not valid for this orchestration mode and these zones.",
        explanation: "A Flexible scale set allows 1 with zones, and 1 to 3 without. A Uniform \
            scale set allows 1 or 5 with zones, and 1 to 5 without. Some regions allow at most 2. \
            A count of 1 spreads the instances as widely as possible, and with zones it requires \
            several placement groups.",
        sources: &[
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-manage-fault-domains"),
            "https://github.com/Azure/azure-cli/pull/11153",
        ],
        examples: &[
            Example::passes(Base::Orchestrated, "platform_fault_domain_count = 2"),
            Example::passes(
                Base::ArmFlexible,
                r#""apiVersion": "2026-03-01", "zones": ["1"],
                "properties.platformFaultDomainCount": 3,
                "properties.zonalPlatformFaultDomainAlignMode": "BestEffortAligned""#,
            ),
        ],
        ..Rule::of(&[
            SPREAD
                .allows(between(DOMAINS, 0.0, 5.0))
                .azure(&["fault domain count … must fall in the range"])
                .says("{it is}, but a scale set allows 1 to 5."),
            // More are in preview, and some subscriptions have them.
            SPREAD
                .when(&[FLEXIBLE, has("zones"), not(IN_PREVIEW)])
                .forbids(between(DOMAINS, 2.0, 3.0))
                .errors(&["platformFaultDomainCount higher than 1"])
                .says("{it is}, but a Flexible scale set with zones allows only 1."),
            SPREAD
                .when(&[FLEXIBLE, not(IN_PREVIEW)])
                .forbids(between(DOMAINS, 4.0, 5.0))
                .says("{it is}, but a Flexible scale set allows at most 3, and only 1 with zones."),
            SPREAD
                .when(&[not(FLEXIBLE), has("zones"), not(IN_PREVIEW)])
                .forbids(between(DOMAINS, 2.0, 4.0))
                .says("{it is}, but a Uniform scale set with zones allows only 1 or 5."),
            when(&[on(SINGLE), not(FLEXIBLE), has("zones"), lacks("properties.hostGroup")])
                .forbids(between(DOMAINS, 1.0, 1.0))
                .says("{it is}, which needs several placement groups, but {1 is}.")
                .help("Set {1} to `false`.")
                .fixes(&[UNGROUPING]),
            when(&[FLEXIBLE, lacks("zones"), form("location", &WITH_TWO_DOMAINS)])
                .forbids(between(DOMAINS, 3.0, 3.0))
                .says("{it is}, but {3 value} had only 2 fault domains in October 2024.")
                .help("Use 2, or 1 to spread the instances as widely as possible.")
                .fixes(&[review("Use two fault domains").set("it", "2")])
                .source(
                    "https://github.com/Azure/sap-automation/blob/7deb04695d285f858cb2ea3566fab2a297f2b187/deploy/configs/max_fault_domain_count.json",
                ),
        ])
    },
];

const WITH_TWO_DOMAINS: Form = Form {
    name: "a region with two fault domains",
    fits: |region| {
        TWO_DOMAINS.split(' ').any(|it| it.eq_ignore_ascii_case(&region.replace(' ', "")))
    },
    good: "uksouth",
    bad: "westeurope",
};

const TWO_DOMAINS: &str = "australiacentral australiacentral2 australiaeast australiasoutheast \
    brazilsoutheast canadaeast eastasia francesouth germanynorth germanywestcentral israelcentral \
    italynorth japanwest jioindiacentral jioindiawest koreacentral koreasouth mexicocentral \
    newzealandnorth norwayeast norwaywest polandcentral qatarcentral southafricanorth \
    southafricawest southeastasia southindia spaincentral switzerlandnorth switzerlandwest \
    taiwannorth uaecentral uaenorth uksouth ukwest westcentralus westindia";

/// The scale set uses the preview of zonal fault domains, which allows more of them.
const IN_PREVIEW: Condition = fact(
    "",
    &Fact::of(|it| {
        let mode = it.resource.get(ALIGNMENT);
        let is_flexible = it.of_set(ScaleSet::is_flexible);
        it.resource.get("zones").is_set() & (mode.is("Aligned") | (is_flexible & mode.is_set()))
    }),
);

const ONE_GROUP: Condition = fact(
    SINGLE,
    &Fact::of(|it| it.of_set(ScaleSet::has_one_placement_group)).sample(
        r#""properties.singlePlacementGroup": true"#,
        r#""properties.singlePlacementGroup": false"#,
    ),
)
.noted("This limits the capacity to 100.");

const SPECIALTY: Condition = fact(
    "",
    &Fact::of(|it| it.of_set(ScaleSet::has_specialty_size))
        .sample(r#""sku.name": "Standard_L8s_v3""#, ""),
);

const SPREAD: Row = always()
    .help("Use 1, which spreads the instances as widely as possible.")
    .fixes(&[coded("it", |it, domains| {
        let fix = Fix::review("Use one fault domain").set(domains, 1);
        let is_grouped = it.of_set(ScaleSet::has_one_placement_group).holds();
        Some(if is_grouped { fix.set(it.field(SINGLE)?, false) } else { fix })
    })]);
