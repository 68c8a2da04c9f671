//! Autoscale settings, against the scale set that they drive.

mod autoscale_flaps;
mod autoscale_maximum_out_of_reach;
mod autoscale_metric_unknown;
mod autoscale_rule_ineffective;
mod autoscale_schedule_invalid;
mod autoscale_setting_invalid;
mod capacity;
mod instances_fight_autoscale;
mod samples;
mod scale_rule;
mod setting;
mod triggers;

pub(crate) use samples::scaling;
pub(super) use setting::{driven, largest_count};

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "autoscale",
    groups: &[
        &[autoscale_maximum_out_of_reach::RULE],
        capacity::RULES,
        &[
            instances_fight_autoscale::RULE,
            autoscale_setting_invalid::RULE,
            autoscale_schedule_invalid::RULE,
            autoscale_metric_unknown::RULE,
            autoscale_flaps::RULE,
            autoscale_rule_ineffective::RULE,
        ],
    ],
};
