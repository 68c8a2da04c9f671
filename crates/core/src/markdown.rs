//! A report as Markdown, for a ticket or a pull request. It quotes no source, and so no secret.

use vmsslint_api::{
    Change, Explanation, Finding, Report, Rollout, Severity, Side, Unchecked, Update,
};

/// A report as Markdown, for a ticket or a pull request.
pub fn markdown(report: &Report) -> String {
    let mut blocks = vec![format!("## vmsslint: {}", headline(report))];
    blocks.extend(report.refusal.iter().map(|refusal| prose(refusal)));
    if let Some(updates) = report.updates.as_ref().filter(|updates| !updates.is_empty()) {
        blocks.push("### What this change does".to_owned());
        blocks.push(updates.iter().map(update).collect::<Vec<_>>().join("\n"));
    }
    blocks.extend(section("Not checked", report.unchecked.iter().map(unchecked).collect()));
    blocks.extend(report.explanation.iter().flat_map(explanation));
    let (advice, graver): (Vec<_>, Vec<_>) =
        report.findings.iter().partition(|finding| finding.severity == Severity::Advice);
    blocks.extend(section("Findings", findings(graver)));
    blocks.extend(section("Scale sets", scale_sets(report)));
    blocks.extend(report.notices.iter().map(|notice| format!("> Note: {}", prose(notice))));
    blocks.extend(folded("Advice", findings(advice)));
    let undecided = (report.undecided.iter())
        .map(|check| format!("- {} needs {}", code(&check.rule), code(&check.needs)));
    blocks.extend(folded("Undecided checks", undecided.collect()));
    blocks.join("\n\n") + "\n"
}

fn headline(report: &Report) -> String {
    if report.refusal.is_some() {
        return "nothing was checked".to_owned();
    }
    report.tally()
}

fn section(title: &str, items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| format!("### {title}\n\n{}", items.join("\n")))
}

fn folded(title: &str, items: Vec<String>) -> Option<String> {
    let summary = format!("<summary>{title} ({})</summary>", items.len());
    (!items.is_empty()).then(|| format!("<details>{summary}\n\n{}\n\n</details>", items.join("\n")))
}

fn update(update: &Update) -> String {
    let head = format!("- {}: **{}**", code(&update.scale_set), prose(&update.summary));
    let rollout = update.rollout.iter().flat_map(Rollout::sentences);
    let head = rollout.fold(head, |text, sentence| format!("{text} {sentence}"));
    update.changes.iter().map(change).fold(head, |list, line| list + &line)
}

fn change(change: &Change) -> String {
    let value = |value: &Option<String>| value.as_deref().map_or("not set".to_owned(), code);
    let mut line = format!("\n  - {}: {}", change.effect.label(), code(&change.setting));
    if change.from != change.to {
        line += &format!(", {} → {}", value(&change.from), value(&change.to));
    }
    line += if change.certain { "" } else { " (may change)" };
    change.note.iter().fold(line, |line, note| format!("{line}. {}", prose(note)))
}

fn unchecked(entry: &Unchecked) -> String {
    let place = entry.place().map(|place| format!("\n  - At {}.", code(&place)));
    let (reason, remedy) = (prose(&entry.reason), prose(&entry.remedy));
    format!("- {reason}{}\n  - Help: {remedy}", place.unwrap_or_default())
}

fn explanation(explanation: &Explanation) -> Option<String> {
    let rules = (explanation.matches.iter())
        .map(|found| format!("- {}: {}", code(&found.rule), prose(&found.summary)));
    let outside = explanation.outside.iter().map(|cause| format!("- Cause: {}", prose(cause)));
    let unmatched = explanation.unmatched.iter().map(|it| format!("- {}", prose(&it.summary())));
    section("What the error message means", rules.chain(outside).chain(unmatched).collect())
}

/// The most severe first, since a reviewer may read no further.
fn findings(mut findings: Vec<&Finding>) -> Vec<String> {
    findings.sort_by_key(|finding| finding.severity);
    findings.into_iter().map(finding).collect()
}

