//! The baseline file hides what it recorded, and nothing else.

use crate::project::{Project, ROLLING, Run, TEMPLATE, VALID, by_mode, pinned_with, rolling, with};

const ROLLING_VALUES: &str = "mode = \"Rolling\"";

fn recorded(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    assert_eq!(project.run("check").status, 1);
    project.write("vmsslint.toml", "baseline = \"known.json\"");
    let run = project.run("check --write-baseline known.json");
    assert_eq!(run.status, 0, "{}", run.err);
    project
}

fn caller(source: &str) -> String {
    format!(
        "provider \"azurerm\" {{\n  features {{}}\n}}\nmodule \"a\" {{\n  source = \"{source}\"\n}}\n"
    )
}

#[test]
fn recorded_findings_are_counted_and_survive_moved_lines() {
    let project = recorded(&[("main.tf", &rolling())]);
    let count = project.check("--no-baseline").each("findings", "rule").len();
    project.write("main.tf", format!("# a\r\n\r\n{}", rolling().replace("  ", "    ")));
    let run = project.check("--fail-on advice");
    assert_eq!((run.status, &run.json()["baselined"]), (0, &count.into()));
    assert_eq!(run.each("inputs", "file"), ["main.tf"]);
    project.run("check").assert_prints(&format!("; the baseline hides {count} findings."));
    assert_eq!(project.run("fix").status, 0);
    assert_eq!(project.check("--no-baseline").errors()[0]["rule"], ROLLING);
}

#[test]
fn a_baseline_of_version_1_keeps_matching() {
    let stored = r#"{"version": 1, "findings": [{"file": "main.tf", "rule": "unknown-argument",
        "severity": "error", "resource": "azurerm_linux_virtual_machine_scale_set.web",
        "root": ".", "subject": "41105a2c5174281e"}]}"#;
    let project = Project::new(&[("main.tf", &pinned_with("colour = 1")), ("known.json", stored)]);
    assert_eq!((project.check("").status, project.check("--baseline known.json").status), (1, 0));
}

#[test]
fn it_is_the_same_from_any_folder() {
    let values = r#"{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
        "parameters": {"mode": {"value": "Rolling"}}}"#;
    let project = recorded(&[
        ("a/main.tf", &by_mode()),
        ("a/envs/prod.tfvars", ROLLING_VALUES),
        ("b/web.json", TEMPLATE),
        ("b/web.parameters.json", values),
    ]);
    let text = project.read("known.json");
    let absolute = format!("check {}", project.path("").display());
    for (folder, arguments) in
        [("a", "check"), ("a/envs", "check ../main.tf"), ("b", "check .."), ("b", &absolute)]
    {
        let run = |it: &str| Run::of(project.command(it).current_dir(project.path(folder)), "");
        assert_eq!(run(&format!("{arguments} --no-baseline")).status, 1);
        assert_eq!(run(&format!("{arguments} --fail-on advice")).status, 0, "{folder} {arguments}");
        run(&format!("{arguments} --write-baseline {}", project.path("known.json").display()));
        assert_eq!(project.read("known.json"), text, "{folder} {arguments}");
    }
}

#[test]
fn another_fault_of_the_same_rule_is_reported() {
    let project = recorded(&[("main.tf", &pinned_with("colour = 1"))]);
    project.write("main.tf", pinned_with("flavour = 1\n  colour = 1"));
    let [error] = &project.check("").errors()[..] else { panic!("not one error") };
    assert!(error["message"].as_str().unwrap().contains("`flavour`"));

    let second = with("colour = 1").replace("\"web\"", "\"api\"").replace("\"app\" {", "\"b\" {");
    project.write("main.tf", pinned_with("colour = 1") + &second);
    let [error] = &project.check("").errors()[..] else { panic!("not one error") };
    assert_eq!(error["resource"], "azurerm_linux_virtual_machine_scale_set.api");
}

