//! Prints what is read from some files, as JSON, for comparing with the Bicep compiler.
//!
//! Usage: `dump-bicep FILE…`. Bicep files are read as Bicep, and if there are none, the rest as ARM.

use std::error::Error;

use serde_json::json;
use vmsslint_arm::Options;
use vmsslint_source::{Data, Mode, Reading, Sources, Value, View};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut sources, mut own) = (Sources::default(), Vec::new());
    for name in std::env::args().skip(1) {
        let id = sources.add(&name, &String::from_utf8_lossy(&std::fs::read(&name)?));
        own.extend((name.ends_with(".bicep") || name.ends_with(".bicepparam")).then_some(id));
    }
    let all: Vec<_> = sources.ids().collect();
    let options = Options {
        mode: Mode::Project,
        parameters: &[],
        parameter_files: &[],
        layout: vmsslint_source::Layout::NONE,
        wanted: |_| true,
        probe: None,
        view: View::PLAIN,
    };
    let readings = match own.is_empty() {
        true => vmsslint_arm::read(&sources, &all, options),
        false => vmsslint_bicep::read(&sources, &own, &all, options),
    };
    let readings: Vec<_> = readings.iter().map(|it| reading(&sources, it)).collect();
    println!("{}", serde_json::to_string_pretty(&readings)?);
    Ok(())
}

fn reading(sources: &Sources, reading: &Reading) -> serde_json::Value {
    let problems = reading.problems.iter().map(|it| {
        let file = sources.file(it.span.file);
        let (line, kind) = (file.position(it.span.start as usize).0, format!("{:?}", it.kind));
        json!({ "kind": kind, "file": file.name, "line": line, "message": it.message })
    });
    let resources = reading.resources.iter().map(|it| {
        let (presence, id) = (format!("{:?}", it.presence), it.id.as_ref().map(data));
        json!({ "type": &*it.kind, "presence": presence, "id": id, "body": data(&it.body) })
    });
    json!({
        "root": reading.root,
        "environment": reading.environment,
        "problems": problems.collect::<Vec<_>>(),
        "resources": resources.collect::<Vec<_>>(),
    })
}

/// An unknown is an object with the one key `?`, which has its known parts around each `?`.
fn data(value: &Value) -> serde_json::Value {
    match &value.data {
        Data::Null => json!(null),
        Data::Bool(flag) => json!(flag),
        Data::Number(number) => json!(number),
        Data::String(text) => json!(&**text),
        Data::List(list) => list.items.iter().map(data).collect(),
        Data::Object(object) => object.members.iter().map(|(key, it)| (&**key, data(it))).collect(),
        Data::Unknown(_) => json!({ "?": value.symbolic_with(&|_| Some("?".into())) }),
    }
}
