//! The main settings of a scale set, each with the place that its value comes from.

use vmsslint_api::{Detail, build};

use super::{Shown, autoscale_settings, parts, shown};
use crate::field::Field;
use crate::locate::Locator;
use crate::model::{Extension, ScaleSet};
use crate::rule::Place;
use crate::sighting::source;

pub(super) fn of<'a>(locator: Locator<'a>, set: &ScaleSet<'a>) -> Vec<Detail> {
    let plainly = |field: Field<'a>| (field, shown(field));
    let (mode, zones) = (set.get("properties.orchestrationMode"), set.get("zones"));
    let unseen_zones = zones.has_unseen_items().needs();
    let zone_list =
        unseen_zones.map_or_else(|| listed(zones.items().collect()), |it| Err(it.into()));
    let rows = [
        ("Size", (set.get("sku.name"), listed(set.size_fields())), "Not set"),
        ("Image", (set.image.field, parts::image_name(set)), "Not set"),
        ("Capacity", capacity(set), "Not set"),
        ("Zones", (zones, zone_list), "None"),
        ("Mode", plainly(mode), "Uniform, by default"),
        ("Upgrade policy", (set.upgrade_mode(), upgrade_policy(set)), "Not set"),
        ("Health signal", health_signal(set), "None"),
        ("Identity", plainly(set.get("identity.type")), "None"),
    ];
    let detail = |(name, (field, value), otherwise): (&str, (Field<'a>, Shown), &str)| {
        let origin = source(Place::Field(field)).map(|origin| Place::Span(origin.whole()));
        let is_written = field.is_written() || field.written().is_some_and(Field::is_written);
        // What a template computes has no place of its own, but what holds it does.
        let is_computed = set.azurerm.is_none() && field.value().is_some_and(|it| !it.is_null());
        let is_block = field.members().any(|(_, member)| member.is_written());
        let place = (is_written || is_computed || is_block)
            .then(|| locator.location(origin.unwrap_or(Place::Field(field)), set.resource));
        let needs = value.clone().err();
        let value = value.ok().map(|value| value.unwrap_or_else(|| otherwise.into()));
        build!(Detail { name: name.into(), value, needs, place })
    };
    rows.into_iter().map(detail).collect()
}

fn listed(fields: Vec<Field<'_>>) -> Shown {
    let mut values = Vec::new();
    for field in fields {
        values.extend(shown(field)?);
    }
    Ok((!values.is_empty()).then(|| values.join(", ")))
}

/// With autoscale, the least and the most of all its profiles.
fn capacity<'a>(set: &ScaleSet<'a>) -> (Field<'a>, Shown) {
    let own = set.get("sku.capacity");
    let mut settings = autoscale_settings(set).into_iter();
    let Some(setting) = settings.find(|it| !it.get("properties.enabled").is_false().holds()) else {
        return (own, shown(own));
    };
    let profiles = setting.get("properties.profiles");
    if let Some(needs) = profiles.has_unseen_items().needs() {
        return (profiles, Err(needs.into()));
    }
    let (mut least, mut most) = (f64::MAX, 0.0_f64);
    for capacity in profiles.items().map(|profile| profile.get("capacity")) {
        for bound in [capacity.get("minimum"), capacity.get("maximum")] {
            match (bound.number().value(), shown(bound)) {
                (_, Err(needs)) => return (bound, Err(needs)),
                (_, words) if bound.is_sensitive() => return (bound, words),
                (Some(number), _) => (least, most) = (least.min(number), most.max(number)),
                _ => {}
            }
        }
    }
    match least <= most {
        true => (
            profiles.item(0).get("capacity.minimum"),
            Ok(Some(format!("{least} to {most}, by autoscale"))),
        ),
        false => (own, shown(own)),
    }
}

fn upgrade_policy(set: &ScaleSet<'_>) -> Shown {
    let more = if set.os_upgrade().is_true().holds() { ", with OS upgrades" } else { "" };
    Ok(shown(set.upgrade_mode())?.map(|mode| mode + more))
}

fn health_signal<'a>(set: &ScaleSet<'a>) -> (Field<'a>, Shown) {
    let is_health = |extension: &Extension<'a>| extension.is_health().holds();
    let (probe, signal) = (set.health_probe(), set.has_health_signal());
    let (field, words) = match set.extensions().find(is_health) {
        Some(it) if it.separate.is_none() => (it.get("type"), "Health extension"),
        _ if probe.is_set().is_sure() => (probe, "Load balancer probe"),
        Some(it) => (it.get("type"), "Health extension, added after creation"),
        None if signal.is_no() => return (probe, Ok(None)),
        None => {
            let needs = signal.needs().or(probe.needs()).unwrap_or("the type of each extension");
            return (probe, Err(needs.into()));
        }
    };
    (field, Ok(Some(words.into())))
}
