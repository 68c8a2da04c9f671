//! Which modules are roots, and which values each is checked with.

use serde_json::{Value, json};

use crate::project::{Project, Run, TEMPLATE, VALID, by_mode, rolling, with};

const ROLLING: &str = "mode = \"Rolling\"\n";
const MANUAL: &str = "mode = \"Manual\"\n";

/// The environments that have an error.
fn failing(run: &Run) -> Value {
    let mut names: Vec<_> =
        run.errors().iter().flat_map(|it| it["environments"].as_array().unwrap().clone()).collect();
    names.sort_by_key(Value::to_string);
    names.dedup();
    names.into()
}

fn run_in(project: &Project, folder: &str, arguments: &str) -> Run {
    Run::of(project.command(arguments).current_dir(project.path(folder)), "")
}

fn unit(mode: &str) -> String {
    let include = "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n";
    format!("{include}\ninputs = {{\n  mode = {mode}\n}}\n")
}

/// Two units of one module, of which `prod` has an error.
fn terragrunt() -> Project {
    let root = "terraform {\n  source = \"${get_repo_root()}/modules//web\"\n}\n";
    let read = "read_terragrunt_config(find_in_parent_folders(\"stage.hcl\")).locals.mode";
    let project = Project::new(&[
        ("modules/web/main.tf", &by_mode()),
        ("live/root.hcl", root),
        ("live/dev/web/terragrunt.hcl", &unit("\"Manual\"")),
        ("live/prod/web/terragrunt.hcl", &unit(read)),
        ("live/prod/stage.hcl", &format!("locals {{\n  {ROLLING}}}\n")),
    ]);
    project.commit();
    project
}

#[test]
fn a_root_keeps_its_values_when_an_example_calls_it() {
    let call = "module \"web\" {\n  source = \"..\\\\..\"\n  mode = \"Manual\"\n}\n";
    let project = Project::new(&[("main.tf", &by_mode()), ("examples/a/main.tf", call)]);
    assert_eq!(project.check("").each("scale_sets", "name").len(), 1);
    for values in ["envs/prod.tfvars", "terraform.tfvars"] {
        project.write(values, ROLLING);
        assert_eq!((project.check("").status, project.check("examples").status), (1, 0));
    }
}

#[test]
fn a_folder_that_does_not_know_a_file_s_names_does_not_take_it() {
    for stub in ["# For the registry.\n", "terraform {\n  required_version = \">= 1\"\n}\n"] {
        let project = Project::new(&[
            ("main.tf", &by_mode()),
            ("envs/main.tf", stub),
            ("envs/prod/a.tfvars", ROLLING),
            ("envs/terraform.tfvars", ROLLING),
        ]);
        assert_eq!(
            failing(&project.check("")),
            json!(["envs/prod/a.tfvars", "envs/terraform.tfvars"])
        );
    }
}

#[test]
fn naming_a_file_of_values_finds_what_naming_the_repository_finds() {
    let parameters =
        json!({ "contentVersion": "1.0.0.0", "parameters": { "mode": { "value": "Rolling" } } });
    let project = Project::new(&[
        ("infra/web/main.tf", &by_mode()),
        ("infra/network/main.tf", "variable \"cidr\" {}\n"),
        ("config/prod.tfvars", ROLLING),
        ("arm/templates/web.json", TEMPLATE),
        ("arm/parameters/prod.json", &parameters.to_string()),
    ]);
    for _ in ["without git", "with git"] {
        assert_eq!(
            failing(&project.check("")),
            json!(["arm/parameters/prod.json", "config/prod.tfvars"])
        );
        for path in ["config/prod.tfvars", "config", "infra/web/main.tf", "infra config", "infra"] {
            assert_eq!(failing(&project.check(path)), json!(["config/prod.tfvars"]), "{path}");
        }
        for path in ["arm/parameters/prod.json", "arm/templates/web.json"] {
            assert_eq!(
                failing(&project.check(path)),
                json!(["arm/parameters/prod.json"]),
                "{path}"
            );
        }
        project.write(".keep", project.path(".git").exists().to_string());
        project.commit();
    }
    assert_eq!(
        failing(&run_in(&project, "config", "check --format json prod.tfvars")),
        json!(["prod.tfvars"])
    );
}

