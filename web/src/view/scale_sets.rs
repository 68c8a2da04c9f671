//! The scale sets that were checked, and the provider release that was taken for them.

use vmsslint_api::{Report, ScaleSet, Target};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind::{onchange, oninput};

use super::markup::Markup;
use super::parts::{button, div, field, paragraphs, region, text, value, when};
use crate::page::{Page, Place};

/// So many are shown unasked, to keep the findings in view.
const FIRST: usize = 4;

const LEGACY: &str = "azurerm_virtual_machine_scale_set";

pub(super) fn view(page: &Page, report: &Report) -> Html {
    let all = &report.scale_sets;
    let shown = if page.list.shows_all_scale_sets { all.len() } else { all.len().min(FIRST) };
    let taken = all.iter().find_map(|scale_set| scale_set.provider.as_deref());
    // A release that was refused leaves no scale set, and still has to be changeable.
    let has_provider = taken.is_some() || page.workspace().choices.provider.is_some();
    let more = when(shown < all.len(), || {
        let show = page.on(|page| page.list.shows_all_scale_sets = true);
        div("row", vec![button("small", &format!("Show all {} scale sets", all.len()), show)])
    });
    when(has_provider || !all.is_empty(), || {
        let children = vec![
            all[..shown].iter().map(|it| scale_set(page, it, taken)).collect(),
            more,
            when(has_provider, || provider(page, taken.unwrap_or_default())),
        ];
        region("card scale-sets", "Scale sets", children)
    })
}

fn scale_set(page: &Page, scale_set: &ScaleSet, taken: Option<&str>) -> Html {
    let place = Place::new(&scale_set.file, scale_set.range, None);
    let name = scale_set.name.clone();
    let rewrite = when(scale_set.provider.is_some() && !page.settings.read_only(), || {
        let target = match scale_set.kind.as_str() {
            LEGACY => Target::Uniform,
            kind if kind.contains("orchestrated") => return Html::default(),
            _ => Target::Flexible,
        };
        button("small quiet", "Rewrite…", page.on(move |page| page.show_rewrite(&name, target)))
    });
    let own_provider = scale_set.provider.as_deref().filter(|&provider| Some(provider) != taken);
    let about = vec![
        button("name", &scale_set.name, page.on(move |page| page.jump(&place))),
        when(!scale_set.name.contains(&scale_set.kind), || text("span", "muted", &scale_set.kind)),
        own_provider
            .map(|it| text("span", "badge", &["azurerm ", it].concat()))
            .unwrap_or_default(),
        when(!scale_set.enabled, || text("span", "badge", "Switched off")),
    ];
    let children =
        vec![div("split", vec![div("meta", about), rewrite]), paragraphs("note", &scale_set.notes)];
    div("row", children)
}

fn provider(page: &Page, taken: &str) -> Html {
    let shown = page.list.typed_release.as_ref().or(page.workspace().choices.provider.as_ref());
    let typing = page.on_event(value, |page, typed| page.list.typed_release = Some(typed));
    let choice = page.on_event(value, |page, release: String| {
        let release = Some(release.trim().to_owned()).filter(|release| !release.is_empty());
        page.list.typed_release = None;
        page.choose(|choices| choices.provider = release);
    });
    let checked_for = ["Checked for azurerm ", taken].concat();
    let field = field("Another azurerm release", shown.map_or("", String::as_str))
        .with("placeholder", "Another release")
        .with("spellcheck", "false")
        .on(oninput, typing)
        .on(onchange, choice);
    div(
        "row split provider",
        vec![when(!taken.is_empty(), || text("p", "muted", &checked_for)), field],
    )
}
