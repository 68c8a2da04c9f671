//! The ways out that rules of several families offer.

use crate::provider::Version;
use crate::rule::prelude::*;

impl<'a> Finding<'a> {
    /// Gives the help and the fix for a fault that a later release of the provider does not have.
    pub(super) fn mended_in(self, release: Version, set: &ScaleSet<'a>, tf: Azurerm<'a>) -> Self {
        let raising = Fix::raising_provider(set.resource, tf, release);
        self.help(format!("Use azurerm {release} or later.")).fix(raising)
    }
}

pub(crate) fn adding_health_extension<'a>(set: &ScaleSet<'a>) -> Fix<'a> {
    let (os, port) = if set.runs(Os::Windows).holds() { ("Windows", 3389) } else { ("Linux", 22) };
    let properties = New::object([
        ("publisher", "Microsoft.ManagedServices".into()),
        ("type", format!("ApplicationHealth{os}").into()),
        ("typeHandlerVersion", "1.0".into()),
        ("settings", New::object([("protocol", "tcp".into()), ("port", port.into())])),
    ]);
    let is_taken = set.extensions().any(|other| other.field.get("name").is("health").holds());
    let name = if is_taken { "application-health" } else { "health" };
    let mut fix = Fix::review("Add the health extension")
        .note(format!(
            "It only checks that port {port} is open. Point it at your application's own port."
        ))
        .push(
            set.extension_list(),
            New::object([("name", name.into()), ("properties", properties)]),
        );
    if set.os().value().is_none() {
        fix = fix.note(
            "The input does not show the operating system. On Windows, use \
             `ApplicationHealthWindows`.",
        );
    }
    let has_others = set.separate_extensions().next().is_some() || set.is_agent_pool();
    if set.azurerm.is_some() && has_others { fix.sparing_other_extensions(set) } else { fix }
}
