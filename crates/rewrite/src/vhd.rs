//! The way from the legacy resource's unmanaged disks to managed ones.

use vmsslint_terraform::rewrite::Item;
use vmsslint_terraform::rewrite::expression::interpolated;

use super::Outcome;
use super::job::Job;
use crate::provider::schema;

const DISK: &str = "storage_profile_os_disk";
const IMAGE: &str = "storage_profile_image_reference";

pub(super) fn make_managed(job: &mut Job<'_, '_>, source: &mut Item) -> Outcome {
    let has_vhd = job.subject.any(|it| it.has_vhd);
    let Some(disk) = source.get_mut(DISK).filter(|_| has_vhd) else { return Ok(()) };
    let (Some(blob), None) = (disk.take("image"), &disk.repeat) else {
        return Err(format!("The VHD in a `dynamic` `{DISK}` cannot be moved to an image."));
    };
    if source.get(IMAGE).is_some() {
        return Err(format!("It has both a VHD and `{IMAGE}`. Remove the one that is not used."));
    }
    let lacking = "It has no VHD, while other instances of the block have one.";
    job.subject.refuse(|it| (!it.has_vhd).then_some(lacking))?;
    let label = format!("{}_vhd", job.subject.label);
    let label = job.subject.module.free_label("resource.azurerm_image", &label);
    let index = match () {
        () if source.get("count").is_some() => "[count.index]",
        () if source.get("for_each").is_some() => "[each.key]",
        () => "",
    };
    job.beside.push(image(job, &label, Item { name: "blob_uri".into(), ..blob }));
    source.enter(&[IMAGE]).set("id", format!("azurerm_image.{label}{index}.id"));
    job.ledger.remark(format!(
        "The VHD in `{DISK}.image` is wrapped in `azurerm_image.{label}`, which \
         `source_image_id` names. It must be generalized."
    ));
    Ok(())
}

/// The image is repeated as the scale set is, since its expressions may use `count` or `each`.
fn image(job: &Job<'_, '_>, label: &str, blob: Item) -> Item {
    let mut image = Item::block(&["resource", "azurerm_image", label], &[]);
    for name in ["count", "for_each", "provider", "name", "resource_group_name", "location"] {
        match job.subject.block.value_of(name) {
            Some(value) if name == "name" => {
                image.set(name, format!("\"{}-image\"", interpolated(value)));
            }
            Some(value) => image.set(name, value),
            None => {}
        }
    }
    let disk = image.enter(&["os_disk"]);
    disk.set("os_type", format!("\"{}\"", job.subject.os.map_or("Linux", |os| os.name())));
    disk.set("os_state", "\"Generalized\"");
    disk.items.push(blob);
    if schema::accepts("azurerm_image", &["os_disk", "storage_type"], job.release) {
        disk.set("storage_type", "\"Standard_LRS\"");
    }
    // The scale set may be waiting for whatever uploads the VHD.
    image.items.extend(job.subject.block.get("depends_on").cloned());
    image
}
