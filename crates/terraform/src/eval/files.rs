//! The functions that read the files given, and render templates.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Cause, Encoding, FileId, Unknown, Value, paths};

use super::{Evaluator, Scope};
use crate::syntax;
use crate::tree::{Call, Expr, Lowering};
use crate::values::{self, Outcome, Stop};

/// The template files that have been parsed, or that do not parse.
#[derive(Default)]
pub(super) struct Templates(FxHashMap<FileId, Option<Rc<Expr>>>);

impl Evaluator<'_> {
    pub(super) fn file(&mut self, function: &str, path: &Value) -> Outcome {
        let found = self.find_file(path)?;
        let content = match found {
            Some(_) if function == "fileexists" => return Ok(Value::from(true).marked(path.marks)),
            Some(id) => {
                let text = &self.project.sources.file(id).text;
                self.spend_on(text.len())?;
                Value::from(text.as_str()).marked(path.marks)
            }
            None => self.missing_file(path)?,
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
        let found = match values::text(path) {
            Ok(path) => self.project.file(self.root, &path),
            Err(Stop::Undecided) => None,
            Err(stop) => return Err(stop),
        };
        Ok(found.filter(|&id| !self.project.sources.file(id).text.contains('\u{fffd}')))
    }

    /// The text of a file that was not given, which is the same wherever its path is.
    fn missing_file(&mut self, path: &Value) -> Outcome {
        let Some(text) = path.as_str().filter(|_| !path.marks.sensitive) else {
            return self.derive_value("file", &[path], false);
        };
        self.doubts += 1;
        let unknown = Unknown::named(format!("the file {}", paths::join("", text)), Cause::Input);
        let unknown = Unknown { operation: Some("file".into()), ..unknown };
        Ok(Value::from(unknown.not_null()).marked(path.marks))
    }

    pub(super) fn template_file(
        &mut self,
        path: &Value,
        names: &Value,
        scope: Scope<'_>,
    ) -> Outcome {
        let Some(id) = self.find_file(path)? else {
            let text = self.missing_file(path)?;
            return self.derive_value("templatefile", &[&text, names], false);
        };
        let text = &self.project.sources.file(id).text;
        let template = self.templates.0.entry(id).or_insert_with(|| {
            let parsed = syntax::parse_template(text)?;
            Some(Lowering::of_file(id, text, 0, None).bare_template(&parsed).into())
        });
        let template = template.clone().ok_or(Stop::Fails)?;
        self.render_with(&template, path, names, scope)
    }

    pub(super) fn template_string(
        &mut self,
        text: &Value,
        names: &Value,
        call: &Call,
        scope: Scope<'_>,
    ) -> Outcome {
        let (Some(source), Some(argument)) = (text.as_str(), call.arguments.first()) else {
            return self.derive_value("templatestring", &[text, names], false);
        };
        self.spend(source.len())?;
        let parsed = syntax::parse_template(source).ok_or(Stop::Fails)?;
        let template = Lowering::within(argument.span, source).bare_template(&parsed);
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

/// The name under which the variables of a template are bound, as one object. It hides every name
/// of the module.
pub(super) const TEMPLATE_VARIABLES: &str = "*";
