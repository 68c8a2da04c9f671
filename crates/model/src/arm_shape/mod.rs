//! Recognises a scale set in JSON that is not a whole resource of a template.

mod output;
mod placing;

use vmsslint_source::Value;

use crate::data::arm_schema::{extension, scale_set};
use crate::lower::SCALE_SET;

/// A resource's type in lower case, and its body in the shape of a request.
/// `None` for a body without a type that is no part of a scale set.
pub fn shape_arm<'k>(kind: &'k str, body: &Value) -> Option<(&'k str, Value)> {
    let schema = match kind.strip_prefix(SCALE_SET) {
        _ if kind.is_empty() => return Some((SCALE_SET, placing::placed(body)?)),
        Some("") => Some(scale_set()),
        Some("/extensions") => extension(),
        _ => None,
    };
    Some((kind, schema.map_or_else(|| body.clone(), |schema| output::as_request(schema, body))))
}

#[cfg(test)]
mod tests {
    use vmsslint_source::Extent;
    use vmsslint_source::json::{Dialect, data};

    use super::*;

    fn shaped(kind: &str, text: &str) -> Option<Value> {
        shape_arm(kind, &data(&text.replace('\'', "\""), Dialect::Strict).unwrap())
            .map(|found| found.1)
    }

    /// The value at a path, which goes into the first item of a list.
    fn at<'v>(body: &'v Value, path: &str) -> Option<&'v Value> {
        let path = path.replace("vm.", "properties.virtualMachineProfile.");
        path.split('.').try_fold(body, |value, key| {
            value.as_list().map_or(value, |items| &items[0]).get_ignoring_case(key)
        })
    }

    #[test]
    fn a_member_is_placed_at_its_depth() {
        for (text, path) in [
            ("{'upgradePolicy': {'mode': 'Rolling'}}", "properties.upgradePolicy.mode"),
            ("{'mode': 'Rolling'}", "properties.upgradePolicy.mode"),
            ("{'properties': {'overprovision': true}}", "properties.overprovision"),
            ("{'sku': {'name': 'Standard_B1s', 'capacity': 2}}", "sku.capacity"),
            ("{'osDisk': {'vhdContainers': []}}", "vm.storageProfile.osDisk.vhdContainers"),
            ("{'lun': 0, 'diskSizeGB': 8}", "vm.storageProfile.dataDisks.lun"),
            (
                "{'patchMode': 'AutomaticByOS'}",
                "vm.osProfile.windowsConfiguration.patchSettings.patchMode",
            ),
            (
                "{'name': 'a', 'properties': {'publisher': 'p', 'typeHandlerVersion': '1.0'}}",
                "vm.extensionProfile.extensions.properties.publisher",
            ),
        ] {
            assert!(at(&shaped("", text).unwrap(), path).is_some(), "{text}");
        }
    }

    #[test]
    fn what_is_around_a_member_is_unknown() {
        let body = shaped("", "{'lun': 0}").unwrap();
        assert_eq!(
            at(&body, "vm.storageProfile").unwrap().as_object().unwrap().extent,
            Extent::Partial
        );
        assert!(!at(&body, "vm.storageProfile.dataDisks").unwrap().is_known());
    }

    #[test]
    fn a_member_that_fits_two_places_is_put_in_neither() {
        let body = shaped("", "{'managedDisk': {'storageAccountType': 'UltraSSD_LRS'}}").unwrap();
        assert!(body.as_object().unwrap().members.is_empty());
    }

    #[test]
    fn other_bodies_are_left_alone() {
        for text in [
            "{'name': 'app', 'version': '1.0', 'settings': {}}",
            "{'code': 'BadRequest', 'message': 'x'}",
            "{'osProfile': {'computerName': 'a', 'adminUsername': 'b'}}",
            "{'location': 'l', 'properties': {'storageProfile': {'osDisk': {'osType': 'Linux'}}}}",
            "{'location': 'l', 'properties': {'ipConfigurations': [], 'enableIPForwarding': true}}",
        ] {
            assert!(shaped("", text).is_none(), "{text}");
        }
    }

    #[test]
    fn flattened_output_gets_its_levels_back_and_its_secrets_are_unknown() {
        let text = "{'name': 'a', 'resourceGroup': 'g', 'provisioningState': 'Succeeded',
            'virtualMachineProfile': {'osProfile': {'adminPassword': null}, 'extensionProfile':
            {'extensions': [{'name': 'e', 'type': null, 'typePropertiesType': 'CustomScript'}]}}}";
        let body = shaped(SCALE_SET, text).unwrap();
        let extension = at(&body, "vm.extensionProfile.extensions.properties").unwrap();
        assert_eq!(extension.get("type").and_then(Value::as_str), Some("CustomScript"));
        assert!(!extension.get("protectedSettings").unwrap().is_known());
        assert!(!at(&body, "vm.osProfile.adminPassword").unwrap().is_known());
        assert!(at(&body, "resourceGroup").or(at(&body, "properties.resourceGroup")).is_none());
    }

    #[test]
    fn a_resource_of_a_template_stays_as_it_is_written() {
        let body = shaped(SCALE_SET, "{'apiVersion': '2024-07-01', 'upgradePolicy': {}}").unwrap();
        assert!(body.get("upgradePolicy").is_some());
    }
}
