//! What an analysis needs of a project's files, for a caller that reads them on demand.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use vmsslint_api::{File, Request};
use vmsslint_source::{Role, View, Wanted, paths};

use crate::formats::FRONTENDS;
use crate::input::{Input, wanted};

/// A smaller plan is read whole, so that the secrets of all its resources are known.
const LARGE_PLAN: usize = 4 << 20;

/// Those of the `unread` paths that an analysis needs besides `files`, which may name more.
/// Read them, add them to `files`, and ask again until there are none.
pub fn needed(unread: &[String], files: &[File]) -> Vec<String> {
    let references: Vec<_> = files.iter().map(|it| FRONTENDS.needs(&it.name, &it.text)).collect();
    let (mut named, mut folders) = (FxHashSet::default(), FxHashSet::default());
    // A module may read a file that its caller or a variable file names.
    if references.iter().any(|it| it.reads_files) {
        for (file, references) in files.iter().zip(&references) {
            let here = paths::split(&file.name).0;
            named.extend(references.files.iter().map(|path| paths::split(path).1));
            folders.extend(references.folders.iter().map(|folder| paths::join(here, folder)));
        }
    }
    let is_needed = |path: &&String| {
        let (folder, name) = paths::split(path);
        let is_read = named.contains(name)
            || (!name.starts_with('.') && folders.contains(&paths::join(folder, ".")));
        FRONTENDS.role_of_name(path) != Some(Role::Other) || (is_read && !name.contains(".tfstate"))
    };
    unread.iter().filter(is_needed).cloned().collect()
}

/// The files that a request's expressions ask for by computed names. This takes an evaluation.
/// With them added, a request may ask for more.
pub fn wanted_files(request: &Request) -> BTreeSet<Wanted> {
    let readings = Input::read(request, View::PLAIN, None).map(|input| input.now.readings);
    let wirings = readings.into_iter().flatten().filter_map(|reading| reading.wiring);
    wirings.flat_map(|wiring| wiring.wanted).collect()
}

/// Blanks out what a large plan says of unrelated resources, as that would exceed the limits.
pub fn abridge_plan(file: &mut File) {
    let mut frontends = FRONTENDS.0.iter().filter(|_| file.text.len() > LARGE_PLAN);
    if let Some(text) = frontends.find_map(|it| it.abridge(&file.text, wanted)) {
        file.text = text;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_come_first_and_then_whatever_they_name() {
        let unread = ["x/main.tf", "x/boot", "x/os/linux", "x/notes.md", "x/a.tfstate", "x/a.sh"];
        let unread = unread.map(String::from);
        assert_eq!(needed(&unread, &[]), ["x/main.tf"]);
        let text = r#"a = [file("${path.module}/boot"), file("os/${var.os}"), "a.tfstate"]"#;
        assert_eq!(needed(&unread[1..], &[File::new("x/main.tf", text)]), ["x/boot", "x/os/linux"]);
    }
}
