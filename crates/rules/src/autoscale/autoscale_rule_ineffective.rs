use super::samples::{SETTING, WITH_RULES};
use super::scale_rule::{CPU, ScaleRule};
use super::setting::{driven, profiles};
use super::triggers;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-rule-ineffective",
    stage: Stage::Runtime,
    summary: "An autoscale rule never fires, changes nothing, or scales the wrong way.",
    explanation: "A percentage stays between 0 and 100, and `Available Memory Bytes` is in bytes. \
        Rules need room between the minimum and the maximum, and a rule for each direction. \
        Predictive autoscale needs a scale-out rule on the average `Percentage CPU`. A Flexible \
        scale set without a VM profile has nothing to create instances from. One without instances \
        emits no metrics.",
    sources: &[
        learn!("azure-monitor/autoscale/autoscale-best-practices"),
        learn!("azure-monitor/autoscale/autoscale-predictive"),
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-scaling-profile"),
    ],
    examples: &[
        Example::fails_on(&WITH_RULES, r#""properties.profiles.0.rules.1": null"#),
        Example::fails_on(
            &WITH_RULES,
            r#""properties.profiles.0.capacity": { "minimum": 0, "default": 0 }"#,
        ),
        Example::fails_on(
            &SETTING,
            r#""properties.predictiveAutoscalePolicy.scaleMode": "Enabled""#,
        ),
        Example::fails_on(&SETTING, r#""properties.enabled": null, "only": "arm""#),
        Example::passes_on(&WITH_RULES, ""),
    ],
    ..Rule::warning(Check::Resource(check).and(triggers::ROWS))
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let profiles = profiles(setting);
    if profiles.is_empty() || setting.get("properties.enabled").is_false().holds() {
        return;
    }
    let enabled = setting.get("properties.enabled");
    let is_left_out = enabled.is_set().is_no() && setting.azurerm.is_none();
    out.when(is_left_out, || {
        let message = format!("{enabled} is not set, and Azure documents `false` as its default.");
        Finding::at(enabled, message)
            .help("Set it to `true`.")
            .fix(Fix::review("Turn autoscale on").set_here(enabled, true))
            .yields_to("unknown-property")
            .yields_to("member-outside-properties")
    });
    // A scheduled profile may pin the count, or move it one way, on purpose.
    if let [profile] = profiles[..] {
        check_only_profile(profile, out);
        check_empty(setting, profile, out);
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
        let fails = is_on & set.is_flexible() & !set.vm.is_set() & !set.get("sku.name").is_set();
        out.when(fails, || {
            let message = "Autoscale cannot add instances to a scale set without a VM profile.";
            Finding::at(setting, message)
                .related(&set, "This scale set has no VM profile.")
                .help("Give the scale set a size, an image and a network interface.")
        });
    }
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
            let message =
                format!("No rule scales {missing}, so the count only moves toward the {limit}.");
            Finding::at(profile, message)
                .severity(Severity::Advice)
                .help(format!("Add a rule that scales {missing} on the same metric."))
        });
    }
}

/// Without instances a scale set emits no metric, and autoscale then only keeps the default.
fn check_empty<'a>(setting: Resource<'a>, profile: Field<'a>, out: &mut Findings<'a>) {
    let (default, target) =
        (profile.get("capacity.default"), setting.get("properties.targetResourceUri"));
    let rules = profile.get("rules");
    let reads_itself = |rule: Field<'a>| rule.get("metricTrigger.metricResourceUri").equals(target);
    let fails = default.number().is(|it| it == 0.0)
        & rules.any(|rule| ScaleRule::new(rule).scales_out())
        & rules.all(reads_itself);
    out.when(fails.or_no(), || {
        let effect = "an empty scale set has no metrics to scale out on";
        Finding::stating(default, format!("and {effect}"))
            .help("Keep at least one instance, or scale on another resource, such as a queue.")
    });
}
