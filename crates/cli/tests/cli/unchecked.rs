//! Every format accounts for what was not checked, over all root modules together.

use std::fs;

use crate::project::{Project, VALID, by_mode, with};

const PROVIDER: &str = "provider \"azurerm\" {\n  alias = \"b\"\n  features {}\n}\n";

#[test]
fn every_format_names_a_module_that_was_not_read() {
    let remote = "module \"pool\" {\n  source = \"a/b/c\"\n}\n";
    let project = Project::new(&[("main.tf", VALID), ("pool.tf", remote)]);
    for format in ["text", "json", "markdown", "sarif", "github", "azure-pipelines"] {
        let run = project.run(&format!("check --format {format}"));
        ["`module.pool`", "terraform init", "pool.tf"].iter().for_each(|it| run.assert_prints(it));
        assert!(run.status == 0 && !run.out.contains("no errors"), "{}", run.out);
    }
}

#[test]
fn a_limit_that_leaves_a_scale_set_unchecked_fails_the_run() {
    let project = Project::new(&[("main.tf", &with("count = 100000000"))]);
    let run = project.check("--fail-on never");
    assert_eq!((run.status, run.each("unchecked", "kind")), (2, vec!["limit".to_owned()]));
}

#[test]
fn a_value_is_unused_only_if_no_root_module_takes_it() {
    let project = Project::new(&[
        ("a/main.tf", &by_mode()),
        ("b/main.tf", VALID),
        ("envs/prod.tfvars", "mode = \"Manual\""),
        ("envs/test.tfvars", "mood = \"Manual\""),
    ]);
    let reasons = project.check("--var mode=Manual --var cc=1").each("unchecked", "reason");
    let [file, variable] = &reasons[..] else { panic!("{reasons:?}") };
    assert!(file.contains("`envs/test.tfvars`") && variable.contains("`cc`"), "{reasons:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_no_text_is_named() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::new(&[("main.tf", VALID)]);
    fs::write(project.path("").join(std::ffi::OsStr::from_bytes(b"gr\xf6\xdfe.tf")), VALID)
        .unwrap();
    assert!(project.check("").each("unchecked", "reason")[0].contains("its name is not UTF-8"));
}

#[test]
fn a_deleted_root_module_takes_its_scale_sets_along() {
    let root = format!("{VALID}{PROVIDER}");
    let names = ["new/a/main.tf", "new/b/main.tf", "old/a/main.tf", "old/b/main.tf"];
    let project = Project::new(&names.map(|name| (name, &*root)));
    project.commit();
    fs::remove_dir_all(project.path("new/b")).unwrap();
    for (before, file) in [("--before old", names[3]), ("--before-ref HEAD", names[1])] {
        let run = project.run(&format!("check new {before}"));
        ["change-destroys-scale-set", file].iter().for_each(|it| run.assert_prints(it));
    }
}

#[test]
fn files_with_computed_names_are_found() {
    let locals = r#"locals {
      dir   = "${path.module}/../${lower("POOLS")}"
      pools = { for f in fileset(local.dir, "**/*.yaml") : f => yamldecode(file("${local.dir}/${f}")) }
    }"#;
    let text = with("for_each = local.pools\n  upgrade_mode = each.value.mode") + locals;
    let project = Project::new(&[
        ("root/main.tf", &text),
        ("pools/a.yaml", "mode: Manual\n"),
        ("pools/more/b.yaml", "mode: manual # the default\n"),
    ]);
    assert_eq!(project.check("").errors()[0]["related"][0]["file"], "pools/more/b.yaml");
    assert_eq!(project.run("fix").status, 0);
    assert_eq!(project.read("pools/more/b.yaml"), "mode: Manual # the default\n");

    project.write("pools/c.yaml", b"mode: \xff");
    assert!(project.check("").each("unchecked", "reason")[0].contains("pools/c.yaml"));
}

#[test]
fn a_plan_may_say_much_of_other_resources() {
    let plan = include_str!("../../../terraform/src/plan/fixtures/update.json");
    let values = "[],".repeat(1_400_000);
    let other = format!(
        r#"{{"address": "a_b.c", "mode": "managed", "type": "a_b", "change": {{"after": [{values} 1]}}}},"#
    );
    let (start, rest) = plan.split_at(plan.find("\"resource_changes\"").unwrap());
    let large = [start, &rest.replacen('[', &format!("[{other}"), 1)].concat();
    let project = Project::new(&[("small.json", plan), ("large.json", &large)]);
    let [small, large] = ["small.json", "large.json"].map(|it| project.check(it));
    assert_eq!(large.each("scale_sets", "name").len(), 1, "{}", large.err);
    assert_eq!(large.each("findings", "message"), small.each("findings", "message"));
}