#[test]
fn an_exact_repeat_is_reported_with_the_original() {
    let disk = |lun| {
        let rest = "disk_size_gb = 9\n storage_account_type = \"Standard_LRS\"\n colour = 1";
        format!("data_disk {{\n lun = {lun}\n caching = \"None\"\n {rest}\n}}\n")
    };
    let project = recorded(&[("main.tf", &pinned_with(&disk(0)))]);
    project.commit();
    project.write("main.tf", pinned_with(&(disk(0) + &disk(1))));
    assert_eq!(project.check("").errors().len(), 2);
    assert_eq!(
        project.check("--before-ref HEAD --new-only --baseline known.json").errors().len(),
        1
    );
}

#[test]
fn a_fault_that_spreads_is_reported_for_its_new_environment() {
    let project = recorded(&[
        ("main.tf", &by_mode()),
        ("dev.tfvars", ROLLING_VALUES),
        ("prod.tfvars", "mode = \"Manual\""),
    ]);
    project.write("prod.tfvars", ROLLING_VALUES);
    let errors = project.check("").errors();
    let is_in_prod =
        |it: &serde_json::Value| it["environments"] == serde_json::json!(["prod.tfvars"]);
    assert!(!errors.is_empty() && errors.iter().all(is_in_prod), "{errors:?}");
}

#[test]
fn a_module_is_known_by_itself_but_not_for_a_new_root() {
    let project =
        recorded(&[("module/main.tf", &rolling()), ("dev/main.tf", &caller("../module"))]);
    assert_eq!(project.check("module/main.tf --no-baseline").status, 1);
    assert_eq!(project.check("module/main.tf").status, 0);
    project.write("prod/main.tf", caller("../module"));
    assert_eq!((project.check("dev").status, project.check("prod").status), (0, 1));
}

#[test]
fn a_chosen_variable_file_is_an_environment() {
    let project = recorded(&[("main.tf", &by_mode()), ("dev.tfvars", ROLLING_VALUES)]);
    project.write("prod.tfvars", ROLLING_VALUES);
    let statuses =
        || ["dev", "prod"].map(|it| project.check(&format!("--var-file {it}.tfvars")).status);
    assert_eq!(statuses(), [0, 1]);
    project.run("check --var-file prod.tfvars --write-baseline known.json");
    assert_eq!(statuses(), [0, 0]);
    project.write("prod.tfvars", "mode = \"Manual\"");
    project.run("check --var-file prod.tfvars --write-baseline known.json");
    project.write("prod.tfvars", ROLLING_VALUES);
    assert_eq!(statuses(), [0, 1]);
}

#[test]
fn a_template_s_module_is_known_however_it_is_named_but_not_for_a_new_caller() {
    let caller = "param mode string = 'Rolling'\nmodule web '../modules/web.json' = {\n  params: { mode: mode }\n}\n";
    let project = recorded(&[
        ("a/main.bicep", caller),
        ("envs/prod.bicepparam", "using '../a/main.bicep'\nparam mode = 'Rolling'\n"),
        ("modules/web.json", TEMPLATE),
    ]);
    for target in [".", "a", "a/main.bicep", "envs", "envs/prod.bicepparam"] {
        assert_eq!(project.check(&format!("{target} --fail-on warning")).status, 0, "{target}");
    }
    project.write("b/main.bicep", caller);
    assert_eq!(project.check("b --fail-on warning").status, 1);
}

#[test]
fn a_warning_that_becomes_an_error_is_reported() {
    let project = recorded(&[("main.tf", &rolling())]);
    project.write("known.json", project.read("known.json").replace("\"error\"", "\"warning\""));
    assert_eq!(project.check("").errors()[0]["rule"], ROLLING);
}

#[test]
fn writing_again_drops_what_was_fixed_or_deleted_and_keeps_what_was_not_checked() {
    let text = rolling();
    let project = recorded(&[("a/main.tf", &text), ("b/main.tf", &text), ("c/main.tf", &text)]);
    project.write("a/main.tf", VALID);
    std::fs::remove_dir_all(project.path("c")).unwrap();
    project.run("check a --write-baseline known.json");
    let known = project.read("known.json");
    let [line] = known.lines().filter(|it| it.contains(ROLLING)).collect::<Vec<_>>()[..] else {
        panic!("{known}")
    };
    assert!(line.contains("b/main.tf"));
}