#[test]
fn the_settings_list_environments() {
    let project = Project::new(&[
        ("web/main.tf", &by_mode()),
        ("all.tfvars", ROLLING),
        ("calm.vars", MANUAL),
    ]);
    let listed = |name, files| {
        format!("[[environments]]\nname = \"{name}\"\nroot = \"web\"\nfiles = {files}\n")
    };
    let dev = listed("dev", r#"["all.tfvars", "calm.vars"]"#);
    project.write("vmsslint.toml", &dev);
    assert_eq!(project.check("").status, 0);
    project.write("vmsslint.toml", dev.clone() + &listed("prod", r#"["all.tfvars"]"#));
    for path in ["", "web", "calm.vars", "all.tfvars"] {
        assert_eq!(failing(&project.check(path)), json!(["prod"]), "{path}");
    }
    project.write("web/new.tfvars", MANUAL);
    project.run("check").assert_prints("no environment has it");
    project.write("vmsslint.toml", listed("prod", r#"["gone.tfvars"]"#));
    project.check("").assert_refused("Cannot read `gone.tfvars`");
    project.write("vmsslint.toml", dev.replace("web", "wbe"));
    project.check("").assert_refused("the root `wbe` of the environment `dev` does not exist");
}

#[test]
fn opentofu_s_files_take_precedence() {
    let project = Project::new(&[("main.tf", VALID), ("main.tofu", &rolling())]);
    assert_eq!(project.check("").errors()[0]["file"], "main.tofu");
}

#[test]
fn a_unit_is_found_from_anywhere() {
    let project = terragrunt();
    for path in [
        "",
        "live",
        "live/prod/web",
        "live/prod/web/terragrunt.hcl",
        "live/prod/stage.hcl",
        "live/root.hcl",
        "modules",
        "modules/web",
        "modules/web/main.tf",
    ] {
        let run = project.check(path);
        assert_eq!(failing(&run), json!(["live/prod/web/terragrunt.hcl"]), "{path}");
        assert!(run.errors()[0]["related"].to_string().contains("live/prod/stage.hcl"));
    }
    assert_eq!(project.check("live/dev").status, 0);
    assert_eq!(
        failing(&run_in(&project, "live/prod/web", "check --format json")),
        json!(["terragrunt.hcl"])
    );
    assert_eq!(project.check(project.path("live").to_str().unwrap()).status, 1);
}

#[test]
fn naming_a_module_s_folder_lets_no_fix_edit_its_environments_elsewhere() {
    let (unit, values) = ("live/terragrunt.hcl", "envs/a.tfvars");
    let project = unit_of_web("inputs = { cache = \"readwrite\" }", &[]);
    let is_left_alone = |file: &str| {
        assert_eq!(failing(&project.check("web")), json!([file]));
        let run = project.run("fix web --review");
        assert!(run.err.contains("outside the named paths"), "{}{}", run.out, run.err);
        assert!(project.read(file).contains("readwrite"));
    };
    is_left_alone(unit);
    std::fs::remove_file(project.path(unit)).unwrap();
    project.write(values, "cache = \"readwrite\"\n");
    is_left_alone(values);
}

#[test]
fn a_named_module_is_compared_with_a_copy_of_itself() {
    let (project, old) = (terragrunt(), Project::new(&[("main.tf", &by_mode())]));
    let run = project.check(&format!("modules/web --before {}", old.path("").display()));
    assert_eq!((run.status, run.each("updates", "scale_set").len()), (0, 1), "{}", run.err);
}

#[test]
fn a_named_module_takes_no_variable_file_of_another() {
    let project = Project::new(&[
        ("a/main.tf", &by_mode()),
        ("a/envs/dev.tfvars", MANUAL),
        ("b/main.tf", &by_mode()),
        ("b/envs/prod.tfvars", ROLLING),
        ("stages/backend.tf", "terraform {\n  backend \"azurerm\" {}\n}\n"),
    ]);
    project.commit();
    for path in ["a", "a/main.tf", "a/envs/dev.tfvars"] {
        assert_eq!(project.check(path).each("inputs", "file"), ["a/envs/dev.tfvars", "a/main.tf"]);
    }
    project.write("stages/test.tfvars", ROLLING);
    assert_eq!(failing(&project.check("a/main.tf")), json!(["stages/test.tfvars"]));
}

#[test]
fn naming_a_file_that_a_function_reads_checks_its_readers() {
    for (name, text, value) in [
        ("config/web.yaml", "mode: Rolling\n", "yamldecode(file(\"../config/web.yaml\")).mode"),
        ("config/web.json", "{ \"mode\": \"Rolling\" }", "jsondecode(file(local.json)).mode"),
        ("web/modes/a", "Rolling", "file(one(fileset(path.module, \"modes/*\")))"),
    ] {
        let locals = "locals {\n  json = format(\"../%s/web.%s\", \"config\", \"json\")\n}\n";
        let main = with(&format!("upgrade_mode = {value}")) + locals;
        let project = Project::new(&[("web/main.tf", &main), ("db/main.tf", VALID), (name, text)]);
        project.write("config/other.yaml", "a: 1\n");
        project.commit();
        let run = project.check(name);
        assert_eq!((run.status, run.errors()), (1, project.check("").errors()), "{name}");
        assert_eq!(run.each("scale_sets", "file"), ["web/main.tf"]);
        project.check("config/other.yaml").assert_refused("is YAML");
    }
}

#[test]
fn a_computed_source_is_followed() {
    let call = "locals {\n  s = \"../modules/${local.kind}\"\n  kind = \"web\"\n}\n\
                module \"web\" {\n  source = local.s\n  mode   = \"Rolling\"\n}\n";
    let project = Project::new(&[("app/main.tofu", call), ("modules/web/main.tf", &by_mode())]);
    for path in ["", "app", "app/main.tofu"] {
        let run = project.check(path);
        assert_eq!((run.status, run.each("unchecked", "reason")), (1, vec![]), "{path}");
        assert_eq!(run.each("scale_sets", "name").len(), 1, "{path}");
    }
}

#[test]
fn a_change_to_a_unit_is_previewed() {
    let project = terragrunt();
    project.write("live/dev/web/terragrunt.hcl", unit("\"Automatic\""));
    let report = project.check("live/dev --before-ref HEAD").json();
    assert_eq!(report["updates"][0]["changes"][0]["setting"], "upgrade_mode");
    let old = terragrunt();
    let report =
        project.check(&format!("live/dev --before {}", old.path("live/dev").display())).json();
    assert_eq!(report["updates"][0]["changes"][0]["setting"], "upgrade_mode");
}

#[test]
fn a_fix_in_a_module_has_regard_for_the_units_that_were_not_named() {
    let group = "var.is_named ? var.cache : \"shop\"";
    let module = VALID.replace("\"ReadWrite\"", "var.cache").replace("\"shop\"", group)
        + "variable \"cache\" {\n  default = \"readwrite\"\n}\n"
        + "provider \"azurerm\" {\n  features {}\n}\n"
        + "variable \"is_named\" {\n  type    = bool\n  default = false\n}\n";
    let project = Project::new(&[("web/main.tf", &module)]);
    project.commit();
    assert!(project.run("fix web --diff").out.contains("\"ReadWrite\""));
    let unit = "terraform {\n  source = \"../web\"\n}\ninputs = {\n  is_named = true\n}\n";
    project.write("live/terragrunt.hcl", unit);
    project.run("fix web");
    assert_eq!(project.read("web/main.tf"), module);
}

#[test]
fn a_unit_reads_nothing_outside_its_repository_and_shows_no_secret() {
    let outside = Project::new(&[("stage.hcl", "locals {\n  mode = \"Private\"\n}\n")]);
    let project = terragrunt();
    let read = format!("read_terragrunt_config({:?}).locals.mode", outside.path("stage.hcl"));
    project.write("live/dev/web/terragrunt.hcl", unit(&read));
    assert!(!project.run("check live/dev").out.contains("Private"));

    project.write(
        "modules/web/main.tf",
        VALID.replace("\"Tr0ub4dor-and-3\"", "var.mode") + "variable \"mode\" {}\n",
    );
    project.write("live/prod/stage.hcl", "locals {\n  mode = \"tooweak\"\n}\n");
    let run = project.run("check live/prod");
    assert!(run.out.contains("stage.hcl") && !run.out.contains("tooweak"), "{}", run.out);
}

/// A unit `live` of a module that takes `word` as its password and `cache` for its disk.
fn unit_of_web(text: &str, more: &[(&str, &str)]) -> Project {
    let module =
        VALID.replace("\"Tr0ub4dor-and-3\"", "var.word").replace("\"ReadWrite\"", "var.cache")
            + "variable \"word\" {}\nvariable \"cache\" {\n  default = \"None\"\n}\n";
    let unit = format!("terraform {{\n  source = \"../web\"\n}}\n{text}\n");
    let project = Project::new(
        &[&[("web/main.tf", &*module), ("live/terragrunt.hcl", &*unit)], more].concat(),
    );
    project.commit();
    project
}

#[test]
fn a_password_is_masked_however_it_reaches_a_unit_s_inputs() {
    let files = [
        ("a.hcl", "locals {\n  mode = \"tooweak\"\n}\n"),
        ("b.hcl", "locals {\n  word = \"tooweak\"\n  all = { one = \"tooweak\" }\n}\n"),
        ("c.yaml", "prod:\n  word: tooweak\n"),
        ("d.yaml", "mode: tooweak\n"),
    ];
    let through =
        |value| format!("locals {{\n  l = {value}\n}}\ninputs = {{ word = local.l.mode }}");
    for text in [
        &*through("read_terragrunt_config(\"../a.hcl\").locals"),
        &*through("yamldecode(file(\"../d.yaml\"))"),
        &*through("{ mode = \"tooweak\" }"),
        "inputs = merge(read_terragrunt_config(\"../b.hcl\").locals, {})",
        "inputs = yamldecode(file(\"../c.yaml\")).prod",
        "include \"b\" {\n  path = \"../b.hcl\"\n}\ninputs = { word = include.b.locals.all.one }",
        "locals {\n  all = { word = \"tooweak\" }\n}\ninputs = local.all",
        "feature \"f\" {\n  default = \"tooweak\"\n}\ninputs = { word = feature.f.value }",
        "terraform {\n  extra_arguments \"a\" {\n    env_vars = { TF_VAR_word = \"tooweak\" }\n  }\n}",
    ] {
        let run = unit_of_web(text, &files).run("check");
        assert!(run.out.contains("*******") && !run.out.contains("tooweak"), "{}", run.out);
    }
}

#[test]
fn a_fix_has_regard_for_what_else_takes_a_unit_s_values() {
    let is_fixed = |text: &str, more: &[(&str, &str)]| {
        let diff = unit_of_web(text, more).run("fix --diff").out;
        diff.lines().any(|line| line.starts_with('+') && line.contains("ReadWrite"))
    };
    let local = "locals {\n  c = \"readwrite\"\n}\ninputs = { cache = local.c }\n";
    let state = |key| format!("{local}remote_state {{\n  config = {{ key = {key} }}\n}}");
    assert!(is_fixed(&state("path_relative_to_include()"), &[]));
    assert!(!is_fixed(&state("local.c"), &[]));

    let include = "include {\n  path = \"../root.hcl\"\n}\n";
    let remote = format!("{include}terraform {{\n  source = \"tfr:///a/b/c\"\n}}\n");
    assert!(is_fixed(include, &[("root.hcl", local)]));
    assert!(!is_fixed(include, &[("root.hcl", local), ("db/terragrunt.hcl", &remote)]));

    let (read, yaml) = ("yamldecode(file(\"../c.yaml\")).c", ("c.yaml", "c: readwrite\n"));
    let inputs = format!("inputs = {{ cache = {read} }}");
    let other = format!("resource \"a_b\" \"c\" {{\n  name = {read}\n}}\n");
    assert!(is_fixed(&inputs, &[yaml]));
    assert!(!is_fixed(&inputs, &[yaml, ("db/main.tf", &other)]));
}

#[test]
fn what_terragrunt_would_read_and_was_not_is_named() {
    let files = [("a/terragrunt.stack.hcl", ""), ("b/terragrunt.hcl.json", "{}")];
    let read = "read_terragrunt_config(\"gone.hcl\").locals.c";
    let unchecked = |value: &str, files: &[(&str, &str)]| {
        let text = format!("inputs = {{ cache = {value} }}");
        let mut names = unit_of_web(&text, files).check("").each("unchecked", "file");
        names.sort();
        names
    };
    assert_eq!(unchecked(read, &files), [files[0].0, files[1].0, "live/terragrunt.hcl"]);
    assert!(unchecked(&format!("try({read}, \"None\")"), &[]).is_empty());
}

#[test]
fn a_preview_tells_environments_of_one_base_name_apart() {
    let names = |project: Project| project.check("--before-ref HEAD").each("updates", "scale_set");
    assert!(names(terragrunt())[0].ends_with(" with live/dev/web/terragrunt.hcl"));
    let project = Project::new(&[
        ("main.tf", &by_mode()),
        ("dev/a.tfvars", MANUAL),
        ("prod/a.tfvars", MANUAL),
    ]);
    project.commit();
    assert!(names(project)[0].ends_with(" with dev/a.tfvars"));
}

#[test]
fn further_environments_without_a_scale_set_take_no_room() {
    let main = "variable \"n\" {}\nresource \"azurerm_subnet\" \"a\" {}\n\
                module \"web\" {\n  source = \"./web\"\n  count  = var.n\n}\n";
    let project = Project::new(&[("main.tf", main), ("web/main.tf", VALID), ("z.tfvars", "n = 1")]);
    (10..20).for_each(|at| project.write(&format!("e{at}.tfvars"), "n = 0"));
    let failing = failing(&project.check("")).to_string();
    assert!(failing.contains("e17") && !failing.contains("e18") && failing.contains("z.tfvars"));
}

#[test]
fn a_script_that_is_tried_as_a_path_is_no_missing_file() {
    let script = "custom_data = try(filebase64(local.a), base64encode(local.a))\n  admin_username";
    let main = VALID.replacen("admin_username", script, 1) + "locals {\n  a = \"cd\\nls\"\n}\n";
    assert!(Project::new(&[("main.tf", &main)]).check("").each("unchecked", "file").is_empty());
}
