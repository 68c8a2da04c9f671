//! Finding the files of a Bicep project.

use crate::project::{Project, ROLLING, Run, TEMPLATE};

/// A scale set that is refused unless `mode` is `Manual`.
pub(crate) const SET: &str = "param mode string
param subnet string
@secure()
param password string
resource web 'Microsoft.Compute/virtualMachineScaleSets@2024-07-01' = {
  name: 'web'
  location: 'westeurope'
  sku: loadJsonContent('sku.json')
  properties: {
    upgradePolicy: { mode: mode }
    virtualMachineProfile: {
      osProfile: { computerNamePrefix: 'web', adminUsername: 'operator', adminPassword: password }
      storageProfile: {
        osDisk: { createOption: 'FromImage' }
        imageReference: { publisher: 'Canonical', offer: 'ubuntu-24_04-lts', sku: 'server', version: 'latest' }
      }
      networkProfile: {
        networkInterfaceConfigurations: [
          { name: 'nic', properties: { primary: true, ipConfigurations: [{ name: 'ip', properties: { subnet: { id: subnet } } }] } }
        ]
      }
    }
  }
}
";

fn calling(path: &str) -> String {
    format!("param mode string\nmodule web '{path}' = {{\n  params: {{ mode: mode }}\n}}\n")
}

fn values(mode: &str) -> String {
    format!("using '../app/main.bicep'\nparam mode = '{mode}'\n")
}

pub(crate) fn project() -> Project {
    Project::new(&[
        ("app/main.bicep", &calling("../modules/set.bicep")),
        ("envs/dev.bicepparam", &values("Manual")),
        ("envs/prod.bicepparam", &values("Rolling")),
        ("modules/set.bicep", SET),
        ("modules/sku.json", r#"{"name": "Standard_D2s_v5", "capacity": 2}"#),
    ])
}

fn rules(run: &Run) -> Vec<String> {
    run.errors().iter().map(|it| it["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn modules_parameter_files_and_loaded_files_are_found() {
    let project = project();
    for target in
        ["", "app/main.bicep", "envs/prod.bicepparam", "app --parameters envs/prod.bicepparam"]
    {
        let run = project.check(target);
        assert_eq!(rules(&run), [ROLLING], "{target}");
        assert!(!run.out.contains("not in the input"), "{target}: {}", run.out);
    }
    assert_eq!(project.check("app/main.bicep --parameters envs/dev.bicepparam").status, 0);
}

#[test]
fn environments_may_be_listed_with_files_of_both_kinds() {
    let project = project();
    project.write("envs/over.json", r#"{"parameters": {"mode": {"value": "Manual"}}}"#);
    let listed = "[[environments]]\nname = 'prod'\nroot = 'app/main.bicep'\nfiles = ['envs/prod.bicepparam', 'envs/over.json']\n";
    project.write("vmsslint.toml", listed);
    assert_eq!(project.check("app/main.bicep").status, 0);
    project.write("vmsslint.toml", listed.replace(", 'envs/over.json'", ""));
    assert_eq!(rules(&project.check("app/main.bicep")), [ROLLING]);
}

#[test]
fn a_module_is_not_checked_again_as_its_compiled_template() {
    let project = project();
    let faulty = TEMPLATE.replace("[parameters('mode')]", "Rolling");
    project.write("modules/set.json", &faulty);
    assert_eq!(project.check("").errors().len(), 2);
    project.write(
        "modules/set.json",
        faulty.replacen('{', r#"{"metadata": {"_generator": {"name": "bicep"}},"#, 1),
    );
    assert_eq!(project.check("").errors().len(), 1);
}

#[test]
fn a_registry_module_is_read_from_the_cache_and_never_edited() {
    let (project, home) = (project(), Project::new(&[]));
    project.write("app/main.bicep", calling("br/own:web:1.0"));
    project.write(
        "bicepconfig.json",
        r#"{"moduleAliases": {"br": {"own": {"registry": "r.example"}}}}"#,
    );
    project.commit();
    let run = |arguments| {
        let mut command = project.command(arguments);
        Run::of(command.env("HOME", home.path("")).env("USERPROFILE", home.path("")), "")
    };
    let unrestored = run("check --format json app/main.bicep");
    assert!(unrestored.errors().is_empty() && unrestored.out.contains("bicep restore"));
    let cached = ".bicep/br/r.example/web/1.0$/main.json";
    home.write(cached, TEMPLATE);
    assert_eq!(rules(&run("check --format json app/main.bicep")), [ROLLING]);
    run("fix --review .");
    assert_eq!(home.read(cached), TEMPLATE);
}

#[test]
fn a_parameter_file_for_a_registry_module_takes_no_other_template() {
    let project = project();
    project.write("other/main.bicepparam", "using 'br/public:web:1.0'\nparam mode = 'Rolling'\n");
    let run = project.check("other/main.bicepparam");
    assert!(run.errors().is_empty() && run.out.contains("bicep restore"), "{}", run.out);
    assert!(!run.out.contains("app/main.bicep"), "{}", run.out);
}

#[test]
fn a_folder_named_as_the_cache_is_the_users_own_but_for_what_is_downloaded() {
    let project = project();
    let (own, faulty) = ("app/.bicep/set.bicep", SET.replace("mode: mode", "mode: 'Rolling'"));
    project.write(own, &faulty);
    project.write("app/.bicep/sku.json", project.read("modules/sku.json"));
    project.write("app/.bicep/br/r.example/web/1.0$/main.json", TEMPLATE);
    assert_eq!(project.check("app").each("scale_sets", "file"), ["modules/set.bicep", own]);

    project.write("app/main.bicep", calling(".bicep/set.bicep"));
    let run = project.run("fix --review app");
    assert!(run.err.contains(&format!("Changed `{own}`")), "{}", run.err);
    assert_ne!(project.read(own), faulty);
}
