//! What the walks through resources and through nested deployments share.

use vmsslint_source::{Presence, Product, Span, Value};

use crate::evaluate::Context;
use crate::functions::Target;
use crate::values::{field, span, text_field};

/// What a resource has from the deployments and resources around it.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    pub(crate) template: &'a Value,
    pub(crate) target: &'a Target,
    pub(crate) presence: Presence,
    /// The full type and name of the resource that it is written in.
    pub(crate) parent: Option<(&'a str, &'a Value)>,
}

/// In a whole view, lists the outputs of a template.
pub(crate) fn list_outputs(context: Context<'_>, template: &Value) {
    let outputs = field(template, "outputs").filter(|_| context.run.options.view.is_whole);
    for (name, output) in outputs.map_or(&[][..], Value::members) {
        let name = format!("outputs.{name}");
        list_product(context, output, span(output), &name, Presence::On, |it| it.value(output));
    }
}

/// Lists something that is not wanted. What fails in it is no concern of the caller.
pub(crate) fn list_product(
    context: Context<'_>,
    written: &Value,
    header: Option<Span>,
    kind: &str,
    presence: Presence,
    evaluate: impl FnOnce(Context<'_>) -> Value,
) {
    let Some(header) = header else { return };
    let lacked_inputs = context.run.deployment.borrow().lacks_inputs;
    let value = evaluate(context.certain_if(false));
    context.run.deployment.borrow_mut().lacks_inputs = lacked_inputs;
    let name = field(&value, "name").filter(|name| !name.marks.sensitive).and_then(Value::as_str);
    let address = name.or(text_field(written, "name")).unwrap_or(kind).into();
    let declaration = [kind, text_field(written, "name").unwrap_or_default()].join(" ");
    context.run.add_product(Product {
        declaration,
        address,
        header,
        value,
        presence,
        is_condition: false,
    });
}

/// The `type` member of a resource.
pub(crate) fn header(written: &Value) -> Option<Span> {
    Some(field(written, "type")?.origin.as_ref()?.whole())
}

/// Whether a type starts with a provider's namespace, as `Microsoft.Compute/images` does.
pub(crate) fn is_full_type(kind: &str) -> bool {
    kind.split_once('/').is_some_and(|(namespace, _)| {
        namespace.contains('.') && namespace.chars().all(|c| c.is_ascii_alphanumeric() || c == '.')
    })
}
