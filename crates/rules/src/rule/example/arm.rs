use vmsslint_api::File;
use vmsslint_source::Value;
use vmsslint_source::json::{self, Dialect};

use super::{Base, Sketch};

const TEMPLATE: &str = r#"
"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
"contentVersion": "1.0.0.0",
"parameters": { "subnetId": { "type": "string" }, "credential": { "type": "securestring" } }"#;

const PARAMETER_FILE: &str = r#"{
"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
"contentVersion": "1.0.0.0"
}"#;

const LINUX: &str = r#"
"type": "Microsoft.Compute/virtualMachineScaleSets",
"apiVersion": "2024-07-01",
"name": "example",
"location": "westeurope",
"sku": { "name": "Standard_D2s_v5", "capacity": 2 },
"properties.upgradePolicy.mode": "Manual",
"vm.osProfile": {
  "computerNamePrefix": "example",
  "adminUsername": "azureuser",
  "linuxConfiguration": {
    "disablePasswordAuthentication": true,
    "ssh.publicKeys": [
      { "path": "/home/azureuser/.ssh/authorized_keys", "keyData": "[parameters('credential')]" }
    ]
  }
},
"vm.storageProfile": {
  "imageReference": {
    "publisher": "Canonical", "offer": "0001-com-ubuntu-server-jammy",
    "sku": "22_04-lts-gen2", "version": "latest"
  },
  "osDisk": { "createOption": "FromImage", "managedDisk.storageAccountType": "StandardSSD_LRS" }
},
"vm.networkProfile.networkInterfaceConfigurations.0": {
  "name": "nic",
  "properties.primary": true,
  "properties.ipConfigurations.0": { "name": "ip", "properties.subnet.id": "[parameters('subnetId')]" }
}"#;

const WINDOWS: &str = r#"
"vm.osProfile": { "linuxConfiguration": null, "adminPassword": "[parameters('credential')]" },
"vm.storageProfile.imageReference": {
  "publisher": "MicrosoftWindowsServer", "offer": "WindowsServer", "sku": "2022-datacenter-g2"
}"#;

const FLEXIBLE: &str = r#"
"properties": { "orchestrationMode": "Flexible", "platformFaultDomainCount": 1 },
"vm.networkProfile.networkApiVersion": "2022-11-01""#;

pub(super) fn scale_set(base: Base, members: &str) -> Value {
    let variant = match base {
        Base::ArmWindows => WINDOWS,
        Base::ArmFlexible => FLEXIBLE,
        _ => "",
    };
    let layers = [LINUX, variant, members].map(|members| parsed(&format!("{{{members}}}")));
    layers.iter().fold(Value::NULL, |set, layer| merged(&set, layer))
}

pub(super) fn text(example: &Sketch<'_>) -> String {
    let set = scale_set(example.base, example.text);
    let beside = parsed(&format!("[{}]", example.beside));
    let resources =
        std::iter::once(set).chain(beside.as_list().unwrap_or_default().iter().cloned());
    let template = parsed(&format!("{{{TEMPLATE}}}"));
    let declared = parsed(&format!("{{{}}}", example.declared));
    let template = patched(&template, &["parameters"], &declared);
    let template = patched(&template, &["resources"], &Value::list(resources.collect()));
    json::pretty(&template).unwrap_or_default() + "\n"
}

pub(super) fn parameter_file(example: &Sketch<'_>) -> Option<File> {
    let given = parsed(&format!("{{{}}}", example.given));
    let members = Some(&given.as_object()?.members).filter(|members| !members.is_empty())?;
    let file = members.iter().fold(parsed(PARAMETER_FILE), |file, (name, value)| {
        patched(&file, &["parameters", name, "value"], value)
    });
    Some(File::new("azuredeploy.parameters.json", json::pretty(&file)? + "\n"))
}

/// Text that is not JSON becomes a string, so that the mistake shows in the rule's test.
pub(super) fn parsed(text: &str) -> Value {
    json::data(text, Dialect::Strict).unwrap_or_else(|| text.into())
}

/// A JSON merge patch whose keys are paths.
fn merged(target: &Value, patch: &Value) -> Value {
    let Some(patch) = patch.as_object() else { return patch.clone() };
    let start = if target.is_null() { Value::object(Vec::new()) } else { target.clone() };
    patch.members.iter().fold(start, |target, (path, value)| patched(&target, &keys(path), value))
}

pub(super) fn keys(path: &str) -> Vec<&str> {
    let keys = path.split('.').flat_map(|key| match key {
        "vm" => vec!["properties", "virtualMachineProfile"],
        _ => vec![key],
    });
    // A key that is an expression or an ID is no path.
    if path.starts_with(['[', '/']) { vec![path] } else { keys.collect() }
}

pub(super) fn at<'v>(value: &'v Value, keys: &[&str]) -> Option<&'v Value> {
    keys.iter().try_fold(value, |value, key| match key.parse::<usize>() {
        Ok(index) => value.as_list()?.get(index),
        Err(_) => value.get(key),
    })
}

pub(super) fn patched(target: &Value, path: &[&str], patch: &Value) -> Value {
    let [key, rest @ ..] = path else { return merged(target, patch) };
    if let Ok(index) = key.parse::<usize>() {
        let mut items = target.as_list().unwrap_or_default().to_vec();
        items.resize(items.len().max(index + 1), Value::NULL);
        items[index] = patched(&items[index], rest, patch);
        return Value::list(items.into_iter().filter(|item| !item.is_null()).collect());
    }
    let mut members = target.members().to_vec();
    match members.iter_mut().find(|(name, _)| &**name == *key) {
        Some((_, value)) => *value = patched(value, rest, patch),
        None => members.push(((*key).into(), patched(&Value::NULL, rest, patch))),
    }
    Value::object(members.into_iter().filter(|(_, value)| !value.is_null()).collect())
}
