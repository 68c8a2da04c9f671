//! The panel beside the editor: a verdict, and then what it rests on.

use vmsslint_api::{Report, Safety, Severity};
use yew::prelude::*;

use super::markup::Markup;
use super::parts::{
    button, checkbox, div, flag, fragment, live, paragraphs, prose, region, text, when,
};
use super::{explanation, findings, scale_sets, unknowns, update, welcome};
use crate::listing::{SEVERITIES, count};
use crate::page::Page;

const AFTER_A_FAILURE: &str = "Your text is safe, but it has not been checked. Try again. If that \
    fails too, check your connection and reload, or take out the part that you changed last.";

pub(super) fn view(page: &Page) -> Html {
    let is_blank = page.workspace().after.is_blank();
    let report = page.checking.outcome.as_ref().map(|it| &it.report).filter(|_| !is_blank);
    let is_busy = !is_blank && page.fresh_outcome().is_none() && page.checking.failure.is_none();
    let verdict = match report {
        Some(report) => verdict(report),
        None => when(is_busy, || div("verdict", vec![text("h2", "muted", "Checking…")])),
    };
    let part =
        |draw: fn(&Page, &Report) -> Html| report.map(|it| draw(page, it)).unwrap_or_default();
    let children = vec![
        live("", "alert", failure(page)),
        when(is_blank, || welcome::view(page)),
        div("results-head", vec![live("", "status", verdict), part(actions)]),
        part(messages),
        part(update::view),
        part(scale_sets::view),
        region("findings", "Findings", vec![part(findings::view)]).with("aria-busy", flag(is_busy)),
        part(unknowns::view),
        part(practice),
    ];
    div("results", children).with("tabindex", "-1")
}

fn failure(page: &Page) -> Html {
    let Some(reason) = &page.checking.failure else { return Html::default() };
    let children = vec![
        text("h2", "severity error", "The checker stopped"),
        text("p", "", AFTER_A_FAILURE),
        text("samp", "", reason),
        button("primary", "Try again", page.on(Page::check_again)),
    ];
    div("card failure", children)
}

fn verdict(report: &Report) -> Html {
    let number_of = |severity| report.findings.iter().filter(|it| it.severity == severity).count();
    let found: Vec<_> = SEVERITIES[..3].iter().filter(|&&it| number_of(it) > 0).collect();
    let counts: Vec<_> = found.iter().map(|&&it| count(number_of(it), it.name())).collect();
    let counts = counts.join(", ");
    let (class, headline) = match found.first() {
        _ if report.refusal.is_some() => ("verdict error", "Not checked"),
        Some(Severity::Error) => ("verdict error", &*counts),
        Some(Severity::Warning) => ("verdict warning", &*counts),
        Some(_) => ("verdict question", &*counts),
        None if !report.scale_sets.is_empty() => ("verdict good", "No problems found"),
        None if report.explanation.is_some() => ("verdict advice", "An error message"),
        None => ("verdict advice", "No scale set found"),
    };
    let mut scope = format!("{} checked", count(report.scale_sets.len(), "scale set"));
    if !report.undecided.is_empty() {
        scope += &format!(" · {} undecided", count(report.undecided.len(), "check"));
    }
    let scope = when(!report.scale_sets.is_empty(), || text("p", "muted", &scope));
    div(class, vec![text("h2", "", headline), scope])
}

fn actions(page: &Page, report: &Report) -> Html {
    let mut fixes = report.findings.iter().flat_map(|finding| &finding.fixes);
    let can_fix = !page.settings.read_only() && fixes.any(|fix| fix.safety == Safety::Safe);
    let has_content = !report.findings.is_empty() || !report.scale_sets.is_empty();
    let children = vec![
        when(has_content, || {
            button("small quiet", "Copy as Markdown", page.on(Page::copy_markdown))
        }),
        when(can_fix, || button("small", "Fix all safe", page.on(Page::fix_all_safe))),
    ];
    div("actions", children)
}

fn messages(page: &Page, report: &Report) -> Html {
    fragment(vec![
        prose("p", "notice error", report.refusal.as_deref().unwrap_or_default()),
        explanation::view(page, report),
        paragraphs("notice", &report.notices),
    ])
}

fn practice(page: &Page, report: &Report) -> Html {
    let is_on = page.workspace().choices.practice;
    when(!report.scale_sets.is_empty() && !page.is_embedded, || {
        let switch = page.on(move |page| page.choose(|it| it.practice = !is_on));
        checkbox("Also advise on security and reliability practice", is_on, switch)
    })
}
