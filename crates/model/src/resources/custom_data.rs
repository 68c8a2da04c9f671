//! The text that a scale set hands to cloud-init.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use vmsslint_source::{Encoding, HOLE_START, Part, Value};

use super::ScaleSet;
use crate::field::Field;

/// Custom data as the instance gets it.
pub struct CustomData<'a> {
    pub field: Field<'a>,
    /// With [`HOLE_START`] for each part that is unknown.
    pub text: String,
}

impl<'a> ScaleSet<'a> {
    /// Its custom data, if some of that is known text.
    pub fn custom_data(&self) -> Option<CustomData<'a>> {
        let field = self.vm.get("osProfile.customData");
        Some(CustomData { field, text: decoded(field.value()?)? })
    }
}

impl CustomData<'_> {
    /// The content type and text of each part, if it is a MIME document with plain parts.
    pub fn parts(&self) -> Vec<(&str, &str)> {
        let first = self.text.lines().next().unwrap_or_default();
        let Some((_, boundary)) = first.split_once("multipart/mixed; boundary=") else {
            return Vec::new();
        };
        let marker = format!("\n--{}", boundary.trim().trim_matches('"'));
        let mut parts = Vec::new();
        for part in self.text.split(&marker).skip(1) {
            let Some((head, body)) =
                part.split_once("\r\n\r\n").or_else(|| part.split_once("\n\n"))
            else {
                continue;
            };
            let kind = head.lines().find_map(|line| line.strip_prefix("Content-Type: "));
            let kind =
                kind.and_then(|it| it.split(';').next()).filter(|_| !head.contains("base64"));
            parts.extend(kind.map(|kind| (kind.trim(), body)));
        }
        parts
    }
}

/// The text in a base64 value.
pub fn decoded(value: &Value) -> Option<String> {
    let Some(encoded) = value.encodes.as_ref().filter(|it| it.encoding != Encoding::Json) else {
        let bytes = BASE64_STANDARD.decode(value.as_str()?.trim()).ok()?;
        return String::from_utf8(bytes).ok();
    };
    let mut text = String::new();
    for part in encoded.value.parts()? {
        match part {
            Part::Known(known) => text += &known,
            Part::Hole(_) => text.push(HOLE_START),
        }
    }
    Some(text)
}
