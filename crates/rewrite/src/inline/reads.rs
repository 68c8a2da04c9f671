//! Frees an expression from the scale set, which cannot read itself or what waits for it.

use std::ops::Range;

use vmsslint_terraform::rewrite::expression::{call, for_each, in_place, operand};
use vmsslint_terraform::rewrite::{
    Item, Loop, Segment, address, parse_block, replaced, traversals,
};

use super::owners::index;
use super::repeat::is_single;
use crate::Outcome;
use crate::field::quoted;
use crate::module::Module;

/// Each step may double the text, and a circle of locals has no end.
const DEEPEST: usize = 8;
const LONGEST: usize = 1 << 16;

/// The inside of one scale set block.
pub(super) struct Inside<'i, 'a> {
    pub(super) module: &'i Module<'a>,
    /// All the scale sets that take an extension.
    pub(super) sets: &'i [String],
    pub(super) address: &'i str,
    pub(super) block: &'i Item,
    /// The expressions that pick the instance which the block is making.
    pub(super) own: Vec<String>,
}

impl Inside<'_, '_> {
    /// The expression with each such reference replaced by what is written there.
    pub(super) fn freed(&self, text: &str) -> Outcome<String> {
        self.freed_within(text, DEEPEST)
    }

    fn freed_within(&self, text: &str, depth: usize) -> Outcome<String> {
        let mut length = text.len();
        replaced(text, |segments| {
            let found = self.replacement(text, segments, depth)?;
            length += found.as_ref().map_or(0, |(_, with)| with.len());
            if length > LONGEST.max(2 * text.len()) {
                return Err("too much of it is computed from the scale set".to_owned());
            }
            Ok(found.map(|(range, with)| in_place(text, range, &with)))
        })
    }

    fn replacement(
        &self,
        text: &str,
        segments: &[Segment],
        depth: usize,
    ) -> Outcome<Option<(Range<usize>, String)>> {
        if let Some(found) = self.of_all_instances(text, &segments[0]) {
            return Ok(Some(found));
        }
        let Some((address, path)) = address(text, segments) else { return Ok(None) };
        if !self.module.reads(&address, self.sets) {
            return Ok(None);
        }
        let (start, label) = (segments[0].name.start, &segments[segments.len() - path.len() - 1]);
        let late = || {
            let read = quoted(&text[start..segments[segments.len() - 1].name.end]);
            format!("it reads {read}, which is known only once the scale set exists")
        };
        let depth = depth.checked_sub(1).ok_or_else(late)?;
        let declared = self.module.declaration(&address).ok_or_else(late)?;
        if address.starts_with("local.") {
            // A local may be another name for the resource, whose attribute then follows.
            let is_alias = operand(&declared) == declared && !declared.ends_with([')', '}', '"']);
            let end =
                if is_alias { segments[segments.len() - 1].indices.end } else { label.name.end };
            let whole = declared + &text[label.name.end..end];
            return Ok(Some((start..end, self.freed_within(&whole, depth)?)));
        }
        let indices = &text[label.indices.clone()];
        let picked = index(indices);
        let is_own = is_single(self.block) || self.own.iter().any(|own| Some(&**own) == picked);
        if address == self.address && is_own {
            let default = || match path {
                [only] if text[only.name.clone()] == *"computer_name_prefix" => {
                    Some((self.block.value_of("name")?, only.name.end))
                }
                _ => None,
            };
            let (value, end) = written(self.block, text, path).or_else(default).ok_or_else(late)?;
            let is_splat = picked.is_none() && !indices.is_empty();
            return Ok(Some((
                start..end,
                if is_splat { format!("[{value}]") } else { value.into() },
            )));
        }
        let block = parse_block(&declared).filter(|block| block.name != "module");
        let found = block.as_ref().and_then(|block| written(block, text, path));
        let is_same_for_all =
            |(value, _): &(&str, _)| !is_repeated(value) && !indices.contains('*');
        let (value, end) = found.filter(is_same_for_all).ok_or_else(late)?;
        Ok(Some((start..end, self.freed_within(value, depth)?)))
    }

    /// `length` and `keys` of the scale set's instances.
    fn of_all_instances(&self, text: &str, function: &Segment) -> Option<(Range<usize>, String)> {
        let argument = format!("({})", self.address);
        text[function.name.end..].starts_with(&argument).then_some(())?;
        let (count, each) = (self.block.value_of("count"), self.block.value_of("for_each"));
        let with = match &text[function.name.clone()] {
            "length" => count.map(Into::into).or(each.map(|all| call("length", &[all])))?,
            "keys" => for_each(&Loop { for_each: each?.into(), iterator: "set".into() }, "set.key"),
            _ => return None,
        };
        Some((function.name.start..function.name.end + argument.len(), with))
    }
}

/// The expression at a path of a block, and where in `text` the path to it ends.
pub(super) fn written<'b>(
    block: &'b Item,
    text: &str,
    path: &[Segment],
) -> Option<(&'b str, usize)> {
    let (first, rest) = path.split_first()?;
    let named = || block.items.iter().filter(|item| item.name == text[first.name.clone()]);
    if let Some(value) = &named().next()?.value {
        return Some((value, first.name.end));
    }
    let at = index(&text[first.indices.clone()])?.parse().ok()?;
    named().all(|item| item.repeat.is_none()).then(|| written(named().nth(at)?, text, rest))?
}

/// Whether an expression reads `count` or `each`.
pub(super) fn is_repeated(text: &str) -> bool {
    let reads_loop =
        |it: &Vec<Segment>| it.len() > 1 && ["count", "each"].contains(&&text[it[0].name.clone()]);
    traversals(text).iter().any(reads_loop)
}
