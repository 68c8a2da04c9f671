//! Tests of [`read`], from text to evaluated resources.

mod environments;
mod files;
mod limits;
mod modules;
mod oracle;
mod provenance;
mod resources;
mod terragrunt;
mod unknowns;

use vmsslint_source::{Data, Mode, Options, ProblemKind, Reading as Configuration, Sources, Value};

use crate::read;

const PASTE: Options<'static> = Options { mode: Mode::Paste, ..Options::PLAIN };

struct Reading {
    sources: Sources,
    configurations: Vec<Configuration>,
}

fn sources_of(files: &[(&str, &str)]) -> Sources {
    let mut sources = Sources::default();
    for (name, text) in files {
        sources.add(name, text);
    }
    sources
}

/// Files that end in `.txt`, `.yaml` or `modules.json` are only readable.
fn read_with(files: &[(&str, &str)], options: Options<'_>) -> Reading {
    let sources = sources_of(files);
    let all: Vec<_> = sources.ids().collect();
    let is_data =
        |name: &str| [".txt", ".yaml", "modules.json"].iter().any(|it| name.ends_with(it));
    let given: Vec<_> = sources.ids().filter(|&id| !is_data(&sources.file(id).name)).collect();
    Reading { configurations: read(&sources, &given, &all, options), sources }
}

fn project(files: &[(&str, &str)]) -> Reading {
    read_with(files, Options::PLAIN)
}

fn main_tf(text: &str) -> Reading {
    project(&[("main.tf", text)])
}

/// A module whose last resource has `expression` as its attribute `v`.
fn module_with(declarations: &str, expression: &str) -> String {
    format!("{declarations}\nresource \"t_t\" \"t\" {{\n  v = {expression}\n}}\n")
}

fn value_of(declarations: &str, expression: &str) -> Value {
    main_tf(&module_with(declarations, expression)).v().clone()
}

impl Reading {
    fn only(&self) -> &Configuration {
        assert_eq!(self.configurations.len(), 1);
        &self.configurations[0]
    }

    fn body(&self) -> &Value {
        &self.only().resources.last().unwrap().body
    }

    fn v(&self) -> &Value {
        self.body().get("v").unwrap()
    }

    fn problems(&self) -> Vec<ProblemKind> {
        self.only().problems.iter().map(|problem| problem.kind).collect()
    }

    /// The text of the place where a value is written, with its name.
    fn root_text(&self, value: &Value) -> &str {
        self.sources.text(value.origin.as_ref().unwrap().root().whole())
    }
}

/// A value as text. An unknown is what it needs, after `?` if it may be null and `!` if not.
fn show(value: &Value) -> String {
    match &value.data {
        Data::Null => "null".to_owned(),
        Data::Bool(flag) => flag.to_string(),
        Data::Number(number) => number.to_string(),
        Data::String(text) => format!("'{text}'"),
        Data::List(list) => {
            format!("[{}]", list.items.iter().map(show).collect::<Vec<_>>().join(", "))
        }
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, v)| format!("{key} = {}", show(v)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
        Data::Unknown(unknown) => {
            format!("{}{}", if unknown.nullable { '?' } else { '!' }, unknown.needs)
        }
    }
}

fn assert_values(declarations: &str, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(show(&value_of(declarations, expression)), *expected, "{expression}");
    }
}
