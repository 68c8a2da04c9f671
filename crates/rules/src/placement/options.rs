//! Where instances are placed: zones that Azure picks, reserved capacity and dedicated hosts.

use crate::rule::row::prelude::*;

pub(crate) const RESERVATION: &str = "vm.capacityReservation.capacityReservationGroup.id";
pub(crate) const HOST_GROUP: &str = "properties.hostGroup.id";
pub(crate) const PROXIMITY_GROUP: &str = "properties.proximityPlacementGroup.id";
const POLICY: &str = "placement.zonePlacementPolicy";
const BALANCE: &str = "properties.zoneBalance";
pub(super) const DOMAINS: &str = "properties.platformFaultDomainCount";
pub(super) const ALIGNMENT: &str = "properties.zonalPlatformFaultDomainAlignMode";
const DISK_ALIGNMENT: &str = ".storageFaultDomainAlignment";
const ZONE_COUNT: &str = "properties.resiliencyPolicy.zoneAllocationPolicy.maxZoneCount";
const SHARE: &str =
    "properties.resiliencyPolicy.zoneAllocationPolicy.maxInstancePercentPerZonePolicy";
const SHARE_VALUE: &str =
    "properties.resiliencyPolicy.zoneAllocationPolicy.maxInstancePercentPerZonePolicy.value";
