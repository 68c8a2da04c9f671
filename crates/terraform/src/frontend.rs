//! Terraform configurations and plans as front ends.

use vmsslint_source::looks::{
    self, QUOTES, is_json_line, is_json_name, is_name, is_name_character,
};
use vmsslint_source::notation::Notation;
use vmsslint_source::{
    Change, Claim, Edit, FileId, Form, Frontend, Function, Job, Layout, New, Options, Origin,
    Problem, Reading, References, Referent, Restated, Restatement, Role, Sources, Speller, Survey,
    Syntax, UnitNeeds, paths, without_indices,
};

use crate::edit::{restate, top_level};
use crate::kinds;
use crate::names;
use crate::plan::{Plan, abridge, read_plan};

/// Modules and their variable files, in HCL or JSON.
pub struct Configurations;

/// The JSON of a saved plan.
pub struct Plans;

impl Frontend for Configurations {
    fn claims(&self, name: &str) -> Option<Claim> {
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        Some(Claim::Is(match () {
            () if names::is_configuration(name) => Role::Configuration,
            () if names::is_unit(name) => Role::Unit,
            () if ends(&[".tfvars", ".tfvars.json"]) => Role::Variables,
            () if ends(&[".terraform.lock.hcl", "modules/modules.json"]) => Role::Record,
            () => return None,
        }))
    }

    fn trusts(&self, name: &str) -> bool {
        matches!(&*looks::extension(name), "json" | "hcl")
    }

    fn top_level(&self, name: &str) -> Option<Syntax> {
        Some(if is_json_name(name) { kinds::JSON } else { kinds::BLOCK })
    }

    fn notation(&self, name: &str) -> &'static Notation {
        crate::notation::of(name)
    }

    fn is_code(&self, line: &str) -> bool {
        let name_end = line.find(|c: char| !is_name_character(c)).unwrap_or(line.len());
        let (name, rest) = (&line[..name_end], line[name_end..].trim_start());
        let is_attribute = rest.starts_with('=') && !rest.starts_with("==");
        let is_labelled =
            rest.starts_with(QUOTES) && (rest.contains('{') || matches!(name, "resource" | "data"));
        is_name(name) && (is_attribute || is_labelled || rest.starts_with('{'))
    }

    fn recognises(&self, first: &str, text: &str) -> bool {
        if !is_json_line(first) {
            return self.is_code(first) && !looks::is_yaml(text);
        }
        let has = |word| text.contains(word);
        let mut after_types = text.split("\"azurerm_").skip(1).filter_map(|it| it.split_once('"'));
        let has_type_as_key = after_types.any(|(_, rest)| rest.trim_start().starts_with(':'));
        has("\"resource\"") && has_type_as_key && !has("\"format_version\"")
    }

    fn long_string_end<'t>(&self, rest: &'t str) -> Option<&'t str> {
        Some(rest.strip_prefix("<<")?.trim_start_matches('-')).filter(|it| is_name(it))
    }

    /// Files for `-backend-config` have the same extension as variable files.
    fn gives_values_to(&self, name: &str, text: &str) -> Option<&'static str> {
        let keys = text.lines().filter_map(|line| Some(line.split_once(['=', ':'])?.0.trim()));
        let keys: Vec<_> = keys.filter(|key| !key.starts_with(['#', '/'])).collect();
        let is_backend = paths::split(name).1.contains("backend")
            || (keys.contains(&"container_name") && keys.contains(&"key"));
        (names::is_variable_file(name) && !keys.is_empty() && !is_backend).then_some("root module")
    }

    fn needs(&self, text: &str) -> References {
        crate::needs::needs(text)
    }

    fn survey(&self, name: &str, text: &str) -> Survey {
        crate::survey::survey(name, text)
    }

    fn unit_needs(&self, sources: &Sources, file: FileId, layout: &Layout) -> UnitNeeds {
        crate::survey::unit_needs(sources, file, layout)
    }

    fn is_variable_file(&self, name: &str) -> bool {
        names::is_variable_file(name)
    }

    fn is_download(&self, path: &str) -> bool {
        path.contains(".terraform/modules/")
    }

    fn is_automatic(&self, name: &str) -> bool {
        names::is_automatic(name)
    }

    fn records(&self) -> &'static [&'static str] {
        &[names::LOCK_FILE, names::MANIFEST]
    }

    fn is_unsupported(&self, name: &str) -> bool {
        matches!(name, "terragrunt.stack.hcl" | "terragrunt.hcl.json")
    }

    fn generated_folders(&self) -> &'static [&'static str] {
        &[".terraform", ".terragrunt-cache", ".boilerplate"]
    }

    fn read(&self, job: Job<'_>) -> Result<Vec<Reading>, Problem> {
        // A variable file that is chosen by name may have any extension.
        let mut chosen = job.options.value_files.to_vec();
        chosen.retain(|id| {
            job.files.contains(id) || !job.sources.file(*id).text.contains("\"parameters\"")
        });
        let options = Options { value_files: &chosen, ..job.options };
        Ok(crate::read(job.sources, job.files, job.readable, options))
    }

    fn speller(&self) -> Option<&dyn Speller> {
        Some(self)
    }
}

