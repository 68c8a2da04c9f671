use super::samples::{arm_setting, on_cpu, rule, scaling};
use super::scale_rule::{CPU, ScaleRule};
use super::setting::{driven, profiles};
use super::triggers;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-rule-ineffective",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "An autoscale rule never fires, changes nothing, or scales the wrong way.",
    explanation: "A percentage stays between 0 and 100, and `Available Memory Bytes` is in bytes. \
        Rules need room between the minimum and the maximum, and a rule for each direction. \
        Predictive autoscale needs a scale-out rule on the average `Percentage CPU`. A Flexible \
        scale set without a VM profile has nothing to create instances from. \
        One without instances emits no metrics.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-best-practices",
        "https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-predictive",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-scaling-profile",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(scaling!(on_cpu!(100, 30))),
        Example::fails(Base::Linux, "").beside(scaling!(concat!(
            rule!("Percentage CPU" GreaterThan 70, PT5M, Increase),
            rule!("Percentage CPU" GreaterThan 30, PT5M, Decrease),
        ))),
        Example::fails(Base::Linux, "")
            .beside(scaling!(rule!("Percentage CPU" GreaterThan 70, PT5M, Increase))),
        Example::fails(Base::Linux, "")
            .beside(scaling!("", "\n  predictive {\n    scale_mode = \"Enabled\"\n  }\n")),
        Example::fails(Base::Linux, "").beside(scaling!(on_cpu!(0.7, 0.3))),
        Example::fails(Base::Linux, "").beside(scaling!(concat!(
            rule!("Percentage CPU" Equals 70, PT5M, Increase),
            rule!("Percentage CPU" LessThan 30, PT5M, Decrease)
        ))),
        Example::fails(Base::Arm, "").beside(arm_setting!(r#""name": "usual""#)),
        Example::passes(Base::Linux, "").beside(scaling!(on_cpu!(70, 30))),
    ],
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let profiles = profiles(setting);
    if profiles.is_empty() || setting.get("properties.enabled").is_false().holds() {
        return;
    }
    let enabled = setting.get("properties.enabled");
    let is_left_out = enabled.is_set().is_no() && setting.azurerm.is_none();
    out.when(is_left_out, || {
        Finding::at(
            enabled,
            format!("{enabled} is not set, and Azure documents `false` as its default."),
        )
        .help("Set it to `true`.")
        .fix(Fix::review("Turn autoscale on").set_here(enabled, true))
        .yields_to("unknown-property")
        .yields_to("member-outside-properties")
    });
    for &profile in &profiles {
        for rule in ScaleRule::all_of(profile) {
            check_rule(rule, out);
            triggers::check(setting, profile, rule, out);
        }
        // A scheduled profile may pin the count, or move it one way, on purpose.
        if profiles.len() == 1 {
            check_only_profile(profile, out);
            triggers::check_empty(setting, profile, out);
        }
    }

    let mode = setting.get("properties.predictiveAutoscalePolicy.scaleMode");
    let watches_cpu = setting.get("properties.profiles").any(|profile| {
        profile.get("rules").any(|rule| {
            let rule = ScaleRule::new(rule);
            rule.scales_out() & rule.metric().is(CPU)
        })
    });
    out.when(mode.is_one_of(&["Enabled", "ForecastOnly"]) & !watches_cpu, || {
        Finding::at(mode, "Predictive autoscale needs a rule that scales out on `Percentage CPU`.")
            .help("Add such a rule, or turn predictive autoscale off.")
    });

    if let Some((set, is_on)) = driven(setting) {
        out.when(
            is_on & set.is_flexible() & !set.vm.is_set() & !set.get("sku.name").is_set(),
            || {
                Finding::at(
                    setting,
                    "Autoscale cannot add instances to a scale set without a VM profile.",
                )
                .related(&set, "This scale set has no VM profile.")
                .help("Give the scale set a size, an image and a network interface.")
            },
        );
    }
}

fn check_rule<'a>(rule: ScaleRule<'a>, out: &mut Findings<'a>) {
    let (metric, threshold) = (rule.metric(), rule.threshold());
    let operator = rule.trigger.get("operator");
    let passes = |test: fn(f64) -> bool| threshold.number().is(test);
    let is_percentage = metric.text().is(|name| name == CPU || name.ends_with(" Percentage"));
    let is_out_of_reach = (operator.is("GreaterThan") & passes(|it| it >= 100.0))
        | (rule.fires_above() & passes(|it| it > 100.0))
        | (operator.is("LessThan") & passes(|it| it <= 0.0));
    out.when(is_percentage & rule.keeps_unit() & is_out_of_reach, || {
        Finding::at(threshold, format!("{}, which a percentage never passes.", threshold.stated()))
            .help("Use a threshold between 0 and 100.")
    });
    let is_bytes = metric.is("Available Memory Bytes") & rule.keeps_unit();
    out.when(is_bytes & passes(|it| it <= 1_048_576.0), || {
        Finding::at(threshold, format!("{}, but this metric is in bytes.", threshold.stated()))
            .help("Give bytes, or use the metric `Available Memory Percentage`.")
    });

    let follows =
        (rule.scales_out() & rule.fires_above()) | (rule.scales_in() & rule.fires_below());
    let opposes =
        (rule.scales_out() & rule.fires_below()) | (rule.scales_in() & rule.fires_above());
    let is_headroom = metric.text().is(|name| name.starts_with("Available Memory"));
    out.when((metric.is(CPU) & opposes) | (is_headroom & follows), || {
        let effect = if rule.scales_out().holds() {
            "adds instances when the load is low"
        } else {
            "removes instances when the load is high"
        };
        let other = if rule.fires_above().holds() { "LessThan" } else { "GreaterThan" };
        Finding::at(operator, format!("{}, so this rule {effect}.", operator.stated()))
            .related(rule.action.get("direction"), "The direction is set here.")
            .help("Reverse the operator or the direction.")
            .fix(Fix::review(format!("Use `{other}`")).set_here(operator, other))
    });

    let value = rule.action.get("value");
    let is_step = rule.action.get("type").is_one_of(&["ChangeCount", "PercentChangeCount"]);
    out.when(is_step & value.number().is(|it| it < 1.0), || {
        Finding::at(value, format!("{}, but a rule must scale by at least 1.", value.stated()))
            .help("Give the number of instances to add or remove.")
            .fix(Fix::review("Scale by 1").set_here(value, 1.0))
    });
}

fn check_only_profile<'a>(profile: Field<'a>, out: &mut Findings<'a>) {
    let (rules, capacity) = (profile.get("rules"), profile.get("capacity"));
    let (minimum, maximum) = (capacity.get("minimum"), capacity.get("maximum"));
    let is_pinned = minimum.number().zip(maximum.number()).is(|(a, b)| a == b);
    out.when(rules.is_set() & is_pinned.unless_by_default(), || {
        Finding::at(maximum, "The minimum equals the maximum, so the rules can never scale.")
            .severity(Severity::Advice)
            .related(minimum, "This is the minimum.")
            .help("Raise the maximum, or remove the rules.")
    });
    let outward = rules.any(|rule| ScaleRule::new(rule).scales_out());
    let inward = rules.any(|rule| ScaleRule::new(rule).scales_in());
    for (is_one_way, missing, limit) in
        [(outward & !inward, "in", "maximum"), (inward & !outward, "out", "minimum")]
    {
        out.when(is_one_way, || {
            Finding::at(
                profile,
                format!("No rule scales {missing}, so the count only moves toward the {limit}."),
            )
            .severity(Severity::Advice)
            .help(format!("Add a rule that scales {missing} on the same metric."))
        });
    }
}
