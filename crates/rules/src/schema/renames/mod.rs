//! The arguments that a release of the provider gave another name or shape.

mod rewrite;

use super::walk::Argument;
use crate::provider::Definition;

/// How the value under the new name relates to that under the old.
#[derive(Clone, Copy)]
enum Kind {
    Same,
    Inverted,
    /// A flag became one of two words: that for true, and that for false.
    Worded(&'static str, &'static str),
    /// A single value became a list.
    Listed,
    /// A value became this argument of a block.
    Nested(&'static str),
    /// Each item of a list became this argument of a block.
    Unrolled(&'static str),
}

use Kind::{Inverted, Listed, Nested, Same, Unrolled, Worded};

/// The old name, the new one, and what else changed. Each holds wherever a block has both.
const RENAMES: [(&str, &str, Kind); 22] = [
    ("enable_accelerated_networking", "accelerated_networking_enabled", Same),
    ("enable_ip_forwarding", "ip_forwarding_enabled", Same),
    ("enable_automatic_os_upgrade", "automatic_os_upgrade_enabled", Same),
    ("disable_automatic_rollback", "automatic_rollback_enabled", Inverted),
    ("enable_automatic_updates", "automatic_updates_enabled", Same),
    ("ultra_ssd_disk_iops_read_write", "disk_iops_read_write", Same),
    ("ultra_ssd_disk_mbps_read_write", "disk_mbps_read_write", Same),
    ("terminate_notification", "termination_notification", Same),
    ("scale_in_policy", "scale_in", Nested("rule")),
    ("gallery_applications", "gallery_application", Same),
    ("package_reference_id", "version_id", Same),
    ("configuration_reference_blob_uri", "configuration_blob_uri", Same),
    ("vm_sizes", "virtual_machine_size", Unrolled("name")),
    ("enable_floating_ip", "floating_ip_enabled", Same),
    ("enable_tcp_reset", "tcp_reset_enabled", Same),
    ("backend_address_pool_id", "backend_address_pool_ids", Listed),
    ("address_prefix", "address_prefixes", Listed),
    ("service_endpoints", "service_endpoint", Unrolled("service")),
    (
        "enforce_private_link_endpoint_network_policies",
        "private_endpoint_network_policies",
        Worded("Disabled", "Enabled"),
    ),
    (
        "enforce_private_link_endpoint_network_policies",
        "private_endpoint_network_policies_enabled",
        Inverted,
    ),
    (
        "private_endpoint_network_policies_enabled",
        "private_endpoint_network_policies",
        Worded("Enabled", "Disabled"),
    ),
    (
        "enforce_private_link_service_network_policies",
        "private_link_service_network_policies_enabled",
        Inverted,
    ),
];

/// What the release has in place of an argument that it lacks.
#[derive(Clone, Copy)]
pub(super) struct Rename<'a> {
    written: Argument<'a>,
    pub(super) to: &'static Definition,
    kind: Kind,
    /// Whether the written name is the old one.
    forward: bool,
}

/// The other names of a setting, each with whether it is the newer.
fn counterparts(name: &str) -> impl Iterator<Item = (&'static str, Kind, bool)> {
    let both_ways = RENAMES
        .iter()
        .flat_map(|&(old, new, kind)| [(old, (new, kind, true)), (new, (old, kind, false))]);
    both_ways.filter(move |(from, _)| *from == name).map(|(_, to)| to)
}

impl<'a> Rename<'a> {
    pub(super) fn of(written: Argument<'a>) -> Option<Self> {
        let body = written.body;
        if body.has(written.definition) {
            return None;
        }
        counterparts(written.definition.name).find_map(|(name, kind, forward)| {
            let to = body.definition.get(name).filter(|to| body.has(to))?;
            Some(Self { written, to, kind, forward })
        })
    }

    pub(super) fn help(self) -> String {
        let to = self.to.name;
        match (self.kind, self.forward) {
            (Same, _) => format!("Write `{to}`."),
            (Inverted, _) => format!("Write `{to}`, with the opposite value."),
            (Worded(yes, no), true) => format!("Write `{to}`: `{yes}` for true, `{no}` for false."),
            (Worded(yes, no), _) => format!("Write `{to}`: true for `{yes}`, false for `{no}`."),
            (Listed, true) => format!("Write `{to}`, as a list."),
            (Listed, false) => format!("Write `{to}`, which takes one value."),
            (Nested(inner), true) => format!("Write it as `{inner}` in a `{to}` block."),
            (Unrolled(inner), true) => {
                format!("Write a `{to}` block with `{inner}` for each item.")
            }
            (Nested(inner) | Unrolled(inner), false) => format!("Write `{inner}` as `{to}`."),
        }
    }
}
