//! The list of findings, with its filters and groups.

use std::rc::Rc;

use vmsslint_api::{Report, Severity};
use yew::prelude::*;

use super::context::use_page;
use super::controls::{Disclosure, SearchBox, Toggle};
use super::finding::{Details, FindingCard};
use crate::listing::{Filter, Group, Grouping, PAGE_SIZE, is_charted};
use crate::state::{Action, List, Reference};

/// A list this short needs no filters.
const SHORT: usize = 6;

const SEVERITY_FILTERS: [(Option<Severity>, &str); 5] = [
    (None, "All"),
    (Some(Severity::Error), "Errors"),
    (Some(Severity::Warning), "Warnings"),
    (Some(Severity::Question), "Questions"),
    (Some(Severity::Advice), "Advice"),
];

const GROUPINGS: [(Grouping, &str); 3] =
    [(Grouping::None, "List"), (Grouping::Rule, "By rule"), (Grouping::File, "By file")];

#[derive(PartialEq, Properties)]
pub(super) struct FindingsProps {
    pub(super) report: Rc<Report>,
    pub(super) list: List,
    /// The index of the finding that shows its details.
    pub(super) open: Option<usize>,
    pub(super) is_fresh: bool,
    pub(super) reference: Reference,
}

#[component]
pub(super) fn Findings(props: &FindingsProps) -> Html {
    let FindingsProps { report, list, open, is_fresh, reference } = props;
    let page = use_page();
    let card = |&index: &usize| {
        let finding = report.findings[index].clone();
        let details = (*open == Some(index)).then(|| Details {
            rule: reference.rule(&finding.rule).cloned(),
            previewed_fix: list.fix,
            diffs: list.diffs.clone(),
        });
        let names_resource = report.scale_sets.len() > 1;
        let is_charted = is_charted(report, &finding);
        html! {
            <FindingCard {finding} {index} {details} {names_resource} {is_charted} {is_fresh} />
        }
    };
    let cards = |members: &[usize]| {
        let shown = members.len().min(PAGE_SIZE * (list.extra_pages + 1));
        html! {
            <>
                <ul>{ for members[..shown].iter().map(card) }</ul>
                if shown < members.len() {
                    <button class="more" onclick={page.on(Action::ShowMore)}>
                        { format!("Show more ({} left)", members.len() - shown) }
                    </button>
                }
            </>
        }
    };
    let group = |Group { title, members }: &Group| {
        if title.is_empty() {
            return cards(members);
        }
        let is_open = list.open_group.as_deref() == Some(title);
        html! {
            <div class="group">
                <Disclosure
                    label={format!("{title} ({})", members.len())}
                    is_on={is_open}
                    onclick={page.on(Action::OpenGroup((!is_open).then(|| title.to_string())))}
                />
                if is_open {
                    { cards(members) }
                }
            </div>
        }
    };
    let groups = list.filter.groups(&report.findings);
    let is_filtered = list.filter != Filter::default();
    html! {
        <>
            if is_filtered || report.findings.len() > SHORT {
                <Filters {report} filter={list.filter.clone()} />
            }
            if is_filtered && groups.is_empty() {
                <p class="notice">{ "No finding matches these filters." }</p>
            }
            { for groups.iter().map(group) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FiltersProps {
    report: Rc<Report>,
    filter: Filter,
}

#[component]
fn Filters(FiltersProps { report, filter }: &FiltersProps) -> Html {
    let page = use_page();
    let by_severity = |(severity, label): (Option<Severity>, &str)| {
        let findings = report.findings.iter();
        let number = findings.filter(|it| severity.is_none_or(|one| one == it.severity)).count();
        let is_on = filter.severity == severity;
        let onclick = page.on(Action::SetFilter(Filter { severity, ..filter.clone() }));
        html! {
            if number > 0 || is_on {
                <Toggle label={format!("{label} {number}")} {is_on} {onclick} />
            }
        }
    };
    let by_grouping = |(grouping, label): (Grouping, &'static str)| {
        let onclick = page.on(Action::SetFilter(Filter { grouping, ..filter.clone() }));
        html! { <Toggle {label} is_on={filter.grouping == grouping} {onclick} /> }
    };
    let (severity, grouping, value) = (filter.severity, filter.grouping, filter.query.clone());
    let oninput =
        page.dispatch.reform(move |query| Action::SetFilter(Filter { severity, query, grouping }));
    html! {
        <div class="filters">
            <div class="segments">{ for SEVERITY_FILTERS.map(by_severity) }</div>
            <div class="segments">{ for GROUPINGS.map(by_grouping) }</div>
            <SearchBox label="Filter by rule, file or text" {value} {oninput} />
        </div>
    }
}
