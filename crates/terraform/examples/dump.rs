//! Prints the evaluated resources of a folder as JSON, for `scripts/compare/evaluator.py`.
//!
//! An unknown is `{"$unknown": cause, "needs": …}`, and a nested block has `"$block": true`.

use std::error::Error;
use std::path::Path;

use serde_json::{Map, Value as Json, json};
use vmsslint_source::{Data, FileId, Mode, Problem, Sources, Value};
use vmsslint_source::{Reading, Resource};
use vmsslint_terraform::{Options, read};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: dump FOLDER")?;
    let mut sources = Sources::default();
    add_files(Path::new(&folder), &mut sources)?;
    let all: Vec<_> = sources.ids().collect();
    let is_terraform = |id: &FileId| {
        let name = sources.file(*id).name.trim_end_matches(".json");
        [".tf", ".tfvars", ".terraform.lock.hcl"].iter().any(|ending| name.ends_with(ending))
    };
    let files: Vec<_> = all.iter().copied().filter(is_terraform).collect();
    let options = Options {
        mode: Mode::Project,
        variables: &[],
        variable_files: &[],
        layout: vmsslint_source::Layout::NONE,
        wanted: |_| true,
        probe: None,
        view: vmsslint_source::View::PLAIN,
    };
    let configurations = read(&sources, &files, &all, options);
    println!("{}", configurations.iter().map(|one| configuration(&sources, one)).collect::<Json>());
    Ok(())
}

fn add_files(folder: &Path, sources: &mut Sources) -> std::io::Result<()> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_file() {
            sources.add(&path.to_string_lossy(), &String::from_utf8_lossy(&std::fs::read(&path)?));
        } else if !path.is_symlink() && !path.ends_with(".terraform/providers") {
            add_files(&path, sources)?;
        }
    }
    Ok(())
}

fn configuration(sources: &Sources, configuration: &Reading) -> Json {
    let problem = |problem: &Problem| {
        let file = sources.file(problem.span.file);
        let (line, _) = file.position(problem.span.start as usize);
        let kind = format!("{:?}", problem.kind);
        json!({ "kind": kind, "place": format!("{}:{line}", file.name), "message": problem.message })
    };
    json!({
        "root": configuration.root,
        "environment": configuration.environment,
        "problems": configuration.problems.iter().map(problem).collect::<Json>(),
        "resources": configuration.resources.iter().map(resource).collect::<Json>(),
    })
}

fn resource(resource: &Resource) -> Json {
    json!({
        "address": &*resource.address,
        "type": &*resource.kind,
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
