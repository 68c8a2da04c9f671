//! Diffs.

use yew::prelude::*;

use crate::diff::{Kind, Row};
use crate::document::PASTE;
use crate::engine::Diffs;
use crate::listing::count;

#[derive(PartialEq, Properties)]
pub(super) struct DiffViewProps {
    pub(super) diffs: Diffs,
}

#[component]
pub(super) fn DiffView(DiffViewProps { diffs }: &DiffViewProps) -> Html {
    html! {
        for diff in diffs.iter() {
            <div class="diff" role="group" aria-label="Diff" tabindex="0">
                if diff.name != PASTE {
                    <p class="file">{ &diff.name }</p>
                }
                { for diff.rows.iter().map(line) }
                if diff.omitted > 0 {
                    <p class="file">{ "… and " }{ count(diff.omitted, "more line") }</p>
                }
            </div>
        }
    }
}

fn line(row: &Row) -> Html {
    let (class, tag) = match row.kind {
        Kind::Same => ("line", "span"),
        Kind::Removed => ("line removed", "del"),
        Kind::Added => ("line added", "ins"),
        Kind::Gap => return html! { <div class="gap" /> },
    };
    html! {
        <div {class}>
            <span class="number">{ row.number }</span>
            <@{tag} class="code">{ &row.text }</@>
        </div>
    }
}
