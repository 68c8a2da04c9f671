//! What a change will do to each running scale set.

use vmsslint_api::{Change, Effect};
use yew::prelude::*;

use super::context::{ReportProps, use_page};
use super::rollout::rollout;
use super::text::Prose;
use crate::state::Action;
use crate::workspace::Place;

#[component]
pub(super) fn Updates(ReportProps { report }: &ReportProps) -> Html {
    html! {
        if let Some(updates) = report.updates.as_ref().filter(|updates| !updates.is_empty()) {
            <section class="updates" aria-label="What the change does">
                for update in updates {
                    <div class="card update">
                        <div class="row">
                            if let Some(worst) = update.changes.first() {
                                <h3 class={tone(worst.effect)}>{ worst.effect.label() }</h3>
                            } else {
                                <h3 class="severity good">{ "No change" }</h3>
                            }
                            <p class="subject">
                                { &update.scale_set }
                                if let Some(root) = &update.root {
                                    { " " }<span class="badge">{ root }</span>
                                }
                            </p>
                            if !update.summary.is_empty() {
                                <p><Prose text={update.summary.clone()} /></p>
                            }
                        </div>
                        { update.rollout.as_ref().map(rollout) }
                        for change in &update.changes {
                            <ChangeRow change={change.clone()} />
                        }
                    </div>
                }
            </section>
        }
    }
}

#[derive(PartialEq, Properties)]
struct ChangeRowProps {
    change: Change,
}

#[component]
fn ChangeRow(ChangeRowProps { change }: &ChangeRowProps) -> Html {
    let place = Place::new(&change.file, change.range, change.side);
    let onclick = use_page().on(Action::JumpTo(place));
    html! {
        <div class="row change">
            <div class="split">
                <div class="meta">
                    <button class="name" {onclick}>{ &change.setting }</button>
                    if !change.certain {
                        <span class="badge">{ "May change" }</span>
                    }
                </div>
                <span class={tone(change.effect)}>{ change.effect.label() }</span>
            </div>
            if change.from != change.to {
                <div class="values">
                    <del>{ change.from.as_deref().unwrap_or("not set") }</del>
                    { " → " }
                    <ins>{ change.to.as_deref().unwrap_or("not set") }</ins>
                </div>
            }
            if let Some(note) = &change.note {
                <p class="note"><Prose text={note.clone()} /></p>
            }
        </div>
    }
}

fn tone(effect: Effect) -> &'static str {
    match effect {
        Effect::Refused | Effect::Destroys => "severity error",
        Effect::NewInstancesOnly => "severity advice",
        Effect::InPlace | Effect::Creates => "severity good",
        _ => "severity warning",
    }
}
