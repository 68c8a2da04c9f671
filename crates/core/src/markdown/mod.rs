//! A report as Markdown, for a ticket or a pull request. It quotes no source, and so no secret.

mod escape;
mod layout;

pub use escape::code;
use escape::prose;
use layout::{Rank, Section};
use rustc_hash::FxHashMap;
use vmsslint_api::{
    Change, Effect, Explanation, Finding, Report, Rollout, ScaleSet, Severity, Side, Unchecked,
    Update,
};

/// A report as Markdown, for a ticket or a pull request.
pub fn markdown(report: &Report) -> String {
    markdown_within(report, usize::MAX)
}

/// As much of it as fits, with the most severe first.
pub fn markdown_within(report: &Report, most_bytes: usize) -> String {
    let head = match &report.refusal {
        Some(refusal) => format!("## vmsslint: nothing was checked\n\n{}", prose(refusal)),
        None => format!("## vmsslint: {}", report.tally()),
    };
    let open = |title, items| Section { title, is_folded: false, items };
    let folded = |title, items| Section { title, is_folded: true, items };
    let (changed, unchanged) = updates(report);
    let (advice, others) = report.findings.iter().partition(|it| it.severity == Severity::Advice);
    let explained = report.explanation.iter().flat_map(explanation);
    let scale_sets = ranked(Rank::Background, report.scale_sets.iter().map(scale_set));
    let notices = report.notices.iter().map(|notice| format!("- {}", prose(notice)));
    let undecided = (report.undecided.iter())
        .map(|check| format!("- {} needs {}", code(&check.rule), code(&check.needs)));
    let sections = [
        open("What this change does", changed),
        open("What the error message means", ranked(Rank::Error, explained)),
        open("Findings", findings(others)),
        open("Not checked", ranked(Rank::Unchecked, report.unchecked.iter().map(unchecked))),
        open("Findings by rule", ranked(Rank::Counts, counts(report))),
        open("Notes", ranked(Rank::Unchecked, notices)),
        Section { is_folded: scale_sets.len() > Report::FEW, ..open("Scale sets", scale_sets) },
        folded("Unchanged", unchanged),
        folded("Advice", findings(advice)),
        folded("Undecided checks", ranked(Rank::Background, undecided)),
    ];
    layout::within(&head, &sections, most_bytes)
}

type Items = Vec<(Rank, String)>;

fn ranked(rank: Rank, items: impl Iterator<Item = String>) -> Items {
    items.map(|item| (rank, item)).collect()
}

/// The most severe first, and apart from them, if there are many, those in which nothing changes.
fn updates(report: &Report) -> (Items, Items) {
    let mut all: Vec<_> = report.updates.iter().flatten().collect();
    let effect = |update: &Update| update.changes.first().map(|change| change.effect);
    all.sort_by_key(|update| (update.changes.is_empty(), effect(update)));
    let item = |it: &&Update| match effect(it) {
        Some(effect) if effect <= Effect::NotApplied => (Rank::Disruption, update(it)),
        Some(_) => (Rank::Other, update(it)),
        None => (Rank::Background, update(it)),
    };
    let is_listed = |it: &(Rank, _)| it.0 != Rank::Background || all.len() <= Report::FEW;
    all.iter().map(item).partition(is_listed)
}

