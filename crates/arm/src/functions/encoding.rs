use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Part, Value};

use crate::values::concatenated;

/// All but what RFC 3986 calls unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Value> {
    if let ("uri", [base, relative]) = (name, arguments) {
        return uri(base, relative);
    }
    let [argument] = arguments else { return None };
    let text = argument.as_str()?;
    Some(match name {
        "json" => json::data(text, Dialect::Lenient)?,
        "base64" => STANDARD.encode(text).into(),
        "base64tostring" => decoded(text)?.into(),
        "base64tojson" => json::data(&decoded(text)?, Dialect::Lenient)?,
        "datauri" => {
            format!("data:text/plain;charset=utf8;base64,{}", STANDARD.encode(text)).into()
        }
        "datauritostring" => decoded(text.split_once(";base64,")?.1)?.into(),
        "uricomponent" => utf8_percent_encode(text, ESCAPED).to_string().into(),
        "uricomponenttostring" => {
            (*percent_decode_str(&text.replace('+', " ")).decode_utf8().ok()?).into()
        }
        _ => return None,
    })
}

fn decoded(text: &str) -> Option<String> {
    String::from_utf8(STANDARD.decode(text).ok()?).ok()
}

/// Puts a relative path in place of what follows the last slash of the base.
fn uri(base: &Value, relative: &Value) -> Option<Value> {
    let (scheme, rest) = base.as_str()?.split_once("://")?;
    let rest = rest.split(['?', '#']).next()?;
    let folder = rest.rsplit_once('/').map_or(rest, |(folder, _)| folder);
    let Part::Known(start) = relative.parts()?.into_iter().next()? else { return None };
    let is_plain = !start.starts_with(['/', '.', '?'])
        && !["://", "/.", " "].iter().any(|it| start.contains(it));
    concatenated(&[format!("{scheme}://{folder}/").into(), relative.clone()]).filter(|_| is_plain)
}
