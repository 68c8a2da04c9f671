//! Autoscale settings.

use super::shared;
use crate::lower::row::Literal::Text;
use crate::lower::row::{Row, attribute, block, blocks, constant, including, same, within};

pub(super) const ROWS: &[Row] = &[
    including(shared::RESOURCE),
    attribute("target_resource_id", "properties.targetResourceUri"),
    attribute("enabled", "properties.enabled"),
    blocks("profile", "properties.profiles", PROFILE),
    blocks("notification", "properties.notifications", NOTIFICATION),
    block(
        "predictive",
        "properties.predictiveAutoscalePolicy",
        &[attribute("scale_mode", "scaleMode"), attribute("look_ahead_time", "scaleLookAheadTime")],
    ),
];

const PROFILE: &[Row] = &[
    same("name"),
    block("capacity", "capacity", &[same("minimum"), same("maximum"), same("default")]),
    blocks(
        "rule",
        "rules",
        &[
            block("metric_trigger", "metricTrigger", TRIGGER),
            block(
                "scale_action",
                "scaleAction",
                &[same("direction"), same("type"), same("value"), same("cooldown")],
            ),
        ],
    ),
    block(
        "fixed_date",
        "fixedDate",
        &[attribute("timezone", "timeZone"), same("start"), same("end")],
    ),
    block(
        "recurrence",
        "recurrence",
        &[
            constant("frequency", Text("Week")),
            within(
                "schedule",
                &[attribute("timezone", "timeZone"), same("days"), same("hours"), same("minutes")],
            ),
        ],
    ),
];

const TRIGGER: &[Row] = &[
    attribute("metric_name", "metricName"),
    attribute("metric_namespace", "metricNamespace"),
    attribute("metric_resource_id", "metricResourceUri"),
    attribute("time_grain", "timeGrain"),
    attribute("time_window", "timeWindow"),
    attribute("time_aggregation", "timeAggregation"),
    attribute("divide_by_instance_count", "dividePerInstance"),
    same("statistic"),
    same("operator"),
    same("threshold"),
    blocks(
        "dimensions",
        "dimensions",
        &[
            attribute("name", "DimensionName"),
            attribute("operator", "Operator"),
            attribute("values", "Values"),
        ],
    ),
];

const NOTIFICATION: &[Row] = &[
    constant("operation", Text("Scale")),
    block(
        "email",
        "email",
        &[
            attribute("send_to_subscription_administrator", "sendToSubscriptionAdministrator"),
            attribute(
                "send_to_subscription_co_administrator",
                "sendToSubscriptionCoAdministrators",
            ),
            attribute("custom_emails", "customEmails"),
        ],
    ),
    blocks("webhook", "webhooks", &[attribute("service_uri", "serviceUri")]),
];
