//! What the text does not say: the answers given for it, and the checks that it leaves undecided.

use vmsslint_api::{Report, Undecided};
use yew::prelude::*;

use super::markup::element;
use super::parts::{button, div, fragment, region, rule_name, text, when};
use crate::listing::count;
use crate::page::Page;

/// More inputs than this would not be read.
const INPUT_LIMIT: usize = 100;

const HOW_TO_DECIDE: &str = "Each of these inputs would decide the checks under it. \
    Give it a value, or add the file that declares it.";

pub(super) fn view(page: &Page, report: &Report) -> Html {
    fragment(vec![answers(page), undecided(page, &report.undecided)])
}

fn answers(page: &Page) -> Html {
    let answers = &page.workspace().choices.answers;
    when(!answers.is_empty(), || {
        let rows = answers.iter().map(|(key, value)| answer(page, key, value)).collect();
        region("card", "Your answers", vec![text("h3", "caption", "Your answers"), rows])
    })
}

fn answer(page: &Page, key: &str, answer: &str) -> Html {
    let (recorded, forgotten, value) = (key.to_owned(), key.to_owned(), answer.to_owned());
    let record = page.on(move |page| page.record_answer(&recorded, &value));
    let forget = page.on(move |page| page.answer(&forgotten, None));
    let said = vec![text("code", "", key), " ".into(), text("strong", "", answer)];
    let actions = vec![
        when(!page.settings.read_only(), || button("small", "Record it in the text", record)),
        button("small quiet", "Forget", forget),
    ];
    div("row split", vec![element("p", "", said), div("actions", actions)])
}

fn undecided(page: &Page, checks: &[Undecided]) -> Html {
    let mut inputs: Vec<&str> = Vec::new();
    for Undecided { needs, .. } in checks {
        if inputs.len() < INPUT_LIMIT && !inputs.contains(&needs.as_str()) {
            inputs.push(needs);
        }
    }
    let row = |needs: &&str| {
        let waiting = checks.iter().filter(|check| check.needs == *needs);
        let rules = waiting.map(|check| rule_name(page, &check.rule)).collect();
        div("row", vec![text("code", "", needs), div("meta", rules)])
    };
    when(!checks.is_empty(), || {
        let title = count(checks.len(), "check") + " could not be decided";
        let rows = vec![text("p", "row muted", HOW_TO_DECIDE), inputs.iter().map(row).collect()];
        element("details", "undecided", vec![text("summary", "fold", &title), div("card", rows)])
    })
}
