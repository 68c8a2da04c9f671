//! Made-up rows, one for each word that a generated example or message rests on.

use super::rows::{failing, for_each_resource, said_by};
use crate::rule::row::prelude::*;

const AUTOSCALE: ResourceType = ResourceType {
    kind: "microsoft.insights/autoscalesettings",
    arm: r#"{ "type": "Microsoft.Insights/autoscaleSettings", "apiVersion": "2022-10-01",
      "name": "scale", "properties.profiles.0": { "name": "all", "capacity.minimum": "1" } }"#,
    terraform: r#"
        resource "azurerm_monitor_autoscale_setting" "this" {
          name = "scale"
          profile {
            name = "all"
          }
        }"#,
};
const PROFILE: Scope = resources(&AUTOSCALE).each("properties.profiles[]");
const HEALTH: Scope = handler("Microsoft.ManagedServices", "ApplicationHealthLinux|Other");
const BATCH: &str = "properties.upgradePolicy.rollingUpgradePolicy.maxBatchInstancePercent";

const ROWS: &[(Row, &[&str])] = &[
    (
        when(&[on("properties.zoneBalance")]).requires(count("zones", 2.0, MANY)),
        &[
            "`zones` has 1 item, but it must have at least 2 when `zone_balance` is `true`.",
            "`zones` has 1 item, but it must have at least 2 when `zoneBalance` is `true`.",
        ],
    ),
    (
        when(&[SPOT, not(FLEXIBLE), NOT_AZURERM])
            .forbids(on("properties.overprovision").by_default()),
        &["`overprovision` cannot be `true` when the instances are Spot and the scale set is \
           Uniform."],
    ),
    (
        always().allows(between(BATCH, 5.0, 100.0)),
        &[
            "`rolling_upgrade_policy.max_batch_instance_percent` is `101`, but it must be between \
             5 and 100.",
            "`rollingUpgradePolicy.maxBatchInstancePercent` is `101`, but it must be between 5 \
             and 100.",
        ],
    ),
    (
        always().unique(INTERFACES, "name"),
        &[
            "`network_interface.name` is `nic`, which must be unique, but an earlier item has it \
             too.",
            "`networkInterfaceConfigurations.name` is `nic`, which must be unique, but an earlier \
             item has it too.",
        ],
    ),
    (
        IP_CONFIGURATION
            .when(&[on("^.properties.enableIPForwarding"), AZURERM])
            .forbids(has(".properties.publicIPAddressConfiguration")),
        &["`ip_configuration.public_ip_address` cannot be set when \
           `network_interface.enable_ip_forwarding` is `true`."],
    ),
    (
        HEALTH.when(&[is(".settings.protocol", "http|https")]).requires(has(".settings.path")),
        &["`settings.path` must be set when `settings.protocol` is `http`."; 2],
    ),
    (
        PROFILE.always().allows(at_most(".capacity.minimum", ".capacity.maximum")),
        &["`capacity.minimum` is `21`, but it must not exceed `capacity.maximum`, which is `20`.";
            2],
    ),
    (
        always().forbids(has("tf:edge_zone")).in_releases(v(3, 0, 0), v(3, 20, 0)),
        &["`edge_zone` cannot be set when azurerm is older than 3.20.0."],
    ),
    (
        when(&[WINDOWS]).allows(length("vm.osProfile.computerNamePrefix", 0.0, 9.0)),
        &[
            "`computer_name_prefix` has 10 characters, but it must have at most 9 when the scale \
             set runs Windows.",
            "`osProfile.computerNamePrefix` has 10 characters, but it must have at most 9 when \
             the scale set runs Windows.",
        ],
    ),
    (
        always()
            .forbids(is("vm.networkProfile.healthProbe.id>properties.protocol", "Tcp"))
            .examples(&[Example::fails(Base::Linux, "health_probe_id = azurerm_lb_probe.this.id")
                .beside("resource \"azurerm_lb_probe\" \"this\" {\n  protocol = \"Tcp\"\n}")]),
        &["`protocol` is `Tcp`, which is not supported."],
    ),
];

#[test]
fn each_row_implies_its_examples_and_their_messages() {
    let mut faults = Vec::new();
    for (row, expected) in ROWS {
        let first = |files| said_by(row, files).into_iter().next();
        let said: Vec<_> = failing(row).into_iter().filter_map(first).collect();
        if said != *expected {
            faults.push(format!("{said:#?}\nfor {:#?}", failing(row)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_unknown_value_breaks_no_row() {
    let unknown = Example::passes(Base::Linux, "zone_balance = true\nzones = var.zones");
    assert_eq!(said_by(&ROWS[0].0, unknown.info().files), [""; 0]);
}

/// The needs and the fixes' titles of a row, in a Linux resource with these attributes.
fn outcome(row: &'static Row, attributes: &'static str) -> (Vec<String>, Vec<String>) {
    let (mut needs, mut titles) = (Vec::new(), Vec::new());
    for_each_resource(Example::passes(Base::Linux, attributes).info().files, |resource, set| {
        let mut findings = Findings::default();
        row.check(resource, set, &mut findings);
        needs.extend(findings.needs.into_iter().map(str::to_owned));
        titles.extend(findings.raised.into_iter().flat_map(|(it, _)| it.fixes).map(|it| it.title));
    });
    (needs, titles)
}

#[test]
fn if_known_neither_lists_nor_reports_an_unknown() {
    const WEST: Condition = is("location", "westeurope");
    let unknown = "location = var.location";
    const LISTED: &Row = &always().requires(WEST);
    assert_eq!(outcome(LISTED, unknown).0, ["var.location"]);
    const QUIET: &[Row] = &[
        always().requires(WEST.if_known()),
        always().allows(WEST.if_known()),
        when(&[not(WEST).if_known()]).forbids(has("name")),
    ];
    for row in QUIET {
        assert_eq!(outcome(row, unknown), Default::default());
        assert_eq!(outcome(row, r#"location = "uksouth""#).1.len(), 1);
    }
}

#[test]
fn a_correction_never_quotes_a_secret() {
    const ROW: &Row = &always()
        .forbids(has("name"))
        .fixes(&[review("Use {new}").correct("it", |name| Some(name.to_uppercase()))]);
    assert_eq!(outcome(ROW, r#"name = "web""#).1, ["Use `WEB`"]);
    assert_eq!(outcome(ROW, r#"name = sensitive("web")"#).1, [""; 0]);
}
