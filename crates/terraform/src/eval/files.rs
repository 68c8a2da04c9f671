//! The functions that read the files given, and render templates.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::looks::is_yaml_name;
use vmsslint_source::{
    Cause, Data, Encoding, FileId, Glob, Part, Problem, ProblemKind, Span, Unknown, Value, Wanted,
    paths,
};

use super::{Evaluator, Scope};
use crate::functions::{Arguments, yaml};
use crate::syntax;
use crate::tree::{Call, Expr, Lowering};
use crate::values::{self, Outcome, Stop};

#[derive(Default)]
pub(super) struct Files {
    /// The template files that have been parsed, or that do not parse.
    templates: FxHashMap<FileId, Option<Rc<Expr>>>,
    /// One text for each file, by whose address a value is known to be that file.
    texts: BTreeMap<FileId, Rc<str>>,
    decoded: FxHashMap<FileId, Outcome>,
    pub wanted: BTreeSet<Wanted>,
}

impl Files {
    pub(super) fn read(&self) -> Vec<FileId> {
        self.texts.keys().chain(self.templates.keys()).copied().collect()
    }
}

/// The value of `path.cwd`, which is taken to be the root module's folder.
pub(super) fn working_directory() -> Unknown {
    Unknown::named("path.cwd", Cause::Input).not_null()
}

/// A path as seen from the root module, also if it starts with the working directory.
fn relative(path: &Value) -> Outcome<Rc<str>> {
    let is_start = |hole: &Unknown| hole.symbol == working_directory().symbol;
    match path.parts().as_deref() {
        Some([Part::Hole(start)]) if is_start(start) => Ok(".".into()),
        Some([Part::Hole(start), Part::Known(rest)])
            if is_start(start) && rest.starts_with('/') =>
        {
            Ok([".", rest].concat().into())
        }
        _ => values::text(path),
    }
}

