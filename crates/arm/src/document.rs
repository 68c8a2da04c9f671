//! Reads one file, and tells templates, parameter files and loose resources from other JSON.

use std::ops::Range;

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{FileId, Mode, Problem, ProblemKind, Reading, Sources, Span, Value};

use crate::fragments::{comment_length, next_fragment};
use crate::kinds;
use crate::listing::is_full_type;
use crate::values::{field, text_field};

/// After this many broken fragments the rest of a paste is left unread.
const MOST_BROKEN_FRAGMENTS: usize = 20;

/// What one file holds. Only a paste can hold more than one thing.
#[derive(Default)]
pub(crate) struct Document {
    pub(crate) templates: Vec<Value>,
    pub(crate) parameter_files: Vec<ParameterFile>,
    /// Resources, bodies and members outside any template.
    pub(crate) loose: Vec<Value>,
    pub(crate) comments: Vec<Span>,
    pub(crate) problems: Vec<Problem>,
}

pub(crate) struct ParameterFile {
    pub(crate) whole: Value,
    /// Its object of `{ "value": … }` members.
    pub(crate) given: Value,
}

impl Document {
    pub(crate) fn read(sources: &Sources, file: FileId, mode: Mode) -> Self {
        let document = Self::read_all(&sources.file(file).text, file, mode);
        // Past the limit on nesting, the whole file is refused.
        match document.problems.iter().find(|problem| problem.kind == ProblemKind::TooDeep) {
            Some(refusal) => Self { problems: vec![refusal.clone()], ..Self::default() },
            None => document,
        }
    }

    fn read_all(text: &str, file: FileId, mode: Mode) -> Self {
        let mut document = Self::default();
        if mode == Mode::Paste {
            document.read_fragments(text, file);
        }
        if !document.is_empty() {
            return document;
        }
        let read = recover(text, file, 0, Mode::Project);
        let is_arm = read.value.is_some_and(|value| document.classify(value, Mode::Project));
        let opens_json = mode == Mode::Paste && text.trim_start().starts_with(['{', '[']);
        if is_arm || opens_json || (!read.problems.is_empty() && names_arm_schema(text)) {
            (document.comments, document.problems) = (read.comments, read.problems);
        }
        document
    }

    /// Its templates, but for declarations that are pasted beside loose resources.
    pub(crate) fn whole_templates(&self) -> impl Iterator<Item = &Value> {
        self.templates.iter().filter(|it| self.loose.is_empty() || field(it, "resources").is_some())
    }

    /// Its objects of values, and a null if a part of it is broken.
    pub(crate) fn given(&self) -> Vec<Value> {
        let all = self.parameter_files.iter().map(|it| it.given.clone()).filter(|it| !it.is_null());
        all.chain((!self.problems.is_empty()).then_some(Value::NULL)).collect()
    }

    pub(crate) fn add_notes(&self, reading: &mut Reading) {
        reading.problems.extend_from_slice(&self.problems);
        reading.comments.extend_from_slice(&self.comments);
        reading.problems.sort_by_key(|problem| problem.span);
        reading.comments.sort();
    }

    fn is_empty(&self) -> bool {
        self.templates.is_empty() && self.parameter_files.is_empty() && self.loose.is_empty()
    }

    fn read_fragments(&mut self, text: &str, file: FileId) {
        let (mut done, mut broken) = (0, 0);
        // Prose may quote other JSON, such as half an error message. Its faults are not the user's.
        let mut doubtful = Vec::new();
        let mut has_evident = false;
        while let Some(start) = next_fragment(text, done).filter(|_| broken < MOST_BROKEN_FRAGMENTS)
        {
            self.note_comments(text, file, done..start);
            let read = recover(text, file, start, Mode::Paste);
            done = text.ceil_char_boundary(start + read.length.max(1));
            broken += usize::from(!read.problems.is_empty());
            let Some(value) = read.value else { continue };
            let is_evident = Self::default().classify(value.clone(), Mode::Project);
            has_evident |= is_evident;
            self.classify(value, Mode::Paste);
            self.comments.extend(read.comments);
            if is_evident { &mut self.problems } else { &mut doubtful }.extend(read.problems);
        }
        self.note_comments(text, file, done..text.len());
        if !has_evident {
            self.problems.append(&mut doubtful);
        }
    }

