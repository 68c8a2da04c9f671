//! The templates that `azurerm_resource_group_template_deployment` deploys.

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{FileId, Job, Origin, Reading, Resource, Span, Syntax, Value};

/// Each template that a configuration deploys, with its own file if it has one.
pub(crate) fn embedded_in(configuration: &Reading, job: Job<'_>) -> Vec<(Reading, Option<FileId>)> {
    let is_deployment = |resource: &&Resource| {
        &*resource.kind == "azurerm_resource_group_template_deployment"
            && !resource.is_data
            && !configuration.is_plan
    };
    let deployments = configuration.resources.iter().filter(is_deployment);
    deployments.filter_map(|resource| deployment(configuration, resource, job)).collect()
}

/// Whether a declaration of a template is written in Terraform's text, and not in a file of its own.
pub(crate) fn is_inline(reading: &Reading, declaration: &Origin) -> bool {
    reading.is_embedded && declaration.syntax != vmsslint_arm::kinds::JSON
}

fn deployment(
    configuration: &Reading,
    resource: &Resource,
    job: Job<'_>,
) -> Option<(Reading, Option<FileId>)> {
    let data = |name| data(resource.body.get(name)?, job);
    let (template, file) = data("template_content").filter(|(it, _)| it.as_object().is_some())?;
    let parameters = data("parameters_content").map_or(Value::NULL, |(values, _)| values);
    let mut deployment =
        vmsslint_arm::read_embedded(job.sources, &template, &parameters, job.options);
    deployment.root = resource.address.to_string();
    deployment.environment.clone_from(&configuration.environment);
    deployment.comments.clone_from(&configuration.comments);
    deployment.lacks_inputs |= configuration.lacks_inputs;
    deployment.is_bare = configuration.is_bare;
    deployment.incomplete = true;
    for inner in &mut deployment.resources {
        inner.presence = inner.presence.min(resource.presence);
    }
    Some((deployment, file))
}

/// The JSON in an attribute, placed in the file that has this very text if there is one.
fn data(text: &Value, Job { sources, readable, .. }: Job<'_>) -> Option<(Value, Option<FileId>)> {
    let has_it = |id: &FileId| Some(&*sources.file(*id).text) == text.as_str();
    let Some(file) = readable.iter().copied().find(has_it) else {
        let attribute = Origin { syntax: Syntax::GENERATED, via: None, ..text.origin.clone()? };
        return Some((placed(super::decode_json(sources, text).ok()?, &attribute), None));
    };
    let place = |range| Span::new(file, range);
    let options = json::Options {
        syntax: vmsslint_arm::kinds::JSON,
        dialect: Dialect::Lenient,
        place: &place,
    };
    Some((json::parse(text.as_str()?, options).ok()?.marked(text.marks), Some(file)))
}

/// Puts data that is written nowhere, such as the result of `templatefile`, at its attribute.
fn placed(value: Value, attribute: &Origin) -> Value {
    if value.origin.is_some() {
        return value;
    }
    value.with_children(&mut |child| placed(child.clone(), attribute)).at(attribute.clone())
}
