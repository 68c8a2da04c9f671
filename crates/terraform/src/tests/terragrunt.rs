use std::path::Path;

use vmsslint_source::Layout;

use super::*;
use crate::eval::units;
use crate::project::Project;

const MODULE: &str = r#"
variable "a" {
  type    = any
  default = "default"
}
variable "b" {
  type    = any
  default = "default"
}
resource "t_t" "t" { v = [var.a, var.b] }
"#;
const SOURCE: &str = "terraform {\n  source = \"../../modules//m\"\n}\n";

/// A unit of the module with this text, beside more files.
fn unit(text: &str, more: &[(&str, &str)]) -> Reading {
    let text = format!("{SOURCE}{text}\n");
    project(&[&[("modules/m/main.tf", MODULE), ("live/prod/terragrunt.hcl", &text)], more].concat())
}

fn add_files(top: &Path, folder: &str, sources: &mut Sources) {
    for entry in std::fs::read_dir(top.join(folder)).unwrap().map(Result::unwrap) {
        let name = vmsslint_source::paths::join(folder, entry.file_name().to_str().unwrap());
        match entry.path().is_dir() {
            true => add_files(top, &name, sources),
            false => drop(sources.add(&name, &std::fs::read_to_string(entry.path()).unwrap())),
        }
    }
}

#[test]
fn inputs_are_those_that_terragrunt_renders() {
    let mut sources = Sources::default();
    add_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/oracle/units"), "", &mut sources);
    let all: Vec<_> = sources.ids().collect();
    let is_read = |name: &str| name.ends_with(".hcl") || name.ends_with(".tf");
    let given: Vec<_> = sources.ids().filter(|&id| is_read(&sources.file(id).name)).collect();
    let layout = Layout { working_directory: Some("/repo".into()), ..Layout::default() };
    let project =
        Project::new(&sources, &given, &all, Options { layout: &layout, ..Options::PLAIN });
    let rendered =
        crate::syntax::parse_json(&sources, project.at("rendered.json").unwrap()).unwrap();
    let units = units(&project);
    assert_eq!(units.len(), rendered.as_object().unwrap().members.len());
    for unit in units {
        let expected = rendered.get(&unit.folder).unwrap();
        assert_eq!(unit.source.as_deref(), expected.get("module").unwrap().as_str());
        let inputs = &expected.get("inputs").unwrap().as_object().unwrap().members;
        assert_eq!(unit.inputs.known.len(), inputs.len(), "{}", unit.folder);
        for (name, value) in inputs {
            let (_, found) = unit.inputs.known.iter().find(|it| it.0 == *name).unwrap();
            assert!(
                found.same(value),
                "{} {name}: {} is not {}",
                unit.folder,
                show(found),
                show(value)
            );
        }
        assert!(unit.notes.problems.is_empty(), "{:?}", unit.notes.problems);
    }
}

#[test]
fn a_unit_is_an_environment_of_its_source_and_its_values_lead_to_their_text() {
    let reading = unit("locals {\n  size = 3\n}\ninputs = {\n  a = local.size\n}", &[]);
    assert_eq!(reading.only().environment(), Some("live/prod/terragrunt.hcl"));
    assert_eq!(show(reading.v()), "[3, 'default']");
    assert_eq!(reading.root_text(&reading.v().as_list().unwrap()[0]), "size = 3");
    assert!(!reading.only().lacks_inputs && !reading.only().is_library);
}

#[test]
fn what_would_have_to_be_run_is_unknown() {
    let mocked = "dependency \"net\" {\n  mock_outputs = { id = \"mock\" }\n}\n";
    for (inputs, expected) in [
        ("{ a = dependency.net.outputs.id, b = 1 }", "[?dependency.net.outputs.id, 1]"),
        ("{ a = get_env(\"SIZE\", \"small\") }", "[!the environment variable SIZE, 'default']"),
        ("{ a = run_cmd(\"size\") }", "[!the result of run_cmd, 'default']"),
        ("merge({ a = 1 }, dependency.net.outputs, { b = 2 })", "[?dependency.net.outputs, 2]"),
        (
            "{ a = read_terragrunt_config(\"gone.hcl\"), b = 1 }",
            "[?an expression that cannot be evaluated, 1]",
        ),
    ] {
        assert_eq!(show(unit(&format!("{mocked}inputs = {inputs}"), &[]).v()), expected);
    }
}

