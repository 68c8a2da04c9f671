//! Fixes in files that several root modules read, and what `fix` may write.

use crate::project::{Project, TEMPLATE, VALID, rolling, smart_quotes};

/// A module whose caching is wrong for an ephemeral disk, which it has if `var.ephemeral` is set.
fn module() -> String {
    let disk = "os_disk {\n    dynamic \"diff_disk_settings\" {\n      for_each = var.ephemeral ? [1] : []\n      content {\n        option = \"Local\"\n      }\n    }";
    VALID.replace("os_disk {", disk).replace("D2s_v5", "D8ds_v5") + "\nvariable \"ephemeral\" {}\n"
}

fn root(ephemeral: bool) -> String {
    format!("module \"set\" {{\n  source    = \"../set\"\n  ephemeral = {ephemeral}\n}}\n")
}

fn two_roots(prod: bool) -> Project {
    Project::new(&[
        ("set/main.tf", &module()),
        ("dev/main.tf", &root(true)),
        ("prod/main.tf", &root(prod)),
    ])
}

#[test]
fn a_root_module_without_the_fault_holds_a_fix_back_whether_it_is_named_or_not() {
    let project = two_roots(false);
    for paths in [".", "dev set", "dev/main.tf set/main.tf"] {
        assert!(project.run(&format!("fix {paths}")).err.contains("Fixes that need review"));
        assert_eq!(project.read("set/main.tf"), module(), "{paths}");
        let run = project.check(paths);
        assert!(run.out.contains("in `prod/`") && !run.out.contains("\"safe\""), "{}", run.out);
    }
}

#[test]
fn a_fault_that_all_root_modules_have_is_fixed_once() {
    let project = two_roots(true);
    let run = project.run("fix .");
    assert_eq!(run.err.matches("Applied: ").count(), 1, "{}", run.err);
    assert!(
        run.err.contains("Changed `set/main.tf`.")
            && project.read("set/main.tf").contains("ReadOnly")
    );
}

#[test]
fn nothing_outside_the_named_paths_is_written() {
    let project = two_roots(true);
    for command in ["fix dev", "fix --review dev/main.tf"] {
        assert!(project.run(command).err.contains("`set/main.tf` is outside the named paths"));
    }
    assert_eq!(project.read("set/main.tf"), module());
}

#[test]
fn a_named_file_stands_for_its_module() {
    let project = Project::new(&[("a/main.tf", &smart_quotes()), ("a/outputs.tf", "")]);
    project.run("fix a/outputs.tf");
    assert_eq!(project.read("a/main.tf"), VALID);
}

#[test]
fn a_parameter_file_that_was_not_named_counts_and_so_does_a_linking_template() {
    let disk = "\"diffDiskSettings\": \"[if(parameters('local'), createObject('option', 'Local'), null())]\", \"createOption\"";
    let template = TEMPLATE
        .replacen("\"createOption\"", &format!("\"caching\": \"None\", {disk}"), 1)
        .replacen("\"parameters\": {", "\"parameters\": { \"local\": { \"type\": \"bool\" },", 1);
    let values = |local| {
        format!(
            "{{ \"$schema\": \"https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#\", \"parameters\": {{ \"local\": {{ \"value\": {local} }} }} }}"
        )
    };
    let project = Project::new(&[
        ("main.json", &template),
        ("main.dev.json", &values(true)),
        ("main.prod.json", &values(false)),
    ]);
    project.check("main.dev.json").assert_prints("in `main.prod.json`");
    project.run("fix main.dev.json");
    assert_eq!(project.read("main.json"), template);

    let link = r#""resources": [{ "type": "Microsoft.Resources/deployments", "name": "a", "properties": { "templateLink": { "relativePath": "linked/set.json" } } },"#;
    let files = [("linked/set.json", &*template), ("linked/set.dev.json", &values(true))];
    let project = Project::new(&files);
    project.check("").assert_prints("\"safe\"");
    project.write("main.json", TEMPLATE.replacen("\"resources\": [", link, 1));
    project.run("fix");
    assert_eq!(project.read("linked/set.json"), template);
}

