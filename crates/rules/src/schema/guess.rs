//! Works out what was meant by a name that no release has at its place.

use vmsslint_source::Value;

use super::renames::Rename;
use super::walk::{Body, is_written_as_block};
use crate::provider::{Definition, Fact, schema};
use crate::rule::prelude::*;
use crate::suggest::closest;

/// What the scale set, extension and single machine resources call the same setting.
const SYNONYMS: &[&[&str]] = &[
    &["sku", "sku_name", "size", "vm_size"],
    &["instances", "capacity", "instance_count"],
    &["upgrade_mode", "upgrade_policy_mode"],
    &["user_data", "user_data_base64"],
    &["source_image_reference", "storage_profile_image_reference", "storage_image_reference"],
    &["os_disk", "storage_profile_os_disk", "storage_os_disk"],
    &["data_disk", "storage_profile_data_disk", "storage_data_disk"],
    &["storage_account_type", "managed_disk_type"],
    &["storage_account_uri", "storage_uri"],
    &["network_interface", "network_profile"],
    &["accelerated_networking_enabled", "enable_accelerated_networking", "accelerated_networking"],
    &["ip_forwarding_enabled", "enable_ip_forwarding", "ip_forwarding"],
    &["public_ip_address", "public_ip_address_configuration"],
    &["idle_timeout_in_minutes", "idle_timeout"],
    &["admin_ssh_key", "ssh_keys"],
    &["public_key", "key_data"],
    &["secret", "os_profile_secrets"],
    &["key_vault_id", "source_vault_id"],
    &["winrm_listener", "winrm"],
    &["additional_unattend_content", "additional_unattend_config"],
    &["automatic_updates_enabled", "enable_automatic_updates", "enable_automatic_upgrades"],
    &["auto_upgrade_minor_version", "auto_upgrade_minor_version_enabled"],
    &["automatic_upgrade_enabled", "enable_automatic_upgrade"],
    &["force_update_tag", "force_extension_execution_on_change"],
    &["provision_after_extensions", "extensions_to_provision_after_vm_creation"],
    &["termination_notification", "terminate_notification"],
    &["virtual_machine_scale_set_id", "virtual_machine_id"],
];

const SCALE_SETS: [&str; 4] = [
    "azurerm_virtual_machine_scale_set",
    "azurerm_linux_virtual_machine_scale_set",
    "azurerm_windows_virtual_machine_scale_set",
    "azurerm_orchestrated_virtual_machine_scale_set",
];

/// Names from the top of a resource down to a field.
type Path = Vec<&'static str>;

