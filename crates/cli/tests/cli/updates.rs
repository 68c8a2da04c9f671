//! Where the state before a change comes from.

use crate::project::{Project, VALID};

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
    std::fs::remove_file(project.path("a/old.tf")).unwrap();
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
    std::fs::remove_file(project.path("old.tf")).unwrap();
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
