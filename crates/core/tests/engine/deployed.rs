//! An update is the request laid over what is deployed.

use serde_json::{Value, json};
use vmsslint_core::{Effect, Mode, Report, Severity, UncheckedKind, analyze};
use vmsslint_rules::rule::Base;

use crate::updates::{ADDRESS, changes, compared, listed, request, rules, text};

/// A scale set as a request, with a password and a managed image.
fn sent() -> Value {
    json!({
        "type": "Microsoft.Compute/virtualMachineScaleSets", "apiVersion": "2024-07-01",
        "name": "web", "location": "westeurope",
        "sku": { "name": "Standard_D2s_v5", "capacity": 2 },
        "properties": {
            "upgradePolicy": { "mode": "Manual" }, "singlePlacementGroup": false,
            "virtualMachineProfile": {
                "osProfile": { "adminUsername": "operator1", "computerNamePrefix": "web" },
                "storageProfile": {
                    "osDisk": { "createOption": "FromImage" },
                    "imageReference": { "id":
                        "/subscriptions/1/resourceGroups/a/providers/Microsoft.Compute/images/app" }
                },
                "networkProfile": { "networkInterfaceConfigurations": [{ "name": "a", "properties": {
                    "primary": true,
                    "ipConfigurations": [{ "name": "a", "properties": { "subnet": { "id":
                        "/subscriptions/1/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/a/subnets/a"
                    } } }]
                } }] }
            }
        }
    })
}

/// The report on an edited request, against the scale set as Azure shows it.
fn updated(edit: impl FnOnce(&mut Value)) -> Report {
    let (mut live, mut request) = (sent(), sent());
    live["properties"]["provisioningState"] = "Succeeded".into();
    live["properties"]["resiliencyPolicy"] =
        json!({ "resilientVMCreationPolicy": { "enabled": true } });
    let storage = &mut request["properties"]["virtualMachineProfile"]["storageProfile"];
    storage.as_object_mut().unwrap().remove("imageReference");
    edit(&mut request);
    compared(&live.to_string(), &request.to_string())
}

#[test]
fn what_a_request_omits_is_neither_missing_nor_changed() {
    let report = updated(|request| {
        request["properties"]["singlePlacementGroup"] = Value::Null;
        // The deployed `resiliencyPolicy` is newer than this.
        request["apiVersion"] = "2021-07-01".into();
    });
    assert_eq!((rules(&report), listed(&report)), (vec![], vec![]));
    assert_eq!(report.updates.unwrap()[0].summary, "Nothing changes.");
}

#[test]
fn another_scale_set_inherits_nothing() {
    let report = updated(|request| request["name"] = "api".into());
    assert!(rules(&report).contains(&"image-source-missing"));
}

#[test]
fn a_request_can_conflict_with_what_is_deployed_and_no_fix_edits_that() {
    let report = updated(|request| {
        request["properties"]["virtualMachineProfile"]["securityProfile"] =
            json!({ "securityType": "TrustedLaunch" });
    });
    assert_eq!(rules(&report), ["image-lacks-security-type"]);
    let fixes = report.findings.iter().flat_map(|finding| &finding.fixes);
    assert!(fixes.flat_map(|fix| &fix.edits).all(|edit| edit.file == "new"));
}

#[test]
fn deleting_a_setting_from_a_template_does_not_undo_it() {
    let before = r#""properties.singlePlacementGroup": false, "tags.team": "web""#;
    assert_eq!(changes(Base::Arm, before, ""), ["singlePlacementGroup NotApplied", "tags InPlace"]);
}

#[test]
fn a_secret_that_azure_withholds_is_named_as_not_compared() {
    let report = updated(|request| {
        request["properties"]["virtualMachineProfile"]["osProfile"]["customData"] = "YQ==".into();
    });
    assert!(report.updates.unwrap()[0].summary.starts_with("No change was found"));
    let [only] = &report.unchecked[..] else { panic!("{:?}", report.unchecked) };
    assert_eq!(only.kind, UncheckedKind::Value);
    assert!(only.reason.starts_with("`osProfile.customData` could not be compared"));
}

