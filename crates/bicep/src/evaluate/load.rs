//! The functions that read a file.

use vmsslint_arm::functions::Outcome;
use vmsslint_arm::values::{select, span};
use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{
    Budget, FileId, Problem, ProblemKind, Span, Syntax, Unknown, Value, Wanted, paths, yaml,
};

use super::Context;

/// The most bytes that Bicep loads from a file.
const LARGEST: usize = 1 << 20;

impl Context<'_> {
    pub(super) fn load(self, function: &str, path: &Value, rest: &[Value]) -> Outcome {
        let name = path.as_str().filter(|_| !path.marks.sensitive).unwrap_or_default();
        let file = self.session.project.find(self.file(), name);
        let value = file.and_then(|file| self.loaded(function, file, rest.first()));
        self.session.loaded.borrow_mut().extend(file);
        let missing = || {
            let wanted = Wanted::file(paths::join(&paths::folder_of(&self.file().name), name));
            self.session.wanted.borrow_mut().extend((!name.is_empty()).then_some(wanted));
            if let Some(place) = span(path).filter(|_| function != "loaddirectoryfileinfo") {
                let message =
                    "This file is not in the input, or cannot be read as it is asked for.";
                let help = "Add it to the input. A file on disk must be inside the repository, and at most 1 MiB.";
                self.run
                    .report(Problem::new(ProblemKind::MissingFile, place, message).with_help(help));
            }
            let unknown = Unknown::of_file(name);
            let text = Unknown { operation: Some("file".into()), ..unknown.not_null() }.into();
            match function {
                "loadfileasbase64" => self.computed("base64", &[text], self.declaration().header),
                _ => text,
            }
        };
        Outcome::HandedOn(value.unwrap_or_else(missing))
    }

    fn loaded(self, function: &str, file: FileId, option: Option<&Value>) -> Option<Value> {
        let text = &self.run.sources.file(file).text;
        if text.len() > LARGEST || !self.run.spend(text.len() / Budget::BYTES_PER_STEP) {
            return None;
        }
        let place = &|range| Span::new(file, range);
        let data = match function {
            "loadtextcontent" => return Some(text.as_str().into()),
            "loadfileasbase64" => {
                return Some(self.computed(
                    "base64",
                    &[text.as_str().into()],
                    Span::new(file, 0..0),
                ));
            }
            "loadjsoncontent" if self.run.spend(text.len() / 16) => {
                let options =
                    json::Options { syntax: Syntax::GENERATED, dialect: Dialect::Lenient, place };
                json::parse(text, options).ok()?
            }
            "loadyamlcontent" if self.run.spend(text.len() / 16) => {
                yaml::parse(text, yaml::Dialect::Core, Some(place)).ok()?
            }
            _ => return None,
        };
        // A JSONPath of plain keys and indexes.
        let path = option.map_or(Some(""), Value::as_str).filter(|it| !it.contains(".."))?;
        let mut steps =
            path.trim_start_matches('$').split(['.', '[', ']', '\'']).filter(|it| !it.is_empty());
        steps.try_fold(data, |data, step| select(&data, &step.into()))
    }
}
