//! Tells what each file is, and names the cause when none is anything that can be checked.

use vmsslint_api::{Format, Mode};
use vmsslint_source::{FileId, SourceFile, Sources, paths};

use super::Refusal;
use crate::field::quoted;
use crate::survey::{Role, is_plan};

/// Why a text cannot be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Unusable {
    Bicep,
    ReadablePlan,
    Binary,
    Yaml,
    Prose,
    Empty,
}

pub(super) fn classify(
    sources: &Sources,
    files: &[FileId],
    mode: Mode,
) -> Result<Vec<(FileId, Format)>, Refusal> {
    let named: Vec<_> = files.iter().map(|&id| by_name(sources.file(id))).collect();
    // In a project, a file of another name is there for `file()`, unless nothing else is there.
    let trusts_names = mode == Mode::Project && named.iter().any(Option::is_some);
    let verdicts: Vec<_> = (files.iter().map(|&id| sources.file(id)).zip(named))
        .map(|(file, named)| match (named, by_content_if_needed(file, named, trusts_names)) {
            (Some(format), Err(Unusable::Prose | Unusable::Empty)) if files.len() > 1 => Ok(format),
            (_, verdict) => verdict,
        })
        .collect();
    let unusable =
        files.iter().zip(&verdicts).filter_map(|(&id, verdict)| Some((verdict.err()?, id)));
    match unusable.min() {
        None if files.is_empty() => Err(Unusable::Empty.message("The input")),
        Some((cause, id)) if verdicts.iter().all(Result::is_err) => {
            let subject = if mode == Mode::Paste {
                "The text".into()
            } else {
                quoted(&sources.file(id).name)
            };
            Err(cause.message(&subject))
        }
        _ => Ok(files
            .iter()
            .zip(verdicts)
            .map(|(&id, verdict)| (id, verdict.unwrap_or(Format::Other)))
            .collect()),
    }
}

pub(super) fn is_configuration(text: &str) -> bool {
    by_content(text).is_ok()
}