pub(super) enum Guess<'a> {
    /// Another resource's name for this field.
    Synonym(&'static Definition),
    Misspelled(&'static Definition),
    /// It belongs at one of these paths, and can go to this field if only one is free.
    Misplaced(Vec<Path>, Option<Field<'a>>),
    /// It belongs to these resource types.
    OtherType(Vec<&'static str>),
    Nothing,
}

impl<'a> Guess<'a> {
    pub(super) fn new(body: Body<'a>, name: &'a str) -> Self {
        let here = |name: &str| body.definition.get(name).filter(|found| body.takes(found));
        let group = SYNONYMS.iter().find(|names| names.contains(&name));
        if let Some(found) = group.and_then(|names| names.iter().copied().find_map(here)) {
            return Self::Synonym(found);
        }
        let paths = paths_to(body, body.schema, name);
        let free: Vec<_> = paths.iter().filter_map(|path| free_field(body, path)).collect();
        let siblings = body.definition.fields.iter().filter(|sibling| body.takes(sibling));
        let near = closest(name, siblings.map(|sibling| sibling.name)).and_then(here);
        match (&free[..], near) {
            ([only], _) => Self::Misplaced(paths, Some(*only)),
            (_, Some(near)) => Self::Misspelled(near),
            _ if !paths.is_empty() => Self::Misplaced(paths, None),
            _ => Self::of_other_type(body, name),
        }
    }

    fn of_other_type(body: Body<'a>, name: &'a str) -> Self {
        let mut path = body.field.keys();
        path.push(name);
        let has = |kind: &&str| schema::accepts(kind, &path, body.release);
        let kinds: Vec<_> = SCALE_SETS.into_iter().filter(has).collect();
        let applies = body.tf.flavor().is_some() && !kinds.is_empty();
        if applies { Self::OtherType(kinds) } else { Self::Nothing }
    }

    /// Whether the name was meant for this field of `body`.
    pub(super) fn means(&self, definition: &Definition, field: Field<'a>) -> bool {
        match self {
            Self::Synonym(meant) | Self::Misspelled(meant) => std::ptr::eq(*meant, definition),
            Self::Misplaced(_, free) => *free == Some(field),
            Self::OtherType(_) | Self::Nothing => false,
        }
    }
}

/// Whether it is a name of the legacy resource alone, which no other will ever get.
pub(super) fn is_legacy(kinds: &[&str]) -> bool {
    kinds == &SCALE_SETS[..1]
}

/// Whether a field would be valid in shape, and in the names inside it, under another name.
pub(super) fn fits(body: Body<'_>, field: Field<'_>, definition: &Definition) -> bool {
    if !definition.ever(Fact::Block) || !is_written_as_block(field) {
        return !definition.ever(Fact::Block) && !is_written_as_block(field);
    }
    fits_inside(body, field, definition)
}

/// Whether all that some blocks hold would be valid in another block.
pub(super) fn fits_inside(body: Body<'_>, field: Field<'_>, definition: &Definition) -> bool {
    field.items().flat_map(Field::members).all(|(name, member)| {
        definition.get(name).is_some_and(|inner| body.takes(inner) && fits(body, member, inner))
    })
}

/// Every path below a block that ends in a name.
fn paths_to(body: Body<'_>, block: &'static Definition, name: &str) -> Vec<Path> {
    let mut paths = Vec::new();
    for field in block.fields.iter().filter(|field| body.takes(field)) {
        paths.extend((field.name == name).then(|| vec![field.name]));
        let below = paths_to(body, field, name).into_iter();
        paths.extend(below.map(|rest| [&[field.name], &rest[..]].concat()));
    }
    paths
}

/// The field at a path, if it is not written and each block on the way to it either holds `body`
/// or is written just once.
fn free_field<'a>(body: Body<'a>, path: &Path) -> Option<Field<'a>> {
    let (name, blocks) = path.split_last()?;
    let holder = blocks.iter().try_fold(body.tf.body, |field, block| {
        let blocks = field.member(block);
        if let Some(own) = body.field.ancestry().find(|own| own.parent() == Some(blocks)) {
            return Some(own);
        }
        matches!(blocks.value().and_then(Value::as_list)?, [only] if only.as_object().is_some())
            .then(|| blocks.item(0))
    })?;
    Some(holder.member(name)).filter(|field| field.value().is_none())
}

/// Leaves a finding on a missing field to the one on a name that was written in its place.
pub(super) fn unless_misnamed<'a>(
    finding: Finding<'a>,
    guesses: &[(Field<'a>, Guess<'a>)],
    body: Body<'a>,
    name: &'static str,
) -> Finding<'a> {
    let Some(definition) = body.definition.get(name) else { return finding };
    let field = body.field.member(name);
    let strangers = guesses.iter().filter(|(_, guess)| guess.means(definition, field));
    let renamed =
        body.arguments().filter(|it| Rename::of(*it).is_some_and(|it| it.to.name == name));
    (strangers.map(|(written, _)| (*written, "unknown-argument")))
        .chain(renamed.map(|written| (written.field, "renamed-argument")))
        .fold(finding, |finding, (written, rule)| finding.yields_on(written, rule))
}

/// Each unknown name in some bodies, with what it may mean.
pub(super) fn guesses<'a>(bodies: &[Body<'a>]) -> Vec<(Field<'a>, Guess<'a>)> {
    /// Keeps the work linear in a resource that is full of unknown names.
    const MOST: usize = 64;
    let of =
        |&body: &Body<'a>| body.strangers().map(move |(name, it)| (it, Guess::new(body, name)));
    bodies.iter().flat_map(of).take(MOST).collect()
}
