//! A diff.

use yew::prelude::*;

use super::markup::Markup;
use super::parts::{div, fragment, text, when};
use crate::diff::{FileDiff, Kind, Row};
use crate::document::PASTE;
use crate::listing::count;

pub(super) fn view(diffs: &[FileDiff]) -> Html {
    diffs.iter().map(file).collect()
}

fn file(diff: &FileDiff) -> Html {
    let omitted = format!("… and {}", count(diff.omitted, "more line"));
    let children = vec![
        when(diff.name != PASTE, || text("p", "file", &diff.name)),
        fragment(diff.rows.iter().map(row).collect()),
        when(diff.omitted > 0, || text("p", "file", &omitted)),
    ];
    div("diff", children).with("role", "group").with("aria-label", "Diff").with("tabindex", "0")
}

fn row(row: &Row) -> Html {
    let (class, tag) = match row.kind {
        Kind::Same => ("line", "span"),
        Kind::Removed => ("line removed", "del"),
        Kind::Added => ("line added", "ins"),
        Kind::Gap => return div("gap", Vec::new()),
    };
    let number = row.number.map(|number| number.to_string()).unwrap_or_default();
    div(class, vec![text("span", "number", &number), text(tag, "code", &row.text)])
}
