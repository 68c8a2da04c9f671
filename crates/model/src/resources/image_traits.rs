//! What an image holds and needs, from its resources in the input or from the marketplace data.

use super::image::VERSION;
use super::{Definition, Image, ImageSource, Resource};
use crate::data::images::MarketplaceImage;
use crate::data::{Architecture, Generation};
use crate::field::Field;
use crate::logic::{Doubt, Known};

/// The disks of a custom image.
#[derive(Clone, Copy)]
pub struct ImageDisks<'a> {
    pub os_disk_size: Field<'a>,
    /// The list of its data disks, each with a `lun`.
    pub data_disks: Field<'a>,
    size_key: &'static str,
}

impl<'a> ImageDisks<'a> {
    /// The size in GiB of one of its data disks.
    pub fn size_of(self, disk: Field<'a>) -> Field<'a> {
        disk.get(self.size_key)
    }
}

impl<'a> Image<'a> {
    /// The data on a marketplace image. Absent for an image from another source.
    pub fn marketplace(&self) -> Known<'a, MarketplaceImage> {
        self.listing.map(|image| *image)
    }

    pub fn gallery_definition(&self) -> Option<Definition<'a>> {
        self.definition.map(Definition)
    }

    pub fn generation(&self) -> Known<'a, Generation> {
        match (self.gallery_definition(), self.managed) {
            (Some(definition), _) => definition.generation(),
            (_, Some(managed)) => managed_generation(managed),
            _ => self.listed(MarketplaceImage::generation),
        }
    }

    pub fn architecture(&self) -> Known<'a, Architecture> {
        match (self.gallery_definition(), self.source) {
            (Some(definition), _) => definition.architecture(),
            // Only a gallery can mark an image as Arm64.
            (_, Known::Is(ImageSource::Managed, doubt)) => Known::Is(Architecture::X64, doubt),
            _ => self.listed(MarketplaceImage::architecture),
        }
    }

    /// The size of the image's OS disk.
    pub fn os_disk_gib(&self) -> Known<'a, f64> {
        if self.is(ImageSource::Platform).holds() {
            return self.listed(MarketplaceImage::os_disk_gib).map(f64::from);
        }
        self.disks().and_then(|disks| disks.os_disk_size.number()).or_else(|| Known::UNKNOWN)
    }

    /// The versions that the input declares for the image's definition.
    pub fn declared_versions(&self) -> impl Iterator<Item = Resource<'a>> + use<'a> {
        let stack = self.stack;
        let below = self.id.into_iter().flat_map(move |id| stack.below(id));
        below.filter(|version| version.kind == VERSION && !version.is_data)
    }

    /// The disks of a custom image, when the input lists them.
    pub fn disks(&self) -> Known<'a, ImageDisks<'a>> {
        if self.is(ImageSource::GalleryLatest).holds() {
            let mut versions = self.declared_versions();
            let only = versions.next().filter(|_| versions.next().is_none());
            // A pipeline may have published a later version.
            return only.map_or(Known::UNKNOWN, disks_of).doubting(Some(&Doubt::Elsewhere));
        }
        self.managed.or(self.version).map_or(Known::UNKNOWN, disks_of).doubting(self.field.doubt())
    }

    fn listed<T>(&self, fact: fn(&MarketplaceImage) -> Option<T>) -> Known<'a, T> {
        self.marketplace().look_up(|image| fact(&image)).or_else(|| Known::UNKNOWN)
    }
}

/// Looks a marketplace image up, which is done once for each scale set.
pub(super) fn listing<'a>(
    reference: Field<'a>,
    source: Known<'a, ImageSource>,
) -> Known<'a, &'a MarketplaceImage> {
    source.and_then(|source| {
        if source != ImageSource::Platform {
            return Known::Absent(None);
        }
        let part = |key| reference.get(key).text();
        let name = part("publisher").zip(part("offer")).zip(part("sku"));
        let found =
            name.map(|((publisher, offer), sku)| MarketplaceImage::find(publisher, offer, sku));
        found.map(|image| reference.tree().arena.keep(image))
    })
}

/// The generation of a managed image.
pub fn managed_generation(image: Resource<'_>) -> Known<'_, Generation> {
    // The data source does not report it, not even in a plan.
    if image.is_data {
        return Known::UNKNOWN;
    }
    let stated = image.get("properties.hyperVGeneration").text().look_up(Generation::parse);
    stated.or_else(|| Known::Is(Generation::V1, Some(&Doubt::Unproven)))
}

/// The disks of a managed image or a gallery version. Those of a captured VM are unknown.
fn disks_of(image: Resource<'_>) -> Known<'_, ImageDisks<'_>> {
    let source = image.stack.target(image.get("properties.storageProfile.source.id"));
    let image = source.filter(|source| source.kind != VERSION).unwrap_or(image);
    let storage = image.get("properties.storageProfile");
    let (os_disk, size, data_disks, size_key) = match image.kind {
        VERSION => ("osDiskImage.source", "osDiskImage.sizeInGB", "dataDiskImages", "sizeInGB"),
        _ => ("osDisk", "osDisk.diskSizeGB", "dataDisks", "diskSizeGB"),
    };
    let is_captured = !image.get("properties.sourceVirtualMachine.id").is_set().is_no();
    if image.is_data || is_captured || !storage.get(os_disk).is_set().holds() {
        return Known::UNKNOWN;
    }
    Known::certain(ImageDisks {
        os_disk_size: storage.get(size),
        data_disks: storage.get(data_disks),
        size_key,
    })
}
