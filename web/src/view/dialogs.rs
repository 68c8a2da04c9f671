//! The dialogs.

use vmsslint_api::{Secret, Side, Target};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind::{onclose, oninput, onsubmit};

use super::finding::apply_button;
use super::markup::{Markup, element};
use super::parts::{
    button, checkbox, div, field, fragment, named_button, paragraphs, place_label, prose, text,
    toggle, value, when,
};
use super::{diff, frame};
use crate::document::title;
use crate::listing::count;
use crate::page::{Dialog, Diffs, Page, Place, Rewriting, Sharing};

const TARGETS: [(Target, &str); 3] = [
    (Target::Uniform, "Linux or Windows"),
    (Target::Flexible, "Orchestrated"),
    (Target::Azapi, "azapi"),
];

const TOO_LARGE: &str = "This is too much text for a link. Close the files that do not matter, or \
    send the files themselves.";

const ABOUT_LINKS: &str = "The link itself holds your files and options. Nothing is uploaded, and \
    whoever has the link can read them.";

const NO_SECRETS: &str = "No password, key or token was recognised. Look the text over before you \
    send it.";

const ABOUT_NAMES: &str = "The name says what the file is for: `terraform.tfvars`, \
    `modules/web/main.tf`, `azuredeploy.parameters.json`.";

pub(super) fn view(page: &Page) -> Html {
    let (class, title, content) = match &page.dialog {
        Some(Dialog::Share(sharing)) => ("", "Share a link", share(page, sharing)),
        Some(Dialog::Changes(diffs)) => ("wide", "Changes since the paste", changes(page, diffs)),
        Some(Dialog::Rewrite(it)) => ("wide", "Rewrite as another resource", rewrite(page, it)),
        Some(Dialog::Name { is_new: true, name, .. }) => ("", "Add a file", file_name(page, name)),
        Some(Dialog::Name { name, .. }) => ("", "Rename the file", file_name(page, name)),
        Some(Dialog::Copy(copied)) => ("", "Copy by hand", copy_by_hand(copied)),
        None => ("", "", Vec::new()),
    };
    let close = |page: &mut Page| page.dialog = None;
    let content = when(page.dialog.is_some(), || {
        let head = vec![
            text("h2", "", title),
            named_button("icon close-icon", "", "Close", page.on(close)),
        ];
        fragment(vec![div("split", head), fragment(content), frame::toast(page, true)])
    });
    element("dialog", class, vec![content])
        .with("aria-label", title)
        .node(&page.dialog_node)
        .on(onclose, page.on(close))
}

fn waiting() -> Vec<Html> {
    vec![text("p", "muted", "Working…")]
}

fn share(page: &Page, sharing: &Sharing) -> Vec<Html> {
    let Some(link) = sharing.link.clone() else { return waiting() };
    let Ok(link) = link else {
        return vec![text("p", "notice error", TOO_LARGE)];
    };
    let field = field("Link", &link).marked("readonly", true);
    let copy =
        button("primary", "Copy link", page.on(move |page| page.copy("the link", link.clone())));
    vec![text("p", "muted", ABOUT_LINKS), secrets(page, sharing), div("field", vec![field, copy])]
}

fn secrets(page: &Page, sharing: &Sharing) -> Html {
    let row = |secret: &Secret, side| {
        let at = place_label(&Place::new(&secret.file, secret.range, side));
        element("li", "split", vec![text("code", "", &secret.what), text("span", "muted", &at)])
    };
    let mut rows: Vec<_> = sharing.secrets.after.iter().map(|it| row(it, None)).collect();
    rows.extend(sharing.secrets.before.iter().map(|it| row(it, Some(Side::Before))));
    if rows.is_empty() {
        return text("p", "notice", NO_SECRETS);
    }
    let included = sharing.includes_secrets;
    let (class, state) =
        if included { ("severity warning", " in the link") } else { ("severity good", " removed") };
    let children = vec![
        text("h3", class, &(count(rows.len(), "secret") + state)),
        element("ul", "", rows),
        checkbox("Include the secrets", included, page.on(move |page| page.make_link(!included))),
    ];
    div("secrets", children)
}

fn changes(page: &Page, diffs: &Option<Diffs>) -> Vec<Html> {
    let Some(diffs) = diffs else { return waiting() };
    let download = |name: &String| {
        let label = ["Download ", title(name)].concat();
        let name = name.clone();
        button("small", &label, page.on(move |page| page.download(&name)))
    };
    vec![diff::view(diffs), div("actions", diffs.iter().map(|diff| download(&diff.name)).collect())]
}

fn rewrite(page: &Page, rewriting: &Rewriting) -> Vec<Html> {
    let choice = |&(target, label): &(Target, &str)| {
        let name = rewriting.scale_set.clone();
        toggle(
            "",
            label,
            target == rewriting.target,
            page.on(move |page| page.show_rewrite(&name, target)),
        )
    };
    let mut content = vec![
        text("p", "subject", &rewriting.scale_set),
        div("segments", TARGETS.iter().map(choice).collect()),
    ];
    let Some((rewrite, diffs)) = &rewriting.result else { return [content, waiting()].concat() };
    let Some(fix) = rewrite.fix.clone() else {
        let reason = rewrite.refusal.as_deref().unwrap_or("It is of this type already.");
        content.push(prose("p", "notice", reason));
        return content;
    };
    let applied = fix.clone();
    let apply = apply_button(page, &fix, true, page.on(move |page| page.apply(&applied)));
    let head = div("split", vec![prose("p", "title", &fix.title), apply]);
    content.push(div("fix", vec![head, paragraphs("cost", &fix.notes), diff::view(diffs)]));
    content
}

fn file_name(page: &Page, name: &str) -> Vec<Html> {
    let typing = page.on_event(value, |page, typed| {
        if let Some(Dialog::Name { name, .. }) = &mut page.dialog {
            *name = typed;
        }
    });
    let submit = |event: Event| {
        event.prevent_default();
        Some(())
    };
    let field = field("File name", name).marked("autofocus", true).marked("required", true);
    let form = element(
        "form",
        "field",
        vec![field.on(oninput, typing), text("button", "primary", "Save")],
    )
    .with("spellcheck", "false")
    .on(onsubmit, page.on_event(submit, |page, ()| page.name_file()));
    vec![prose("p", "muted", ABOUT_NAMES), form]
}

fn copy_by_hand(copied: &str) -> Vec<Html> {
    vec![
        text("p", "muted", "The browser did not allow copying. Select this text and copy it."),
        element("textarea", "", Vec::new())
            .marked("readonly", true)
            .with("aria-label", "Text to copy")
            .value(copied),
    ]
}
