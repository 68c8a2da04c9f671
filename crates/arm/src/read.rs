use vmsslint_source::{Arguments, FileId, Options, Presence, Reading, Sources, Value, Wiring};

use crate::document::Document;
use crate::evaluate::{Context, Inputs, Run, Scope, lacks_inputs};
use crate::functions::Target;
use crate::listing::{Around, list_outputs};
use crate::pairing::layered;
use crate::resources::{list, list_all};
use crate::values::{field, is_closed, span};
use crate::{Environment, graph};

struct File<'a> {
    id: FileId,
    name: &'a str,
    bytes: usize,
    document: Document,
}

/// Evaluates each template among `files`, once for each parameter file that belongs to it.
/// JSON that is neither a template nor a resource body gives nothing.
pub fn read(sources: &Sources, files: &[FileId], options: Options<'_>) -> Vec<Reading> {
    let chosen = options.value_files.iter().filter(|id| !files.contains(id));
    let files: Vec<_> =
        files.iter().chain(chosen).map(|&id| File::read(sources, id, options)).collect();
    let templates: Vec<_> = (files.iter())
        .flat_map(|file| file.whole_templates().map(move |template| (file, template)))
        .collect();
    let mut deployments = Vec::new();
    let mut used: Vec<_> = templates.iter().map(|(file, _)| file.id).collect();
    let documents: Vec<_> = files.iter().map(|file| (file.id, &file.document)).collect();
    let named: Vec<_> = templates.iter().map(|&(file, template)| (file.name, template)).collect();
    let environments = Environment::among(sources, &documents, &named, options);
    for (&(file, template), mut found) in templates.iter().zip(environments) {
        let listed = file.listed(&files, options);
        if !listed.is_empty() {
            found = listed.iter().flat_map(File::environments).collect();
        }
        used.extend(found.iter().map(|environment| environment.file));
        let written = template.clone();
        let wiring = Wiring::new(move || graph::of(&written));
        let has_bare = listed.is_empty() && Environment::has_bare(&found, template, options);
        let alone = (found.is_empty() || has_bare).then_some(None);
        deployments.extend(found.iter().map(Some).chain(alone).enumerate().map(
            |(at, environment)| {
                let wiring =
                    environment.map_or_else(|| wiring.clone(), |it| it.wire(template, &wiring));
                let environment = environment.and_then(|it| {
                    Some((
                        it,
                        listed.get(at).or_else(|| files.iter().find(|file| file.id == it.file))?,
                    ))
                });
                Reading {
                    wiring: Some(wiring),
                    is_bare: has_bare && environment.is_none(),
                    ..file.deploy(sources, template, environment, options)
                }
            },
        ));
    }
    used.sort();
    for file in &files {
        let is_unreported =
            !file.document.problems.is_empty() && used.binary_search(&file.id).is_err();
        if is_unreported || !file.document.loose.is_empty() {
            deployments.push(file.deploy_loose(sources, options));
        }
    }
    deployments
}

/// Evaluates a template that another format has already decoded. `parameters` is an object of
/// `{ "value": … }` members.
pub fn read_embedded(
    sources: &Sources,
    template: &Value,
    parameters: &Value,
    options: Options<'_>,
) -> Reading {
    let run = Run::new(sources, options, template.weight());
    let scope = Scope::new(template, Inputs::from_parent(parameters, 0), Target::default());
    list_template(Context::new(&run, &scope), template);
    let root = span(template).map(|place| sources.file(place.file).name.clone());
    Reading { root: root.unwrap_or_default(), is_embedded: true, ..run.deployment.take() }
}

fn list_template(context: Context<'_>, template: &Value) {
    list_all(context, template, around(context, template));
    context.probe_declarations();
    list_outputs(context, template);
}

fn around<'a>(context: Context<'a>, template: &'a Value) -> Around<'a> {
    Around { template, target: &context.scope.target, presence: Presence::On, parent: None }
}

