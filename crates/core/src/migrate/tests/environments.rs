//! A rewrite is written for every environment, caller and instance, and judged in each.

use vmsslint_api::{File, Request, Target};

use super::{LEGACY, assert_has, first, legacy, project, rewritten, single};
use crate::analyze;

const MODE: &str = "  upgrade_policy_mode =";
const DISK: &str = "managed_disk_type = \"Standard_LRS\"";
const CACHED: (&str, &str) = (DISK, "managed_disk_type = \"Standard_LRS\"\ncaching = \"None\"");
const PRIORITY: (&str, &str) = (MODE, "priority = var.it\nupgrade_policy_mode =");
const INPUT: (&str, &str) = ("variable", "variable \"it\" {}\nvariable");
const GALLERY: &str = "/subscriptions/12345678-1234-9876-4563-123456789012/resourceGroups/a\
    /providers/Microsoft.Compute/galleries/b/images";

/// The fixture with changes that read `var.it`, and the values of that in two environments.
fn deployed(changes: &[(&str, &str)], dev: &str, prod: &str) -> Request {
    let mut request = legacy(&[&[INPUT, CACHED], changes].concat());
    for (name, value) in [("dev.tfvars", dev), ("prod.tfvars", prod)] {
        request.files.push(File::new(name, format!("it = {value}\n")));
    }
    request
}

fn with_images(dev: &str, prod: &str) -> Request {
    let start = LEGACY.find("publisher = \"Canonical\"").unwrap();
    let image = &LEGACY[start..LEGACY.find("\"latest\"").unwrap() + 8];
    deployed(&[(image, "id = var.it")], &format!("\"{dev}\""), &format!("\"{prod}\""))
}

fn line_with<'n>(notes: &'n str, part: &str) -> &'n str {
    notes.lines().find(|line| line.contains(part)).unwrap_or_else(|| panic!("{notes}"))
}

#[test]
fn the_environment_that_is_replaced_is_named_whichever_comes_first() {
    for (dev, prod, low, regular) in [
        ("\"Regular\"", "\"Low\"", "prod.tfvars", "dev.tfvars"),
        ("\"low\"", "null", "dev.tfvars", "prod.tfvars"),
    ] {
        let (after, notes) = rewritten(&deployed(&[PRIORITY], dev, prod), Target::Uniform);
        assert_has(line_with(&notes, low), &["does not survive", "`priority`"]);
        assert_has(line_with(&notes, regular), &["survives"]);
        assert_has(&after.files[0].text, &["import {"]);
        assert_eq!(after.files[0].text.contains("lower(var.it)"), dev == "\"low\"");
    }
}

#[test]
fn each_instance_and_caller_is_judged() {
    let priority = "priority = count.index == 1 ? \"Low\" : \"Regular\"\nupgrade_policy_mode =";
    let (_, notes) = rewritten(&legacy(&[CACHED, (MODE, priority)]), Target::Uniform);
    assert_has(line_with(&notes, "web[1]"), &["does not survive"]);
    assert_has(line_with(&notes, "web[0]"), &["survives"]);

    let module = legacy(&[INPUT, CACHED, PRIORITY]).files.remove(0).text;
    let call = |name, value| format!("module \"{name}\" {{\nsource = \"./m\"\nit = {value}\n}}\n");
    let calls = call("front", "\"Regular\"") + &call("batch", "\"Low\"");
    let request = project(vec![File::new("main.tf", calls), File::new("m/main.tf", module)]);
    let (_, notes) = rewritten(&request, Target::Uniform);
    assert!(notes.starts_with("Terraform replaces the live scale set"), "{notes}");
    assert_has(line_with(&notes, "module.batch"), &["After a handover", "does not survive"]);
    assert_has(line_with(&notes, "module.front"), &["After a handover", "is kept"]);
}

#[test]
fn the_verdict_is_what_the_preview_of_the_result_says() {
    let requests = [single(LEGACY), deployed(&[PRIORITY], "\"Regular\"", "\"Low\"")];
    for request in &requests {
        for to in [Target::Uniform, Target::Flexible, Target::Azapi] {
            let (mut after, notes) = rewritten(request, to);
            after.before = request.files.clone();
            for update in analyze(&after).updates.unwrap() {
                assert_has(&notes, &[&update.summary]);
            }
        }
    }
    let (_, notes) = rewritten(&requests[0], Target::Uniform);
    assert!(notes.contains("`os_disk.caching` reimages") && !notes.contains("survives"), "{notes}");
}

#[test]
fn what_is_wrong_for_one_environment_is_refused_by_its_name() {
    let mut states = with_images(&format!("{GALLERY}/plain"), &format!("{GALLERY}/kept"));
    states.options.assume.insert("os-state:kept".into(), "specialized".into());
    let mode = deployed(&[("\"Manual\"", "var.it")], "\"Manual\"", "\"Rolling\"");
    let disk = "storage_profile_data_disk {\nlun = 0\ncreate_option = \"Empty\"\n\
        managed_disk_type = \"Standard_LRS\"\ndisk_size_gb = var.it\n}\n  lifecycle {";
    let size = deployed(&[("  lifecycle {", disk)], "32", "null");
    let guard = ("  lifecycle {", "  lifecycle {\nprevent_destroy = true");
    let guarded = deployed(&[PRIORITY, guard], "\"Regular\"", "\"Low\"");
    let word = deployed(&[("\"Manual\"", "var.it")], "\"Manual\"", "\"automatic\"");
    for (request, to, reason) in [
        (&word, Target::Uniform, "does not take"),
        (&states, Target::Azapi, "specialized"),
        (&mode, Target::Flexible, "health signal"),
        (&size, Target::Uniform, "disk_size_gb"),
        (&guarded, Target::Uniform, "refused"),
    ] {
        assert_has(&first(request, to).refusal.unwrap_or_default(), &["prod.tfvars", reason]);
    }
    let fixes = analyze(&states).findings.into_iter().flat_map(|finding| finding.fixes);
    assert_eq!(fixes.filter(|fix| fix.title.starts_with("Rewrite")).count(), 0);
}

#[test]
fn a_value_that_is_null_in_one_environment_keeps_its_default() {
    let flag = ("    ssh_keys {", "disable_password_authentication = var.it\nssh_keys {");
    let (after, _) = rewritten(&deployed(&[flag], "true", "null"), Target::Uniform);
    assert_has(&after.files[0].text, &["coalesce(var.it, false)"]);
}

#[test]
fn environments_that_a_chosen_file_leaves_out_are_judged_too() {
    let mut request = deployed(&[PRIORITY], "\"Regular\"", "\"Low\"");
    request.options.value_files.push("dev.tfvars".into());
    assert_has(
        line_with(&rewritten(&request, Target::Uniform).1, "prod.tfvars"),
        &["does not survive"],
    );
}
