//! Tests of the crate through its public functions.
#![cfg(test)]

mod edits;
mod expressions;
mod limits;
mod parameters;
mod pastes;
mod resources;

use vmsslint_arm::read;
use vmsslint_source::Reading as Deployment;
use vmsslint_source::{Data, Mode, Options, Part, ProblemKind, Shape, Sources, Value, json};

const OPTIONS: Options<'_> = Options { wanted: |kind| kind.starts_with("a.b/"), ..Options::PLAIN };

struct Reading {
    sources: Sources,
    deployments: Vec<Deployment>,
}

impl Reading {
    fn of(files: &[(&str, &str)], options: Options<'_>) -> Self {
        let mut sources = Sources::default();
        let ids: Vec<_> = files.iter().map(|(name, text)| sources.add(name, text)).collect();
        Self { deployments: read(&sources, &ids, options), sources }
    }

    fn file(text: &str) -> Self {
        Self::of(&[("main.json", text)], OPTIONS)
    }

    fn paste(text: &str) -> Self {
        Self::of(&[("paste", text)], Options { mode: Mode::Paste, ..OPTIONS })
    }

    /// The member `x` of the first resource.
    fn x(&self) -> &Value {
        self.deployments[0].resources[0].body.get("x").unwrap()
    }

    fn problems(&self) -> Vec<ProblemKind> {
        self.deployments.iter().flat_map(|it| &it.problems).map(|problem| problem.kind).collect()
    }

    fn bodies(&self) -> Vec<String> {
        self.deployments.iter().flat_map(|it| &it.resources).map(|it| sketch(&it.body)).collect()
    }
}

/// A whole template with these members, each followed by a comma, and these resources.
fn template(sections: &str, resources: &str) -> String {
    format!(r#"{{"$schema": "deploymentTemplate.json#", {sections} "resources": [{resources}]}}"#)
}

/// A whole template whose one resource has this JSON as its member `x`.
fn with_x(sections: &str, x: &str) -> String {
    template(sections, &format!(r#"{{"type": "a.b/c", "name": "n", "x": {x}}}"#))
}

/// A value without quotes, with `?` for what is unknown and `*` before a repeated item.
fn sketch(value: &Value) -> String {
    match &value.data {
        Data::String(text) => text.to_string(),
        Data::List(list) => {
            format!("[{}]", Vec::from_iter(list.items.iter().map(sketch)).join(" "))
        }
        Data::Object(object) => {
            let members = object.members.iter().map(|(key, it)| format!("{key}:{}", sketch(it)));
            format!("{{{}}}", Vec::from_iter(members).join(" "))
        }
        Data::Unknown(unknown) => match &unknown.shape {
            Shape::Repeated(item) => format!("*{}", sketch(item)),
            _ => {
                String::from_iter(value.parts().unwrap_or_default().iter().map(|part| match part {
                    Part::Known(text) => &**text,
                    Part::Hole(_) => "?",
                }))
            }
        },
        _ => json::compact(value).unwrap_or_default(),
    }
}
