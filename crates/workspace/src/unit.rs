//! The parts of a project that are checked apart from each other.

use std::collections::BTreeSet;

use crate::name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A root module or a Terragrunt unit, whose own files are listed when it is gathered.
    Module,
    /// The templates of one folder.
    Templates,
    /// A plan, standard input, or any other file that stands alone.
    Single,
}

/// What one request checks.
#[derive(Clone, Debug)]
pub struct Unit {
    pub kind: Kind,
    /// The folder, or for a single file its name.
    pub place: String,
    /// Its templates, values files or single file.
    pub files: BTreeSet<String>,
}

impl Unit {
    pub(crate) fn new(kind: Kind, place: &str, files: impl IntoIterator<Item: ToString>) -> Self {
        let files = files.into_iter().map(|it| it.to_string()).collect();
        Self { kind, place: place.to_owned(), files }
    }

    /// Whether checking this one checks the other too.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let real =
            |unit: &Self| unit.files.iter().map(|it| name::real(it)).collect::<BTreeSet<_>>();
        self.kind == other.kind
            && name::real(&self.place) == name::real(&other.place)
            && real(self).is_superset(&real(other))
    }
}

/// What a Terragrunt unit deploys, and with which files.
#[derive(Default)]
pub(crate) struct Deployment {
    /// The folder of its module.
    pub(crate) source: Option<String>,
    /// Its own file, and all that it reads.
    pub(crate) files: BTreeSet<String>,
    pub(crate) included: Vec<String>,
    /// Whether it reads the files that match a pattern.
    pub(crate) has_patterns: bool,
}
