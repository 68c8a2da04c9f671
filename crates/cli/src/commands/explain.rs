//! `vmsslint explain`.

use std::io;

use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE as BOLD;
use vmsslint_core::{Example, RuleInfo, explain, rules};
use vmsslint_workspace::Document;

use crate::args::Plain;
use crate::exit::{Failure, Result};
use crate::output::console;
use crate::output::summary::explanation;
use crate::output::wrap::wrap;

/// How alike, from 0 to 1, a rule's name has to be to one that was mistyped.
const ALIKE: f32 = 0.7;

pub(super) fn run(subject: &str, format: Plain) -> Result<()> {
    if subject == "-" { message(format) } else { rule(subject, format) }
}

fn message(format: Plain) -> Result<()> {
    let message = Document::read(io::stdin().lock())
        .map_err(|error| Failure(format!("Cannot read standard input: {error}.")))?;
    if message.text.trim().is_empty() {
        return Err(Failure("Standard input is empty. Pipe or paste an error message.".into()));
    }
    let found = explain(&message.text);
    if let Plain::Json = format {
        return console::emit_json(&found);
    }
    let mut text = explanation(&found) + "\n";
    if let Some(best) = found.matches.first() {
        text += &format!("\nRun `vmsslint explain {}` for details.\n", best.rule);
    }
    console::show(&text)
}

fn rule(name: &str, format: Plain) -> Result<()> {
    let rules = rules();
    match (rules.iter().find(|rule| rule.name == name), format) {
        (Some(rule), Plain::Json) => console::emit_json(rule),
        (Some(rule), Plain::Text) => console::show(&page(rule)),
        (None, _) => Err(unknown(name, &rules)),
    }
}

fn unknown(name: &str, rules: &[RuleInfo]) -> Failure {
    // An error message may hold a secret, so it is not repeated.
    if name.contains(char::is_whitespace) {
        return Failure(
            "That is no rule's name. `explain -` reads an error message from standard input."
                .into(),
        );
    }
    let names: Vec<_> = rules.iter().map(|rule| rule.name.as_str()).collect();
    let hint = match similar::get_close_matches(name, &names, 1, ALIKE).first() {
        Some(close) => format!("Did you mean `{close}`?"),
        None => "`vmsslint rules` lists them, and `explain -` reads an error message.".to_owned(),
    };
    Failure(format!("There is no rule `{name}`. {hint}"))
}

fn page(rule: &RuleInfo) -> String {
    let off = if rule.on_by_default { "" } else { ", off by default" };
    let (severity, when) = (rule.severity.name(), rule.stage.when());
    let mut parts = vec![
        format!("{BOLD}{}{BOLD:#} ({severity}{off}; happens {when})", rule.name),
        wrap(&rule.summary, ""),
        wrap(&rule.explanation, ""),
    ];
    let mut section = |title: &str, items: Vec<String>| {
        parts.extend(
            (!items.is_empty()).then(|| format!("{BOLD}{title}{BOLD:#}\n{}", items.join("\n"))),
        );
    };
    section("Error messages", rule.errors.iter().map(|e| wrap(e, "  ")).collect());
    let first = |fails| rule.examples.iter().find(|example| example.fails == fails);
    section("Reported", first(true).map(example).unwrap_or_default());
    section("Not reported", first(false).map(example).unwrap_or_default());
    section("Sources", rule.sources.iter().map(|source| format!("  {source}")).collect());
    parts.join("\n\n") + "\n"
}

fn example(example: &Example) -> Vec<String> {
    let before = example.before.iter().map(|file| (file, ", before the change"));
    let mut lines = Vec::new();
    for (file, side) in before.chain(example.files.iter().map(|file| (file, ""))) {
        lines.push(format!("  {}{side}:", file.name));
        lines.extend(file.text.lines().map(|line| format!("    {line}").trim_end().to_owned()));
    }
    lines
}