impl Evaluator<'_> {
    pub(super) fn file(&mut self, call: &Call, path: &Value) -> Outcome {
        let function = &*call.name;
        let content = match self.find_file(path)? {
            Some(_) if function == "fileexists" => return Ok(Value::from(true).marked(path.marks)),
            Some(id) => {
                let text = &self.project.sources.file(id).text;
                self.spend_on(text.len())?;
                let text = self.files.texts.entry(id).or_insert_with(|| text.as_str().into());
                Value::from(Data::String(text.clone())).marked(path.marks)
            }
            None => self.missing_file(call, path)?,
        };
        match function {
            "file" => Ok(content),
            "fileexists" => self.derive_value(function, &[&content], false),
            _ => {
                let encoded = self.apply("base64encode", std::slice::from_ref(&content))?;
                Ok(encoded.encoding(Encoding::Base64, content))
            }
        }
    }

    /// A file that lost bytes when it was read as text counts as not given.
    fn find_file(&self, path: &Value) -> Outcome<Option<FileId>> {
        let found = match relative(path) {
            Ok(path) => self.project.file(self.root, &path),
            Err(Stop::Undecided) => None,
            Err(stop) => return Err(stop),
        };
        Ok(found.filter(|&id| !self.project.sources.file(id).text.contains('\u{fffd}')))
    }

    /// The text of a file that was not given, which is the same wherever its path is.
    fn missing_file(&mut self, call: &Call, path: &Value) -> Outcome {
        let Some(text) = relative(path).ok().filter(|_| !path.marks.sensitive) else {
            return self.derive_value("file", &[path], false);
        };
        self.doubts += 1;
        let name = paths::join("", &text);
        self.files.wanted.insert(Wanted::file(paths::join(&self.root.folder, &name)));
        let unknown = Unknown::of_file(&name);
        let is_key = name.starts_with('~') || name.ends_with(".pub") || name.contains(".ssh/");
        // An input that takes a path or a script is often tried as a path first.
        if !is_key && !name.is_empty() && !name.contains('\n') && &*call.name != "fileexists" {
            self.note_missing(
                call,
                format!("`{name}` is not in the input, or is not text."),
                false,
            );
        }
        let unknown = Unknown { operation: Some("file".into()), ..unknown };
        Ok(Value::from(unknown.not_null()).marked(path.marks))
    }

    /// `is_certain` says that settings hang on it, and not only a script.
    fn note_missing(&mut self, call: &Call, message: String, is_certain: bool) {
        let problem = Problem::new(ProblemKind::MissingFile, call.arguments[0].span, message);
        if self.problems.iter().any(|known| known.span == problem.span) {
            return;
        }
        self.problems.push(Problem { is_certain, ..problem }.with_help(
            "Add it to the input. A file on disk must be inside the repository, and at most 1 MiB.",
        ));
    }

    /// Settings hang on a missing file if its text is decoded.
    pub(super) fn note_decoding(&mut self, text: &Value) {
        let Some(origin) = text.origin.as_ref().filter(|_| !text.is_known()) else { return };
        for problem in self.problems.iter_mut().filter(|it| it.kind == ProblemKind::MissingFile) {
            problem.is_certain |= origin.root().span.contains(problem.span);
        }
    }

    /// The input may lack a whole folder, so a set is known only if something is in it.
    pub(super) fn file_set(&mut self, call: &Call, folder: &Value, pattern: &Value) -> Outcome {
        let marks = folder.marks | pattern.marks;
        let (base, written) = match (relative(folder), values::text(pattern)) {
            (Ok(base), Ok(pattern)) => (base, paths::normalize(&pattern)),
            (Err(Stop::Fails), _) | (_, Err(Stop::Fails)) => return Err(Stop::Fails),
            _ => return self.derive_value("fileset", &[folder, pattern], false),
        };
        // The folders that a pattern starts with may lead anywhere.
        let fixed = written.split(['*', '?', '[', '{']).next().unwrap_or_default();
        let (lead, rest) = written.split_at(fixed.rfind('/').map_or(0, |at| at + 1));
        let Some(glob) = Glob::new(rest).filter(|_| !marks.sensitive) else {
            return self.derive_value("fileset", &[folder, pattern], false);
        };
        let path = paths::join(&paths::join(&self.root.folder, &base), lead);
        let (sources, mut found) = (self.project.sources, Vec::new());
        for id in self.project.readable() {
            self.spend(1 + rest.len() / 16)?;
            let name = paths::join("", &sources.file(id).name);
            let inside = paths::within(&name, &path).filter(|name| glob.matches(name));
            found.extend(inside.map(|name| Value::from([lead, name].concat())));
        }
        self.files.wanted.insert(Wanted { pattern: Some(glob), ..Wanted::file(path) });
        if !found.is_empty() {
            return Ok(values::set(found).marked(marks));
        }
        let name = paths::join(&base, &written);
        self.note_missing(call, format!("No file in the input matches `{name}`."), true);
        self.doubts += 1;
        let unknown = Unknown::named(format!("the files {name}"), Cause::Input).not_null();
        Ok(Value::from(unknown).marked(marks))
    }

    pub(super) fn absolute(&mut self, path: &Value) -> Outcome {
        let text = match relative(path) {
            Ok(text) if !text.contains([':', '\\']) => paths::normalize(&text),
            Ok(_) | Err(Stop::Undecided) => return self.derive_value("abspath", &[path], false),
            Err(stop) => return Err(stop),
        };
        let start = (!text.starts_with('/')).then(|| Part::Hole(working_directory().into()));
        let joint = if start.is_some() && !text.is_empty() { "/" } else { "" };
        let rest = Part::Known([joint, &text].concat().into());
        Ok(Value::joined(start.into_iter().chain([rest])).marked(path.marks))
    }

    /// What is read straight from a file of YAML has its origins there.
    pub(super) fn decode_yaml(&mut self, text: &Value) -> Outcome {
        let (sources, values) = (self.project.sources, std::slice::from_ref(text));
        let is_it = |own: &str| text.as_str().is_some_and(|text| std::ptr::eq(text, own));
        let mut files = self.files.texts.iter().filter(|(_, own)| is_it(own)).map(|(&id, _)| id);
        let file = files.find(|&id| is_yaml_name(&sources.file(id).name));
        let Some(id) = file.filter(|_| !text.marks.sensitive) else {
            return self.apply("yamldecode", values);
        };
        let given = Arguments { values, budget: &self.budget, sources };
        let decode = || yaml::decode_at(&given, Some(&|range| Span::new(id, range)));
        match self.files.decoded.entry(id).or_insert_with(decode).clone() {
            Err(Stop::Undecided) => {
                self.problems.extend(unreadable(id, &sources.file(id).text));
                self.derive_value("yamldecode", &[text], true)
            }
            outcome => Ok(outcome?.marked(text.marks)),
        }
    }

    pub(super) fn template_file(
        &mut self,
        call: &Call,
        path: &Value,
        names: &Value,
        scope: Scope<'_>,
    ) -> Outcome {
        let Some(id) = self.find_file(path)? else {
            let text = self.missing_file(call, path)?;
            return self.derive_value("templatefile", &[&text, names], false);
        };
        let text = &self.project.sources.file(id).text;
        let template = self.files.templates.entry(id).or_insert_with(|| {
            let parsed = syntax::parse_template(text)?;
            Some(Lowering::of_file(id, text, 0, None).bare_template(&parsed).into())
        });
        let template = template.clone().ok_or(Stop::Fails)?;
        self.render_with(&template, path, names, scope)
    }

    /// Renders a computed text, which is taken to stand at `span`.
    pub(super) fn template_string(
        &mut self,
        function: &str,
        text: &Value,
        names: &Value,
        span: Span,
        scope: Scope<'_>,
    ) -> Outcome {
        let Some(source) = text.as_str() else {
            return self.derive_value(function, &[text, names], false);
        };
        self.spend(source.len())?;
        let parsed = syntax::parse_template(source).ok_or(Stop::Fails)?;
        let template = Lowering::within(span, source).bare_template(&parsed);
        self.render_with(&template, text, names, scope)
    }

    fn render_with(
        &mut self,
        template: &Expr,
        source: &Value,
        names: &Value,
        scope: Scope<'_>,
    ) -> Outcome {
        match values::members(names) {
            Err(Stop::Undecided) => return self.derive_value("template", &[source, names], false),
            outcome => outcome?,
        };
        let scope = Scope::of(scope.module);
        let binding = scope.bind(TEMPLATE_VARIABLES, names);
        let value = self.evaluate(template, scope.with(&binding))?;
        Ok(Value { origin: None, ..value }.marked(source.marks | names.marks))
    }
}

fn unreadable(id: FileId, text: &str) -> Option<Problem> {
    use vmsslint_source::yaml::{Dialect, parse};
    let fault = parse(text, Dialect::Cty, None).err()?;
    let span = Span::new(id, fault.offset..fault.offset);
    let help = "Correct it, to have the settings in this file checked.";
    Some(Problem::new(ProblemKind::MissingFile, span, fault.message).with_help(help))
}

/// The name under which the variables of a template are bound, as one object. It hides every name
/// of the module.
pub(super) const TEMPLATE_VARIABLES: &str = "*";
