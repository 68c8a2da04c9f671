//! The provider's `features` flags, which decide what it does to running instances.

use vmsslint_source::{Extent, Value};

use crate::field::{Dialect, Field, Tree};
use crate::fix::Fix;
use crate::logic::Truth;
use crate::model::ScaleSet;
use crate::provider::v;

const ROLL: &str = "roll_instances_when_required";

/// Whether the provider itself brings each instance up to date in `Manual` mode.
pub(super) fn rolls<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let Some(tf) = set.azurerm.filter(|tf| tf.is_linux_or_windows()) else { return Truth::NO };
    is_on(set, ROLL) | tf.release_in(..v(2, 17, 0))
}

/// Whether it also reimages each instance that it brings up to date.
pub(super) fn reimages<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    is_on(set, "reimage_on_manual_upgrade")
}

/// The fix that stops the provider from touching running instances.
pub fn keeping_instances<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let release = set.azurerm?.release;
    let is_rolled = (rolls(set) & set.upgrade_mode().is("Manual")).holds();
    let flags = flags(set).filter(|_| is_rolled && release >= v(2, 17, 0))?;
    let fix = Fix::review("Leave running instances alone")
        .note(
            "This applies to every scale set that uses this provider. You must then update \
                 their instances yourself.",
        )
        .set(flags.get(ROLL), false);
    // Writing the block at all turns this flag off.
    let flips_default = flags.value().is_none() && release >= v(2, 83, 0);
    Some(if flips_default {
        fix.set(flags.get("scale_to_zero_before_deletion"), true)
    } else {
        fix
    })
}

fn is_on<'a>(set: &ScaleSet<'a>, flag: &'a str) -> Truth<'a> {
    flags(set).map_or(Truth::YES, |flags| flags.get(flag).flag().or(true).is(|on| on))
}

/// The flags for scale sets in the provider block that serves this one.
fn flags<'a>(set: &ScaleSet<'a>) -> Option<Field<'a>> {
    let chosen = set.terraform?.body.get("provider").and_then(Value::as_str);
    let alias = chosen.and_then(|provider| provider.strip_prefix("azurerm."));
    let serves = |block: &&Value| block.get("alias").and_then(Value::as_str) == alias;
    let block = set.stack.terraform()?.provider.blocks.iter().find(serves)?;
    let tree = Tree { dialect: Dialect::Terraform, extent: Extent::Closed, ..*set.model.tree() };
    Some(Field::root(block, tree).get("features.virtual_machine_scale_set"))
}
