//! What rewrites write, say and refuse.

use vmsslint_api::{File, Request, Severity, Target};

use super::{LEGACY, assert_has, first, legacy, rewritten, single};
use crate::analyze;

const OLD: &str = "azurerm_virtual_machine_scale_set.web";

/// The text after a rewrite, with single spaces, and the notes. It has to be free of errors.
fn outcome(request: &Request, to: Target) -> (String, String) {
    let (after, notes) = rewritten(request, to);
    let text: String = after.files.iter().map(|file| &*file.text).collect();
    let findings = analyze(&after).findings;
    let error = findings.iter().find(|finding| finding.severity == Severity::Error);
    assert!(error.is_none(), "{error:?}\n{text}");
    (text.split_whitespace().collect::<Vec<_>>().join(" "), notes)
}

fn with_output(expression: &str) -> Request {
    let mut request = single(LEGACY);
    request
        .files
        .push(File::new("out.tf", format!("output \"a\" {{\n  value = {expression}\n}}\n")));
    request
}

fn specialized(version: &str, more: &str) -> Request {
    let start = LEGACY.find("    publisher = \"Canonical\"").unwrap();
    let image = &LEGACY[start..LEGACY.find("\"latest\"").unwrap() + 8];
    let id = "id = \"/subscriptions/12345678-1234-9876-4563-123456789012/resourceGroups/a/providers\
        /Microsoft.Compute/galleries/b/images/c\"";
    let more = format!("{more}\n  lifecycle {{");
    let mut request = legacy(&[(image, id), ("~> 4.74", version), ("  lifecycle {", &more)]);
    request.options.assume.insert("os-state".into(), "specialized".into());
    request
}

#[test]
fn the_whole_text_is_as_expected_with_either_line_end() {
    let expected = [
        (Target::Uniform, include_str!("fixtures/uniform.tf")),
        (Target::Azapi, include_str!("fixtures/azapi.tf")),
    ];
    for (to, expected) in expected {
        for end in ["\n", "\r\n"] {
            let (after, _) = rewritten(&single(&LEGACY.replace('\n', end)), to);
            assert_eq!(after.files[0].text, expected.replace('\n', end));
        }
    }
}

#[test]
fn names_are_those_of_the_release() {
    let text = |version| outcome(&legacy(&[("~> 4.74", version)]), Target::Uniform).0;
    assert_has(&text("~> 5.0"), &["accelerated_networking_enabled = true"]);
    assert_has(&text("~> 1.44"), &["enable_accelerated_networking = true", "\"~> 2.47\""]);
}

#[test]
fn references_follow_in_every_file() {
    let request = with_output(&format!("[{OLD}[0].sku[0].capacity, \"${{{OLD}.1.id}}\"]"));
    let new = "azurerm_linux_virtual_machine_scale_set.web";
    let expected = format!("[{new}[0].instances, \"${{{new}.1.id}}\"]");
    assert_has(&outcome(&request, Target::Uniform).0, &[&expected]);
    assert_has(&outcome(&request, Target::Azapi).0, &["azapi_resource.web[0].body.sku.capacity"]);
    let group = with_output(&format!("{OLD}[0].resource_group_name"));
    let expected = "split(\"/\", azapi_resource.web[0].parent_id)[4]";
    assert_has(&outcome(&group, Target::Azapi).0, &[expected]);
}

#[test]
fn a_vhd_is_wrapped_in_an_image_for_each_instance() {
    let start = LEGACY.find("  storage_profile_image_reference").unwrap();
    let disks = &LEGACY[start..LEGACY.find("  dynamic").unwrap()];
    let vhd = "storage_profile_os_disk {\nname = \"os\"\nos_type = \"Linux\"\n\
        create_option = \"FromImage\"\nimage = \"https://a.blob.core.windows.net/b/c.vhd\"\n}\n";
    let (text, notes) = outcome(&legacy(&[(disks, vhd)]), Target::Uniform);
    assert_has(&text, &["= azurerm_image.web_vhd[count.index].id", "\"web_vhd\" { count = 2"]);
    assert_has(&notes, &["does not survive", "counterpart: `storage_profile_os_disk.name`."]);
    assert!(!text.contains("import {"));
}

#[test]
fn settings_that_vary_become_conditions() {
    let more = "var.mode\n priority = var.priority\n boot_diagnostics {\n enabled = var.boot\n \
        storage_uri = \"https://a.blob.core.windows.net\"\n}";
    let variables =
        "variable \"mode\" {}\nvariable \"priority\" {}\nvariable \"boot\" {}\nvariable";
    let request = legacy(&[("\"Manual\"", more), ("variable", variables)]);
    let parts = [
        "for_each = var.mode == \"Rolling\" ? [1] : []",
        "priority = var.priority == \"Low\" ? \"Spot\" : \"Regular\"",
        "for_each = coalesce(var.boot, true) ? [1] : []",
    ];
    assert_has(&outcome(&request, Target::Uniform).0, &parts);
}

