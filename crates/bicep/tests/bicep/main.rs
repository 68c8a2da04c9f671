//! Reads Bicep through the crate's public functions.
#![cfg(test)]

mod edits;
mod graph;
mod limits;
mod modules;
mod parameters;
mod recovery;
mod resources;
mod values;

use vmsslint_source::{Data, Extent, Mode, Options, Reading, Resource, Sources, Value};

const OPTIONS: Options<'_> =
    Options { wanted: |kind| !kind.starts_with("other."), ..Options::PLAIN };

struct Read {
    sources: Sources,
    readings: Vec<Reading>,
}

fn read_with(files: &[(&str, &str)], options: Options<'_>) -> Read {
    let mut sources = Sources::default();
    let all: Vec<_> = files.iter().map(|(name, text)| sources.add(name, text)).collect();
    let is_bicep = |id: &_| {
        sources.file(*id).name.contains(".bicep") && !sources.file(*id).name.ends_with(".json")
    };
    let own: Vec<_> = all.iter().copied().filter(is_bicep).collect();
    let readings = vmsslint_bicep::read(&sources, &own, &all, options);
    Read { sources, readings }
}

fn project(files: &[(&str, &str)]) -> Read {
    read_with(files, OPTIONS)
}

fn file(text: &str) -> Read {
    project(&[("main.bicep", text)])
}

fn paste(text: &str) -> Read {
    read_with(&[("paste.bicep", text)], Options { mode: Mode::Paste, ..OPTIONS })
}

/// A resource whose `v` is an expression.
fn holding(expression: &str) -> String {
    format!("resource r 'A.B/c@2024-01-01' = {{\n  name: 'r'\n  v: {expression}\n}}\n")
}

impl Read {
    fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.readings.iter().flat_map(|it| &it.resources)
    }

    /// The first `v` of a resource.
    fn value(&self) -> &Value {
        self.resources().find_map(|it| it.body.get("v")).expect("a resource with `v`")
    }

    /// Each `v`, in short.
    fn shown(&self) -> Vec<String> {
        self.resources().filter_map(|it| it.body.get("v")).map(show).collect()
    }

    /// The text of each problem.
    fn problems(&self) -> Vec<&str> {
        self.readings
            .iter()
            .flat_map(|it| &it.problems)
            .map(|it| self.sources.text(it.span))
            .collect()
    }

    /// The text of each place that a value came through.
    fn trail(&self, value: &Value) -> Vec<&str> {
        value.origin.iter().flat_map(|it| it.trail()).map(|it| self.sources.text(it.span)).collect()
    }
}

/// Unknown parts are `<what they need>`. `~` follows a partial object, and `!` an unclosed one.
fn show(value: &Value) -> String {
    match &value.data {
        Data::Null => "null".into(),
        Data::Bool(flag) => flag.to_string(),
        Data::Number(number) => number.to_string(),
        Data::String(text) => format!("'{text}'"),
        Data::List(list) => {
            format!("[{}]", list.items.iter().map(show).collect::<Vec<_>>().join(" "))
        }
        Data::Object(object) => {
            let members: Vec<_> =
                object.members.iter().map(|(key, it)| format!("{key}:{}", show(it))).collect();
            let mark = match object.extent {
                Extent::Closed => "",
                Extent::Unclosed => "!",
                Extent::Partial => "~",
            };
            format!("{{{}}}{mark}", members.join(" "))
        }
        Data::Unknown(_) => {
            let text =
                value.symbolic_with(&|it| Some(format!("<{}>", it.needs))).unwrap_or_default();
            let text = text.replace(vmsslint_source::LEFT_OUT, "");
            text.replace("/subscriptions/<subscription().subscriptionId>/resourceGroups/<resourceGroup().name>/providers", "…")
        }
    }
}
