//! Collects every file that the engine may need for one unit, since it does no I/O of its own.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use vmsslint_core::{FRONTENDS, File, Role};

use super::bounds::Bounds;
use super::{Kind, Loader, Unit, computed, name};

const LOCK_FILE: &str = ".terraform.lock.hcl";
const MANIFEST: &str = ".terraform/modules/modules.json";
/// The most text that is added in case a function reads it.
const READABLE_BYTES: usize = 8 << 20;

/// What `terraform init` writes about the modules that it installed.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Installed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Installed {
    dir: String,
}

/// The files of a unit and the values files that the user chose, ordered by name.
pub(crate) fn gather(loader: &mut Loader, unit: &Unit, chosen: &[String]) -> Vec<File> {
    let mut names: BTreeSet<_> = unit.files.iter().chain(chosen).cloned().collect();
    let mut optional = BTreeMap::new();
    if unit.kind == Kind::Module {
        let root = unit.place.as_str();
        // Terraform loads these even when git ignores them.
        names.extend(loader.files_in(root).into_iter().filter(|name| is_loaded_unasked(name)));
        let [manifest, lock] = [MANIFEST, LOCK_FILE].map(|own| {
            let name = name::join(root, own);
            loader.small_text(&name, &Bounds::Namesake)
        });
        let mut folders = modules_below(loader, root);
        folders.insert(root.to_owned());
        folders.extend(manifest.iter().flat_map(|manifest| installed(root, manifest)));
        names.extend(folders.iter().flat_map(|folder| loader.module(folder)));
        let extra = readable(loader, root, &names).into_iter().chain(manifest).chain(lock);
        optional.extend(extra.map(|file| (file.name.clone(), file)));
    }
    optional.extend(names.iter().filter_map(|name| Some((name.clone(), loader.file(name)?))));
    if unit.kind == Kind::Module && names.iter().any(|it| loader.references(it).computes_names) {
        let bounds = bounds(loader, &unit.place, &names);
        computed::add(loader, &mut optional, chosen, &bounds);
    }
    optional.into_values().collect()
}

/// The folders of the local modules that a module calls, directly or not.
pub(super) fn modules_below(loader: &mut Loader, root: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut pending = vec![root.to_owned()];
    while let Some(folder) = pending.pop() {
        for file in loader.module(&folder) {
            for source in &loader.references(&file).modules {
                let called = name::join(&folder, source);
                if called != root && found.insert(called.clone()) {
                    pending.push(called);
                }
            }
        }
    }
    found
}

fn is_loaded_unasked(file: &str) -> bool {
    let base = name::base(file).trim_end_matches(".json");
    base == "terraform.tfvars" || base.ends_with(".auto.tfvars")
}

/// The folders of downloaded modules. Local ones are in the manifest too, which may be stale.
fn installed(root: &str, manifest: &File) -> Vec<String> {
    let modules =
        serde_json::from_str(&manifest.text).map_or(Vec::new(), |it: Manifest| it.modules);
    let folders = modules.iter().map(|module| name::join(root, &module.dir));
    folders.filter(|folder| name::within(folder, root).is_some_and(name::is_downloaded)).collect()
}

fn bounds(loader: &Loader, root: &str, sources: &BTreeSet<String>) -> Bounds {
    let modules =
        sources.iter().filter(|it| FRONTENDS.role_of_name(it) == Some(Role::Configuration));
    Bounds::around(root, &loader.targets, modules.map(|file| name::parent(file)))
}

/// The text files that `file` and its relatives may be asked for.
fn readable(loader: &mut Loader, root: &str, sources: &BTreeSet<String>) -> Vec<File> {
    if !sources.iter().any(|source| loader.references(source).reads_files) {
        return Vec::new();
    }
    let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
    for source in sources {
        let references = loader.references(source);
        for base in [root, &name::parent(source)] {
            files.extend(references.files.iter().map(|path| name::join(base, path)));
            folders.extend(references.folders.iter().map(|path| name::join(base, path)));
        }
    }
    let guessed: Vec<_> = folders.iter().flat_map(|folder| loader.files_in(folder)).collect();
    let bounds = bounds(loader, root, sources);
    let mut room = READABLE_BYTES;
    (files.iter().chain(&guessed))
        .filter(|name| FRONTENDS.role_of_name(name).is_none_or(|role| role == Role::Other))
        .filter_map(|name| loader.small_text(name, &bounds))
        .map_while(|file| {
            room = room.checked_sub(file.text.len())?;
            Some(file)
        })
        .collect()
}
