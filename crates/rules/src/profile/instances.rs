//! Hibernation, and settings that must suit the operating system or the size.

use crate::data::sizes::Size;
use crate::placement::options::RESERVATION;
use crate::rule::row::prelude::*;

const HIBERNATION: &str = "properties.additionalCapabilities.hibernationEnabled";
const PUBLISHER: &str = "vm.storageProfile.imageReference.publisher";
const LICENCE: &str = "vm.licenseType";
const LICENCES: &str = "Windows_*|RHEL*|SLES*|UBUNTU*|None";
const STORE: &str = ".certificateStore";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "hibernation-unsupported",
        summary: "The instances of this scale set cannot hibernate.",
        explanation: "Hibernation needs Flexible mode. It excludes Spot, an ephemeral OS disk, a \
            managed image, a capacity reservation, and Linux with Trusted Launch.",
        sources: &[
            learn!("virtual-machines/hibernate-resume"),
            learn!("virtual-machines/trusted-launch"),
        ],
        ..Rule::of(&[
            when(&[not(FLEXIBLE)]).forbids(on(HIBERNATION)),
            when(&[SPOT, FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[EPHEMERAL, FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[has(RESERVATION), FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[TRUSTED_LAUNCH, LINUX, FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[MANAGED_IMAGE, FLEXIBLE]).forbids(on(HIBERNATION)),
        ])
    },
    Rule {
        name: "os-setting-invalid",
        summary: "A setting of the instances does not suit their operating system or size.",
        explanation: "A licence type is for Windows or for Linux. A certificate goes into a named \
            store on Windows, and into no store on Linux. A WinRM listener has a certificate \
            exactly if it uses HTTPS. A size's vCPUs can be reduced but not raised. Boot \
            diagnostics without a storage account need managed disks.",
        sources: &[
            ARM_SCHEMA,
            learn!("virtual-machine-scale-sets/azure-hybrid-benefit-linux"),
            learn!("virtual-machines/vm-customization"),
            learn!("virtual-machines/boot-diagnostics"),
        ],
        examples: &[Example::passes(
            Base::ArmWindows,
            r#""vm.osProfile.secrets.0": { "sourceVault.id":
            "[resourceId('Microsoft.KeyVault/vaults', 'example')]",
              "vaultCertificates.0": { "certificateStore": "My",
                "certificateUrl": "https://example.vault.azure.net/secrets/web/1" } }"#,
        )],
        ..Rule::of(&[
            when(&[NOT_AZURERM])
                .allows(like(LICENCE, LICENCES))
                .says("{it is}, which is not a licence type.")
                .help("Use one such as `Windows_Server`, `RHEL_BYOS` or `SLES_BYOS`."),
            CERTIFICATE
                .always()
                .forbids(fact(".certificateUrl", &IN_OTHER_VAULT).if_known())
                .says("{it} is not in the vault that its secret names.")
                .help("List each vault as a secret of its own, with its own certificates.")
                .examples(&[Example::fails_in_both(
                    r#""vm.osProfile.secrets.0": { "sourceVault.id":
                    "/subscriptions/1/resourceGroups/a/providers/Microsoft.KeyVault/vaults/one",
                    "vaultCertificates.0.certificateUrl":
                    "https://other.vault.azure.net/secrets/web/1" }"#,
                )]),
            when(&[is(LICENCE, "RHEL_BYOS")])
                .forbids(is(PUBLISHER, "Canonical|Debian|SUSE"))
                .fixes(&[])
                .sample(ARM),
            when(&[is(LICENCE, "SLES_BYOS")])
                .forbids(is(PUBLISHER, "Canonical|Debian|RedHat"))
                .fixes(&[])
                .sample(ARM),
            when(&[LINUX]).forbids(is(LICENCE, "Windows_Server|Windows_Client")).sample(ARM),
            when(&[WINDOWS, NOT_AZURERM, like(LICENCE, LICENCES).unrelated()])
                .allows(form(LICENCE, &WINDOWS_LICENCE))
                .errors(&["The license type … is invalid"])
                .says(
                    "{it is}, but Windows takes `Windows_Server`, `Windows_Client` or `None`, in \
                     this letter case.",
                )
                .fixes(&[review("Use `Windows_Server`").set("it", "Windows_Server")]),
            CERTIFICATE
                .when(&[WINDOWS, not(LIVE)])
                .requires(has(STORE))
                .yields_to(&["missing-argument"])
                .sample(r#""only": "arm", ".": {}"#),
            CERTIFICATE.when(&[LINUX]).forbids(has(STORE)).sample(ARM),
            LISTENER.when(&[is(".protocol", "Https")]).requires(has(".certificateUrl")),
            LISTENER.when(&[is(".protocol", "Http")]).forbids(has(".certificateUrl")).sample(URL),
            when(&[NOT_AZURERM])
                .allows(like(
                    "vm.osProfile.windowsConfiguration.timeZone",
                    "* Standard Time*|UTC*|Russia Time Zone *",
                ))
                .says("{it is}, but it must be a Windows name such as `W. Europe Standard Time`.")
                .sample(
                    r#""base": "windows",
                    "vm.osProfile.windowsConfiguration.timeZone": "Europe/Berlin""#,
                ),
            UNATTEND
                .always()
                .forbids(fact(".content", &HAS_OTHER_ROOT).if_known())
                .says("{it} must be one XML element that is named like {.settingName}.")
                .help("Put the content inside `<AutoLogon>` or `<FirstLogonCommands>`.")
                .sample(r#"".settingName": "AutoLogon", ".content": "<Enabled>true</Enabled>""#),
            always().allows(between("vm.hardwareProfile.vmSizeProperties.vCPUsPerCore", 1.0, 2.0)),
            always()
                .forbids(fact(CPUS, &MORE_CPUS))
                .says("{it is}, which is more vCPUs than the size has.")
                .help("Use a larger size, or fewer vCPUs.")
                .sample(r#""vm.hardwareProfile.vmSizeProperties.vCPUsAvailable": 4"#),
            when(&[
                on("vm.diagnosticsProfile.bootDiagnostics.enabled"),
                has("vm.storageProfile.osDisk.vhdContainers"),
            ])
            .requires(has("vm.diagnosticsProfile.bootDiagnostics.storageUri")),
            OS_CONFIGURATION
                .when(&[has("vm.osProfile.secrets")])
                .forbids(off(".provisionVMAgent"))
                .azure(&[
                    "Certificates cannot be added to your VM if the VM agent is not provisioned",
                ])
                .sure_if(&[WINDOWS])
                .says("{it is}, but the VM agent installs the certificates in {1}.")
                .help("Turn the agent on, or remove the certificates.")
                .source(ERROR_MESSAGES)
                .examples(&[Example::fails_in_both(
                    r#""base": "windows",
                    "vm.osProfile.windowsConfiguration.provisionVMAgent": false,
                    "tf:extension_operations_enabled": false,
                    "vm.osProfile.secrets.0.vaultCertificates.0.certificateStore": "My""#,
                )]),
            LISTENER
                .when(&[is(".protocol", "Https"), has(".certificateUrl"), WHOLE_PROFILE])
                .requires(has("vm.osProfile.secrets"))
                .at("2")
                .says("The listener's certificate is not installed, as the scale set has no {it}.")
                .help("List the certificate there too.")
                .source(learn!("virtual-machines/windows/connect-winrm"))
                .sample(URL),
            UNATTEND
                .always()
                .forbids(fact(".content", &OVER_4_KB).if_known())
                .says("{it} must be less than 4 KB.")
                .help("Move the commands into a script extension.")
                .sample(
                    r#""only": "arm", ".settingName": "AutoLogon",
                    ".content": "[padLeft('<AutoLogon/>', 4097)]""#,
                ),
            when(&[not(LIVE)]).forbids(off("vm.osProfile.requireGuestProvisionSignal")),
            METADATA_ENDPOINT
                .when(&[has(".inVMAccessControlProfileReferenceId")])
                .forbids(has(".mode"))
                .source(learn!("virtual-machines/metadata-security-protocol/configuration"))
                .sample(r#""apiVersion": "2024-11-01""#),
        ])
    },
];

const ARM: &str = r#""only": "arm""#;
const CPUS: &str = "vm.hardwareProfile.vmSizeProperties.vCPUsAvailable";
const CERTIFICATE: Scope = each("vm.osProfile.secrets[].vaultCertificates[]");
const LISTENER: Scope =
    each("vm.osProfile.windowsConfiguration.winRM.listeners[]").sample(AS_WINDOWS);
const UNATTEND: Scope =
    each("vm.osProfile.windowsConfiguration.additionalUnattendContent[]").sample(AS_WINDOWS);
const METADATA_ENDPOINT: Scope = each(
    "vm.securityProfile.proxyAgentSettings.imds|vm.securityProfile.proxyAgentSettings.wireServer",
);
const AS_WINDOWS: &str = r#""base": "windows""#;
const URL: &str = r#"".certificateUrl": "https://example.vault.azure.net/secrets/web/1""#;

const WINDOWS_LICENCE: Form = Form {
    name: "a licence type of Windows",
    fits: |text| ["Windows_Server", "Windows_Client", "None"].contains(&text),
    good: "Windows_Server",
    bad: "windows_server",
};

// These are mostly made of passwords and of attributes that only Azure knows, so a row that asks
// them is not listed as undecided.
const OVER_4_KB: Fact = Fact::of(|it| it.item.get("content").text().is(|xml| xml.len() > 4096));

const HAS_OTHER_ROOT: Fact = Fact::of(|it| {
    let (content, name) = (it.item.get("content"), it.item.get("settingName"));
    content.text().zip(name.text()).is(|(xml, name)| {
        !xml.to_ascii_lowercase().contains(&format!("<{}", name.to_ascii_lowercase()))
    })
});

const IN_OTHER_VAULT: Fact = Fact::of(|it| {
    let id = it.field("^.sourceVault.id");
    let vault = id.and_then(|id| it.resource.stack.id(id).value()?.name());
    let url = it.item.get("certificateUrl").text();
    let host = url.look_up(|url| url.strip_prefix("https://")?.split_once(".vault."));
    host.is(|(own, _)| vault.is_some_and(|vault| !vault.eq_ignore_ascii_case(own)))
});

const MORE_CPUS: Fact = Fact::of(|it| {
    it.of_set(|set| {
        let asked = set.vm.get("hardwareProfile.vmSizeProperties.vCPUsAvailable").number();
        let exceeds = |(asked, size): (f64, Size)| asked > size.cpus.into();
        Truth::any(set.sizes().map(|(_, size)| asked.zip(size).is(exceeds)))
    })
});
