//! Reads each file once, and keeps what went wrong.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::sync::Arc;

use vmsslint_api::{File, Request, Unchecked, UncheckedKind};
use vmsslint_source::{Frontends, References, Role, Survey, Wanted, paths};

use crate::bounds::Bounds;
use crate::listing::Walk;
use crate::unit::Deployment;
use crate::{Baseline, Document, FileSystem, Settings, name};

/// The largest file that is read in case `file` or `templatefile` asks for it.
const SMALL: u64 = 1 << 20;

/// What finding files needs of the engine.
#[derive(Clone, Copy)]
pub struct Engine {
    pub frontends: Frontends,
    /// The files that the expressions of a request ask for.
    pub wanted_files: fn(&Request) -> BTreeSet<Wanted>,
}

/// The files of a project at one moment. It does not see a change to a file that it has read.
pub struct Loader {
    pub(crate) engine: Engine,
    pub(crate) files: Rc<dyn FileSystem>,
    /// The absolute name of the working directory.
    pub(crate) here: String,
    /// What the user named.
    pub(crate) targets: Vec<String>,
    /// Where set, these apply in the place of the nearest settings.
    pub settings: Option<Rc<Settings>>,
    /// Whether to leave out the units and variable files that lie outside the named folders.
    pub is_confined: bool,
    pub(crate) known: Known,
    /// One sentence for each file or folder that could not be read.
    pub failures: BTreeSet<String>,
    /// The files that look like input and were passed over, or that no root is there to take.
    pub skipped: BTreeSet<Unchecked>,
}

/// What a loader has found out, by the name that it was asked about.
#[derive(Default)]
pub(crate) struct Known {
    pub(crate) settings: HashMap<String, Result<Option<Rc<Settings>>, String>>,
    pub(crate) baselines: HashMap<String, Result<Arc<Baseline>, String>>,
    pub(crate) deployments: HashMap<String, Rc<Deployment>>,
    pub(crate) walks: HashMap<(String, Walk), Vec<String>>,
    documents: HashMap<String, Option<Rc<Document>>>,
    listings: HashMap<String, Rc<[String]>>,
    references: HashMap<String, Rc<References>>,
}

impl Loader {
    pub fn new(engine: Engine, files: Rc<dyn FileSystem>, targets: &[String]) -> Self {
        Self {
            engine,
            files,
            here: name::of(&std::env::current_dir().unwrap_or_default()),
            targets: targets.to_vec(),
            settings: None,
            is_confined: false,
            known: Known::default(),
            failures: BTreeSet::new(),
            skipped: BTreeSet::new(),
        }
    }

    /// One for a look beyond what was named, where what cannot be read is no failure.
    pub(crate) fn scout(&self) -> Self {
        let settings = self.settings.clone();
        Self { settings, ..Self::new(self.engine, self.files.clone(), &self.targets) }
    }

    pub fn document(&mut self, name: &str) -> Option<Rc<Document>> {
        if let Some(known) = self.known.documents.get(name) {
            return known.clone();
        }
        let document = match self.read(name) {
            Ok(document) => Some(Rc::new(document)),
            // The file is newer than the revision.
            Err(error) if error.kind() == ErrorKind::NotFound && self.files.is_historic(name) => {
                None
            }
            Err(error) => {
                self.fail(name, error);
                None
            }
        };
        self.known.documents.insert(name.to_owned(), document.clone());
        document
    }

    pub fn file(&mut self, name: &str) -> Option<File> {
        self.document(name).map(|document| File::new(name, &document.text))
    }

    /// The files that make a folder a module or a Terragrunt unit.
    pub fn module(&mut self, folder: &str) -> Vec<String> {
        let files = self.files_in(folder);
        files.iter().filter(|it| self.is(it, &[Role::Configuration, Role::Unit])).cloned().collect()
    }

    /// For where one unreadable file would make the whole result wrong.
    pub fn ensure_complete(&self) -> Result<(), String> {
        self.failures.first().map_or(Ok(()), |failure| Err(failure.clone()))
    }

