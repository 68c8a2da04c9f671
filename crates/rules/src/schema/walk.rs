//! Walks the blocks and arguments of a resource, each with the provider's definition of it.

use vmsslint_source::{Data, Value};

use crate::logic::Doubt;
use crate::model::{Block, Blocks, PROVIDER};
use crate::provider::{Definition, Fact, Releases, Version};
use crate::rule::prelude::*;

/// The first release that needs Terraform 0.12. Earlier ones get no schema findings.
pub(super) const FIRST_CHECKED: Version = v(2, 0, 0);

/// What Terraform itself takes from a resource block.
const META_ARGUMENTS: [&str; 7] =
    ["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"];

/// The body of a resource, or of one block in it.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub(super) resource: Resource<'a>,
    pub(super) tf: Azurerm<'a>,
    /// The release in the data whose names apply.
    pub(super) release: Version,
    /// The definition of the whole resource.
    pub(super) schema: &'static Definition,
    pub(super) definition: &'static Definition,
    pub(super) field: Field<'a>,
    block: &'a Block<'a>,
}

/// An attribute, or the blocks of one type, whose name some release has.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    pub(super) body: Body<'a>,
    pub(super) definition: &'static Definition,
    pub(super) field: Field<'a>,
}

/// The body of a resource, if its schema is to be checked. A plan has passed these checks.
pub(super) fn top(resource: Resource<'_>) -> Option<Body<'_>> {
    all_bodies(resource).into_iter().next()
}

/// The resource's own body, and those of the blocks in it that the release has.
pub(super) fn bodies(resource: Resource<'_>) -> Vec<Body<'_>> {
    let all = all_bodies(resource);
    if all.first().is_some_and(|top| top.has(top.schema)) { all } else { Vec::new() }
}

fn all_bodies<'a>(resource: Resource<'a>) -> Vec<Body<'a>> {
    let checked = resource.azurerm.filter(|tf| tf.release >= FIRST_CHECKED);
    let Some((tf, Blocks { release, all })) = checked.zip(resource.blocks) else {
        return Vec::new();
    };
    // The provider's own block is checked with the first scale set that it configures.
    let is_first = ScaleSet::new(resource).is_some()
        && resource
            .stack
            .scale_sets()
            .find(|set| set.azurerm.is_some() && !set.is_off())
            .is_some_and(|set| set.resource == resource);
    let provider = is_first.then(|| resource.provider_block()).flatten();
    let mut bodies = Vec::new();
    for (tf, all) in [(tf, all)].into_iter().chain(provider.map(|(tf, blocks)| (tf, blocks.all))) {
        bodies.extend(all.iter().map(|block| {
            let (schema, definition, field) = (all[0].definition, block.definition, block.field);
            Body { resource, tf, release, schema, definition, field, block }
        }));
    }
    bodies
}

