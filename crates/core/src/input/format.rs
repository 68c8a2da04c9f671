//! Tells what each file is, and names the cause when none is anything that can be checked.

use vmsslint_api::{Format, Mode};
use vmsslint_source::looks::{extension, is_yaml, is_yaml_name, lines, without_comments};
use vmsslint_source::{Claim, FileId, Frontend, SourceFile, Sources};

use super::Refusal;
use crate::field::quoted;
use crate::formats::{self, FRONTENDS, LISTED};

/// How many lines of code may be asked for the format of a text.
pub(super) const FIRST_LINES: usize = 20;

/// Why a text cannot be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Unusable {
    /// A front end says why.
    Refused(&'static str),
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

pub(super) fn of_text(text: &str) -> Option<Format> {
    by_content(text).ok()
}

/// Of the formats that leave a name to the content, the last takes what none knows.
pub(super) fn by_name(file: &SourceFile) -> Option<Format> {
    let claiming = || formats::all().filter(|(_, it)| it.claims(&file.name).is_some());
    let is_sure = |(_, it): &(_, &dyn Frontend)| {
        it.claims(&file.name) != Some(Claim::ByContent)
            || it.role_of_text(&without_comments(&file.text)).is_some()
    };
    let (last, _) = claiming().next_back()?;
    Some(claiming().find(|it| it.0 == last || is_sure(it))?.0)
}

fn by_content_if_needed(
    file: &SourceFile,
    named: Option<Format>,
    trusts_names: bool,
) -> Result<Format, Unusable> {
    if file.text.contains('\0') {
        return Err(Unusable::Binary);
    }
    let is_trusted = formats::all().any(|(own, it)| Some(own) == named && it.trusts(&file.name));
    match (named, &*extension(&file.name)) {
        (Some(format), _) if trusts_names || is_trusted => {
            // Output of a tool has a name such as any other JSON may have.
            if FRONTENDS.role_of_name(&file.name).is_none() {
                admit(&file.text).or_else(|_| admit(&without_comments(&file.text)))?;
            }
            Ok(format)
        }
        (None, _) if is_yaml_name(&file.name) => Err(Unusable::Yaml),
        (None, _) if trusts_names => Err(Unusable::Prose),
        (None, "sh" | "ps1" | "tpl" | "tftpl" | "tmpl" | "conf" | "pub" | "xml") => {
            Err(Unusable::Prose)
        }
        _ => by_content(&file.text),
    }
}

fn by_content(text: &str) -> Result<Format, Unusable> {
    let code = without_comments(text);
    admit(&code)?;
    // Code that is all commented out still has a format.
    match recognised(&code).or_else(|| recognised(text)) {
        Some(format) => Ok(format),
        None if is_yaml(text) => Err(Unusable::Yaml),
        None if lines(text).all(str::is_empty) => Err(Unusable::Empty),
        None if text.matches('\u{fffd}').count() * 20 > text.len() => Err(Unusable::Binary),
        None => Err(Unusable::Prose),
    }
}

fn admit(text: &str) -> Result<(), Unusable> {
    FRONTENDS.0.iter().find_map(|it| it.refuses(text)).map(Unusable::Refused).map_or(Ok(()), Err)
}

fn recognised(text: &str) -> Option<Format> {
    // A line may be code in a format that the whole text is not in.
    let mut code = lines(text).filter(|line| FRONTENDS.is_code(line)).take(FIRST_LINES);
    Some(code.find_map(|first| formats::all().find(|(_, it)| it.recognises(first, text)))?.0)
}

impl Unusable {
    fn message(self, subject: &str) -> Refusal {
        match self {
            Self::Refused(cause) => format!("{subject} {cause}"),
            Self::Binary => format!(
                "{subject} is binary data, not {LISTED}. For a saved plan, check the output of \
                 `terraform show -json`."
            ),
            Self::Yaml => format!("{subject} is YAML. Only {LISTED} can be checked."),
            Self::Prose => format!("{subject} looks like plain text, not {LISTED}."),
            Self::Empty => format!("{subject} is empty. Provide a scale set in {LISTED}."),
        }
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
            Ok(Format::Bicep)
        );
    }
}
