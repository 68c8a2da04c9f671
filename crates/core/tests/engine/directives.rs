//! Comments and metadata that silence a rule or answer a question.

use vmsslint_core::{Finding, Mode, Question, Request, analyze, apply_fix, rules, silence};

use crate::severity::NOTHING;
use crate::support::*;

#[test]
fn a_comment_silences_its_line_the_next_one_the_resource_or_the_file() {
    let module = hcl("zone_balance = true");
    for text in [
        hcl("zone_balance = true # vmsslint-ignore: zone-balance-without-zones"),
        hcl(
            "// vmsslint-ignore: subnet-missing, zone-balance-without-zones as agreed\n# More.\nzone_balance = true",
        ),
        format!("/* vmsslint-ignore: zone-balance-without-zones */\n{module}"),
        format!("{module}# vmsslint-ignore-file: zone-balance-without-zones\n"),
        template("", &format!("\n// vmsslint-ignore: {ZONE}\n{}", faulty(""))),
    ] {
        assert_eq!(verdicts(&file(&text)), NOTHING, "{text}");
        assert_eq!(verdicts(&file(&text.replace('\n', "\r\n"))), NOTHING, "{text}");
    }
}

#[test]
fn a_comment_silences_nothing_else() {
    let other = HCL.replace("\"web\"", "\"other\"");
    for text in [
        hcl("zone_balance = true # vmsslint-ignore: subnet-missing"),
        hcl("zone_balance = true\n# vmsslint-ignore: zone-balance-without-zones"),
        hcl(
            "tags = { a = \"# vmsslint-ignore-file: zone-balance-without-zones\" }\nzone_balance = true",
        ),
        format!(
            "# vmsslint-ignore: zone-balance-without-zones\n{other}{}",
            hcl("zone_balance = true")
        ),
    ] {
        assert_eq!(verdicts(&file(&text)), ["error zone-balance-without-zones"], "{text}");
    }
    let beside = format!("# vmsslint-ignore-file: zone-balance-without-zones\n{other}");
    let request = project(&[("main.tf", &hcl("zone_balance = true")), ("other.tf", &beside)]);
    assert_eq!(verdicts(&request), ["error zone-balance-without-zones"]);
}

