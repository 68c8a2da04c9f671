//! Custom data and user data.

use vmsslint_source::{Encoding, Part, Shape, Value};

use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[NOT_BASE64, TOO_LONG, NOT_RUN_ON_WINDOWS];

const NOT_BASE64: Rule = Rule {
    name: "custom-data-not-base64",
    summary: "Custom data and user data must be base64-encoded.",
    explanation: "Azure accepts both only as base64. The Linux, Windows and orchestrated resources \
        send them unchanged. Only the legacy resource encodes plain text for you.",
    errors: &[
        "Custom data in OSProfile must be in Base64 encoding",
        "expected … to be a base64 string",
    ],
    sources: &[learn!("virtual-machines/custom-data")],
    examples: &[
        Example::fails(Base::Linux, r##"custom_data = "#cloud-config\nhostname: ${var.host}""##),
        Example::fails(Base::Linux, r#"user_data = file("cloud-init.yaml")"#),
        Example::fails(Base::Linux, r#"user_data = templatefile("init.sh", { bits = 64 })"#),
        Example::fails(Base::Arm, r##""vm.osProfile.customData": "#cloud-config""##),
        Example::passes(Base::Linux, r#"user_data = templatefile("init.b64", { bits = 64 })"#),
        Example::passes(Base::Linux, "user_data = file(var.base64_path)"),
        Example::passes(Base::Linux, r#"custom_data = filebase64("cloud-init.yaml")"#),
        Example::passes(Base::Arm, r#""vm.osProfile.customData": "I2Nsb3VkLWNvbmZpZw==""#),
    ],
    ..Rule::error(Check::ScaleSet(check_encoding))
};

fn check_encoding<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for data in payloads(set) {
        out.when(is_plain(data), || {
            let finding =
                Finding::at(data, format!("{data} is plain text, but it must be base64-encoded."));
            match data.place().and_then(|at| set.stack.function(at, Function::Base64)) {
                Some(function) => finding
                    .help(format!("Pass it through `{function}`."))
                    .fix(Fix::safe(format!("Wrap it in `{function}`")).wrap(data, function)),
                None => finding.help("Encode it in the configuration."),
            }
        });
    }
}

fn is_plain(data: Field<'_>) -> Truth<'_> {
    let Some(value) = data.value() else { return data.is_set() };
    match value.encodes.as_ref().map(|encoded| encoded.encoding) {
        Some(Encoding::Json) => Truth::YES,
        Some(_) => Truth::NO,
        None if value.as_unknown().is_none() => data.text().is(|text| !is_base64(text)),
        None if has_plain_part(value) => Truth::YES,
        None if reads_plain_file(value) => Truth::PROBABLY,
        None => data.text().is(|_| false),
    }
}

fn is_base64(text: &str) -> bool {
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let unpadded = digits.strip_suffix(b"==").or(digits.strip_suffix(b"=")).unwrap_or(&digits);
    digits.len().is_multiple_of(4) && unpadded.iter().all(|&byte| is_digit(byte))
}

fn is_digit(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/'
}

fn has_plain_part(value: &Value) -> bool {
    let is_foreign = |byte: u8| !is_digit(byte) && byte != b'=' && !byte.is_ascii_whitespace();
    let parts = value.parts().unwrap_or_default();
    parts.iter().any(|part| matches!(part, Part::Known(text) if text.bytes().any(is_foreign)))
}

/// Whether it is YAML, or the text of a missing file whose name does not suggest base64.
fn reads_plain_file(value: &Value) -> bool {
    let parts = value.parts().unwrap_or_default();
    let Some(Part::Hole(start)) = parts.first() else { return false };
    match (start.operation.as_deref(), &start.shape) {
        (Some("yamlencode"), _) => true,
        (Some("file" | "templatefile"), _) => {
            !start.file().or(start.input()).is_some_and(suggests_base64)
        }
        (_, Shape::Attribute(it)) => &*it.kind == "template_file" && !suggests_base64(&it.address),
        _ => false,
    }
}

/// The 64 in `arm64` and `x86_64` does not.
fn suggests_base64(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['-', '_'], "");
    ["base64", "b64", ".64"].iter().any(|sign| name.contains(sign))
}

const TOO_LONG: Rule = Rule {
    name: "custom-data-too-long",
    summary: "Custom data and user data may be at most 65,535 bytes before encoding.",
    explanation: "That is 87,380 characters of base64, and the provider does not check it. \
        cloud-init decompresses gzip automatically, so Terraform's `base64gzip` is often enough. \
        Otherwise, use a short script that downloads the rest.",
    errors: &["Custom data in OSProfile must be … with a maximum length of 87380 characters"],
    sources: &[learn!("virtual-machines/custom-data")],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"custom_data = base64encode(join("", [for n in range(1000) : format("%070d", n)]))"#,
        ),
        Example::fails(
            Base::Arm,
            r#""vm.osProfile.customData": "[base64(padLeft('x', 65536, 'x'))]""#,
        ),
        Example::passes(
            Base::Arm,
            r#""vm.osProfile.customData": "[base64(padLeft('x', 65535, 'x'))]""#,
        ),
    ],
    ..Rule::error(Check::ScaleSet(check_length))
};

const MOST_BYTES: usize = 65_535;

fn check_length<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for data in payloads(set) {
        let Some(value) = data.value() else { continue };
        let encoded = value.encodes.as_ref().filter(|encoded| encoded.encoding == Encoding::Base64);
        let bytes =
            encoded.map_or_else(|| least_length(value) / 4 * 3, |it| least_length(&it.value));
        out.when(data.is_set() & (bytes > MOST_BYTES), || {
            let compressing = encoded.and_then(|it| it.value.origin.clone()).filter(|content| {
                let is_argument =
                    data.origin().is_some_and(|call| call.span.contains(content.span));
                is_argument && set.runs(Os::Linux).holds()
            });
            let compressing = compressing.and_then(|content| {
                let function = set.stack.function(&content, Function::CompressedBase64)?;
                let fix = Fix::review(format!("Compress it with `{function}`"))
                    .note("cloud-init decompresses it, but other tools may not.");
                Some(fix.set_here(data, New::Call(function, vec![New::Copy(content)])))
            });
            let message =
                format!("{data} is at least {bytes} bytes long, and Azure allows at most 65,535.");
            Finding::at(data, message)
                .help("Compress it, or use a short script that downloads the rest.")
                .fix(compressing)
        });
    }
}

/// The bytes that a string has whatever its unknown parts are.
fn least_length(text: &Value) -> usize {
    let length = |part: &Part| if let Part::Known(text) = part { text.len() } else { 0 };
    text.parts().unwrap_or_default().iter().map(length).sum()
}

const NOT_RUN_ON_WINDOWS: Rule = Rule {
    name: "custom-data-not-run-on-windows",
    stage: Stage::Runtime,
    summary: "Windows saves custom data to a file, and never runs it.",
    explanation: "Unlike cloud-init on Linux, Windows only writes it to \
        `%SYSTEMDRIVE%\\AzureData\\CustomData.bin`. A script in it does nothing until something \
        else starts it, such as the Custom Script extension.",
    sources: &[learn!("virtual-machines/custom-data")],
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
    ..Rule::advice(Check::ScaleSet(check_windows))
};

fn check_windows<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let data = set.vm.get("osProfile.customData");
    // Any other publisher's image, and any custom one, may have been prepared to read it.
    let publisher = set.image.reference.get("publisher");
    let is_stock = publisher.is_one_of(&["MicrosoftWindowsServer", "MicrosoftWindowsDesktop"]);
    let runs_code = |extension: Extension<'a>| {
        extension.get("type").is_one_of(&["CustomScriptExtension", "DSC", "RunCommandWindows"])
    };
    let may_be_run = set.has_inline_extension(runs_code)
        | Truth::any(set.separate_extensions().map(runs_code))
        | set.vm.get("osProfile.windowsConfiguration.additionalUnattendContent").is_set()
        | set.vm.get("applicationProfile.galleryApplications").is_set();
    out.when(data.is_set() & is_stock & !may_be_run, || {
        let message =
            format!("Windows saves {data} to a file, and nothing in this configuration runs it.");
        Finding::at(data, message)
            .help("To run it, add a Custom Script extension that starts the file.")
    });
}

/// Custom data and user data, which follow the same rules.
fn payloads<'a>(set: &ScaleSet<'a>) -> [Field<'a>; 2] {
    [set.vm.get("osProfile.customData"), set.vm.get("userData")]
}
