use vmsslint_source::{Encoding, Part, Shape, Value};

use super::payload::payloads;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "custom-data-not-base64",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Custom data and user data must be base64-encoded.",
    explanation: "Azure accepts both only as base64. The Linux, Windows and orchestrated \
        resources send them unchanged. Only the legacy resource encodes plain text for you.",
    errors: &[
        "Custom data in OSProfile must be in Base64 encoding",
        "expected … to be a base64 string",
    ],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/custom-data"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r##"custom_data = "#cloud-config\nhostname: ${var.host}""##),
        Example::fails(Base::Linux, r#"user_data = file("cloud-init.yaml")"#),
        Example::fails(Base::Linux, r#"user_data = templatefile("init.sh", { bits = 64 })"#),
        Example::fails(Base::Arm, r##""vm.osProfile.customData": "#cloud-config""##),
        Example::passes(Base::Linux, r#"custom_data = filebase64("cloud-init.yaml")"#),
        Example::passes(Base::Arm, r#""vm.osProfile.customData": "I2Nsb3VkLWNvbmZpZw==""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
        (Some("file" | "templatefile"), _) => !suggests_base64(&start.needs),
        (_, Shape::Attribute(it)) => &*it.kind == "template_file" && !suggests_base64(&it.address),
        _ => false,
    }
}

/// The 64 in `arm64` and `x86_64` does not.
fn suggests_base64(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['-', '_'], "");
    ["base64", "b64", ".64"].iter().any(|sign| name.contains(sign))
}
