//! One finding: what is wrong, what to do, and on request the evidence.

use vmsslint_api::{Finding, Fix, Question, Related, Safety};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind::onclick;

use super::diff;
use super::markup::{Handler, Markup, element};
use super::parts::{
    button, disclosure, div, evidence, fact, fragment, paragraphs, place, place_label, prose,
    rule_name, severity, text, when,
};
use crate::listing::count;
use crate::page::{Page, Place};

pub(super) fn view(page: &Page, finding: &Finding, index: usize, is_open: bool) -> Html {
    let at = Place::new(&finding.file, finding.range, finding.side);
    let label = place_label(&at);
    let jump = page.on(move |page| {
        page.open(index);
        page.jump(&at);
    });
    let head = vec![
        severity(finding.severity),
        rule_name(page, &finding.rule),
        button("place", &label, jump),
    ];
    let shown = if is_open { finding.fixes.len() } else { 1 };
    let fixes = finding.fixes.iter().take(shown).enumerate();
    let fixes = fixes.map(|(number, it)| fix(page, it, index, is_open.then_some(number)));
    let environments = ["With ", &finding.environments.join(", ")].concat();
    let more = match finding.fixes.len() {
        _ if is_open => "Less".to_owned(),
        0 => "Details".to_owned(),
        1 => "Diff and details".to_owned(),
        number => format!("Diff, details and {}", count(number - 1, "other way")),
    };
    let switch = page.on(move |page| if is_open { page.fold() } else { page.open(index) });
    let words = vec![prose("p", "message", &finding.message), prose("p", "help", &finding.help)];
    let children = vec![
        div("meta", head),
        subject(page, finding),
        div("", words).on(onclick, page.on(move |page| page.open(index))),
        when(!finding.environments.is_empty(), || text("p", "badge", &environments)),
        finding.question.as_ref().map(|it| question(page, it)).unwrap_or_default(),
        fragment(fixes.collect()),
        when(is_open, || details(page, finding)),
        disclosure("fold", &more, is_open, switch),
    ];
    element("li", &["card finding ", finding.severity.name()].concat(), children)
}

/// The button that applies a fix. It waits while the report is behind the text.
pub(super) fn apply_button(page: &Page, fix: &Fix, is_primary: bool, click: Handler) -> Html {
    let class = if is_primary { "small primary" } else { "small" };
    let name = ["Apply: ", &fix.title.replace('`', "")].concat();
    let is_behind = page.fresh_outcome().is_none();
    when(!page.settings.read_only(), || {
        button(class, "Apply", click).with("aria-label", &name).marked("disabled", is_behind)
    })
}

/// Names the resource, where there is more than one that it could be.
fn subject(page: &Page, finding: &Finding) -> Html {
    let outcome = page.checking.outcome.as_ref();
    let has_several = outcome.is_some_and(|outcome| outcome.report.scale_sets.len() > 1);
    let resource = finding.resource.as_ref().filter(|_| has_several);
    resource.map(|name| text("p", "subject", name)).unwrap_or_default()
}

fn question(page: &Page, question: &Question) -> Html {
    let option = |option: &String| {
        let (key, answer) = (question.key.clone(), option.clone());
        button("small", option, page.on(move |page| page.answer(&key, Some(&answer))))
    };
    let options = question.options.iter().map(option).collect();
    div("answer", vec![text("span", "", "Your answer"), div("actions", options)])
}

/// `number` is the fix's place among those of an open finding.
fn fix(page: &Page, fix: &Fix, index: usize, number: Option<usize>) -> Html {
    let safety = match fix.safety {
        Safety::Safe => text("span", "badge good", "Safe"),
        Safety::NeedsInput => text("span", "badge question", "Needs a value"),
        _ => text("span", "badge warning", "Review"),
    };
    let is_previewed = number == Some(page.list.fix);
    let show_diff = number.filter(|_| !is_previewed).map(|number| {
        button("small quiet", "Show diff", page.on(move |page| page.list.fix = number))
    });
    let apply = page.on(move |page| page.apply_from_report(index, number.unwrap_or(0)));
    let title = element("p", "title", vec![prose("span", "", &fix.title), " ".into(), safety]);
    let actions = vec![show_diff.unwrap_or_default(), apply_button(page, fix, is_previewed, apply)];
    let children = vec![
        div("split", vec![title, div("actions", actions)]),
        paragraphs("cost", &fix.notes),
        when(is_previewed, || match &page.list.diffs {
            Some(Ok(diffs)) => diff::view(diffs),
            Some(Err(reason)) => {
                text("p", "cost", &["The diff cannot be shown. ", reason].concat())
            }
            None => Html::default(),
        }),
    ];
    div("fix", children)
}

fn details(page: &Page, finding: &Finding) -> Html {
    let related = |related: &Related| {
        let at = place(page, Place::new(&related.file, related.range, related.side));
        element("p", "", vec![prose("span", "", &related.message), " ".into(), at])
    };
    let children = vec![
        fact("Strikes", vec![finding.stage.when().into()]),
        fact("Involves", finding.related.iter().map(related).collect()),
        page.rule(&finding.rule).map(evidence).unwrap_or_default(),
    ];
    element("dl", "facts", children)
}