pub(super) fn extension(name: &str) -> String {
    let base = paths::split(name).1;
    base.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

fn by_name(file: &SourceFile) -> Option<Format> {
    const FROM_INIT: [&str; 2] = [".terraform.lock.hcl", "modules/modules.json"];
    match Role::of_name(&file.name) {
        _ if FROM_INIT.iter().any(|ending| file.name.ends_with(ending)) => Some(Format::Terraform),
        Some(Role::Configuration | Role::Variables) => Some(Format::Terraform),
        Some(_) => None,
        None => Some(json_format(&file.text)),
    }
}

fn by_content_if_needed(
    file: &SourceFile,
    named: Option<Format>,
    trusts_names: bool,
) -> Result<Format, Unusable> {
    if file.text.contains('\0') {
        return Err(Unusable::Binary);
    }
    match (named, &*extension(&file.name)) {
        (Some(format), _) if trusts_names => Ok(format),
        (Some(Format::Terraform), "json" | "hcl") => Ok(Format::Terraform),
        (None, "bicep" | "bicepparam") => Err(Unusable::Bicep),
        (None, "yaml" | "yml") => Err(Unusable::Yaml),
        (None, _) if trusts_names => Err(Unusable::Prose),
        (None, "sh" | "ps1" | "tpl" | "tftpl" | "tmpl" | "conf" | "pub" | "xml") => {
            Err(Unusable::Prose)
        }
        _ => by_content(&file.text),
    }
}

fn json_format(text: &str) -> Format {
    if is_plan(text) { Format::Plan } else { Format::Arm }
}

/// The first line that looks like code decides, as either language can hold the other in a string.
fn by_content(text: &str) -> Result<Format, Unusable> {
    if text.contains("Terraform will perform the following actions")
        || text.contains("\n  + resource \"")
    {
        return Err(Unusable::ReadablePlan);
    }
    let lines = || {
        text.lines()
            .map(|line| line.trim_start_matches(|c: char| c.is_whitespace() || c == '>').trim_end())
    };
    if lines().any(is_bicep) {
        return Err(Unusable::Bicep);
    }
    let is_yaml = |line: &&str| {
        line.trim_start_matches("- ").split_once(':').is_some_and(|(key, _)| is_name(key))
    };
    let (filled, yaml) =
        (lines().filter(|line| !line.is_empty()).count(), lines().filter(is_yaml).count());
    match lines().find_map(line_format) {
        Some(Format::Arm) if is_terraform_json(text) => Ok(Format::Terraform),
        Some(Format::Arm) => Ok(json_format(text)),
        _ if text.starts_with("#cloud-config") || (filled > 1 && yaml * 3 >= filled * 2) => {
            Err(Unusable::Yaml)
        }
        Some(format) => Ok(format),
        None if filled == 0 => Err(Unusable::Empty),
        None if text.matches('\u{fffd}').count() * 20 > text.len() => Err(Unusable::Binary),
        None => Err(Unusable::Prose),
    }
}

pub(super) fn line_format(line: &str) -> Option<Format> {
    let member = line.trim_start_matches(['{', '[', ' ', '\t', '\r']).strip_prefix(QUOTES);
    let after_key =
        member.and_then(|rest| rest.split_once(QUOTES)).map(|(_, rest)| rest.trim_start());
    if after_key.is_some_and(|rest| rest.starts_with(':')) || matches!(line, "{}" | "[]") {
        return Some(Format::Arm);
    }
    let name_end = line.find(|c: char| !is_name_character(c)).unwrap_or(line.len());
    let (name, rest) = (&line[..name_end], line[name_end..].trim_start());
    let is_attribute = rest.starts_with('=') && !rest.starts_with("==");
    let is_block = rest.starts_with('{')
        || (rest.starts_with(QUOTES)
            && (rest.contains('{') || matches!(name, "resource" | "data")));
    (is_name(name) && (is_attribute || is_block)).then_some(Format::Terraform)
}

const QUOTES: [char; 3] = ['"', '“', '”'];

fn is_terraform_json(text: &str) -> bool {
    text.contains("\"resource\"")
        && text.contains("\"azurerm_")
        && !text.contains("\"format_version\"")
}

fn is_bicep(line: &str) -> bool {
    let words: Vec<_> = line.splitn(4, ' ').collect();
    match words[..] {
        ["resource" | "module", name, kind, ..] => is_name(name) && kind.starts_with('\''),
        ["param", name, "string" | "int" | "bool" | "object" | "array", ..] => is_name(name),
        _ => false,
    }
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(is_name_character)
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

impl Unusable {
    fn message(self, subject: &str) -> Refusal {
        let cause = match self {
            Self::Bicep => {
                "is Bicep. Compile it with `az bicep build --file main.bicep`, and check the \
                 resulting ARM JSON."
            }
            Self::ReadablePlan => {
                "is a Terraform plan in text form. Run `terraform plan -out=tfplan` and \
                 `terraform show -json tfplan`, and check that JSON."
            }
            Self::Binary => {
                "is binary data, not Terraform or ARM JSON. For a saved plan, check the output of \
                 `terraform show -json`."
            }
            Self::Yaml => "is YAML. Only Terraform and ARM JSON can be checked.",
            Self::Prose => "looks like plain text, not Terraform or ARM JSON.",
            Self::Empty => "is empty. Provide a scale set in Terraform or ARM JSON.",
        };
        format!("{subject} {cause}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_of_code_tells_the_language() {
        assert_eq!(by_content("See:\n```\nsettings = <<E\n{\"a\": 1}\nE"), Ok(Format::Terraform));
        assert_eq!(by_content("{\r\t\"sku\": {}\r}"), Ok(Format::Arm));
        assert_eq!(by_content("Title\n=====\n  os_disk {\n"), Ok(Format::Terraform));
        assert_eq!(by_content("My \"set\" fails:\n{\n  \"sku\": {}"), Ok(Format::Arm));
        assert_eq!(by_content(r#"{"format_version":"1.2","planned_values":{}}"#), Ok(Format::Plan));
    }

    #[test]
    fn other_text_is_named_for_what_it_is() {
        assert_eq!(by_content(" \n"), Err(Unusable::Empty));
        assert_eq!(by_content("Why does my scale set fail?"), Err(Unusable::Prose));
        assert_eq!(by_content("kind: Pod\nspec:\n  - name: a\n"), Err(Unusable::Yaml));
        assert_eq!(
            by_content("resource set 'Microsoft.Compute/x@1' = {\n  name: 'a'\n}"),
            Err(Unusable::Bicep)
        );
    }
}
