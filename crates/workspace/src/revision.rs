//! The files of a git revision, under the names that they have on the disk.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::Path;

use vmsslint_source::Role;

use crate::git::{git, text};
use crate::listing::Listing;
use crate::modules::Modules;
use crate::{Disk, Document, FileSystem, Loader, Unit, name};

const SYMBOLIC_LINK: &str = "120000";
const MOST_LINKS: usize = 8;

pub struct Revision {
    /// The absolute names of the repository and of the working directory.
    top: String,
    here: String,
    /// By their names from the top of the repository.
    blobs: BTreeMap<String, Blob>,
    /// Ignored files and folders and submodules, which only the disk has.
    on_disk: HashSet<String>,
}

struct Blob {
    id: String,
    size: u64,
    is_link: bool,
}

impl Revision {
    /// Lists a revision of the repository that holds a folder.
    pub fn open(revision: &str, folder: &str) -> io::Result<Self> {
        let here = name::of(&std::env::current_dir()?);
        let up = text(git(folder, &["rev-parse", "--show-cdup"])?);
        let top = name::join(&name::absolute(&here, folder), up.trim_end());
        let ignored = git(&top, &["ls-files", "-zoi", "--exclude-standard", "--directory"])?;
        let on_disk = text(ignored).split_terminator('\0').map(|n| name::join("", n)).collect();
        let listing = text(git(&top, &["ls-tree", "-rlz", "--end-of-options", revision])?);
        let mut opened = Self { top, here, blobs: BTreeMap::new(), on_disk };
        for (facts, path) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
            if let [mode, "blob", id, size] = facts.split_whitespace().collect::<Vec<_>>()[..] {
                let size = size.parse().unwrap_or_default();
                let blob = Blob { id: id.to_owned(), size, is_link: mode == SYMBOLIC_LINK };
                opened.blobs.insert(path.to_owned(), blob);
            } else {
                opened.on_disk.insert(path.to_owned());
            }
        }
        Ok(opened)
    }

    /// Whether git has the say on a file. An ignored `terraform.tfvars` or a downloaded module
    /// is in no revision, and leaving it out would look like a change.
    fn covers(&self, name: &str) -> bool {
        self.key(name).is_some_and(|key| {
            let is_on_disk = |part: &Path| self.on_disk.contains(&name::of(part));
            self.blobs.contains_key(&key) || !Path::new(&key).ancestors().any(is_on_disk)
        })
    }

    fn bytes(&self, name: &str) -> io::Result<Vec<u8>> {
        let mut key = self.key(name).ok_or(ErrorKind::NotFound)?;
        for _ in 0..MOST_LINKS {
            let blob = self.blobs.get(&key).ok_or(ErrorKind::NotFound)?;
            let bytes = git(&self.top, &["cat-file", "blob", &blob.id])?;
            if !blob.is_link {
                return Ok(bytes);
            }
            key = name::join(&name::parent(&key), &text(bytes));
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    fn key(&self, name: &str) -> Option<String> {
        name::within(&name::absolute(&self.here, name), &self.top).map(str::to_owned)
    }
}

impl FileSystem for Revision {
    fn read(&self, name: &str) -> io::Result<Document> {
        if self.covers(name) {
            Document::read(self.bytes(name)?.as_slice())
        } else {
            Disk.read(name)
        }
    }

    fn size(&self, name: &str) -> Option<u64> {
        if !self.covers(name) {
            return Disk.size(name);
        }
        self.blobs.get(&self.key(name)?).map(|blob| blob.size)
    }

    fn extra_below(&self, folder: &str) -> Vec<String> {
        let Some(key) = self.key(folder) else { return Vec::new() };
        let prefix = if key.is_empty() { key } else { format!("{key}/") };
        (self.blobs.range(prefix.clone()..))
            .map_while(|(path, _)| path.strip_prefix(&prefix))
            .map(|rest| name::join(folder, rest))
            .collect()
    }

    fn is_historic(&self, name: &str) -> bool {
        self.covers(name)
    }
}

impl Loader {
    /// The root modules among some files of a revision, if one of their parts is no longer on the
    /// disk. Otherwise they are the present ones, and nothing need be read.
    pub fn roots_with_losses(&mut self, mut files: Vec<String>) -> Vec<Unit> {
        let parts = [Role::Configuration, Role::Unit, Role::Variables];
        files.retain(|it| self.is(it, &parts) && !self.engine.frontends.is_generated(it));
        if files.iter().all(|it| Disk.size(it).is_some()) {
            return Vec::new();
        }
        let mut listing = Listing::new();
        self.list(files, &mut listing);
        Modules::among(self, &listing).roots().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignored_files_are_left_to_the_disk_and_new_ones_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let top = name::of(folder.path());
        for (base, content) in [(".gitignore", "*.tfvars"), ("a.tfvars", ""), ("old.tf", "old")] {
            std::fs::write(name::join(&top, base), content).unwrap();
        }
        git(&top, &["init"]).unwrap();
        git(&top, &["add", "."]).unwrap();
        let tree = text(git(&top, &["write-tree"]).unwrap());
        let revision = Revision::open(tree.trim(), &top).unwrap();
        assert!(!revision.covers(&name::join(&top, "a.tfvars")));
        assert!(revision.covers(&name::join(&top, "new.tf")));
        assert_eq!(revision.bytes(&name::join(&top, "old.tf")).unwrap(), b"old");
    }
}
