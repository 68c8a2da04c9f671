//! The list of findings, with its filters and groups.

use vmsslint_api::{Finding, Report};
use yew::prelude::*;

use super::finding;
use super::markup::element;
use super::parts::{button, disclosure, div, fragment, search, text, toggle, value, when};
use crate::listing::{Group, Grouping, SEVERITIES};
use crate::page::Page;

/// A list this short needs no filters.
const SHORT: usize = 6;

/// How many findings are drawn at a time.
const PAGE_SIZE: usize = 50;

const GROUPINGS: [(Grouping, &str); 3] =
    [(Grouping::None, "List"), (Grouping::Rule, "By rule"), (Grouping::File, "By file")];

pub(super) fn view(page: &Page, report: &Report) -> Html {
    let filter = &page.list.filter;
    let groups = filter.groups(&report.findings);
    let is_filtered =
        filter.severity.is_some() || !filter.query.is_empty() || filter.grouping != Grouping::None;
    fragment(vec![
        when(is_filtered || report.findings.len() > SHORT, || filters(page, &report.findings)),
        when(is_filtered && groups.is_empty(), || {
            text("p", "notice", "No finding passes these filters.")
        }),
        groups.iter().map(|it| group(page, &report.findings, it)).collect(),
    ])
}

fn filters(page: &Page, findings: &[Finding]) -> Html {
    let filter = &page.list.filter;
    let chip = |severity, label: &str, number: usize| {
        let is_chosen = filter.severity == severity;
        when(number > 0 || is_chosen, || {
            let choose = page.on(move |page| page.list.filter.severity = severity);
            toggle("", &format!("{label} {number}"), is_chosen, choose)
        })
    };
    let mut severities = vec![chip(None, "All", findings.len())];
    for (severity, label) in
        SEVERITIES.into_iter().zip(["Errors", "Warnings", "Questions", "Advice"])
    {
        let number = findings.iter().filter(|finding| finding.severity == severity).count();
        severities.push(chip(Some(severity), label, number));
    }
    let grouping = |(grouping, label)| {
        let choose = page.on(move |page| page.list.filter.grouping = grouping);
        toggle("", label, filter.grouping == grouping, choose)
    };
    let on_search = page.on_event(value, |page, query| page.list.filter.query = query);
    let children = vec![
        div("segments", severities),
        div("segments", GROUPINGS.map(grouping).into()),
        search("Filter by rule, file or text", &filter.query, on_search),
    ];
    div("filters", children)
}

fn group(page: &Page, findings: &[Finding], group: &Group) -> Html {
    if group.title.is_empty() {
        return items(page, findings, &group.members);
    }
    let is_open = page.list.open_group.as_deref() == Some(group.title);
    let next = (!is_open).then(|| group.title.to_owned());
    let switch = page.on(move |page| page.list.open_group.clone_from(&next));
    let label = format!("{} ({})", group.title, group.members.len());
    let children = vec![
        disclosure("fold", &label, is_open, switch),
        when(is_open, || items(page, findings, &group.members)),
    ];
    div("group", children)
}

fn items(page: &Page, findings: &[Finding], members: &[usize]) -> Html {
    let shown = members.len().min(PAGE_SIZE * (page.list.extra_pages + 1));
    let open = page.open_finding();
    let item = |&index: &usize| finding::view(page, &findings[index], index, open == Some(index));
    let more = when(shown < members.len(), || {
        let label = format!("Show more ({} left)", members.len() - shown);
        button("more", &label, page.on(|page| page.list.extra_pages += 1))
    });
    fragment(vec![element("ul", "", members[..shown].iter().map(item).collect()), more])
}
