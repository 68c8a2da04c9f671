//! Where the state before a change comes from.

use std::fs;

use crate::project::{Project, ROLLING, VALID, by_mode, rolling};

/// Text that the engine refuses by its file's name, which shows that the file reached it.
fn too_deep() -> String {
    format!("locals {{\n  a = {}{}\n}}\n", "[".repeat(999), "]".repeat(999))
}

#[test]
fn folders_are_paired_by_their_layout() {
    let project = Project::new(&[
        ("old/a/main.tf", VALID),
        ("old/b/main.tf", &too_deep()),
        ("new/a/main.tf", VALID),
        ("new/b/main.tf", VALID),
    ]);
    let run = project.check("new --before old");
    run.assert_refused("`new/b`: In the text before the change: `old/b/main.tf`");
    assert_eq!(run.each("scale_sets", "file"), ["new/a/main.tf"]);
    assert_eq!(project.pipe(VALID, "check new/a --before -").status, 0);
    project.check("new --before old/a").assert_refused("same layout");
    project.check("new --before gone").assert_refused("Cannot read `gone`");
}

#[test]
fn a_revision_has_the_files_as_they_were() {
    let project = Project::new(&[("a/old.tf", &too_deep())]);
    project.commit();
    fs::remove_file(project.path("a/old.tf")).unwrap();
    project.write("a/new.tf", VALID);
    project.write("b/main.tf", VALID);
    project.check("a --before-ref HEAD").assert_refused("before the change: `a/old.tf`");
    assert_eq!(project.check("b --before-ref HEAD").status, 0);
    project.check("--before-ref nowhere").assert_refused("revision `nowhere`");
}

#[test]
fn the_old_state_may_lie_beside_the_new_one() {
    let project = Project::new(&[("new.tf", VALID), ("old.tf", VALID), ("copy/main.tf", VALID)]);
    assert_eq!(project.check("new.tf --before old.tf").each("inputs", "file"), ["new.tf"]);
    fs::remove_file(project.path("old.tf")).unwrap();
    assert_eq!(project.check(". --before copy").each("inputs", "file"), ["new.tf"]);
}

#[test]
fn no_line_of_a_plan_is_shown() {
    let plan = r#"{"format_version": "1.2", "resource_changes": [{"name": "a", "mode": "managed",
        "type": "azurerm_linux_virtual_machine_scale_set",
        "address": "azurerm_linux_virtual_machine_scale_set.a", "change": {"actions": ["update"],
        "before": {"instances": 3}, "after": {"instances": 1, "unread": "hidden"}}}]}"#;
    let run = Project::new(&[]).pipe(plan, "check -");
    assert!(run.out.contains("change-deletes-instances") && !run.out.contains("hidden"));
}

#[test]
fn a_fault_that_spreads_to_another_environment_is_new() {
    let module = crate::project::with("zone_balance = var.on") + "variable \"on\" {}\n";
    let project = Project::new(&[]);
    for (side, prod) in [("old", false), ("same", false), ("new", true)] {
        project.write(&format!("{side}/main.tf"), &module);
        project.write(&format!("{side}/envs/dev.tfvars"), "on = true");
        project.write(&format!("{side}/envs/prod.tfvars"), format!("on = {prod}"));
    }
    let is_told = |side| {
        let rules =
            project.check(&format!("{side} --before old --new-only")).each("findings", "rule");
        rules.contains(&"zone-balance-without-zones".into())
    };
    assert_eq!([is_told("same"), is_told("new")], [false, true]);
}

#[test]
fn a_warning_that_becomes_an_error_is_new() {
    let project = Project::new(&[("main.tf", &crate::project::with("colour = 1"))]);
    project.commit();
    assert_eq!(project.check("").each("findings", "severity").last().unwrap(), "warning");
    project.write("main.tf", crate::project::pinned_with("colour = 1"));
    assert_eq!(project.check("--before-ref HEAD --new-only").status, 1);
}

/// A call of a module that takes the name of its scale set.
fn call(label: &str, folder: &str) -> String {
    format!("module \"{label}\" {{\n  source = \"../{folder}\"\n  name   = \"{label}\"\n}}\n")
}

fn named(module: &str) -> String {
    module.replacen("= \"web\"", "= var.name", 1) + "variable \"name\" {}\n"
}

#[test]
fn a_call_that_takes_the_place_of_another_is_new_unless_its_scale_set_is_the_same() {
    let calls = |labels: [&str; 2]| labels.map(|it| call(it, "set")).concat();
    let project =
        Project::new(&[("set/main.tf", &named(&rolling())), ("app/main.tf", &calls(["a", "b"]))]);
    project.commit();
    let new_faults = |text: String| -> Vec<_> {
        project.write("app/main.tf", text);
        let mut errors = project.check("--before-ref HEAD --new-only").errors();
        errors.retain(|it| it["rule"] == ROLLING);
        errors.iter().map(|it| it["resource"].as_str().unwrap()[..8].to_owned()).collect()
    };
    assert_eq!(new_faults(calls(["a", "c"])), ["module.c"]);
    assert_eq!(new_faults(call("c", "set")), ["module.c"]);
    for same in [
        calls(["a", "c"]) + "moved {\n  from = module.b\n  to   = module.c\n}\n",
        calls(["a", "b"]).replace("module \"b\"", "module \"c\""),
        call("b", "set"),
    ] {
        assert!(new_faults(same.clone()).is_empty(), "{same}");
    }
}

