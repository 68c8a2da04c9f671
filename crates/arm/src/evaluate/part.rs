//! The IDs of the parts of a resource, which follow from the names that its body gives them.

use vmsslint_source::Value;

use super::Context;
use super::site::Site;
use crate::expression::{Expression, Kind, Step};
use crate::values::{boolean, concatenated, counted, field, select, text_field};

/// Whether Azure gives the items of a list in a resource's `properties` IDs below its own.
pub fn lists_parts(kind: &str, key: &str) -> bool {
    matches!(
        (kind.to_ascii_lowercase().strip_prefix("microsoft.network/"), key),
        (Some("virtualnetworks"), "subnets") | (Some("loadbalancers" | "applicationgateways"), _)
    )
}

/// The ID of an item of such a list, which is under `key` in the resource with `id`.
pub fn part_id(id: Value, key: &str, items: &Value, index: &Value) -> Option<Value> {
    counted(items)?;
    let name = select(&select(items, index)?, &"name".into())?;
    let marks = id.marks | name.marks;
    Some(concatenated(&[id, format!("/{key}/").into(), name])?.marked(marks))
}

impl Context<'_> {
    /// `reference(…).probes[0].id`, if the template deploys that resource once.
    pub(super) fn id_of_part(
        self,
        base: &Expression<'_>,
        steps: &[Step<'_>],
        site: &Site<'_>,
    ) -> Option<Value> {
        let (Kind::Call(function, arguments), [.., list, index, last]) = (&base.kind, steps) else {
            return None;
        };
        let (Kind::Text(key), Kind::Text(last)) = (&list.key.kind, &last.key.kind) else {
            return None;
        };
        // With `Full`, the list is inside `properties`.
        let length = if arguments.len() == 3 { 4 } else { 3 };
        if !function.eq_ignore_ascii_case("reference") || last != "id" || steps.len() != length {
            return None;
        }
        let (target, context) = (
            self.expression(arguments.first()?, site),
            self.in_scope(self.scope).certain_if(false),
        );
        let resources = field(&self.scope.template, "resources")?;
        let by_symbol = target.as_str().and_then(|symbol| resources.get(symbol));
        let find = |written: &Value| {
            let kind = text_field(written, "type").filter(|kind| lists_parts(kind, key))?;
            let condition = field(written, "condition").and_then(|it| boolean(&context.value(it)));
            let is_own = field(written, "copy").is_none()
                && condition != Some(false)
                && field(written, "existing").and_then(boolean) != Some(true);
            let name = context.value(field(written, "name").filter(|_| is_own)?);
            let id = self.scope.target.resource_id(kind, &name)?.marked(name.marks);
            (by_symbol.is_some() || id.same(&target) || name.same(&target)).then_some(())?;
            let items = context.value(field(field(written, "properties")?, key)?);
            part_id(id, key, &items, &self.expression(&index.key, site))
        };
        match by_symbol {
            Some(written) => find(written),
            None if self.run.spend(resources.children().size_hint().0 / 8) => {
                resources.children().find_map(find)
            }
            None => None,
        }
    }
}
