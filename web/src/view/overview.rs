//! What was understood of a scale set: its summary and its picture.

use std::rc::Rc;

use vmsslint_api::{Detail, Overview, Report};
use yew::prelude::*;

use super::context::use_page;
use super::controls::Toggle;
use super::picture::picture;
use crate::state::Action;
use crate::workspace::Place;

#[derive(PartialEq, Properties)]
pub(super) struct OverviewsProps {
    pub(super) report: Rc<Report>,
    /// The scale set's place in the report's list.
    pub(super) index: usize,
}

#[component]
pub(super) fn Overviews(OverviewsProps { report, index }: &OverviewsProps) -> Html {
    let page = use_page();
    let chosen = use_state(|| 0);
    let all = &report.scale_sets[*index].overviews;
    let shown = if *chosen < all.len() { *chosen } else { 0 };
    let Some(overview) = all.get(shown) else { return Html::default() };
    let choice = |(at, overview)| {
        let (label, choose) = (label(overview, all), chosen.setter());
        html! { <Toggle {label} is_on={at == shown} onclick={move |_| choose.set(at)} /> }
    };
    let detail = |Detail { name, value, needs, place, .. }: &Detail| {
        let words = html! {
            if let Some(needs) = needs {
                <span class="muted">{ "Unknown, needs " }<code>{ needs }</code></span>
            } else {
                { value.clone() }
            }
        };
        html! {
            <div>
                <dt>{ name }</dt>
                <dd>
                    if let Some(place) = place.as_ref().map(Place::at) {
                        <button class="place" title={place.label()} onclick={page.on(Action::JumpTo(place))}>
                            { words }
                        </button>
                    } else {
                        { words }
                    }
                </dd>
            </div>
        }
    };
    html! {
        <div class="overview">
            if all.len() > 1 {
                <div class="segments">{ for all.iter().enumerate().map(choice) }</div>
            }
            <dl class="summary">{ for overview.summary.iter().map(detail) }</dl>
            { picture(&page, overview, &report.findings) }
        </div>
    }
}

/// What tells one overview from the others.
fn label(overview: &Overview, all: &[Overview]) -> String {
    let aspects: [fn(&Overview) -> Option<&String>; 3] =
        [|it| it.root.as_ref(), |it| it.environment.as_ref(), |it| Some(&it.name)];
    let telling = aspects.iter().filter(|of| all.iter().any(|other| of(other) != of(overview)));
    let words: Vec<_> = telling.filter_map(|of| of(overview)).map(String::as_str).collect();
    if words.is_empty() { "Defaults".to_owned() } else { words.join(", ") }
}
