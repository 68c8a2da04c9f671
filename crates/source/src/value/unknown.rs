use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use crate::{Data, Joiner, Value};

/// Opens an unknown part in [`Value::symbolic`] text.
pub const HOLE_START: char = '\u{e000}';
/// Closes an unknown part in [`Value::symbolic`] text.
pub const HOLE_END: char = '\u{e001}';

/// What an undecided check needs when the text does not show all of a body.
pub const LEFT_OUT: &str = "the part of the text that is left out";

/// A chain of merges would otherwise copy ever more keys.
const MOST_KEYS: usize = 100;

/// What is known of a value that is not known.
#[derive(Clone, Debug)]
pub struct Unknown {
    /// Equal for two unknowns that are bound to be the same value, also across two readings.
    pub symbol: u64,
    /// What would decide it, as the user writes it: `var.image_id`. Never holds a value.
    pub needs: Rc<str>,
    /// The same for code, since `needs` is a text for people.
    pub awaits: Awaited,
    /// The known keys of the objects that it is made from, as by a merge or a choice.
    pub keys: Option<Rc<[Rc<str>]>>,
    pub cause: Cause,
    /// Whether it may turn out null. In a list of blocks: whether it stands for any number of them.
    pub nullable: bool,
    pub shape: Shape,
    /// Whether it is computed from what it `needs`, rather than being that very thing.
    pub is_derived: bool,
    /// The function or operator whose result it is.
    pub operation: Option<Rc<str>>,
}

/// What an unknown is, or is computed from.
#[derive(Clone, Debug)]
pub enum Awaited {
    /// The content of a file that was not given, by its name.
    File(Rc<str>),
    /// An attribute of a Terraform resource.
    Attribute(Reference),
    /// A part of what Azure reports to a template, by its path: `.subnets[1].id`.
    Reported(Rc<str>),
    /// A setting of a deployed resource that Azure does not show.
    Withheld,
    /// Anything else, such as a variable or a parameter.
    Other,
}

/// Why a value is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A variable or parameter without a value, an undeclared name, or a file that was not given.
    Input,
    /// Only Azure knows it: an ID, a data source's result, `reference()`.
    Runtime,
    /// The text is cut off, elided or broken there.
    Unread,
    /// A function that is not implemented, an expression that fails, or the end of the budget.
    Unevaluated,
}

/// The structure that an unknown is known to have.
#[derive(Clone, Debug)]
pub enum Shape {
    Any,
    /// A string of which some parts are known.
    Text(Vec<Part>),
    /// An attribute of a Terraform resource, whether or not the resource is declared.
    Attribute(Reference),
    /// Any number of blocks or list items like this one, from a loop over something unknown.
    Repeated(Value),
}

/// A piece of a partly known string.
#[derive(Clone, Debug)]
pub enum Part {
    Known(Rc<str>),
    /// Never itself of shape [`Shape::Text`].
    Hole(Rc<Unknown>),
}

/// An attribute of one resource instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The full address: `module.web.data.azurerm_subnet.app[0]`.
    pub address: Rc<str>,
    /// The resource type: `azurerm_subnet`.
    pub kind: Rc<str>,
    /// The path below the resource: `id`, or `probe[0].id`.
    pub attribute: Rc<str>,
    /// Whether an index in its path may count in another list than the resource's own.
    pub is_converted: bool,
}

/// The address of the block that declares an instance.
pub fn without_indices(address: &str) -> String {
    let mut parts = address.split('[');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| plain + part.rsplit_once(']').map_or("", |(_, rest)| rest))
}

impl Reference {
    /// A whole instance.
    pub fn to(address: Rc<str>, kind: Rc<str>) -> Self {
        Self { address, kind, attribute: "".into(), is_converted: false }
    }

    /// The name that its path starts with: `probe`.
    pub fn top(&self) -> &str {
        self.attribute.split(['.', '[']).next().unwrap_or_default()
    }

    /// Whether it is to a data source. A module or a resource may be named `data` too.
    pub fn is_data(&self) -> bool {
        let address = without_indices(&self.address);
        address.split('.').step_by(2).find(|word| *word != "module") == Some("data")
    }
}

impl Unknown {
    /// The content of a file that was not given.
    pub fn of_file(name: &str) -> Self {
        Self {
            awaits: Awaited::File(name.into()),
            ..Self::named(format!("the file {name}"), Cause::Input)
        }
    }

    /// The name of the file that it waits for, if it comes from [`of_file`](Self::of_file).
    pub fn file(&self) -> Option<&str> {
        if let Awaited::File(name) = &self.awaits { Some(name) } else { None }
    }

    /// The name of the variable or parameter that it waits for.
    pub fn input(&self) -> Option<&str> {
        (self.cause == Cause::Input && self.file().is_none()).then_some(&self.needs)
    }

    /// An unknown that may be null, identified by its name. Qualify the name, or
    /// [`scope`](Self::scoped) it, where two places use one name for different things.
    pub fn named(needs: impl Into<Rc<str>>, cause: Cause) -> Self {
        let needs = needs.into();
        let symbol = hash(&needs);
        let (awaits, keys, shape, operation) = (Awaited::Other, None, Shape::Any, None);
        Self {
            symbol,
            needs,
            awaits,
            keys,
            cause,
            nullable: true,
            shape,
            is_derived: false,
            operation,
        }
    }

