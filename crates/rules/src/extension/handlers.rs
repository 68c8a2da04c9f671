//! Microsoft's common extension handlers, with their counterparts on the other operating system.

use crate::rule::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Handler {
    pub(super) publisher: &'static str,
    pub(super) kind: &'static str,
    /// A version to start from.
    pub(super) version: &'static str,
    pub(super) os: Os,
}

type Entry = Option<(&'static str, &'static str, &'static str)>;

/// Each row is one purpose: on Linux, and on Windows.
#[rustfmt::skip]
const HANDLERS: [[Entry; 2]; 20] = [
    [Some(("Microsoft.Azure.Extensions", "CustomScript", "2.1")), Some(("Microsoft.Compute", "CustomScriptExtension", "1.10"))],
    [Some(("Microsoft.ManagedServices", "ApplicationHealthLinux", "1.0")), Some(("Microsoft.ManagedServices", "ApplicationHealthWindows", "1.0"))],
    [Some(("Microsoft.Azure.Monitor", "AzureMonitorLinuxAgent", "1.0")), Some(("Microsoft.Azure.Monitor", "AzureMonitorWindowsAgent", "1.0"))],
    [Some(("Microsoft.Azure.ActiveDirectory", "AADSSHLoginForLinux", "1.0")), Some(("Microsoft.Azure.ActiveDirectory", "AADLoginForWindows", "1.0"))],
    [Some(("Microsoft.Azure.KeyVault", "KeyVaultForLinux", "2.0")), Some(("Microsoft.Azure.KeyVault", "KeyVaultForWindows", "3.0"))],
    [Some(("Microsoft.Azure.Monitoring.DependencyAgent", "DependencyAgentLinux", "9.5")), Some(("Microsoft.Azure.Monitoring.DependencyAgent", "DependencyAgentWindows", "9.5"))],
    [Some(("Microsoft.Azure.NetworkWatcher", "NetworkWatcherAgentLinux", "1.4")), Some(("Microsoft.Azure.NetworkWatcher", "NetworkWatcherAgentWindows", "1.4"))],
    [Some(("Microsoft.Azure.ServiceFabric", "ServiceFabricLinuxNode", "1.1")), Some(("Microsoft.Azure.ServiceFabric", "ServiceFabricNode", "1.1"))],
    [Some(("Microsoft.Azure.Security", "AzureDiskEncryptionForLinux", "1.1")), Some(("Microsoft.Azure.Security", "AzureDiskEncryption", "2.2"))],
    [Some(("Microsoft.HpcCompute", "NvidiaGpuDriverLinux", "1.6")), Some(("Microsoft.HpcCompute", "NvidiaGpuDriverWindows", "1.4"))],
    [Some(("Microsoft.EnterpriseCloud.Monitoring", "OmsAgentForLinux", "1.0")), Some(("Microsoft.EnterpriseCloud.Monitoring", "MicrosoftMonitoringAgent", "1.0"))],
    [Some(("Microsoft.GuestConfiguration", "ConfigurationforLinux", "1.0")),
     Some(("Microsoft.GuestConfiguration", "ConfigurationforWindows", "1.0"))],
    [Some(("Microsoft.HpcCompute", "AmdGpuDriverLinux", "1.0")),
     Some(("Microsoft.HpcCompute", "AmdGpuDriverWindows", "1.1"))],
    [Some(("Microsoft.OSTCExtensions", "VMAccessForLinux", "1.5")),
     Some(("Microsoft.Compute", "VMAccessAgent", "2.0"))],
    [Some(("Microsoft.VisualStudio.Services", "TeamServicesAgentLinux", "1.0")),
     Some(("Microsoft.VisualStudio.Services", "TeamServicesAgent", "1.0"))],
    [None, Some(("Microsoft.Azure.Diagnostics", "IaaSDiagnostics", "1.5"))],
    [None, Some(("Microsoft.Compute", "BGInfo", "2.1"))],
    [None, Some(("Microsoft.Powershell", "DSC", "2.77"))],
    [None, Some(("Microsoft.Compute", "JsonADDomainExtension", "1.3"))],
    [None, Some(("Microsoft.Azure.Security", "IaaSAntimalware", "1.3"))],
];

impl Handler {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        HANDLERS.iter().flat_map(Self::row)
    }

    /// The handler that has an extension's type, whoever it says the publisher is.
    pub(super) fn of_type(extension: Extension<'_>) -> Known<'_, Self> {
        extension
            .get("type")
            .text()
            .look_up(|kind| Self::all().find(|it| it.kind.eq_ignore_ascii_case(kind)))
    }

    /// The handler for the same purpose on an operating system.
    pub(super) fn on(self, os: Os) -> Option<Self> {
        let row = HANDLERS.iter().find(|row| Self::row(row).any(|it| it.kind == self.kind))?;
        Self::row(row).find(|it| it.os == os)
    }

    pub(super) fn is_custom_script(self) -> bool {
        self.kind.starts_with("CustomScript")
    }

    /// Makes an extension this handler, changing only what differs.
    pub(super) fn fix(self, extension: Extension<'_>) -> Fix<'_> {
        let mut fix = Fix::review(format!("Use `{}` from `{}`", self.kind, self.publisher));
        for (key, value) in [("publisher", self.publisher), ("type", self.kind)] {
            if !extension.get(key).is(value).holds() {
                fix = fix.set_here(extension.get(key), value);
            }
        }
        let version = extension.get("typeHandlerVersion");
        let same_major =
            version.text().is(|text| text.split('.').next() == self.version.split('.').next());
        if same_major.holds() { fix } else { fix.set_here(version, self.version) }
    }

    fn row(row: &'static [Entry; 2]) -> impl Iterator<Item = Self> + Clone {
        row.iter().zip([Os::Linux, Os::Windows]).filter_map(|(entry, os)| {
            entry.map(|(publisher, kind, version)| Self { publisher, kind, version, os })
        })
    }
}
