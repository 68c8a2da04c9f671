//! The scale set to rewrite: its text, and what is known of the values in it.

use vmsslint_source::Resource;
use vmsslint_source::{Span, Value};
use vmsslint_terraform::rewrite::{Item, parse_block};

use super::Outcome;
use super::instance::{Instance, has_several_roots, listed, name};
use super::module::Module;
use crate::lower::{Entry, entries};
use crate::model::{Azurerm, Os, Reading, ScaleSet};
use crate::provider::{Definition, Fact, schema};

pub(super) struct Subject<'a> {
    pub(super) set: ScaleSet<'a>,
    pub(super) tf: Azurerm<'a>,
    pub(super) span: Span,
    pub(super) block: Item,
    /// The block's second label.
    pub(super) label: &'a str,
    pub(super) module: Module<'a>,
    /// Never empty.
    pub(super) instances: Vec<Instance>,
    pub(super) is_specialized: bool,
    pub(super) os: Option<Os>,
    /// Each instance as it is evaluated, in every environment, switched off or not.
    evaluated: Vec<(&'a Reading, &'a Resource)>,
}

impl<'a> Subject<'a> {
    pub(super) fn read(set: &ScaleSet<'a>) -> Outcome<Self> {
        let not_hcl = "Only a whole `resource` block in a `.tf` file can be rewritten.";
        let (tf, resource) = set.azurerm.zip(set.terraform).ok_or(not_hcl)?;
        let origin = tf.body.origin().filter(|origin| origin.syntax.is_block());
        let span = origin.filter(|_| !resource.kind.is_empty()).ok_or(not_hcl)?.span;
        let sources = set.stack.context.sources;
        let block = parse_block(sources.text(span)).filter(|block| block.labels.len() == 2);
        let block = block.ok_or("A part of its block is broken or left out.")?;
        let label = resource.identifier().ok_or("Its name is not one that Terraform accepts.")?;

        let instances = Instance::all(set);
        let is_specialized = shared(&instances, "image is specialized", |it| it.is_specialized)?;
        shared(&instances, "operating system is Windows", |it| it.os == Some(Os::Windows))?;
        let os = instances.iter().find_map(|it| it.os);
        let of = |reading: &'a vmsslint_source::Reading| {
            reading.declared_at(set.header).map(move |it| (reading, it))
        };
        Ok(Self {
            set: *set,
            tf,
            span,
            block,
            label,
            module: Module::around(sources, span.file),
            instances,
            is_specialized,
            os,
            evaluated: set.stack.peers.iter().flat_map(of).collect(),
        })
    }

    pub(super) fn any(&self, test: fn(&Instance) -> bool) -> bool {
        self.instances.iter().any(test)
    }

    /// Refuses for the first reason that an instance has, and names all that have it.
    pub(super) fn refuse(&self, reason: impl Fn(&Instance) -> Option<&'static str>) -> Outcome {
        let Some(first) = self.instances.iter().find_map(&reason) else { return Ok(()) };
        let those: Vec<_> = self.instances.iter().filter(|it| reason(it) == Some(first)).collect();
        Err(match those.len() == self.instances.len() {
            true => first.into(),
            false => format!("{}: {first}", listed(those.iter().map(|it| &it.name))),
        })
    }

    /// Its address within its module.
    pub(super) fn address(&self) -> String {
        format!("{}.{}", self.tf.kind, self.label)
    }

    pub(super) fn entries(&self) -> &'static [Entry] {
        entries(self.tf.kind)
    }

    pub(super) fn entry(&self, path: &[&str]) -> Option<&'static Entry> {
        self.entries().iter().find(|entry| entry.terraform == path)
    }

    pub(super) fn definition(&self, path: &[&str]) -> Option<&'static Definition> {
        schema::field(self.tf.kind, path)
    }

    /// The values of an attribute, in every instance and every block.
    pub(super) fn values(&self, path: &[&str]) -> Vec<&'a Value> {
        self.evaluated.iter().flat_map(|(_, it)| values_in(&it.body, path)).collect()
    }

    /// Refuses for the first reason that a value of an attribute has, and names who has one.
    pub(super) fn refuse_values(
        &self,
        path: &[&str],
        reason: impl Fn(&Value) -> Option<String>,
    ) -> Outcome {
        let has_roots = has_several_roots(self.set.stack.peers);
        let fault = |(reading, it): &(&Reading, &Resource)| {
            let reason = values_in(&it.body, path).into_iter().find_map(&reason)?;
            Some((name(&it.address, reading, has_roots), reason))
        };
        let faults: Vec<_> = self.evaluated.iter().filter_map(fault).collect();
        match faults.first() {
            None => Ok(()),
            Some((_, first)) if faults.len() == self.evaluated.len() => Err(first.clone()),
            Some((_, first)) => Err(format!("{}: {first}", listed(faults.iter().map(|it| &it.0)))),
        }
    }

    /// Whether an attribute may be an empty string, which the legacy resource takes for no value.
    pub(super) fn may_be_empty(&self, path: &[&str], expression: &str) -> bool {
        // An input that is empty by default counts as unknown, so its text has to tell.
        let is_empty = |value: &&Value| {
            let source = value.origin.as_ref().map(|it| self.module.sources.text(it.root().span));
            value.as_str() == Some("") || source == Some("\"\"")
        };
        let is_choice = expression.ends_with(": \"\"") || expression.contains("? \"\" :");
        let image = self.block.get("storage_profile_image_reference");
        let is_one_of_two = path == ["storage_profile_image_reference", "id"]
            && image
                .is_some_and(|image| image.value_of("publisher").is_some_and(|it| it != "\"\""));
        self.tf.is_legacy()
            && (is_choice || is_one_of_two || self.values(path).iter().any(is_empty))
    }

    /// Whether an attribute that is written may still be null.
    pub(super) fn may_be_null(&self, path: &[&str]) -> bool {
        let is_open = |value: &&Value| value.may_be_null();
        let values = self.values(path);
        !self.definition(path).is_some_and(|definition| definition.ever(Fact::Required))
            && (values.is_empty() || values.iter().any(is_open))
    }
}

fn values_in<'v>(body: &'v Value, path: &[&str]) -> Vec<&'v Value> {
    path.iter().fold(vec![body], |values, name| {
        values.into_iter().flat_map(schema::blocks_in).filter_map(|it| it.get(name)).collect()
    })
}

/// A fact that decides the form of the new block, and so has to hold for all instances or none.
fn shared(instances: &[Instance], fact: &str, holds: fn(&Instance) -> bool) -> Outcome<bool> {
    let (with, without): (Vec<_>, Vec<_>) = instances.iter().partition(|it| holds(it));
    if with.is_empty() || without.is_empty() {
        return Ok(without.is_empty());
    }
    let [with, without] = [with, without].map(|some| listed(some.iter().map(|it| &it.name)));
    Err(format!(
        "The {fact} for {with}, but not for {without}. One block of the new type cannot be both."
    ))
}
