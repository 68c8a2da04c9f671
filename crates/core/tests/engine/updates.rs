use vmsslint_api::{Effect, File, Level, Mode, Report, Request, Safety, Severity};

use vmsslint_core::analyze;
use vmsslint_rules::rule::{Base, Example};

pub(crate) const ADDRESS: &str = "azurerm_linux_virtual_machine_scale_set.this";

pub(crate) fn text(base: Base, text: &'static str) -> String {
    Example::passes(base, text).info().files.remove(0).text
}

pub(crate) fn request(before: &[(&str, &str)], after: &[(&str, &str)]) -> Request {
    let files = |all: &[(&str, &str)]| all.iter().map(|it| File::new(it.0, it.1)).collect();
    let mut request = Request::new(files(after));
    request.before = files(before);
    request
}

pub(crate) fn compared(before: &str, after: &str) -> Report {
    analyze(&request(&[("old", before)], &[("new", after)]))
}

/// Each change as its setting and effect, with a question mark when it is not certain.
pub(crate) fn listed(report: &Report) -> Vec<String> {
    let changes = report.updates.iter().flatten().flat_map(|update| &update.changes);
    let mark = |certain| if certain { "" } else { "?" };
    changes.map(|it| format!("{} {:?}{}", it.setting, it.effect, mark(it.certain))).collect()
}

pub(crate) fn changes(base: Base, before: &'static str, after: &'static str) -> Vec<String> {
    listed(&compared(&text(base, before), &text(base, after)))
}

pub(crate) fn rules(report: &Report) -> Vec<&str> {
    let grave = report.findings.iter().filter(|finding| finding.severity <= Severity::Warning);
    grave.map(|finding| &*finding.rule).collect()
}

