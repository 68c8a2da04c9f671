use super::removal::removing;
use crate::extension::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "diagnostics-extension-retired",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "Support for the Azure Diagnostics extensions ended on 2026-03-31.",
    explanation: "This applies to both Windows (WAD) and Linux (LAD). Neither supports current \
        systems such as Windows Server 2022 or Ubuntu 22.04. The Azure Monitor Agent collects the \
        same data. Boot diagnostics are not affected.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/azure-monitor/agents/diagnostics-extension-overview",
    ],
    check: Check::Extension(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Microsoft.Azure.Diagnostics"
              type                 = "LinuxDiagnostic"
              type_handler_version = "4.0"
            }"#,
        ),
        Example::fails(
            Base::ArmWindows,
            handler!("Microsoft.Azure.Diagnostics", "IaaSDiagnostics", "1.5", r#""settings": {}"#),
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
    out.when(kind.is_one_of(&["LinuxDiagnostic", "IaaSDiagnostics"]).holds(), || {
        let lost = "Anything that uses its data, such as autoscale on guest metrics, stops receiving \
                 it.";
        Finding::at(
            kind,
            format!("Support for the {} extension ended on 2026-03-31.", kind.shown()),
        )
        .help("Set up the Azure Monitor Agent, and then remove this extension.")
        .fix(removing(extension, set).map(|fix| fix.note(lost)))
    });
}
