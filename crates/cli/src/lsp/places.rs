//! Turns the names and ranges of a report into the editor's.

use std::cell::LazyCell;
use std::collections::HashMap;

use gen_lsp_types::{Location, Uri};
use vmsslint_core::Range;
use vmsslint_workspace::name;

use super::documents::{Documents, uri_of};
use super::project::Project;
use super::text::Text;

type Lazy<'a> = LazyCell<Option<Place>, Box<dyn FnOnce() -> Option<Place> + 'a>>;

/// The files that the checks of a project have read, by their names.
pub(super) struct Places<'a>(HashMap<&'a str, Lazy<'a>>);

pub(super) struct Place {
    pub(super) uri: Uri,
    /// Set for an open file.
    pub(super) version: Option<i32>,
    pub(super) text: Text,
}

impl<'a> Places<'a> {
    pub(super) fn of(project: &'a Project, documents: &'a Documents) -> Self {
        let place = |name: &str, text: &str| match documents.get(name) {
            Some(it) => Some(Place {
                uri: it.uri.clone(),
                version: Some(it.version),
                text: it.text.clone(),
            }),
            None => {
                let inside = name::within(name, "").map(|name| project.home.join(name));
                let uri = uri_of(&inside.unwrap_or_else(|| name::real(name)))?;
                Some(Place { uri, version: None, text: Text::new(text) })
            }
        };
        let files = project.checks.iter().flat_map(|it| &it.job.request.files);
        let lazy =
            files.map(|it| (&*it.name, Lazy::new(Box::new(move || place(&it.name, &it.text)))));
        Self(lazy.collect())
    }

    pub(super) fn get(&self, name: &str) -> Option<&Place> {
        self.0.get(name)?.as_ref()
    }

    pub(super) fn location(&self, name: &str, range: Range) -> Option<Location> {
        self.get(name).map(|it| Location { uri: it.uri.clone(), range: it.text.range(range) })
    }
}
