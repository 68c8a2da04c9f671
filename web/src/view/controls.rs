//! Buttons and inputs that several views use.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::context::use_page;
use crate::state::Action;
use crate::workspace::Place;

#[derive(PartialEq, Properties)]
pub(super) struct IconButtonProps {
    /// A class of `icons.css`.
    pub(super) icon: &'static str,
    pub(super) label: &'static str,
    pub(super) onclick: Callback<MouseEvent>,
}

#[component]
pub(super) fn IconButton(&IconButtonProps { icon, label, ref onclick }: &IconButtonProps) -> Html {
    html! { <button class={classes!("icon", icon)} aria-label={label} title={label} {onclick} /> }
}

#[derive(PartialEq, Properties)]
pub(super) struct ToggleProps {
    pub(super) label: AttrValue,
    pub(super) is_on: bool,
    pub(super) onclick: Callback<MouseEvent>,
}

/// One of a row of buttons, of which one is pressed.
#[component]
pub(super) fn Toggle(ToggleProps { label, is_on, onclick }: &ToggleProps) -> Html {
    html! { <button aria-pressed={is_on.to_string()} {onclick}>{ label }</button> }
}

/// Expands or collapses what it stands beside.
#[component]
pub(super) fn Disclosure(ToggleProps { label, is_on, onclick }: &ToggleProps) -> Html {
    html! { <button class="fold" aria-expanded={is_on.to_string()} {onclick}>{ label }</button> }
}

#[derive(PartialEq, Properties)]
pub(super) struct CheckboxProps {
    pub(super) label: &'static str,
    pub(super) checked: bool,
    pub(super) onchange: Callback<bool>,
}

#[component]
pub(super) fn Checkbox(&CheckboxProps { label, checked, ref onchange }: &CheckboxProps) -> Html {
    html! {
        <label class="check">
            <input type="checkbox" {checked} onchange={onchange.reform(move |_| !checked)} />
            { label }
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct SearchBoxProps {
    pub(super) label: &'static str,
    pub(super) value: AttrValue,
    pub(super) oninput: Callback<String>,
}

#[component]
pub(super) fn SearchBox(SearchBoxProps { label, value, oninput }: &SearchBoxProps) -> Html {
    let oninput = oninput.reform(value_of::<InputEvent>);
    html! { <input type="search" aria-label={*label} placeholder={*label} {value} {oninput} /> }
}

#[derive(PartialEq, Properties)]
pub(super) struct PlaceButtonProps {
    pub(super) place: Place,
}

/// Puts the cursor at a place.
#[component]
pub(super) fn PlaceButton(PlaceButtonProps { place }: &PlaceButtonProps) -> Html {
    let onclick = use_page().on(Action::JumpTo(place.clone()));
    html! { <button class="place" {onclick}>{ place.label() }</button> }
}

/// What the `<input>` that sent an event holds.
pub(super) fn value_of<E: TargetCast>(event: E) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}
