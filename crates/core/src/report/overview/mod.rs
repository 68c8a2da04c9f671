//! What was understood of a scale set: its main settings, and what it is linked to.

mod concerns;
mod parts;
mod summary;

use vmsslint_api::{Overview, build};

use super::Locator;
use crate::field::{Field, quoted};
use crate::model::{Resource, ScaleSet};
use crate::sighting::Sighting;

/// Nobody looks at more, and each costs time and bytes of the report.
pub(super) const MOST_DECLARATIONS: usize = 50;
const MOST_OVERVIEWS: usize = 8;
const MOST_INSTANCES: usize = 32;

/// The overviews of the instances of one declaration, without those that show nothing new.
pub(super) fn of<'a>(
    locator: Locator<'a>,
    instances: &[ScaleSet<'a>],
    sightings: &[Sighting<'a>],
) -> Vec<Overview> {
    let is_any_on = instances.iter().any(|set| !set.is_off());
    let mut all: Vec<Overview> = Vec::new();
    for set in instances.iter().filter(|set| !is_any_on || !set.is_off()).take(MOST_INSTANCES) {
        let mut nodes = parts::of(locator, set);
        concerns::add(locator, set, &mut nodes, sightings);
        let overview = build!(Overview {
            name: set.address.to_owned(),
            root: set.stack.root_among_several().map(str::to_owned),
            environment: set.stack.reading.environment.clone(),
            summary: summary::of(locator, set),
            parts: nodes.into_iter().map(|node| node.part).collect(),
        });
        if all.len() < MOST_OVERVIEWS && !all.iter().any(|known| is_alike(known, &overview)) {
            all.push(overview);
        }
    }
    all
}

/// Instances differ in their own names, which says nothing.
fn is_alike(one: &Overview, other: &Overview) -> bool {
    one.summary == other.summary
        && one.parts[0].findings == other.parts[0].findings
        && one.parts[1..] == other.parts[1..]
}

/// A value for display, or else what would decide it. `Ok(None)` when it is not set.
type Shown = Result<Option<String>, String>;

fn shown(field: Field<'_>) -> Shown {
    match (field.text().value(), field.needs()) {
        (Some(_), _) if field.is_sensitive() => Ok(Some("a sensitive value".into())),
        (Some(text), _) => Ok(Some(plain(text))),
        (_, Some(needs)) => Err(plain(needs)),
        _ if field.is_set().holds() => Err("a real value".into()),
        _ => Ok(None),
    }
}

/// Text from the input on one short line.
fn plain(text: &str) -> String {
    quoted(text).replace('`', "")
}

fn autoscale_settings<'a>(set: &ScaleSet<'a>) -> Vec<Resource<'a>> {
    let is_its = |setting: &Resource<'a>| {
        set.stack.target(setting.get("properties.targetResourceUri")) == Some(set.resource)
    };
    set.stack.of_kind("microsoft.insights/autoscalesettings").filter(is_its).collect()
}