impl Speller for Configurations {
    fn syntaxes(&self) -> &'static [Syntax] {
        kinds::ALL
    }

    fn edits(&self, sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>> {
        crate::edits(sources, changes)
    }

    fn is_literal(&self, sources: &Sources, origin: &Origin) -> bool {
        crate::is_literal(sources, origin)
    }

    fn form<'s>(&self, sources: &'s Sources, origin: &Origin) -> Form<'s> {
        restate::form(sources, origin)
    }

    fn restate(&self, sources: &Sources, at: &Origin, how: Restatement<'_>) -> Option<Restated> {
        restate::restate(sources, at, how)
    }

    fn function(&self, purpose: Function) -> Option<&'static str> {
        Some(match purpose {
            Function::Base64 => "base64encode",
            Function::CompressedBase64 => "base64gzip",
            Function::File => "file",
            Function::Trim => "trimspace",
        })
    }

    fn comment_marker(&self, syntax: Syntax) -> Option<&'static str> {
        matches!(syntax, kinds::EXPRESSION | kinds::BLOCK).then_some("#")
    }

    fn fresh_input(&self, sources: &Sources, wish: &str) -> (String, New) {
        let name = top_level::unused(sources, wish);
        let reference = New::Expression(format!("var.{name}"));
        (name, reference)
    }

    fn reference(&self, _: &Sources, to: &Referent) -> Option<New> {
        let text =
            if to.is_awaited { without_indices(&to.name) } else { format!("{}.id", to.name) };
        Some(New::Expression(text))
    }
}

impl Frontend for Plans {
    fn claims(&self, name: &str) -> Option<Claim> {
        is_json_name(name).then_some(Claim::ByContent)
    }

    fn role_of_text(&self, text: &str) -> Option<Role> {
        let has = |word| text.contains(word);
        let has_resources = has("\"planned_values\"") || has("\"resource_changes\"");
        (has("\"format_version\"") && has_resources).then_some(Role::Plan)
    }

    fn notation(&self, _: &str) -> &'static Notation {
        &crate::notation::PLAN
    }

    fn is_code(&self, line: &str) -> bool {
        is_json_line(line)
    }

    fn recognises(&self, first: &str, text: &str) -> bool {
        self.is_code(first) && self.role_of_text(text).is_some()
    }

    fn refuses(&self, text: &str) -> Option<&'static str> {
        let has = |words| text.contains(words);
        let is_said = |(at, _): (usize, _)| {
            text[..at]
                .chars()
                .rev()
                .take_while(|c| *c != '\n')
                .take(200)
                .all(|c| !"\"'".contains(c))
        };
        let mut headings = text.match_indices("Terraform will perform the following actions");
        if headings.any(is_said) || has("\n  + resource \"") {
            return Some(
                "is a Terraform plan in text form. Run `terraform plan -out=tfplan` and \
                 `terraform show -json tfplan`, and check that JSON.",
            );
        }
        let first_key = text.trim_start().strip_prefix('{').and_then(|it| it.split('"').nth(1));
        let is_state = matches!(first_key, Some("version" | "format_version"))
            && text.split('"').take(6).any(|it| it == "terraform_version")
            && self.role_of_text(text).is_none();
        is_state.then_some(
            "is Terraform's state, which cannot be checked or compared. Check a plan, which has \
             both sides.",
        )
    }

    fn abridge(&self, text: &str, wanted: fn(&str) -> bool) -> Option<String> {
        self.role_of_text(text).map(|_| abridge(text, wanted))
    }

    /// A tool wrote the plan, so one that does not parse is refused as a whole.
    fn read(&self, job: Job<'_>) -> Result<Vec<Reading>, Problem> {
        let mut readings = Vec::new();
        for &file in job.files {
            let Plan { after, before } = read_plan(job.sources, file, job.options)?;
            readings.extend([after, Reading { is_prior: true, ..before }]);
        }
        Ok(readings)
    }
}
