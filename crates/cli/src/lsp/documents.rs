//! The files that are open in the editor.

use std::collections::BTreeMap;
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

#[derive(Default)]
pub(super) struct Documents {
    by_real_path: BTreeMap<PathBuf, Document>,
    pub(super) files: Rc<Unsaved>,
}

impl Documents {
    pub(super) fn insert(&mut self, document: Document) {
        let name = name::of(&document.path);
        Rc::make_mut(&mut self.files).insert(&name, document.text.content());
        self.by_real_path.insert(name::real(&name), document);
    }

    pub(super) fn remove(&mut self, uri: &Uri) -> Option<Document> {
        // A link may lead elsewhere by now, so the path is the one that it was stored under.
        let (real, document) = self.by_real_path.extract_if(.., |_, it| it.uri == *uri).next()?;
        Rc::make_mut(&mut self.files).remove(&name::of(&real));
        Some(document)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Document> {
        self.by_real_path.get(&name::real(name))
    }

    pub(super) fn at(&self, uri: &Uri) -> Option<&Document> {
        self.all().find(|it| it.uri == *uri)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Document> {
        self.by_real_path.values()
    }
}

/// `None` for what is no file, such as a version from git's history.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn uri_of(path: &std::path::Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}
