//! The functions that take a lambda.

use std::rc::Rc;

use vmsslint_source::{Cause, Marks, Span, Unknown, Value};

use super::Run;
use crate::values::{boolean, defaulted, grouped, is_closed, items, number};

/// It takes as many of the arguments as it has names for.
pub type Lambda<'a> = Box<dyn Fn(&[&Value]) -> Value + 'a>;

/// Whether a function, named in lower case, takes a lambda.
pub fn takes_lambda(name: &str) -> bool {
    matches!(name, "filter" | "map" | "reduce" | "sort" | "toobject" | "groupby" | "mapvalues")
}

impl Run<'_> {
    /// Calls a function that [`takes_lambda`]. `values` are its other arguments.
    pub fn higher_order(
        &self,
        name: &str,
        values: &[Value],
        lambdas: &[Lambda<'_>],
        place: Option<Span>,
    ) -> Value {
        let size = values.first().map_or(0, |first| first.children().size_hint().0);
        let result = match self.spend(size) && values.iter().all(|it| self.may_hash(it)) {
            true => apply(self, name, values, lambdas),
            false => Some(self.give_up(place)),
        };
        let marks = values.iter().fold(Marks::NONE, |marks, value| marks | value.all_marks());
        match result {
            Some(result) => result.marked(values.first().map_or(marks, |it| defaulted(it.marks))),
            None => Value::from(self.unknown_result(name, values)).marked(marks),
        }
    }

    /// What a lambda captures is not tracked, so its unknown result equals no other.
    fn unknown_result(&self, name: &str, values: &[Value]) -> Unknown {
        match values.iter().find_map(Value::first_unknown) {
            Some(first) => self.stranger(&first.needs, first.cause),
            None => self.stranger(&format!("the result of {name}()"), Cause::Unevaluated),
        }
    }
}

fn each(lambda: &Lambda<'_>, items: &[Value]) -> Vec<Value> {
    items.iter().zip(0..).map(|(item, index)| lambda(&[item, &number(index)])).collect()
}

fn apply(run: &Run<'_>, name: &str, values: &[Value], lambdas: &[Lambda<'_>]) -> Option<Value> {
    let (source, lambda) = (values.first()?, lambdas.first()?);
    if name == "mapvalues" {
        let map = |(key, value): &(Rc<str>, Value)| {
            (key.clone(), lambda(&[&value.clone().marked(source.marks)]))
        };
        return is_closed(source)
            .then(|| Value::object(source.members().iter().map(map).collect()));
    }
    let Some(items) = items(source) else {
        return (name == "map").then(|| map_unknown(run, source, lambda));
    };
    match name {
        "map" => Some(Value::list(each(lambda, &items))),
        "filter" => filter(run, items, lambda),
        "reduce" => {
            let step = |sum, (item, index)| lambda(&[&sum, item, &number(index)]);
            Some(items.iter().zip(0..).fold(values.get(1)?.clone(), step))
        }
        "sort" => sort(items, lambda).map(Value::list),
        "groupby" => {
            let groups = group(each(lambda, &items), items)?.into_iter();
            Some(Value::object(groups.map(|(key, group)| (key, Value::list(group))).collect()))
        }
        _ => {
            let keys = each(lambda, &items);
            let values = lambdas.get(1).map(|value| each(value, &items)).unwrap_or(items);
            let only = |(key, mut group): (_, Vec<_>)| {
                Some((key, group.pop().filter(|_| group.is_empty())?))
            };
            Some(Value::object(group(keys, values)?.into_iter().map(only).collect::<Option<_>>()?))
        }
    }
}

fn map_unknown(run: &Run<'_>, source: &Value, lambda: &Lambda<'_>) -> Value {
    let any = || Value::from(run.unknown_result("map", std::slice::from_ref(source)));
    let item = lambda(&[&any().marked(source.all_marks()), &any()]);
    Value::list(vec![run.repeated(item, source)])
}

fn filter(run: &Run<'_>, items: Vec<Value>, lambda: &Lambda<'_>) -> Option<Value> {
    let mut marks = Marks::NONE;
    let mut kept = Vec::new();
    for (verdict, item) in each(lambda, &items).iter().zip(items) {
        marks |= defaulted(verdict.marks);
        match boolean(verdict) {
            Some(keep) => kept.extend(keep.then_some(item)),
            None if verdict.is_known() => return None,
            None => kept.push(run.repeated(item, verdict)),
        }
    }
    Some(Value::list(kept).marked(marks))
}

/// A merge sort, because the standard one may panic on an order that is not total.
fn sort(mut items: Vec<Value>, before: &Lambda<'_>) -> Option<Vec<Value>> {
    if items.len() < 2 {
        return Some(items);
    }
    let mut right = sort(items.split_off(items.len() / 2), before)?.into_iter().peekable();
    let mut sorted = Vec::new();
    for left in sort(items, before)? {
        while let Some(next) = right.peek()
            && boolean(&before(&[next, &left]))?
        {
            sorted.extend(right.next());
        }
        sorted.push(left);
    }
    sorted.extend(right);
    Some(sorted)
}

fn group(keys: Vec<Value>, values: Vec<Value>) -> Option<Vec<(Rc<str>, Vec<Value>)>> {
    let names = keys.iter().map(|key| key.as_str().filter(|_| !key.marks.sensitive).map(Rc::from));
    Some(grouped(names.collect::<Option<Vec<_>>>()?.into_iter().zip(values)))
}
