//! Walks a template's resources: their loops, conditions and children.

use vmsslint_source::{Cause, Presence, Resource, Span, Unknown, Value};

use crate::evaluate::{Binding, Context};
use crate::listing::{Around, header, is_full_type, list_product};
use crate::nested::{DEPLOYMENT, list_nested};
use crate::values::{
    boolean, concatenated, covers, field, in_place_of, is_closed, number, presence_if, span,
    text_field,
};

pub(crate) fn list_all(context: Context<'_>, holder: &Value, around: Around<'_>) {
    let Some(_level) = context.run.descend() else {
        return context.run.leave_out(span(holder));
    };
    let resources = field(holder, "resources");
    let is_whole = |value: &Value| is_closed(value) || value.as_list().is_some();
    if around.parent.is_none() && !(is_whole(holder) && resources.is_none_or(is_whole)) {
        context.run.note_incomplete();
    }
    for written in resources.into_iter().flat_map(Value::children) {
        match field(written, "type") {
            Some(_) => list(context, written, around),
            None => context.run.note_incomplete(),
        }
    }
}

/// Lists the instances of one resource, if it is wanted, and whatever is wanted inside it.
pub(crate) fn list(context: Context<'_>, written: &Value, around: Around<'_>) {
    if field(written, "existing").and_then(boolean) == Some(true) {
        return;
    }
    let Some(kind) = full_type(context, written, around) else {
        return context.run.note_incomplete();
    };
    let lower = kind.to_ascii_lowercase();
    let is_wanted = lower.is_empty() || (context.run.options.wanted)(&lower);
    let is_probed = covers(written, context.run.options.probe);
    let is_leaf = lower != DEPLOYMENT && field(written, "resources").is_none();
    if !is_wanted && !is_probed && is_leaf && !context.run.options.view.is_whole {
        return;
    }
    let declaration = Declaration { written, kind, lower, is_wanted, is_probed };
    let Some(copy) = field(written, "copy").filter(|copy| copy.as_object().is_some()) else {
        return declaration.instance(context, around);
    };
    let name = field(copy, "name").map(|name| context.value(name));
    let name = name.as_ref().and_then(Value::as_str).unwrap_or_default();
    let instance = |index: &Value, presence: Presence| {
        let around = Around { presence: presence.min(around.presence), ..around };
        context.bind((Binding::ResourceLoop, name, index), |it| declaration.instance(it, around));
    };
    let count = field(copy, "count").map_or(Value::NULL, |count| context.value(count));
    match context.iterations(&count) {
        Some(0) => instance(&context.any_index(&count), Presence::Off),
        Some(count) => (0..count).for_each(|index| instance(&number(index), Presence::On)),
        None => instance(&context.any_index(&count), Presence::Maybe),
    }
}

/// Gives an empty type for a body that has none, and `None` for one that is unknown.
fn full_type(context: Context<'_>, written: &Value, around: Around<'_>) -> Option<String> {
    let own = field(written, "type").map_or("".into(), |kind| context.value(kind));
    let own = own.as_str()?.trim_end_matches('/');
    match around.parent {
        _ if is_full_type(own) => Some(own.to_owned()),
        Some((parent, _)) if !parent.is_empty() => Some(format!("{parent}/{own}")),
        None if around.template.is_null() => Some(String::new()),
        _ => None,
    }
}

struct Declaration<'a> {
    written: &'a Value,
    kind: String,
    lower: String,
    is_wanted: bool,
    is_probed: bool,
}

