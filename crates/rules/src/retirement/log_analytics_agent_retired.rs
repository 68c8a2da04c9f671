use super::removal::removing;
use crate::extension::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "log-analytics-agent-retired",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "The Log Analytics agent was retired on 2024-08-31.",
    explanation: "The extension still installs, but is unsupported, and Azure is shutting down \
        the service that receives its data. The Azure Monitor Agent replaces it, and needs a \
        managed identity and a data collection rule.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/azure-monitor/agents/azure-monitor-agent-migration",
    ],
    check: Check::Extension(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Microsoft.EnterpriseCloud.Monitoring"
              type                 = "OmsAgentForLinux"
              type_handler_version = "1.14"
              settings             = jsonencode({ workspaceId = var.workspace_id })
            }"#,
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.EnterpriseCloud.Monitoring",
                "MicrosoftMonitoringAgent",
                "1.0",
                r#""settings": {}"#
            ),
        ),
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
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let kind = extension.get("type");
    out.when(extension.is_log_analytics_agent().holds(), || {
        let has_successor =
            set.is_some_and(|set| set.extensions().any(|it| it.is_monitor_agent().holds()));
        let fix = if has_successor { removing(extension, set) } else { Some(replacing(extension)) };
        Finding::at(
            kind,
            format!(
                "{} is the Log Analytics agent, which was retired on 2024-08-31.",
                kind.shown()
            ),
        )
        .help("Collect logs with the Azure Monitor Agent and a data collection rule.")
        .fix(fix)
    });
}

fn replacing(extension: Extension<'_>) -> Fix<'_> {
    let os = if extension.get("type").is("OmsAgentForLinux").holds() { "Linux" } else { "Windows" };
    Fix::review("Use the Azure Monitor Agent")
        .note("It collects nothing without a managed identity and a data collection rule.")
        .set_here(extension.get("publisher"), "Microsoft.Azure.Monitor")
        .set_here(extension.get("type"), format!("AzureMonitor{os}Agent"))
        .set_here(extension.get("typeHandlerVersion"), "1.0")
        .remove(extension.get("settings"))
        .remove(extension.get("protectedSettings"))
}