#[cfg(unix)]
#[test]
fn a_file_is_judged_under_all_its_names() {
    let project = Project::new(&[
        ("dev/main.tf", &module()),
        ("dev/terraform.tfvars", "ephemeral = true"),
        ("prod/terraform.tfvars", "ephemeral = false"),
    ]);
    std::os::unix::fs::symlink("../dev/main.tf", project.path("prod/main.tf")).unwrap();
    for command in ["fix .", "fix dev"] {
        project.run(command);
        assert_eq!(project.read("dev/main.tf"), module(), "{command}");
    }
}

#[test]
fn nothing_is_written_over_a_file_that_changed_meanwhile() {
    use std::io::Write;

    let project = Project::new(&[("a/main.tf", &smart_quotes())]);
    let mut child = project.command("fix a/main.tf -").spawn().unwrap();
    // The named file is read first. More than a pipe holds is taken only once that is done.
    let mut input = child.stdin.take().unwrap();
    input.write_all(format!("{VALID}# {}\n", "a".repeat(1 << 20)).as_bytes()).unwrap();
    project.write("a/main.tf", "# mine\n");
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("`a/main.tf` has changed"));
    assert_eq!(project.read("a/main.tf"), "# mine\n");
    assert_eq!(std::fs::read_dir(project.path("a")).unwrap().count(), 1);
}

#[test]
fn a_variable_file_that_git_ignores_counts() {
    let files = [
        ("main.tf", &*module()),
        ("dev.tfvars", "ephemeral = true"),
        ("prod.tfvars", "ephemeral = false"),
        (".gitignore", "*.tfvars"),
    ];
    let project = Project::new(&files);
    project.commit();
    project.run("fix --var-file dev.tfvars");
    assert_eq!(project.read("main.tf"), module());
}

#[test]
fn a_fix_that_needs_review_is_shown_with_its_notes() {
    let run = two_roots(false).run("fix --review --diff");
    assert!(
        run.err.contains("  - This also changes `module.set.") && run.err.contains("in `prod/`"),
        "{}",
        run.err
    );
}

#[test]
fn a_finding_of_several_root_modules_lists_the_instances_of_all() {
    let calls =
        |count| format!("module \"set\" {{\n  source = \"../set\"\n  count = {count}\n}}\n");
    let files = [("set/main.tf", rolling()), ("dev/main.tf", calls(1)), ("prod/main.tf", calls(2))];
    let project = Project::new(&files.each_ref().map(|(name, text)| (*name, &**text)));
    let errors = project.check("").errors();
    assert_eq!(errors.len(), 1);
    assert_eq!(
        errors[0]["other_resources"][0],
        "module.set[1].azurerm_linux_virtual_machine_scale_set.web"
    );
}

#[test]
fn a_template_that_loads_a_file_of_data_holds_a_fix_in_it_back() {
    let main = VALID.replace("\"ReadWrite\"", "yamldecode(file(\"c.yaml\")).c")
        + "provider \"azurerm\" {\n  features {}\n}\n";
    let project = Project::new(&[("web/main.tf", &main), ("web/c.yaml", "c: readwrite\n")]);
    project.commit();
    project.run("fix web --diff").assert_prints("+c: ReadWrite");
    let name = "name: loadYamlContent('../web/c.yaml').c";
    let account =
        format!("resource a 'Microsoft.Storage/storageAccounts@2023-01-01' = {{\n{name}\n}}");
    project.write("other/main.bicep", account);
    assert!(project.run("fix web").err.contains("Fixes that need review: 1"));
    assert_eq!(project.read("web/c.yaml"), "c: readwrite\n");
}

#[test]
fn advice_on_a_shared_module_is_given_once_whoever_supplies_the_password() {
    let module = VALID.replace("\"Tr0ub4dor-and-3\"", "var.secret") + "\nvariable \"secret\" {}\n";
    let root = "module \"set\" {\n  source = \"../set\"\n  secret = random_password.a.result\n}\n";
    let files = [("set/main.tf", &*module), ("dev/main.tf", root), ("prod/main.tf", root)];
    let rules = Project::new(&files).check(".").each("findings", "rule");
    assert_eq!(rules.iter().filter(|it| *it == "linux-password-sign-in").count(), 1);
}
