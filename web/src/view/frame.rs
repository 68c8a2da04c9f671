//! The frame around everything: header, banners, footer.

use yew::prelude::*;
use yew::virtual_dom::ListenerKind::{ondragover, ondrop};

use super::markup::{Markup, element};
use super::parts::{
    button, checkbox, div, fragment, live, named_button, prose, text, toggle, when,
};
use super::{dialogs, pane, reference, results};
use crate::browser::disk;
use crate::page::Page;
use crate::workspace::{Pane, Workspace};

pub(crate) fn page(page: &Page) -> Html {
    let class = if page.is_embedded { "app embed" } else { "app page" };
    // An embed lives inside its host's landmarks.
    let (main, foot) = if page.is_embedded { ("div", "div") } else { ("main", "footer") };
    let content = vec![
        banners(page),
        workbench(page),
        when(page.reference.is_shown, || reference::view(page)),
    ];
    let children = vec![
        when(!page.is_embedded, || header(page)),
        element(main, "main", content),
        element(foot, "footer", footer(page)),
        toast(page, page.dialog.is_none()),
        dialogs::view(page),
    ];
    div(class, children)
        .with("data-theme", &page.settings.theme())
        .on(ondragover, disk::allow_drop.into())
        .on(ondrop, pane::on_drop(page, Pane::After))
}

/// The region is always there, because a screen reader announces only changes to one.
pub(super) fn toast(page: &Page, is_shown: bool) -> Html {
    let toast = page.toast.as_ref().filter(|_| is_shown).map(|toast| {
        let undo = when(toast.undo.is_some(), || button("", "Undo", page.on(Page::undo)));
        div("toast", vec![prose("p", "", &toast.text), undo])
    });
    live("toasts", "status", toast.unwrap_or_default())
}

fn header(page: &Page) -> Html {
    let (in_rules, comparing) = (page.reference.is_shown, page.workspace().comparing);
    let views = vec![
        toggle("", "Check", !in_rules && !comparing, page.on(|page| page.set_comparing(false))),
        toggle("", "Compare", !in_rules && comparing, page.on(|page| page.set_comparing(true))),
        toggle("", "Rules", in_rules, page.on(Page::show_reference)),
    ];
    let actions = when(!page.workspace().after.is_blank(), || {
        let examples =
            button("quiet", "Examples", page.on(|page| page.visit(Workspace::default())));
        div("actions", vec![examples, button("with-icon link-icon", "Share", page.on(Page::share))])
    });
    let children =
        vec![text("h1", "brand", "vmsslint"), element("nav", "segments", views), actions];
    element("header", "header", children)
}

fn banners(page: &Page) -> Html {
    let problem = page.problem.as_ref().map(|problem| {
        let dismiss =
            named_button("icon close-icon", "", "Dismiss", page.on(|page| page.problem = None));
        div("banner error", vec![prose("p", "", problem), dismiss])
    });
    let release = when(page.release.is_some(), || {
        let children = vec![
            text("p", "", "A new release is ready. Your text will be kept."),
            button("small", "Reload", page.on(Page::accept_release)),
            button("small quiet", "Later", page.on(|page| page.release = None)),
        ];
        div("banner", children)
    });
    let shelf = when(!page.session.shelf.is_empty(), || {
        let children = vec![
            text("p", "", "Your earlier text is set aside."),
            button("small", "Back to your text", page.on(Page::go_back)),
            button("small quiet", "Discard it", page.on(Page::discard_earlier)),
        ];
        div("banner", children)
    });
    let offers = div("", vec![release, shelf]).with("aria-live", "polite");
    fragment(vec![live("", "alert", problem.unwrap_or_default()), offers])
}

/// Parts that are out of view are hidden and not removed, which would take their editors along.
fn workbench(page: &Page) -> Html {
    let class = if page.workspace().comparing { "panes comparing" } else { "panes" };
    let panes = div(class, vec![pane::view(page, Pane::Before), pane::view(page, Pane::After)]);
    div("workbench", vec![panes, results::view(page)]).marked("hidden", page.reference.is_shown)
}

fn footer(page: &Page) -> Vec<Html> {
    let promise = text("p", "with-icon lock-icon", "Nothing you paste leaves this browser.");
    if page.is_embedded {
        return vec![promise, text("p", "", "vmsslint")];
    }
    let is_kept = page.saving.is_on_device;
    let keep = page.on(move |page| page.keep_on_device(!is_kept));
    let draft = vec![
        checkbox("Keep the draft after this tab closes", is_kept, keep),
        named_button("small quiet", "Clear", "Clear all text and the draft", page.on(Page::clear)),
    ];
    vec![promise, div("actions", draft)]
}
