//! Values, with their origins and their unknown parts. Each of the three can hold the others.

pub(crate) mod joiner;
pub(crate) mod origin;
pub(crate) mod unknown;

use std::ops::{BitOr, BitOrAssign};
use std::rc::Rc;

use self::unknown::hash;
use crate::{Origin, Part, Shape, Unknown};

/// JSON-like data of which any part may be unknown or sensitive. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Value {
    pub data: Data,
    /// `None` for a value that is written nowhere, such as a default of the provider.
    pub origin: Option<Origin>,
    /// The marks of a list or object hold for everything in it.
    pub marks: Marks,
    /// For a string made by an encoding function, known or not: what was encoded.
    pub encodes: Option<Rc<Encoded>>,
}

#[derive(Clone, Debug)]
pub enum Data {
    Null,
    Bool(bool),
    Number(f64),
    String(Rc<str>),
    List(Rc<List>),
    Object(Rc<Object>),
    Unknown(Rc<Unknown>),
}

/// Facts that follow a value into everything computed from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A secret: never to be shown.
    pub sensitive: bool,
    /// Rests on the default of a variable or parameter that a caller could override.
    pub defaulted: bool,
}

#[derive(Debug)]
pub struct Encoded {
    pub encoding: Encoding,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Json,
    Base64,
    /// Compressed and then base64, so its length does not follow from the content's.
    GzipBase64,
}

#[derive(Clone, Debug)]
pub struct List {
    pub items: Vec<Value>,
    /// Whether this is a Terraform set, whose items are their own keys.
    pub is_set: bool,
    is_typed: bool,
    summary: Summary,
}

#[derive(Clone, Debug)]
pub struct Object {
    /// In written order, with no key twice.
    pub members: Vec<(Rc<str>, Value)>,
    pub extent: Extent,
    is_typed: bool,
    summary: Summary,
}

/// How much of an object the text shows, and so what a missing member means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Extent {
    /// All of it: what it lacks is absent.
    #[default]
    Closed,
    /// It lacks only its last brace: what it lacks is probably absent.
    Unclosed,
    /// It is headless, elided or broken inside: what it lacks is unknown.
    Partial,
}

/// Totals over everything inside a value, kept so that asking for them costs nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    weight: usize,
    depth: usize,
    marks: Marks,
    has_unknown: bool,
}

/// What one value weighs, apart from its text and its content.
const NODE_WEIGHT: usize = 16;

impl Summary {
    fn of<'a>(values: impl Iterator<Item = &'a Value>) -> Self {
        values.map(Value::summary).fold(Self::default(), |total, next| Self {
            weight: total.weight.saturating_add(next.weight),
            depth: total.depth.max(next.depth + 1),
            marks: total.marks | next.marks,
            has_unknown: total.has_unknown || next.has_unknown,
        })
    }
}

impl Value {
    pub const NULL: Value =
        Value { data: Data::Null, origin: None, marks: Marks::NONE, encodes: None };

    pub fn list(items: Vec<Value>) -> Self {
        let summary = Summary::of(items.iter());
        Data::List(Rc::new(List { items, is_set: false, is_typed: false, summary })).into()
    }

    /// A Terraform set. The caller orders the items and removes repeats.
    pub fn set(items: Vec<Value>) -> Self {
        let summary = Summary::of(items.iter());
        Data::List(Rc::new(List { items, is_set: true, is_typed: true, summary })).into()
    }

    pub fn object(members: Vec<(Rc<str>, Value)>) -> Self {
        Self::object_of_extent(members, Extent::Closed)
    }

    pub fn object_of_extent(members: Vec<(Rc<str>, Value)>, extent: Extent) -> Self {
        let mut summary = Summary::of(members.iter().map(|(_, value)| value));
        let keys: usize = members.iter().map(|(key, _)| key.len()).sum();
        summary.weight = summary.weight.saturating_add(keys);
        Data::Object(Rc::new(Object { members, extent, is_typed: false, summary })).into()
    }

    /// This tuple or object as a Terraform list or map, whose elements are all of one type.
    pub fn typed(mut self) -> Self {
        match &mut self.data {
            Data::List(list) if !list.is_typed => Rc::make_mut(list).is_typed = true,
            Data::Object(object) if !object.is_typed => Rc::make_mut(object).is_typed = true,
            _ => {}
        }
        self
    }

