//! Reads each file once, from the disk or from a git revision, and keeps what went wrong.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::{fmt, fs};

use vmsslint_core::{FRONTENDS, File, References, Role, Unchecked, UncheckedKind};

use super::bounds::Bounds;
use super::{Document, Revision, name};
use crate::Failure;

/// The largest file that is read in case `file` or `templatefile` asks for it.
const SMALL: u64 = 1 << 20;

#[derive(Default)]
pub(crate) struct Loader {
    /// Where set, files are read as they were in this revision.
    revision: Option<Revision>,
    /// What the user named.
    pub(super) targets: Vec<String>,
    documents: HashMap<String, Option<Rc<Document>>>,
    references: HashMap<String, Rc<References>>,
    /// One sentence for each file or folder that could not be read.
    pub(crate) failures: BTreeSet<String>,
    /// The files that look like input and were passed over.
    pub(crate) skipped: BTreeSet<Unchecked>,
}

impl Loader {
    pub(crate) fn of(targets: &[String]) -> Self {
        Self { targets: targets.to_vec(), ..Self::default() }
    }

    pub(crate) fn at(revision: Revision) -> Self {
        Self { revision: Some(revision), ..Self::default() }
    }

    pub(crate) fn document(&mut self, name: &str) -> Option<Rc<Document>> {
        if let Some(known) = self.documents.get(name) {
            return known.clone();
        }
        let document = match self.read(name) {
            Ok(document) => Some(Rc::new(document)),
            // The file is newer than the revision.
            Err(error) if self.revision.is_some() && error.kind() == ErrorKind::NotFound => None,
            Err(error) => {
                self.fail(name, error);
                None
            }
        };
        self.documents.insert(name.to_owned(), document.clone());
        document
    }

    pub(crate) fn file(&mut self, name: &str) -> Option<File> {
        self.document(name).map(|document| File::new(name, &document.text))
    }

    /// A file that need not exist, and is of use only if it is text of a modest size.
    pub(super) fn small_text(&mut self, name: &str, bounds: &Bounds) -> Option<File> {
        // Whatever a revision has is in the repository, and so is the end of each link in it.
        let is_committed = self.revision.as_ref().is_some_and(|revision| revision.covers(name));
        if self.size(name)? > SMALL || !(is_committed || bounds.admit(name)) {
            return None;
        }
        if !self.documents.contains_key(name) {
            let document = self.read(name).ok().filter(|document| document.is_exact)?;
            self.documents.insert(name.to_owned(), Some(Rc::new(document)));
        }
        self.file(name)
    }

    /// The role of a file that was met in a folder. Unrelated JSON is not kept in memory.
    pub(super) fn role(&mut self, name: &str) -> Role {
        if let Some(role) = FRONTENDS.role_of_name(name) {
            return role;
        }
        match self.read(name) {
            Ok(document) => return FRONTENDS.role(name, &document.text),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                self.skip(name, error, "If it is a template or a plan, check a smaller part.");
            }
            Err(error) => self.fail(name, error),
        }
        Role::Other
    }

    pub(super) fn references(&mut self, name: &str) -> Rc<References> {
        if let Some(known) = self.references.get(name) {
            return Rc::clone(known);
        }
        let found = Rc::new(
            self.file(name).map(|file| FRONTENDS.needs(name, &file.text)).unwrap_or_default(),
        );
        self.references.insert(name.to_owned(), Rc::clone(&found));
        found
    }

    /// The files directly in a folder, in order, without the hidden ones that Terraform skips.
    pub(super) fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(name::path(folder)).into_iter().flatten().flatten();
        let mut bases: BTreeSet<_> =
            entries.map(|entry| name::of(entry.file_name().as_ref())).collect();
        bases.extend(self.revision.iter().flat_map(|revision| revision.entries_of(folder)));
        (bases.iter().filter(|base| !base.starts_with('.')))
            .map(|base| name::join(folder, base))
            .filter(|name| self.size(name).is_some())
            .collect()
    }

    /// The files in a folder and in so many levels below it, without the hidden ones.
    pub(super) fn files_below(&self, folder: &str, levels: usize, bounds: &Bounds) -> Vec<String> {
        let mut names: BTreeSet<_> = self.revision.iter().flat_map(|it| it.below(folder)).collect();
        if bounds.admit(folder) {
            let mut walk = ignore::WalkBuilder::new(name::path(folder));
            let walk = walk.standard_filters(false).hidden(true).max_depth(levels.checked_add(1));
            names.extend(walk.build().flatten().map(|entry| name::of(entry.path())));
        }
        let is_shown = |rest: &str| !rest.split('/').any(|part| part.starts_with('.'));
        names
            .retain(|it| name::within(it, folder).is_some_and(is_shown) && self.size(it).is_some());
        names.into_iter().collect()
    }

    /// The files of the Terraform module in a folder.
    pub(crate) fn module(&self, folder: &str) -> Vec<String> {
        let mut names = self.files_in(folder);
        names.retain(|name| FRONTENDS.role_of_name(name) == Some(Role::Configuration));
        names
    }

    /// For where one unreadable file would make the whole result wrong.
    pub(crate) fn ensure_complete(&self) -> crate::Result<()> {
        self.failures.first().map_or(Ok(()), |failure| Err(Failure(failure.clone())))
    }

    pub(super) fn fail(&mut self, name: &str, cause: impl fmt::Display) {
        self.failures.insert(format!("Cannot read `{}`: {cause}.", name::path(name).display()));
    }

    pub(super) fn skip(&mut self, name: &str, cause: impl fmt::Display, remedy: &str) {
        let entry =
            Unchecked::new(UncheckedKind::File, format!("Skipped `{name}`: {cause}."), remedy);
        self.skipped.insert(entry.of_file(name));
    }

    /// The size of a regular file.
    fn size(&self, name: &str) -> Option<u64> {
        match self.revision.as_ref().filter(|revision| revision.covers(name)) {
            Some(revision) => revision.size(name),
            None => fs::metadata(name).ok().filter(fs::Metadata::is_file).map(|file| file.len()),
        }
    }

    fn read(&self, name: &str) -> io::Result<Document> {
        if name == name::STDIN {
            return Document::read(io::stdin().lock());
        }
        match self.revision.as_ref().filter(|revision| revision.covers(name)) {
            Some(revision) => Document::read(revision.read(name)?.as_slice()),
            None if self.is_disguise(name) => Err(io::Error::other(
                "it links to a file outside the project that is not Terraform",
            )),
            None => Document::open(name::path(name)),
        }
    }

    /// Whether a link gives a Terraform name to a file elsewhere, which a syntax error would quote.
    fn is_disguise(&self, name: &str) -> bool {
        let is_terraform = |name: &str| {
            matches!(FRONTENDS.role_of_name(name), Some(Role::Configuration | Role::Variables))
        };
        let (path, folder) = (name::path(name), name::parent(name));
        is_terraform(name)
            && path.is_symlink()
            && path.canonicalize().is_ok_and(|end| !is_terraform(&name::of(&end)))
            && !Bounds::around(&folder, &self.targets, [folder.clone()].into_iter()).admit(name)
    }
}
