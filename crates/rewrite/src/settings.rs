//! Pairs the items of the old block with the rows that map them to ARM.

use vmsslint_terraform::rewrite::Item;

use super::Outcome;
use super::job::Job;
use crate::field::quoted;
use crate::lower::{Entry, Literal};
use crate::provider::Fact;

/// What a resource has besides the settings that it sends to Azure.
const META: [&str; 9] = [
    "count",
    "for_each",
    "provider",
    "depends_on",
    "lifecycle",
    "provisioner",
    "connection",
    "timeouts",
    "resource_group_name",
];

pub(super) struct Setting {
    pub(super) item: Item,
    /// `None` for a meta-argument, and for comments that end a block.
    pub(super) entry: Option<&'static Entry>,
    /// Whether it is not written, and the provider supplies it.
    pub(super) is_default: bool,
}

/// The settings in a block of the old resource, its defaults included.
pub(super) fn of(job: &mut Job<'_, '_>, block: &Item, path: &[&str]) -> Outcome<Vec<Setting>> {
    let mut settings = Vec::new();
    for item in &block.items {
        if item.name.is_empty() || (path.is_empty() && META.contains(&&*item.name)) {
            settings.push(Setting { item: item.clone(), entry: None, is_default: false });
            continue;
        }
        let path = [path, &[&item.name]].concat();
        check_form(job, item, &path)?;
        match job.subject.entry(&path) {
            // The provider takes both for no value.
            _ if matches!(item.value.as_deref(), Some("null" | "\"\"")) => {}
            None => job.ledger.lose(&path),
            // A block that was added only for its defaults has no place in the text.
            Some(entry) if job.sheds(entry) && item.is_block() && item.range.is_empty() => {}
            Some(entry) if job.sheds(entry) => job.ledger.shed(&path),
            entry => settings.push(Setting { item: item.clone(), entry, is_default: false }),
        }
    }
    let defaults = defaults(job, path, &settings);
    let at = settings.iter().take_while(|setting| setting.item.value.is_some()).count();
    settings.splice(at..at, defaults);
    Ok(settings)
}

/// A value of the tables as an expression.
pub(super) fn expression(job: &Job<'_, '_>, literal: Literal) -> String {
    match literal {
        Literal::Flag(flag) => flag.to_string(),
        Literal::Number(number) => (number as i64).to_string(),
        Literal::Text(text) => format!("\"{text}\""),
        Literal::Root(name) => job.subject.block.value_of(name).unwrap_or("null").to_owned(),
    }
}

fn check_form(job: &Job<'_, '_>, item: &Item, path: &[&str]) -> Outcome {
    let fault = match job.subject.definition(path) {
        None => "is no setting of this resource",
        Some(known) if known.ever(Fact::Block) == item.is_block() => return Ok(()),
        Some(_) if item.is_block() => "is written as a block, but is an argument",
        Some(_) => "is written as an argument, but is a block",
    };
    Err(format!("{} {fault}. Fix that first.", quoted(&path.join("."))))
}

fn defaults(job: &Job<'_, '_>, path: &[&str], written: &[Setting]) -> Vec<Setting> {
    let mut defaults: Vec<Setting> = Vec::new();
    for entry in job.subject.entries().iter().filter(|entry| entry.parent() == path) {
        let Some(value) = entry.default_in(job.subject.tf.release) else { continue };
        // An attribute that has had two names is listed under both.
        let mut present = written.iter().chain(&defaults).filter_map(|setting| setting.entry);
        if !job.sheds(entry) && !present.any(|other| other.arm == entry.arm) {
            let item = Item::attribute(entry.name(), expression(job, value));
            defaults.push(Setting { item, entry: Some(entry), is_default: true });
        }
    }
    defaults
}
