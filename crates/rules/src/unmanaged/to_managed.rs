//! The way from an unmanaged OS disk to a managed one, which several rules offer.

use vmsslint_source::Change;

use crate::provider::schema;
use crate::rule::prelude::*;

/// The first API version with managed disks that is not a preview.
const MANAGED_SINCE: &str = "2017-03-30";

fn os_disk<'a>(set: &ScaleSet<'a>) -> Field<'a> {
    set.vm.get("storageProfile.osDisk")
}

/// Makes the OS disk managed, wrapping its VHD in a managed image if it has one.
pub(super) fn fix<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let disk = os_disk(set);
    let mut fix = match disk.get("image.uri").is_set().holds() {
        true => wrapping_vhd(set)?,
        false => Fix::review("Use a managed disk"),
    };
    fix = ["name", "image", "vhdContainers"].iter().fold(fix, |fix, key| fix.remove(disk.get(key)));
    let kind = disk.get("managedDisk.storageAccountType");
    if !kind.is_set().holds() {
        fix = fix.set_here(kind, "Standard_LRS");
    }
    let api_version = set.get("apiVersion");
    if api_version.text().is(|version| version < "2016-04-30").holds() {
        fix = fix.set_here(api_version, MANAGED_SINCE);
    }
    Some(fix.note("A running scale set cannot switch to managed disks, and must be recreated."))
}

fn wrapping_vhd<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let fix =
        Fix::review("Create a managed image from the VHD").note("The VHD must be generalized.");
    let copied = |field: Field<'a>| field.origin().cloned().map(New::Copy);
    let (location, blob) = (copied(set.get("location"))?, copied(os_disk(set).get("image.uri"))?);
    let os = New::from(set.os().value()?.name());
    let name = format!("{}-image", set.get("name").text().value().unwrap_or("scale-set"));
    let before = set.declaration().origin()?.clone();
    let image_id = set.image.reference.get("id");

    let (Some(tf), Some(block)) = (set.azurerm, set.terraform) else {
        set.terraform.is_none().then_some(())?;
        let disk =
            New::object([("osType", os), ("osState", "Generalized".into()), ("blobUri", blob)]);
        let body = New::object([
            ("type", "Microsoft.Compute/images".into()),
            ("apiVersion", "2024-07-01".into()),
            ("name", name.as_str().into()),
            ("location", location),
            (
                "properties",
                New::object([
                    ("hyperVGeneration", "V1".into()),
                    ("storageProfile", New::object([("osDisk", disk)])),
                ]),
            ),
        ]);
        let id = New::Call("resourceId", vec!["Microsoft.Compute/images".into(), name.into()]);
        let fix = fix.change(Change::AddResource { before, header: String::new(), body });
        return Some(fix.set_here(image_id, id.clone()).push(set.get("dependsOn"), id));
    };

    // The expressions of a repeated block may use `count` or `each`, which the image lacks.
    (!set.address.ends_with(']')).then_some(())?;
    let mut disk = vec![("os_type", os), ("os_state", "Generalized".into()), ("blob_uri", blob)];
    if schema::accepts("azurerm_image", &["os_disk", "storage_type"], tf.release) {
        disk.push(("storage_type", "Standard_LRS".into()));
    }
    let body = New::block([
        ("name", name.into()),
        ("resource_group_name", copied(tf.get("resource_group_name"))?),
        ("location", location),
        ("os_disk", New::block(disk)),
    ]);
    let label = format!("{}_vhd", block.identifier()?);
    let header = format!("resource \"azurerm_image\" \"{label}\"");
    let id = New::Expression(format!("azurerm_image.{label}.id"));
    Some(fix.change(Change::AddResource { before, header, body }).set_here(image_id, id))
}
