//! One rule of an autoscale profile.

use crate::rule::prelude::*;

pub(super) const CPU: &str = "Percentage CPU";

#[derive(Clone, Copy)]
pub(super) struct ScaleRule<'a> {
    pub(super) trigger: Field<'a>,
    pub(super) action: Field<'a>,
}

impl<'a> ScaleRule<'a> {
    pub(super) fn new(rule: Field<'a>) -> Self {
        Self { trigger: rule.get("metricTrigger"), action: rule.get("scaleAction") }
    }

    /// The known rules of a profile.
    pub(super) fn all_of(profile: Field<'a>) -> Vec<Self> {
        profile.get("rules").items().map(Self::new).collect()
    }

    pub(super) fn metric(self) -> Field<'a> {
        self.trigger.get("metricName")
    }

    pub(super) fn threshold(self) -> Field<'a> {
        self.trigger.get("threshold")
    }

    pub(super) fn scales_out(self) -> Truth<'a> {
        self.action.get("direction").is("Increase")
    }

    pub(super) fn scales_in(self) -> Truth<'a> {
        self.action.get("direction").is("Decrease")
    }

    pub(super) fn fires_above(self) -> Truth<'a> {
        self.trigger.get("operator").is_one_of(&["GreaterThan", "GreaterThanOrEqual"])
    }

    pub(super) fn fires_below(self) -> Truth<'a> {
        self.trigger.get("operator").is_one_of(&["LessThan", "LessThanOrEqual"])
    }

    /// Whether it compares the metric in its own unit, and not a sum or a count of samples.
    pub(super) fn keeps_unit(self) -> Truth<'a> {
        !self.trigger.get("statistic").is_one_of(&["Sum", "Count"])
            & !self.trigger.get("timeAggregation").is_one_of(&["Total", "Count"])
    }

    /// Whether both compare the same number with their thresholds.
    pub(super) fn measures_like(self, other: Self) -> Truth<'a> {
        let same = ["metricName", "metricResourceUri", "statistic", "timeAggregation"]
            .map(|key| self.trigger.get(key).equals(other.trigger.get(key)));
        let [own, others] =
            [self, other].map(|it| it.trigger.get("dividePerInstance").flag().or(false));
        let is_filtered = |rule: Self| rule.trigger.get("dimensions").is_set();
        Truth::all(same)
            & own.zip(others).is(|(a, b)| a == b)
            & !is_filtered(self)
            & !is_filtered(other)
    }
}
