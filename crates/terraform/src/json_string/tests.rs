use vmsslint_source::{Change, Extent, Mode, New, Options, Sources, Value, apply};

use super::{JsonError, decode_json};
use crate::{edits, read};

fn decode(expression: &str) -> (Sources, Result<Value, JsonError>) {
    let mut sources = Sources::default();
    let text =
        format!("locals {{\n  n = 80\n}}\nresource \"a\" \"b\" {{\n  s = {expression}\n}}\n");
    let file = sources.add("main.tf", &text);
    let options = Options { mode: Mode::Paste, ..Options::PLAIN };
    let configurations = read(&sources, &[file], &[], options);
    let decoded = decode_json(&sources, configurations[0].resources[0].body.get("s").unwrap());
    (sources, decoded)
}

fn heredoc(json: &str) -> Result<Value, JsonError> {
    decode(&format!("<<-EOT\n    {json}\n  EOT")).1
}

/// The expression after a member is added to its JSON.
fn with_member(expression: &str, value: New) -> String {
    let (sources, decoded) = decode(expression);
    let into = decoded.unwrap().origin.unwrap();
    let text = &sources.file(into.span.file).text;
    let edits = edits(&sources, &[Change::Insert { into, key: "k".into(), value }]).unwrap();
    let changed = apply(text, &edits).unwrap();
    changed.split_once("s = ").unwrap().1.trim_end_matches("\n}\n").to_owned()
}

#[test]
fn members_know_where_they_are_written() {
    for (expression, written) in [
        ("<<-EOT\n    {\"é\": 1,\n     \"port\": ${local.n}}\n  EOT", "\"port\": ${local.n}"),
        (r#""{\"a\": \"${var.x}\",\n\"port\": 80}""#, r#"\"port\": 80"#),
        ("jsonencode({ port = 80 })", "port = 80"),
    ] {
        let (sources, decoded) = decode(expression);
        let port = decoded.unwrap().get("port").unwrap().clone();
        assert_eq!(port.as_number(), Some(80.0));
        assert_eq!(sources.text(port.origin.unwrap().whole()), written);
    }
}

#[test]
fn holes_are_unknown_and_the_rest_is_known() {
    let data = heredoc(r#"{"a": "/${var.x}", "b": ${var.y}, "${var.z}": 1, "c": 2}"#).unwrap();
    assert!(data.get("a").unwrap().symbolic().unwrap().starts_with('/'));
    assert_eq!(&*data.get("b").unwrap().as_unknown().unwrap().needs, "var.y");
    assert_eq!(data.get("c").unwrap().as_number(), Some(2.0));
    assert_eq!(data.as_object().unwrap().extent, Extent::Partial);
}

#[test]
fn what_a_hole_could_put_right_is_no_error() {
    for json in [
        r#"{"a": 1 ${var.more}}"#,
        r#"{${var.members}}"#,
        r#"{"a": 1, ${var.members}}"#,
        r#"{"a": ${var.x} "b": 1}"#,
        r#"{"a": ${var.x}${var.y}}"#,
        r#"{"a": 1${var.rest}"#,
        r#"{"a": 1.${var.x}}"#,
        r#"{"a": "\${var.x}"}"#,
        "${var.all}",
    ] {
        assert!(heredoc(json).unwrap().as_unknown().is_some(), "{json}");
    }
}

#[test]
fn what_no_hole_can_put_right_is_an_error() {
    for json in [
        r#"{"a": 1,}"#,
        r#"{'a': "${var.x}"}"#,
        r#"{"a": ${var.x}, "b": 1 "c": 2}"#,
        r#"{"a": hunter2, ${var.x}}"#,
        r#"{"a": 1} // Why."#,
        r#"{"a": "${var.x}""#,
        " ",
    ] {
        assert!(!heredoc(json).unwrap_err().message.contains("hunter2"), "{json}");
    }
    assert!(decode("\"\"").1.unwrap().is_null());
}

#[test]
fn additions_are_escaped_for_their_place() {
    assert_eq!(
        with_member(r#""{\"a\": 1}""#, "${\"".into()),
        r#""{\"a\": 1, \"k\": \"$${\\\"\"}""#
    );
    assert_eq!(
        with_member("<<EOT\n{\n  \"a\": 1\n}\nEOT", New::Expression("var.x".into())),
        "<<EOT\n{\n  \"a\": 1,\n  \"k\": ${jsonencode(var.x)}\n}\nEOT"
    );
}
