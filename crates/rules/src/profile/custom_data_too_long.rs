use vmsslint_source::{Encoding, Part, Value};

use super::payload::payloads;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "custom-data-too-long",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Custom data and user data may be at most 65,535 bytes before encoding.",
    explanation: "That is 87,380 characters of base64, and the provider does not check it. \
        cloud-init decompresses gzip automatically, so Terraform's `base64gzip` is often enough. \
        Otherwise, use a short script that downloads the rest.",
    errors: &["Custom data in OSProfile must be … with a maximum length of 87380 characters"],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/custom-data"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"custom_data = base64encode(join("\n", [for n in range(1000) : format("%070d", n)]))"#,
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
};

const MOST_BYTES: usize = 65_535;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
            Finding::at(
                data,
                format!("{data} is at least {bytes} bytes long, and Azure allows at most 65,535."),
            )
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
