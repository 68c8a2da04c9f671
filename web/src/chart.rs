//! Lays out a rollout: its batches over time, and the capacity that each leaves.

use vmsslint_api::{Batches, Pace, Rollout};

pub const WIDTH: u32 = 400;
pub const HEIGHT: u32 = 112;
/// The edges of the plot. The numbers stand to its left, and the batches' names below it.
pub const LEFT: u32 = 36;
pub const TOP: u32 = 8;
pub const BOTTOM: u32 = 92;

/// More batches than this could not be told apart, so only the first are drawn.
const MOST_BARS: u32 = 40;

/// The instances that one batch takes out of service, or adds in a surge.
#[derive(Debug, PartialEq)]
pub struct Bar {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

pub struct Chart {
    /// The top of the instances that are in service between batches.
    pub full: u32,
    pub bars: Vec<Bar>,
    /// Numbers of instances, each with its height.
    pub levels: Vec<(u32, u32)>,
}

impl Chart {
    pub fn new(rollout: &Rollout, batches: &Batches) -> Self {
        let Batches { instances, count, size, least_capacity, .. } = *batches;
        let is_surge = rollout.pace == Pace::Surge;
        let most = instances.saturating_add(if is_surge { size } else { 0 }).max(1);
        let y = |number: u32| {
            BOTTOM - (u64::from(number) * u64::from(BOTTOM - TOP) / u64::from(most)) as u32
        };
        let shown = count.clamp(1, MOST_BARS);
        let edge = |index: u32| LEFT + (WIDTH - LEFT) * index / shown;
        let gap = (edge(1) - LEFT) / if batches.pauses > 0 { 6 } else { 40 } + 1;
        let bar = |index: u32| {
            let taken = size.min(instances.saturating_sub(index.saturating_mul(size)));
            let (top, bottom) = match is_surge {
                true => (y(instances.saturating_add(taken)), y(instances)),
                false => (y(instances), y(instances - taken)),
            };
            let (x, width) = (edge(index) + gap, edge(index + 1) - edge(index) - 2 * gap);
            Bar { x, y: top, width, height: (bottom - top).max(2) }
        };
        // The sentence beside the chart has the numbers for which there is no room here.
        let mut levels: Vec<(u32, u32)> = Vec::new();
        for number in [most, least_capacity, 0] {
            if levels.iter().all(|(_, other)| other.abs_diff(y(number)) >= 12) {
                levels.push((number, y(number)));
            }
        }
        Self { full: y(instances), bars: (0..shown).map(bar).collect(), levels }
    }
}

#[cfg(test)]
mod tests {
    use vmsslint_api::build;

    use super::*;

    fn chart(pace: Pace, instances: u32, size: u32, least_capacity: u32) -> Chart {
        let count = instances.div_ceil(size);
        Chart::new(
            &build!(Rollout { pace }),
            &build!(Batches { instances, count, size, least_capacity }),
        )
    }

    #[test]
    fn a_batch_hangs_from_the_full_capacity_and_the_last_may_be_smaller() {
        let Chart { bars, levels, .. } = chart(Pace::InBatches, 7, 3, 4);
        assert!(bars.iter().map(|it| (it.y, it.height)).eq([(TOP, 36), (TOP, 36), (TOP, 12)]));
        assert_eq!(levels, [(7, TOP), (4, TOP + 36), (0, BOTTOM)]);
    }

    #[test]
    fn a_surge_stands_on_the_full_capacity() {
        let Chart { full, bars, .. } = chart(Pace::Surge, 10, 2, 10);
        assert!(bars.iter().all(|it| it.y == TOP && it.y + it.height == full));
    }

    #[test]
    fn a_thousand_batches_stay_visible_and_inside() {
        let bars = chart(Pace::OneAtATime, 1000, 1, 999).bars;
        assert!(bars.iter().all(|it| it.width > 2 && it.height > 1 && it.x + it.width <= WIDTH));
    }
}
