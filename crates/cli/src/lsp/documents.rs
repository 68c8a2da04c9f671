//! The files that are open in the editor.

use std::path::PathBuf;
use std::rc::Rc;

use gen_lsp_types::Uri;
use url::Url;
use vmsslint_workspace::{Unsaved, name};

use super::text::Text;

pub(super) struct Document {
    /// As the editor spells it.
    pub(super) uri: Uri,
    pub(super) path: PathBuf,
    pub(super) version: i32,
    pub(super) text: Text,
}

/// Through links, one file may be open under several names. The text that was used last counts.
#[derive(Default)]
pub(super) struct Documents {
    /// Each with its real path, from the one that was used first to the last.
    all: Vec<(PathBuf, Document)>,
    pub(super) files: Rc<Unsaved>,
}

impl Documents {
    pub(super) fn insert(&mut self, document: Document) {
        self.remove(&document.uri);
        let name = name::of(&document.path);
        Rc::make_mut(&mut self.files).insert(&name, document.text.content());
        self.all.push((name::real(&name), document));
    }

    pub(super) fn remove(&mut self, uri: &Uri) -> Option<Document> {
        // A link may lead elsewhere by now, so the path is the one that it was stored under.
        let (real, document) = self.all.remove(self.all.iter().position(|it| it.1.uri == *uri)?);
        let (files, name) = (Rc::make_mut(&mut self.files), name::of(&real));
        match self.all.iter().rfind(|it| it.0 == real) {
            Some((_, other)) => files.insert(&name, other.text.content()),
            None => files.remove(&name),
        }
        Some(document)
    }

    /// The document whose text counts for a file.
    pub(super) fn get(&self, name: &str) -> Option<&Document> {
        let real = name::real(name);
        self.all.iter().rfind(|it| it.0 == real).map(|it| &it.1)
    }

    pub(super) fn at(&self, uri: &Uri) -> Option<&Document> {
        self.all().find(|it| it.uri == *uri)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Document> {
        self.all.iter().map(|it| &it.1)
    }

    /// Each document whose text does not count, with the one whose text does.
    pub(super) fn shadowed(&self) -> impl Iterator<Item = (&Document, &Document)> {
        self.all.iter().enumerate().filter_map(|(at, (real, document))| {
            Some((document, &self.all[at + 1..].iter().rfind(|it| it.0 == *real)?.1))
        })
    }
}

/// `None` for what is no file, such as a version from git's history.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn uri_of(path: &std::path::Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}
