//! Which files reach the engine.

use serde_json::json;

use crate::project::{Project, ROLLING, Run, TEMPLATE, VALID, by_mode, rolling, with};

fn parameters(mode: &str) -> String {
    json!({ "contentVersion": "1.0.0.0", "parameters": { "mode": { "value": mode } } }).to_string()
}

#[test]
fn the_exit_status_tells_errors_from_none() {
    let project = Project::new(&[("good/main.tf", VALID), ("bad/main.tf", &rolling())]);
    assert_eq!(project.check("good").status, 0);
    let run = project.check("./bad/");
    assert_eq!(run.status, 1);
    assert_eq!(run.errors()[0]["rule"], ROLLING);
    assert_eq!(run.errors()[0]["file"], "bad/main.tf");
}

#[test]
fn standard_input_is_a_paste_and_a_file_is_not() {
    let text = format!("Why does this fail?\n\n```hcl\n{VALID}```\n");
    let project = Project::new(&[("main.tf", &text)]);
    let run = project.pipe(&text, "check - --format json");
    assert_eq!((run.status, run.each("scale_sets", "file")), (0, vec!["<stdin>".to_owned()]));
    assert_eq!(project.check("main.tf").status, 1);
}

#[test]
fn a_repository_is_searched_in_order_without_what_git_ignores() {
    let project = Project::new(&[
        (".gitignore", "old/\n"),
        ("old/main.tf", &rolling()),
        ("b/main.tf", VALID),
        ("b/.terraform/modules/stale/main.tf", &rolling()),
        ("a/main.tf", VALID),
        ("network/main.tf", "locals {}\n"),
        (".azure/web.json", TEMPLATE),
        ("package.json", "{ \"name\": broken"),
    ]);
    let run = project.check("");
    assert_eq!(run.each("scale_sets", "file"), [".azure/web.json", "a/main.tf", "b/main.tf"]);
    assert_eq!((run.status, &run.json()["notices"]), (0, &json!([])));
}

#[test]
fn what_git_tracks_is_checked_although_a_pattern_matches_it() {
    let project = Project::new(&[
        ("old/main.tf", &by_mode()),
        ("old/prod.tfvars", "mode = \"Rolling\"\n"),
        ("web/main.tf", VALID),
    ]);
    project.commit();
    project.write("old/mine.tfvars", "mode = \"Rolling\"\n");
    for (pattern, path) in [("old/", ""), ("*.tfvars", ""), ("*.tfvars", "old/main.tf")] {
        project.write(".gitignore", pattern);
        assert_eq!(project.check(path).errors()[0]["environments"], json!(["old/prod.tfvars"]));
    }
    project.write(".ignore", "old/");
    assert_eq!(project.check("").each("scale_sets", "file"), ["web/main.tf"]);
}

#[test]
fn a_module_is_checked_once_through_its_callers_even_outside_the_folder() {
    let call = "module \"web\" {\n  source = \"../../modules/web\"\n}\n";
    let project = Project::new(&[
        ("modules/web/main.tf", &rolling()),
        ("envs/dev/main.tf", call),
        ("envs/prod/main.tf", call),
    ]);
    let whole = project.check(".");
    assert_eq!(whole.errors().len(), 1);
    assert!(whole.errors()[0]["resource"].as_str().unwrap().starts_with("module.web."));
    let mut inside = project.command("check --format json");
    let run = Run::of(inside.current_dir(project.path("envs/dev")), "");
    assert_eq!(run.errors()[0]["file"], "../../modules/web/main.tf");
}

#[test]
fn naming_one_file_checks_its_module_in_each_environment() {
    let project = Project::new(&[
        ("main.tf", &by_mode()),
        ("outputs.tf", ""),
        ("envs/dev.tfvars", "mode = \"Manual\"\n"),
        ("envs/prod.tfvars", "mode = \"Rolling\"\n"),
    ]);
    for path in ["outputs.tf", "envs/prod.tfvars", "main.tf outputs.tf ."] {
        assert_eq!(project.check(path).errors()[0]["environments"], json!(["envs/prod.tfvars"]));
    }
    assert_eq!(project.check("--var-file envs/dev.tfvars").status, 0);
    assert_eq!(project.check("--var-file envs/dev.tfvars --var mode=Rolling").status, 1);
}

#[test]
fn a_template_and_its_parameter_files_find_each_other() {
    let project = Project::new(&[
        ("web.json", TEMPLATE),
        ("parameters/dev.json", &parameters("Manual")),
        ("parameters/prod.json", &parameters("Rolling")),
    ]);
    for path in ["web.json", "parameters/prod.json", "."] {
        let errors = project.check(path).errors();
        assert_eq!(errors[0]["environments"], json!(["parameters/prod.json"]));
    }
    assert_eq!(project.check("web.json --parameters parameters/dev.json").status, 0);
    project.write("empty.json", "");
    project.check("web.json --parameters empty.json").assert_refused("no JSON parameter file");
}

#[test]
fn functions_read_the_files_that_they_name() {
    let text = with("upgrade_mode = file(\"${path.module}/text/mode\")");
    let project = Project::new(&[("main.tf", &text), ("text/mode", "Rolling")]);
    assert_eq!(project.check("").status, 1);
    project.write("text/mode", "Manual");
    assert_eq!(project.check("").status, 0);
}

#[test]
fn json_that_only_resembles_arm_is_no_error() {
    let text = with("tags = jsondecode(templatefile(\"tags.json\", { a = 1 }))");
    let project = Project::new(&[
        ("main.tf", &text),
        ("tags.json", "{ \"value\": ${a} }"),
        ("web.json", TEMPLATE),
        ("logs/events.json", "{ \"value\": 1 }\n{ \"value\": 2 }\n"),
    ]);
    assert_eq!(project.check("").status, 0);
    assert_eq!(project.check("logs/events.json tags.json").status, 0);
}

#[test]
fn a_chosen_variable_file_may_have_any_name() {
    let project = Project::new(&[
        ("main.tf", &by_mode()),
        ("prod.vars", "mode = \"Rolling\""),
        ("prod.json", "{ \"mode\": \"Rolling\" }"),
    ]);
    assert_eq!(project.check("--var-file prod.vars").status, 1);
    assert_eq!(project.check("--var-file prod.json").status, 1);
    project.check("--parameters prod.json").assert_refused("--var-file");
}

#[test]
fn a_terraform_file_that_is_no_text_is_not_passed_over() {
    let project = Project::new(&[("main.tf", VALID), ("more.tf", "a\0 \0=\0")]);
    project.check("").assert_refused("Cannot read `more.tf`");
}

#[test]
fn a_missing_file_does_not_stop_the_rest() {
    let run = Project::new(&[("main.tf", &rolling())]).check("main.tf gone.tf");
    run.assert_refused("Cannot read `gone.tf`");
    assert_eq!(run.errors().len(), 1);
}

#[test]
fn finding_no_scale_set_is_said_aloud() {
    let project = Project::new(&[("a/main.tf", "locals {}\n"), ("b/main.tf", "locals {}\n")]);
    project.write("empty/README", "");
    for path in ["a", ".", "empty"] {
        let run = project.run(&format!("check {path}"));
        assert_eq!((run.status, run.out.matches("No scale set").count()), (0, 1), "{}", run.out);
    }
}
