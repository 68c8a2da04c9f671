//! What follows the findings. It says what was and was not checked, so that silence does not
//! pass for approval.

use std::collections::{BTreeMap, BTreeSet};

use annotate_snippets::renderer::DEFAULT_EMPHASIS_STYLE as BOLD;
use vmsslint_core::{
    Change, Explanation, Fix, Report, Safety, ScaleSet, Severity, Unchecked, UncheckedKind, Update,
};

use super::detail::Detail;
use super::escape::visible;
use super::wrap::wrap;

/// How many missing inputs are named while the undecided checks are folded.
const NAMED_INPUTS: usize = 3;

pub(crate) fn summary(report: &Report, detail: Detail) -> String {
    if report.refusal.is_some() {
        return String::new();
    }
    let sections = [
        section("Scale sets", detail.list(report.scale_sets.iter().map(scale_set))),
        section("What this change does", updates(report, detail)),
        section("What the error message means", report.explanation.iter().map(explanation)),
        undecided(report, detail),
        section("Not checked", by_remedy(report).iter().map(|alike| unchecked(alike, detail))),
        report.notices.iter().map(|notice| wrap(notice, "") + "\n").collect(),
        section("Findings by rule", counts(report, detail)),
        conclusion(report, detail),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(crate) fn explanation(explanation: &Explanation) -> String {
    let mut lines = Vec::new();
    for found in &explanation.matches {
        lines.push(format!("  {BOLD}{}{BOLD:#}", found.rule));
        lines.push(wrap(&found.summary, "    "));
    }
    lines.extend(explanation.outside.iter().map(|cause| wrap(cause, "  ")));
    lines.extend(explanation.unmatched.iter().map(|error| wrap(&error.summary(), "  ")));
    if lines.is_empty() {
        lines.push("  No rule knows this message.".to_owned());
    }
    lines.join("\n")
}

fn section(title: &str, items: impl IntoIterator<Item = String>) -> String {
    let body: String = items.into_iter().map(|item| item + "\n").collect();
    if body.is_empty() { body } else { format!("{BOLD}{title}{BOLD:#}\n{body}") }
}

fn scale_set(set: &ScaleSet) -> String {
    let mut facts = vec![format!("{}:{}", set.file, set.range.start.line)];
    facts.extend(set.provider.iter().map(|releases| format!("azurerm {releases}")));
    facts.extend((!set.enabled).then(|| "switched off".to_owned()));
    let head = visible(&format!("  {} ({})", set.name, facts.join(", ")));
    set.notes.iter().fold(head, |text, note| text + "\n" + &wrap(note, "    "))
}

/// Every change is listed. Where there are many scale sets, the unchanged ones are only counted.
fn updates(report: &Report, detail: Detail) -> Vec<String> {
    let all = || report.updates.iter().flatten();
    let unchanged = all().filter(|it| it.changes.is_empty()).count();
    if detail.is_full() || unchanged <= Report::FEW {
        return all().map(update).collect();
    }
    let rest = format!("  No change was found in {unchanged} scale sets. --verbose lists them.");
    all().filter(|it| !it.changes.is_empty()).map(update).chain([rest]).collect()
}

fn update(update: &Update) -> String {
    let root = update.root.as_ref().map(|root| format!(" in {root}")).unwrap_or_default();
    let name = visible(&format!("{}{root}", update.scale_set));
    let head = format!("  {name}\n{}", wrap(&update.summary, "    "));
    let rollout = update.rollout.iter().flat_map(|rollout| rollout.sentences());
    let head = rollout.fold(head, |text, sentence| text + "\n" + &wrap(&sentence, "    "));
    update.changes.iter().fold(head, |text, each| text + "\n" + &change(each))
}

fn change(change: &Change) -> String {
    let mut line = format!("    - {}: {}", change.effect.label(), change.setting);
    if change.from != change.to {
        let [from, to] = [&change.from, &change.to].map(|v| v.as_deref().unwrap_or("not set"));
        line += &format!(", {from} -> {to}");
    }
    line += if change.certain { "" } else { " (may change)" };
    change.note.iter().fold(visible(&line), |line, note| line + "\n" + &wrap(note, "      "))
}

fn by_remedy(report: &Report) -> Vec<Vec<&Unchecked>> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), BTreeMap::new());
    for entry in &report.unchecked {
        let at = *places.entry((entry.kind, &entry.remedy)).or_insert(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(entry);
    }
    groups
}

/// Entries of one kind, with one remedy. A limit fails the run, so each is listed.
fn unchecked(entries: &[&Unchecked], detail: Detail) -> String {
    let detail = if entries[0].kind == UncheckedKind::Limit { Detail::Full } else { detail };
    let line = |entry: &&Unchecked| {
        let place = entry.place().filter(|_| entry.range.is_some()).map(|it| format!(" ({it})"));
        visible(&format!("  {}{}", entry.reason, place.unwrap_or_default()))
    };
    detail.list(entries.iter().map(line)).join("\n") + "\n" + &wrap(&entries[0].remedy, "    ")
}

fn undecided(report: &Report, detail: Detail) -> String {
    let mut rules_by_input: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for check in &report.undecided {
        rules_by_input.entry(&check.needs).or_default().insert(&check.rule);
    }
    if detail.is_full() {
        let items = rules_by_input.into_iter().map(|(needs, rules)| {
            let rules = Vec::from_iter(rules).join(", ");
            format!("  Unknown: {}\n{}", visible(needs), wrap(&rules, "    "))
        });
        return section("Undecided checks", items);
    }
    let mut inputs = Vec::from_iter(rules_by_input);
    inputs.sort_by_key(|(_, rules)| std::cmp::Reverse(rules.len()));
    let named: Vec<_> = inputs.iter().take(NAMED_INPUTS).map(|(needs, _)| *needs).collect();
    let rest = match inputs.len() - named.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let line = format!("Unknown: {}{rest}. --verbose lists them.", named.join(", "));
    section("Undecided checks", (!named.is_empty()).then(|| wrap(&line, "  ")))
}

/// A few findings need no overview.
fn counts(report: &Report, detail: Detail) -> Vec<String> {
    let mut counts = report.counts_by_rule();
    counts.retain(|(severity, ..)| detail.shows(*severity));
    let total: usize = counts.iter().map(|(.., count)| count).sum();
    let width = total.to_string().len();
    let line = |(severity, rule, count): (Severity, _, _)| {
        format!("  {count:width$} {:8} {rule}", severity.name())
    };
    counts.into_iter().filter(|_| total > Report::FEW).map(line).collect()
}

/// How many errors and warnings have a best fix of this safety. Only they are fixed in bulk.
pub(crate) fn fixable(report: &Report, safety: Safety) -> impl Iterator<Item = &Fix> {
    let faults = report.findings.iter().filter(|finding| finding.severity <= Severity::Warning);
    faults.filter_map(|finding| finding.fixes.first()).filter(move |fix| fix.safety == safety)
}

fn conclusion(report: &Report, detail: Detail) -> String {
    let mut text = format!("{BOLD}Found {}.{BOLD:#}", report.tally());
    let has_advice = report.findings.iter().any(|finding| finding.severity == Severity::Advice);
    if !detail.is_full() && has_advice {
        text += " --verbose shows the advice.";
    }
    match fixable(report, Safety::Safe).count() {
        0 => text + "\n",
        count => text + &format!(" `vmsslint fix` can fix {count} safely.\n"),
    }
}
