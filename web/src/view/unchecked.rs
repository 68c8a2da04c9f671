//! What was not read or not compared, and how to have it checked.

use yew::prelude::*;

use super::context::ReportProps;
use super::text::Prose;

#[component]
pub(super) fn NotChecked(ReportProps { report }: &ReportProps) -> Html {
    html! {
        if !report.unchecked.is_empty() {
            <section class="card" aria-label="Not checked">
                <h3 class="caption">{ "Not checked" }</h3>
                for entry in &report.unchecked {
                    <div class="row">
                        <p><Prose text={entry.reason.clone()} /></p>
                        <p class="muted">
                            if let Some(place) = entry.place() {
                                <code>{ place }</code>{ " " }
                            }
                            <Prose text={entry.remedy.clone()} />
                        </p>
                    </div>
                }
            </section>
        }
    }
}
