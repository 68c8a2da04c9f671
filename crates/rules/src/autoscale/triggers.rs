//! Autoscale rules whose metric or action does not suit the scale set.

use super::scale_rule::{CPU, ScaleRule};
use super::setting::is_scale_set;
use crate::rule::prelude::*;

/// The faults of one rule, each with its place, what follows its value, and the help.
pub(super) fn check<'a>(
    setting: Resource<'a>,
    profile: Field<'a>,
    rule: ScaleRule<'a>,
    out: &mut Findings<'a>,
) {
    let [operator, aggregation, divides, source] =
        ["operator", "timeAggregation", "dividePerInstance", "metricResourceUri"]
            .map(|key| rule.trigger.get(key));
    let is_cpu = rule.metric().is(CPU) & (is_scale_set(setting, source) == Some(true));
    let mut report =
        |fails: Truth<'a>, field: Field<'a>, fault: &str, help: &str, fix: Option<Fix<'a>>| {
            out.when(fails.or_no(), || {
                Finding::at(field, format!("{}, {fault}.", field.stated())).help(help).fix(fix)
            });
        };
    let using =
        |field, word: &str| Some(Fix::review(format!("Use `{word}`")).set_here(field, word));
    report(
        is_cpu & operator.is("Equals") & rule.threshold().number().is(|it| it > 0.0),
        operator,
        "but CPU use hardly ever equals a number exactly",
        "Compare with `GreaterThan` or `LessThan`.",
        using(operator, if rule.scales_in().holds() { "LessThan" } else { "GreaterThan" }),
    );
    report(
        is_cpu & aggregation.is("Count"),
        aggregation,
        "so the rule compares the number of samples, and not CPU use",
        "Use `Average`.",
        using(aggregation, "Average"),
    );
    report(
        is_cpu & rule.keeps_unit() & divides.is_true(),
        divides,
        "but CPU use is a percentage of all instances already",
        "Divide only totals, such as the length of a queue.",
        Some(Fix::review("Compare it undivided").set_here(divides, false)),
    );
    let is_fraction = rule.threshold().number().is(|it| it > 0.0 && it < 1.0);
    report(
        is_cpu & rule.scales_out() & is_fraction,
        rule.threshold(),
        "which is less than one percent",
        "Give the percentage from 0 to 100.",
        None,
    );
    let (value, capacity) = (rule.action.get("value"), profile.get("capacity"));
    let limits = capacity.get("minimum").number().zip(capacity.get("maximum").number());
    let is_outside = value.number().zip(limits).is(|(it, (least, most))| it < least || it > most);
    report(
        rule.action.get("type").is("ExactCount") & is_outside,
        value,
        "which is outside the profile's minimum and maximum",
        "Use a count within them, or widen them.",
        None,
    );
}

/// Without instances a scale set emits no metric, and autoscale then only keeps the default.
pub(super) fn check_empty<'a>(setting: Resource<'a>, profile: Field<'a>, out: &mut Findings<'a>) {
    let (default, target) =
        (profile.get("capacity.default"), setting.get("properties.targetResourceUri"));
    let rules = profile.get("rules");
    let reads_itself = |rule: Field<'a>| rule.get("metricTrigger.metricResourceUri").equals(target);
    let fails = default.number().is(|it| it == 0.0)
        & rules.any(|rule| ScaleRule::new(rule).scales_out())
        & rules.all(reads_itself);
    out.when(fails.or_no(), || {
        let effect = "an empty scale set has no metrics to scale out on";
        Finding::at(default, format!("{}, and {effect}.", default.stated()))
            .help("Keep at least one instance, or scale on another resource, such as a queue.")
    });
}
