//! Templates that the compiler wrote.

use std::collections::BTreeSet;

use vmsslint_arm::Template;
use vmsslint_arm::values::section;
use vmsslint_source::{FileId, Sources, paths};

use crate::syntax::{File, Role};

/// Whether some JSON is a template that the Bicep compiler wrote.
pub(crate) fn is_compiled(json: &str) -> bool {
    let head = &json[..json.floor_char_boundary(2000)];
    head.split_once("\"_generator\"").is_some_and(|(before, after)| {
        !before.contains("\"resources\"")
            && after.split('}').next().is_some_and(|it| it.contains("\"bicep\""))
    })
}

/// Whether a file is compiled from one of some others: from its namesake in the same folder, or
/// from one that has just the same parameters.
pub(crate) fn is_output(sources: &Sources, id: FileId, of: &[&File]) -> bool {
    let source = sources.file(id);
    if !is_compiled(&source.text) {
        return false;
    }
    let stem = |name: &str| paths::join("", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    if of.iter().any(|file| stem(&file.name) == stem(&source.name)) {
        return true;
    }
    let Some(template) = Template::written(sources, id) else { return false };
    let declared = section(&template, "parameters");
    let declared: BTreeSet<_> = declared.iter().map(|(name, _)| name.to_string()).collect();
    let base = |name: &str| stem(paths::split(name).1);
    of.iter().any(|file| {
        let (own, folder) = (paths::folder_of(&file.name), paths::folder_of(&source.name));
        // Elsewhere, a few names may be the same by chance.
        (own == folder || (declared.len() >= 4 && base(&file.name) == base(&source.name)))
            && file.all(Role::Parameter).count() == declared.len()
            && file.all(Role::Parameter).all(|it| declared.contains(&*it.name))
    })
}
