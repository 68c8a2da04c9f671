//! Generates the rule reference in `docs/rules/`, and fails when it has drifted from the rules.
//!
//! `UPDATE_DOCS=1 cargo test` rewrites it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use vmsslint_api::{Severity, Stage};

use super::rows::typical_message;
use crate::rule::{Family, Rule};
use crate::rules::FAMILIES;

const GENERATED: &str = "<!-- Generated from crates/rules: see ../writing-rules.md. -->";

const INTRODUCTION: &str = "\
Each rule is listed with the highest severity that it reports. A finding that is not certain is at
most a warning. In an error message, `…` stands for the parts that vary. To enable all
the advice that is off by default, set `practice = \"on\"` under `[rules]`.

[What the rules cover](coverage.md) lists the documentation that they are drawn from.

An example here shows only the lines that differ from a valid scale set. For the complete example,
run `vmsslint explain RULE` or open the rule reference in the page. In ARM examples, a key with dots
is a path, a number in the path is an array index, `vm` is short for
`properties.virtualMachineProfile`, and `null` removes a property. A rule on what Azure refuses
also has an example in Bicep, which shows how it differs from a valid Linux scale set.
";

#[test]
fn the_rule_reference_is_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules");
    let mut wanted: BTreeMap<_, _> =
        FAMILIES.iter().map(|family| (format!("{}.md", family.name), page(family))).collect();
    wanted.insert("README.md".into(), index());
    wanted.insert("coverage.md".into(), format!("{GENERATED}\n\n{}", super::ledger::page()));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::create_dir_all(&folder).unwrap();
        pages_in(&folder).keys().for_each(|name| fs::remove_file(folder.join(name)).unwrap());
        wanted.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    }
    let mut drifted = pages_in(&folder);
    for (name, text) in wanted {
        if drifted.remove(&name).as_ref() != Some(&text) {
            drifted.insert(name, text);
        }
    }
    assert!(drifted.is_empty(), "{:?} drifted: run this test with UPDATE_DOCS=1", drifted.keys());
}

fn pages_in(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    (paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")))
        .map(|path| (path.file_name().unwrap().to_string_lossy().into_owned(), read(&path)))
        .collect()
}

fn index() -> String {
    let mut text = format!("{GENERATED}\n\n# Rules\n\n{INTRODUCTION}");
    for family in FAMILIES {
        let name = family.name;
        text += &format!("\n## [{name}]({name}.md)\n\n");
        text += "| Rule | Severity | Summary |\n|---|---|---|\n";
        for rule in family.rules() {
            let (severity, summary) = (severity(rule), rule.summary.replace('|', "\\|"));
            let rule = rule.name;
            text += &format!("| [`{rule}`]({name}.md#{rule}) | {severity} | {summary} |\n");
        }
    }
    text
}

fn page(family: &Family) -> String {
    let sections: Vec<_> = family.rules().map(|rule| section(family, rule)).collect();
    let name = family.name;
    format!(
        "{GENERATED}\n\n# Rules: {name}\n\n\
         [The index](README.md) lists all rules, and says how to read the examples.\n\n{}",
        sections.join("\n")
    )
}

fn severity(rule: &Rule) -> String {
    format!(
        "{}{}",
        rule.severity.name(),
        if rule.is_on_by_default() { "" } else { ", off by default" }
    )
}

fn section(family: &Family, rule: &Rule) -> String {
    let Rule { name, summary, explanation, .. } = rule;
    let (severity, when) = (severity(rule), rule.stage.when());
    let mut text = format!(
        "## {name}\n\n{summary}\n\n*Severity: {severity}. When: {when}.*\n\n{explanation}\n"
    );
    let (errors, sources) = (rule.all_errors(), rule.all_sources());
    if rule.check.rows().len() > 1 {
        text += "\nFindings include:\n\n";
        let mut messages: Vec<_> = rule.check.rows().iter().filter_map(typical_message).collect();
        messages.dedup();
        text.extend(messages.iter().map(|message| format!("- {message}\n")));
    }
    if !errors.is_empty() {
        text += &format!("\nError messages:\n\n```text\n{}\n```\n", errors.join("\n"));
    }
    // The first is the typical one, but a much shorter one reads better.
    let mut failing = Vec::new();
    rule.each_example(&mut |example| failing.extend(example.fails.then(|| example.excerpt())));
    let example = failing.iter().min_by_key(|excerpt| excerpt.lines().count() / 25).unwrap();
    text += &format!("\n**Reported.** {example}");
    // A fault in the text itself is another one in another language.
    let is_refusal = family.name != "input"
        && (rule.severity == Severity::Error || matches!(rule.stage, Stage::Create));
    if let Some(example) = super::bicep::excerpt(rule).filter(|_| is_refusal) {
        text += &format!("\n{example}");
    }
    if !sources.is_empty() {
        text += "\nSources:\n\n";
        text.extend(sources.iter().map(|source| format!("- <{source}>\n")));
    }
    text
}