#[test]
fn it_holds_no_value_of_the_configuration() {
    let text = VALID.replace("Tr0ub4dor-and-3", "feeble").replace("ReadWrite", "Sesame");
    let known = recorded(&[("main.tf", &text)]).read("known.json");
    assert!(!known.contains("feeble") && !known.contains("Sesame"), "{known}");
}

#[test]
fn any_other_file_is_refused_and_never_overwritten() {
    for (text, cause) in [
        (r#"{"version": 2, "accepted": {}}"#, "it has version 2"),
        ("{\"version\": 1,\n\"findings\": \"Sesame\"}", "line 2 is not"),
        (r#"{"version": 1, "findings": [], "scale_sets": []}"#, "line 1 is not"),
        ("", "line 1 is not"),
        (TEMPLATE, "is not what `--write-baseline` writes"),
    ] {
        let project = Project::new(&[("main.tf", VALID), ("known.json", text)]);
        for flag in ["--baseline", "--write-baseline"] {
            let run = project.run(&format!("check main.tf {flag} known.json"));
            run.assert_refused(cause);
            assert!(!run.err.contains("Sesame") && project.read("known.json") == text);
        }
    }
    let project = Project::new(&[("main.tf", VALID), ("vmsslint.toml", "baseline = \"gone\"")]);
    project.check("").assert_refused("baseline `gone`");
}

#[test]
fn a_file_is_not_overwritten_under_another_spelling_of_its_path() {
    let project = Project::new(&[("main.tf", VALID)]);
    for path in ["main.tf/", "main.tf/.", "gone/../main.tf"] {
        project.run(&format!("check --write-baseline {path}")).assert_refused("line 1 is not");
        assert_eq!(project.read("main.tf"), VALID);
    }
}

#[test]
fn a_further_call_of_a_faulty_module_is_new_but_another_order_is_not() {
    let calls = |names: &[&str]| -> String {
        names.iter().map(|it| format!("module \"{it}\" {{\n  source = \"./m\"\n}}\n")).collect()
    };
    let project = recorded(&[("m/main.tf", &rolling()), ("main.tf", &calls(&["a", "b"]))]);
    project.commit();
    for arguments in ["", "--before-ref HEAD --new-only"] {
        project.write("main.tf", calls(&["b", "a"]));
        assert_eq!(project.check(arguments).status, 0, "{arguments}");
        project.write("main.tf", calls(&["a", "b", "c"]));
        let [error] = &project.check(arguments).errors()[..] else { panic!("{arguments}") };
        assert_eq!(error["resource"], "module.c.azurerm_linux_virtual_machine_scale_set.web");
    }
}

#[test]
fn a_further_instance_of_a_faulty_resource_is_new() {
    let keyed = |keys| with(&format!("for_each = toset([{keys}])")).replace("ReadWrite", "Often");
    let project = recorded(&[("main.tf", &keyed(r#""dev", "test""#))]);
    project.commit();
    for arguments in ["", "--before-ref HEAD --new-only"] {
        project.write("main.tf", keyed(r#""test""#));
        assert_eq!(project.check(arguments).status, 0, "{arguments}");
        project.write("main.tf", keyed(r#""dev", "prod", "test""#));
        let [error] = &project.check(arguments).errors()[..] else { panic!("{arguments}") };
        assert_eq!(error["resource"], "azurerm_linux_virtual_machine_scale_set.web[\"prod\"]");
    }
}

#[test]
fn a_value_counts_before_its_last_slash_too() {
    let project = recorded(&[("main.tf", &VALID.replace("ReadWrite", "Read/Write"))]);
    assert_eq!(project.check("").status, 0);
    project.write("main.tf", VALID.replace("ReadWrite", "Skip/Write"));
    assert_eq!(project.check("").status, 1);
}

#[test]
fn a_hidden_syntax_error_is_no_all_clear() {
    let project = recorded(&[("web.json", &TEMPLATE[..700])]);
    project.commit();
    for arguments in ["", "--before-ref HEAD --new-only"] {
        let run = project.check(arguments);
        assert_eq!((run.status, run.each("unchecked", "file")), (0, vec!["web.json".into()]));
    }
}
