use super::*;
use crate::json::compact;
use crate::{Data, Extent, Sources, apply};

fn read(text: &str, dialect: Dialect, mode: Mode) -> Document {
    let file = Sources::default().add("a", "");
    let place = |range| Span::new(file, range);
    recover(text, Options { syntax: crate::Syntax::GENERATED, dialect, place: &place }, mode)
}

/// A value with `?` for what is unknown, and `~` or `!` after a partial or unclosed object.
fn sketch(value: &Value) -> String {
    match &value.data {
        Data::List(list) => {
            format!("[{}]", Vec::from_iter(list.items.iter().map(sketch)).join(" "))
        }
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, v)| format!("{key}:{}", sketch(v)));
            let mark = match object.extent {
                Extent::Closed => "",
                Extent::Unclosed => "!",
                Extent::Partial => "~",
            };
            format!("{{{}}}{mark}", Vec::from_iter(members).join(" "))
        }
        _ => compact(value).unwrap_or("?".into()),
    }
}

#[track_caller]
fn check(text: &str, expected: &str, faults: &[&str]) {
    let document = read(text, Dialect::Lenient, Mode::Paste);
    assert_eq!(sketch(&document.value.unwrap()), expected);
    let found: Vec<_> = document.problems.iter().map(|fault| &text[fault.span.range()]).collect();
    assert_eq!(found, faults);
}

#[test]
fn values_know_their_place_and_key_and_the_last_key_wins() {
    let text = r#"{"é": 1, "b": 2, "é": [true]} // c"#;
    let document = read(text, Dialect::Lenient, Mode::Project);
    let value = document.value.unwrap();
    assert_eq!(sketch(&value), "{b:2 é:[true]}");
    let origin = value.get("é").unwrap().origin.as_ref().unwrap();
    assert_eq!(&text[origin.whole().range()], r#""é": [true]"#);
    assert_eq!(&text[document.comments[0].range()], "// c");
}

#[test]
fn only_the_lenient_dialect_takes_what_json_does_not() {
    for text in ["[1,]", "{a: 1}", "['a']", "[1] // c", "[\"a\nb\"]"] {
        assert!(data(text, Dialect::Strict).is_none(), "{text}");
        assert!(data(text, Dialect::Lenient).is_some(), "{text}");
    }
    for text in ["", "[1 2]", "[\"\\q\"]", "{\"a\":}", "{\"a\"}", "[1", "1 2", "[...]", "[}", ","] {
        assert!(data(text, Dialect::Lenient).is_none(), "{text}");
    }
}

#[test]
fn a_paste_may_be_elided_unclosed_or_headless() {
    check(r#"{"a": {...}, "b": [1, …], "c": ..., "d": <size>}"#, "{a:{}~ b:[1 ?] c:? d:?}", &[]);
    check("{\"a\": 1\n  ... more here\n  \"b\": {\n // ...\n}}", "{a:1 b:{}~}~", &[]);
    check("{\"a\": {\"b\": 1}\n\nWhat's wrong?", "{a:{b:1}}!", &[]);
    check("{\"a\": {\"b\": 1,", "{a:{b:1}~}~", &[]);
    check("\"a\": {\"b\": 1},\n\"c\": 2 } ]", "{a:{b:1} c:2}~", &[]);
}

#[test]
fn a_fault_spoils_only_its_own_object() {
    check(r#"[{"a": Rolling, "b": 1}, {"c": 2}]"#, "[{a:? b:1}~ {c:2}]", &["Rolling"]);
    check("[{\"a\": \"x,\n \"b\": 1}, {\"c\": 2}]", "[{a:? b:1}~ {c:2}]", &["\"x,"]);
    check(r#"[{"a": 1 "b": 2}]"#, "[{a:1 b:2}]", &["1"]);
    check(r#"[{"a": 1, {"c": 2}]"#, "[{a:1}~ {c:2}]", &["{"]);
}

#[test]
fn indentation_shows_where_a_bracket_is_missing_or_stray() {
    check("{\n  \"a\": {\n    \"b\": 1,\n  \"c\": 2\n}", "{a:{b:1}~ c:2}", &["{"]);
    check("{\n  \"a\": {\n    \"b\": 1\n  }\n  },\n  \"c\": 2\n}", "{a:{b:1} c:2}~", &["}"]);
}

#[test]
fn an_object_that_closes_too_early_is_partial() {
    let text = "{\n \"a\": {\n    \"b\": 1\n  },\n  \"c\": 2\n }\n}";
    check(text, "{a:{b:1}~ c:2}~", &["}"]);
}

#[test]
fn a_name_in_place_of_a_value_follows_a_missing_value_or_brace() {
    check("{\n  \"a\":\n  \"b\": 1\n}", "{a:? b:1}~", &[":"]);
    check("{\n  \"a\":\n    \"b\": 1\n  },\n  \"c\": 2\n}", "{a:{b:1}~ c:2}~", &["\"b\""]);
    check(r#"[{"a": 1}, "b": 2}]"#, "[{a:1} {b:2}~ ?]", &["\"b\""]);
}

#[test]
fn typography_is_read_through_and_repaired() {
    let text = "{\u{a0}“a”: “b\u{a0}”}";
    let document = read(text, Dialect::Lenient, Mode::Paste);
    assert_eq!(sketch(&document.value.unwrap()), "{a:\"b\u{a0}\"}");
    let edits = document.problems.iter().flat_map(|found| &found.repair.as_ref().unwrap().edits);
    assert_eq!(apply(text, edits).unwrap(), "{ \"a\": \"b\u{a0}\"}");
}

#[test]
fn nesting_is_limited_and_fits_a_small_stack() {
    let nested = |depth| format!("{}1{}", "{\"a\":".repeat(depth), "}".repeat(depth));
    let run = move || {
        let deepest = nested(DEEPEST);
        assert_eq!(compact(&data(&deepest, Dialect::Strict).unwrap()).unwrap(), deepest);
        let problems = read(&nested(100_000), Dialect::Strict, Mode::Project).problems;
        assert_eq!(Vec::from_iter(problems.iter().map(|found| found.kind)), [ProblemKind::TooDeep]);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn every_piece_of_a_text_is_read_without_a_panic() {
    let text =
        "{\n \"é\": [1, -2e3, 'x\\n', “y”],\u{a0}/* c */\n  b: {\"c\": \"\\u00e9\"}, … // d\n}";
    let cuts = || (0..=text.len()).filter(|&at| text.is_char_boundary(at));
    for (start, end) in cuts().flat_map(|a| cuts().filter(move |&b| a <= b).map(move |b| (a, b))) {
        for mode in [Mode::Paste, Mode::Project] {
            let piece = &text[start..end];
            let problems = read(piece, Dialect::Lenient, mode).problems;
            assert!(problems.iter().all(|found| piece.get(found.span.range()).is_some()));
        }
    }
}