fn update(update: &Update) -> String {
    let root = update.root.as_ref().map(|root| format!(" in {}", code(root))).unwrap_or_default();
    let head = format!("- {}{root}: **{}**", code(&update.scale_set), prose(&update.summary));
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

fn explanation(explanation: &Explanation) -> impl Iterator<Item = String> {
    let rules = (explanation.matches.iter())
        .map(|found| format!("- {}: {}", code(&found.rule), prose(&found.summary)));
    let outside = explanation.outside.iter().map(|cause| format!("- Cause: {}", prose(cause)));
    let unmatched = explanation.unmatched.iter().map(|it| format!("- {}", prose(&it.summary())));
    rules.chain(outside).chain(unmatched)
}

/// The most severe first, since a reviewer may read no further. The repeats of a rule that has many
/// come after the other rules, on one line each.
fn findings(findings: Vec<&Finding>) -> Items {
    let mut seen = FxHashMap::<_, usize>::default();
    let mut order = Vec::new();
    for finding in findings {
        let count = seen.entry((finding.severity, &finding.rule)).or_default();
        *count += 1;
        order.push((finding, *count > Report::FEW));
    }
    order.sort_by_key(|(finding, is_repeat)| (finding.severity, *is_repeat));
    let item = |(it, is_repeat): (&Finding, bool)| {
        let rank = match it.severity {
            Severity::Error => Rank::Error,
            Severity::Warning => Rank::Warning,
            Severity::Question => Rank::Other,
            _ => Rank::Background,
        };
        (rank, if is_repeat { repeat(it) } else { finding(it) })
    };
    order.into_iter().map(item).collect()
}

fn counts(report: &Report) -> impl Iterator<Item = String> {
    let mut counts = report.counts_by_rule();
    counts.retain(|(severity, ..)| *severity != Severity::Advice);
    let is_many = counts.iter().map(|(.., count)| count).sum::<usize>() > Report::FEW;
    let line = |(severity, rule, count): (Severity, _, _)| {
        format!("- {count} × {} {}", severity.name(), code(rule))
    };
    counts.into_iter().filter(move |_| is_many).map(line)
}

fn repeat(finding: &Finding) -> String {
    let Finding { rule, severity, message, file, range, side, .. } = finding;
    let place = place(file, range.start.line, *side);
    format!("- **{}** {} at {place}: {}", severity.name(), code(rule), prose(message))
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

fn scale_set(set: &ScaleSet) -> String {
    let place = place(&set.file, set.range.start.line, None);
    let mut item = format!("- {} at {place}", code(&set.name));
    item.extend(set.provider.iter().map(|provider| format!(", azurerm {}", prose(provider))));
    if !set.enabled {
        item += ", switched off";
    }
    item.extend(set.notes.iter().map(|note| format!("\n  - Note: {}", prose(note))));
    item
}

fn place(file: &str, line: u32, side: Option<Side>) -> String {
    let place = code(&format!("{file}:{line}"));
    if side.is_some() { place + " (before the change)" } else { place }
}

#[cfg(test)]
mod tests {
    use vmsslint_api::build;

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

    fn fault(severity: Severity, rule: &str, message: &str) -> Finding {
        build!(Finding { severity, rule: rule.into(), message: message.into() })
    }

    #[test]
    fn a_shortened_report_keeps_the_most_severe_of_each_kind_and_counts_the_rest() {
        let update = |effect, scale_set: &str| {
            let changes = vec![build!(Change { effect })];
            build!(Update { scale_set: scale_set.into(), changes })
        };
        let mut findings = vec![fault(Severity::Warning, "mild", "Hm."); 500];
        findings.extend(vec![fault(Severity::Error, "common", "No."); 500]);
        findings.push(fault(Severity::Error, "rare", "Only here."));
        let mut updates = vec![update(Effect::Restarts, "a"); 500];
        updates.push(update(Effect::Destroys, "doomed"));
        let unchecked = vec![build!(Unchecked { reason: "A gap.".into() })];
        let report = build!(Report { findings, updates: Some(updates), unchecked });
        let text = markdown_within(&report, 10_000);
        assert!((8000..=10_000).contains(&text.len()), "{}", text.len());
        for part in ["does\n\n- `doomed`", "A gap.", "Only here.", "- 500 × warning `mild`"] {
            assert!(text.contains(part), "{part}: {text}");
        }
        let left_out = 1001 - text.matches("**error**").count();
        assert!(text.contains(&format!("- {left_out} not shown")) && !text.contains("Hm."));
        assert_eq!(markdown(&report).matches("Hm.").count(), 500);
    }

    #[test]
    fn one_huge_finding_does_not_crowd_out_the_next() {
        let mut huge = fault(Severity::Error, "a", &format!("`{}`", "é".repeat(90_000)));
        huge.environments = vec!["prod.tfvars".into(); 9000];
        let findings = vec![huge, fault(Severity::Warning, "b", "Next.")];
        let text = markdown_within(&build!(Report { findings }), 10_000);
        assert!(text.len() <= 10_000 && text.contains("éé…`") && text.contains("Next."), "{text}");
    }
}
