//! Terragrunt works with absolute paths, and a request with names that may be relative.

use std::rc::Rc;

use vmsslint_source::{Cause, FileId, Layout, Part, Unknown, Value, Wanted, paths};

use crate::eval::Evaluator;

/// The unknown start of every absolute path, when the working directory is not given.
const HERE: &str = "the path of the project";

impl Evaluator<'_> {
    pub(super) fn folder_of(&self, file: FileId) -> String {
        self.project.options.layout.absolute(&paths::folder_of(self.project.name(file)))
    }

    /// The absolute path that a value names, as seen from `folder`.
    pub(super) fn resolved(&self, folder: &str, path: &Value) -> Option<String> {
        let text = self.path_text(path)?;
        Some(paths::join(if paths::is_absolute(&text) { "" } else { folder }, &text))
    }

    /// The text of a path of which at most the working directory is unknown.
    pub(super) fn path_text(&self, path: &Value) -> Option<String> {
        let piece = |part: &Part| match part {
            Part::Known(text) => Some(text.to_string()),
            Part::Hole(hole) => {
                (hole.symbol == here().symbol).then(|| self.project.options.layout.absolute(""))
            }
        };
        path.parts()?.iter().map(piece).collect()
    }

    /// A path as an expression gets it.
    pub(super) fn path_value(&self, path: &str) -> Value {
        if !path.contains(Layout::UNKNOWN_FOLDER) {
            return path.into();
        }
        if !paths::is_absolute(path) {
            return here().scoped(path).into();
        }
        let rest = paths::relative(&self.project.options.layout.absolute(""), path);
        let rest = (rest != ".").then(|| Part::Known(format!("/{rest}").into()));
        Value::joined([Part::Hole(Rc::new(here()))].into_iter().chain(rest))
    }

    /// The name that the request has for an absolute path.
    pub(super) fn request_name(&self, path: &str) -> String {
        if paths::is_absolute(self.project.name(self.terragrunt.frames[0].config.id)) {
            return path.to_owned();
        }
        paths::join("", &paths::relative(&self.project.options.layout.absolute(""), path))
    }

    /// The file at an absolute path. The unit needs it, whether it is in the input or not.
    pub(super) fn look_up(&mut self, path: &str) -> Option<FileId> {
        let name = self.request_name(path);
        let found = self.project.at(&name);
        self.files.wanted.insert(Wanted::file(name));
        found
    }
}

fn here() -> Unknown {
    Unknown::named(HERE, Cause::Input).not_null()
}
