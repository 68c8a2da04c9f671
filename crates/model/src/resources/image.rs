use std::fmt;

use super::image_traits::listing;
use super::{Definition, Os, Resource, ResourceId, Stack};
use crate::data::images::MarketplaceImage;
use crate::field::{Field, quoted};
use crate::logic::{Known, Truth};

/// The image that a scale set boots from, with what the input shows of it.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    pub(super) stack: &'a Stack<'a>,
    pub(super) listing: Known<'a, &'a MarketplaceImage>,
    /// `storageProfile.imageReference`.
    pub reference: Field<'a>,
    /// The field that names the image: one of the IDs, the VHD's address, or else `reference`.
    pub field: Field<'a>,
    pub source: Known<'a, ImageSource>,
    /// The ID of the managed image or of the gallery image's definition.
    pub id: Option<ResourceId<'a>>,
    /// The gallery image's definition, as a resource or a data source.
    pub definition: Option<Resource<'a>>,
    /// The gallery image's version, when one is pinned.
    pub version: Option<Resource<'a>>,
    pub managed: Option<Resource<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageSource {
    /// From the marketplace, by publisher, offer, SKU and version.
    Platform,
    Managed,
    /// A gallery definition, which stands for its latest version.
    GalleryLatest,
    GalleryVersion,
    SharedGallery,
    CommunityGallery,
    Vhd,
}

const MANAGED: &str = "microsoft.compute/images";
pub(super) const VERSION: &str = "microsoft.compute/galleries/images/versions";

/// How a scale set names its image. Many rules ask, so it is worked out once.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub(super) vm: Field<'a>,
    reference: Field<'a>,
    field: Field<'a>,
    source: Known<'a, ImageSource>,
    listing: Known<'a, &'a MarketplaceImage>,
    id: Option<ResourceId<'a>>,
}

impl<'a> Choice<'a> {
    pub(super) fn new(stack: &Stack<'a>, vm: Field<'a>) -> Self {
        let reference = vm.get("storageProfile.imageReference");
        let (field, source) = source(stack, vm, reference);
        let (listing, id) = (listing(reference, source), stack.id(field).value());
        Self { vm, reference, field, source, listing, id }
    }
}

impl<'a> Image<'a> {
    pub(super) fn new(stack: &'a Stack<'a>, choice: &Choice<'a>) -> Self {
        let Choice { reference, field, source, listing, id, .. } = *choice;
        let target = id.and_then(|_| stack.target(field));
        let mut image = Self {
            stack,
            listing,
            reference,
            field,
            source,
            id,
            definition: None,
            version: None,
            managed: None,
        };
        match source.value() {
            Some(ImageSource::Managed) => image.managed = target,
            Some(ImageSource::GalleryLatest) => image.definition = target,
            Some(ImageSource::GalleryVersion) => {
                image.id = id.and_then(ResourceId::parent);
                image.definition = image.id.and_then(|id| stack.find(id));
                image.version = target;
            }
            _ => image.id = None,
        }
        image
    }

    pub fn is(&self, source: ImageSource) -> Truth<'a> {
        self.source.is(|own| own == source)
    }

    pub fn is_from_gallery(&self) -> Truth<'a> {
        use ImageSource::{Managed, Platform, Vhd};
        self.source.is(|source| !matches!(source, Platform | Managed | Vhd))
    }

    /// Where a trait is stated: at a path in its definition or its managed image, or by its SKU.
    pub fn stated_at(&self, in_definition: &'a str, in_managed: &'a str) -> Field<'a> {
        match (self.definition, self.managed) {
            (Some(definition), _) => definition.get(in_definition),
            (_, Some(managed)) => managed.get(in_managed),
            _ if self.is(ImageSource::Platform).holds() => self.reference.get("sku"),
            _ => self.field,
        }
    }

    pub fn generation_field(&self) -> Field<'a> {
        self.stated_at("properties.hyperVGeneration", "properties.hyperVGeneration")
    }

    pub fn os(&self) -> Known<'a, Os> {
        if let Known::Is(image, doubt) = self.marketplace() {
            let os = |is_windows| if is_windows { Os::Windows } else { Os::Linux };
            return Known::Is(image, doubt).look_up(|image| image.is_windows().map(os));
        }
        let defined = self.definition.map(|definition| definition.get("properties.osType"));
        let managed =
            self.managed.map(|image| image.get("properties.storageProfile.osDisk.osType"));
        let stated = defined.or(managed).map_or(Known::UNKNOWN, Os::of);
        stated.or_else(|| Known::UNKNOWN)
    }
}

/// As a message names it: "the image", with its resource or its marketplace offer and SKU.
impl fmt::Display for Image<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part =
            |key| Some(self.reference.get(key)).filter(|it| !it.is_sensitive())?.text().value();
        let listed = || Some(format!("{}:{}", part("offer")?, part("sku")?));
        match self.definition.or(self.managed).map(|it| it.address.to_owned()).or_else(listed) {
            Some(name) => write!(formatter, "the image {}", quoted(&name)),
            None => formatter.write_str("the image"),
        }
    }
}

/// The way in which the image is named. Unknown when several are taken.
fn source<'a>(
    stack: &Stack<'a>,
    vm: Field<'a>,
    reference: Field<'a>,
) -> (Field<'a>, Known<'a, ImageSource>) {
    let ways = [
        (vm.get("storageProfile.osDisk.image.uri"), Some(ImageSource::Vhd)),
        (reference.get("communityGalleryImageId"), Some(ImageSource::CommunityGallery)),
        (reference.get("sharedGalleryImageId"), Some(ImageSource::SharedGallery)),
        (reference.get("id"), None),
        (reference.get("publisher"), Some(ImageSource::Platform)),
    ];
    let taken: Vec<_> = ways.into_iter().filter(|(field, _)| field.is_set().holds()).collect();
    let lack = ways.iter().find_map(|(field, _)| field.lack());
    match taken[..] {
        [] if lack.is_none() => (reference, Known::Absent(reference.doubt())),
        [] => (reference, Known::Unknown(lack)),
        [(field, Some(ImageSource::Platform))] => {
            (reference, Known::Is(ImageSource::Platform, field.doubt()))
        }
        [(field, Some(source))] => (field, Known::Is(source, field.doubt())),
        [(field, None)] => (field, stack.id(field).look_up(|id| kind_of_source(&id.kind()))),
        [(field, _), ..] => (field, Known::Unknown(lack)),
    }
}

fn kind_of_source(kind: &str) -> Option<ImageSource> {
    match kind {
        MANAGED => Some(ImageSource::Managed),
        Definition::KIND => Some(ImageSource::GalleryLatest),
        VERSION => Some(ImageSource::GalleryVersion),
        _ => None,
    }
}
