//! The scale sets that were checked, and the provider version that they were checked for.

use std::rc::Rc;

use vmsslint_api::{Report, ScaleSet, Target};
use yew::prelude::*;

use super::context::use_page;
use super::controls::{Disclosure, value_of};
use super::overview::Overviews;
use super::text::Paragraphs;
use crate::job::Listed;
use crate::state::Action;
use crate::workspace::Place;

/// Only so many are shown at first.
const FIRST: usize = 4;

#[derive(PartialEq, Properties)]
pub(super) struct ScaleSetsProps {
    pub(super) report: Rc<Report>,
    pub(super) chosen_provider: Option<String>,
}

#[component]
pub(super) fn ScaleSets(ScaleSetsProps { report, chosen_provider }: &ScaleSetsProps) -> Html {
    let shows_all = use_state(|| false);
    let all = &report.scale_sets;
    let shown = if *shows_all { all.len() } else { all.len().min(FIRST) };
    let checked_for = all.iter().find_map(|scale_set| scale_set.provider.clone());
    // A version that was refused leaves no scale set, and the user still has to change it.
    let has_provider = checked_for.is_some() || chosen_provider.is_some();
    html! {
        if has_provider || !all.is_empty() {
            <section class="card scale-sets" aria-label="Scale sets">
                for (index, it) in all[..shown].iter().enumerate() {
                    <ScaleSetRow {report} {index} names_provider={it.provider != checked_for} />
                }
                if shown < all.len() {
                    <div class="row">
                        <button class="small" onclick={move |_| shows_all.set(true)}>
                            { format!("Show all {} scale sets", all.len()) }
                        </button>
                    </div>
                }
                if has_provider {
                    <ProviderRow {checked_for} chosen={chosen_provider.clone()} />
                }
            </section>
        }
    }
}

#[derive(PartialEq, Properties)]
struct ScaleSetRowProps {
    report: Rc<Report>,
    index: usize,
    names_provider: bool,
}

#[component]
fn ScaleSetRow(ScaleSetRowProps { report, index, names_provider }: &ScaleSetRowProps) -> Html {
    let page = use_page();
    let ScaleSet { name, file, range, kind, provider, enabled, notes, overviews, .. } =
        &report.scale_sets[*index];
    let is_open = use_state(|| *index == 0);
    let (is_on, set_open) = (*is_open, is_open.setter());
    let target = match kind.as_str() {
        _ if provider.is_none() || page.read_only || kind.contains("orchestrated") => None,
        "azurerm_virtual_machine_scale_set" => Some(Target::Uniform),
        _ => Some(Target::Flexible),
    };
    let scale_set = Listed { name: name.clone(), file: file.clone() };
    let rewrite = target.map(|target| Action::ShowRewrite { scale_set, target });
    let jump = Action::JumpTo(Place::new(file, *range, None));
    html! {
        <div class="row">
            <div class="split">
                <div class="meta">
                    <button class="name" onclick={page.on(jump)}>{ name }</button>
                    if let Some((folder, _)) = file.rsplit_once('/') {
                        <span class="badge">{ folder }{ "/" }</span>
                    }
                    if !name.contains(kind) {
                        <span class="muted">{ kind }</span>
                    }
                    if let Some(provider) = provider.as_ref().filter(|_| *names_provider) {
                        <span class="badge">{ "azurerm " }{ provider }</span>
                    }
                    if !enabled {
                        <span class="badge">{ "Switched off" }</span>
                    }
                </div>
                if let Some(rewrite) = rewrite {
                    <button class="small quiet" onclick={page.on(rewrite)}>{ "Rewrite…" }</button>
                }
            </div>
            // A note says what a change would do, and a comparison shows what this one does.
            if report.updates.is_none() {
                <Paragraphs class="note" texts={notes.clone()} />
            }
            if report.scale_sets.len() > 1 && !overviews.is_empty() {
                <Disclosure label="Summary and picture" {is_on} onclick={move |_| set_open.set(!is_on)} />
            }
            if is_on {
                <Overviews {report} {index} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ProviderRowProps {
    checked_for: Option<String>,
    chosen: Option<String>,
}

#[component]
fn ProviderRow(ProviderRowProps { checked_for, chosen }: &ProviderRowProps) -> Html {
    let page = use_page();
    // What is being typed, and is not yet chosen.
    let typed = use_state(|| None);
    let value: String = (*typed).clone().or(chosen.clone()).unwrap_or_default();
    let set_typed = typed.setter();
    let oninput = move |event: InputEvent| set_typed.set(Some(value_of(event)));
    let onchange = move |event: Event| {
        page.dispatch.emit(Action::SetProvider(value_of(event)));
        typed.set(None);
    };
    html! {
        <div class="row split provider">
            if let Some(versions) = checked_for {
                <p class="muted">{ "Checked for azurerm " }{ versions }</p>
            }
            <input
                aria-label="Another azurerm version"
                placeholder="Type a version"
                spellcheck="false"
                {value}
                {oninput}
                {onchange}
            />
        </div>
    }
}
