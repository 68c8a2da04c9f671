use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "rolling-percentage-out-of-range",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A percentage of the rolling upgrade policy is outside its range.",
    explanation: "The batch size and the percentage of unhealthy instances must be 5 to 100. The \
        percentage of unhealthy upgraded instances must be 0 to 100. Only the legacy resource \
        checks this before Azure does.\n\nInstances count as unhealthy while they are being \
        upgraded, so the batch size should not exceed the allowed percentage of unhealthy \
        instances.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxBatchInstancePercent": 1"#,
        ),
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxBatchInstancePercent": 50"#,
        ),
        Example::passes(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxBatchInstancePercent": 5"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let policy = set.get("properties.upgradePolicy.rollingUpgradePolicy");
    let (batch, unhealthy) =
        (policy.get("maxBatchInstancePercent"), policy.get("maxUnhealthyInstancePercent"));
    let least_upgraded = if set.azurerm.is_some_and(Azurerm::is_legacy) { 5.0 } else { 0.0 };
    let ranges = [
        (batch, 5.0),
        (unhealthy, 5.0),
        (policy.get("maxUnhealthyUpgradedInstancePercent"), least_upgraded),
    ];
    for (share, least) in ranges {
        out.when(share.number().is(|percent| !(least..=100.0).contains(&percent)), || {
            let nearest = share.number().value().unwrap_or_default().clamp(least, 100.0);
            Finding::at(
                share,
                format!("{}, but it must be between {least} and 100.", share.stated()),
            )
            .help("Use a whole number in that range.")
            .fix(Fix::review(format!("Use {nearest}")).set(share, nearest))
        });
    }
    let shares = batch.number().zip(unhealthy.number().or(20.0));
    let too_large =
        shares.is(|(batch, unhealthy)| 5.0 <= unhealthy && unhealthy < batch && batch <= 100.0);
    out.when(too_large & Truth::PROBABLY, || {
        let (size, limit) = shares.value().unwrap_or_default();
        Finding::at(
            batch,
            format!("{}, more than the {limit} percent that {unhealthy} allows.", batch.stated()),
        )
        .related(unhealthy, "The limit is set here.")
        .help(
            "Instances that are being upgraded count as unhealthy. Lower the batch size, or raise \
             the limit.",
        )
        .fix(Fix::review(format!("Upgrade {limit} percent at a time")).set(batch, limit))
        .fix(Fix::review(format!("Allow {size} percent to be unhealthy")).set(unhealthy, size))
    });
}
