use super::*;
use crate::apply;
use crate::json::{Options, compact, data, quoted, recover};

struct Plain;

impl Spelling for Plain {
    fn may_be_unclosed(&self) -> bool {
        true
    }

    fn string(&self, text: &str) -> String {
        quoted(text)
    }

    fn expression(&self, _: &New) -> Option<String> {
        None
    }
}

/// Edits a text by steps such as `-a.b` (remove), `+a` (insert), `=a` (replace) and `>a` (append).
fn edited(text: &str, steps: &[&str], new: &New) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("a", text);
    let place = |range| Span::new(file, range);
    let options =
        Options { syntax: crate::Syntax::GENERATED, dialect: Dialect::Lenient, place: &place };
    let root = recover(text, options, Mode::Paste).value.unwrap();
    let change = |step: &&str| {
        let value = step[1..].split_terminator('.').fold(&root, |value, key| {
            value
                .get(key)
                .unwrap_or_else(|| &value.as_list().unwrap()[key.parse::<usize>().unwrap()])
        });
        let at = value.origin.clone().unwrap();
        match &step[..1] {
            "-" => Change::Remove { at },
            "+" => Change::Insert { into: at, key: "n".into(), value: new.clone() },
            "=" => Change::Replace { at, with: new.clone() },
            "~" => Change::Rename { at, to: "n".into() },
            _ => Change::Append { to: at, item: new.clone() },
        }
    };
    apply(text, &edits(&sources, &Vec::from_iter(steps.iter().map(change)), &Plain)?)
}

#[track_caller]
fn check(text: &str, steps: &[&str], expected: &str) {
    let result = edited(&text.replace('\'', "\""), steps, &0.into()).unwrap();
    assert_eq!(result.replace('"', "'"), expected);
}

#[test]
fn one_line_stays_one_line() {
    check("{ 'a': 1, 'b': 2 }", &["-a"], "{ 'b': 2 }");
    check("{ 'a': 1, 'b': 2 }", &["-b"], "{ 'a': 1 }");
    check("{ 'a': 1, 'b': 2 }", &["-a", "-b"], "{}");
    check("{ 'a': 1, 'b': 2 }", &["-b", "+", "=a"], "{ 'a': 0, 'n': 0 }");
    check("{'a': [1], 'b': {}}", &[">a", "+b", "~a"], "{'n': [1, 0], 'b': { 'n': 0 }}");
}

#[test]
fn comments_stay() {
    let text = "{\n  'a': 'http://x', // one\n  'b': 2 // two, too\n}";
    check(text, &["-b"], "{\n  'a': 'http://x' // one\n  // two, too\n}");
    check(text, &["+"], "{\n  'a': 'http://x', // one\n  'b': 2, // two, too\n  'n': 0\n}");
    check("{ // none\n}", &["+"], "{ // none\n  'n': 0\n}");
}

#[test]
fn new_values_take_the_indentation_and_line_ends_of_the_file() {
    let new = New::object([("x", New::List(vec![true.into()]))]);
    assert_eq!(
        edited("{\r\n\t\"a\": {}\r\n}", &["+a"], &new).unwrap().replace("\r\n", "|"),
        "{|\t\"a\": {|\t\t\"n\": {|\t\t\t\"x\": [|\t\t\t\ttrue|\t\t\t]|\t\t}|\t}|}"
    );
}

#[test]
fn fragments_can_be_added_to() {
    check("'a': {\n  'b': 1\n},", &["+"], "'a': {\n  'b': 1\n},\n'n': 0");
    check("{\n  'a': { 'b': 1 }\n", &["+"], "{\n  'a': { 'b': 1 },\n  'n': 0\n");
}

#[test]
fn changes_that_clash_or_do_not_fit_give_nothing() {
    let text = r#"{"a": {"b": 1}, "c": "x"}"#;
    for steps in [&["-a", "=a.b"][..], &["=a", "-a.b"], &["+c"], &[">a"]] {
        assert_eq!(edited(text, steps, &New::Null), None, "{steps:?}");
    }
}

#[test]
fn commas_are_right_for_any_mix_of_removals_and_an_insertion() {
    let layouts = [
        "{\"a\":1,\"b\":2,\"c\":3}",
        "{ \"a\": 1, \"b\": 2, \"c\": 3 }",
        "{\r\n  \"a\": 1, \r\n\r\n  \"b\": 2,\r\n  \"c\": 3 \r\n}",
        "{\n    \"a\": 1\n  , \"b\": 2\n  , \"c\": 3\n}",
        "{ /* , */ \"a\": 1 /* , */, // ,\n  \"b\": 2, \"c\": 3, // ,\n}",
    ];
    for (text, mix) in layouts.iter().flat_map(|text| (1..16).map(move |mix| (text, mix))) {
        let chosen = |bit: usize| mix >> bit & 1 == 1;
        let steps = (0..4).filter(|&bit| chosen(bit)).map(|bit| ["-a", "-b", "-c", "+"][bit]);
        let result = edited(text, &Vec::from_iter(steps), &0.into()).expect(text);
        let kept = (0..4).filter(|&bit| chosen(bit) == (bit == 3));
        let kept =
            Vec::from_iter(kept.map(|bit| ["\"a\":1", "\"b\":2", "\"c\":3", "\"n\":0"][bit]));
        let dialect = if text.contains("//") { Dialect::Lenient } else { Dialect::Strict };
        let value = data(&result, dialect).expect(&result);
        assert_eq!(compact(&value).unwrap(), format!("{{{}}}", kept.join(",")));
        assert_eq!(result.matches("/").count(), text.matches("/").count(), "{result}");
    }
}