#[test]
fn order_case_defaults_and_equal_unknowns_are_no_changes() {
    for (base, before, after) in [
        (Base::Linux, r#"zones = ["1", "2"]"#, r#"zones = [2, 1]"#),
        (Base::Linux, "", "location = \"West Europe\"\nzone_balance = false\nmax_bid_price = -1"),
        (Base::Linux, "", "computer_name_prefix = \"example\"\nupgrade_mode = \"Manual\""),
        (Base::Linux, "sku = lower(var.size)", "sku = lower( var.size )"),
        (Base::Linux, "max_bid_price = 0.5", r#"max_bid_price = "0.500""#),
        (Base::Linux, "platform_fault_domain_count = 3", ""),
        (Base::Arm, "", r#""sku.capacity": "2", "properties.overprovision": true"#),
    ] {
        assert_eq!(changes(base, before, after), [""; 0], "{after}");
    }
}

#[test]
fn unknowns_that_differ_may_change() {
    assert_eq!(changes(Base::Linux, "sku = var.a", "sku = var.b"), ["sku Reimages?"]);
}

#[test]
fn the_effect_of_custom_data_depends_on_resource_and_mode() {
    let data = |base, lines: &'static str| {
        let before = text(base, lines);
        let report = compared(&before, &before.replace("a=1", "a=2"));
        let note = report.scale_sets[0].notes[0].contains("reimages every instance");
        (report.updates.unwrap()[0].changes[0].effect, note)
    };
    let (wipes, spares) = ((Effect::Reimages, true), (Effect::NewInstancesOnly, false));
    assert_eq!(data(Base::Linux, r#"custom_data = base64encode("a=1")"#), wipes);
    let rolling = "custom_data = base64encode(\"a=1\")\nupgrade_mode = \"Rolling\"";
    assert_eq!(data(Base::Linux, rolling), spares);
    assert_eq!(data(Base::Legacy, "os_profile {\n  custom_data = \"a=1\"\n}"), spares);
    assert_eq!(data(Base::Arm, r#""vm.osProfile.customData": "[base64('a=1')]""#), spares);
}

#[test]
fn ignored_changes_are_none() {
    let after =
        "instances = 1\nsku = \"Standard_D4s_v5\"\nlifecycle {\n  ignore_changes = [sku]\n}";
    assert_eq!(changes(Base::Linux, "", after), ["instances DeletesInstances"]);
}

#[test]
fn replacement_depends_on_the_release() {
    let effect = |release| {
        let before = text(Base::Linux, r#"zones = ["1"]"#).replace("~> 4.74", release);
        listed(&compared(&before, &before.replace(r#"["1"]"#, r#"["1", "2"]"#)))
    };
    assert_eq!(effect("4.2.0"), ["zones Replaces"]);
    assert_eq!(effect("4.3.0"), ["zones InPlace"]);
}

#[test]
fn a_new_block_replaces_when_an_attribute_in_it_does() {
    let plain = "data_disk {\n  lun = 0\n  storage_account_type = \"Standard_LRS\"\n}";
    assert_eq!(changes(Base::Linux, "", plain), ["data_disk Reimages"]);
    let encrypted = "data_disk {\n  lun = 0\n  disk_encryption_set_id = \"/a\"\n}";
    assert_eq!(changes(Base::Linux, "", encrypted), ["data_disk Replaces"]);
    assert_eq!(changes(Base::Linux, encrypted, ""), ["data_disk Replaces"]);
}

#[test]
fn a_new_key_is_one_change_which_replaces_only_the_legacy_resource() {
    let effects = |base| {
        let before = text(base, "").replace(r#"file("~/.ssh/id_rsa.pub")"#, r#""ssh-rsa A""#);
        listed(&compared(&before, &before.replace("ssh-rsa A", "ssh-rsa B")))
    };
    assert_eq!(effects(Base::Linux), ["admin_ssh_key.public_key NewInstancesOnly"]);
    assert_eq!(effects(Base::Legacy), ["ssh_keys.key_data Replaces"]);
}

#[test]
fn an_update_resets_the_number_of_an_autoscaled_set() {
    let autoscale = format!(
        "resource \"azurerm_monitor_autoscale_setting\" \"a\" {{\n target_resource_id = {ADDRESS}.id\n}}"
    );
    let (before, after) =
        (text(Base::Linux, "") + &autoscale, text(Base::Linux, "tags = { a = 1 }"));
    assert_eq!(listed(&compared(&before, &before)), [""; 0]);
    let report = compared(&before, &(after + &autoscale));
    assert_eq!(listed(&report), ["instances DeletesInstances?", "tags InPlace"]);
}

#[test]
fn a_separate_extension_counts_for_its_scale_set() {
    const EXTENSION: &str = "azurerm_virtual_machine_scale_set_extension";
    let before = text(Base::Linux, "");
    let after = format!(
        "{before}resource \"{EXTENSION}\" \"a\" {{\n name = \"a\"\n \
         virtual_machine_scale_set_id = {ADDRESS}.id\n}}"
    );
    assert_eq!(listed(&compared(&before, &after)), [format!("{EXTENSION}.a NewInstancesOnly")]);
    assert_eq!(listed(&compared(&after, &after)), [""; 0]);
}

#[test]
fn a_new_address_replaces_unless_it_is_moved() {
    let before = text(Base::Linux, "lifecycle {\n  prevent_destroy = true\n}");
    let after = before.replace("\"this\"", "\"web\"");
    let report = compared(&before, &after);
    assert_eq!(rules(&report), ["change-replaces-scale-set"]);
    let moved =
        vmsslint_core::apply_fix(&[File::new("new", after)], &report.findings[0].fixes[0]).unwrap();
    assert_eq!(listed(&compared(&before, &moved[0].text)), [""; 0]);
}

#[test]
fn a_scale_set_that_goes_is_destroyed_unless_it_is_forgotten() {
    let before = text(Base::Linux, "");
    assert_eq!(listed(&compared(&before, "locals {}")), [format!("{ADDRESS} Destroys")]);
    assert_eq!(listed(&compared("locals {}", &before)), [format!("{ADDRESS} Creates")]);
    let removed =
        format!("removed {{\n from = {ADDRESS}\n lifecycle {{\n destroy = false\n }}\n}}");
    assert_eq!(listed(&compared(&before, &removed)), [""; 0]);
}

#[test]
fn folders_and_environments_are_paired() {
    let main = text(Base::Linux, "instances = var.n") + "variable \"n\" {}\n";
    let side = |folder: &str, prod: &str| {
        let names = ["main.tf", "dev.tfvars", "prod.tfvars"].map(|name| format!("{folder}{name}"));
        names
            .iter()
            .zip([&*main, "n = 1", prod])
            .map(|(name, text)| File::new(name, text))
            .collect()
    };
    let mut request = Request::new(side("new/app/", "n = 4"));
    (request.before, request.options.mode) = (side("old/", "n = 5"), Mode::Project);
    assert_eq!(listed(&analyze(&request)), ["instances DeletesInstances"]);
}

#[test]
fn what_azure_fills_in_or_withholds_is_no_change() {
    let live = r#"{"name": "example", "location": "westeurope", "provisioningState": "Succeeded",
        "type": "Microsoft.Compute/virtualMachineScaleSets", "platformFaultDomainCount": 5,
        "sku": {"name": "Standard_D2s_v5", "capacity": 3, "tier": "Standard"},
        "overprovision": true, "singlePlacementGroup": true, "upgradePolicy": {"mode": "Manual"},
        "virtualMachineProfile": {
          "osProfile": {"adminUsername": "azureuser", "computerNamePrefix": "example",
            "customData": null, "linuxConfiguration": {"disablePasswordAuthentication": true,
              "ssh": {"publicKeys": [
                {"path": "/home/azureuser/.ssh/authorized_keys", "keyData": "ssh-rsa A"}]}}},
          "storageProfile": {
            "imageReference": {"publisher": "canonical", "offer": "0001-com-ubuntu-server-jammy",
              "sku": "22_04-lts-gen2", "version": "latest"},
            "osDisk": {"createOption": "FromImage", "caching": "ReadWrite", "diskSizeGb": 30,
              "osType": "Linux", "managedDisk": {"storageAccountType": "StandardSSD_LRS"}}},
          "networkProfile": {"networkInterfaceConfigurations": [{"name": "nic", "primary": true,
            "ipConfigurations": [{"name": "ip", "primary": true, "subnet": {"id": "/a"}}]}]}}}"#;
    for after in [text(Base::Linux, r#"custom_data = base64encode("a")"#), text(Base::Arm, "")] {
        let report = compared(live, &after);
        let mut certain = listed(&report);
        certain.retain(|change| !change.ends_with('?'));
        assert!(
            matches!(&certain[..], [only] if only.ends_with("DeletesInstances")),
            "{certain:?}"
        );
        assert_eq!(rules(&report), ["change-deletes-instances"]);
    }
}

#[test]
fn no_secret_is_repeated() {
    let before = text(Base::Windows, r#"admin_password = "Old-secret-17!""#);
    let report = compared(&before, &before.replace("Old-secret", "New-secret"));
    assert_eq!(listed(&report), ["admin_password Replaces"]);
    assert!(!format!("{report:?}").contains("-secret-17"));
}

#[test]
fn new_only_leaves_what_the_change_brings() {
    let before = text(Base::Linux, r#"custom_data = "not base64!""#);
    let after = format!("\n\n{}", before.replace("= 2\n", "= 1\n"));
    let mut request = request(&[("old", &before)], &[("new", &after)]);
    assert!(rules(&analyze(&request)).contains(&"custom-data-not-base64"));
    request.options.new_only = true;
    assert_eq!(rules(&analyze(&request)), ["change-deletes-instances"]);
}

#[test]
fn a_fix_that_needs_review_says_that_it_replaces() {
    let report =
        analyze(&request(&[], &[("new", &text(Base::Linux, r#"upgrade_mode = "Rolling""#))]));
    let mut fixes = report.findings.iter().flat_map(|finding| &finding.fixes);
    let fix = fixes.find(|fix| fix.title.contains("Manual")).unwrap();
    assert!(fix.safety > Safety::Safe && fix.notes.concat().contains("replac"), "{fix:?}");
}

#[test]
fn a_fix_that_reimages_is_safe_only_if_the_old_text_cannot_be_running() {
    let fix = |value: &str, more: &str| {
        let text = text(Base::Linux, "custom_data = VALUE").replace("VALUE", value) + more;
        let report = analyze(&request(&[], &[("new", &text)]));
        let mut fixes = report.findings.into_iter().flat_map(|finding| finding.fixes);
        fixes.find(|fix| fix.title.contains("base64")).unwrap()
    };
    assert_eq!(fix("\"not base64!\"", "").safety, Safety::Safe);
    // A value from elsewhere may have taken the default's place.
    let doubtful =
        fix("var.a", "variable \"a\" {\n  default = \"not base64!\"\n}\nvariable \"b\" {}\n");
    assert!(
        doubtful.safety == Safety::Review && doubtful.notes.concat().contains("reimag"),
        "{doubtful:?}"
    );
}

#[test]
fn a_plan_is_previewed_on_its_own_and_has_no_fixes() {
    let plan = r#"{"format_version": "1.2", "resource_changes": [{"address": "ADDRESS",
        "mode": "managed", "type": "azurerm_linux_virtual_machine_scale_set", "name": "this",
        "change": {"actions": ["delete", "create"],
          "before": {"name": "a", "license_type": "old-secret", "zone_balance": true},
          "after": {"name": "a", "license_type": "new-secret", "zone_balance": false},
          "before_sensitive": {}, "after_sensitive": {"license_type": true}}}]}"#;
    let previewed =
        |plan: &str| analyze(&request(&[], &[("plan", &plan.replace("ADDRESS", ADDRESS))]));
    let report = previewed(plan);
    assert_eq!(listed(&report), ["zone_balance Replaces", "license_type InPlace"]);
    assert!(!report.findings.is_empty() && !format!("{report:?}").contains("-secret"));
    for finding in &report.findings {
        assert!(finding.fixes.is_empty() && finding.resource.as_deref() == Some(ADDRESS));
    }
    let in_place = previewed(&plan.replace(r#""delete", "create""#, r#""update""#));
    assert!(!listed(&in_place).concat().contains("Replaces"));
}

#[test]
fn a_silenced_error_still_keeps_the_replacement_from_being_created() {
    let before = text(Base::Linux, r#"upgrade_mode = "Rolling""#);
    let after = text(Base::Linux, "computer_name_prefix = \"web\"\nupgrade_mode = \"Rolling\"");
    let faults = ["rolling-without-health-signal", "rolling-policy-missing"];
    let header = "resource \"azurerm_linux";
    let ignored =
        after.replace(header, &format!("# vmsslint-ignore: {}\n{header}", faults.join(", ")));
    assert_eq!(rules(&compared(&before, &ignored)), ["replacement-cannot-be-created"]);

    let mut off = request(&[("old", &before)], &[("new", &after)]);
    off.options.rules.extend(faults.map(|rule| (rule.to_owned(), Level::Off)));
    assert_eq!(rules(&analyze(&off)), ["replacement-cannot-be-created"]);
}
