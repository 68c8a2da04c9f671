//! Bicep as a front end.

use vmsslint_arm::{Templates, camel_case};
use vmsslint_source::graph::words;
use vmsslint_source::looks::{extension, is_json_line, lines};
use vmsslint_source::notation::Notation;
use vmsslint_source::{
    Change, Claim, Edit, FileId, Form, Frontend, Function, Job, Mode, New, Origin, Problem,
    Reading, References, Referent, Restated, Restatement, Role, Sources, Speller, Syntax,
};

use crate::compiled::{is_compiled, is_output};
use crate::project::Project;
use crate::registry;
use crate::syntax::{File, is_name, starts_statement};

const LOADERS: [&str; 4] =
    ["loadFileAsBase64(", "loadJsonContent(", "loadTextContent(", "loadYamlContent("];

/// `.bicep` and `.bicepparam` files.
pub struct Bicep;

impl Frontend for Bicep {
    fn claims(&self, name: &str) -> Option<Claim> {
        match &*extension(name) {
            "bicep" => Some(Claim::Is(Role::Template)),
            "bicepparam" => Some(Claim::Is(Role::Parameters)),
            _ => None,
        }
    }

    fn trusts(&self, name: &str) -> bool {
        extension(name) == "bicepparam"
    }

    fn notation(&self, _: &str) -> &'static Notation {
        &crate::notation::BICEP
    }

    fn top_level(&self, _: &str) -> Option<Syntax> {
        Some(crate::CODE)
    }

    fn is_code(&self, line: &str) -> bool {
        is_declaration(line) || is_member(line)
    }

    /// Members alone could be JSON without its quotes, or an object in HCL.
    fn recognises(&self, first: &str, text: &str) -> bool {
        let is_foreign =
            |line: &str| is_json_line(line) || line.contains(" = ") || line.contains(": \"");
        is_declaration(first)
            || (first.starts_with("import {") && text.contains("} from '"))
            || (lines(text).any(is_resource) && !text.contains("resource \""))
            || (is_member(first) && text.contains(": '") && !lines(text).any(is_foreign))
    }

    fn long_string_end<'t>(&self, rest: &'t str) -> Option<&'t str> {
        const MARK: &str = "'''";
        (!rest.strip_prefix(MARK)?.contains(MARK)).then_some(MARK)
    }

    /// Each path is a string right after a word or a parenthesis.
    fn needs(&self, text: &str) -> References {
        let mut files = Vec::new();
        for line in text.lines().filter(|line| line.contains('\'')) {
            let mut pieces = line.split('\'');
            while let Some((before, path)) = pieces.next().zip(pieces.next()) {
                let mut before = words(before).map(|(_, word)| word);
                let is_link = |it: &str| {
                    matches!(it, "module" | "from" | "using" | "extends") || it.starts_with("load")
                };
                if (before.any(is_link) || line.trim_start().starts_with('\''))
                    && path.contains('.')
                    && !path.contains("${")
                {
                    files.push(path.to_owned());
                }
            }
        }
        files.retain(|path| !registry::is_reference(path));
        let settings = Vec::from_iter(names_registry(text).then(|| registry::SETTINGS.to_owned()));
        let is_listed = |argument: &str| {
            let path = argument.strip_prefix('\'').and_then(|it| it.split('\'').next());
            path.is_some_and(|path| files.iter().any(|it| it == path))
        };
        let mut loads = LOADERS.iter().flat_map(|call| text.split(call).skip(1));
        let computes_names = !loads.all(|it| is_listed(it.trim_start()));
        let reads_files = !files.is_empty();
        References { reads_files, computes_names, files, settings, ..References::default() }
    }

    fn cached(&self, sources: &Sources) -> Vec<String> {
        let all: Vec<_> = sources.ids().collect();
        let is_own = |id: &FileId| {
            self.claims(&sources.file(*id).name).is_some()
                && names_registry(&sources.file(*id).text)
        };
        let own: Vec<_> = sources.ids().filter(is_own).collect();
        let paths = Project::new(sources, &own, &all, Mode::Project).cached();
        paths.iter().map(|path| format!(".bicep/{path}")).collect()
    }

    fn generated_folders(&self) -> &'static [&'static str] {
        &[".bicep/br", ".bicep/ts"]
    }

    fn is_download(&self, path: &str) -> bool {
        path.contains(".bicep/br/")
    }

    fn is_output(&self, sources: &Sources, output: FileId, source: FileId) -> bool {
        self.claims(&sources.file(source).name).is_some()
            && is_compiled(&sources.file(output).text)
            && is_output(sources, output, &[&File::of(sources, source, Mode::Project)])
    }

    fn read(&self, job: Job<'_>) -> Result<Vec<Reading>, Problem> {
        Ok(crate::read(job.sources, job.files, job.readable, job.options))
    }

    fn speller(&self) -> Option<&dyn Speller> {
        Some(self)
    }
}

/// Bicep has the functions of templates.
impl Speller for Bicep {
    fn syntaxes(&self) -> &'static [Syntax] {
        &[crate::CODE]
    }

    fn edits(&self, sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>> {
        crate::edits(sources, changes)
    }

    fn is_literal(&self, sources: &Sources, origin: &Origin) -> bool {
        crate::edit::is_literal(sources, origin)
    }

    fn form<'s>(&self, sources: &'s Sources, origin: &Origin) -> Form<'s> {
        if crate::edit::is_written_out(sources, origin) { Form::WrittenOut } else { Form::Other }
    }

    fn restate(&self, sources: &Sources, at: &Origin, how: Restatement<'_>) -> Option<Restated> {
        Templates.restate(sources, at, how)
    }

    fn function(&self, purpose: Function) -> Option<&'static str> {
        Templates.function(purpose)
    }

    fn comment_marker(&self, _: Syntax) -> Option<&'static str> {
        Some("//")
    }

    fn fresh_input(&self, sources: &Sources, wish: &str) -> (String, New) {
        let name = crate::edit::unused(sources, &camel_case(wish));
        (name.clone(), New::Expression(name))
    }

    /// A symbolic name holds only in its own file, so it is spelled with the edit.
    fn reference(&self, _: &Sources, to: &Referent) -> Option<New> {
        Some(New::Reference(to.clone().into()))
    }
}

fn names_registry(text: &str) -> bool {
    text.contains("'br/") || text.contains("'br:")
}

/// Whether a line starts a declaration, and not a sentence or a block of HCL.
fn is_declaration(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().take(4).collect();
    let is_type = |it: &str| {
        matches!(
            it.trim_end_matches(['?', '[', ']']),
            "string" | "int" | "bool" | "object" | "array"
        )
    };
    match words[..] {
        ["param" | "output", name, kind, ref rest @ ..] if is_name(name) => {
            kind == "=" || rest == ["="] || (is_type(kind) && rest.is_empty())
        }
        ["var" | "type" | "metadata", name, "=", ..] => is_name(name) && !line.ends_with(';'),
        ["targetScope", "=", ..] => true,
        ["using", path] => path.starts_with('\''),
        _ => line.starts_with("@description(") || line.starts_with("@secure(") || is_resource(line),
    }
}

fn is_resource(line: &str) -> bool {
    let mut words = line.split_whitespace();
    matches!(words.next(), Some("resource" | "module"))
        && starts_statement(line)
        && words
            .nth(1)
            .is_some_and(|it| it.starts_with(['\'', '‘']) && it.contains(['@', '.', ':']))
}

fn is_member(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(key, value)| {
        is_name(key)
            && key.starts_with(char::is_lowercase)
            && (matches!(value, "{" | "[") || value.starts_with('\''))
    })
}
