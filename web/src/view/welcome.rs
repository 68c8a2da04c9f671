//! What stands in place of the results while there is no text.

use yew::prelude::*;

use super::markup::element;
use super::parts::{div, named_button, prose, text};
use crate::examples::{PROBLEMS, Problem, Sample};
use crate::page::Page;

const LEAD: &str = "Paste a Virtual Machine Scale Set, in Terraform or ARM JSON. You see what \
    will fail, why, and how to fix it.";

const LEAD_OF_COMPARE: &str = "Paste the text from before and after. You learn whether it \
    replaces the scale set, reimages instances, or is refused.";

const LEAD_OF_EMBED: &str = "Paste a scale set to see what Azure or the provider will refuse.";

pub(super) fn view(page: &Page) -> Html {
    if page.is_embedded {
        return text("p", "muted", LEAD_OF_EMBED);
    }
    let (title, lead) = if page.workspace().comparing {
        ("See what a change will do to a running scale set.", LEAD_OF_COMPARE)
    } else {
        ("Find out what Azure will refuse, before you deploy.", LEAD)
    };
    let children = vec![
        text("h2", "", title),
        text("p", "lead", lead),
        text("h3", "caption", "Or start from a real problem"),
        element("ul", "problems", PROBLEMS.iter().map(|it| problem(page, it)).collect()),
    ];
    div("welcome", children)
}

fn problem(page: &Page, problem: &'static Problem) -> Html {
    let sample = |sample: &'static Sample| {
        let name = format!("{}: {}", sample.label, problem.title.replace('`', ""));
        named_button("small", sample.label, &name, page.on(move |page| page.show_example(sample)))
    };
    let children = vec![
        div("", vec![prose("p", "title", problem.title), text("p", "muted", problem.outcome)]),
        div("actions", problem.samples.iter().map(sample).collect()),
    ];
    element("li", "", children)
}
