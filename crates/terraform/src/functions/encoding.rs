//! The encoding functions. JSON, YAML and CSV have files of their own.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use vmsslint_source::{Encoding, Value};

use super::{Arguments, Function, Gives, csv, json, yaml};
use crate::values::{Outcome, Stop};

/// All but what RFC 3986 calls unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) fn find(name: &str) -> Option<Function> {
    let base64 = Gives::Encoded(Encoding::Base64);
    Some(match name {
        "jsonencode" => Function::new(1..=1, Gives::Encoded(Encoding::Json), |given| {
            Ok(json::encode(&given.values[0])?.into())
        }),
        "jsondecode" => Function::new(1..=1, Gives::Collection, json::decode),
        "yamlencode" => Function::new(1..=1, Gives::Computed, yaml::encode),
        "yamldecode" => Function::new(1..=1, Gives::Collection, yaml::decode),
        "base64encode" => {
            Function::new(1..=1, base64, |given| Ok(STANDARD.encode(&*given.text(0)?).into()))
        }
        "base64decode" => Function::new(1..=1, Gives::Computed, base64decode),
        // The compressed bytes depend on the compressor.
        "base64gzip" => Function::new(1..=1, Gives::Encoded(Encoding::GzipBase64), |given| {
            given.text(0).and(Err(Stop::Undecided))
        }),
        "textencodebase64" => Function::new(2..=2, base64, textencodebase64),
        "textdecodebase64" => Function::new(2..=2, Gives::Computed, textdecodebase64),
        "urlencode" => Function::new(1..=1, Gives::Computed, urlencode),
        "csvdecode" => Function::new(1..=1, Gives::Computed, csv::decode),
        _ => return None,
    })
}

fn decoded_bytes(given: &Arguments<'_>) -> Outcome<Vec<u8>> {
    STANDARD.decode(given.text(0)?.replace(['\r', '\n'], "")).map_err(|error| match error {
        // Terraform ignores stray bits in the last character.
        base64::DecodeError::InvalidLastSymbol(..) => Stop::Undecided,
        _ => Stop::Fails,
    })
}

fn base64decode(given: &Arguments<'_>) -> Outcome {
    String::from_utf8(decoded_bytes(given)?).map(Value::from).map_err(|_| Stop::Fails)
}

fn textencodebase64(given: &Arguments<'_>) -> Outcome {
    let text = given.text(0)?;
    let bytes = match &*given.text(1)?.to_ascii_uppercase() {
        "UTF-8" => text.as_bytes().to_vec(),
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => return Err(Stop::Undecided),
    };
    Ok(STANDARD.encode(bytes).into())
}

fn textdecodebase64(given: &Arguments<'_>) -> Outcome {
    let unit = match &*given.text(1)?.to_ascii_uppercase() {
        "UTF-8" => return base64decode(given),
        "UTF-16LE" => u16::from_le_bytes,
        "UTF-16BE" => u16::from_be_bytes,
        _ => return Err(Stop::Undecided),
    };
    let bytes = decoded_bytes(given)?;
    let (pairs, []) = bytes.as_chunks() else { return Err(Stop::Fails) };
    let units: Vec<_> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units).map(Value::from).map_err(|_| Stop::Fails)
}

fn urlencode(given: &Arguments<'_>) -> Outcome {
    Ok(utf8_percent_encode(&given.text(0)?, ESCAPED).to_string().replace("%20", "+").into())
}
