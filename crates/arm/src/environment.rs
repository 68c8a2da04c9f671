//! A template's parameter files, each of which is one environment.

use std::rc::Rc;

use vmsslint_source::{
    Argument, Arguments, Extent, FileId, Listed, Mode, Options, Reading, Sources, Span, Value,
    Wiring,
};

use crate::document::Document;
use crate::pairing::{Candidate, pair};
use crate::values::{Members, field, is_closed, section};

/// The parameter files that a template is deployed with once.
#[derive(Clone)]
pub struct Environment {
    /// Later ones take precedence. Only one that the user lists has several, or none.
    pub files: Vec<FileId>,
    /// The name that the user lists it under.
    pub name: Option<String>,
    /// Their object of `{ "value": … }` members.
    pub given: Value,
    /// Whether more than a likeness speaks for it, so that a name that does not fit is a fault.
    pub is_certain: bool,
    pub comments: Vec<Span>,
}

impl Environment {
    /// One that certainly belongs to its template.
    pub fn new(file: FileId, given: Value) -> Self {
        Self { files: vec![file], name: None, given, is_certain: true, comments: Vec::new() }
    }

    /// Those that the user lists for a template. `given_in` gives the objects of values in one of
    /// `all` files, and anything else for a part that cannot be read.
    pub fn listed(
        sources: &Sources,
        template: FileId,
        all: &[FileId],
        options: Options<'_>,
        given_in: &dyn Fn(FileId) -> Vec<Value>,
    ) -> Vec<Self> {
        let (layout, name_of) = (options.layout, |id| &sources.file(id).name);
        let named = |name: &String| {
            all.iter().copied().find(|&id| layout.absolute(name_of(id)) == layout.absolute(name))
        };
        let one = |listed: &Listed| {
            let files: Vec<_> = listed.files.iter().filter_map(named).collect();
            let given = layered(files.iter().copied().flat_map(given_in));
            let name = Some(listed.name.clone());
            Self { files, name, given, is_certain: true, comments: Vec::new() }
        };
        let listed = layout.listed(name_of(template)).into_iter();
        listed.filter(|_| options.value_files.is_empty()).map(one).collect()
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

        let mut all = templates.to_vec();
        for &(id, ref document) in &documents {
            all.extend(document.templates.iter().map(|it| (&*sources.file(id).name, it)));
        }
        let mut found = Self::among(sources, &documents, &all, options);
        found.truncate(templates.len());
        found
    }

    pub(crate) fn among(
        sources: &Sources,
        documents: &[(FileId, Document)],
        templates: &[(&str, &Value)],
        options: Options<'_>,
    ) -> Vec<Vec<Self>> {
        let mut found = vec![Vec::new(); templates.len()];
        let candidates: Vec<_> =
            templates.iter().map(|(name, it)| Candidate::new(name, it)).collect();
        let is_chosen = !options.value_files.is_empty();
        for &(file, ref document) in documents {
            if is_chosen && !options.value_files.contains(&file) {
                continue;
            }
            for parameters in &document.parameter_files {
                for pair in pair(&sources.file(file).name, parameters, is_chosen, &candidates) {
                    found[pair.template].push(Self {
                        is_certain: pair.is_certain,
                        comments: document.comments.clone(),
                        ..Self::new(file, parameters.given.clone())
                    });
                }
            }
        }
        found
    }

    /// Has `read` evaluate the template in `root` with each of its environments, and without any if
    /// it has none or the view asks for that.
    pub fn read_each(
        all: &[Self],
        sources: &Sources,
        (root, template): (FileId, &Value),
        options: Options<'_>,
        read: &dyn Fn(Option<&Self>) -> Option<Reading>,
    ) -> Vec<Reading> {
        let has_bare = options.view.has_bare_environments
            && options.value_files.is_empty()
            && all.iter().any(|it| it.name.is_none() && !it.is_required(template));
        let alone = (all.is_empty() || has_bare).then_some(None);
        let one = |environment: Option<&Self>| {
            let mut reading = read(environment)?;
            reading.root = sources.file(root).name.clone();
            reading.is_bare = has_bare && environment.is_none();
            if let Some(it) = environment {
                let other = it.files.last().filter(|&&id| id != root);
                reading.environment =
                    it.name.clone().or(other.map(|&id| sources.file(id).name.clone()));

                reading.arguments = field(template, "parameters")
                    .filter(|declared| is_closed(declared) && it.is_certain)
                    .map(|declared| Arguments {
                        declared: declared.clone(),
                        given: it.given.clone(),
                    });
                it.wire(template, reading.wiring.as_mut()?);
            }

            Some(reading)
        };
        all.iter().map(Some).chain(alone).filter_map(one).collect()
    }

    /// Whether it sets a parameter that has no default.
    fn is_required(&self, template: &Value) -> bool {
        let declared = section(template, "parameters");
        declared.iter().any(|(name, it)| {
            it.get_ignoring_case("defaultValue").is_none() && field(&self.given, name).is_some()
        })
    }

    /// Adds its entries to a template's wiring.
    fn wire(&self, template: &Value, wiring: &mut Wiring) {
        let entries = self.given.members().iter().filter_map(|(name, entry)| {
            Some((entry.origin.as_ref()?.whole(), name.to_lowercase().into()))
        });
        wiring.entries = entries.collect();
        let extended =
            wiring.entries.iter().map(|it| it.0.file).filter(|it| !self.files.contains(it));
        wiring.value_files = self.files.iter().rev().copied().chain(extended).collect();
        wiring.value_files.dedup();
        let argument = |(name, declared): &(Rc<str>, Value)| {
            let (value, vacancy) = match field(&self.given, name) {
                Some(entry) => (field(entry, "value")?, None),
                None => (field(declared, "defaultValue")?, self.given.origin.clone()),
            };
            Some(Argument { module: "".into(), name: name.clone(), value: value.clone(), vacancy })
        };
        wiring.arguments.splice(..0, section(template, "parameters").iter().filter_map(argument));
    }
}

/// Objects of values as one, in which later ones take precedence.
fn layered(layers: impl Iterator<Item = Value>) -> Value {
    let (mut all, mut extent, mut origin) = (Members::new(), Extent::Closed, None);
    for layer in layers {
        all.retain(|(name, _)| layer.get_ignoring_case(name).is_none());
        all.extend_from_slice(layer.members());
        extent = if is_closed(&layer) { extent } else { Extent::Partial };
        origin = layer.origin.or(origin);
    }
    Value { origin, ..Value::object_of_extent(all, extent) }
}
