use super::samples::{WITH_RULES, trigger};
use super::scale_rule::ScaleRule;
use super::setting::profiles;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-flaps",
    stage: Stage::Runtime,
    summary: "The thresholds for scaling out and in leave no margin between them.",
    explanation: "Removing an instance would at once call for adding one. Autoscale detects this \
        and skips the scale-in, so the scale set stays larger than the rule says.",
    errors: &["Microsoft.Insights/AutoscaleSettings/Flapping/Action"],
    sources: &[learn!("azure-monitor/autoscale/autoscale-flapping")],
    examples: &[
        Example::fails_on(&WITH_RULES, trigger!(1, r#""threshold": 75"#)),
        Example::fails_on(
            &WITH_RULES,
            r#""properties.profiles.0.rules": {
              "0.metricTrigger": { "operator": "LessThan", "threshold": 20 },
              "1.metricTrigger": { "operator": "GreaterThan", "threshold": 20 } }"#,
        ),
        Example::passes_on(&WITH_RULES, trigger!(1, r#""threshold": 69"#)),
    ],
    ..Rule::warning(Check::Resource(check))
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    for rules in profiles(setting).into_iter().map(ScaleRule::all_of) {
        let is_on = !setting.get("properties.enabled").is_false();
        for &inward in rules.iter().filter(|rule| !rule.scales_in().is_no()) {
            for &outward in rules.iter().filter(|rule| !rule.scales_out().is_no()) {
                out.when(is_on & overlap(inward, outward), || finding(inward, outward));
            }
        }
    }
}

fn overlap<'a>(inward: ScaleRule<'a>, outward: ScaleRule<'a>) -> Truth<'a> {
    let gap = outward.threshold().number().zip(inward.threshold().number()).map(|(a, b)| a - b);
    let rising = outward.fires_above() & inward.fires_below() & gap.is(|gap| gap <= 0.0);
    let falling = outward.fires_below() & inward.fires_above() & gap.is(|gap| gap >= 0.0);
    // "Out at one message or more, in below one" is the way to scale a queue's workers to zero.
    let is_for_idleness = inward.threshold().number().is(|threshold| threshold <= 1.0);
    inward.scales_in()
        & outward.scales_out()
        & inward.measures_like(outward)
        & ((rising & !is_for_idleness) | falling)
}

fn finding<'a>(inward: ScaleRule<'a>, outward: ScaleRule<'a>) -> Finding<'a> {
    let (own, other) = (inward.threshold(), outward.threshold());
    let (factor, side) =
        if outward.fires_above().holds() { (0.5, "below") } else { (2.0, "above") };
    let apart =
        other.number().value().filter(|_| !other.is_sensitive()).map(|it| (it * factor).round());
    let is_in_range = |it: &f64| *it > 0.0 && (factor < 1.0 || !(100.0..=200.0).contains(it));
    let message = format!(
        "The scale-in threshold {} is not {side} the scale-out threshold {}, so autoscale \
         flaps.",
        own.shown(),
        other.shown()
    );
    Finding::at(own, message)
        .related(other, "This is the scale-out threshold.")
        .help("Leave a margin wide enough that losing an instance does not trigger a scale-out.")
        .fix(
            apart
                .filter(is_in_range)
                .map(|it| Fix::review(format!("Scale in {side} {it}")).set_here(own, it)),
        )
}
