//! Finds the paths that are asked for and that no schema has. Each would always read as absent.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::Location;
use std::path::Path;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{Dialect, Field};
use crate::data::arm_schema::{self, Kind, Member};
use crate::lower::{EACH, all_entries};
use crate::provider::{Definition, schema};

thread_local! {
    static UNKNOWN: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

/// What a template may have besides the schema of scale sets and the mapping tables.
const IN_TEMPLATES: &[&str] = &[
    "apiVersion",
    "dependsOn",
    "metadata.*",
    "properties.availabilitySet",
    "properties.backendAddressPools.id",
    "properties.features.name",
    "properties.features.value",
    "properties.frontendIPConfiguration.id",
    "properties.storageProfile.dataDiskImages.lun",
    "properties.storageProfile.dataDiskImages.sizeInGB",
    "properties.storageProfile.osDiskImage.sizeInGB",
    "type",
];

/// What a Terraform block may have besides the provider's schemas and the mapping tables.
const IN_TERRAFORM: &[&str] = &[
    "count",
    "depends_on",
    "features.virtual_machine_scale_set.reimage_on_manual_upgrade",
    "features.virtual_machine_scale_set.roll_instances_when_required",
    "features.virtual_machine_scale_set.scale_to_zero_before_deletion",
    "for_each",
    "lifecycle.create_before_destroy",
    "lifecycle.ignore_changes",
    "lifecycle.precondition.condition",
    "lifecycle.prevent_destroy",
    "parent_id",
    "provider",
    "sort_versions_by_semver",
    "virtual_machine_id",
];

/// These try a few keys on whatever has changed, to identify it.
const PROBING: [&str; 2] = ["preview/src/change.rs", "preview/src/diff.rs"];

/// Every path and each start of one. A last key `*` stands for keys of the user's choice.
#[derive(Default)]
struct Paths(FxHashSet<String>);

static ARM: LazyLock<Paths> = LazyLock::new(|| {
    let mut paths = Paths::of(IN_TEMPLATES);
    let roots = arm_schema::extension().into_iter().chain([arm_schema::scale_set()]);
    let roots = roots.chain(arm_schema::linked_types());
    for path in roots.flat_map(Member::paths) {
        let is_free = path.last().is_some_and(|it| matches!(it.kind, Kind::Map | Kind::Any));
        paths.add(path.iter().map(|member| member.name).chain(is_free.then_some("*")));
    }
    for (kind, entry) in all_entries() {
        let keys = entry.arm.iter().copied().filter(|key| *key != EACH);
        paths.add(keys.clone());
        // A child resource may be written inside its parent.
        let list = kind.rsplit('/').next().filter(|_| kind.matches('/').count() > 1);
        paths.add(
            list.into_iter().flat_map(|list| ["properties", list].into_iter().chain(keys.clone())),
        );
    }
    paths
});

static TERRAFORM: LazyLock<Paths> = LazyLock::new(|| {
    fn add(paths: &mut Paths, above: &[&str], block: &Definition) {
        paths.add(above.iter().copied());
        block.fields.iter().for_each(|field| add(paths, &[above, &[field.name]].concat(), field));
    }
    let mut paths = Paths::of(IN_TERRAFORM);
    schema::all().for_each(|resource| add(&mut paths, &[], resource));
    all_entries().iter().for_each(|(_, entry)| paths.add(entry.terraform.iter().copied()));
    paths
});

impl Paths {
    fn of(listed: &[&str]) -> Self {
        let mut paths = Self::default();
        listed.iter().for_each(|path| paths.add(path.split('.')));
        paths
    }

    fn add<'k>(&mut self, keys: impl Iterator<Item = &'k str>) {
        let mut path = String::new();
        for key in keys {
            path += &format!(".{}", key.to_ascii_lowercase());
            self.0.insert(path.clone());
        }
    }

    /// How many keys at the start of a path are known.
    fn known(&self, keys: &[&str]) -> usize {
        let mut path = String::new();
        let mut is_new = |key: &&str| {
            let above = path.len();
            path += &format!(".{}", key.to_ascii_lowercase());
            (!self.0.contains(&path)).then(|| self.0.contains(&format!("{}.*", &path[..above])))
        };
        let first_new = keys.iter().enumerate().find_map(|(at, key)| Some((at, is_new(key)?)));
        first_new.filter(|(_, is_free)| !is_free).map_or(keys.len(), |(at, _)| at)
    }
}

/// Does some work, and gives the unknown paths that it asked for too.
pub fn unknown_in<T>(work: impl FnOnce() -> T) -> (T, BTreeSet<String>) {
    UNKNOWN.set(Some(BTreeSet::new()));
    (work(), UNKNOWN.take().unwrap_or_default())
}

#[track_caller]
pub(super) fn note<'a>(field: Field<'a>, more: impl Iterator<Item = &'a str>) {
    let caller = Path::new(Location::caller().file());
    UNKNOWN.with_borrow_mut(|unknown| {
        let Some(unknown) = unknown else { return };
        let mut keys = field.keys();
        let start = keys.len();
        keys.extend(more);
        let is_terraform = matches!(field.tree().dialect, Dialect::Terraform);
        let known = if is_terraform { TERRAFORM.known(&keys) } else { ARM.known(&keys) };
        // An unknown key before `start` is the user's, or has been noted.
        if (start..keys.len()).contains(&known) && !PROBING.iter().any(|it| caller.ends_with(it)) {
            unknown.insert(keys.join("."));
        }
    });
}
