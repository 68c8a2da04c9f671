//! A template's parameter files, each of which is one environment.

use std::rc::Rc;

use vmsslint_source::{Argument, FileId, Mode, Options, Sources, Span, Value, Wiring};

use crate::document::Document;
use crate::pairing::{Candidate, pair};
use crate::values::{field, members};

/// A parameter file that belongs to a template.
#[derive(Clone)]
pub struct Environment {
    pub file: FileId,
    /// Its object of `{ "value": … }` members.
    pub given: Value,
    /// Whether more than a likeness speaks for it, so that a name that does not fit is a fault.
    pub is_certain: bool,
    pub comments: Vec<Span>,
}

impl Environment {
    /// One that certainly belongs to its template.
    pub fn new(file: FileId, given: Value) -> Self {
        Self { file, given, is_certain: true, comments: Vec::new() }
    }

    /// What a JSON parameter file gives.
    pub fn given_in(sources: &Sources, file: FileId, mode: Mode) -> Option<Value> {
        Some(Document::read(sources, file, mode).parameter_files.pop()?.given)
    }

    /// The parameter files among some JSON, for each of the templates of another language. These
    /// come with their files' names. A file that fits a template among the JSON better is left out.
    pub fn find(
        sources: &Sources,
        json: &[FileId],
        templates: &[(&str, &Value)],
        options: Options<'_>,
    ) -> Vec<Vec<Self>> {
        let documents: Vec<_> =
            json.iter().map(|&id| (id, Document::read(sources, id, Mode::Project))).collect();
        let documents: Vec<_> = documents.iter().map(|(id, document)| (*id, document)).collect();
        let mut all = templates.to_vec();
        for &(id, document) in &documents {
            all.extend(document.templates.iter().map(|it| (&*sources.file(id).name, it)));
        }
        let mut found = Self::among(sources, &documents, &all, options);
        found.truncate(templates.len());
        found
    }

    pub(crate) fn among(
        sources: &Sources,
        documents: &[(FileId, &Document)],
        templates: &[(&str, &Value)],
        options: Options<'_>,
    ) -> Vec<Vec<Self>> {
        let mut found = vec![Vec::new(); templates.len()];
        let candidates: Vec<_> =
            templates.iter().map(|(name, it)| Candidate::new(name, it)).collect();
        let is_chosen = !options.value_files.is_empty();
        for &(file, document) in documents {
            if is_chosen && !options.value_files.contains(&file) {
                continue;
            }
            for parameters in &document.parameter_files {
                for pair in pair(&sources.file(file).name, parameters, is_chosen, &candidates) {
                    let (given, comments) = (parameters.given.clone(), document.comments.clone());
                    found[pair.template].push(Self {
                        file,
                        given,
                        is_certain: pair.is_certain,
                        comments,
                    });
                }
            }
        }
        found
    }

    /// Whether a template with these parameter files is also read without any.
    pub fn has_bare(all: &[Self], template: &Value, options: Options<'_>) -> bool {
        options.view.has_bare_environments
            && options.value_files.is_empty()
            && all.iter().any(|it| !it.is_required(template))
    }

    /// Whether it sets a parameter that has no default.
    fn is_required(&self, template: &Value) -> bool {
        let declared = field(template, "parameters").map_or(&[][..], members);
        declared.iter().any(|(name, it)| {
            it.get_ignoring_case("defaultValue").is_none() && field(&self.given, name).is_some()
        })
    }

    /// A template's wiring, with this file's entries.
    pub fn wire(&self, template: &Value, shared: &Wiring) -> Wiring {
        let entries = members(&self.given).iter().filter_map(|(name, entry)| {
            Some((entry.origin.as_ref()?.whole(), name.to_ascii_lowercase().into()))
        });
        let entries: Vec<(Span, _)> = entries.collect();
        let mut value_files = vec![self.file];
        value_files.extend(entries.iter().map(|it| it.0.file).filter(|it| *it != self.file));
        value_files.dedup();
        let argument = |(name, declared): &(Rc<str>, Value)| {
            let (value, vacancy) = match field(&self.given, name) {
                Some(entry) => (field(entry, "value")?, None),
                None => (field(declared, "defaultValue")?, self.given.origin.clone()),
            };
            Some(Argument { module: "".into(), name: name.clone(), value: value.clone(), vacancy })
        };
        let declared = field(template, "parameters").map_or(&[][..], members);
        let arguments = declared.iter().filter_map(argument).collect();
        Wiring { value_files, entries, arguments, ..shared.clone() }
    }
}
