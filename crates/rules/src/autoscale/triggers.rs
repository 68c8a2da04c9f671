//! Autoscale rules that never fire, change nothing, or scale the wrong way.

use super::scale_rule::ScaleRule;
use super::setting::{FOR_SCALE_SET, SCALE_RULE, is_scale_set};
use crate::rule::row::prelude::*;

const METRIC: &str = ".metricTrigger.metricName";
const OPERATOR: &str = ".metricTrigger.operator";
const THRESHOLD: &str = ".metricTrigger.threshold";
const AGGREGATION: &str = ".metricTrigger.timeAggregation";
const DIRECTION: &str = ".scaleAction.direction";
const STEP: &str = ".scaleAction.value";

const CPU: Condition = is(METRIC, "Percentage CPU");
const HEADROOM: Condition = like(METRIC, "Available Memory Percentage|Available Memory*");
const OUT: Condition = is(DIRECTION, "Increase");
const IN: Condition = is(DIRECTION, "Decrease");
const ABOVE: Condition = is(OPERATOR, "GreaterThan|GreaterThanOrEqual");
const BELOW: Condition = is(OPERATOR, "LessThan|LessThanOrEqual");
const KEEPS_UNIT: Condition = fact("", &Fact::of(|it| ScaleRule::new(it.item).keeps_unit()));
const OF_SCALE_SET: Condition = fact(
    "",
    &Fact::of(|it| {
        let source = it.item.get("metricTrigger.metricResourceUri");
        (is_scale_set(it.resource, source) == Some(true)).into()
    }),
);

const TURNED_OFF: Fact = Fact::of(|it| it.resource.get("properties.enabled").is_false().or_no());
const ACTIVE: Scope = SCALE_RULE.only_if(&[FOR_SCALE_SET, not(fact("", &TURNED_OFF))]);
const RULE: Row = ACTIVE.always().fixes(&[]);
const ON_CPU: Row = RULE.when(&[CPU, OF_SCALE_SET]).quietly();
const REVERSED: Row = RULE
    .at(OPERATOR)
    .related(&[(DIRECTION, "The direction is set here.")])
    .help("Reverse the operator or the direction.")
    .fixes(&[
        review("Use `LessThan`").set_here(OPERATOR, "LessThan").only_if(&[ABOVE]),
        review("Use `GreaterThan`").set_here(OPERATOR, "GreaterThan").only_if(&[BELOW]),
    ]);

pub(super) const ROWS: &[Row] = &[
    RULE.when(&[like(METRIC, "Percentage CPU|* Percentage"), KEEPS_UNIT])
        .forbids(any(&[
            all(&[between(THRESHOLD, 100.0, MANY), is(OPERATOR, "GreaterThan")]),
            all(&[not(between(THRESHOLD, -MANY, 100.0)), has(THRESHOLD), ABOVE]),
            all(&[between(THRESHOLD, -MANY, 0.0), is(OPERATOR, "LessThan")]),
        ]))
        .says("{it is}, which a percentage never passes.")
        .help("Use a threshold between 0 and 100."),
    RULE.when(&[is(METRIC, "Available Memory Bytes"), KEEPS_UNIT])
        .forbids(between(THRESHOLD, -MANY, 1_048_576.0))
        .says("{it is}, but this metric is in bytes.")
        .help("Give bytes, or use the metric `Available Memory Percentage`."),
    REVERSED
        .when(&[OUT])
        .forbids(any(&[all(&[BELOW, CPU]), all(&[ABOVE, HEADROOM])]))
        .says("{it is}, so this rule adds instances when the load is low."),
    REVERSED
        .when(&[IN])
        .forbids(any(&[all(&[ABOVE, CPU]), all(&[BELOW, HEADROOM])]))
        .says("{it is}, so this rule removes instances when the load is high."),
    RULE.when(&[is(".scaleAction.type", "ChangeCount|PercentChangeCount")])
        .allows(between(STEP, 1.0, MANY))
        .says("{it is}, but a rule must scale by at least 1.")
        .help("Give the number of instances to add or remove.")
        .fixes(&[review("Scale by 1").set_here("it", "1")]),
    RULE.when(&[is(".scaleAction.type", "ExactCount")])
        .allows(all(&[at_most(STEP, "^.capacity.maximum"), at_most("^.capacity.minimum", STEP)]))
        .quietly()
        .at(STEP)
        .says("{.scaleAction.value is}, which is outside the profile's minimum and maximum.")
        .help("Use a count within them, or widen them."),
    ON_CPU
        .forbids(all(&[is(OPERATOR, "Equals"), between(THRESHOLD, f64::EPSILON, MANY)]))
        .says("{it is}, but CPU use hardly ever equals a number exactly.")
        .help("Compare with `GreaterThan` or `LessThan`.")
        .fixes(&[
            review("Use `LessThan`").set_here("it", "LessThan").only_if(&[IN]),
            review("Use `GreaterThan`").set_here("it", "GreaterThan").only_if(&[not(IN)]),
        ])
        .sample(r#"".metricTrigger.threshold": 70"#),
    ON_CPU
        .forbids(is(AGGREGATION, "Count"))
        .says("{it is}, so the rule compares the number of samples, and not CPU use.")
        .help("Use `Average`.")
        .fixes(&[review("Use `Average`").set_here("it", "Average")]),
    ON_CPU
        .forbids(all(&[on(".metricTrigger.dividePerInstance"), KEEPS_UNIT]))
        .says("{it is}, but CPU use is a percentage of all instances already.")
        .help("Divide only totals, such as the length of a queue.")
        .fixes(&[review("Compare it undivided").set_here("it", "false")]),
    ON_CPU
        .forbids(all(&[between(THRESHOLD, f64::EPSILON, 1.0 - f64::EPSILON), OUT]))
        .says("{it is}, which is less than one percent.")
        .help("Give the percentage from 0 to 100.")
        .sample(r#"".metricTrigger.threshold": 0.7"#),
];
