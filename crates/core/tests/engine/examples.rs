//! What the user reads for each failing example of each rule: the place, the message, and the
//! text that each fix writes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use similar::TextDiff;
use vmsslint_core::{Example, Finding, Level, Mode, Request, Side, analyze, apply_fix, rules};

use crate::snapshots::{is_updating, path};

#[test]
fn each_rule_reads_as_its_snapshot() {
    let mut families = BTreeMap::<_, String>::new();
    for rule in rules() {
        let text = families.entry(rule.family).or_default();
        for (index, example) in rule.examples.into_iter().enumerate().filter(|(_, it)| it.fails) {
            writeln!(text, "=== {}, example {index}\n{}", rule.name, shown(&rule.name, example))
                .unwrap();
        }
    }
    for (family, text) in families {
        let file = path(&format!("rules/{family}.txt"));
        if is_updating() {
            fs::write(&file, &text).unwrap();
        }
        let stored = fs::read_to_string(&file).unwrap();
        assert!(
            stored == text,
            "{family}:\n{}",
            TextDiff::from_lines(&stored, &text).unified_diff()
        );
    }
}

fn shown(rule: &str, example: Example) -> String {
    let mut request = Request::new(example.files);
    request.before = example.before;
    request.options.mode = Mode::Project;
    request.options.rules.insert(rule.into(), Level::On);
    let findings = analyze(&request).findings;
    findings.iter().filter(|it| it.rule == rule).map(|it| described(it, &request)).collect()
}

fn described(finding: &Finding, request: &Request) -> String {
    let Finding { severity, message, help, file, range, side, .. } = finding;
    let files = if *side == Some(Side::Before) { &request.before } else { &request.files };
    let text = &files.iter().find(|it| it.name == *file).unwrap().text;
    let underlined = &text[crate::support::bytes_of(text, *range).unwrap()];
    let mut shown =
        format!("{} at {file}:{}: {underlined}\n  {message}\n", severity.name(), range.start.line);
    shown.extend((!help.is_empty()).then(|| format!("  {help}\n")));
    for fix in &finding.fixes {
        writeln!(shown, "  fix, {}: {}", fix.safety.label(), fix.title).unwrap();
        shown.extend(fix.notes.iter().map(|note| format!("    {note}\n")));
        for (old, new) in request.files.iter().zip(apply_fix(&request.files, fix).unwrap()) {
            // A line that is only aligned anew is no change.
            let [old, new] =
                [&old.text, &new.text].map(|it| it.lines().map(squeezed).collect::<String>());
            let diff = TextDiff::from_lines(&old, &new);
            let changes =
                diff.iter_all_changes().filter(|it| it.tag() != similar::ChangeTag::Equal);
            shown.extend(changes.map(|it| format!("    {}{}", it.tag(), it.value())));
        }
    }
    shown
}

/// A line with single spaces, and no more of it than a reader takes in.
fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(200).chain(['\n']).collect()
}
