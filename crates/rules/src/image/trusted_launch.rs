//! The fixes that turn Trusted Launch on and off.

use crate::rule::prelude::*;

/// Turns Trusted Launch on, where the format has a way to.
pub(super) fn trusted_launch_on<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let fix = Fix::review("Turn Trusted Launch on");
    let fix = match set.azurerm {
        Some(tf) if !tf.is_linux_or_windows() => return None,
        Some(_) => fix,
        None => fix.set(set.security_type(), "TrustedLaunch"),
    };
    let settings = set.vm.get("securityProfile.uefiSettings");
    let flags = ["secureBootEnabled", "vTpmEnabled"].map(|flag| settings.get(flag));
    let off = flags.into_iter().filter(|flag| !flag.is_true().holds());
    let fix = off.fold(fix, |fix, flag| fix.set(flag, true));
    Some(fix.note("Secure Boot refuses kernels and drivers that are not signed."))
}

/// Turns Trusted Launch off.
pub(crate) fn trusted_launch_off<'a>(set: &ScaleSet<'a>) -> Fix<'a> {
    Fix::review("Turn Trusted Launch off")
        .note("The instances lose Secure Boot and their virtual TPM.")
        .remove(set.security_type())
        .remove(set.vm.get("securityProfile.uefiSettings"))
}
