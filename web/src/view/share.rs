//! The dialog that makes a share link.

use vmsslint_api::{Secret, Side};
use yew::prelude::*;

use super::context::use_page;
use super::controls::Checkbox;
use crate::listing::count;
use crate::stand_in::Style;
use crate::state::{Action, Sharing};
use crate::workspace::Place;

const TOO_LARGE: &str = "This is too much text for a link. Close the files that do not matter, or \
    send the files themselves.";

const ABOUT_LINKS: &str = "The link itself contains your files and options. Nothing is uploaded, \
    and anyone who has the link can read them.";

const NO_SECRETS: &str = "No password, key or token was found. Check the text yourself before you \
    send the link.";

const ALIKE: &str = "Made-up values take their place, so that the findings stay the same. They show \
    which secrets are equal, and what is wrong with one.";

const WITHHELD: &str = "The findings depend on these secrets, so the link gives other findings than \
    you see. Whoever opens it is told so.";

#[derive(PartialEq, Properties)]
pub(super) struct ShareProps {
    pub(super) sharing: Sharing,
}

#[component]
pub(super) fn Share(ShareProps { sharing }: &ShareProps) -> Html {
    let onclick = use_page().on(Action::CopyLink);
    match sharing.link() {
        Err(_) => html! { <p class="notice error">{ TOO_LARGE }</p> },
        Ok(link) => html! {
            <>
                <p class="muted">{ ABOUT_LINKS }</p>
                <SecretList sharing={sharing.clone()} />
                <div class="field">
                    <input aria-label="Link" readonly=true value={link.clone()} />
                    <button class="primary" {onclick}>{ "Copy link" }</button>
                </div>
            </>
        },
    }
}

#[component]
fn SecretList(ShareProps { sharing }: &ShareProps) -> Html {
    let onchange = use_page().dispatch.reform(Action::IncludeSecrets);
    let Sharing { secrets, style, includes_secrets, .. } = sharing;
    let number = secrets.after.len() + secrets.before.len();
    if number == 0 {
        return html! { <p class="notice">{ NO_SECRETS }</p> };
    }
    let row = |secret: &Secret, side| {
        html! {
            <li class="split">
                <code>{ &secret.what }</code>
                <span class="muted">{ Place::new(&secret.file, secret.range, side).label() }</span>
            </li>
        }
    };
    html! {
        <div class="secrets">
            if *includes_secrets {
                <h3 class="severity warning">{ count(number, "secret") }{ " in the link" }</h3>
            } else {
                <h3 class="severity good">{ count(number, "secret") }{ " removed" }</h3>
                if *style == Style::Alike {
                    <p class="muted">{ ALIKE }</p>
                } else if *style == Style::Withheld {
                    <p class="notice warning">{ WITHHELD }</p>
                }
            }
            <ul>
                { for secrets.after.iter().map(|secret| row(secret, None)) }
                { for secrets.before.iter().map(|secret| row(secret, Some(Side::Before))) }
            </ul>
            <Checkbox label="Include the secrets" checked={includes_secrets} {onchange} />
        </div>
    }
}
