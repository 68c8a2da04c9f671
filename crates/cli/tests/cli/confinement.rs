//! Which files an expression can read.

use crate::project::{Project, with};

const CONTENT: &str = "a note for nobody";

/// A project with the content in several places, and a module that reads it from one.
fn reading(expression: &str) -> Project {
    let main = with(&format!("upgrade_mode = {expression}"));
    let places = ["above.txt", "top/beside.txt", "top/app/own.txt"];
    let project = Project::new(&places.map(|place| (place, CONTENT)));
    project.write("top/app/main.tf", main);
    project
}

fn is_read(project: &Project, arguments: &str) -> bool {
    let run = project.check(arguments);
    assert_eq!(run.each("scale_sets", "file").len(), 1);
    run.out.contains(CONTENT)
}

#[test]
fn without_a_repository_only_named_folders_and_modules_are_read() {
    assert!(is_read(&reading(r#"file("own.txt")"#), "top/app/main.tf"));
    let beside = reading(r#"file("../beside.txt")"#);
    assert!(is_read(&beside, "top") && !is_read(&beside, "top/app"));
    for expression in [
        r#"file("../../above.txt")"#,
        r#"templatefile("${path.module}/../../above.txt", {})"#,
        r#"base64decode(filebase64("../../above.txt"))"#,
        r#"file("../../${lower("ABOVE")}.txt")"#,
    ] {
        let project = reading(expression);
        assert!(is_read(&project, "") && !is_read(&project, "top"), "{expression}");
    }
}

#[test]
fn calling_a_folder_that_is_no_module_does_not_open_it() {
    let project = reading(r#"file("../../above.txt")"#);
    project.write("top/app/call.tf", "module \"a\" {\n  source = \"../..\"\n}\n");
    assert!(!is_read(&project, "top"));
}

#[test]
fn a_module_that_is_not_called_opens_no_folder() {
    let manifest = r#"{ "Modules": [{ "Dir": ".terraform/../../.." }] }"#;
    for (file, text) in
        [("call.tf", "# source = \"../..\"\n"), (".terraform/modules/modules.json", manifest)]
    {
        let project = reading(r#"file("../../above.txt")"#);
        project.write("other.tf", "");
        project.write(&format!("top/app/{file}"), text);
        assert!(!is_read(&project, "top"), "{file}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_does_not_make_terraform_of_a_file_outside() {
    for (link, target, expected) in [
        ("link.tf", "../../above.txt", false),
        ("terraform.tfvars", "../../above.txt", false),
        ("link.tf", "../beside.txt", true),
        ("link.tf", "../../shared.tf", true),
    ] {
        let project = reading(r#""Manual""#);
        project.write("shared.tf", CONTENT);
        project.write("top/.git/HEAD", "");
        std::os::unix::fs::symlink(target, project.path(&format!("top/app/{link}"))).unwrap();
        let run = project.run("check top/app");
        assert_eq!(run.out.contains(CONTENT), expected, "{link} to {target}");
        assert_eq!(run.err.contains("links to a file outside"), !expected, "{link} to {target}");
    }
}

#[test]
fn in_a_repository_all_of_it_is_read_and_nothing_else() {
    for (path, expected) in
        [("../beside.txt", true), ("../../above.txt", false), ("../.git/config", false)]
    {
        let project = reading(&format!("file(\"{path}\")"));
        project.write("top/.git/config", CONTENT);
        assert_eq!([is_read(&project, "top/app"), is_read(&project, "")], [expected; 2], "{path}");
    }
}

#[test]
#[cfg(unix)]
fn links_are_resolved_first() {
    for (link, target, path, expected) in [
        ("link.txt", "../beside.txt", "link.txt", true),
        ("link.txt", "../../above.txt", "link.txt", false),
        ("link", "../..", "link/above.txt", false),
        (".terraform.lock.hcl", "../../above.txt", ".terraform.lock.hcl", false),
    ] {
        let project = reading(&format!("file(\"{path}\")"));
        std::os::unix::fs::symlink(target, project.path(&format!("top/app/{link}"))).unwrap();
        assert_eq!(is_read(&project, "top"), expected, "{link} to {target}");
        project.write("top/.git/HEAD", "");
        assert_eq!(is_read(&project, "top/app"), expected, "{link} to {target}");
    }
}

#[test]
fn the_state_before_a_change_is_confined_too() {
    let project = reading(r#"file("../../above.txt")"#);
    project.write("new/main.tf", with(r#"upgrade_mode = "Manual""#));
    assert!(!is_read(&project, "new --before top/app"));
}
