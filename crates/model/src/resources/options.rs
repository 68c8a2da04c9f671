//! What a scale set is free to adopt, which decides whether advice applies to it.

use super::ScaleSet;
use crate::field::Field;
use crate::provider::Version;

impl<'a> ScaleSet<'a> {
    /// Whether a setting can be written in the user's format, given the first API version and the
    /// first provider release that have it.
    pub fn offers(&self, setting: Field<'a>, api_version: &str, release: Version) -> bool {
        match self.azurerm {
            Some(tf) => tf.release >= release && setting.written().is_some(),
            None => {
                let is_older = self.get("apiVersion").text().is(|own| own < api_version);
                !is_older.holds() && !self.is_for_azure_stack()
            }
        }
    }

    /// Whether Service Fabric or Azure Pipelines upgrades and repairs its instances.
    pub fn is_run_by_a_service(&self) -> bool {
        self.is_agent_pool() || self.extensions().any(|it| it.is_service_fabric().holds())
    }

    /// Whether its template has an `apiProfile`, as those for Azure Stack Hub do, where Azure's
    /// newer features and its retirements do not apply.
    pub fn is_for_azure_stack(&self) -> bool {
        self.stack.reading.has_api_profile
    }
}