impl Declaration<'_> {
    fn instance(&self, context: Context<'_>, around: Around<'_>) {
        // An instance takes about as much memory as this many values.
        let level = context.run.descend();
        if level.is_none() || !context.run.spend(16 + self.written.members().len()) {
            return context.run.leave_out(span(self.written));
        }
        let context = context.certain_if(around.presence == Presence::On);
        let condition = field(self.written, "condition").map(|it| presence_if(&context.value(it)));
        let presence = around.presence.min(condition.unwrap_or(Presence::On));
        let own = context.certain_if(presence == Presence::On);
        if self.lower == DEPLOYMENT {
            return list_nested(own, self.written, Around { presence, ..around }, list_all);
        }
        let name = self.full_name(own, around);
        if self.is_wanted {
            self.record(own, name.clone(), Around { presence, ..around });
        } else if context.run.options.view.is_whole {
            list_product(own, self.written, self.header(), &self.lower, presence, |it| {
                self.body(it)
            });
        } else if self.is_probed {
            self.body(own.certain_if(false));
        }
        // A condition does not reach the children.
        list_all(context, self.written, Around { parent: Some((&self.kind, &name)), ..around });
    }

    fn full_name(&self, context: Context<'_>, around: Around<'_>) -> Value {
        let unknown =
            || Value::from(context.run.stranger("the resource's name", Cause::Input).not_null());
        let name = field(self.written, "name").map_or_else(unknown, |name| context.value(name));
        let has_full_type = text_field(self.written, "type").is_some_and(is_full_type);
        match around.parent.filter(|_| !has_full_type) {
            Some((_, parent)) => {
                let full = concatenated(&[parent.clone(), "/".into(), name.clone()]);
                in_place_of(&name, full.unwrap_or_else(unknown).marked(parent.marks))
            }
            None => name,
        }
    }

    fn record(&self, context: Context<'_>, name: Value, around: Around<'_>) {
        let Some(header) = self.header() else { return context.run.note_incomplete() };
        let body = self.body(context);

        // Output of Azure says where the resource is, and the IDs in it are spelled out too.
        let stated =
            field(&body, "id").filter(|id| id.as_str().is_some_and(|id| id.starts_with('/')));
        let id = (stated.cloned())
            .or_else(|| Some(around.target.resource_id(&self.kind, &name)?.marked(name.marks)))
            .unwrap_or_else(|| {
                Unknown::derived("resourceId()", [&name]).scoped(&self.lower).not_null().into()
            });
        let written = field(&body, "name").and_then(|name| name.origin.as_ref());
        let written = written.map_or("", |it| context.run.sources.text(it.span).trim_matches('"'));

        let resource = Resource {
            kind: self.lower.as_str().into(),
            name: written.into(),
            is_data: false,
            module: "".into(),
            address: "".into(),
            id: Some(id),
            header,
            body,
            presence: around.presence,
        };
        context.run.add_resource(resource, &name);
    }

    fn header(&self) -> Option<Span> {
        header(self.written).filter(|_| !self.kind.is_empty()).or_else(|| {
            let origin = self.written.origin.as_ref()?;
            let first_key = || self.written.members().first()?.1.origin.as_ref()?.key;
            Some(origin.key.or_else(first_key).unwrap_or(origin.span))
        })
    }

    /// The evaluated resource, without its children. Azure ignores `metadata`, so it
    /// stays as written.
    fn body(&self, context: Context<'_>) -> Value {
        let Some(object) = self.written.as_object() else { return self.written.clone() };
        let is_skipped = |key: &str| {
            ["resources", "comments", "metadata"].iter().any(|it| key.eq_ignore_ascii_case(it))
        };
        let own = object.members.iter().filter(|(key, _)| !is_skipped(key));
        context.run.resource.set(self.header());
        let body = context.value(&in_place_of(
            self.written,
            Value::object_of_extent(own.cloned().collect(), object.extent),
        ));
        context.run.resource.set(None);
        let (Some(metadata), Some(evaluated)) = (field(self.written, "metadata"), body.as_object())
        else {
            return body;
        };
        let members =
            evaluated.members.iter().cloned().chain([("metadata".into(), metadata.clone())]);
        Value {
            data: Value::object_of_extent(members.collect(), evaluated.extent).data,
            ..body.clone()
        }
    }
}
