use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::{FileId, Options, Presence, Reading, Sources, Value, Wiring};

use crate::document::Document;
use crate::evaluate::{Context, Inputs, Run, Scope, lacks_inputs};
use crate::functions::Target;
use crate::listing::{Around, list_outputs};

use crate::resources::{list, list_all};
use crate::values::{field, span};
use crate::{Environment, graph};

/// Evaluates each template among `files`, once for each parameter file that belongs to it.
/// JSON that is neither a template nor a resource body gives nothing.
pub fn read(sources: &Sources, files: &[FileId], options: Options<'_>) -> Vec<Reading> {
    let chosen = options.value_files.iter().filter(|id| !files.contains(id));
    let files: Vec<_> = files.iter().chain(chosen).copied().collect();
    let documents: Vec<_> =
        files.iter().map(|&id| (id, Document::read(sources, id, options.mode))).collect();
    let by_file: FxHashMap<_, _> = documents.iter().map(|(id, document)| (*id, document)).collect();
    let templates = documents.iter().flat_map(|(id, it)| it.whole_templates().map(|it| (*id, it)));
    let templates: Vec<_> = templates.collect();
    let named: Vec<_> = templates.iter().map(|&(id, it)| (&*sources.file(id).name, it)).collect();
    let paired = Environment::among(sources, &documents, &named, options);

    let (mut readings, mut used) = (Vec::new(), FxHashSet::default());
    for (&(id, template), paired) in templates.iter().zip(paired) {
        let listed = Environment::listed(sources, id, &files, options, &|it| by_file[&it].given());
        let found = if listed.is_empty() { paired } else { listed };
        used.extend(found.iter().flat_map(|it| it.files.clone()).chain([id]));
        let written = template.clone();
        let wiring = Wiring::new(move || graph::of(&written));
        let read = |environment: Option<&Environment>| {
            let run = Run::new(sources, options, sources.file(id).text.len());
            let mut reading =
                deploy(&run, template, environment.map_or(&Value::NULL, |it| &it.given));
            let others = environment.iter().flat_map(|it| &it.files).filter(|&&it| it != id);
            others.chain([&id]).for_each(|it| by_file[it].add_notes(&mut reading));
            Some(Reading { wiring: Some(wiring.clone()), ..reading })
        };
        readings.extend(Environment::read_each(&found, sources, (id, template), options, &read));
    }
    for (id, document) in &documents {
        if !document.loose.is_empty() || !(document.problems.is_empty() || used.contains(id)) {
            let file = sources.file(*id);
            let mut reading = deploy_loose(&Run::new(sources, options, file.text.len()), document);
            document.add_notes(&mut reading);
            readings.push(Reading { root: file.name.clone(), incomplete: true, ..reading });
        }
    }
    readings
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

fn deploy(run: &Run<'_>, template: &Value, given: &Value) -> Reading {
    let scope = Scope::new(template, Inputs::from_user(given), Target::default());
    let context = Context::new(run, &scope);
    list_template(context, template);
    let mut reading = finish(context);
    reading.incomplete |= field(template, "$schema").is_none();
    reading.has_api_profile = field(template, "apiProfile").is_some();
    reading
}

fn deploy_loose(run: &Run<'_>, document: &Document) -> Reading {
    let sections = document.templates.iter().flat_map(|template| {
        ["parameters", "variables"]
            .into_iter()
            .filter_map(|it| Some((it.into(), field(template, it)?.clone())))
    });
    let declarations = Some(sections.collect::<Vec<_>>()).filter(|all| !all.is_empty());
    let declarations = declarations.map_or(Value::NULL, Value::object);
    let scope = Scope::new(&declarations, Inputs::from_user(&Value::NULL), Target::default());
    let context = Context::new(run, &scope);
    for resource in &document.loose {
        list(context, resource, around(context, &Value::NULL));
    }
    context.probe_declarations();
    finish(context)
}

fn finish(context: Context<'_>) -> Reading {
    let mut reading = context.run.deployment.take();
    reading.lacks_inputs |= lacks_inputs(context);
    reading
}
