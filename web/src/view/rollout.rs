//! How a change goes through the instances: as a chart, and in words that say the same.

use vmsslint_api::{Batches, Pace, Rollout};
use yew::prelude::*;

use crate::chart::{BOTTOM, Bar, Chart, HEIGHT, LEFT, WIDTH};

const ABOUT: &str = "The instances in service during the rollout. The text below says the same.";

/// With autoscale the chart is of the most instances, and the words have both ends of the range.
pub(super) fn rollout(rollout: &Rollout) -> Html {
    html! {
        <div class="row rollout">
            if let Some(batches) = rollout.batches.last().filter(|it| it.instances > 0) {
                { chart(rollout, batches) }
            }
            for sentence in rollout.sentences() { <p>{ sentence }</p> }
        </div>
    }
}

fn chart(rollout: &Rollout, batches: &Batches) -> Html {
    let Chart { full, bars, levels } = Chart::new(rollout, batches);
    let (kind, meaning) = match rollout.pace {
        Pace::Surge => ("surging", "Created first"),
        _ => ("taken", "Out of service"),
    };
    let (first, last) = match rollout.pace {
        Pace::AllAtOnce => ("Possibly all at once", String::new()),
        Pace::OneAtATime => ("Instance 1", format!("{} of {}", bars.len(), batches.count)),
        _ => ("Batch 1", format!("{} of {}", bars.len(), batches.count)),
    };
    let outline =
        |Bar { x, y, width, height }: &Bar| format!("M{x} {y}h{width}v{height}h-{width}z");
    let label = |class: &'static str, x: u32, y: u32, text: String| {
        html! { <text {class} x={x.to_string()} y={y.to_string()}>{ text }</text> }
    };
    html! {
        <>
            <svg viewBox={format!("0 0 {WIDTH} {HEIGHT}")} role="img" aria-label={ABOUT}>
                <path class="serving" d={format!("M{LEFT} {full}H{WIDTH}V{BOTTOM}H{LEFT}z")} />
                <path class={kind} d={bars.iter().map(outline).collect::<String>()} />
                { for levels.iter().map(|(number, y)| label("end", LEFT - 6, y + 4, number.to_string())) }
                { label("start", LEFT, HEIGHT - 4, first.to_owned()) }
                if bars.len() > 1 {
                    { label("middle", (LEFT + WIDTH) / 2, HEIGHT - 4, "Time →".to_owned()) }
                    { label("end", WIDTH, HEIGHT - 4, last) }
                }
            </svg>
            <p class="legend" aria-hidden="true">
                <span class="serving">{ "In service" }</span>
                <span class={kind}>{ meaning }</span>
            </p>
        </>
    }
}