impl<'a> File<'a> {
    fn read(sources: &'a Sources, id: FileId, options: Options<'_>) -> Self {
        let (source, document) = (sources.file(id), Document::read(sources, id, options.mode));
        Self { id, name: &source.name, bytes: source.text.len(), document }
    }

    /// For each environment that the user lists for it, one file that stands for all of that one's.
    fn listed(&self, all: &[Self], options: Options<'a>) -> Vec<Self> {
        let layout = options.layout;
        let named =
            |name: &String| all.iter().find(|it| layout.absolute(it.name) == layout.absolute(name));
        let merged = |listed: &'a vmsslint_source::Listed| {
            let files: Vec<_> = listed.files.iter().filter_map(named).collect();
            let document = layered(&files.iter().map(|it| &it.document).collect::<Vec<_>>());
            Self {
                id: files.last().map_or(self.id, |it| it.id),
                name: &listed.name,
                bytes: 0,
                document,
            }
        };
        let listed = layout.listed(self.name).into_iter();
        listed.filter(|_| options.value_files.is_empty()).map(merged).collect()
    }

    fn environments(&self) -> impl Iterator<Item = Environment> {
        self.document.parameter_files.iter().map(|it| Environment::new(self.id, it.given.clone()))
    }

    /// Its templates, but for declarations that are pasted beside loose resources.
    fn whole_templates(&self) -> impl Iterator<Item = &Value> {
        let is_whole =
            |it: &&Value| self.document.loose.is_empty() || field(it, "resources").is_some();
        self.document.templates.iter().filter(is_whole)
    }

    fn deploy(
        &self,
        sources: &Sources,
        template: &Value,
        environment: Option<(&Environment, &File<'_>)>,
        options: Options<'_>,
    ) -> Reading {
        let given = environment.map_or(Value::NULL, |(it, _)| it.given.clone());
        let run = Run::new(sources, options, self.bytes);
        let scope = Scope::new(template, Inputs::from_user(&given), Target::default());
        let context = Context::new(&run, &scope);
        list_template(context, template);
        let mut deployment = self.finish(context, environment.map(|(_, file)| file));
        deployment.incomplete |= field(template, "$schema").is_none();
        deployment.has_api_profile = field(template, "apiProfile").is_some();
        deployment.arguments = field(template, "parameters")
            .filter(|declared| {
                is_closed(declared) && environment.is_some_and(|(it, _)| it.is_certain)
            })
            .map(|declared| Arguments { declared: declared.clone(), given });
        deployment
    }

    fn deploy_loose(&self, sources: &Sources, options: Options<'_>) -> Reading {
        let sections = self.document.templates.iter().flat_map(|template| {
            ["parameters", "variables"]
                .into_iter()
                .filter_map(|it| Some((it.into(), field(template, it)?.clone())))
        });
        let declarations = Some(sections.collect::<Vec<_>>()).filter(|all| !all.is_empty());
        let declarations = declarations.map_or(Value::NULL, Value::object);
        let run = Run::new(sources, options, self.bytes);
        let scope = Scope::new(&declarations, Inputs::from_user(&Value::NULL), Target::default());
        let context = Context::new(&run, &scope);
        for resource in &self.document.loose {
            list(context, resource, around(context, &Value::NULL));
        }
        context.probe_declarations();
        Reading { incomplete: true, ..self.finish(context, None) }
    }

    fn finish(&self, context: Context<'_>, parameter_file: Option<&File<'_>>) -> Reading {
        let mut deployment = context.run.deployment.take();
        deployment.root = self.name.to_owned();
        deployment.lacks_inputs |= lacks_inputs(context);
        let other = parameter_file.filter(|other| other.id != self.id);
        deployment.environment = other.map(|other| other.name.to_owned());
        for file in [Some(self), other].into_iter().flatten() {
            deployment.problems.extend_from_slice(&file.document.problems);
            deployment.comments.extend_from_slice(&file.document.comments);
        }
        deployment.problems.sort_by_key(|problem| problem.span);
        deployment.comments.sort();
        deployment
    }
}
