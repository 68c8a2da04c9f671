use super::samples::{rule, scaling};
use super::scale_rule::{CPU, ScaleRule};
use super::setting::{is_scale_set, profiles};
use crate::lower::SCALE_SET;
use crate::rule::prelude::*;
use crate::suggest::closest;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-metric-unknown",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "An autoscale rule reads a metric that the scale set does not emit.",
    explanation: "Use the metric's name in the REST API, such as `Percentage CPU`. Only B-series \
        sizes emit the CPU credit metrics. Guest metrics and those of other namespaces are not \
        checked.",
    errors: &["UnsupportedMetric"],
    sources: &[
        "https://learn.microsoft.com/azure/azure-monitor/reference/supported-metrics/microsoft-compute-virtualmachinescalesets-metrics",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "")
            .beside(scaling!(rule!("CpuPercentage" GreaterThan 70, PT5M, Increase))),
        Example::fails(Base::Linux, "")
            .beside(scaling!(rule!("CPU Credits Remaining" LessThan 9, PT5M, Increase))),
        Example::passes(Base::Linux, "")
            .beside(scaling!(rule!("OS Disk Queue Depth" GreaterThan 9, PT5M, Increase))),
    ],
};

const METRICS: &[&str] = &[
    CPU,
    "Available Memory Bytes",
    "Available Memory Percentage",
    "CPU Credits Consumed",
    "CPU Credits Remaining",
    "Disk Read Bytes",
    "Disk Read Operations/Sec",
    "Disk Write Bytes",
    "Disk Write Operations/Sec",
    "Inbound Flows",
    "Inbound Flows Maximum Creation Rate",
    "Outbound Flows",
    "Outbound Flows Maximum Creation Rate",
    "Network In",
    "Network In Total",
    "Network Out",
    "Network Out Total",
    "VmAvailabilityMetric",
];

/// How the many disk metrics start, and the paths of guest counters.
const GROUPS: [&str; 7] = ["data disk ", "os disk ", "temp disk ", "premium ", "vm ", "\\", "/"];

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    for rule in profiles(setting).into_iter().flat_map(ScaleRule::all_of) {
        let source = rule.trigger.get("metricResourceUri");
        if is_scale_set(setting, source) != Some(true) {
            continue;
        }
        let (metric, namespace) = (rule.metric(), rule.trigger.get("metricNamespace"));
        let is_of_host = !namespace.is_set() | namespace.is(SCALE_SET);
        out.when_known(
            metric.text(),
            |name| is_of_host & !is_emitted(name),
            |name| {
                let meant = closest(name, METRICS.iter().copied())
                    .or_else(|| name.to_ascii_lowercase().contains("cpu").then_some(CPU))
                    .filter(|_| !metric.is_sensitive());
                Finding::at(metric, format!("A scale set has no metric {}.", metric.shown()))
                .help("List its metrics with `az monitor metrics list-definitions --resource ID`.")
                .fix(meant.map(|it| Fix::review(format!("Use `{it}`")).set(metric, it)))
            },
        );

        let Some(set) = setting.stack.target(source).and_then(ScaleSet::new) else { continue };
        let bursts = Truth::any(set.sizes().map(|(_, size)| size.is(|it| it.is_burstable())));
        out.when(
            is_of_host & metric.text().is(|it| it.starts_with("CPU Credits")) & !bursts,
            || {
                Finding::at(metric, format!("Only B-series sizes emit {}.", metric.shown()))
                    .stage(Stage::Runtime)
                    .related(set.get("sku.name"), "The size is set here.")
                    .help("Scale on `Percentage CPU`.")
            },
        );
    }
}

fn is_emitted(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    is_among(name, METRICS) || GROUPS.iter().any(|start| lower.starts_with(start))
}