const HAS_SHARE: Condition =
    on("properties.resiliencyPolicy.zoneAllocationPolicy.maxInstancePercentPerZonePolicy.enabled");

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "zone-placement-unsupported",
        summary: "Automatic zone placement, zone rebalancing or fault domain alignment lacks what \
            it needs.",
        explanation: "Automatic zone placement excludes overprovisioning, an instance mix, an edge \
            zone, Service Fabric, and host, reservation and proximity groups. Zone rebalancing \
            needs two zones, a health signal and best-effort balance. Aligned fault domains need a \
            count of at least 2, and a disk cannot be aligned more strictly than its scale set.",
        sources: &[
            learn!(
                "virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-zone-placement"
            ),
            learn!("virtual-machine-scale-sets/auto-zone-balance-enable"),
            learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-manage-fault-domains"),
        ],
        ..Rule::of(&[
            when(&[is(POLICY, "Auto"), not(FLEXIBLE)])
                .requires(off("properties.overprovision"))
                .sample(r#""apiVersion": "2026-03-01", "only": "arm""#),
            PLACED.forbids(has(PROXIMITY_GROUP)),
            PLACED.forbids(has(RESERVATION)),
            PLACED.forbids(has(HOST_GROUP)),
            PLACED.forbids(has("extendedLocation.name")),
            PLACED.forbids(is("sku.name", "Mix")).of(&MIXED),
            when(&[has("placement.includeZones")])
                .forbids(has("placement.excludeZones"))
                .sample(AUTOMATIC),
            when(&[on(BALANCE), is(POLICY, "Auto")]).requires(has(ZONE_COUNT)).sample(PREVIEW),
            when(&[HAS_SHARE]).forbids(on(BALANCE)).sample(ZONAL),
            when(&[HAS_SHARE])
                .forbids(fact(SHARE, &TOO_SMALL_SHARE))
                .says("With this share for each zone, the zones cannot hold all instances.")
                .help("Allow each zone at least 100% divided by the number of zones.")
                .sample(
                    r#""base": "flexible", "only": "arm", "apiVersion": "2026-03-01",
                    "placement.zonePlacementPolicy": "Auto",
                    "properties.resiliencyPolicy.zoneAllocationPolicy":
                      { "maxZoneCount": 2, "maxInstancePercentPerZonePolicy.value": 40 }"#,
                ),
            when(&[HAS_SHARE]).requires(has(SHARE_VALUE)).sample(ZONAL),
            when(&[HAS_SHARE]).allows(between(SHARE_VALUE, 1.0, MANY)).sample(ZONAL),
            always().allows(between(ZONE_COUNT, 1.0, MANY)).sample(PREVIEW),
            when(&[any(&[has("placement.includeZones"), has("placement.excludeZones")])])
                .requires(has(POLICY))
                .sample(PREVIEW),
            REBALANCED.requires(HEALTH_SIGNAL).at("1").sample(ZONAL),
            when(&[REBALANCES, lacks(POLICY)])
                .requires(count("zones", 2.0, MANY))
                .says("{1 is}, which needs at least two zones.")
                .help("Spread the scale set over two or three zones.")
                .sample(PREVIEW),
            REBALANCED.forbids(on(BALANCE)).sample(ZONAL),
            when(&[is(ALIGNMENT, "Aligned|BestEffortAligned")])
                .allows(between(DOMAINS, 2.0, MANY))
                .fixes(&[review("Stop aligning the fault domains").remove("1")])
                .sample(ZONAL),
            when(&[not(FLEXIBLE)])
                .forbids(is(ALIGNMENT, "BestEffortAligned"))
                .sample(r#""apiVersion": "2026-03-01", "only": "arm", "zones": ["1"]"#),
            when(&[is(ALIGNMENT, "BestEffortAligned"), FLEXIBLE])
                .forbids(on("properties.singlePlacementGroup"))
                .sample(
                    r#""apiVersion": "2026-03-01", "only": "arm", "sku.name": "Standard_L8s_v3""#,
                ),
            when(&[is(ALIGNMENT, "BestEffortAligned"), FLEXIBLE])
                .forbids(like("apiVersion", "2024-11-01|2024-07-01|2025-04-01"))
                .says("{it is}, but {1 value} needs 2025-11-01 or later.")
                .help("Use a later API version.")
                .fixes(&[])
                .sample(r#""only": "arm""#),
            DISK.when(&[not(FLEXIBLE)]).forbids(has(DISK_ALIGNMENT)).sample(
                r#""apiVersion":
            "2026-03-01", "only": "arm""#,
            ),
            DISK.when(&[is(ALIGNMENT, "Unaligned")]).forbids(has(DISK_ALIGNMENT)).sample(ZONAL),
            DISK.when(&[is(ALIGNMENT, "BestEffortAligned")])
                .forbids(is(DISK_ALIGNMENT, "Aligned"))
                .sample(ZONAL),
            when(&[is(POLICY, "Auto")])
                .forbids(fact(POLICY, &SERVICE_FABRIC))
                .says("Service Fabric does not support automatic zone placement.")
                .help("List the zones instead.")
                .sample(PREVIEW)
                .examples(&[Example::fails(
                    Base::Arm,
                    r#""apiVersion": "2026-03-01", "placement.zonePlacementPolicy": "Auto",
                    "properties.overprovision": false, "properties.upgradePolicy.mode": "Automatic",
                    "vm.extensionProfile.extensions": [{ "name": "node",
                    "properties": { "publisher":
                      "Microsoft.Azure.ServiceFabric", "type": "ServiceFabricLinuxNode",
                      "typeHandlerVersion": "1.1" } }]"#,
                )]),
        ])
    },
    Rule {
        name: "placement-conflict",
        summary: "A capacity reservation or a dedicated host group excludes another setting.",
        explanation: "Reserved capacity cannot be on dedicated hosts, use Ultra disks, or span \
            more than three fault domains. Dedicated hosts cannot be in a proximity placement \
            group.",
        sources: &[
            learn!("virtual-machines/capacity-reservation-overview"),
            learn!("virtual-machines/dedicated-hosts"),
        ],
        ..Rule::of(&[
            RESERVED.forbids(has(HOST_GROUP)),
            RESERVED.forbids(on("properties.additionalCapabilities.ultraSSDEnabled")),
            RESERVED.allows(between(DOMAINS, 1.0, 3.0)),
            when(&[has(HOST_GROUP)]).forbids(has(PROXIMITY_GROUP)),
        ])
    },
];

const PREVIEW: &str = r#""apiVersion": "2026-03-01", "base": "flexible", "only": "arm""#;
const ZONAL: &str =
    r#""apiVersion": "2026-03-01", "base": "flexible", "only": "arm", "zones": ["1", "2"]"#;
const AUTOMATIC: &str = r#""apiVersion": "2026-03-01", "base": "flexible", "only": "arm",
    "placement": { "zonePlacementPolicy": "Auto", "excludeZones": ["3"] }"#;

const PLACED: Row = when(&[is(POLICY, "Auto")]).sample(PREVIEW);
const REBALANCES: Condition =
    on("properties.resiliencyPolicy.automaticZoneRebalancingPolicy.enabled");
const REBALANCED: Row = when(&[REBALANCES]);
const RESERVED: Row =
    when(&[has(RESERVATION)]).sample(r#""properties.singlePlacementGroup": false"#);

const SERVICE_FABRIC: Fact =
    Fact::of(|it| it.of_set(|set| set.has_inline_extension(Extension::is_service_fabric)));
const TOO_SMALL_SHARE: Fact = Fact::of(|it| it.of_set(has_too_small_share));

fn has_too_small_share<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let share = set.get(SHARE).get("value").number();
    let listed = set.get("placement.includeZones").count().map(|count| count as f64);
    let limits = [set.get(ZONE_COUNT).number(), listed];
    Truth::any(
        limits.map(|zones| {
            zones.zip(share).is(|(zones, share)| zones > 0.0 && zones * share < 100.0)
        }),
    )
}
