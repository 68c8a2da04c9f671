//! Makes a file of a paste.

use vmsslint_api::{File, Format, Mode, Report, Request, Stage};
use vmsslint_source::{looks, paths};

use crate::analyze;
use crate::input::{Line, lines};

/// The configuration in a paste, without the prose and error messages around it, under a name that
/// fits its format. The text stays whole if leaving lines out would change what is found in it.
pub fn extract(paste: &File) -> File {
    let pasted = read(paste, Mode::Paste);
    let format = format_of(&pasted);
    let has_ending = paths::split(&paste.name).1.contains('.');
    if matches!(format, Format::ErrorMessage | Format::Other) {
        return File::new(if has_ending { &paste.name } else { format.file_name() }, &paste.text);
    }
    let is_fitting = has_ending && format_of(&read(paste, Mode::Project)) == format;
    let whole = File::new(if is_fitting { &paste.name } else { format.file_name() }, &paste.text);
    let code = File::new(&whole.name, code(&paste.text, format));
    // The reader of JSON skips prose in a whole file too.
    let may_be_clean = pasted.explanation.is_none() && !is_json(format);
    if code == whole || (may_be_clean && parses(&whole)) {
        return whole;
    }
    // An error message may have answered a question, so the comparison is without it.
    let others = lines(&paste.text).filter(|(_, kind)| *kind != Line::Message);
    let others = unquoted(others.map(|(line, _)| line).collect());
    let [old, new] = [&File::new(&paste.name, others), &code].map(|file| {
        let report = read(file, Mode::Paste);
        let rules: Vec<_> = report.findings.into_iter().map(|finding| finding.rule).collect();
        (report.scale_sets.len(), report.undecided, rules)
    });
    if old == new || (old.0 == new.0 && old.1 == new.1 && parses(&code)) { code } else { whole }
}

fn read(file: &File, mode: Mode) -> Report {
    let mut request = Request::new(vec![file.clone()]);
    request.options.mode = mode;
    analyze(&request)
}

fn format_of(report: &Report) -> Format {
    report.inputs.first().map(|input| input.format).unwrap_or_default()
}

fn parses(file: &File) -> bool {
    let report = read(file, Mode::Project);
    report.refusal.is_none() && report.findings.iter().all(|it| it.stage != Stage::Parse)
}

fn is_json(format: Format) -> bool {
    looks::is_json_name(format.file_name())
}

fn code(text: &str, format: Format) -> String {
    let is_json = is_json(format);
    let is_code = |&(line, kind): &(&str, Line)| match (kind, line.trim()) {
        (Line::Message, _) => false,
        (_, words) if words.starts_with("```") => kind == Line::Code && !line.starts_with('`'),
        // A heading in Markdown.
        (Line::Code, words) => !(is_json && words.starts_with("# ")),
        (Line::Prose, words) => words.is_empty() || (!is_json && !is_prose(words)),
    };
    let kept: Vec<_> = lines(text).filter(is_code).map(|(line, _)| line).collect();
    if kept.len() == text.split_inclusive('\n').count() {
        return text.to_owned();
    }
    format!("{}\n", unquoted(kept).trim_start_matches(['\r', '\n']).trim_end())
}

/// Takes the marks of a quotation away. A lone `>` opens a line of a long comparison.
fn unquoted(lines: Vec<&str>) -> String {
    let is_quotation = lines.iter().filter(|line| line.starts_with('>')).count() * 2 > lines.len();
    let plain = lines.into_iter().map(|line| match line.strip_prefix('>') {
        Some(rest) if is_quotation => rest.strip_prefix(' ').unwrap_or(rest),
        _ => line,
    });
    plain.collect()
}

/// What closes a bracket, or goes on with an expression, may stand between pieces of code.
fn is_prose(words: &str) -> bool {
    !words.starts_with(['}', ']', ')', '?', ':', '"', '@']) && !words.contains(" = ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const HCL: &str = include_str!("../tests/engine/inputs/main.tf");
    const JSON: &str = include_str!("../tests/engine/inputs/resource.json");
    const ERROR: &str = "╷\n│ Error: Parameter 'osProfile' is not allowed.\n╵\n";

    #[test]
    fn prose_fences_and_messages_are_left_out() {
        for (code, name) in [(HCL, "main.tf"), (JSON, "azuredeploy.json")] {
            let quoted: String = code.lines().map(|line| format!("> {line}\n")).collect();
            for text in [
                format!("{ERROR}\n{code}"),
                format!("why does this fail?\n\n```\n{code}```\n\nThanks!"),
                format!("He wrote:\n{quoted}"),
                code.to_owned(),
            ] {
                for pasted_as in ["paste", "main.tf"] {
                    assert_eq!(
                        extract(&File::new(pasted_as, &text)),
                        File::new(name, code),
                        "{text}"
                    );
                }
            }
        }
    }

    #[test]
    fn bicep_keeps_its_strings_whatever_they_hold() {
        let code = "@description('It is {')\nparam a string\nvar urls = ['https://a/b', '#', '\"']\n\
            var script = concat(['''\n  echo {\nError: none\nJust words.\n'''])\nvar size = a == 'x'\n  ? 1\n  : 2\n\n\
            resource set 'Microsoft.Compute/virtualMachineScaleSets@2024-07-01' = {\n  name: a\n}\n";
        for text in [
            format!("{ERROR}\n{code}"),
            format!("It's broken, isn't it?\n\n```bicep\n{code}```\n\nThanks!"),
            format!("My file:\n\n{code}\nWhat's wrong with it?\n"),
            code.to_owned(),
        ] {
            assert_eq!(
                extract(&File::new("paste", &text)),
                File::new("main.bicep", code),
                "{text}"
            );
        }
        let values = "using 'main.bicep'\n\nparam a = 'x'\n";
        assert_eq!(extract(&File::new("a.bicepparam", values)), File::new("a.bicepparam", values));
    }

    #[test]
    fn a_file_keeps_its_name_and_its_comments() {
        let file = File::new("web.tf", format!("# Error: none.\n\n{HCL}\n\n/*\nNotes\n*/"));
        assert_eq!(extract(&file), file);
    }

    #[test]
    fn a_text_without_a_configuration_stays_whole() {
        assert_eq!(extract(&File::new("paste", ERROR)), File::new("error.txt", ERROR));
        assert_eq!(extract(&File::new("paste", "Hello")), File::new("paste.txt", "Hello"));
    }
}
