use vmsslint_arm::{read, read_embedded};
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{Marks, Options, Sources, Span, Syntax};

use crate::{OPTIONS, Reading, sketch, with_x};

fn using(declaration: &str) -> String {
    with_x(&format!(r#""parameters": {{"p": {declaration}}},"#), r#""[parameters('p')]""#)
}

fn file(entries: &str) -> String {
    format!(r#"{{"$schema": "deploymentParameters.json#", "parameters": {{{entries}}}}}"#)
}

fn given(declaration: &str, entry: &str) -> Reading {
    let files = [
        ("a.json", &*using(declaration)),
        ("a.parameters.json", &*file(&format!(r#""P": {entry}"#))),
    ];
    Reading::of(&files, OPTIONS)
}

const REQUIRED: &str = r#"{"type": "string"}"#;
const OPTIONAL: &str = r#"{"type": "string", "defaultValue": "d"}"#;

#[test]
fn a_file_overrides_the_default_and_is_where_the_value_is_from() {
    let reading = given(OPTIONAL, r#"{"value": "v"}"#);
    assert_eq!((sketch(reading.x()), reading.x().marks), ("v".into(), Marks::NONE));
    let root = reading.x().origin.as_ref().unwrap().root();
    assert_eq!(reading.sources.file(root.span.file).name, "a.parameters.json");
    assert!(reading.deployments[0].arguments.is_some());
}

#[test]
fn stand_ins_are_unknown() {
    for entry in
        [r#"{"value": "GEN-UNIQUE"}"#, r#"{"value": ""}"#, r#"{"reference": {"secretName": "s"}}"#]
    {
        assert!(!given(REQUIRED, entry).x().as_unknown().unwrap().nullable, "{entry}");
    }
    assert_eq!(sketch(given(OPTIONAL, r#"{"value": ""}"#).x()), "");
    assert_eq!(sketch(given(REQUIRED, r#"{"value": {"a": "<id>", "b": 1}}"#).x()), "{a:? b:1}");
    assert_eq!(sketch(Reading::file(&using(r#"{"defaultValue": "changeme"}"#)).x()), "?");
}

#[test]
fn only_a_required_parameter_without_a_value_means_that_inputs_are_lacking() {
    let lacks = |reading: Reading| reading.deployments[0].lacks_inputs;
    assert!(lacks(Reading::file(&using(REQUIRED))));
    assert!(!lacks(Reading::file(&using(OPTIONAL))));
    assert!(!lacks(given(REQUIRED, r#"{"value": "v"}"#)));
    let sections = r##""definitions": {"t": {"type": "securestring", "nullable": true}},
        "parameters": {"p": {"$ref": "#/definitions/t"}},"##;
    let reading = Reading::file(&with_x(sections, r#""[parameters('p')]""#));
    assert!(reading.x().as_unknown().unwrap().nullable && reading.x().marks.sensitive);
    assert!(!lacks(reading));
}

#[test]
fn named_values_take_the_declared_type() {
    let options = Options { values: &[("P".into(), "3".into())], ..OPTIONS };
    let x = |declaration| {
        json::compact(Reading::of(&[("a", &using(declaration))], options).x()).unwrap()
    };
    assert_eq!((x(r#"{"type": "int"}"#), x(OPTIONAL)), ("3".into(), "\"3\"".into()));
}

#[test]
fn files_pair_by_content_as_well_as_by_name() {
    let other = with_x(r#""parameters": {"q": {"type": "string"}},"#, "1");
    let (p, q) = (file(r#""p": {"value": 1}"#), file(r#""q": {"value": 1}"#));
    let files = [
        ("web.json", &*using(REQUIRED)),
        ("web2.json", &*using(REQUIRED)),
        ("db.json", &other),
        ("web.parameters.dev.json", &p),
        ("web.parameters.prod.json", &p),
        ("envs/test.json", &q),
        ("stray.json", &file(r#""z": {"value": 1}"#)),
    ];
    let reading = Reading::of(&files, OPTIONS);
    let pairs = reading.deployments.iter().map(|it| (&*it.root, it.environment.as_deref()));
    let expected = [
        ("web.json", Some("web.parameters.dev.json")),
        ("web.json", Some("web.parameters.prod.json")),
        ("web2.json", None),
        ("db.json", Some("envs/test.json")),
    ];
    assert_eq!(Vec::from_iter(pairs), expected);
    assert!(reading.deployments[3].arguments.is_none());

    let ids = Vec::from_iter(reading.sources.ids());
    let chosen =
        read(&reading.sources, &[ids[0], ids[3]], Options { value_files: &ids[6..], ..OPTIONS });
    assert_eq!(
        Vec::from_iter(chosen.iter().map(|it| it.environment.as_deref())),
        [Some("stray.json")]
    );
}

#[test]
fn an_embedded_template_takes_its_callers_values_and_has_certain_defaults() {
    let (mut sources, text) = (Sources::default(), using(OPTIONAL));
    let id = sources.add("main.tf", &text);
    let place = |range| Span::new(id, range);
    let options = json::Options { syntax: Syntax::YAML, dialect: Dialect::Strict, place: &place };
    let template = json::parse(&text, options).unwrap();
    for (parameters, expected) in [(r#"{"p": {"value": "v"}}"#, "v"), ("{}", "d")] {
        let parameters = json::data(parameters, Dialect::Strict).unwrap();
        let deployment = read_embedded(&sources, &template, &parameters, OPTIONS);
        let x = deployment.resources[0].body.get("x").unwrap();
        assert_eq!((x.as_str(), x.marks), (Some(expected), Marks::NONE));
    }
}

#[test]
fn letter_case_counts_in_no_alphabet() {
    let sections = r#""parameters": {"änderung": {"type": "object"}},
        "variables": {"é": "[parameters('Änderung').Ö]"},"#;
    let template = with_x(sections, r#""[variables('É')]""#);
    let values = file(r#""ÄNDERUNG": {"value": {"ö": "v"}}"#);
    let reading = Reading::of(&[("a.json", &template), ("a.parameters.json", &values)], OPTIONS);
    assert_eq!((sketch(reading.x()), reading.problems()), ("v".into(), vec![]));
}
