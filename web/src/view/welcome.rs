//! What is shown in place of the results while there is no text.

use yew::prelude::*;

use super::context::use_page;
use super::text::Prose;
use crate::examples::{PROBLEMS, Problem, Sample};
use crate::state::Action;

const LEAD: &str = "Paste a Virtual Machine Scale Set, in Terraform, Bicep or ARM JSON, to see what \
    will fail, why, and how to fix it.";

const LEAD_OF_COMPARE: &str = "Paste the text from before and after the change, to see whether it \
    replaces the scale set, reimages instances, or is refused.";

const LEAD_OF_EMBED: &str = "Paste a scale set to see what Azure or the provider will refuse.";

#[derive(PartialEq, Properties)]
pub(super) struct WelcomeProps {
    pub(super) comparing: bool,
}

#[component]
pub(super) fn Welcome(&WelcomeProps { comparing }: &WelcomeProps) -> Html {
    if use_page().is_embedded {
        return html! { <p class="muted">{ LEAD_OF_EMBED }</p> };
    }
    let (title, lead) = if comparing {
        ("See what a change will do to a running scale set.", LEAD_OF_COMPARE)
    } else {
        ("Find out what Azure will refuse, before you deploy.", LEAD)
    };
    html! {
        <div class="welcome">
            <h2>{ title }</h2>
            <p class="lead">{ lead }</p>
            <h3 class="caption">{ "Or start from a real problem" }</h3>
            <ul class="problems">
                for problem in &PROBLEMS { <ProblemRow {problem} /> }
            </ul>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ProblemRowProps {
    problem: &'static Problem,
}

#[component]
fn ProblemRow(&ProblemRowProps { problem }: &ProblemRowProps) -> Html {
    let page = use_page();
    let button = |sample: &'static Sample| {
        let name = AttrValue::from(format!("{}: {}", sample.label, problem.title.replace('`', "")));
        let onclick = page.on(Action::ShowExample(sample));
        html! {
            <button class="small" aria-label={&name} title={&name} {onclick}>
                { sample.label }
            </button>
        }
    };
    html! {
        <li>
            <div>
                <p class="title"><Prose text={problem.title} /></p>
                <p class="muted">{ problem.outcome }</p>
            </div>
            <div class="actions">{ for problem.samples.iter().map(button) }</div>
        </li>
    }
}
