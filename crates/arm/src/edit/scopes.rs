//! Finds the templates whose parameters reach a place in the text.

use vmsslint_source::{Span, Value};

use crate::document::Document;
use crate::nested::has_inner_scope;
use crate::values::{covers, entries, field};

/// Each template with parameters of its own, outermost first, and the `properties` of the
/// deployment that calls it. `None` where no parameter can be read.
pub(super) fn scopes_around(
    document: &Document,
    place: Span,
) -> Option<Vec<(&Value, Option<&Value>)>> {
    let holds_place = |value: &&Value| covers(value, Some(place));
    let mut template = document.templates.iter().find(holds_place)?;
    let mut scopes = vec![(template, None)];
    while let Some((properties, nested)) = nested_around(template, place) {
        if has_inner_scope(properties, template) {
            scopes.push((nested, Some(properties)));
        }
        template = nested;
    }
    field(template, "functions").filter(holds_place).is_none().then_some(scopes)
}

/// The properties and the template of the deployment in `holder` that is written around a place.
fn nested_around(holder: &Value, place: Span) -> Option<(&Value, &Value)> {
    let resource = entries(field(holder, "resources")?).find(|it| covers(it, Some(place)))?;
    let own = field(resource, "properties").and_then(|it| Some((it, field(it, "template")?)));
    own.filter(|(_, template)| covers(template, Some(place)))
        .or_else(|| nested_around(resource, place))
}