/// The scale sets that a comparison with the last commit finds removed.
fn removed(project: &Project) -> Vec<String> {
    let run = project.check("--before-ref HEAD");
    let all = run.each("updates", "scale_set").into_iter().zip(run.each("updates", "summary"));
    all.filter(|it| it.1.contains("destroyed")).map(|it| it.0).collect()
}

#[test]
fn a_deleted_module_is_removed_by_itself_or_else_through_its_caller() {
    let files = [("alone/main.tf", VALID), ("set/main.tf", &named(VALID))];
    let project = Project::new(&files);
    project.write("app/main.tf", call("a", "set"));
    project.commit();
    fs::rename(project.path("set"), project.path("moved")).unwrap();
    project.write("app/main.tf", call("a", "moved"));
    assert!(removed(&project).is_empty());

    fs::remove_dir_all(project.path("alone")).unwrap();
    let address = "azurerm_linux_virtual_machine_scale_set.web";
    assert_eq!(removed(&project), [address]);
    let comment = project.run("check --before-ref HEAD --new-only --format markdown");
    comment.assert_prints("The scale set is removed");

    for folder in ["app", "moved"] {
        fs::remove_dir_all(project.path(folder)).unwrap();
    }
    assert_eq!(removed(&project), [address.to_owned(), format!("module.a.{address}")]);
}

#[test]
fn a_deleted_variable_file_is_a_removed_environment() {
    let values = "mode = \"Manual\"\n";
    let project = Project::new(&[
        ("web/main.tf", &by_mode()),
        ("envs/dev.tfvars", values),
        ("envs/prod.tfvars", values),
    ]);
    project.commit();
    fs::remove_file(project.path("envs/prod.tfvars")).unwrap();
    assert_eq!(removed(&project), ["azurerm_linux_virtual_machine_scale_set.web with prod.tfvars"]);
}

#[test]
fn a_revision_has_the_environments_that_it_listed() {
    let project = Project::new(&[
        ("main.tf", &by_mode()),
        ("a.tfvars", "mode = \"Manual\"\n"),
        ("b.tfvars", "mode = \"Automatic\"\n"),
    ]);
    let list = |all: &[(&str, &str)]| {
        let entry = |(name, file): &(&str, &str)| {
            format!("[[environments]]\nname = '{name}'\nfiles = ['{file}.tfvars']\n")
        };
        project.write("vmsslint.toml", all.iter().map(entry).collect::<String>());
    };
    list(&[("dev", "a"), ("prod", "b")]);
    project.commit();
    let summaries = || project.check("--before-ref HEAD").each("updates", "summary");
    list(&[("test", "a"), ("prod", "b")]);
    assert_eq!(summaries(), ["Nothing changes."; 2]);
    list(&[("dev", "b"), ("prod", "a")]);
    assert_eq!(summaries().iter().filter(|it| it.contains("`upgrade_mode`")).count(), 2);
    list(&[("dev", "a")]);
    assert_eq!(removed(&project), ["azurerm_linux_virtual_machine_scale_set.web with prod"]);
}

#[test]
fn a_renamed_variable_file_is_the_same_environment_if_its_scale_set_is() {
    let project = Project::new(&[
        ("main.tf", &named(VALID)),
        ("dev.tfvars", "name = \"dev\"\n"),
        ("prod.tfvars", "name = \"prod\"\n"),
        ("old.tfvars", "name = \"old\"\n"),
        (".ignore", "old.tfvars\n"),
    ]);
    project.commit();
    fs::rename(project.path("prod.tfvars"), project.path("live.tfvars")).unwrap();
    let summaries = project.check("--before-ref HEAD").each("updates", "summary");
    assert_eq!(summaries, ["Nothing changes."; 2]);
    project.write("live.tfvars", "name = \"live\"\n");
    assert_eq!(removed(&project), ["azurerm_linux_virtual_machine_scale_set.web with prod.tfvars"]);
}

#[test]
fn a_moved_library_is_not_removed_but_a_moved_root_is() {
    let root = format!("{VALID}\nterraform {{\n  backend \"local\" {{}}\n}}\n");
    for (text, count) in [(named(VALID), 0), (root, 1)] {
        let project = Project::new(&[("old/main.tf", &text), ("other/main.tf", VALID)]);
        project.commit();
        fs::rename(project.path("old"), project.path("new")).unwrap();
        assert_eq!(removed(&project).len(), count, "{text}");
    }
}
