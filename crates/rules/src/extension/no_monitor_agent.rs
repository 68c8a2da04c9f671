use super::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "no-monitor-agent",
    stage: Stage::Runtime,
    summary: "The Azure Monitor Agent is not installed.",
    explanation: "Without it, Azure sees only the host's metrics, and an instance's logs are \
        deleted with it. A policy or another product may already take care of this.",
    sources: &[PSRULE],
    examples: &[
        Example::fails(Base::Linux, ""),
        Example::fails(Base::Arm, r#""identity.type": "SystemAssigned""#),
        Example::passes(
            Base::Arm,
            handler!(
                "Microsoft.Azure.Monitor",
                "AzureMonitorLinuxAgent",
                "1.0",
                r#""settings": {}"#
            ),
        ),
    ],
    ..Rule::advice(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let has_agent = set.has_inline_extension(Extension::is_monitor_agent)
        | Truth::any(set.separate_extensions().map(Extension::is_monitor_agent));
    out.when(set.vm.is_set() & !has_agent, || {
        Finding::at(set, "No extension collects logs and metrics from inside the instances.")
            .help("Add the Azure Monitor Agent, a managed identity and a data collection rule.")
            .fix(adding_agent(set))
            .yields_to("log-analytics-agent-retired")
    });
}

/// Beside separate extensions, an inline one would make Terraform remove them.
fn adding_agent<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let properties = New::object([
        ("publisher", "Microsoft.Azure.Monitor".into()),
        ("type", format!("AzureMonitor{}Agent", set.os().value()?.name()).into()),
        ("typeHandlerVersion", "1.0".into()),
    ]);
    let agent = New::object([("name", "azure-monitor-agent".into()), ("properties", properties)]);
    let is_ready = set.get("identity.type").is_set().holds()
        && set.separate_extensions().next().is_none()
        && !set.is_agent_pool();
    let fix = Fix::review("Add the Azure Monitor Agent")
        .note("It collects nothing without a data collection rule.");
    is_ready.then(|| fix.push(set.extension_list(), agent))
}
