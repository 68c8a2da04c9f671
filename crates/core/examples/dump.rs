//! Prints every resource in some files or folders of one format as JSON, for `scripts/compare/`.
//!
//! An unknown is `{"$unknown": cause, "needs": …}`, and a nested block has `"$block": true`.

use std::error::Error;
use std::path::Path;

use serde_json::{Map, Value as Json, json};
use vmsslint_core::FRONTENDS;
use vmsslint_source::{
    Claim, Data, Frontend, Job, Options, Problem, Reading, Resource, Sources, Value,
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut sources = Sources::default();
    for path in std::env::args_os().skip(1) {
        add_files(Path::new(&path), &mut sources)?;
    }
    let readable = &Vec::from_iter(sources.ids());
    let claim = |frontend: &dyn Frontend, id| frontend.claims(&sources.file(id).name);
    let is_sure =
        |it: &&dyn Frontend| sources.ids().any(|id| matches!(claim(*it, id), Some(Claim::Is(_))));
    let frontend = FRONTENDS.0.iter().copied().find(is_sure).unwrap_or(&vmsslint_arm::Templates);
    let files = &Vec::from_iter(sources.ids().filter(|&id| claim(frontend, id).is_some()));
    let job = Job { sources: &sources, files, readable, options: Options::PLAIN };
    let readings = frontend.read(job).map_err(|problem| problem.message)?;
    println!("{}", readings.iter().map(|it| reading(&sources, it)).collect::<Json>());
    Ok(())
}

fn add_files(path: &Path, sources: &mut Sources) -> std::io::Result<()> {
    if path.is_file() {
        sources.add(&path.to_string_lossy(), &String::from_utf8_lossy(&std::fs::read(path)?));
    } else if !path.is_symlink() && !path.ends_with(".terraform/providers") {
        let mut entries = path.read_dir()?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(|entry| entry.file_name());
        entries.iter().try_for_each(|entry| add_files(&entry.path(), sources))?;
    }
    Ok(())
}

fn reading(sources: &Sources, reading: &Reading) -> Json {
    let problem = |problem: &Problem| {
        let file = sources.file(problem.span.file);
        let (line, _) = file.position(problem.span.start as usize);
        let kind = format!("{:?}", problem.kind);
        json!({ "kind": kind, "place": format!("{}:{line}", file.name), "message": problem.message })
    };
    json!({
        "root": reading.root,
        "environment": reading.environment,
        "problems": reading.problems.iter().map(problem).collect::<Json>(),
        "resources": reading.resources.iter().map(resource).collect::<Json>(),
    })
}

fn resource(resource: &Resource) -> Json {
    json!({
        "address": &*resource.address,
        "type": &*resource.kind,
        "id": resource.id.as_ref().map(value),
        "is_data": resource.is_data,
        "presence": format!("{:?}", resource.presence),
        "body": value(&resource.body),
    })
}

fn value(given: &Value) -> Json {
    match &given.data {
        Data::Null => Json::Null,
        Data::Bool(flag) => json!(flag),
        Data::Number(number) => json!(number),
        Data::String(text) => json!(&**text),
        Data::List(list) => list.items.iter().map(value).collect(),
        Data::Object(object) => {
            let mut members: Map<_, _> = object
                .members
                .iter()
                .map(|(key, member)| (key.to_string(), value(member)))
                .collect();
            if given.origin.as_ref().is_some_and(|origin| origin.syntax.is_block()) {
                members.insert("$block".to_owned(), true.into());
            }
            members.into()
        }
        Data::Unknown(unknown) => {
            json!({ "$unknown": format!("{:?}", unknown.cause), "needs": &*unknown.needs })
        }
    }
}
