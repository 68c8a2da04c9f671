//! Tells that files have changed on the disk. Many editors report no such change, and none reports
//! those outside its workspace.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) struct Stamps(Vec<(PathBuf, Option<Stamp>)>);

#[derive(PartialEq)]
enum Stamp {
    File(u64, SystemTime),
    /// Without hidden names, such as those of an editor's swap files.
    Folder(BTreeSet<OsString>),
}

impl Stamps {
    /// The paths need not exist.
    pub(super) fn of(paths: BTreeSet<PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect())
    }

    pub(super) fn are_current(&self) -> bool {
        self.0.iter().all(|(path, known)| stamp(path) == *known)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let facts = path.metadata().ok()?;
    if !facts.is_dir() {
        return Some(Stamp::File(facts.len(), facts.modified().ok()?));
    }
    let names = path.read_dir().ok()?.flatten().map(|entry| entry.file_name());
    Some(Stamp::Folder(names.filter(|it| !it.as_encoded_bytes().starts_with(b".")).collect()))
}