#[test]
fn a_file_that_was_not_read_is_named_as_not_compared() {
    for value in [r#"filebase64("init.yaml")"#, "base64encode(data.http.init.response_body)"] {
        let both = text(Base::Linux, "custom_data = VALUE").replace("VALUE", value);
        let summary =
            compared(&both, &both.replace("= 2\n", "= 3\n")).updates.unwrap().remove(0).summary;
        assert_eq!(summary, "The changes found are in place. `custom_data` could not be compared.");
    }
}

#[test]
fn azure_refuses_some_changes_and_accepts_their_neighbours() {
    let severity = |base, setting: &str, old: &str, new: &str| {
        let side = |value| match base {
            Base::Arm => text(base, ARM).replace(setting, value),
            _ => text(base, r#"sku = "VALUE""#).replace("VALUE", value),
        };
        let report = compared(&side(old), &side(new));
        let refusal = report.findings.iter().find(|it| it.rule == "immutable-setting-changed");
        refusal.map(|finding| finding.severity)
    };
    const ARM: &str = r#""vm.priority": "Regular",
        "vm.storageProfile.osDisk.diffDiskSettings": { "option": "Local", "placement": "CacheDisk" },
        "vm.extensionProfile.extensions.0": { "name": "setup",
          "properties": { "publisher": "Contoso", "type": "Setup", "typeHandlerVersion": "1.0" } }"#;
    let (error, warning) = (Some(Severity::Error), Some(Severity::Warning));
    for (base, setting, old, new, expected) in [
        (Base::Arm, "Regular", "Regular", "Spot", error),
        (Base::Arm, "Setup", "Setup", "Other", error),
        (Base::Arm, "setup", "setup", "other", None),
        (Base::Arm, "CacheDisk", "CacheDisk", "ResourceDisk", None),
        (Base::Arm, "jammy", "focal", "jammy", None),
        (Base::Windows, "", "Standard_D2s_v3", "Standard_D2s_v5", warning),
        (Base::Windows, "", "Standard_D2s_v3", "Standard_D2ds_v5", None),
        (Base::Linux, "", "Standard_D2s_v3", "Standard_D2s_v5", None),
        (Base::Linux, "", "Standard_D2s_v5", "Standard_D2s_v6", warning),
        (Base::Linux, "", "Standard_D2s_v5", "Standard_D2ps_v5", warning),
    ] {
        assert_eq!(severity(base, setting, old, new), expected, "{old} to {new}");
    }
}

/// The scale set of [`Base::Linux`] and [`Base::Arm`] as Azure shows it, with more settings.
fn running(more: &'static str) -> String {
    let template: Value = serde_json::from_str(&text(Base::Arm, more)).unwrap();
    let mut set = template["resources"][0].clone();
    set["id"] = "/subscriptions/1/resourceGroups/example/providers/Microsoft.Compute/virtualMachineScaleSets/example".into();
    set["properties"]["provisioningState"] = "Succeeded".into();
    set["properties"]["virtualMachineProfile"]["storageProfile"]["osDisk"]["caching"] =
        "ReadWrite".into();
    let network = &mut set["properties"]["virtualMachineProfile"]["networkProfile"];
    let interface = &mut network["networkInterfaceConfigurations"][0]["properties"];
    interface["ipConfigurations"][0]["properties"]["primary"] = true.into();
    set.to_string()
        .replace("[parameters('subnetId')]", "/a")
        .replace("[parameters('credential')]", "ssh-rsa A")
}

/// The scale set of [`Base::Linux`] in the resource group of [`running`].
fn managed(group: &str) -> String {
    text(Base::Linux, r#"resource_group_name = "GROUP""#).replace("GROUP", group)
}

#[test]
fn what_a_running_scale_set_was_given_is_removed_by_a_configuration_without_it() {
    let found = |more, after: &str| {
        let plain = listed(&compared(&running(""), after));
        let mut all = listed(&compared(&running(more), after));
        all.retain(|change| !plain.contains(change));
        all
    };
    let pool = r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties":
        { "loadBalancerBackendAddressPools.0.id": "/a" }"#;
    for (more, in_terraform, in_template) in [
        (r#""tags.team": "web""#, &["tags InPlace"][..], &["tags InPlace"][..]),
        (r#""identity.type": "SystemAssigned""#, &["identity InPlace"], &[]),
        (
            r#""vm.diagnosticsProfile.bootDiagnostics.enabled": true"#,
            &["boot_diagnostics Reimages"],
            &[],
        ),
        (r#""vm.diagnosticsProfile.bootDiagnostics.enabled": false"#, &[], &[]),
        (r#""vm.securityProfile.uefiSettings.vTpmEnabled": true"#, &["vtpm_enabled Replaces"], &[]),
        (
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxBatchInstancePercent": 20"#,
            &[],
            &[],
        ),
        (
            pool,
            &["ip_configuration.load_balancer_backend_address_pool_ids NewInstancesOnly"],
            &["ipConfigurations.loadBalancerBackendAddressPools NewInstancesOnly"],
        ),
    ] {
        assert_eq!(found(more, &managed("example")), in_terraform, "{more}");
        assert_eq!(found(more, &text(Base::Arm, "")), in_template, "{more}");
    }
}

#[test]
fn a_separate_extension_is_looked_for_among_those_that_run() {
    let live =
        running(r#""vm.extensionProfile.extensions": [{ "name": "inline" }, { "name": "apart" }]"#);
    let after = |name: &str| {
        let lines = "resource_group_name = \"example\"\nextension {\n  name = \"inline\"\n}";
        let after = text(Base::Linux, lines)
            + &format!(
                "resource \"azurerm_virtual_machine_scale_set_extension\" \"a\" {{\n name = \"{name}\"\n \
                 virtual_machine_scale_set_id = {ADDRESS}.id\n}}"
            );
        let mut all = listed(&compared(&live, &after));
        all.retain(|it| it.starts_with("extension ") || it.starts_with("azurerm_"));
        all.len()
    };
    assert_eq!([after("apart"), after("other")], [0, 2]);
}

#[test]
fn an_unknown_is_not_compared_with_what_runs() {
    let report =
        compared(&running(""), &text(Base::Arm, r#""location": "[resourceGroup().location]""#));
    assert_eq!(listed(&report), [""; 0]);
    let reason = "`location` could not be compared, because `resourceGroup().location` is unknown.";
    assert!(report.unchecked.iter().any(|it| it.reason == reason), "{:?}", report.unchecked);
}

#[test]
fn azures_output_is_of_one_environment() {
    let moved = listed(&compared(&running(""), &managed("other")));
    assert_eq!(moved[0], "resource_group_name Replaces");
    let main = text(Base::Linux, "resource_group_name = var.group") + "variable \"group\" {}\n";
    let files =
        [("main.tf", &*main), ("a.tfvars", "group = \"example\""), ("b.tfvars", "group = \"b\"")];
    let mut request = request(&[("old.json", &running(""))], &files);
    request.options.mode = Mode::Project;
    let updates = analyze(&request).updates.unwrap();
    assert!(updates[0].changes.iter().all(|it| it.effect > Effect::Replaces), "{updates:?}");
    assert_eq!(updates[1].summary, "The scale set is new, or is missing from Azure's output.");
}

#[test]
fn terraforms_state_is_refused_as_the_state_before() {
    let state = r#"{"version": 4, "terraform_version": "1.9.0", "resources": []}"#;
    assert!(compared(state, &text(Base::Linux, "")).refusal.unwrap().contains("Check a plan"));
}
