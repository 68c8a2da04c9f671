//! The scale set to rewrite: its text, and what is known of the values in it.

use vmsslint_source::{Span, Syntax, Value};
use vmsslint_terraform::rewrite::{Item, parse_block};

use super::Outcome;
use super::module::Module;
use crate::lower::{Entry, entries};
use crate::model::{Azurerm, Os, ScaleSet};
use crate::provider::{Definition, Fact, schema};

pub(super) struct Subject<'a> {
    pub(super) set: ScaleSet<'a>,
    pub(super) tf: Azurerm<'a>,
    pub(super) span: Span,
    pub(super) block: Item,
    /// The block's second label.
    pub(super) label: &'a str,
    pub(super) module: Module<'a>,
    pub(super) is_in_root_module: bool,
    pub(super) is_specialized: bool,
    pub(super) os: Option<Os>,
    /// The evaluated body of each instance.
    bodies: Vec<&'a Value>,
}

impl<'a> Subject<'a> {
    pub(super) fn read(set: &ScaleSet<'a>) -> Outcome<Self> {
        let not_hcl = "Only a whole `resource` block in a `.tf` file can be rewritten.";
        let (tf, resource) = set.azurerm.zip(set.terraform).ok_or(not_hcl)?;
        let origin = tf.body.origin().filter(|origin| origin.syntax == Syntax::HclBlock);
        let span = origin.filter(|_| !resource.kind.is_empty()).ok_or(not_hcl)?.span;
        let sources = set.stack.context.sources;
        let block = parse_block(sources.text(span)).filter(|block| block.labels.len() == 2);
        let block = block.ok_or("A part of its block is broken or left out.")?;
        let label = resource.identifier().ok_or("Its name is not one that Terraform accepts.")?;

        let others: Vec<_> = set.stack.instances(set.header).filter_map(ScaleSet::new).collect();
        let nature = |set: &ScaleSet<'_>| (set.image_is_specialized().holds(), set.os().value());
        let (is_specialized, os) = nature(set);
        if others.iter().any(|other| !other.is_off() && nature(other) != (is_specialized, os)) {
            return Err("Its instances differ in their operating system or in whether the image \
                is specialized, which one block of the new type cannot express."
                .into());
        }
        let bodies = others.iter().filter_map(|set| set.terraform_body?.value());
        Ok(Self {
            set: *set,
            tf,
            span,
            block,
            label,
            module: Module::around(sources, span.file),
            is_in_root_module: resource.module.is_empty(),
            is_specialized,
            os,
            bodies: bodies.collect(),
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
        path.iter().fold(self.bodies.clone(), |values, name| {
            values.into_iter().flat_map(schema::blocks_in).filter_map(|it| it.get(name)).collect()
        })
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
        let is_open = |value: &&Value| {
            value.is_null() || value.as_unknown().is_some_and(|unknown| unknown.nullable)
        };
        let values = self.values(path);
        !self.definition(path).is_some_and(|definition| definition.ever(Fact::Required))
            && (values.is_empty() || values.iter().any(is_open))
    }
}
