//! Turns the `count` or `for_each` of an extension into the loop of a block in one scale set.

use std::convert::Infallible;

use vmsslint_terraform::rewrite::expression::{bare, call, conditional, literal, mapped, operand};
use vmsslint_terraform::rewrite::{Item, Loop, replaced, substituted};

use super::owners::{Owner, negated};
use crate::Outcome;
use crate::module::Module;

const ITERATOR: &str = "extension";

/// How the extension's expressions read inside the scale set.
pub(super) struct Repeat {
    pub(super) repeat: Option<Loop>,
    /// What `count.index`, or `each.key` and `each.value`, become.
    names: Vec<(&'static str, &'static str, String)>,
}

/// The condition of a `count` that is a switch, such as `var.on ? 1 : 0`.
pub(super) fn switch(count: &str) -> Option<String> {
    match conditional(bare(count))? {
        [condition, "1", "0"] => Some(condition.into()),
        [condition, "0", "1"] => Some(negated(condition)),
        _ => None,
    }
}

/// Whether a block makes one instance at most.
pub(super) fn is_single(block: &Item) -> bool {
    let is_one = |count| count == "1" || switch(count).is_some();
    block.get("for_each").is_none() && block.value_of("count").is_none_or(is_one)
}

/// Where `for_each` goes over the instances of a resource, spells `each.value` by the instance.
/// Gives the conditions that an instance has to meet, and otherwise `None`.
pub(super) fn over_instances(module: &Module<'_>, block: &mut Item) -> Option<Vec<String>> {
    let all = bare(block.value_of("for_each")?);
    let (address, item, condition) = match (conditional(all), mapped(all)) {
        (Some([condition, all, "{}"]), _) => (all, None, Some(condition.to_owned())),
        (Some([condition, "{}", all]), _) => (all, None, Some(negated(condition))),
        (_, Some(it)) => {
            let names =
                [(it.key, "each.key".to_owned()), (it.value, format!("{}[each.key]", it.all))];
            let spelled = |text: &str| {
                let Ok(text) = replaced::<Infallible>(text, |segments| {
                    let name = segments[0].name.clone();
                    let with = names.iter().find(|(own, _)| **own == text[name.clone()]);
                    Ok(with.map(|(_, with)| (name, with.clone())))
                });
                text
            };
            (it.all, Some(operand(&spelled(it.item))), it.condition.map(spelled))
        }
        _ => (all, None, None),
    };
    (module.count(&format!("resource.{address}")) == 1).then_some(())?;
    let instance = item.unwrap_or_else(|| format!("{address}[each.key]"));
    let spell = |text: &str| Ok(substituted(text, "each", &[("value", &instance)]));
    block.rewrite::<()>(&spell).ok()?;
    Some(condition.into_iter().collect())
}

impl Repeat {
    /// `instances` is what [`over_instances`] gave.
    pub(super) fn new(
        extension: &Item,
        instances: Option<&[String]>,
        owner: &Owner,
        set: &Item,
    ) -> Outcome<Self> {
        let [count, each] = ["count", "for_each"].map(|name| extension.value_of(name).map(bare));
        let [own_count, own_each] = ["count", "for_each"].map(|name| set.value_of(name).map(bare));
        let own_index = if own_count.is_some() { "count.index" } else { "each.key" };
        let is_paired = owner.index.as_deref() == Some(own_index);
        let counts_instances = |count: &str| {
            let lengths =
                ["", "[*].id", ".*.id"].map(|it| format!("length({}{it})", owner.address));
            Some(count) == own_count || lengths.iter().any(|length| length == count)
        };

        let (mut names, mut conditions, mut all) = (Vec::new(), owner.conditions.clone(), None);
        let mut is_matched = is_single(set) || is_paired;
        match (count, each) {
            _ if instances.is_some() && is_paired => {
                conditions.extend_from_slice(instances.unwrap_or(&[]))
            }
            _ if instances.is_some() => return Err("it is repeated over another resource".into()),
            (Some(count), _) if counts_instances(count) && is_matched => {}
            (_, Some(_)) if each == own_each && is_paired => {}
            (Some(count), _) if is_paired => {
                let switch = switch(count).filter(|_| is_single(set));
                conditions
                    .push(switch.unwrap_or_else(|| format!("count.index < {}", operand(count))));
            }
            (Some(count), _) if count == "1" || switch(count).is_some() => {
                conditions.splice(0..0, switch(count));
                names.push(("count", "index", "0".to_owned()));
            }
            (Some(count), _) => {
                all = Some(call("range", &[count]));
                names.push(("count", "index", format!("{ITERATOR}.value")));
            }
            (_, Some(each)) => {
                all = Some(each.to_owned());
                names.extend(["key", "value"].map(|it| ("each", it, format!("{ITERATOR}.{it}"))));
                is_matched = is_single(set);
            }
            (None, None) => {}
        }

        // In the filter of the loop, its own names stand for those of the block's iterator.
        let this = Self { repeat: None, names };
        let in_filter = |text: &str| {
            substituted(&this.spelled(text), ITERATOR, &[("key", "key"), ("value", "value")])
        };
        let own_switch = own_count.and_then(switch);
        conditions.retain(|condition| Some(condition) != own_switch.as_ref());
        conditions.dedup();
        let mut tests: Vec<_> = conditions.iter().map(|condition| in_filter(condition)).collect();
        if !is_matched {
            let index =
                owner.index.as_deref().ok_or("it does not name one instance by an index")?;
            let is_typed = match own_count {
                Some(_) => index == "count.index" || index.bytes().all(|b| b.is_ascii_digit()),
                None => index == "each.key" || (index.starts_with('"') && literal(index).is_some()),
            };
            let convert = if own_count.is_some() { "tonumber" } else { "tostring" };
            let index = in_filter(index);
            let index = if is_typed { index } else { call(convert, &[&index]) };
            tests.push(format!("{own_index} == {index}"));
        }
        let test = match &tests[..] {
            [] => None,
            [only] if conditional(only).is_none() => Some(only.clone()),
            tests => Some(tests.iter().map(|it| operand(it)).collect::<Vec<_>>().join(" && ")),
        };
        let mut holder = Item { name: ITERATOR.into(), ..Item::default() };
        holder.repeat = all.map(|for_each| Loop { for_each, iterator: ITERATOR.into() });
        test.inspect(|test| holder.only_if(test));
        Ok(Self { repeat: holder.repeat, ..this })
    }

    /// An expression of the extension, as it has to be written in the block.
    pub(super) fn spelled(&self, text: &str) -> String {
        let spell = |text: String, (root, member, with): &(&str, &str, String)| {
            substituted(&text, root, &[(member, with)])
        };
        self.names.iter().fold(text.to_owned(), spell)
    }
}
