use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "custom-data-not-run-on-windows",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Windows saves custom data to a file, and never runs it.",
    explanation: "Unlike cloud-init on Linux, Windows only writes it to \
        `%SYSTEMDRIVE%\\AzureData\\CustomData.bin`. A script in it does nothing until something \
        else starts it, such as the Custom Script extension.",
    errors: &[],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/custom-data"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Windows,
            r#"custom_data = base64encode("Install-WindowsFeature Web-Server")"#,
        ),
        Example::fails(
            Base::ArmWindows,
            r#""vm.osProfile.customData": "[base64('Install-WindowsFeature Web-Server')]""#,
        ),
        Example::passes(Base::Linux, r#"custom_data = base64encode("reboot")"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let data = set.vm.get("osProfile.customData");
    // Any other publisher's image, and any custom one, may have been prepared to read it.
    let is_stock = set
        .image
        .reference
        .get("publisher")
        .is_one_of(&["MicrosoftWindowsServer", "MicrosoftWindowsDesktop"]);
    let runs_code = |extension: Extension<'a>| {
        extension.get("type").is_one_of(&["CustomScriptExtension", "DSC", "RunCommandWindows"])
    };
    let may_be_run = set.has_inline_extension(runs_code)
        | Truth::any(set.separate_extensions().map(runs_code))
        | set.vm.get("osProfile.windowsConfiguration.additionalUnattendContent").is_set()
        | set.vm.get("applicationProfile.galleryApplications").is_set();
    out.when(data.is_set() & is_stock & !may_be_run, || {
        Finding::at(
            data,
            format!("Windows saves {data} to a file, and nothing in this configuration runs it."),
        )
        .help("To run it, add a Custom Script extension that starts the file.")
    });
}
