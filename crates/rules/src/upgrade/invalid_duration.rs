use crate::duration;
use crate::rule::row::prelude::*;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "invalid-duration",
    summary: "A duration is not in ISO 8601 format, or is outside its range.",
    explanation: "Write 30 seconds as `PT30S`, and 90 minutes as `PT1H30M`. The repair grace \
        period must be 10 to 90 minutes, and the termination timeout 5 to 15. The extension time \
        budget and the Spot restore timeout must be 15 to 120 minutes.",
    errors: &["expected … to be in the range (PT", "expected … pause_time_between_batches"],
    sources: &[
        ARM_SCHEMA,
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs"),
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.pauseTimeBetweenBatches": "30""#,
        ),
        Example::fails(Base::Linux, r#"extensions_time_budget = "PT3H""#),
        Example::fails(Base::Linux, r#"extensions_time_budget = "30m""#),
        Example::passes(Base::Linux, r#"extensions_time_budget = "PT2H""#),
    ],
    ..Rule::error(Check::ScaleSet(check).and(&[
        RECENT.allows(minutes(EXPIRY, 5.0, 180.0)),
        RECENT.allows(minutes(GRACE, 5.0, 240.0)),
        RECENT.allows(form(EXPIRY, &DURATION)),
        RECENT.allows(form(GRACE, &DURATION)),
        RECENT.of(&HOOK).allows(form(".waitDuration", &DURATION)),
        RECENT.allows(form(IMAGE_NOTICE, &DURATION)),
        RECENT.allows(minutes(IMAGE_NOTICE, 15.0, 15.0)),
    ]))
};

const RECENT: Row = always().sample(r#""apiVersion": "2025-11-01", "only": "arm""#);
const HOOK: Scope = each("properties.lifecycleHooksProfile.lifecycleHooks[]");
const EXPIRY: &str = "properties.externalHealthPolicy.expiryDuration";
const GRACE: &str = "properties.externalHealthPolicy.gracePeriod";
const IMAGE_NOTICE: &str = "vm.scheduledEventsProfile.osImageNotificationProfile.notBeforeTimeout";

/// Each duration, with its least and its most minutes.
const DURATIONS: [(&str, f64, f64); 5] = [
    ("upgradePolicy.rollingUpgradePolicy.pauseTimeBetweenBatches", 0.0, f64::INFINITY),
    ("automaticRepairsPolicy.gracePeriod", 10.0, 90.0),
    ("spotRestorePolicy.restoreTimeout", 15.0, 120.0),
    ("virtualMachineProfile.extensionProfile.extensionsTimeBudget", 15.0, 120.0),
    (
        "virtualMachineProfile.scheduledEventsProfile.terminateNotificationProfile.\
         notBeforeTimeout",
        5.0,
        15.0,
    ),
];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (path, least, most) in DURATIONS {
        let field = set.get("properties").get(path);
        let range = least * 60.0..=most * 60.0;
        let seconds = field.text().map(duration::seconds);
        let using = |seconds: f64| {
            let text = duration::spelled(seconds.clamp(*range.start(), *range.end()));
            Fix::review(format!("Use `{text}`")).set(field, text)
        };
        // Azure may not look at the settings of a feature that is off; the provider does.
        let is_off = |policy: Field<'a>| {
            let switches =
                policy.members().filter(|(key, _)| is_among(key, &["enabled", "enable"]));
            Truth::any(switches.map(|(_, switch)| switch.is_false()))
        };
        let matters = !field.parent().map_or(Truth::NO, is_off) | set.azurerm.is_some();
        out.when(seconds.is(|seconds| seconds.is_none()), || {
            let unit = if least > 0.0 { 60.0 } else { 1.0 };
            Finding::stating(field, "which is not an ISO 8601 duration")
                .help("Write it like `PT30S` or `PT1H30M`.")
                .fix(field.text().value().and_then(|text| meant(text, unit)).map(using))
        });
        let fails = seconds.is(|seconds| seconds.is_some_and(|it| !range.contains(&it))) & matters;
        out.when(fails, || {
            Finding::stating(field, format!("but it must be between {least} and {most} minutes"))
                .help("Use a duration in that range.")
                .fix(seconds.value().flatten().map(using))
        });
    }
}

/// The seconds that `30`, `5m`, `pt5m` or `00:05:00` probably stand for.
fn meant(text: &str, unit: f64) -> Option<f64> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    if text.contains(':') {
        return text.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + number(part)?));
    }
    number(text).map(|count| count * unit).or_else(|| duration::meant(text))
}