#[test]
fn metadata_silences_a_resource() {
    for names in
        [r#"["zone-balance-without-zones"]"#, r#""subnet-missing, zone-balance-without-zones""#]
    {
        let members = format!(r#""metadata": {{"vmsslint-ignore": {names}}},"#);
        assert_eq!(verdicts(&file(&template("", &faulty(&members)))), NOTHING);
    }
}

#[test]
fn the_edit_that_silences_a_finding_changes_nothing_else() {
    let mut count = 0;
    for example in rules().into_iter().flat_map(|it| it.examples).filter(|it| it.fails) {
        let mut request = Request::new(example.files);
        request.options.mode = Mode::Project;
        let report = analyze(&request);
        let Some(finding) = report.findings.first() else { continue };
        let [Some(edit)] = &silence(&request, &[finding])[..] else { continue };
        let files = apply_fix(&request.files, edit).unwrap();
        let after = analyze(&with_files(&request, files.clone()));
        let of_rule =
            |all: &[_]| all.iter().filter(|it: &&Finding| it.rule == finding.rule).count();
        assert!(of_rule(&after.findings) < of_rule(&report.findings), "{files:?}");
        assert_eq!(after.scale_sets.len(), report.scale_sets.len(), "{files:?}");
        assert!(after.unchecked.len() <= report.unchecked.len(), "{files:?}");
        assert!(after.findings.iter().all(|it| it.rule != "syntax-error"), "{files:?}");
        count += 1;
    }
    assert!(count > 500, "{count}");
}

#[test]
fn silencing_keeps_strict_json_strict_and_the_names_that_are_there() {
    for names in ["", r#""metadata": {"vmsslint-ignore": "subnet-missing"},"#] {
        let request = file(&template("", &faulty(names)));
        let report = analyze(&request);
        let finding = report.findings.iter().find(|it| it.rule == ZONE).unwrap();
        let files = apply_fix(&request.files, silence(&request, &[finding])[0].as_ref().unwrap());
        let files = files.unwrap();
        let json: serde_json::Value = serde_json::from_str(&files[0].text).unwrap();
        let expected = match names {
            "" => serde_json::json!([ZONE]),
            _ => format!("{ZONE}, subnet-missing").into(),
        };
        assert_eq!(json["resources"][0]["metadata"]["vmsslint-ignore"], expected);
    }
}

#[test]
fn a_misspelt_name_silences_nothing_and_is_reported() {
    let report =
        analyze(&file(&hcl("zone_balance = true # vmsslint-ignore: zone-balance-without-zone")));
    let has = |rule| report.findings.iter().any(|finding| finding.rule == rule);
    assert!(has(ZONE) && has("unknown-rule-name"));
}

/// Scale sets in each format whose gallery image may or may not be specialized.
fn doubtful() -> [String; 3] {
    const ID: &str = "\"/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a\
                      /providers/Microsoft.Compute/galleries/b/images/c\"";
    let replacing = |text: &str, opening: &str, with: String| {
        let (start, rest) = text.split_once(opening).unwrap();
        format!("{start}{with}{}", rest.split_once('}').unwrap().1)
    };
    let hcl = replacing(HCL, "source_image_reference {", format!("source_image_id = {ID}"));
    let set = replacing(RESOURCE, "\"publisher\"", format!("\"id\": {ID} }}"));
    [hcl, template("", &set), template("", &set).replace('\n', "")]
}

fn question(request: &Request) -> Option<Question> {
    analyze(request).findings.into_iter().find_map(|finding| finding.question)
}

#[test]
fn an_answer_settles_a_question_whether_given_or_recorded() {
    for text in doubtful() {
        let request = file(&text);
        let asked = question(&request).unwrap();
        assert_eq!(asked.records.len(), asked.options.len());
        for (option, record) in asked.options.iter().zip(&asked.records) {
            let mut given = request.clone();
            given.options.assume.insert(asked.key.clone(), option.clone());
            let recorded = with_files(&request, apply_fix(&request.files, record).unwrap());
            let fault =
                (option == "specialized").then_some("error specialized-image-with-os-profile");
            for answered in [given, recorded] {
                assert_eq!(question(&answered), None);
                assert_eq!(verdicts(&answered), fault.as_slice(), "{text}");
            }
        }
    }
}

#[test]
fn an_answer_in_the_options_comes_before_one_in_a_comment() {
    let [text, ..] = doubtful();
    let key = question(&file(&text)).unwrap().key;
    let mut request = file(&format!("# vmsslint-assume: {key}=specialized\n{text}"));
    request.options.assume.insert(key, "generalized".into());
    assert_eq!(verdicts(&request), NOTHING);
}

#[test]
fn one_image_is_asked_about_once() {
    let [text, ..] = doubtful();
    let report = analyze(&file(&(text.replace("\"web\"", "\"other\"") + &text)));
    assert_eq!(report.findings.iter().filter(|it| it.question.is_some()).count(), 1);
}

#[test]
fn a_part_that_a_terragrunt_unit_lacks_can_be_silenced() {
    for text in [
        "terraform {\n  source = \"git::https://a.test/b.git\"\n}\n",
        "terraform { source = \"../gone\" }\n",
        "include \"root\" {\n  path = \"../gone.hcl\"\n}\n",
    ] {
        let mut request = project(&[("a/terragrunt.hcl", text)]);
        request.options.rules.insert("part-not-checked".into(), vmsslint_core::Level::Warning);
        let files =
            apply_fix(&request.files, silence(&request, &[&only(&request)])[0].as_ref().unwrap());
        assert_eq!(verdicts(&with_files(&request, files.unwrap())), NOTHING, "{text}");
    }
}