pub(super) fn arguments(resource: Resource<'_>) -> impl Iterator<Item = Argument<'_>> {
    bodies(resource).into_iter().flat_map(Body::arguments)
}

impl<'a> Body<'a> {
    pub(super) fn is_top(self) -> bool {
        std::ptr::eq(self.definition, self.schema)
    }

    /// Whether the release has a field.
    pub(super) fn has(self, definition: &Definition) -> bool {
        definition.releases.contains(self.release)
    }

    /// Whether a field can be set in the release.
    pub(super) fn takes(self, definition: &Definition) -> bool {
        self.has(definition) && !self.states(definition, Fact::ReadOnly)
    }

    /// Whether a fact holds in the release.
    pub(super) fn states(self, definition: &Definition, wanted: Fact) -> bool {
        definition.facts_in(self.release).any(|fact| fact == wanted)
    }

    /// Whether the provider is one of `releases`. One that is newer than the data is probably
    /// like the release before it.
    pub(super) fn on(self, releases: Releases) -> Truth<'a> {
        if self.tf.releases.listed().is_empty() {
            return Truth::PROBABLY & releases.contains(self.release);
        }
        self.tf.release_among(releases)
    }

    /// Like [`on`](Self::on), for a fault that the provider sees only in a block that exists.
    pub(super) fn refused_on(self, releases: Releases) -> Truth<'a> {
        self.on(releases) & if self.is_pattern() { Truth::PROBABLY } else { Truth::YES }
    }

    /// Whether it is in a `dynamic` block that may generate nothing.
    pub(super) fn is_pattern(self) -> bool {
        self.block.is_pattern
    }

    /// Whether the text states the resource type, which a headless paste leaves to a guess.
    pub(super) fn is_of_stated_type(self) -> Truth<'a> {
        let guessed = self.resource.terraform.is_some_and(|block| block.kind.is_empty());
        if guessed { Truth::PROBABLY } else { Truth::YES }
    }

    pub(super) fn arguments(self) -> impl Iterator<Item = Argument<'a>> {
        let argument = move |&(definition, field)| Argument { body: self, definition, field };
        self.block.arguments.iter().map(argument)
    }

    /// The members whose names no release has in this block.
    pub(super) fn strangers(self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let meta: &[&str] =
            if self.tf.kind == PROVIDER { &["alias", "version"] } else { &META_ARGUMENTS };
        let is_meta = move |name| self.is_top() && meta.contains(&name);
        let written = self.field.value().and_then(Value::as_object).map(|it| it.members.len());
        let has_some = written > Some(self.block.arguments.len());
        let members = self.field.members().take(if has_some { usize::MAX } else { 0 });
        members.filter(move |(name, _)| self.definition.get(name).is_none() && !is_meta(name))
    }

    /// The field of this body at the end of a path that a relation names.
    pub(super) fn sibling(self, path: &'static str) -> Field<'a> {
        self.field.member(path.rsplit('.').next().unwrap_or(path))
    }

    /// What a message calls it.
    pub(super) fn name(self) -> String {
        match self.definition.name {
            PROVIDER => "`provider \"azurerm\"`".into(),
            name => quoted(name),
        }
    }
}

impl<'a> Argument<'a> {
    /// Whether it is written as one or more HCL blocks, `dynamic` ones included.
    pub(super) fn is_written_as_block(self) -> bool {
        is_written_as_block(self.field)
    }

    /// Whether it is written as `name = value`. JSON cannot tell the two apart.
    pub(super) fn is_written_as_attribute(self) -> bool {
        self.field.origin().is_some_and(|origin| origin.syntax.is_expression())
    }

    /// Its value, or the items of its list, unless the shape is wrong.
    pub(super) fn scalars(self) -> Vec<Field<'a>> {
        let all = match self.definition.ever(Fact::List) {
            true if self.field.value().and_then(Value::as_list).is_none() => Vec::new(),
            true => self.field.items().collect(),
            false => vec![self.field],
        };
        let is_scalar = |field: &Field<'a>| match field.value().map(|value| &value.data) {
            Some(Data::String(text)) => text.is_empty() || !field.stands_in(text),
            Some(Data::Bool(_) | Data::Number(_) | Data::Unknown(_)) => true,
            _ => false,
        };
        all.into_iter().filter(is_scalar).collect()
    }
}

pub(super) fn is_written_as_block(field: Field<'_>) -> bool {
    field.origin().is_none() && field.value().and_then(Value::as_list).is_some()
}

/// Whether the provider sees a field as written. Unlike Azure, it counts `""` and `[]`.
pub(super) fn is_given(field: Field<'_>) -> Truth<'_> {
    match field.value().map(|value| &value.data) {
        Some(Data::String(_) | Data::List(_)) if field.origin().is_some() => field.certainty(),
        _ => field.is_set(),
    }
}

/// Whether a field has no value. A module's input that defaults to null is one that callers are
/// expected to set where it is needed, so that is no lack.
pub(super) fn is_lacking(field: Field<'_>) -> Truth<'_> {
    !is_given(field) & (field.doubt() != Some(&Doubt::Default))
}

/// A scalar as the provider receives it in place of a string, the empty one included.
pub(super) fn text_of(field: Field<'_>) -> Known<'_, &str> {
    field.text().or("")
}

/// Names for a sentence: "`a`, `b` or `c`".
pub(super) fn either(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names: Vec<_> = names.into_iter().map(|name| quoted(name.as_ref())).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