    /// The result of an operation that at least one of its arguments leaves unknown.
    pub fn derived<'a>(operation: &str, arguments: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut result = Self { is_derived: true, ..Self::named(operation, Cause::Unevaluated) };
        result.operation = Some(result.needs.clone());
        let (mut first, mut keys) = (None, Vec::new());
        for argument in arguments {
            result.symbol = hash(&(result.symbol, argument.fingerprint()));
            first = first.or_else(|| argument.first_unknown());
            let objects = argument.as_list().unwrap_or(std::slice::from_ref(argument));
            let all = objects.iter().take(MOST_KEYS).flat_map(known_keys);
            keys.extend(all.take(MOST_KEYS - keys.len()).cloned());
        }
        let Some(first) = first else { return result };
        let awaits = match &first.awaits {
            Awaited::Reported(_) => Awaited::Other,
            awaits => awaits.clone(),
        };
        let (needs, keys) = (first.needs.clone(), (!keys.is_empty()).then(|| keys.into()));
        let result = Self { needs, awaits, keys, cause: first.cause, ..result };
        if first.is_derived { result.converted() } else { result }
    }

    /// Notes that a set may have become a list, or got other items, unless one is already picked.
    pub fn converted(mut self) -> Self {
        let note = |of: &mut Reference| of.is_converted |= !of.attribute.contains('[');
        if let Shape::Attribute(of) = &mut self.shape {
            note(of);
        }
        if let Awaited::Attribute(of) = &mut self.awaits {
            note(of);
        }
        self
    }

    pub fn keys(&self) -> &[Rc<str>] {
        self.keys.as_deref().unwrap_or_default()
    }

    /// The attribute of a Terraform resource that it is, or is computed from.
    pub fn reads(&self) -> Option<&Reference> {
        if let Awaited::Attribute(reference) = &self.awaits { Some(reference) } else { None }
    }

    /// Its path below the resource that it is a part of, in any format.
    pub fn path(&self) -> Option<&str> {
        let is_part = !self.is_derived || self.operation.as_deref() == Some("[]");
        match &self.awaits {
            Awaited::Attribute(of) if is_part && !of.is_converted => Some(&of.attribute),
            Awaited::Reported(path) => Some(path),
            _ => None,
        }
    }

    pub fn not_null(self) -> Self {
        Self { nullable: false, ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        let awaits = match &shape {
            Shape::Attribute(reference) => Awaited::Attribute(reference.clone()),
            _ => self.awaits,
        };
        Self { shape, awaits, ..self }
    }

    /// Makes this a different value from its namesakes in other scopes.
    pub fn scoped(self, scope: impl Hash) -> Self {
        Self { symbol: hash(&(self.symbol, scope)), ..self }
    }
}

fn known_keys(value: &Value) -> impl Iterator<Item = &Rc<str>> {
    let own = value.members().iter().map(|(key, _)| key);
    own.chain(value.as_unknown().into_iter().flat_map(Unknown::keys))
}

impl Value {
    /// Joins parts into a string, which is known if they all are.
    pub fn joined(parts: impl IntoIterator<Item = Part>) -> Value {
        let mut joiner = Joiner::default();
        for part in parts {
            joiner.part(&part);
        }
        joiner.finish()
    }

    /// The parts of a string or of an unknown; `None` for any other value.
    pub fn parts(&self) -> Option<Vec<Part>> {
        match &self.data {
            Data::String(text) => Some(vec![Part::Known(text.clone())]),
            Data::Unknown(unknown) => Some(match &unknown.shape {
                Shape::Text(parts) => parts.clone(),
                _ => vec![Part::Hole(unknown.clone())],
            }),
            _ => None,
        }
    }

    /// A string with each unknown part spelled as its symbol between [`HOLE_START`] and
    /// [`HOLE_END`]. Equal symbolic texts are equal strings, whatever the unknowns turn out to be.
    pub fn symbolic(&self) -> Option<String> {
        self.symbolic_with(&|_| None)
    }

    /// The same, but with the text that `spell` gives for an unknown part, if it gives one.
    pub fn symbolic_with(&self, spell: &dyn Fn(&Unknown) -> Option<String>) -> Option<String> {
        let parts = self.parts()?;
        let mut text = String::new();
        for part in &parts {
            match part {
                Part::Known(known) => text.push_str(known),
                Part::Hole(hole) => match spell(hole) {
                    Some(spelled) => text.push_str(&spelled),
                    None => write!(text, "{HOLE_START}{:x}{HOLE_END}", hole.symbol).ok()?,
                },
            }
        }
        Some(text)
    }
}

pub(crate) fn hash(value: &impl Hash) -> u64 {
    // Two rounds, because the hasher keeps only 32 bits on wasm.
    [0, 0x9e37_79b9].iter().fold(0u64, |result, &seed| {
        let mut hasher = FxHasher::with_seed(seed);
        value.hash(&mut hasher);
        result.rotate_left(32) ^ hasher.finish()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(parts: &[&str]) -> Value {
        Value::joined(parts.iter().map(|&part| match part.strip_prefix('$') {
            Some(name) => Part::Hole(Rc::new(Unknown::named(name, Cause::Input))),
            None => Part::Known(part.into()),
        }))
    }

    #[test]
    fn known_parts_join_into_a_known_string() {
        assert_eq!(text(&["a", "b"]).as_str(), Some("ab"));
    }

    #[test]
    fn the_same_holes_in_the_same_text_are_the_same_value() {
        assert!(text(&["a", "b", "$x"]).same(&text(&["ab", "$x", ""])));
        assert!(!text(&["ab", "$x"]).same(&text(&["ab", "$y"])));
        assert_ne!(text(&["a", "$x"]).symbolic(), text(&["a", "$y"]).symbolic());
    }
}

#[test]
fn a_name_does_not_make_a_data_source() {
    for (address, is_data) in [
        ("data.a_b.c", true),
        ("module.m[\"x.y\"].data.a_b.c[0]", true),
        ("module.data.a_b.c", false),
        ("module.metadata.a_b.data", false),
    ] {
        let reference = Reference::to(address.into(), "a_b".into());
        assert_eq!(reference.is_data(), is_data, "{address}");
    }
}
