//! Tells which resource an error message is about.

use rustc_hash::FxHashSet;

use super::without_colours;
use crate::model::{Resource, without_indices};

/// The words of a message, in lower case.
pub(crate) struct Names(FxHashSet<String>);

impl Names {
    pub(crate) fn of(message: &str) -> Self {
        let is_part = |c: char| c.is_alphanumeric() || "._-".contains(c);
        let plain = without_colours(message).to_ascii_lowercase();
        Self(plain.split(|c| !is_part(c)).map(|word| word.trim_end_matches('.').into()).collect())
    }

    /// How many of a resource's address, name and resource group the message has.
    pub(crate) fn count(&self, resource: Resource<'_>) -> usize {
        let address = without_indices(resource.address);
        let group = resource.azurerm.and_then(|tf| tf.get("resource_group_name").text().value());
        let names = [Some(&*address), resource.get("name").text().value(), group];
        names.iter().flatten().filter(|name| self.0.contains(&name.to_ascii_lowercase())).count()
    }
}
