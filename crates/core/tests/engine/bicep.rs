//! What is particular to Bicep, from a request to its report.

use vmsslint_core::{File, Format, Position, Request, Safety, analyze, fix_all, hover, rules};

use crate::support::{ZONE, paste, project};

/// The example of a rule in Bicep.
fn example(rule: &str) -> String {
    let examples = rules().into_iter().find(|it| it.name == rule).unwrap().examples;
    let mut files = examples.into_iter().flat_map(|it| it.files);
    files.find(|it| it.name == "main.bicep").unwrap().text
}

fn places(request: &Request, rule: &str) -> Vec<String> {
    let findings = analyze(request).findings.into_iter();
    findings.filter(|it| it.rule == rule).map(|it| it.file).collect()
}

#[test]
fn a_paste_is_told_by_its_content_even_after_an_error_message() {
    let text = example(ZONE);
    let members = &text[text.find("  properties: {").unwrap()..];
    for text in [&text, &format!("It fails:\n```bicep\n{text}```\nWhy?"), members] {
        let report = analyze(&paste(text));
        assert_eq!(
            (report.inputs[0].format, report.scale_sets.len()),
            (Format::Bicep, 1),
            "{text}"
        );
    }
    let failure = r#"{"code": "BadRequest", "message": "It failed."}"#;
    assert_eq!(places(&paste(&format!("{failure}\n\n{text}")), ZONE).len(), 1);
}

#[test]
fn a_comment_above_the_decorators_silences_the_resource() {
    let head = format!("// vmsslint-ignore: {ZONE}\n@description('The set')\nresource ");
    assert!(
        places(&project(&[("main.bicep", &example(ZONE).replace("resource ", &head))]), ZONE)
            .is_empty()
    );
}

#[test]
fn a_compiled_template_is_checked_only_without_its_source() {
    let examples = rules().into_iter().find(|it| it.name == ZONE).unwrap().examples;
    let template =
        examples.iter().find(|it| it.fails && it.files[0].name.ends_with(".json")).unwrap();
    let (source, written) = (example(ZONE), &template.files[0].text);
    let compiled = written.replacen('{', r#"{"metadata": {"_generator": {"name": "bicep"}},"#, 1);
    for (files, expected) in [
        ([("main.bicep", &source), ("main.json", &compiled)], &["main.bicep"][..]),
        ([("main.bicep", &source), ("azuredeploy.json", &compiled)], &["main.bicep"]),
        ([("main.bicep", &source), ("main.json", written)], &["main.bicep", "main.json"]),
        ([("other.bicep", &"param a int".into()), ("main.json", &compiled)], &["main.json"]),
    ] {
        assert_eq!(places(&project(&files.map(|(name, text)| (name, &**text))), ZONE), expected);
    }
}

#[test]
fn hover_shows_values_and_hides_secrets() {
    let text = "@secure()\nparam word string = 'hush'\nvar n = 2\nvar a = 'x${n}'\nvar b = word\n";
    let request = Request::new(vec![File::new("main.bicep", text)]);
    let at = |line| hover(&request, "main.bicep", Position::new(line, 10)).unwrap().text;
    assert_eq!([at(4), at(5)], ["\"x2\"", "(sensitive)"]);
}

#[test]
fn a_fix_refers_to_a_resource_by_its_symbolic_name() {
    let request = project(&[("main.bicep", &example("gallery-version-not-awaited"))]);
    let fixed = fix_all(&request, Safety::Safe).files.remove(0).text;
    assert!(fixed.contains("  dependsOn: [\n    version\n  ]\n"), "{fixed}");
}
