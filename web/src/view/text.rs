//! Pieces of text that several views use.

use vmsslint_api::Severity;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct ProseProps {
    pub(super) text: AttrValue,
}

/// A text in which what stands between backticks is code.
#[component]
pub(super) fn Prose(ProseProps { text }: &ProseProps) -> Html {
    let last = text.matches('`').count();
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => html! { piece },
        _ if index == last => html! { format!("`{piece}") },
        _ => html! { <code>{ piece }</code> },
    };
    text.split('`').enumerate().map(piece).collect()
}

#[derive(PartialEq, Properties)]
pub(super) struct ParagraphsProps {
    pub(super) class: &'static str,
    pub(super) texts: Vec<String>,
}

#[component]
pub(super) fn Paragraphs(ParagraphsProps { class, texts }: &ParagraphsProps) -> Html {
    html! {
        for text in texts {
            <p class={*class}><Prose text={text.clone()} /></p>
        }
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct SeverityLabelProps {
    pub(super) severity: Severity,
}

/// An icon and a word, so that colour is never the only sign of a severity.
#[component]
pub(super) fn SeverityLabel(SeverityLabelProps { severity }: &SeverityLabelProps) -> Html {
    html! { <span class={classes!("severity", severity.name())}>{ severity.name() }</span> }
}

#[derive(PartialEq, Properties)]
pub(super) struct FactProps {
    pub(super) term: &'static str,
    pub(super) children: Html,
}

/// A row of a `<dl>`.
#[component]
pub(super) fn Fact(FactProps { term, children }: &FactProps) -> Html {
    html! { <div><dt>{ *term }</dt><dd>{ children }</dd></div> }
}

#[derive(PartialEq, Properties)]
pub(super) struct ToastsProps {
    pub(super) toast: Option<String>,
}

/// The region is always there, because a screen reader announces only changes to one.
#[component]
pub(super) fn Toasts(ToastsProps { toast }: &ToastsProps) -> Html {
    html! {
        <div class="toasts" role="status">
            if let Some(toast) = toast {
                <p class="toast"><Prose text={toast.clone()} /></p>
            }
        </div>
    }
}
