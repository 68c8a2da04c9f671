//! Extensions that are no longer supported.

use crate::extension::samples::handler;
use crate::rule::row::prelude::*;

const REMOVAL: Remedy = coded("it", removing);

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "log-analytics-agent-retired",
        stage: Stage::Runtime,
        summary: "The Log Analytics agent was retired on 2024-08-31.",
        explanation: "The extension still installs, but is unsupported, and Azure is shutting down \
            the service that receives its data. The Azure Monitor Agent replaces it, and needs a \
            managed identity and a data collection rule.",
        sources: &[learn!("azure-monitor/agents/azure-monitor-agent-migration")],
        examples: &[Example::passes(
            Base::Arm,
            handler!(
                "Microsoft.Azure.Monitor",
                "AzureMonitorLinuxAgent",
                "1.0",
                r#""settings": {}"#
            ),
        )],
        ..Rule::of(&[EXTENSION
            .always()
            .forbids(is(".type", "OmsAgentForLinux|MicrosoftMonitoringAgent"))
            .says("{it value} is the Log Analytics agent, which was retired on 2024-08-31.")
            .help("Collect logs with the Azure Monitor Agent and a data collection rule.")
            .fixes(&[coded("it", replacing)])
            .sample(r#"".publisher": "Microsoft.EnterpriseCloud.Monitoring""#)])
    },
    Rule {
        name: "diagnostics-extension-retired",
        stage: Stage::Runtime,
        summary: "Support for the Azure Diagnostics extensions ended on 2026-03-31.",
        explanation: "This applies to both Windows (WAD) and Linux (LAD). Neither supports current \
            systems such as Windows Server 2022 or Ubuntu 22.04. The Azure Monitor Agent collects \
            the same data. Boot diagnostics are not affected.",
        sources: &[learn!("azure-monitor/agents/diagnostics-extension-overview")],
        ..Rule::of(&[EXTENSION
            .always()
            .forbids(is(".type", "LinuxDiagnostic|IaaSDiagnostics"))
            .says("Support for the {it value} extension ended on 2026-03-31.")
            .help("Set up the Azure Monitor Agent, and then remove this extension.")
            .fixes(&[REMOVAL.note(
                "Anything that uses its data, such as autoscale on guest metrics, stops receiving \
                 it.",
            )])
            .sample(r#"".publisher": "Microsoft.Azure.Diagnostics", ".settings": null"#)])
    },
    Rule {
        name: "identity-extension-retired",
        stage: Stage::Runtime,
        summary: "The managed identity extension has been deprecated since 2019.",
        explanation: "A managed identity does not need an extension. Programs get their tokens \
            from the Instance Metadata Service. Azure's SDKs and CLI do this automatically.",
        sources: &[
            "https://docs.microsoft.com/azure/active-directory/managed-identities-azure-resources/howto-migrate-vm-extension",
            TEMPLATE_TESTS,
        ],
        examples: &[Example::passes(Base::Arm, r#""identity.type": "SystemAssigned""#)],
        ..Rule::of(&[EXTENSION
            .always()
            .forbids(is(
                ".type",
                "ManagedIdentityExtensionForLinux|ManagedIdentityExtensionForWindows",
            ))
            .says("The {it value} extension was deprecated in 2019.")
            .help("Remove it, and get tokens from the Instance Metadata Service.")
            .fixes(&[REMOVAL.note(
                "First update any program that gets tokens from the extension's local port.",
            )])
            .sample(r#"".publisher": "Microsoft.ManagedIdentity", ".settings": null"#)])
    },
];

/// Removes an inline extension, unless another one may be waiting for it. A separate one is left
/// to the user, as any other resource can refer to it.
fn removing<'a>(it: &Subject<'a>, _: Field<'a>) -> Option<Fix<'a>> {
    let (set, extension) = (it.set.filter(|set| set.resource == it.resource)?, it.item.parent()?);
    let waits = |other: Extension<'a>| {
        !other.get("provisionAfterExtensions").any(|it| it.equals(extension.get("name"))).is_no()
    };
    (!set.extensions().any(waits)).then(|| Fix::review("Remove the extension").remove(extension))
}

fn replacing<'a>(it: &Subject<'a>, kind: Field<'a>) -> Option<Fix<'a>> {
    if it.set.is_some_and(|set| set.extensions().any(|it| it.is_monitor_agent().holds())) {
        return removing(it, kind);
    }
    let os = if kind.is("OmsAgentForLinux").holds() { "Linux" } else { "Windows" };
    let fix = Fix::review("Use the Azure Monitor Agent")
        .note("It collects nothing without a managed identity and a data collection rule.")
        .set_here(it.item.get("publisher"), "Microsoft.Azure.Monitor")
        .set_here(kind, format!("AzureMonitor{os}Agent"))
        .set_here(it.item.get("typeHandlerVersion"), "1.0");
    Some(fix.remove(it.item.get("settings")).remove(it.item.get("protectedSettings")))
}
