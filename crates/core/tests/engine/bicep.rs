//! What is particular to Bicep, from a request to its report.

use vmsslint_core::{
    Concealer, FRONTENDS, File, Format, Position, Request, Safety, analyze, apply_fix, fix_all,
    hover, rules, wanted_files,
};

use crate::support::{ZONE, parameter_file, paste, project, verdicts};

/// The example of a rule in Bicep.
pub(crate) fn example(rule: &str) -> String {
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

/// A valid scale set whose disk takes more members, after some declarations.
fn with_disk(declarations: &str, members: &str) -> String {
    let disk = format!("createOption: 'FromImage'\n{members}");
    let set =
        example(ZONE).replace("zoneBalance: true", "").replace("createOption: 'FromImage'", &disk);
    format!("{declarations}\n{set}")
}

/// The texts after the first fix of a rule's finding, if it has one.
fn fixed(files: &[(&str, &str)], rule: &str) -> Option<Vec<String>> {
    let request = project(files);
    let finding = analyze(&request).findings.into_iter().find(|it| it.rule == rule).unwrap();
    let files = apply_fix(&request.files, finding.fixes.first()?).unwrap();
    Some(files.into_iter().map(|it| it.text).collect())
}

#[test]
fn a_fix_widens_the_limits_and_types_that_its_value_passes() {
    for (before, size, after) in [
        ("@maxValue(16)\nparam a int = 16", "a", "@maxValue(30)\nparam a int = 30"),
        ("param a 16 = 16", "a", "param a 16 | 30 = 30"),
        (
            "param a { b: 8 | 16 }[] = [{ b: 16 }]",
            "a[0].b",
            "param a { b: 8 | 16 | 30 }[] = [{ b: 30 }]",
        ),
        (
            "type t = {\n@maxValue(16)\nb: int\n}\nparam a t = { b: 16 }\nvar c t = a",
            "c.b",
            "type t = {\n@maxValue(30)\nb: int\n}\nparam a t = { b: 30 }\nvar c t = a",
        ),
    ] {
        let text = |declarations| with_disk(declarations, &format!("diskSizeGB: {size}"));
        let found = fixed(&[("main.bicep", &text(before))], "disk-smaller-than-image");
        assert_eq!(found.unwrap(), [text(after)]);
    }
}

#[test]
fn no_fix_adds_a_member_to_a_sealed_type() {
    let fix = |decorator| {
        let declarations = format!(
            "{decorator}type t = {{ diskSizeGB: int, createOption: string }}\n\
             param a t[] = [{{ diskSizeGB: 8, createOption: 'Empty' }}]"
        );
        let text = with_disk(&declarations, "").replace("osDisk: {", "dataDisks: a\nosDisk: {");
        fixed(&[("main.bicep", &text)], "missing-property")
    };
    assert!(fix("").is_some() && fix("@sealed()\n").is_none());
}

#[test]
fn no_fix_takes_away_a_member_that_a_type_requires() {
    let fix = |member: &str| {
        let declarations = format!(
            "type t = {{ lun: int, diskSizeGB: int, createOption: string, {member} }}\n\
             param a t[] = [{{ lun: 0, diskSizeGB: 8, createOption: 'Empty', cachin: 'None' }}]"
        );
        let text = with_disk(&declarations, "").replace("osDisk: {", "dataDisks: a\nosDisk: {");
        fixed(&[("main.bicep", &text)], "unknown-property")
    };
    assert!(fix("cachin: string").is_none());
    assert!(fix("cachin: string?").is_some() && fix("*: string").is_some());
}

#[test]
fn a_new_parameter_is_handed_down_by_every_caller() {
    let module = example("no-way-to-sign-in");
    let middle = "module a 'set.bicep' = {\n  name: 'a'\n  params: {\n    subnetId: 'a'\n  }\n}\n";
    let main = "module b 'm/middle.bicep' = {\n  name: 'b'\n}\n";
    let files = [("m/set.bicep", &*module), ("m/middle.bicep", middle), ("main.bicep", main)];
    let texts = fixed(&files, "no-way-to-sign-in").unwrap();
    let declared = texts[2].lines().find(|it| it.starts_with("param ")).unwrap();
    let name = declared.split(' ').nth(1).unwrap();
    assert!(texts.iter().all(|it| it.contains(declared)), "{texts:?}");
    assert!(texts[1].ends_with(&format!("    subnetId: 'a'\n    {name}: {name}\n  }}\n}}\n")));
    assert!(texts[2].ends_with(&format!("  params: {{\n    {name}: {name}\n  }}\n}}\n")));
}

#[test]
fn the_name_of_a_new_parameter_is_no_secret() {
    let text = format!("param adminPassword string\n{}", example("no-way-to-sign-in"));
    let request =
        project(&[("main.bicep", &text.replace("Authentication: true", "Authentication: false"))]);
    let finding = analyze(&request).findings.into_iter().find(|it| it.rule == "no-way-to-sign-in");
    let fix = finding.unwrap().fixes.remove(0);
    assert!(fix.edits.iter().any(|it| it.text.contains("adminPassword: adminPassword2")));
    assert!(!Concealer::new(&request).is_repeated_in(&fix));
}

#[test]
fn a_new_parameter_differs_from_others_in_more_than_letter_case() {
    let text = format!("param AdminPassword string\n{}", example("no-way-to-sign-in"));
    let files = [("main.bicep", &*text.replace("Authentication: true", "Authentication: false"))];
    assert!(fixed(&files, "no-way-to-sign-in").unwrap()[0].contains("param adminPassword2 "));
}

#[test]
fn a_misspelled_policy_is_renamed_and_not_added_again() {
    let text = with_disk("", "");
    let request = project(&[("main.bicep", &text.replace("upgradePolicy", "upgradePolcy"))]);
    assert_eq!(fix_all(&request, Safety::Review).files[0].text, text);
}

#[test]
fn a_paste_may_have_its_json_parameter_file() {
    let text = example(ZONE).replace("zoneBalance: true", "zoneBalance: balance");
    let text = format!("param balance bool = false\n{text}");
    let found = |value| {
        let values = parameter_file("balance", value);
        [format!("{text}\n{values}"), format!("{values}\nAnd:\n{text}")]
            .map(|it| places(&paste(&it), ZONE).len())
    };
    assert_eq!([found("true"), found("false")], [[1, 1], [0, 0]]);
}

#[test]
fn a_file_that_is_loaded_as_base64_is_base64_even_if_it_is_missing() {
    let text = with_disk("var name = 'init'", "").replace(
        "adminUsername:",
        "customData: loadFileAsBase64('../${name}.yaml')\nadminUsername:",
    );
    let request = project(&[("a/b/main.bicep", &text)]);
    assert_eq!(verdicts(&request), [""; 0]);
    assert!(FRONTENDS.needs("main.bicep", &text).computes_names);
    assert_eq!(wanted_files(&request).first().unwrap().path, "a/init.yaml");
}

#[test]
fn a_comment_may_stand_for_what_a_paste_leaves_out() {
    let text = with_disk("", "");
    let (start, end) = (text.find("osProfile:").unwrap(), text.find("storageProfile:").unwrap());
    let errors =
        |comment| verdicts(&paste(&format!("{}{comment}\n{}", &text[..start], &text[end..]))).len();
    assert_eq!(
        ["// Other properties", "// removed for brevity", "// The disks"].map(errors),
        [0, 0, 1]
    );
}
