//! Availability zones.

use super::options::{HOST_GROUP, PROXIMITY_GROUP};
use crate::rule::row::prelude::*;

const BALANCE: &str = "properties.zoneBalance";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "zone-balance-without-zones",
        summary: "Zone balance needs a scale set with several zones.",
        explanation: "The provider refuses zone balance without zones, and Azure's documentation \
            requires more than one zone.",
        sources: &[LINUX_CODE, ARM_SCHEMA],
        examples: &[
            Example::fails(Base::Arm, r#""zones": ["1"], "properties.zoneBalance": true"#),
            Example::passes(Base::Linux, "zone_balance = true\nzones = [\"1\", \"2\"]"),
        ],
        ..Rule::of(&[when(&[count("zones", 0.0, 1.0), has("vm").unrelated(), lacks("placement")])
            .forbids(on(BALANCE))
            .azure(&["`zone_balance` can only be set to `true` when"])
            .sure_if(&[count("zones", 0.0, 0.0)])
            .says("{it} is on, but the scale set does not have several {1}.")
            .help("Remove it, or list at least two zones.")
            .fixes(&[review("Remove the setting").remove("it")])])
    },
    Rule {
        name: "zones-with-placement-policy",
        summary: "A list of zones cannot be combined with a zone placement policy.",
        explanation: "With a zone placement policy, Azure chooses the zones. Use `includeZones` to \
            restrict its choice.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-use-availability-zones"
        )],
        examples: &[Example::passes(Base::Arm, r#""zones": ["1"]"#)],
        ..Rule::of(&[when(&[has("zones").noted("The zones are already listed here."), not(LIVE)])
            .forbids(has("placement.zonePlacementPolicy"))
            .azure(&[])
            .says("{it} cannot be combined with {1}.")
            .help("Keep one of the two.")
            .fixes(&[
                review("Keep the listed zones").remove("placement"),
                review("Let Azure choose the zones").remove("1"),
            ])
            .sample(r#""apiVersion": "2025-04-01""#)])
    },
    Rule {
        name: "invalid-zone",
        summary: "An availability zone is not a valid zone number.",
        explanation: "Zones are `\"1\"`, `\"2\"` and `\"3\"`, each as a separate list item. The \
            provider accepts any string.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-use-availability-zones"
        )],
        examples: &[Example::passes(Base::Linux, r#"zones = ["1"]"#)],
        ..Rule::of(&[
            each("zones[]")
                .always()
                .allows(form(".", &ZONE))
                .says("{it} contains {it value}, which is not an availability zone.")
                .help("Write each zone as just its number, such as `\"1\"`.")
                .fixes(&[review("Use zone {new}").correct("it", digits)]),
            when(&[NOT_AZURERM]).unique("zones", "").help("List each zone once."),
        ])
    },
    Rule {
        name: "strict-zone-balance",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "Strict zone balance prevents scaling out while a zone is down.",
        explanation: "With strict zone balance, Azure refuses to add instances unless the zones \
            stay balanced. Without it, Azure still balances zones on a best-effort basis.",
        sources: &[PSRULE],
        examples: &[Example::passes(Base::Linux, r#"zones = ["1", "2"]"#)],
        ..Rule::of(&[when(&[count("zones", 2.0, MANY).unrelated()])
            .forbids(on(BALANCE))
            .says("{it} is on, so scaling out fails while a zone is down.")
            .help("Set it to `false`.")
            .fixes(&[review("Use best-effort zone balance")
                .set("it", "false")
                .note("The zones may then have different numbers of instances.")])])
    },
    Rule {
        name: "single-zone",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "All instances are in one availability zone.",
        explanation: "An outage of that zone takes down the whole scale set. A scale set without \
            zones is not reported, as its region may have none.",
        sources: &[PSRULE],
        examples: &[Example::passes(Base::Linux, r#"zones = ["1", "2"]"#)],
        ..Rule::of(&[when(&[not(any(&[
            has(PROXIMITY_GROUP),
            has(HOST_GROUP),
            has("vm.capacityReservation"),
            fact("", &BASIC_BALANCER),
        ]))
        .unrelated()])
        .forbids(count("zones", 1.0, 1.0))
        .says("{it} lists only one zone, so an outage there stops every instance.")
        .help("List two or more zones.")
        .fixes(&[review("Spread over three zones")
            .set("it", r#"["1", "2", "3"]"#)
            .note("The VM size must be available in each zone.")])])
    },
];

const BASIC_BALANCER: Fact = Fact::of(|it| {
    it.of_set(|set| set.balancers().iter().any(|(it, _)| it.is_basic().holds()).into())
});

const ZONE: Form = Form {
    name: "a zone",
    fits: |text| matches!(text.as_bytes(), [b'1'..=b'9']),
    good: "1",
    bad: "westeurope-1",
};

fn digits(zone: &str) -> Option<String> {
    Some(zone.replace(|c: char| !c.is_ascii_digit(), "")).filter(|digits| (ZONE.fits)(digits))
}
