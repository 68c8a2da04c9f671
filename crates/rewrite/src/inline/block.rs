//! Spells the settings of a separate extension as a scale set holds them.

use std::collections::BTreeSet;

use vmsslint_terraform::rewrite::Item;
use vmsslint_terraform::rewrite::expression::{as_call, call};

use super::separate::{OWNER, rows};
use crate::field::quoted;
use crate::lower::{Conversion, Entry};
use crate::model::Azurerm;
use crate::provider::schema;
use crate::{Outcome, conversion};

const MINOR: &str = "auto_upgrade_minor_version";

/// What the move expresses in other ways.
const CARRIED: [&str; 4] = [OWNER, "count", "for_each", "depends_on"];

/// The `extension` block of an azurerm scale set, or else the members of an item of a request.
/// What has no place there is added to `lost`.
pub(super) fn inline(
    source: &Item,
    set: &Item,
    tf: Option<Azurerm<'_>>,
    lost: &mut BTreeSet<String>,
) -> Outcome<Item> {
    if tf.is_some_and(|tf| !schema::accepts(tf.kind, &["extension"], tf.release)) {
        return Err("this azurerm release has no `extension` block".into());
    }
    let (above, after) = (source.above.clone(), source.after.clone());
    let mut block = Item { name: "extension".into(), above, after, ..Item::default() };
    let mut source = source.clone();
    // Only the current scale set resources share the default of the separate one.
    if source.get(MINOR).is_none() && tf.is_none_or(|tf| tf.is_legacy()) {
        source.set(MINOR, "true");
    }
    for item in source.items {
        let from = rows(None).find(|row| row.name() == item.name);
        let to = from.zip(tf).and_then(|(from, tf)| {
            rows(Some(tf.kind)).find(|to| {
                to.arm == from.arm && schema::accepts(tf.kind, &to.terraform, tf.release)
            })
        });
        match (from, to) {
            _ if item.name.is_empty() => block.items.push(item),
            (_, Some(to)) => block.items.push(Item { name: to.name().into(), ..item }),
            (Some(from), _) if tf.is_none() => add_property(&mut block, item, from)?,
            _ if CARRIED.contains(&&*item.name) => {}
            _ if item.name == "provider" && set.value_of("provider") == item.value.as_deref() => {}
            _ if item.name == "lifecycle" => {
                let named = item.items.iter().filter(|it| !it.name.is_empty());
                lost.extend(named.map(|it| quoted(&format!("lifecycle.{}", it.name))));
            }
            _ => drop(lost.insert(quoted(&item.name))),
        }
    }
    Ok(block)
}

fn add_property(object: &mut Item, item: Item, row: &Entry) -> Outcome {
    let value = item.value.as_deref().ok_or("its Key Vault settings are a block")?;
    let mut value = match (conversion::of(row), as_call(value)) {
        (Conversion::Json, Some(("jsonencode", data))) if data.ends_with('}') => data.into(),
        (Conversion::Json, _) => call("jsondecode", &[value]),
        _ => value.to_owned(),
    };
    if item.name == "protected_settings" {
        value = call("sensitive", &[&value]);
    }
    let holder = if item.name == "name" { object } else { object.enter(&["properties"]) };
    let name = row.arm[row.arm.len() - 1].into();
    holder.items.push(Item { name, value: Some(value), ..item });
    Ok(())
}
