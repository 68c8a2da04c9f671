//! One attribute or block of a resource, over all releases.
//!
//! In `data/provider-schemas.txt` a line is a name and its facts, separated by `; `, and indented
//! one space more than the block that it is in. `@2.0.0-2.99.0,4.81.0-` after a name or a fact
//! gives the releases in which it holds; without that, it holds wherever its owner exists.

use super::{Releases, Version};

/// A resource type, or an attribute or block in one.
#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    /// The releases that have it.
    pub releases: Releases,
    pub facts: Vec<(Fact, Releases)>,
    /// What it holds, if it is a block, ordered by name.
    pub fields: Vec<Definition>,
}

/// Something that the provider declares of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Block,
    /// The block may also be written as an attribute that holds a list of objects.
    OrAttribute,
    List,
    Map,
    /// The order of its blocks or items does not count.
    Set,
    /// The type of the value, or of each item of a list or map.
    Type(Type),
    Required,
    ReadOnly,
    /// Left out, it keeps the value that Azure has.
    Computed,
    /// Changing it replaces the resource. For a block: changing the number of blocks.
    Replaces,
    Sensitive,
    Deprecated,
    /// Bounds on the number of blocks or items.
    Fewest(usize),
    Most(usize),
    /// Bounds on a number.
    Min(f64),
    Max(f64),
    NotEmpty,
    OneOf(Words),
    /// [`Fact::OneOf`] ignores letter case.
    AnyCase,
    /// The name of a check that the provider makes in code.
    Format(&'static str),
    /// It is the ID of a resource of this ARM type, whose fixed segments are case-sensitive.
    /// Of a type without a namespace, only that segment is checked.
    Id(&'static str),
    /// Relations to other fields, named by their dotted paths from the top of the resource.
    Conflicts(Words),
    ExactlyOne(Words),
    AtLeastOne(Words),
    Needs(Words),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    String,
    Integer,
    Number,
    Bool,
}

/// Values or paths, as the data file joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words(&'static str);

impl Words {
    pub fn iter(self) -> impl Iterator<Item = &'static str> + Clone {
        self.0.split('|')
    }
}

impl Definition {
    /// Reads the lines of one resource type.
    pub(super) fn parse(text: &'static str) -> Self {
        let mut lines = text.lines();
        let mut resource = Self::parse_line(lines.next().unwrap_or_default(), Releases::all());
        for line in lines {
            let content = line.trim_start();
            resource.add(line.len() - content.len(), content);
        }
        resource
    }

    fn add(&mut self, depth: usize, line: &'static str) {
        match self.fields.last_mut() {
            Some(last) if depth > 1 => last.add(depth - 1, line),
            _ => self.fields.push(Self::parse_line(line, self.releases)),
        }
    }

    fn parse_line(line: &'static str, parent: Releases) -> Self {
        let mut parts = line.split("; ");
        let (name, releases) = with_releases(parts.next().unwrap_or_default(), parent);
        let facts = parts
            .map(|part| with_releases(part, releases))
            .filter_map(|(fact, releases)| Some((Fact::parse(fact)?, releases)))
            .collect();
        Self { name, releases, facts, fields: Vec::new() }
    }

    /// The field of this name that some release has in this block.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The field at a path of names below this one.
    pub fn find<'p>(&self, path: impl IntoIterator<Item = &'p str>) -> Option<&Self> {
        path.into_iter().try_fold(self, Self::get)
    }

    /// The releases in which a fact holds.
    pub fn when(&self, wanted: Fact) -> Releases {
        self.when_any(&|fact| fact == wanted)
    }

    /// The releases in which some fact passes a test.
    pub fn when_any(&self, test: &dyn Fn(Fact) -> bool) -> Releases {
        let passing = self.facts.iter().filter(|(fact, _)| test(*fact));
        passing.fold(Releases::NONE, |all, (_, releases)| all | *releases)
    }

    /// The facts that hold in a release.
    pub fn facts_in(&self, release: Version) -> impl Iterator<Item = Fact> {
        let holds = Releases::containing(release);
        self.facts.iter().filter(move |(_, releases)| holds(releases)).map(|(fact, _)| *fact)
    }

    /// Whether a fact holds in any release.
    pub fn ever(&self, wanted: Fact) -> bool {
        self.facts.iter().any(|(fact, _)| *fact == wanted)
    }
}

/// Splits `text@ranges` into the text and its releases.
fn with_releases(text: &'static str, implied: Releases) -> (&'static str, Releases) {
    let Some((text, ranges)) = text.split_once('@') else { return (text, implied) };
    let end = |text, open| Version::parse(text).map_or(open, |(version, _)| version);
    let releases = (ranges.split(',').filter_map(|range| range.split_once('-')))
        .map(|(first, last)| Releases::between(end(first, Version::MIN), end(last, Version::MAX)))
        .fold(Releases::NONE, |all, range| all | range);
    (text, releases)
}

impl Fact {
    fn parse(text: &'static str) -> Option<Self> {
        let (name, argument) = text.split_once('=').unwrap_or((text, ""));
        Some(match name {
            "block" => Self::Block,
            "or-attribute" => Self::OrAttribute,
            "list" => Self::List,
            "set" => Self::Set,
            "map" => Self::Map,
            "string" => Self::Type(Type::String),
            "integer" => Self::Type(Type::Integer),
            "number" => Self::Type(Type::Number),
            "bool" => Self::Type(Type::Bool),
            "required" => Self::Required,
            "read-only" => Self::ReadOnly,
            "computed" => Self::Computed,
            "replaces" => Self::Replaces,
            "sensitive" => Self::Sensitive,
            "deprecated" => Self::Deprecated,
            "fewest" => Self::Fewest(argument.parse().ok()?),
            "most" => Self::Most(argument.parse().ok()?),
            "min" => Self::Min(argument.parse().ok()?),
            "max" => Self::Max(argument.parse().ok()?),
            "not-empty" => Self::NotEmpty,
            "one-of" => Self::OneOf(Words(argument)),
            "any-case" => Self::AnyCase,
            "format" => Self::Format(argument),
            "id" => Self::Id(argument),
            "conflicts" => Self::Conflicts(Words(argument)),
            "exactly-one" => Self::ExactlyOne(Words(argument)),
            "at-least-one" => Self::AtLeastOne(Words(argument)),
            "needs" => Self::Needs(Words(argument)),
            _ => return None,
        })
    }
}