fn finding(finding: &Finding) -> String {
    let Finding { rule, severity, stage, message, file, range, side, .. } = finding;
    let mut lines = vec![
        format!("- **{}** {}: {}", severity.name(), code(rule), prose(message)),
        format!("At {}; happens {}.", place(file, range.start.line, *side), stage.when()),
    ];
    if !finding.environments.is_empty() {
        let names: Vec<_> = finding.environments.iter().map(|name| code(name)).collect();
        lines.push(format!("With {}.", names.join(", ")));
    }
    for related in &finding.related {
        let place = place(&related.file, related.range.start.line, related.side);
        lines.push(format!("See {place}: {}", prose(&related.message)));
    }
    if !finding.help.is_empty() {
        lines.push(format!("Help: {}", prose(&finding.help)));
    }
    for fix in &finding.fixes {
        lines.push(format!("Fix ({}): {}", fix.safety.label(), prose(&fix.title)));
    }
    lines.join("\n  - ")
}

fn scale_sets(report: &Report) -> Vec<String> {
    let items = report.scale_sets.iter().map(|set| {
        let place = place(&set.file, set.range.start.line, None);
        let mut item = format!("- {} at {place}", code(&set.name));
        item.extend(set.provider.iter().map(|provider| format!(", azurerm {}", prose(provider))));
        if !set.enabled {
            item += ", switched off";
        }
        item.extend(set.notes.iter().map(|note| format!("\n  - Note: {}", prose(note))));
        item
    });
    items.collect()
}

fn place(file: &str, line: u32, side: Option<Side>) -> String {
    let place = code(&format!("{file}:{line}"));
    if side.is_some() { place + " (before the change)" } else { place }
}

/// A sentence with names between backticks. Any part of it may be the user's text, so it never
/// starts a line.
fn prose(text: &str) -> String {
    let text = one_line(text);
    let mut words = String::new();
    for (index, part) in text.trim().split('`').enumerate() {
        if index % 2 == 1 {
            add_code(&mut words, part);
            continue;
        }
        for word in part.split_inclusive(' ') {
            add_word(&mut words, word);
        }
    }
    words
}

fn add_word(words: &mut String, word: &str) {
    // Sites make links and mentions of these even when they are escaped.
    if ["://", "www.", "@", "#"].iter().any(|mark| word.to_ascii_lowercase().contains(mark)) {
        add_code(words, word.trim_end());
        words.push_str(&word[word.trim_end().len()..]);
        return;
    }
    for c in word.chars() {
        match c {
            '<' => words.push_str("&lt;"),
            '&' => words.push_str("&amp;"),
            '\\' | '*' | '_' | '[' | ']' | '~' | '|' | '$' => words.extend(['\\', c]),
            _ => words.push(c),
        }
    }
}

/// Two code spans that touch would be read as one run of backticks.
fn add_code(words: &mut String, text: &str) {
    if words.ends_with('`') {
        words.push(' ');
    }
    words.push_str(&code(text));
}

/// A code span whose fence is longer than any run of backticks inside it.
pub fn code(text: &str) -> String {
    let text = one_line(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest + 1);
    let space = if longest > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{space}{text}{space}{fence}")
}

/// Also drops the marks that reorder text on the screen.
fn one_line(text: &str) -> String {
    let is_hazard =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_hazard, " ")
}

#[cfg(test)]
mod tests {
    use vmsslint_api::{Effect, build};

    use super::*;

    #[test]
    fn the_update_comes_first_and_advice_is_folded() {
        let finding = |severity, rule: &str| build!(Finding { severity, rule: rule.into() });
        let change = build!(Change {
            setting: "sku".into(),
            effect: Effect::Reimages,
            from: Some("a".into()),
        });
        let text = markdown(&build!(Report {
            findings: vec![finding(Severity::Advice, "tip"), finding(Severity::Error, "fault")],
            updates: Some(vec![build!(Update {
                summary: "All go.".into(),
                changes: vec![change]
            })]),
        }));
        let order = [
            "**All go.**\n  - Reimages instances: `sku`, `a` → not set (may change)",
            "- **error** `fault`",
            "<details><summary>Advice (1)</summary>\n\n- **advice** `tip`",
        ];
        assert!(order.map(|part| text.find(part).unwrap()).is_sorted(), "{text}");
    }

    #[test]
    fn text_from_the_input_makes_no_markup_link_or_mention() {
        assert_eq!(prose("`a` is <img> ![x](y) *b*"), r"`a` is &lt;img> !\[x\](y) \*b\*");
        assert_eq!(prose("`a`@all see http://a.test\n# b"), "`a` `@all` see `http://a.test` `#` b");
        assert_eq!(prose("open `<b>"), "open `<b>`");
        assert_eq!(code("a`` <b>\n"), "``` a`` <b>  ```");
    }
}