    /// A file that need not exist, and is of use only if it is text of a modest size.
    pub(crate) fn small_text(&mut self, name: &str, bounds: &Bounds) -> Option<File> {
        // Whatever a revision has is in the repository, and so is the end of each link in it.
        if self.files.size(name)? > SMALL || !(self.files.is_historic(name) || bounds.admit(name)) {
            return None;
        }
        if !self.known.documents.contains_key(name) {
            let document = self.read(name).ok().filter(|document| document.is_exact)?;
            self.known.documents.insert(name.to_owned(), Some(Rc::new(document)));
        }
        self.file(name)
    }

    /// The role that a name settles, or `None` where the content decides.
    pub(crate) fn role_of_name(&self, name: &str) -> Option<Role> {
        self.engine.frontends.role_of_name(name)
    }

    /// Whether a file's name gives it one of these roles.
    pub(crate) fn is(&self, name: &str, roles: &[Role]) -> bool {
        self.role_of_name(name).is_some_and(|role| roles.contains(&role))
    }

    /// The role of a file that was met in a folder. Unrelated JSON is not kept in memory.
    pub(crate) fn role(&mut self, name: &str) -> Role {
        if let Some(role) = self.role_of_name(name) {
            return role;
        }
        match self.read(name) {
            Ok(document) => return self.engine.frontends.role(name, &document.text),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                self.skip(name, error, "If it is a template or a plan, check a smaller part.");
            }
            Err(error) => self.fail(name, error),
        }
        Role::Other
    }

    pub(crate) fn references(&mut self, name: &str) -> Rc<References> {
        if let Some(known) = self.known.references.get(name) {
            return Rc::clone(known);
        }
        let found = self.document(name).map(|it| self.engine.frontends.needs(name, &it.text));
        let found = Rc::new(found.unwrap_or_default());
        self.known.references.insert(name.to_owned(), Rc::clone(&found));
        found
    }

    pub(crate) fn survey(&mut self, name: &str) -> Survey {
        self.document(name)
            .map(|it| self.engine.frontends.survey(name, &it.text))
            .unwrap_or_default()
    }

    pub(crate) fn files_in(&mut self, folder: &str) -> Rc<[String]> {
        let list = || self.files.files_in(folder).into();
        self.known.listings.entry(folder.to_owned()).or_insert_with(list).clone()
    }

    /// The same for all names of one file, as long as none has a link in it.
    pub(crate) fn absolute(&self, name: &str) -> String {
        name::absolute(&self.here, name)
    }

    /// A name without a way up and back down, as a walk from above the working directory gives.
    pub(crate) fn shortest(&self, name: String) -> String {
        if !name.starts_with("..") {
            return name;
        }
        name::join("", &paths::relative(&self.here, &self.absolute(&name)))
    }

    pub(crate) fn fail(&mut self, name: &str, cause: impl fmt::Display) {
        self.failures.insert(format!("Cannot read `{}`: {cause}.", name::path(name).display()));
    }

    pub(crate) fn skip(&mut self, name: &str, cause: impl fmt::Display, remedy: &str) {
        let entry =
            Unchecked::new(UncheckedKind::File, format!("Skipped `{name}`: {cause}."), remedy);
        self.skipped.insert(entry.of_file(name));
    }

    fn read(&self, name: &str) -> io::Result<Document> {
        if !self.files.is_historic(name) && self.is_disguise(name) {
            let cause = "it links to a file outside the project that is of another kind";
            return Err(io::Error::other(cause));
        }
        self.files.read(name)
    }

    /// Whether a link gives the name of a format to a file elsewhere, which a syntax error would quote.
    fn is_disguise(&self, name: &str) -> bool {
        let is_claimed = |name: &str| self.role_of_name(name).is_some_and(|it| it != Role::Other);
        let path = name::path(name);
        is_claimed(name)
            && path.is_symlink()
            && path.canonicalize().is_ok_and(|end| !is_claimed(&name::of(&end)))
            && !Bounds::around(&name::parent(name), &self.targets, [name::parent(name)]).admit(name)
    }
}
