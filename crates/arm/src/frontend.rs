//! ARM templates as a front end.

use std::collections::BTreeSet;

use vmsslint_source::looks::{is_json_line, is_json_name, without_comments};
use vmsslint_source::notation::Notation;
use vmsslint_source::{
    Change, Claim, Edit, Frontend, Function, Job, New, Options, Origin, Problem, Reading, Referent,
    Restated, Restatement, Role, Sender, Sources, Speller, Syntax, mentions,
};

use crate::{kinds, order};

/// Templates, parameter files and resource bodies, in JSON.
pub struct Templates;

impl Frontend for Templates {
    fn claims(&self, name: &str) -> Option<Claim> {
        is_json_name(name).then_some(Claim::ByContent)
    }

    fn role_of_text(&self, text: &str) -> Option<Role> {
        let text = text.to_ascii_lowercase();
        let has = |word| text.contains(word);
        if has("deploymenttemplate.json") && has("\"resources\"") {
            Some(Role::Template)
        } else if has("deploymentparameters.json") {
            Some(Role::Parameters)
        } else if has("\"microsoft.compute/virtualmachinescalesets")
            || has("\"virtualmachineprofile\"")
        {
            Some(Role::Template)
        } else {
            let has_values = has("\"value\"") || has("\"secretname\"");
            (has_values && !has("\"resources\"")).then_some(Role::Parameters)
        }
    }

    fn notation(&self, _: &str) -> &'static Notation {
        &crate::notation::TEMPLATE
    }

    fn is_code(&self, line: &str) -> bool {
        is_json_line(line)
    }

    fn gives_values_to(&self, _: &str, text: &str) -> Option<&'static str> {
        let has = |word| text.contains(word);
        let is_meant = has("\"parameters\"")
            && has("\"value\"")
            && (has("\"contentVersion\"") || has("eploymentParameters.json"))
            && self.role_of_text(&without_comments(text)) == Some(Role::Parameters);
        is_meant.then_some("template")
    }

    /// A link is often put together from pieces, so every name of a JSON file counts.
    fn links(&self, text: &str) -> Vec<String> {
        if !text.contains("templateLink") {
            return Vec::new();
        }
        let names = text.split(['/', '\\', '"', '\'', '?', '}']);
        names.filter(|name| is_json_name(name)).map(str::to_owned).collect()
    }

    fn read(&self, job: Job<'_>) -> Result<Vec<Reading>, Problem> {
        let mut chosen = job.options.value_files.to_vec();
        chosen.retain(|id| job.files.contains(id));
        Ok(crate::read(job.sources, job.files, Options { value_files: &chosen, ..job.options }))
    }

    /// A resource may wait for another by its ID, in Bicep too.
    fn flaws(&self, reading: &Reading) -> BTreeSet<String> {
        if reading.sender == Sender::Template { order::flaws(reading) } else { BTreeSet::new() }
    }

    fn speller(&self) -> Option<&dyn Speller> {
        Some(self)
    }
}

impl Speller for Templates {
    fn syntaxes(&self) -> &'static [Syntax] {
        &[kinds::JSON, kinds::EXPRESSION]
    }

    fn edits(&self, sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>> {
        crate::edits(sources, changes)
    }

    fn is_literal(&self, sources: &Sources, origin: &Origin) -> bool {
        crate::is_literal(sources, origin)
    }

    fn restate(&self, _: &Sources, at: &Origin, how: Restatement<'_>) -> Option<Restated> {
        let Restatement::After(start) = how else { return None };
        Some(Restated::Value(New::Call("concat", vec![start.into(), New::Copy(at.clone())])))
    }

    fn function(&self, purpose: Function) -> Option<&'static str> {
        match purpose {
            Function::Base64 => Some("base64"),
            Function::Trim => Some("trim"),
            Function::CompressedBase64 | Function::File => None,
        }
    }

    fn comment_marker(&self, syntax: Syntax) -> Option<&'static str> {
        (syntax == kinds::JSON).then_some("//")
    }

    fn fresh_input(&self, sources: &Sources, wish: &str) -> (String, New) {
        let is_taken = |name: &str| !mentions::places(sources, "parameters('", name).is_empty();
        let name = mentions::unused(&camel_case(wish), &is_taken);
        let reference = New::Expression(format!("parameters('{name}')"));
        (name, reference)
    }

    fn reference(&self, _: &Sources, to: &Referent) -> Option<New> {
        Some(New::Call("resourceId", [&[to.name.as_str().into()], &to.names[..]].concat()))
    }

    fn argument(&self, _: &Origin, value: New) -> New {
        New::object([("value", value)])
    }
}

/// A name in snake case as templates spell theirs.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_').filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