    /// Whether this is a Terraform list, set or map.
    pub fn is_typed(&self) -> bool {
        match &self.data {
            Data::List(list) => list.is_typed,
            Data::Object(object) => object.is_typed,
            _ => false,
        }
    }

    pub fn at(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// This value as handed on by the expression that is written at `origin`.
    pub fn through(mut self, hop: crate::Hop, origin: Origin) -> Self {
        self.origin = Some(match self.origin.take() {
            Some(source) => origin.through(hop, source),
            None => origin,
        });
        self
    }

    /// This value, just handed on [`through`](Self::through) a parameter that has these
    /// [limits](crate::Via::limits).
    pub fn among(mut self, limits: Option<&Value>) -> Self {
        let via = self.origin.as_mut().and_then(|origin| origin.via.as_mut());
        if let Some(via) = via.and_then(Rc::get_mut) {
            via.limits = limits.cloned().map(Box::new);
        }
        self
    }

    pub fn marked(self, marks: Marks) -> Self {
        Self { marks: self.marks | marks, ..self }
    }

    /// This string as the encoding of `value`.
    pub fn encoding(self, encoding: Encoding, value: Value) -> Self {
        Self { encodes: Some(Rc::new(Encoded { encoding, value })), ..self }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn may_be_null(&self) -> bool {
        self.is_null() || self.as_unknown().is_some_and(|unknown| unknown.nullable)
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(flag) = self.data { Some(flag) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Data::Number(number) = self.data { Some(number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::String(text) = &self.data { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Data::List(list) = &self.data { Some(&list.items) } else { None }
    }

    pub fn as_object(&self) -> Option<&Object> {
        if let Data::Object(object) = &self.data { Some(object) } else { None }
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Data::Unknown(unknown) = &self.data { Some(unknown) } else { None }
    }

    /// The members of an object, and none of anything else.
    pub fn members(&self) -> &[(Rc<str>, Value)] {
        self.as_object().map_or(&[], |object| &object.members)
    }

    /// The items of a list, or the values of an object.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        let items = self.as_list().unwrap_or_default();
        items.iter().chain(self.members().iter().map(|(_, value)| value))
    }

    /// A plain list or object at the same place, with each child changed. Any other value is kept.
    pub fn with_children(&self, change: &mut dyn FnMut(&Value) -> Value) -> Value {
        let changed = match &self.data {
            Data::List(list) => Value::list(list.items.iter().map(change).collect()),
            Data::Object(object) => {
                let members = object.members.iter().map(|(key, it)| (key.clone(), change(it)));
                Value::object_of_extent(members.collect(), object.extent)
            }
            _ => return self.clone(),
        };
        Value { data: changed.data, ..self.clone() }
    }

    /// The member with exactly this key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.members().iter().find(|(name, _)| &**name == key).map(|(_, value)| value)
    }

    /// The member with this key in any letter case.
    pub fn get_ignoring_case(&self, key: &str) -> Option<&Value> {
        self.members().iter().find(|(name, _)| is_same_name(name, key)).map(|(_, value)| value)
    }

    /// Whether nothing in it is unknown.
    pub fn is_known(&self) -> bool {
        !self.summary().has_unknown
    }

    pub fn first_unknown(&self) -> Option<&Unknown> {
        match &self.data {
            Data::Unknown(unknown) => Some(unknown),
            _ if self.is_known() => None,
            _ => self.children().find_map(Value::first_unknown),
        }
    }

    /// The marks of this value and of everything in it.
    pub fn all_marks(&self) -> Marks {
        self.summary().marks
    }

    /// About how many bytes it would take written out, counting shared parts each time.
    pub fn weight(&self) -> usize {
        self.summary().weight
    }

    /// How many levels of values lie below this one.
    pub fn depth(&self) -> usize {
        self.summary().depth
    }

    /// Whether both are bound to be the same data. The order of members does not count.
    pub fn same(&self, other: &Value) -> bool {
        match (&self.data, &other.data) {
            (Data::String(a), Data::String(b)) => a == b,
            (Data::Number(a), Data::Number(b)) => a == b,
            _ => self.fingerprint() == other.fingerprint(),
        }
    }

    /// A hash of the data alone, equal for values that are the [`same`](Self::same).
    pub fn fingerprint(&self) -> u64 {
        match &self.data {
            Data::Null => 0,
            Data::Bool(flag) => hash(&(1, flag)),
            Data::Number(number) => hash(&(2, (number + 0.0).to_bits())),
            Data::String(text) => hash(&(3, text)),
            Data::List(list) => list.items.iter().fold(4, |sum, v| hash(&(sum, v.fingerprint()))),
            Data::Object(object) => (object.members.iter())
                .fold(5, |sum, (key, value)| sum.wrapping_add(hash(&(key, value.fingerprint())))),
            Data::Unknown(unknown) => unknown.symbol,
        }
    }

    fn summary(&self) -> Summary {
        let mut summary = match &self.data {
            Data::Null | Data::Bool(_) | Data::Number(_) => Summary::default(),
            Data::String(text) => Summary { weight: text.len(), ..Summary::default() },
            Data::List(list) => list.summary,
            Data::Object(object) => object.summary,
            Data::Unknown(unknown) => Summary { has_unknown: true, ..summary_of(&unknown.shape) },
        };
        if let Some(encoded) = &self.encodes {
            let inner = encoded.value.summary();
            summary.weight = summary.weight.max(inner.weight);
            summary.depth = summary.depth.max(inner.depth + 1);
        }
        summary.weight = summary.weight.saturating_add(NODE_WEIGHT);
        summary.marks |= self.marks;
        summary
    }
}

/// Whether two names are equal in any letter case. Most that are have the same case too.
#[inline]
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.len() == b.len()
        && (a == b
            || a.eq_ignore_ascii_case(b)
            || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase()))
}

fn summary_of(shape: &Shape) -> Summary {
    let weight_of = |part: &Part| match part {
        Part::Known(text) => text.len(),
        Part::Hole(_) => NODE_WEIGHT,
    };
    match shape {
        Shape::Any | Shape::Attribute(_) => Summary::default(),
        Shape::Text(parts) => {
            Summary { weight: parts.iter().map(weight_of).sum(), ..Summary::default() }
        }
        Shape::Repeated(item) => Summary::of(std::iter::once(item)),
    }
}

impl Marks {
    pub const NONE: Marks = Marks { sensitive: false, defaulted: false };
    pub const SENSITIVE: Marks = Marks { sensitive: true, defaulted: false };
    pub const DEFAULTED: Marks = Marks { sensitive: false, defaulted: true };
}

impl BitOr for Marks {
    type Output = Marks;

    fn bitor(self, other: Marks) -> Marks {
        Marks {
            sensitive: self.sensitive || other.sensitive,
            defaulted: self.defaulted || other.defaulted,
        }
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Marks) {
        *self = *self | other;
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self { data, origin: None, marks: Marks::NONE, encodes: None }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Data::Bool(flag).into()
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Data::Number(number).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Data::String(text.into()).into()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Data::String(text.into()).into()
    }
}

impl From<Unknown> for Value {
    fn from(unknown: Unknown) -> Self {
        Data::Unknown(Rc::new(unknown)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cause;

    #[test]
    fn shared_parts_count_each_time_they_appear() {
        let doubled = (0..20).fold(Value::from("x"), |v, _| Value::list(vec![v.clone(), v]));
        assert!(doubled.weight() > 1 << 24);
        assert_eq!(doubled.depth(), 20);
    }

    #[test]
    fn an_object_with_one_unknown_member_is_otherwise_known() {
        let secret = Value::from(Unknown::named("var.key", Cause::Input)).marked(Marks::SENSITIVE);
        let object = Value::object(vec![("a".into(), 1.0.into()), ("b".into(), secret)]);
        assert_eq!(object.get_ignoring_case("A").and_then(Value::as_number), Some(1.0));
        assert_eq!(&*object.first_unknown().unwrap().needs, "var.key");
        assert!(object.all_marks().sensitive && !object.marks.sensitive);
    }

    #[test]
    fn the_order_of_members_does_not_make_a_difference() {
        let (a, b) = (("a".into(), Value::from(true)), ("b".into(), Value::NULL));
        let first = Value::object(vec![a.clone(), b.clone()]);
        assert!(first.same(&Value::object(vec![b, a.clone()])));
        assert!(!first.same(&Value::object(vec![a])));
    }
}
