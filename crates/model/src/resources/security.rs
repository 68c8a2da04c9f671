//! The security type of a scale set, which images and sizes both have a say in.

use super::ScaleSet;
use crate::field::Field;
use crate::logic::Truth;

impl<'a> ScaleSet<'a> {
    pub fn security_type(&self) -> Field<'a> {
        self.vm.get("securityProfile.securityType")
    }

    pub fn is_trusted_launch(&self) -> Truth<'a> {
        self.security_type().is("TrustedLaunch")
    }

    pub fn is_confidential(&self) -> Truth<'a> {
        self.security_type().is("ConfidentialVM")
    }

    /// The setting that gives it its security type. The provider derives that from three.
    pub fn security_cause(&self) -> Field<'a> {
        let Some(tf) = self.azurerm else { return self.security_type() };
        let encryption = tf.get("os_disk.security_encryption_type");
        if encryption.is_set().holds() {
            return encryption;
        }
        let flags = [tf.get("secure_boot_enabled"), tf.get("vtpm_enabled")];
        flags.into_iter().find(|flag| flag.is_true().holds()).unwrap_or(self.security_type())
    }
}
