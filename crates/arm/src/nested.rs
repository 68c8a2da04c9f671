//! Follows a deployment into the template inside it.

use vmsslint_source::{Cause, Options, Presence, Problem, ProblemKind, Value};

use crate::evaluate::{Context, Inputs, Scope};
use crate::functions::Target;
use crate::listing::{Around, header, is_full_type, list_outputs, list_product};
use crate::values::{covers, field, is_closed, span, text_field};

pub(crate) const DEPLOYMENT: &str = "microsoft.resources/deployments";

/// `list_all` lists the resources of a template.
pub(crate) fn list_nested(
    context: Context<'_>,
    written: &Value,
    around: Around<'_>,
    list_all: fn(Context<'_>, &Value, Around<'_>),
) {
    let Some(properties) = field(written, "properties") else {
        return context.run.note_incomplete();
    };
    let Some(template) = field(properties, "template") else {
        if context.run.options.view.is_whole {
            let (header, presence) = (header(written), around.presence);
            list_product(context, written, header, DEPLOYMENT, presence, |it| it.value(written));
        }
        return note_link(context, properties, around.presence);
    };
    let template = match template.as_str() {
        Some(_) => context.value(template),
        None => template.clone(),
    };
    let Options { probe, view, .. } = context.run.options;
    if !view.is_whole && !may_hold_wanted(context, &template) && !covers(written, probe) {
        return;
    }
    let place = |key, inherited: &Value| {
        field(written, key).map_or_else(|| inherited.clone(), |it| context.value(it))
    };
    let target = Target {
        subscription: place("subscriptionId", &around.target.subscription),
        group: place("resourceGroup", &around.target.group),
    };
    let inside = Around { template: &template, target: &target, parent: None, ..around };
    if !has_inner_scope(properties, around.template) {
        list_all(context, &template, inside);
        return list_outputs(context, &template);
    }
    let given = match field(properties, "parametersLink") {
        Some(_) => context.run.stranger("the linked parameter file", Cause::Input).into(),
        None => field(properties, "parameters").map_or(Value::NULL, |it| context.value(it)),
    };
    let scope =
        Scope::new(&template, Inputs::from_parent(&given, context.run.next_id()), target.clone());
    if !context.run.spend(scope.size() + given.members().len()) {
        return context.run.leave_out(span(written));
    }
    list_all(context.in_scope(&scope), &template, inside);
    list_outputs(context.in_scope(&scope), &template);
    context.in_scope(&scope).probe_declarations();
}

/// Whether a nested template has its own parameters and variables.
pub(crate) fn has_inner_scope(properties: &Value, outer_template: &Value) -> bool {
    match field(properties, "expressionEvaluationOptions").and_then(|it| text_field(it, "scope")) {
        Some(scope) => scope.eq_ignore_ascii_case("inner"),
        None => field(outer_template, "languageVersion").is_some(),
    }
}

/// False only for a template that evidently has no resource that is wanted.
fn may_hold_wanted(context: Context<'_>, template: &Value) -> bool {
    let is_unwanted = |resource: &Value| {
        let kind = text_field(resource, "type").filter(|kind| is_full_type(kind));
        let is_leaf = field(resource, "resources").is_none();
        kind.map(str::to_ascii_lowercase).is_some_and(|kind| {
            is_leaf && kind != DEPLOYMENT && !(context.run.options.wanted)(&kind)
        })
    };
    let listed = field(template, "resources").filter(|it| it.as_list().is_some() || is_closed(it));
    !listed.is_some_and(|resources| resources.children().all(is_unwanted))
}

fn note_link(context: Context<'_>, properties: &Value, presence: Presence) {
    context.run.note_incomplete();
    if covers(properties, context.run.options.probe) {
        context.certain_if(false).value(properties);
    }
    let link = field(properties, "templateLink").and_then(|link| link.origin.as_ref());
    if let Some(link) = link.filter(|_| presence != Presence::Off) {
        let message = "Azure fetches this linked template, so it is not checked here.";
        let problem = Problem::new(ProblemKind::NotChecked, link.key.unwrap_or(link.span), message);
        context.run.report(problem.with_help("Check that template's own file as well."));
    }
}
