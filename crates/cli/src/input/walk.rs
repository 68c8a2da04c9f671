//! Lists the files below a folder that are worth a look.

use std::collections::BTreeMap;

use ignore::WalkBuilder;
use ignore::overrides::{Override, OverrideBuilder};
use vmsslint_core::{FRONTENDS, Role};

use super::{Loader, name};

/// Folders that tools fill. Other hidden folders, such as `.azure`, often hold templates.
const GENERATED: [&str; 4] = [".git", ".terraform", ".terragrunt-cache", "node_modules"];

/// The files of a walk by their folders, each list in order.
pub(super) type Listing = BTreeMap<String, Vec<(String, Role)>>;

/// Lists what git does not ignore and `keep` admits by its name, down to a depth.
pub(super) fn walk(
    loader: &mut Loader,
    folder: &str,
    depth: Option<usize>,
    keep: impl Fn(&str) -> bool,
) -> Listing {
    list(loader, folder, depth, Override::empty(), keep)
}

/// Like [`walk`], with the variable and parameter files that are often kept out of git.
pub(super) fn walk_ignored_too(
    loader: &mut Loader,
    folder: &str,
    depth: Option<usize>,
    keep: impl Fn(&str) -> bool,
) -> Listing {
    let mut wanted = OverrideBuilder::new(name::path(folder));
    let wanted = wanted.add("*.{tf,tfvars,json,jsonc}").and_then(|it| it.build());
    list(loader, folder, depth, wanted.unwrap_or_else(|_| Override::empty()), keep)
}

fn list(
    loader: &mut Loader,
    folder: &str,
    depth: Option<usize>,
    wanted: Override,
    keep: impl Fn(&str) -> bool,
) -> Listing {
    let path = name::path(folder);
    let in_repository =
        std::path::absolute(path).is_ok_and(|path| path.ancestors().any(name::is_repository));
    let entries = WalkBuilder::new(path)
        .overrides(wanted)
        .hidden(false)
        // One person's settings would make the result differ between machines.
        .git_global(false)
        .require_git(in_repository)
        .parents(in_repository)
        .max_depth(depth)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| !GENERATED.iter().any(|skipped| entry.file_name() == *skipped))
        .build();
    let mut listing = Listing::new();
    for entry in entries {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                // A look around a file that was named may meet folders that are not ours to read.
                if depth.is_none() {
                    loader.fail(folder, error);
                }
                continue;
            }
        };
        let name = name::of(entry.path());
        if name::base(&name).starts_with('.') || !keep(&name) {
            continue;
        }
        if entry.path().to_str().is_none() {
            if entry.path().is_file() && FRONTENDS.role_of_name(&name) != Some(Role::Other) {
                loader.skip(&name, "its name is not UTF-8", "Rename it, or its folder.");
            }
            continue;
        }
        match entry.path().metadata() {
            Ok(facts) if facts.is_file() => {
                let role = loader.role(&name);
                listing.entry(name::parent(&name)).or_default().push((name, role));
            }
            Err(error) if FRONTENDS.role_of_name(&name) != Some(Role::Other) => {
                loader.fail(&name, error)
            }
            _ => {}
        }
    }
    listing
}
