//! Lowers an azurerm resource to the request that the provider sends, defaults included.

use vmsslint_source::json::Decode;
use vmsslint_source::{Cause, Data, Encoding, Extent, LEFT_OUT, Unknown, Value};

use super::row::{Attribute, Conversion, Kind, Literal, Row};
use super::tree::Branch;
use crate::provider::Version;

/// `unshown` is what stands for everything that a body does not show, if that is not absent.
pub fn lower_azurerm(
    decode: Decode<'_>,
    rows: &[Row],
    body: &Value,
    release: Version,
    unshown: Option<Unknown>,
) -> Value {
    let left_out = Unknown::named(LEFT_OUT, Cause::Unread);
    let lowering = Lowering {
        decode,
        root: body,
        release,
        shows_all: unshown.is_none(),
        unshown: unshown.unwrap_or(left_out).into(),
    };
    lowering.object(rows, body)
}

struct Lowering<'a> {
    decode: Decode<'a>,
    root: &'a Value,
    release: Version,
    shows_all: bool,
    unshown: Value,
}

impl Lowering<'_> {
    fn object(&self, rows: &[Row], body: &Value) -> Value {
        if body.as_object().is_none() {
            return body.clone();
        }
        let mut branch = Branch::default();
        branch.made_from(body);
        self.fill(&mut branch, rows, body);
        branch.finish().unwrap_or(Value::NULL)
    }

    /// `body` is an object, or the null or unknown that stands in a block's place.
    fn fill(&self, branch: &mut Branch, rows: &[Row], body: &Value) {
        for row in rows {
            let written = self.member(body, row.terraform);
            match &row.kind {
                Kind::Attribute(attribute) => {
                    if let Some(value) = self.attribute(attribute, body, written) {
                        branch.at(row.arm).put(value);
                    }
                }
                Kind::Block(rows) => {
                    if let Some(written) = written {
                        self.block(branch.at(row.arm), row, rows, written);
                    }
                }
                Kind::Blocks(rows) => {
                    if let Some(written) = written {
                        branch.at(row.arm).put(self.blocks(rows, body, written));
                    }
                }
                Kind::Within(rows) if row.terraform.is_empty() => {
                    self.fill(branch.at(row.arm), rows, body);
                }
                Kind::Within(rows) => match written.map(first_block) {
                    Some(guard) if guard.is_null() || is_empty_list(guard) => {}
                    Some(guard) if may_be_no_block(guard) => branch.at(row.arm).put(guard.clone()),
                    Some(_) => self.fill(branch.at(row.arm), rows, body),
                    None => {}
                },
                Kind::Constant(literal) if body.as_object().is_some() => {
                    branch.at(row.arm).put(self.literal(*literal));
                }
                Kind::Constant(_) => branch.at(row.arm).put(body.clone()),
                Kind::Computed(compute) => {
                    let unshown = written.filter(|value| std::ptr::eq(*value, &self.unshown));
                    if let Some(value) = compute(body).or_else(|| unshown.cloned()) {
                        branch.at(row.arm).put(value);
                    }
                }
            }
        }
    }

    fn member<'v>(&'v self, body: &'v Value, name: &str) -> Option<&'v Value> {
        let Some(object) = body.as_object() else { return Some(body) };
        let complete = self.shows_all && object.extent != Extent::Partial;
        body.get(name).or((!complete).then_some(&self.unshown))
    }

    fn attribute(&self, row: &Attribute, body: &Value, written: Option<&Value>) -> Option<Value> {
        if body.as_object().is_none() {
            return Some(body.clone());
        }
        let alias = row.alias.and_then(|alias| body.get(alias)).filter(|value| !value.is_null());
        let written = alias.or(written);
        let default = row.default.filter(|(_, since)| self.release >= *since);
        let value = match (written, default) {
            (Some(value), _) if !value.is_null() => value,
            (_, Some((literal, _))) => {
                let marks = written.map(|null| null.marks).unwrap_or_default();
                &self.literal(literal).marked(marks)
            }
            (null, None) => return null.cloned(),
        };
        self.convert(row.conversion, value)
    }

    fn convert(&self, conversion: Conversion, value: &Value) -> Option<Value> {
        let replaced = |with: Value| Value { data: with.data, ..value.clone() };
        let flag = value.as_bool().or_else(|| value.as_str()?.parse().ok());
        Some(match (conversion, flag, value.as_list()) {
            (Conversion::Negated, Some(flag), _) => replaced((!flag).into()),
            (Conversion::Words(yes, no), Some(flag), _) => {
                replaced(if flag { yes } else { no }.into())
            }
            (Conversion::Objects(key), _, Some(items)) => {
                replaced(Value::list(items.iter().map(|item| wrapped(key, item)).collect()))
            }
            (Conversion::Listed, ..) => replaced(Value::list(vec![value.clone()])),
            (Conversion::Json, ..) => self.decoded(value),
            (Conversion::Base64, ..) if !is_blank(value) => {
                let nullable = value.as_unknown().is_some_and(|unknown| unknown.nullable);
                let encoded = Unknown { nullable, ..Unknown::derived("base64encode", [value]) };
                replaced(encoded.into()).encoding(Encoding::Base64, value.clone())
            }
            (Conversion::When(applies), ..) if !applies(value) => return None,
            (Conversion::With(change), ..) => replaced(change(value)),
            _ => value.clone(),
        })
    }

    /// The data in a string of JSON, placed at the attribute and leading to where it is written.
    fn decoded(&self, text: &Value) -> Value {
        let is_text = matches!(text.data, Data::String(_) | Data::Unknown(_));
        let decoded = is_text.then(|| (self.decode)(text).ok());
        let unreadable = || Unknown::derived("valid JSON", [text]).not_null().into();
        let data = decoded.flatten().unwrap_or_else(unreadable).marked(text.marks);
        match text.origin.clone() {
            Some(origin) => data.through(vmsslint_source::Hop::Branch, origin),
            None => data,
        }
    }

    fn block(&self, branch: &mut Branch, row: &Row, rows: &[Row], written: &Value) {
        let block = first_block(written).clone().marked(written.marks);
        if block.as_object().is_some() {
            if !row.arm.is_empty() {
                branch.made_from(&block);
            }
            return self.fill(branch, rows, &block);
        }
        // Even a block that is not there leaves its marks: its absence may rest on a default.
        let stand_in = match block.as_unknown() {
            Some(_) => block,
            None if block.marks.defaulted => Value::NULL.marked(block.marks),
            None => return,
        };
        if row.arm.is_empty() { self.fill(branch, rows, &stand_in) } else { branch.put(stand_in) }
    }

    fn blocks(&self, rows: &[Row], body: &Value, written: &Value) -> Value {
        let blocks = match &written.data {
            Data::List(list) => &list.items,
            Data::Object(_) => std::slice::from_ref(written),
            _ => return written.clone(),
        };
        let mut items: Vec<_> = blocks.iter().map(|block| self.object(rows, block)).collect();
        if body.as_object().is_some_and(|object| object.extent == Extent::Partial) {
            items.push(self.unshown.clone());
        }
        Value::list(items).marked(written.marks)
    }

    fn literal(&self, literal: Literal) -> Value {
        match literal {
            Literal::Flag(flag) => flag.into(),
            Literal::Number(number) => number.into(),
            Literal::Text(text) => text.into(),
            Literal::Root(name) => {
                let value = self.member(self.root, name).cloned().unwrap_or(Value::NULL);
                Value { origin: None, ..value }
            }
        }
    }
}

/// The first of a list of blocks; anything else as it is.
pub(super) fn first_block(blocks: &Value) -> &Value {
    blocks.as_list().and_then(<[Value]>::first).unwrap_or(blocks)
}

fn may_be_no_block(value: &Value) -> bool {
    let repeated = |unknown: &Unknown| matches!(unknown.shape, vmsslint_source::Shape::Repeated(_));
    value.as_unknown().is_some_and(repeated)
}

fn is_empty_list(value: &Value) -> bool {
    value.as_list().is_some_and(<[Value]>::is_empty)
}

fn is_blank(value: &Value) -> bool {
    value.as_str() == Some("")
}

/// A list's item as the one member of an object that is written at the same place.
fn wrapped(key: &'static str, item: &Value) -> Value {
    if may_be_no_block(item) {
        return item.clone();
    }
    Value { origin: item.origin.clone(), ..Value::object(vec![(key.into(), item.clone())]) }
}
