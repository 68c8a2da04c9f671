//! Which changes make Terraform destroy a resource and create it again.

use super::equality::{DEEPEST, is_blank, is_default};
use crate::field::{Field, Step};
use crate::logic::Truth;
use crate::model::{Azurerm, Resource};
use crate::property::Fact::Verbatim;
use crate::provider::{Definition, Fact, schema, v};
use crate::words::is_among;

/// The attribute or block of the provider that a field of the model comes from.
pub(super) fn definition<'a>(tf: Azurerm<'a>, field: Field<'a>) -> Option<&'static Definition> {
    schema::field(tf.kind, &field.written()?.keys())
}

pub(super) fn has_fact<'a>(tf: Azurerm<'a>, field: Field<'a>, fact: Fact) -> bool {
    holds(tf, field, fact).holds()
}

fn holds<'a>(tf: Azurerm<'a>, field: Field<'a>, fact: Fact) -> Truth<'a> {
    let Some(releases) = definition(tf, field).map(|found| found.when(fact)) else {
        return Truth::NO;
    };
    // Few facts are recorded of the oldest releases, which were much like 2.0.
    let first_recorded = v(2, 0, 0);
    tf.release_among(releases) | (tf.release < first_recorded && releases.contains(first_recorded))
}

/// Whether a difference forces a new resource.
pub(super) fn forces<'a>(resource: Resource<'a>, from: Field<'a>, to: Field<'a>) -> Truth<'a> {
    let keys = to.keys();
    let Some(tf) = resource.azurerm else {
        let is_fixed =
            matches!(keys[..], [key] if is_among(key, &["location", "name", "parent_id"]));
        return (resource.terraform.is_some() && is_fixed).into();
    };
    let is_imported = |field: Field<'a>| field.is("ignored-as-imported").holds();
    let by_schema = forces_within(tf, from, to);
    match keys[..] {
        [.., "adminPassword"] if is_imported(from) || is_imported(to) => Truth::NO,
        [.., "linuxConfiguration"] if is_blank(to) => by_schema,
        // The block is a set with a member that replaces, so any edit makes that member anew.
        [_, _, _, "linuxConfiguration", ..] if tf.is_legacy() => Truth::YES,
        ["zones"] => by_schema | loses_zone(from, to),
        ["sku", "name"] if tf.is_orchestrated() => {
            from.is("Mix") & !to.is("Mix") & tf.release_in(v(4, 75, 0)..)
        }
        _ => by_schema,
    }
}

/// Whether writing or removing a field forces a new resource, whatever its value becomes.
pub(super) fn forces_any_edit<'a>(tf: Azurerm<'a>, field: Field<'a>) -> Truth<'a> {
    let new_blocks = field.ancestry().skip(1).take_while(|outer| is_blank(*outer));
    let new_blocks = new_blocks.filter(|outer| has_fact(tf, *outer, Fact::Block));
    Truth::any(new_blocks.map(|block| holds(tf, block, Fact::Replaces)))
        | forces_within(tf, field, field)
}

pub(super) fn loses_zone<'a>(from: Field<'a>, to: Field<'a>) -> Truth<'a> {
    // A region has three zones, so a longer list is refused anyway.
    let lost = |zone: Field<'a>| !to.any(|kept| kept.equals(zone));
    Truth::any(from.items().take(8).map(lost)) | from.has_unseen_items()
}

/// A block that comes or goes changes each attribute that is set in it.
fn forces_within<'a>(tf: Azurerm<'a>, from: Field<'a>, to: Field<'a>) -> Truth<'a> {
    let has_parts = [from, to].iter().any(|field| field.value().is_some_and(|it| it.depth() > 0));
    let is_object = [from, to].iter().any(|field| field.members().next().is_some());
    let is_block = has_fact(tf, to, Fact::Block);
    if is_block && is_blank(to) && has_fact(tf, to, Fact::Computed) {
        return Truth::NO;
    }
    // An object that only gathers attributes is named after one of them, but has none of its facts.
    let mut forces = holds(tf, to, Fact::Replaces) & (is_block || !is_object);
    let is_free_form = matches!(to.step(), Some(Step::Key(key)) if Verbatim.is_of(key));
    if forces.holds() || !has_parts || is_free_form || to.ancestry().count() > DEEPEST {
        return forces;
    }
    let steps = |field: Field<'a>| {
        let parts = field.members().map(|(_, member)| member).chain(field.items());
        let is_set = |part: &Field<'a>| !is_blank(*part) && !part.is_false().holds();
        parts.filter(is_set).filter(move |part| *part != field).filter_map(Field::step)
    };
    // When its block goes, an attribute that was not written still reads as its default.
    let removed =
        steps(from).filter(|step| is_blank(to.follow(*step)) && !is_default(from.follow(*step)));
    for step in steps(to).chain(removed) {
        forces = forces | forces_within(tf, from.follow(step), to.follow(step));
    }
    forces
}