#[test]
fn a_dynamic_block_that_dissolves_keeps_its_loop() {
    let dns = "dns_settings {\n        dns_servers = [\"10.0.0.4\"]\n      }";
    let looped = "dynamic \"dns_settings\" {\nfor_each = [[\"10.0.0.4\"]]\ncontent {\n\
        dns_servers = dns_settings.value\n}\n}";
    let expected = "dns_servers = one([for dns_settings in [[\"10.0.0.4\"]] : dns_settings])";
    assert_has(&outcome(&legacy(&[(dns, looped)]), Target::Uniform).0, &[expected]);
}

#[test]
fn an_empty_image_id_chooses_the_platform_image() {
    let id = "id = var.image\n publisher = \"Canonical\"";
    let input = "variable \"image\" {\n default = \"\"\n}\nvariable";
    let request = legacy(&[("publisher = \"Canonical\"", id), ("variable", input)]);
    let id = "var.image == \"\" ? null : var.image";
    let parts = [&*format!("source_image_id = {id}"), &format!("for_each = ({id}) == null ? [1]")];
    assert_has(&outcome(&request, Target::Uniform).0, &parts);
}

#[test]
fn a_name_that_is_taken_gives_way_and_comments_stay_aligned() {
    let mut request = single(LEGACY);
    let other = "resource \"azapi_resource\" \"web\" {}\n";
    let locals = |address: &str| {
        let gap = " ".repeat(address.len());
        format!("{other}locals {{\n  a = {address} # One.\n  b = 2{gap}# Two.\n}}\n")
    };
    request.files.push(File::new("more.tf", locals(OLD)));
    assert_eq!(rewritten(&request, Target::Azapi).0.files[1].text, locals("azapi_resource.web2"));
}

#[test]
fn flexible_is_offered_first_only_when_it_costs_nothing() {
    let best = |request: &Request| {
        let report = analyze(request);
        let finding = report.findings.iter().find(|it| it.rule.starts_with("specialized"));
        finding.unwrap().fixes[0].title.clone()
    };
    assert_has(&best(&specialized("~> 4.74", "")), &["orchestrated"]);
    assert_has(&best(&specialized("4.53.0", "")), &["azapi"]);
    let identity = specialized("~> 4.74", "identity {\n type = \"SystemAssigned\"\n}");
    assert_has(&best(&identity), &["azapi"]);
    for to in [Target::Flexible, Target::Azapi] {
        let (text, notes) = outcome(&identity, to);
        assert!(!text.contains("Tr0ub4dor") && !text.contains("moved {"));
        assert_has(&notes, &["`os_profile`", "does not survive"]);
    }
    assert_has(&outcome(&specialized("4.53.0", ""), Target::Flexible).0, &["\"~> 4.54\""]);
}

#[test]
fn a_child_module_or_an_old_terraform_gets_no_import_block() {
    let call = File::new("main.tf", "module \"a\" {\n  source = \"./a\"\n}\n");
    let child = super::project(vec![call, File::new("a/main.tf", LEGACY)]);
    let old = legacy(&[("terraform {", "terraform {\n  required_version = \"~> 1.5.0\"")]);
    for request in [child, old] {
        let (text, notes) = outcome(&request, Target::Uniform);
        assert!(!text.contains("import {") && notes.contains("terraform import"), "{notes}");
    }
}

#[test]
fn the_edits_do_not_repeat_a_password() {
    for to in [Target::Uniform, Target::Flexible, Target::Azapi] {
        let fix = first(&single(LEGACY), to).fix.unwrap();
        assert!(fix.edits.iter().all(|edit| !edit.text.contains("Tr0ub4dor")));
    }
}

#[test]
fn what_is_not_safe_is_refused_with_the_reason() {
    let principal = with_output(&format!("{OLD}[0].identity[0].principal_id"));
    let label = "name = \"ip\"\n public_ip_address_configuration {\n name = \"a\"\n \
        idle_timeout = 4\n domain_name_label = \"a-label-of-more-than-26-letters\"\n}";
    let cases = [
        (legacy(&[("name      = \"ip\"", label)]), Target::Flexible, "3 to 26"),
        (legacy(&[("/home/${var.user}/.ssh", "/root/.ssh")]), Target::Uniform, "SSH key"),
        (legacy(&[("tier ", "tear ")]), Target::Uniform, "`sku.tear` is no setting"),
        (legacy(&[("\"Manual\"", "\"Rolling\"")]), Target::Flexible, "health signal"),
        (legacy(&[("count ", "provider = azurerm.b\n count ")]), Target::Azapi, "`provider`"),
        (specialized("~> 4.74", ""), Target::Uniform, "specialized"),
        (principal, Target::Flexible, "`identity.principal_id` is read elsewhere"),
    ];
    for (request, to, reason) in cases {
        assert_has(&first(&request, to).refusal.unwrap_or_default(), &[reason]);
    }
}

#[test]
fn a_name_that_is_no_identifier_is_never_written_as_code() {
    let request = legacy(&[("scale_set\" \"web\"", "scale_set\" \"t://\"")]);
    let refusal = first(&request, Target::Uniform).refusal;
    assert_eq!(refusal.as_deref(), Some("Its name is not one that Terraform accepts."));
}
