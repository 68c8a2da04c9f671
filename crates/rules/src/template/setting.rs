//! Walks a body in ARM's shape beside its schema.

use vmsslint_source::Value;

use crate::data::arm_schema::{Kind, Member, extension, linked, scale_set};
use crate::field::Step;
use crate::lower::SCALE_SET;
use crate::rule::prelude::*;

/// A value that is written and is not null. Several rules look at each one, so it becomes a
/// [`Field`] only when there is something to say.
pub(super) struct Setting<'s, 'a> {
    pub(super) value: &'a Value,
    /// `None` for a name that the schema does not have. An item has the schema of its list.
    pub(super) schema: Option<&'static Member>,
    pub(super) owner: Option<(&'s Setting<'s, 'a>, Step<'a>)>,
    resource: Resource<'a>,
}

/// Visits a resource that is written in ARM's shape, and everything in it.
pub(super) fn walk<'a>(resource: Resource<'a>, visit: &mut dyn FnMut(&Setting<'_, 'a>)) {
    if let (Some(schema), Some(value)) = (schema_of(resource), resource.model.value()) {
        Setting { value, schema: Some(schema), owner: None, resource }.walk(visit);
    }
}

pub(super) fn schema_of(resource: Resource<'_>) -> Option<&'static Member> {
    match resource.kind {
        // What the command line prints has no API version, and another shape.
        _ if is_linked(resource) && !resource.get("apiVersion").is_set().holds() => None,
        _ if resource.azurerm.is_some() => None,
        SCALE_SET => Some(scale_set()),
        Extension::KIND => extension(),
        kind => linked(kind),
    }
}

/// Whether it is neither a scale set nor an extension. Its schema is then less exact: it has no
/// API versions, ends after a few levels, and lacks what Azure reports.
pub(super) fn is_linked(resource: Resource<'_>) -> bool {
    !matches!(resource.kind, SCALE_SET | Extension::KIND)
}

impl<'a> Setting<'_, 'a> {
    pub(super) fn field(&self) -> Field<'a> {
        self.owner.map_or(self.resource.model, |(owner, step)| owner.field().follow(step))
    }

    pub(super) fn is_item(&self) -> bool {
        matches!(self.owner, Some((_, Step::Index(_))))
    }

    /// Whether the schema wants a list here, as opposed to one value or one item.
    pub(super) fn wants_list(&self) -> bool {
        self.schema.is_some_and(|schema| schema.is_list) && self.owner.is_some() && !self.is_item()
    }

    fn walk(&self, visit: &mut dyn FnMut(&Setting<'_, 'a>)) {
        visit(self);
        let Some(schema) = self.schema else { return };
        let mut enter = |step, value: &'a Value, schema| {
            if !value.is_null() {
                let (owner, resource) = (Some((self, step)), self.resource);
                Setting { value, schema, owner, resource }.walk(visit);
            }
        };
        if self.wants_list() {
            for (index, item) in self.value.as_list().unwrap_or_default().iter().enumerate() {
                enter(Step::Index(index), item, Some(schema));
            }
        } else if let Some(object) = self.value.as_object().filter(|_| schema.kind == Kind::Object)
        {
            for (key, value) in &object.members {
                enter(Step::Key(key), value, schema.member(key));
            }
        }
    }
}

/// Moves a field's text to a place that has nothing yet.
pub(super) fn moving<'a>(field: Field<'a>, to: Field<'a>) -> Option<Fix<'a>> {
    let written = New::Copy(field.origin()?.clone());
    let fix = Fix::review("Move it to the right place").note("The setting then takes effect.");
    to.value().is_none().then(|| fix.remove(field).set_here(to, written))
}

/// Whether a field that is written reaches Azure, which an unknown that is null does not.
pub(super) fn is_sent(field: Field<'_>) -> Truth<'_> {
    if field.needs().is_some() { field.is_set() } else { Truth::YES }
}
