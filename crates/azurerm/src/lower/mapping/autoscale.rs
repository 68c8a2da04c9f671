//! Autoscale settings.

use super::shared;
use crate::lower::row::{Row, attribute, block, blocks, including, same};

pub(super) const ROWS: &[Row] = &[
    including(shared::RESOURCE),
    attribute("target_resource_id", "properties.targetResourceUri"),
    attribute("enabled", "properties.enabled"),
    blocks(
        "profile",
        "properties.profiles",
        &[same("name"), block("capacity", "capacity", CAPACITY)],
    ),
];

const CAPACITY: &[Row] = &[same("minimum"), same("maximum"), same("default")];
