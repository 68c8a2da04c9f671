//! The templates that `azurerm_resource_group_template_deployment` deploys.

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{
    Data, FileId, Options, Origin, Reading, Resource, Sources, Span, Syntax, Value,
};
use vmsslint_terraform::decode_json;

pub(super) struct Embedded<'a> {
    pub(super) sources: &'a Sources,
    /// The files that `file` can read.
    pub(super) files: &'a [FileId],
    pub(super) options: Options<'a>,
}

impl Embedded<'_> {
    /// Each template, with its own file if it has one.
    pub(super) fn read(&self, configuration: &Reading) -> Vec<(Reading, Option<FileId>)> {
        let is_deployment = |resource: &&Resource| {
            &*resource.kind == "azurerm_resource_group_template_deployment"
                && !resource.is_data
                && !configuration.is_plan
        };
        let deployments = configuration.resources.iter().filter(is_deployment);
        deployments.filter_map(|resource| self.deployment(configuration, resource)).collect()
    }

    fn deployment(
        &self,
        configuration: &Reading,
        resource: &Resource,
    ) -> Option<(Reading, Option<FileId>)> {
        let data = |name| self.data(resource.body.get(name)?);
        let (template, file) =
            data("template_content").filter(|(it, _)| it.as_object().is_some())?;
        let parameters = data("parameters_content").map_or(Value::NULL, |(values, _)| values);
        let mut deployment =
            vmsslint_arm::read_embedded(self.sources, &template, &parameters, self.options);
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
    fn data(&self, text: &Value) -> Option<(Value, Option<FileId>)> {
        let has_it = |id: &FileId| Some(&*self.sources.file(*id).text) == text.as_str();
        let Some(file) = self.files.iter().copied().find(has_it) else {
            let attribute = Origin { syntax: Syntax::GENERATED, via: None, ..text.origin.clone()? };
            return Some((placed(decode_json(self.sources, text).ok()?, &attribute), None));
        };
        let place = |range| Span::new(file, range);
        let options = json::Options {
            syntax: vmsslint_arm::kinds::JSON,
            dialect: Dialect::Lenient,
            place: &place,
        };
        Some((json::parse(text.as_str()?, options).ok()?.marked(text.marks), Some(file)))
    }
}

/// Puts data that is written nowhere, such as the result of `templatefile`, at its attribute.
fn placed(value: Value, attribute: &Origin) -> Value {
    if value.origin.is_some() {
        return value;
    }
    let inner = |value: &Value| placed(value.clone(), attribute);
    let data = match &value.data {
        Data::List(list) => Value::list(list.items.iter().map(inner).collect()).data,
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, member)| (key.clone(), inner(member)));
            Value::object_of_extent(members.collect(), object.extent).data
        }
        other => other.clone(),
    };
    Value { data, ..value }.at(attribute.clone())
}