#[test]
fn a_missing_include_or_source_is_named_and_leaves_no_default() {
    let reading = unit("include {\n  path = find_in_parent_folders()\n}\ninputs = { a = 1 }", &[]);
    assert_eq!(show(reading.v()), "[1, ?the inputs of an included file]");
    assert_eq!(reading.problems(), [ProblemKind::NotChecked]);
    for source in ["git::https://example.com/m.git//m?ref=1", "tfr:///a/b/c", "../gone"] {
        let text = format!("terraform {{\n  source = \"{source}\"\n}}\n");
        assert_eq!(project(&[("a/terragrunt.hcl", &text)]).problems(), [ProblemKind::NotChecked]);
    }
}

#[test]
fn variable_files_override_inputs() {
    let inputs = "inputs = { a = 1, b = 1 }";
    let [of_module, own] =
        [("modules/m/terraform.tfvars", "a = 2"), ("live/prod/terraform.tfvars", "b = 3")];
    assert_eq!(show(unit(inputs, &[of_module]).v()), "[2, 1]");
    assert_eq!(show(unit(inputs, &[of_module, own]).v()), "[1, 3]");
    let extra = |files: &str| {
        format!(
            "terraform {{\n  extra_arguments \"x\" {{\n    commands = [\"plan\"]\n    {files}\n  }}\n}}\n{inputs}"
        )
    };
    let file = [("live/eu.tfvars", "a = 4")];
    let optional =
        extra("optional_var_files = [\"${get_terragrunt_dir()}/../eu.tfvars\", \"gone\"]");
    assert_eq!(show(unit(&optional, &file).v()), "[4, 1]");
    let computed = unit(&extra("arguments = [\"-var-file=${get_env(\"A\")}.tfvars\"]"), &[]);
    assert!(computed.v().as_list().unwrap().iter().all(|it| !it.is_known()));
}

#[test]
fn a_variable_without_a_type_gets_a_string() {
    let module =
        module_with("variable \"a\" {}\nvariable \"b\" { type = list(number) }", "[var.a, var.b]");
    let reading = project(&[
        ("main.tf", &module),
        ("terragrunt.hcl", "inputs = { a = true, b = \"[1]\" }\n"),
    ]);
    assert_eq!(show(reading.v()), "['true', [1]]");
}

#[test]
fn generated_and_copied_files_are_parts_of_the_module() {
    let generate = r#"generate "p" {
  path     = "provider.tf"
  contents = <<EOF
provider "azurerm" {
  version         = "~> 3.0"
  subscription_id = "${get_env("ID")}"
}
EOF
}"#;
    let copied = ("live/prod/main_override.tf", "variable \"a\" {\n  default = 1\n}\n");
    let reading = unit(generate, &[copied]);
    assert_eq!(show(&reading.only().provider.constraints[0]), "'~> 3.0'");
    assert_eq!(show(reading.v()), "[1, 'default']");
}

#[test]
fn only_the_part_of_a_path_that_the_names_show_is_known() {
    let inputs = "inputs = { a = basename(get_terragrunt_dir()), b = basename(get_repo_root()) }";
    assert_eq!(show(unit(inputs, &[]).v()), "['prod', !the path of the project]");
}

#[test]
fn a_local_that_is_not_declared_fails_unless_it_is_tried() {
    let reading = unit("locals {\n  size = 3\n}\ninputs = { a = local.sise, b = 1 }", &[]);
    assert_eq!(reading.problems(), [ProblemKind::Evaluation]);
    assert_eq!(reading.sources.text(reading.only().problems[0].span), "local.sise");
    let reading = unit("inputs = { a = try(local.size, 2), b = true ? 1 : local.size }", &[]);
    assert_eq!((show(reading.v()), reading.problems()), ("[2, 1]".into(), vec![]));
    let reading = unit("inputs = { a = try(local.size, read_terragrunt_config(\"a.hcl\")) }", &[]);
    assert_eq!(reading.problems(), [ProblemKind::MissingFile]);
}

#[test]
fn files_that_read_each_other_end() {
    let reads = "locals {\n  x = read_terragrunt_config(\"a.hcl\")\n}\n";
    let reading = unit(&format!("{reads}inputs = local.x.locals"), &[("live/prod/a.hcl", reads)]);
    assert_eq!(reading.problems(), [ProblemKind::Evaluation]);
}
