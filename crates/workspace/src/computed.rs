//! Adds the files whose names only an evaluation tells.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_api::{File, Options, Request, build};
use vmsslint_source::{Role, Wanted};

use crate::bounds::Bounds;
use crate::{Loader, name};

/// How often a file that was added may name the next.
const MOST_ROUNDS: usize = 4;
/// The most text that is added.
const MOST_BYTES: usize = 8 << 20;
/// Stands for a file that is there, and whose text is not known.
const UNREADABLE: &str = "\0\u{fffd}";

pub(crate) fn add(
    loader: &mut Loader,
    files: &mut BTreeMap<String, File>,
    options: &Options,
    bounds: &Bounds,
) {
    let (mut asked, mut room) = (BTreeSet::new(), MOST_BYTES);
    for _ in 0..MOST_ROUNDS {
        let options = options.clone();
        let request = build!(Request { files: files.values().cloned().collect(), options });
        for wanted in
            (loader.engine.wanted_files)(&request).into_iter().filter(|it| asked.insert(it.clone()))
        {
            if wanted.is_module {
                for name in loader.configuration_below(&wanted.path) {
                    files.extend(loader.file(&name).map(|file| (name, file)));
                }
                continue;
            }
            for name in names(loader, &wanted, bounds) {
                let is_data = loader.role_of_name(&name).is_none_or(|role| role == Role::Other);
                if !is_data || files.contains_key(&name) {
                    continue;
                }
                let file = loader.small_text(&name, bounds).filter(|file| file.text.len() <= room);
                room -= file.as_ref().map_or(0, |file| file.text.len());
                let listed = wanted.pattern.as_ref().map(|_| File::new(&name, UNREADABLE));
                files.extend(file.or(listed).map(|file| (name, file)));
            }
        }
        if files.len() == request.files.len() {
            return;
        }
    }
}

fn names(loader: &Loader, wanted: &Wanted, bounds: &Bounds) -> Vec<String> {
    let Some(pattern) = &wanted.pattern else { return vec![wanted.path.clone()] };
    let mut names = loader.files_below(&wanted.path, pattern.depth(), bounds);
    names.retain(|it| name::within(it, &wanted.path).is_some_and(|rest| pattern.matches(rest)));
    names
}
