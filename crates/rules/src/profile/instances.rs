//! Hibernation, and settings that must suit the operating system or the size.

use crate::data::sizes::Size;
use crate::logic::Truth;
use crate::model::ImageSource;
use crate::placement::options::RESERVATION;
use crate::rule::row::prelude::*;

const HIBERNATION: &str = "properties.additionalCapabilities.hibernationEnabled";
const LICENCE: &str = "vm.licenseType";
const STORE: &str = ".certificateStore";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "hibernation-unsupported",
        summary: "The instances of this scale set cannot hibernate.",
        explanation: "Hibernation needs Flexible mode. It excludes Spot, an ephemeral OS disk, a \
            managed image, a capacity reservation, and Linux with Trusted Launch.",
        sources: &[learn!("virtual-machines/hibernate-resume"), learn!("virtual-machines/trusted-launch")],
        ..Rule::of(&[
            when(&[not(FLEXIBLE)]).forbids(on(HIBERNATION)),
            when(&[SPOT, FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[EPHEMERAL, FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[has(RESERVATION), FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[TRUSTED_LAUNCH, LINUX, FLEXIBLE]).forbids(on(HIBERNATION)),
            when(&[fact("vm.storageProfile.imageReference", &MANAGED_IMAGE), FLEXIBLE]).forbids(on(HIBERNATION)),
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
        ..Rule::of(&[
            when(&[NOT_AZURERM])
                .allows(like(LICENCE, "Windows_*|RHEL*|SLES*|UBUNTU*|None"))
                .says("{it is}, which is not a licence type.")
                .help("Use one such as `Windows_Server`, `RHEL_BYOS` or `SLES_BYOS`."),
            CERTIFICATE
                .always()
                .forbids(fact(".certificateUrl", &IN_OTHER_VAULT))
                .says("{it} is not in the vault that its secret names.")
                .help("List each vault as a secret of its own, with its own certificates.")
                .examples(&[Example::fails_in_both(
                    r#""vm.osProfile.secrets.0": { "sourceVault.id":
                    "/subscriptions/1/resourceGroups/a/providers/Microsoft.KeyVault/vaults/one",
                    "vaultCertificates.0.certificateUrl":
                    "https://other.vault.azure.net/secrets/web/0123456789abcdef0123456789abcdef" }"#,
                )]),
            when(&[LINUX]).forbids(is(LICENCE, "Windows_Server|Windows_Client")).sample(ARM),
            when(&[WINDOWS]).forbids(is(LICENCE, "RHEL_BYOS|SLES_BYOS")).sample(ARM),
            CERTIFICATE.when(&[WINDOWS, not(LIVE)]).requires(has(STORE)).yields_to(&["missing-argument"]).sample(ARM).examples(&[
                Example::fails(Base::ArmWindows, certificate!("")),
                Example::passes(Base::ArmWindows, certificate!(r#", "certificateStore": "My""#)),
            ]),
            CERTIFICATE
                .when(&[LINUX])
                .forbids(has(STORE))
                .sample(ARM).examples(&[Example::fails(Base::Arm, certificate!(r#", "certificateStore": "My""#))]),
            LISTENER.when(&[is(".protocol", "Https")]).requires(has(".certificateUrl")).examples(&[Example::fails(Base::ArmWindows, r#""vm.osProfile.windowsConfiguration.winRM.listeners": [{ "protocol": "Https" }]"#), 
                Example::fails(Base::Windows, "winrm_listener {\n  protocol = \"Https\"\n}"),
            ]),
            LISTENER.when(&[is(".protocol", "Http")]).forbids(has(".certificateUrl")).examples(&[Example::fails(Base::ArmWindows, r#""vm.osProfile.windowsConfiguration.winRM.listeners": [{ "protocol": "Http",
                  "certificateUrl": "https://example.vault.azure.net/secrets/web/1" }]"#), Example::fails(
                Base::Windows,
                "winrm_listener {\n  protocol = \"Http\"\n  certificate_url = \"https://example.vault.azure.net/secrets/web/1\"\n}",
            )]),
            when(&[NOT_AZURERM])
                .forbids(like("vm.osProfile.windowsConfiguration.timeZone", "*/*"))
                .says("{it is}, but it must be a Windows name such as `W. Europe Standard Time`.")
                .sample(r#""base": "windows", "vm.osProfile.windowsConfiguration.timeZone": "Europe/Berlin""#),
            each("vm.osProfile.windowsConfiguration.additionalUnattendContent[]")
                .always()
                .forbids(fact(".content", &HAS_OTHER_ROOT))
                .says("{it} must be one XML element that is named like {.settingName}.")
                .help("Put the content inside `<AutoLogon>` or `<FirstLogonCommands>`.")
                .examples(&[
                    Example::fails(Base::Windows, "additional_unattend_content {\n  setting = \"AutoLogon\"\n  content = \"<Enabled>true</Enabled>\"\n}"),
                    Example::fails(
                        Base::ArmWindows,
                        r#""vm.osProfile.windowsConfiguration.additionalUnattendContent":
                        [{ "settingName": "AutoLogon", "content": "<Enabled>true</Enabled>" }]"#,
                    ),
                ]),
            always().allows(between("vm.hardwareProfile.vmSizeProperties.vCPUsPerCore", 1.0, 2.0)),
            always()
                .forbids(fact(CPUS, &MORE_CPUS))
                .says("{it is}, which is more vCPUs than the size has.")
                .help("Use a larger size, or fewer vCPUs.")
                .sample(ARM).examples(&[Example::fails(Base::Arm, r#""vm.hardwareProfile.vmSizeProperties.vCPUsAvailable": 4"#)]),
            when(&[on("vm.diagnosticsProfile.bootDiagnostics.enabled"), has("vm.storageProfile.osDisk.vhdContainers")])
                .requires(has("vm.diagnosticsProfile.bootDiagnostics.storageUri"))
                .sample(ARM).examples(&[Example::fails(
                    Base::Arm,
                    r#""vm.diagnosticsProfile.bootDiagnostics.enabled": true, "vm.storageProfile.osDisk":
                      { "name": "os", "managedDisk": null, "vhdContainers": ["https://example.blob.core.windows.net/vhds"] }"#,
                )]),
        ])
    },
];

/// A secret with one certificate, which has these further members.
macro_rules! certificate {
    ($more:literal) => {
        concat!(
            r#""vm.osProfile.secrets": [{ "sourceVault": { "id": "[resourceId('Microsoft.KeyVault/vaults', 'example')]" },
              "vaultCertificates": [{ "certificateUrl": "https://example.vault.azure.net/secrets/web/0123456789abcdef0123456789abcdef""#,
            $more,
            " }] }]"
        )
    };
}

use certificate;

const ARM: &str = r#""only": "arm""#;
const CPUS: &str = "vm.hardwareProfile.vmSizeProperties.vCPUsAvailable";
const CERTIFICATE: Scope = each("vm.osProfile.secrets[].vaultCertificates[]");
const LISTENER: Scope = each("vm.osProfile.windowsConfiguration.winRM.listeners[]");

const MANAGED_IMAGE: Fact = Fact {
    holds: |it| it.of_set(|set| set.image.is(ImageSource::Managed)),
    words: ["the image is a managed image", ""],
    samples: [
        r#""vm.storageProfile.imageReference": { "publisher": null, "offer": null, "sku": null, "version": null,
          "id": "[resourceId('Microsoft.Compute/images', 'base')]" }"#,
        "",
    ],
};

const IN_OTHER_VAULT: Fact = Fact::of(|it| {
    let vault =
        it.field("^.sourceVault.id").and_then(|id| it.resource.stack.id(id).value()?.name());
    let host = it
        .item
        .get("certificateUrl")
        .text()
        .look_up(|url| url.strip_prefix("https://")?.split_once(".vault."));
    let differs = host.is(|(own, _)| vault.is_some_and(|vault| !vault.eq_ignore_ascii_case(own)));
    differs & differs.holds()
});

const HAS_OTHER_ROOT: Fact = Fact::of(|it| {
    let (content, name) = (it.item.get("content"), it.item.get("settingName"));
    let lacks = content.text().zip(name.text()).is(|(xml, name)| {
        !xml.to_ascii_lowercase().contains(&format!("<{}", name.to_ascii_lowercase()))
    });
    lacks & lacks.holds()
});

const MORE_CPUS: Fact = Fact {
    holds: |it| {
        it.of_set(|set| {
            let asked = set.vm.get("hardwareProfile.vmSizeProperties.vCPUsAvailable").number();
            let exceeds = |(_, size)| {
                asked.zip(size).is(|(asked, size): (f64, Size)| asked > size.cpus.into())
            };
            Truth::any(set.sizes().map(exceeds))
        })
    },
    words: ["the size has fewer vCPUs", ""],
    samples: ["", ""],
};
