//! Declares parameters, and hands them down to the nested template that needs them.

use vmsslint_source::{Change, New, Span, Value};

use crate::document::Document;
use crate::nested::has_inner_scope;
use crate::values::{covers, field, span};

/// The new members of each `parameters` object, by the object that has or lacks it.
#[derive(Default)]
pub(super) struct Declarations(Vec<(Value, Vec<(String, New)>)>);

impl Declarations {
    /// Gives `None` when no parameter can reach `near`.
    pub(super) fn add(
        &mut self,
        document: &Document,
        near: Span,
        name: &str,
        description: &str,
        sensitive: bool,
    ) -> Option<()> {
        let declaration = New::object([
            ("type", if sensitive { "securestring" } else { "string" }.into()),
            ("metadata", New::object([("description", description.into())])),
        ]);
        let holds_near = |value: &&Value| covers(value, Some(near));
        let mut template = document.templates.iter().find(holds_near)?;
        let mut scopes = vec![(template, None)];
        while let Some((properties, nested)) = nested_around(template, near) {
            if has_inner_scope(properties, template) {
                scopes.push((nested, Some(properties)));
            }
            template = nested;
        }
        if field(template, "functions").filter(holds_near).is_some() {
            return None;
        }
        for (template, caller) in scopes.into_iter().rev() {
            // A parameter of that name is what the author would use.
            if !self.add_member(template, name, declaration.clone())? {
                break;
            }
            if let Some(properties) = caller {
                let value = New::Call("parameters", vec![name.into()]);
                self.add_member(properties, name, New::object([("value", value)]))?;
            }
        }
        Some(())
    }

    /// Says whether the member is new.
    fn add_member(&mut self, owner: &Value, name: &str, new: New) -> Option<bool> {
        if let Some(section) = owner.get_ignoring_case("parameters") {
            section.as_object()?;
            if section.get_ignoring_case(name).is_some() {
                return Some(false);
            }
        }
        if self.0.iter().all(|(known, _)| span(known) != span(owner)) {
            self.0.push((owner.clone(), Vec::new()));
        }
        let (_, members) = self.0.iter_mut().find(|(known, _)| span(known) == span(owner))?;
        if members.iter().all(|(known, _)| known != name) {
            members.push((name.to_owned(), new));
        }
        Some(true)
    }

    pub(super) fn into_changes(self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (owner, members) in self.0 {
            let origin = |key| field(&owner, key)?.origin.clone();
            if let Some(into) = origin("parameters") {
                let insert = |(key, value)| Change::Insert { into: into.clone(), key, value };
                changes.extend(members.into_iter().map(insert));
            } else if let Some(before) =
                ["variables", "resources", "template"].into_iter().find_map(origin)
            {
                let header = "parameters".to_owned();
                changes.push(Change::AddResource { before, header, body: New::Object(members) });
            } else if let Some(into) = owner.origin.clone() {
                changes.push(Change::Insert {
                    into,
                    key: "parameters".into(),
                    value: New::Object(members),
                });
            }
        }
        changes
    }
}

/// The properties and the template of the deployment in `holder` that is written around a place.
fn nested_around(holder: &Value, place: Span) -> Option<(&Value, &Value)> {
    let resource = field(holder, "resources")?.children().find(|it| covers(it, Some(place)))?;
    let own = field(resource, "properties").and_then(|it| Some((it, field(it, "template")?)));
    own.filter(|(_, template)| covers(template, Some(place)))
        .or_else(|| nested_around(resource, place))
}
