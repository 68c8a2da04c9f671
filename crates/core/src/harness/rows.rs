//! What the harness asks of each row.

use vmsslint_api::{File, Mode, Request};

use super::{Outcome, in_both, require};
use crate::data::arm_schema;
use crate::model::{Resource, ScaleSet};
use crate::modelling::with_stacks;
use crate::rule::Findings;
use crate::rule::row::{Condition, Row, Subject, Test};

/// A row fails in each of its examples, with whole sentences, and its values are in the schema.
pub(super) fn sound(row: &'static Row) -> Outcome {
    let examples = failing(row);
    require(!examples.is_empty(), || "no example follows from it: give it `examples`".into())?;
    // Generated ones leave Terraform out only where it has no attribute for a path.
    let is_covered = row.examples.is_empty() || row.is_for_one_format() || in_both(&examples);
    require(is_covered, || "it needs a failing example in each format".into())?;
    for files in examples {
        let text = files[0].text.clone();
        let said = said_by(row, files.clone());
        require(!said.is_empty(), || format!("it passes this, and may need a `sample`:\n{text}"))?;
        if let Some(text) = said.iter().find(|it| it.contains('{') || !it.ends_with(['.', '?'])) {
            return Err(format!("this is no sentence: {text}"));
        }
        let mut strangers = Vec::new();
        for_each_resource(files, |resource, set| {
            row.visit(resource, set, &mut |subject, _| {
                for condition in row.conditions.iter().chain([&row.object]) {
                    strangers.extend(unlisted_values(condition, subject));
                }
            });
        });
        require(strangers.is_empty(), || format!("the schema does not allow {strangers:?}"))?;
    }
    Ok(())
}

fn unlisted_values(condition: &'static Condition, subject: &Subject<'_>) -> Vec<&'static str> {
    match condition.test {
        Test::Any(parts) | Test::All(parts) => {
            parts.iter().flat_map(|part| unlisted_values(part, subject)).collect()
        }
        Test::OneOf(values) => {
            let path = subject.field(condition.path).map(|field| field.keys().join("."));
            let member = path.and_then(|path| arm_schema::scale_set().at(&path));
            let listed: Vec<_> = member.into_iter().flat_map(|it| it.values()).collect();
            let is_listed = |value: &str| listed.contains(&&*value.replace(' ', ""));
            values.split('|').filter(|value| !listed.is_empty() && !is_listed(value)).collect()
        }
        _ => Vec::new(),
    }
}

/// The message for a row's first example.
pub(super) fn typical_message(row: &'static Row) -> Option<String> {
    said_by(row, failing(row).into_iter().next()?).into_iter().next()
}

pub(super) fn failing(row: &Row) -> Vec<Vec<File>> {
    let mut examples = Vec::new();
    row.each_example(&mut |it| examples.extend(it.fails.then(|| it.info().files)));
    examples
}

/// The message and the help of each finding of one row.
pub(super) fn said_by(row: &'static Row, files: Vec<File>) -> Vec<String> {
    let mut said = Vec::new();
    for_each_resource(files, |resource, set| {
        let mut findings = Findings::default();
        row.check(resource, set, &mut findings);
        said.extend(findings.raised.into_iter().flat_map(|(it, _)| [it.message, it.help]));
    });
    said
}

pub(super) fn for_each_resource(
    files: Vec<File>,
    mut visit: impl for<'a> FnMut(Resource<'a>, Option<&ScaleSet<'a>>),
) {
    let mut request = Request::new(files);
    request.options.mode = Mode::Project;
    let visited = with_stacks(&request, |_, stacks, _| {
        for resource in stacks.iter().flat_map(|stack| stack.resources()) {
            visit(
                resource,
                ScaleSet::new(resource).or_else(|| ScaleSet::new(resource.parent()?)).as_ref(),
            );
        }
    });
    visited.unwrap();
}
