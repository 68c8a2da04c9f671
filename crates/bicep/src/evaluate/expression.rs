//! Literals, operators, loops and selections.

use std::rc::Rc;

use vmsslint_arm::evaluate::LONGEST_LOOP;
use vmsslint_arm::functions::Outcome;
use vmsslint_arm::values::{
    Members, boolean, concatenated, counted, defaulted, in_place_of, number, span,
};
use vmsslint_source::{Budget, Cause, Data, Extent, LEFT_OUT, Marks, Span, Unknown, Value, json};

use super::{Context, origin};
use crate::syntax::{Kind, Node};

impl Context<'_> {
    /// The value of an expression. Its origin is the expression's own place.
    pub(super) fn value(self, node: &Node) -> Value {
        let (place, level) = (origin(node.span), self.run.descend());
        let value = match level.as_ref().map(|_| self.outcome(node)) {
            Some(Outcome::Computed(value)) if Budget::admits(&value) => value.at(place),
            Some(Outcome::HandedOn(value)) if Budget::admits(&value) => self.handed_on(value, node),
            _ => self.run.give_up(Some(node.span)).at(place),
        };
        if !matches!(node.kind, Kind::Literal(_) | Kind::Object(_) | Kind::List) {
            self.run.offer_to_probe(Some(node.span), &value);
        }
        value
    }

    fn outcome(self, node: &Node) -> Outcome {
        Outcome::Computed(match &node.kind {
            Kind::Literal(data) => data.clone().into(),
            Kind::Text => self.interpolated(node),
            Kind::List => self.list(node),
            Kind::Object(extent) => self.object(node, *extent),
            Kind::For(names) => self.repetition(names, node),
            Kind::Name(_) | Kind::Child(_) => return Outcome::HandedOn(self.named(node)),
            Kind::Same => return Outcome::HandedOn(self.value(&node.parts[0])),
            Kind::Select { is_safe, from_end } => return self.select(node, *is_safe, *from_end),
            Kind::Operator("if") => return self.choose(node),
            Kind::Operator(name) => return self.apply(name, &self.values(&node.parts), node.span),
            Kind::Call(name) => return self.call(name, node),
            Kind::Method(name) => return self.method(name, node),
            _ => self.run.stranger(LEFT_OUT, Cause::Unread).into(),
        })
    }

    pub(super) fn values(self, nodes: &[Node]) -> Vec<Value> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn interpolated(self, node: &Node) -> Value {
        let pieces = self.values(&node.parts);
        let weight = pieces.iter().map(Value::weight).fold(0, usize::saturating_add);
        if !self.run.spend(weight / Budget::BYTES_PER_STEP) {
            return self.run.give_up(Some(node.span));
        }
        let text = concatenated(&pieces);
        let text = text.unwrap_or_else(|| Unknown::derived("format()", &pieces).not_null().into());
        text.marked(pieces.iter().fold(Marks::NONE, |all, it| all | it.all_marks()))
    }

    fn list(self, node: &Node) -> Value {
        let is_spread = |it: &Node| matches!(it.kind, Kind::Spread);
        if !node.parts.iter().any(is_spread) {
            return Value::list(self.values(&node.parts));
        }
        let part = |it: &Node| match is_spread(it) {
            true => Some(self.value(&it.parts[0])).filter(|it| !it.is_null()),
            false => Some(Value::list(vec![self.value(it)])),
        };
        let lists = node.parts.iter().filter_map(part).chain([Value::list(Vec::new())]);
        self.computed("concat", &lists.collect::<Vec<_>>(), node.span)
    }

    fn object(self, node: &Node, extent: Extent) -> Value {
        let finish = |mut members: Members, extent| {
            json::keep_last_of_each_key(&mut members);
            Value::object_of_extent(members, extent)
        };
        let (mut layers, mut own) = (Vec::new(), Members::new());
        for part in &node.parts {
            match part.kind {
                Kind::Spread => {
                    layers.push(finish(std::mem::take(&mut own), Extent::Closed));
                    layers.push(self.value(&part.parts[0]));
                }
                _ => own.push(self.member(part)),
            }
        }
        if layers.is_empty() {
            return finish(own, extent);
        }
        layers.push(finish(own, Extent::Closed));
        let marks = layers.iter().fold(Marks::NONE, |all, it| all | defaulted(it.marks));
        let merged = self.computed("shallowmerge", &[Value::list(layers)], node.span).marked(marks);
        match merged.as_object().filter(|it| it.extent < extent) {
            Some(_) => in_place_of(&merged, finish(merged.members().to_vec(), extent)),
            None => merged,
        }
    }

    /// A key that is not known is spelled as symbolic text, and a secret one is not spelled.
    pub(super) fn member(self, member: &Node) -> (Rc<str>, Value) {
        let (key, mut value) = (&member.parts[0], self.value(&member.parts[1]));
        value.origin = value.origin.map(|it| it.with_key(key.span));
        if let Kind::Literal(Data::String(name)) = &key.kind {
            return (name.clone(), value);
        }
        let computed = Some(self.value(key)).filter(|it| !it.marks.sensitive);
        (computed.and_then(|it| it.symbolic()).map_or(self.text(key.span).into(), Rc::from), value)
    }

    fn repetition(self, names: &[Rc<str>], node: &Node) -> Value {
        let source = self.value(&node.parts[0]);
        let item = |index: &Value| {
            let item = self.item(&source, index);
            self.bind(names, &[&item, index], &|it| it.value(&node.parts[1]))
        };
        let items = match self.iterations(&source, node.span) {
            Some(count) => (0..count).map(|index| item(&number(index))).collect(),
            None => vec![self.run.repeated(item(&self.any_index(&source, names)), &source)],
        };
        Value::list(items).marked(defaulted(source.marks))
    }

    /// How often a loop runs, if that is known and within the limits.
    pub(super) fn iterations(self, source: &Value, place: Span) -> Option<i64> {
        let count = match source.is_null() {
            true => 0,
            false => counted(source)?.len(),
        };
        if count as i64 > LONGEST_LOOP || !self.run.spend(count) {
            self.run.give_up(Some(place));
            return None;
        }
        Some(count as i64)
    }

    /// The index of a loop that is evaluated once for all its iterations.
    pub(super) fn any_index(self, source: &Value, names: &[Rc<str>]) -> Value {
        match self.run.may_hash(source) {
            true => Unknown::derived("the loop's index", [source]).scoped(names).not_null().into(),
            false => self.run.give_up(None),
        }
    }

    pub(super) fn item(self, from: &Value, key: &Value) -> Value {
        self.run.select(from, key, span(key))
    }

    fn select(self, node: &Node, is_safe: bool, from_end: bool) -> Outcome {
        if !from_end && let Some(value) = self.of_symbol(node, is_safe) {
            return value;
        }
        let operands = self.values(&node.parts);
        let function = match (is_safe, from_end) {
            (false, false) => return Outcome::HandedOn(self.item(&operands[0], &operands[1])),
            (true, false) => "tryget",
            (false, true) => "indexfromend",
            (true, true) => "tryindexfromend",
        };
        self.apply(function, &operands, node.span)
    }

    fn choose(self, node: &Node) -> Outcome {
        let condition = self.value(&node.parts[0]);
        match boolean(&condition) {
            Some(holds) => {
                let value = self.value(&node.parts[if holds { 1 } else { 2 }]);
                Outcome::HandedOn(value.marked(defaulted(condition.marks)))
            }
            None => {
                let branches = [self.value(&node.parts[1]), self.value(&node.parts[2])];
                Outcome::Computed(self.run.either(&condition, branches, Some(node.span)))
            }
        }
    }
}
