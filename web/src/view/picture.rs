//! A scale set among its linked resources: as a drawing, and as a list that says the same.

use vmsslint_api::{Finding, Overview, Severity, Standing};
use yew::prelude::*;

use super::context::PageContext;
use super::controls::PlaceButton;
use crate::picture::{MIDDLE, NODE_HEIGHT, Node, Picture, WIDTH};
use crate::state::Action;
use crate::workspace::Place;

const ABOUT: &str = "The scale set and its linked resources. The list below says the same.";

pub(super) fn picture(page: &PageContext, overview: &Overview, findings: &[Finding]) -> Html {
    let picture = Picture::new(overview, findings);
    let (top, bottom) = picture.trunk();
    let view_box = format!("0 0 {WIDTH} {}", picture.height);
    html! {
        <div class="picture">
            <svg viewBox={view_box} role="img" aria-label={ABOUT}>
                <path class="wire" d={format!("M{MIDDLE} {top}V{bottom}")} />
                { for picture.nodes.iter().map(|node| drawn(page, node, findings)) }
            </svg>
            <details>
                <summary class="fold">{ "As a list" }</summary>
                <dl class="facts">
                    { for picture.nodes.iter().map(|node| listed(page, node, findings)) }
                </dl>
            </details>
        </div>
    }
}

fn drawn(page: &PageContext, node: &Node, findings: &[Finding]) -> Html {
    let Node { part, x, y, width, .. } = *node;
    let tone = |indices: &[usize]| indices.first().map(|&index| findings[index].severity.name());
    let standing = match part.standing {
        _ if part.parent.is_none() => "hub",
        Standing::Declared => "declared",
        Standing::Missing => "missing",
        _ => "outside",
    };
    let wire = node.link.map(|[(x1, y1), (x2, y2)]| {
        let onclick = page.on(Action::JumpTo(Place::at(part.link.as_ref().unwrap_or(&part.place))));
        let d = AttrValue::from(format!("M{x1} {y1}L{x2} {y2}"));
        html! {
            <g class={classes!("link", tone(&node.link_findings))}>
                <path class="wire" d={&d} />
                <path class="reach" {d} {onclick} />
                { mark(page, ((x1 + x2) / 2, (y1 + y2) / 2), &node.link_findings, findings) }
            </g>
        }
    });
    html! {
        <g class={standing}>
            { wire }
            <g
                class={classes!("node", tone(&node.findings))}
                transform={format!("translate({x} {y})")}
                onclick={page.on(Action::JumpTo(Place::at(&part.place)))}
            >
                <title>{ node.name() }</title>
                <rect width={width.to_string()} height={NODE_HEIGHT.to_string()} rx="8" />
                <text class="role" x="10" y="17">{ node.caption() }</text>
                <text x="10" y="34">{ node.short_name() }</text>
            </g>
            { mark(page, (x + width - 14, y), &node.findings, findings) }
        </g>
    }
}

/// A badge that leads to the most severe of some findings. Its shape tells that finding's severity.
fn mark(page: &PageContext, (x, y): (u32, u32), indices: &[usize], findings: &[Finding]) -> Html {
    let Some(&first) = indices.first() else { return Html::default() };
    let Finding { severity, message, .. } = &findings[first];
    let (shape, sign) = match severity {
        Severity::Error => ("M-4-9h8l5 5v8l-5 5h-8l-5-5v-8z", "×"),
        Severity::Warning => ("M0-11 11 8h-22z", "!"),
        Severity::Question => ("M0-9a9 9 0 1 0 .01 0", "?"),
        _ => ("M0-9a9 9 0 1 0 .01 0", "i"),
    };
    html! {
        <g
            class={classes!("mark", severity.name())}
            transform={format!("translate({x} {y})")}
            onclick={page.on(Action::JumpToFinding(first))}
        >
            <title>{ message.replace('`', "") }</title>
            <path d={shape} />
            <text y="4.5">{ if indices.len() > 1 { indices.len().to_string() } else { sign.into() } }</text>
        </g>
    }
}

fn listed(page: &PageContext, node: &Node, findings: &[Finding]) -> Html {
    let finding = |&index: &usize| {
        let Finding { severity, rule, .. } = &findings[index];
        html! {
            <button class="place" onclick={page.on(Action::JumpToFinding(index))}>
                { severity.name() }{ ": " }{ rule }
            </button>
        }
    };
    html! {
        <div>
            <dt>{ node.caption() }</dt>
            <dd>
                <p>{ node.name() }{ " " }<PlaceButton place={Place::at(&node.part.place)} /></p>
                { for node.findings.iter().chain(&node.link_findings).map(finding) }
            </dd>
        </div>
    }
}
