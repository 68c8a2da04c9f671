use super::samples::{WITH_RULES, trigger};
use super::scale_rule::{CPU, ScaleRule};
use super::setting::{is_scale_set, profiles};
use crate::lower::SCALE_SET;
use crate::rule::prelude::*;
use crate::suggest::closest;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-metric-unknown",
    summary: "An autoscale rule reads a metric that the scale set does not emit.",
    explanation: "Use the metric's name in the REST API, such as `Percentage CPU`. Only B-series \
        sizes emit the CPU credit metrics. Guest metrics need an agent. Their names, and those of \
        other namespaces, are not checked.",
    errors: &["UnsupportedMetric"],
    sources: &[learn!(
        "azure-monitor/reference/supported-metrics/microsoft-compute-virtualmachinescalesets-metrics"
    )],
    examples: &[
        Example::fails_on(&WITH_RULES, trigger!(0, r#""metricName": "CpuPercentage""#)),
        Example::fails_on(&WITH_RULES, trigger!(0, r#""metricName": "CPU Credits Remaining""#)),
        Example::fails_on(
            &WITH_RULES,
            trigger!(0, r#""metricName": "/builtin/memory/usedmemory""#),
        ),
        Example::passes_on(&WITH_RULES, trigger!(0, r#""metricName": "OS Disk Queue Depth""#)),
    ],
    ..Rule::warning(Check::Resource(check))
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
        let (metric, namespace) = (rule.metric(), rule.trigger.get("metricNamespace"));
        let kind = setting.stack.id(source).value().map(|id| id.kind()).unwrap_or_default();
        check_source(&kind, metric, namespace, out);
        if is_scale_set(setting, source) != Some(true) {
            continue;
        }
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
        let has_agent = set.extensions().any(|it| {
            !it.get("type")
                .text()
                .is(|kind| kind.contains("Diagnostic") || kind.starts_with("AzureMonitor"))
                .is_no()
        });
        let is_of_guest = metric.text().is(|it| it.starts_with(['\\', '/']));
        let lacks = is_of_guest
            & !has_agent
            & !set.extension_list().has_unseen_items()
            & setting.stack.shows_all();
        out.when(lacks.or_no(), || {
            let message =
                format!("{} is a guest metric, but no extension collects any.", metric.shown());
            Finding::at(metric, message).stage(Stage::Runtime).help(
                "Use a metric of the host, such as `Available Memory Bytes`, or add an agent.",
            )
        });
        let bursts = Truth::any(set.sizes().map(|(_, size)| size.is(|it| it.is_burstable())));
        let fails = is_of_host & metric.text().is(|it| it.starts_with("CPU Credits")) & !bursts;
        out.when(fails, || {
            Finding::at(metric, format!("Only B-series sizes emit {}.", metric.shown()))
                .stage(Stage::Runtime)
                .related(set.get("sku.name"), "The size is set here.")
                .help("Scale on `Percentage CPU`.")
        });
    }
}

/// `kind` is the type of the resource that is said to emit the metric.
fn check_source<'a>(kind: &str, metric: Field<'a>, namespace: Field<'a>, out: &mut Findings<'a>) {
    let (fails, field, needs) = match kind {
        SCALE_SET => (
            namespace.is("Microsoft.Compute/virtualMachines"),
            namespace,
            "a scale set's metrics are in `Microsoft.Compute/virtualMachineScaleSets`",
        ),
        "microsoft.insights/components" => (
            namespace.is_set()
                & !namespace.is_one_of(&[kind, "Standard", "Azure.ApplicationInsights"])
                & !namespace.text().is(|it| it.contains('/')),
            namespace,
            "autoscale reads custom metrics only from `Azure.ApplicationInsights`",
        ),
        "microsoft.storage/storageaccounts" => (
            metric.is("ApproximateMessageCount"),
            metric,
            "its source must be a queue, at `/services/queue/queues/NAME` below the account",
        ),
        _ if kind.starts_with("microsoft.network/") => {
            (metric.is(CPU), metric, "its source is a network resource, and not the scale set")
        }
        _ => return,
    };
    out.when(fails.or_no(), || {
        Finding::stating(field, format!("but {needs}")).help(
            "List a resource's metrics with `az monitor metrics list-definitions --resource ID`.",
        )
    });
}

fn is_emitted(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    is_among(name, METRICS) || GROUPS.iter().any(|start| lower.starts_with(start))
}
