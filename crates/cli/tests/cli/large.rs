//! Output that stays readable in a large repository, and from one commit to the next.

use serde_json::Value;

use crate::project::{Project, ROLLING, Run, VALID, pinned_with, rolling};

const REMOTE: &str = "module \"pool\" {\n  source = \"a/b/c\"\n}\n";

fn roots(count: usize, text: &str) -> Project {
    let project = Project::new(&[]);
    (0..count).for_each(|at| project.write(&format!("r{at:02}/main.tf"), text));
    project
}

fn results(run: &Run) -> Vec<Value> {
    run.json()["runs"][0]["results"].as_array().unwrap().clone()
}

#[test]
fn repeats_are_folded_but_whatever_fails_is_listed() {
    let project = roots(20, &rolling());
    let shown = |arguments| {
        let out = project.run(arguments).out;
        (out.matches("upgrade_mode = \"Rolling\"").count(), out.matches("main.tf:11:").count())
    };
    assert_eq!((shown("check"), shown("check --fail-on never")), ((3, 20), (3, 20)));
    project.write("vmsslint.toml", format!("[rules]\n{ROLLING} = \"warning\""));
    assert_eq!((shown("check"), shown("check --fail-on warning")), ((3, 13), (3, 20)));
    assert_eq!(shown("check --verbose"), (20, 20));
    let run = project.run("check");
    run.assert_prints("  and 7 more. --verbose lists them.");
    run.assert_prints(&format!("Findings by rule\n  20 warning  {ROLLING}\n\nFound no errors, 20"));
}

#[test]
fn what_was_not_checked_is_folded_by_its_remedy() {
    let project = roots(20, REMOTE);
    let named = |arguments| project.run(arguments).out.matches("\n  `module.pool`").count();
    assert_eq!((named("check"), named("check --verbose")), (10, 20));
    project.run("check").assert_prints("20 things that were not checked");
}

#[test]
fn markdown_fits_a_comment() {
    let unknown: String = (0..600).map(|at| format!("colour_{at} = 1\n")).collect();
    let run = Project::new(&[("main.tf", &pinned_with(&unknown))]).run("check --format markdown");
    assert!((50_000..65_000).contains(&run.out.len()), "{}", run.out.len());
    run.assert_prints(&format!("- {} not shown", 600 - run.out.matches("**error**").count()));
}

#[test]
fn markdown_is_one_line_unless_the_change_brings_something() {
    let project = roots(2, &rolling());
    project.write("r00/main.tf", VALID);
    project.write("r01/pool.tf", REMOTE);
    project.commit();
    let comment = || project.run("check --before-ref HEAD --new-only --format markdown").out;
    project.write("r00/main.tf", format!("# moved\n{VALID}"));
    let line = comment();
    assert!(line.lines().count() == 1 && line.contains("1 thing was not checked"), "{line}");

    project.write("r00/main.tf", VALID.replace("westeurope", "northeurope"));
    assert!(comment().contains("web` in `r00`: **The change to `location` replaces the scale set"));
    project.run("check --before-ref HEAD").assert_prints(".web in r00\n");
    project.write("r00/main.tf", VALID);
    project.write("r01/pool.tf", REMOTE.replace("a/b/c", "a/b/d"));
    assert!(comment().contains("`module.pool`"));
}

#[test]
fn sarif_fingerprints_differ_and_survive_moved_lines() {
    let project = roots(2, &pinned_with("colour = 1\n  flavour = 1"));
    project.commit();
    let fingerprints = |folder| -> Vec<_> {
        let mut command = project.command("check --format sarif");
        let all = results(&Run::of(command.current_dir(project.path(folder)), ""));
        let own = all.iter().map(|it| it["partialFingerprints"]["vmsslint/v1"].as_str().unwrap());
        own.map(str::to_owned).collect()
    };
    let old = fingerprints("");
    assert_eq!(std::collections::BTreeSet::from_iter(&old).len(), 4);
    project.write("r00/main.tf", pinned_with("\n\nflavour = 1"));
    assert_eq!(fingerprints("r00"), old[1..2]);
}

#[test]
fn sarif_gives_a_deleted_scale_set_a_region() {
    let project = roots(1, &format!("\n\n{VALID}"));
    project.commit();
    project.write("r00/main.tf", "locals {}\n");
    let result = &results(&project.run("check --before-ref HEAD --format sarif"))[0];
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 1);
    assert!(result["message"]["text"].as_str().unwrap().contains("line 3 before the change"));
}

#[test]
fn a_new_root_module_is_a_change() {
    let project = roots(1, VALID);
    project.write(
        "vmsslint.toml",
        "[rules]\nlinux-password-sign-in = \"off\"\npassword-in-plain-text = \"off\"",
    );
    project.commit();
    project.write("added/main.tf", VALID);
    let run = project.run("check --before-ref HEAD --new-only --format markdown");
    run.assert_prints("## vmsslint: no errors in 2 scale sets");
    run.assert_prints("`added`: There is no earlier state, so its scale sets count as new.");
}
