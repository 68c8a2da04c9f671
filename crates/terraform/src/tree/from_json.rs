//! Lowers `.tf.json` and `.tfvars.json`.
//!
//! JSON does not tell a nested block from a map: Terraform asks the provider's schema. Here the
//! objects in an azurerm body are blocks, except for the provider's few map attributes.

use std::rc::Rc;

use vmsslint_source::{Data, Extent, Origin, Span, Value};

use super::from_hcl::{holds_addresses, string};
use super::{Attribute, Block, Expr, Item, Kind, Literal, Lowering};
use crate::kinds;
use crate::syntax;

const AZURERM_MAPS: [&str; 6] =
    ["tags", "ip_tags", "for_each", "parameters", "properties", "metadata"];
const LANGUAGE_BLOCKS: [&str; 6] =
    ["lifecycle", "dynamic", "content", "precondition", "postcondition", "validation"];

/// What the strings of a value mean.
#[derive(Clone, Copy, PartialEq)]
enum Strings {
    Plain,
    Templates,
    Expressions,
}

impl Lowering<'_> {
    /// The blocks of a `.tf.json` file.
    pub(crate) fn json_configuration(&mut self, file: &Value) -> Vec<Item> {
        let mut items = Vec::new();
        for (kind, value) in members(file) {
            let labels = match &**kind {
                "resource" | "data" | "ephemeral" => 2,
                "variable" | "output" | "module" | "provider" => 1,
                _ => 0,
            };
            self.json_blocks(kind, &[], labels, value, false, &mut items);
        }
        items
    }

    /// The entries of a `.tfvars.json` file.
    pub(crate) fn json_variables(&mut self, file: &Value) -> Vec<Item> {
        members(file)
            .map(|(name, value)| self.json_attribute(name, value, Strings::Plain))
            .collect()
    }

    fn json_blocks(
        &mut self,
        kind: &Rc<str>,
        labels: &[Rc<str>],
        wanted_labels: usize,
        value: &Value,
        in_azurerm: bool,
        items: &mut Vec<Item>,
    ) {
        for object in value.as_list().unwrap_or(std::slice::from_ref(value)) {
            if labels.len() < wanted_labels {
                for (label, inner) in members(object) {
                    let labels = [labels, std::slice::from_ref(label)].concat();
                    self.json_blocks(kind, &labels, wanted_labels, inner, in_azurerm, items);
                }
            } else if object.as_object().is_some() {
                let is_azurerm = matches!(&**kind, "resource" | "data" | "provider")
                    && labels.first().is_some_and(|label| label.starts_with("azurerm"));
                items.push(Item::Block(Block {
                    kind: kind.clone(),
                    labels: labels.to_vec(),
                    origin: self.json_origin(object),
                    items: self.json_body(kind, object, in_azurerm || is_azurerm),
                    extent: Extent::Closed,
                }));
            }
        }
    }

    fn json_body(&mut self, kind: &str, body: &Value, in_azurerm: bool) -> Vec<Item> {
        let mut items = Vec::new();
        for (name, value) in members(body) {
            let first = value.as_list().and_then(<[Value]>::first).unwrap_or(value);
            let is_block = first.as_object().is_some()
                && !matches!(kind, "locals" | "module")
                && (kind == "terraform"
                    || LANGUAGE_BLOCKS.contains(&&**name)
                    || in_azurerm && !AZURERM_MAPS.contains(&&**name));
            if is_block {
                let labels = usize::from(&**name == "dynamic");
                self.json_blocks(name, &[], labels, value, in_azurerm, &mut items);
                continue;
            }
            let strings = match (kind, &**name) {
                ("variable", "type") => Strings::Expressions,
                ("variable", _) => Strings::Plain,
                _ if holds_addresses(kind, name) => Strings::Plain,
                _ => Strings::Templates,
            };
            items.push(self.json_attribute(name, value, strings));
        }
        items
    }

    fn json_attribute(&mut self, name: &Rc<str>, value: &Value, strings: Strings) -> Item {
        let key = self.json_key(value);
        Item::Attribute(Attribute { name: name.clone(), key, value: self.json(value, strings) })
    }

    fn json(&mut self, value: &Value, strings: Strings) -> Expr {
        let span = self.json_origin(value).span;
        let kind = match &value.data {
            Data::String(text) => self.json_string(text, span, strings),
            Data::List(list) => {
                Kind::Tuple(list.items.iter().map(|item| self.json(item, strings)).collect())
            }
            Data::Object(object) => {
                let members = object.members.iter().map(|(key, member)| {
                    let span = self.json_key(member);
                    let kind = self.json_string(key, span, strings);
                    (Expr { span, syntax: kinds::JSON, kind }, self.json(member, strings))
                });
                Kind::Object(members.collect(), Extent::Closed)
            }
            other => Kind::Literal(Literal(other.clone())),
        };
        Expr { span, syntax: kinds::JSON, kind }
    }

    fn json_string(&mut self, text: &str, span: Span, strings: Strings) -> Kind {
        let mut inner = Lowering::within(span, text);
        let lowered = match strings {
            Strings::Expressions => {
                syntax::parse_expression(text).map(|parsed| inner.expression(&parsed))
            }
            Strings::Templates if text.contains("${") || text.contains("%{") => {
                syntax::parse_template(text).map(|parsed| inner.bare_template(&parsed))
            }
            _ => return string(text),
        };
        self.variables.append(&mut inner.variables);
        match lowered.map_or(Kind::Unread, |expression| expression.kind) {
            // The string itself stands for its one interpolation, and unlike it can be edited.
            Kind::Wrapped(only) => only.kind,
            kind => kind,
        }
    }

    fn json_origin(&self, value: &Value) -> Origin {
        value.origin.clone().unwrap_or_else(|| self.placed(None, Kind::Unread).origin())
    }

    fn json_key(&self, value: &Value) -> Span {
        let origin = self.json_origin(value);
        origin.key.unwrap_or(origin.span)
    }
}

/// The members of an object, without the comments that Terraform allows as `"//"`.
fn members(value: &Value) -> impl Iterator<Item = &(Rc<str>, Value)> {
    value.members().iter().filter(|(name, _)| &**name != "//")
}
