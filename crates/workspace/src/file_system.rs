//! Where files come from: the disk, a git revision, or an editor that has not saved them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{fs, io};

use crate::{Document, name};

/// Files under the names that they have on the disk, which also has the say on links and on what
/// git ignores.
pub trait FileSystem {
    fn read(&self, name: &str) -> io::Result<Document>;

    /// The size of a regular file.
    fn size(&self, name: &str) -> Option<u64>;

    /// The files in a folder and below it that the disk may lack.
    fn extra_below(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// Whether a file is read from a repository's history, in which it need not exist.
    fn is_historic(&self, _name: &str) -> bool {
        false
    }

    /// The files directly in a folder, in order, without the hidden ones.
    fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(name::path(folder)).into_iter().flatten().flatten();
        let mut names: BTreeSet<_> = entries
            .map(|entry| name::join(folder, &name::of(entry.file_name().as_ref())))
            .collect();
        names.extend(self.extra_below(folder).into_iter().filter(|it| name::parent(it) == folder));
        names.retain(|it| !name::base(it).starts_with('.') && self.size(it).is_some());
        names.into_iter().collect()
    }
}

/// The files as they are saved, and standard input.
pub struct Disk;

/// The disk, with the texts of an editor in the place of their files.
#[derive(Clone, Default)]
pub struct Unsaved(BTreeMap<PathBuf, String>);

impl FileSystem for Disk {
    fn read(&self, name: &str) -> io::Result<Document> {
        match name {
            name::STDIN => Document::read(io::stdin().lock()),
            _ => Document::open(name::path(name)),
        }
    }

    fn size(&self, name: &str) -> Option<u64> {
        fs::metadata(name).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }
}

impl Unsaved {
    /// The file need not be on the disk.
    pub fn insert(&mut self, name: &str, text: String) {
        self.0.insert(name::real(name), text);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(&name::real(name));
    }
}

impl FileSystem for Unsaved {
    fn read(&self, name: &str) -> io::Result<Document> {
        match (self.0.get(&name::real(name)), name::path(name)) {
            (Some(text), _) => Document::read(text.as_bytes()),
            // A pipe would block, and standard input belongs to the editor.
            (None, path) if !fs::metadata(path)?.is_file() => {
                Err(io::Error::other("it is not a regular file"))
            }
            (None, path) => Document::open(path),
        }
    }

    fn size(&self, name: &str) -> Option<u64> {
        self.0.get(&name::real(name)).map(|text| text.len() as u64).or_else(|| Disk.size(name))
    }

    fn extra_below(&self, folder: &str) -> Vec<String> {
        let top = name::real(folder);
        let below = self.0.keys().filter_map(|path| path.strip_prefix(&top).ok());
        below.map(|rest| name::join(folder, &name::of(rest))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unsaved_text_takes_the_place_of_a_file_or_adds_one() {
        let folder = tempfile::tempdir().unwrap();
        let top = name::of(folder.path());
        let [saved, new] = ["a", "b"].map(|base| name::join(&top, base));
        fs::write(&saved, "old").unwrap();
        let mut files = Unsaved::default();
        files.insert(&saved, "edited".into());
        files.insert(&new, "new".into());
        assert_eq!(files.files_in(&top), [&*saved, &*new]);
        assert_eq!((&*files.read(&saved).unwrap().text, files.size(&new)), ("edited", Some(3)));
        files.remove(&saved);
        assert_eq!(files.read(&saved).unwrap().text, "old");
    }
}
