//! Variable files and parameter files.

use vmsslint_core::{Environment, Mode, Request, Safety, analyze, build, fix_all};

use crate::severity::NOTHING;
use crate::support::*;

/// A project in each format with a good environment and two bad ones, and the names of those.
fn projects() -> [(Request, [&'static str; 3]); 2] {
    let with = |main: (&str, String), names: [&'static str; 3], values: fn(&str) -> String| {
        let [dev, prod, test] = ["false", "true", "true"].map(values);
        let files = [(main.0, &*main.1), (names[0], &dev), (names[1], &prod), (names[2], &test)];
        (project(&files), names)
    };
    let set = balanced(RESOURCE, "\"[parameters('even')]\"");
    [
        with(
            ("main.tf", hcl("zone_balance = var.even") + "variable \"even\" {}\n"),
            ["envs/dev.tfvars", "envs/prod.tfvars", "envs/test.tfvars"],
            |even| format!("even = {even}\n"),
        ),
        with(
            ("main.json", template(r#""even": {"type": "bool"},"#, &set)),
            ["main.parameters.dev.json", "main.parameters.prod.json", "other.json"],
            |even| parameter_file("even", even),
        ),
    ]
}

#[test]
fn each_bad_value_is_a_finding_that_names_its_environment_and_leads_there() {
    for (request, [_, bad @ ..]) in projects() {
        let report = analyze(&request);
        assert_eq!(faults(&report).count(), 2);
        for (finding, name) in faults(&report).zip(bad) {
            assert_eq!(finding.environments, [name]);
            let source = finding.related.iter().find(|related| related.file == name).unwrap();
            assert!(text_at(&request, name, source.range).ends_with("true"));
        }
    }
}

#[test]
fn a_fault_in_every_environment_is_one_finding() {
    for (mut request, names) in projects() {
        let text = &mut request.files[0].text;
        *text = text.replace("var.even", "true").replace("[parameters('even')]", "true");
        assert_eq!(only(&request).environments, names);
    }
}

#[test]
fn a_chosen_file_is_the_only_environment_and_a_given_value_overrides_it() {
    for (mut request, [good, bad, _]) in projects() {
        request.options.value_files = vec![good.into()];
        assert_eq!(verdicts(&request), NOTHING);
        request.options.value_files = vec![bad.into()];
        assert_eq!(verdicts(&request), ["error zone-balance-without-zones"]);
        request.options.variables.insert("even".into(), "false".into());
        assert_eq!(verdicts(&request), NOTHING);
    }
}

#[test]
fn a_folder_s_name_does_not_make_a_variable_file() {
    let text = hcl("admin_password = \"Tr0ub4dor-and-3\"");
    for name in ["main.tf", "old.tfvars.d/main.tf"] {
        let report = analyze(&project(&[(name, &text)]));
        let advice = report.findings.iter().find(|it| it.rule == "password-in-plain-text");
        assert_eq!(advice.map(|it| it.fixes.len()), Some(1), "{name}");
    }
}

#[test]
fn a_fix_has_a_parameter_allow_its_new_value() {
    let declared = |allowed| {
        let mode = format!(
            r#""mode": {{"type": "string", "defaultValue": "Manuel", "allowedValues": {allowed}}},"#
        );
        template(&mode, &RESOURCE.replace("Manual", "[parameters('mode')]"))
    };
    let (narrow, given) = (declared(r#"["Manuel"]"#), parameter_file("mode", r#""Manuel""#));
    for request in [file(&narrow), project(&[("a.json", &narrow), ("a.parameters.json", &given)])] {
        let fixed = fix_all(&request, Safety::Review).files;
        assert!(fixed[0].text.contains(r#"["Manuel", "Manual"]"#), "{}", fixed[0].text);
        assert_eq!(verdicts(&with_files(&request, fixed)), NOTHING);
    }
    let wide = r#"["Manual", "Manuel"]"#;
    let fixed = fix_all(&file(&declared(wide)), Safety::Review).files;
    assert!(fixed[0].text.contains(wide) && fixed[0].text != declared(wide));
}

#[test]
fn a_listed_environment_is_its_files_laid_over_each_other() {
    for (mut request, [good, bad, _]) in projects() {
        let root = if bad.ends_with(".json") { "main.json" } else { "." };
        let listed = |name: &str, files: [&str; 2]| {
            build!(Environment {
                name: name.into(),
                root: root.into(),
                files: files.map(String::from).into()
            })
        };
        request.options.environments =
            vec![listed("blue", [bad, good]), listed("green", [good, bad])];
        assert_eq!(only(&request).environments, ["green"]);
        // A file is used even if a later one overrides all that it gives.
        let mut blue = request.clone();
        blue.options.environments.pop();
        assert!(analyze(&blue).unchecked.iter().all(|it| it.file.as_deref() != Some(bad)));
    }
}

#[test]
fn the_report_says_which_file_was_taken_for_a_shared_one() {
    let main = hcl("zone_balance = var.even") + "variable \"even\" {}\n";
    let request = project(&[
        ("main.tf", &main),
        ("common.tfvars", "even = true"),
        ("prod.tfvars", "even = false"),
    ]);
    assert_eq!(verdicts(&request), NOTHING);
    let notices = analyze(&request).notices;
    assert!(notices[0].starts_with("`common.tfvars`") && notices[0].contains("`prod.tfvars`"));
}

#[test]
fn a_fix_reaches_the_unit_that_has_the_fault_and_spares_the_others() {
    let main = HCL.replace("\"ReadWrite\"", "var.cache") + "variable \"cache\" { type = string }\n";
    let root = "terraform {\n  source = \"../../vmss\"\n}\ninputs = {\n  cache = \"None\"\n}\n";
    let unit = "include {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n";
    let faulty = format!("{unit}inputs = {{\n  cache = \"readwrite\"\n}}\n");
    let mut request = project(&[
        ("live/prod/terragrunt.hcl", &faulty),
        ("live/dev/terragrunt.hcl", unit),
        ("live/root.hcl", root),
        ("vmss/main.tf", &main),
    ]);
    for mode in [Mode::Project, Mode::Paste] {
        request.options.mode = mode;
        assert_eq!(only(&request).environments, ["live/prod/terragrunt.hcl"]);
        let fixed = fix_all(&request, Safety::Safe).files;
        assert_eq!(fixed[0].text, faulty.replace("readwrite", "ReadWrite"));
        assert_eq!(fixed[1..], request.files[1..]);
    }
}
