//! Autoscale settings, against the scale set that they drive.

mod setting;

pub(super) use setting::{autoscale, driven};

crate::rule::family! {
    "autoscale":
    autoscale_maximum_out_of_reach,
    autoscale_range_inverted,
    autoscale_default_out_of_range,
    instances_fight_autoscale,
}