    /// Notes the comments that open lines between two fragments.
    fn note_comments(&mut self, text: &str, file: FileId, between: Range<usize>) {
        let mut rest = text[between.clone()].trim_start_matches(',').trim_start();
        while !rest.is_empty() {
            let start = between.end - rest.len();
            let comment = comment_length(rest);
            self.comments.extend(comment.map(|length| Span::new(file, start..start + length)));
            rest = rest[comment.or(rest.find('\n')).unwrap_or(rest.len())..].trim_start();
        }
    }

    /// Files a value under what it is, and says whether it is any of it.
    fn classify(&mut self, value: Value, mode: Mode) -> bool {
        if let Some(given) = given_parameters(&value) {
            self.parameter_files.push(ParameterFile { given: given.clone(), whole: value });
        } else if let Some(template) = template_in(&value, mode) {
            self.templates.push(template.clone());
        } else if has_full_type(&value) {
            self.loose.push(value);
        } else if let Some(listed) = resources_in(&value) {
            self.loose.extend(listed.children().filter(|it| it.as_object().is_some()).cloned());
        } else if is_body(&value) || (mode == Mode::Paste && value.as_object().is_some()) {
            self.loose.push(value);
        } else {
            return false;
        }
        true
    }
}

fn recover(text: &str, file: FileId, start: usize, mode: Mode) -> json::Document {
    let place = |range: Range<usize>| Span::new(file, start + range.start..start + range.end);
    let options = json::Options { syntax: kinds::JSON, dialect: Dialect::Lenient, place: &place };
    json::recover(&text[start..], options, mode)
}

fn names_arm_schema(text: &str) -> bool {
    text.contains("schema.management.azure.com/schemas/")
        && (text.contains("eploymentTemplate.json") || text.contains("eploymentParameters.json"))
}

fn has_schema(value: &Value, name: &str) -> bool {
    text_field(value, "$schema").is_some_and(|url| url.to_ascii_lowercase().contains(name))
}

fn has_full_type(value: &Value) -> bool {
    text_field(value, "type").is_some_and(is_full_type)
}

fn given_parameters(value: &Value) -> Option<&Value> {
    let is_entry = |entry: &Value| {
        field(entry, "type").is_none()
            && (entry.get_ignoring_case("value").is_some() || field(entry, "reference").is_some())
    };
    let are_entries =
        |given: &&Value| !given.members().is_empty() && given.children().all(is_entry);
    let given = field(value, "parameters");
    if field(value, "resources").is_some() {
        return None;
    }
    if has_schema(value, "deploymentparameters") {
        return given.or(Some(const { &Value::NULL }));
    }
    given.or(Some(value)).filter(are_entries)
}

/// A template itself, or the one in an export or in the body of a deployment request.
fn template_in(value: &Value, mode: Mode) -> Option<&Value> {
    let is_template = |value: &&Value| {
        let section = |name| field(value, name).is_some_and(|it| it.as_object().is_some());
        let has_resources =
            field(value, "resources").is_some_and(|all| all.children().any(has_full_type));
        let is_part = mode == Mode::Paste && (section("parameters") || section("variables"));
        has_schema(value, "deploymenttemplate")
            || ((has_resources || is_part) && field(value, "properties").is_none())
    };
    let wrapped = field(field(value, "properties").unwrap_or(value), "template");
    [Some(value), wrapped].into_iter().flatten().find(is_template).filter(|_| !has_full_type(value))
}

/// A list of resources, the answer to a list request, or resources under symbolic names.
fn resources_in(value: &Value) -> Option<&Value> {
    let holder = field(value, "value").unwrap_or(value);
    let is_resource =
        |entry: &Value| has_full_type(entry) || (holder.as_list().is_some() && is_body(entry));
    let mut known = holder.children().filter(|entry| entry.as_unknown().is_none()).peekable();
    (known.peek().is_some() && known.all(is_resource)).then_some(holder)
}

/// Whether an object without a type evidently is a request for a resource, or the answer.
fn is_body(value: &Value) -> bool {
    let has = |key| field(value, key).is_some();
    let has_properties = field(value, "properties").is_some_and(|it| it.as_object().is_some());
    !has("$schema") && !has("type") && (has_properties || (has("location") && has("sku")))
}
