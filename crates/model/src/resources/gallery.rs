//! Gallery image definitions, whose features are flags in Terraform and a list in ARM.

use super::Resource;
use crate::data::{Architecture, Generation};
use crate::field::Field;
use crate::logic::{Doubt, Known, Truth};

/// A gallery image definition, as a resource or a data source.
#[derive(Clone, Copy)]
pub struct Definition<'a>(pub Resource<'a>);

/// One feature of a definition.
#[derive(Clone, Copy)]
pub struct Feature<'a> {
    pub name: &'static str,
    /// Where it is stated. Without that: the list of features, or the Terraform block.
    pub field: Field<'a>,
    pub value: Known<'a, &'a str>,
}

const SECURITY_TYPE: &str = "SecurityType";
const CONTROLLERS: &str = "DiskControllerTypes";

/// The provider's flags, with the feature and the value that each sends.
const FLAGS: [(&str, &str, &str); 5] = [
    ("trusted_launch_supported", SECURITY_TYPE, "TrustedLaunchSupported"),
    ("trusted_launch_enabled", SECURITY_TYPE, "TrustedLaunch"),
    ("confidential_vm_supported", SECURITY_TYPE, "ConfidentialVmSupported"),
    ("confidential_vm_enabled", SECURITY_TYPE, "ConfidentialVM"),
    ("disk_controller_type_nvme_enabled", CONTROLLERS, "SCSI, NVMe"),
];

/// From this API version on, Azure chooses a generation and a security type that are left out.
const NEW_DEFAULTS: &str = "2025-03-03";

impl<'a> Definition<'a> {
    pub const KIND: &'static str = "microsoft.compute/galleries/images";

    pub fn generation_field(self) -> Field<'a> {
        self.0.get("properties.hyperVGeneration")
    }

    pub fn generation(self) -> Known<'a, Generation> {
        let stated = self.generation_field().text().look_up(Generation::parse);
        stated.or_else(|| self.by_default(Known::certain(Generation::V1)))
    }

    pub fn architecture(self) -> Known<'a, Architecture> {
        let stated = self.0.get("properties.architecture").text();
        stated.look_up(Architecture::parse).or(Architecture::X64)
    }

    pub fn security_type(self) -> Feature<'a> {
        let feature = self.feature(SECURITY_TYPE);
        Feature { value: feature.value.or_else(|| self.by_default(Known::Absent(None))), ..feature }
    }

    pub fn controllers(self) -> Feature<'a> {
        self.feature(CONTROLLERS)
    }

    /// The Terraform attribute that sends a feature's value.
    pub fn flag_for(self, value: &str) -> Option<Field<'a>> {
        let (flag, ..) = FLAGS.iter().find(|(.., sent)| sent.eq_ignore_ascii_case(value))?;
        Some(self.0.azurerm?.get(flag))
    }

    fn feature(self, name: &'static str) -> Feature<'a> {
        let Some(tf) = self.0.azurerm else { return self.listed_feature(name) };
        let mut found = Feature { name, field: tf.body, value: Known::Absent(None) };
        if self.0.is_data {
            let lack = tf.body.tree().arena.keep(Doubt::Needs(self.0.address));
            return Feature { value: Known::Unknown(Some(lack)), ..found };
        }
        for (flag, _, value) in FLAGS.into_iter().filter(|(_, feature, _)| *feature == name) {
            let field = tf.get(flag);
            let sent = |on| if on { Known::certain(value) } else { Known::Absent(None) };
            if matches!(found.value, Known::Absent(_))
                && (field.is_written() || field.needs().is_some())
            {
                found = Feature {
                    name,
                    field,
                    value: found.value.or_else(|| field.flag().and_then(sent)),
                };
            }
        }
        found
    }

    fn listed_feature(self, name: &'static str) -> Feature<'a> {
        let list = self.0.get("properties.features");
        let is_it = |item: Field<'a>| item.get("name").is(name);
        if let Some(item) = list.items().find(|item| is_it(*item).holds()) {
            return Feature { name, field: item.get("value"), value: item.get("value").text() };
        }
        let lacks_it = list.any(is_it).is_no();
        let value =
            if lacks_it { Known::Absent(list.doubt()) } else { Known::Unknown(list.lack()) };
        Feature { name, field: list, value }
    }

    /// A default of the older API versions, which the azurerm provider uses too.
    fn by_default<T>(self, default: Known<'a, T>) -> Known<'a, T> {
        let is_old = self.0.get("apiVersion").text().is(|version| version < NEW_DEFAULTS);
        if is_old.holds() || self.0.azurerm.is_some() { default } else { Known::UNKNOWN }
    }
}

impl<'a> Feature<'a> {
    /// Whether its value holds a word, in any letter case. `word` is in lower case.
    pub fn mentions(self, word: &str) -> Truth<'a> {
        self.value.is(|value| value.to_ascii_lowercase().contains(word))
    }
}
