use vmsslint_source::Presence;

use super::*;

const CHILD: &str = r#"
variable "size" { default = "small" }
variable "back" { default = null }
resource "a_b" "c" { v = var.size }
output "size" { value = var.size }
output "id" { value = a_b.c.id }
output "echo" { value = var.back }
"#;

fn calling(root: &str) -> Reading {
    project(&[("live/main.tf", root), ("modules/child/main.tf", CHILD)])
}

fn call(name: &str, arguments: &str) -> String {
    format!("module \"{name}\" {{\n  source = \"../modules/child\"\n  {arguments}\n}}\n")
}

#[test]
fn a_called_module_is_checked_through_its_caller() {
    let reading = calling(&call("m", "for_each = { k = \"large\" }\n size = each.value"));
    let resource = &reading.only().resources[0];
    assert_eq!((&*reading.only().root, &*resource.address), ("live/", "module.m[\"k\"].a_b.c"));
    assert_eq!(reading.root_text(reading.v()), "k = \"large\"");
}

#[test]
fn the_default_of_a_called_module_is_certain() {
    let reading = calling(&call("m", ""));
    assert_eq!((show(reading.v()).as_str(), reading.v().marks.defaulted), ("'small'", false));
}

#[test]
fn a_module_that_is_off_switches_its_resources_off() {
    assert_eq!(calling(&call("m", "count = 0")).only().resources[0].presence, Presence::Off);
}

#[test]
fn one_output_may_feed_another_input_of_the_same_module() {
    let root = module_with(&call("m", "back = module.m.size"), "[module.m.echo, module.m.id]");
    let reading = calling(&root);
    let value = reading.only().resources[0].body.get("v").unwrap();
    assert_eq!(show(value), "['small', !module.m.a_b.c.id]");
    assert_eq!(reading.problems(), []);
}

#[test]
fn a_remote_module_is_read_only_where_it_was_downloaded() {
    let root = ("main.tf", "module \"m\" {\n  source = \"git::https://token@host/x//sub\"\n}\n");
    let missing = project(&[root]);
    assert_eq!(missing.problems(), [ProblemKind::NotChecked]);
    assert!(missing.only().incomplete && !missing.only().problems[0].message.contains("token"));

    let manifest = r#"{"Modules": [{"Key": "m", "Dir": ".terraform/modules/elsewhere"}]}"#;
    let listed = project(&[
        root,
        (".terraform/modules/modules.json", manifest),
        (".terraform/modules/elsewhere/main.tf", CHILD),
    ]);
    assert_eq!(show(listed.v()), "'small'");
    assert_eq!(show(project(&[root, (".terraform/modules/m/sub/main.tf", CHILD)]).v()), "'small'");
}

#[test]
fn modules_that_call_each_other_are_still_checked() {
    let calls = |other: &str| format!("module \"m\" {{\n  source = \"../{other}\"\n}}\n{CHILD}");
    let reading = project(&[("a/main.tf", &calls("b")), ("b/main.tf", &calls("a"))]);
    assert_eq!(
        (reading.only().resources.len(), reading.problems()),
        (2, vec![ProblemKind::Evaluation])
    );
}

#[test]
fn the_provider_is_described_by_every_module_and_the_lock_file() {
    let root = call("m", "")
        + r#"
        terraform {
          required_providers {
            azure  = { source = "hashicorp/azurerm", version = "~> 4.0" }
            random = { version = "1" }
          }
        }
        provider "azurerm" { version = "< 5" }
    "#;
    let child = r#"
        terraform {
          required_providers { azurerm = ">= 3" }
        }
        moved {
          from = a_b.c
          to   = a_b.c[0]
        }
    "#;
    let lock = "provider \"registry.terraform.io/hashicorp/azurerm\" { version = \"4.1.0\" }\n";
    let reading = project(&[
        ("live/main.tf", &root),
        ("live/.terraform.lock.hcl", lock),
        ("modules/child/main.tf", child),
    ]);
    let Configuration { provider, moved, .. } = reading.only();
    assert_eq!(
        provider.constraints.iter().map(show).collect::<Vec<_>>(),
        ["'~> 4.0'", "'< 5'", "'>= 3'"]
    );
    assert_eq!(reading.root_text(&provider.constraints[0]), "version = \"~> 4.0\"");
    assert_eq!(provider.locked.as_ref().unwrap().as_str(), Some("4.1.0"));
    assert_eq!(provider.blocks.len(), 1);
    assert_eq!((&*moved[0].from, &*moved[0].to), ("module.m.a_b.c", "module.m.a_b.c[0]"));
}

#[test]
fn a_source_may_be_computed_and_its_module_is_then_no_root() {
    let main = "variable \"kind\" {}\nlocals {\n  s = \"./${var.kind}\"\n}\n\
                module \"m\" {\n  source = local.s\n  a = 2\n}\n";
    let called = module_with("variable \"a\" {}", "var.a");
    let reading = project(&[
        ("main.tofu", main),
        ("terraform.tfvars", "kind = \"web\""),
        ("web/main.tofu", &called),
    ]);
    assert_eq!((show(reading.v()), reading.problems()), ("2".into(), vec![]));
    assert_eq!(project(&[("main.tofu", main)]).problems(), [ProblemKind::NotChecked]);
}
