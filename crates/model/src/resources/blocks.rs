//! Pairs the blocks of an azurerm resource with the provider's definitions of them.

use vmsslint_source::{Shape, Value};

use super::{Azurerm, Resource};
use crate::field::Field;
use crate::provider::{Definition, Fact, Version, schema};

/// What is written in a resource, as far as the provider's schema knows it.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    /// The release in the data whose names apply.
    pub release: Version,
    /// The resource's own body, and then those of the blocks in it that the release has.
    pub all: &'a [Block<'a>],
}

/// The body of a resource, or of one block in it.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub definition: &'static Definition,
    pub field: Field<'a>,
    /// The members whose names some release has.
    pub arguments: &'a [(&'static Definition, Field<'a>)],
    /// Whether it is in a `dynamic` block that may generate nothing.
    pub is_pattern: bool,
}

impl<'a> Blocks<'a> {
    pub(super) fn of(tf: Azurerm<'a>) -> Option<Self> {
        let (schema, release) =
            (schema::resource(tf.kind)?, tf.releases.nearest_listed().newest()?);
        let mut all = vec![Block::new(schema, tf.body, false)];
        let mut done = 0;
        while let Some(&outer) = all.get(done) {
            done += 1;
            for &(definition, field) in outer.arguments {
                if holds_blocks(definition, field) && definition.releases.contains(release) {
                    add_bodies(definition, field, outer.is_pattern, &mut all);
                }
            }
        }
        Some(Self { release, all: tf.body.tree().arena.keep_all(&all) })
    }
}

impl<'a> Resource<'a> {
    /// The `provider` block that configures it, like a resource of the type [`PROVIDER`].
    pub fn provider_block(self) -> Option<(Azurerm<'a>, Blocks<'a>)> {
        let tf = self.azurerm?;
        let chosen = tf.get("provider").value().and_then(Value::as_str);
        let alias = chosen.and_then(|it| it.strip_prefix("azurerm."));
        let is_it = |block: &&Value| block.get("alias").and_then(Value::as_str) == alias;
        let block = self.stack.reading.provider.blocks.iter().find(is_it)?;
        // One with nothing but an alias stands for a block of the module's caller.
        (alias.is_none() || block.as_object()?.members.len() > 1).then_some(())?;
        let tf = Azurerm { kind: PROVIDER, body: Field::root(block, *tf.body.tree()), ..tf };
        Some((tf, Blocks::of(tf)?))
    }
}

/// What the provider's schemas call its own block.
pub const PROVIDER: &str = "azurerm_provider";

impl<'a> Block<'a> {
    fn new(definition: &'static Definition, field: Field<'a>, is_pattern: bool) -> Self {
        let known = |(name, member)| Some((definition.get(name)?, member));
        let arguments: Vec<_> = field.members().filter_map(known).collect();
        Self { definition, field, arguments: field.tree().arena.keep_all(&arguments), is_pattern }
    }
}

fn holds_blocks(definition: &Definition, field: Field<'_>) -> bool {
    let is_attribute = field.origin().is_some_and(|origin| origin.syntax.is_expression());
    definition.ever(Fact::Block) && (!is_attribute || definition.ever(Fact::OrAttribute))
}

fn add_bodies<'a>(
    definition: &'static Definition,
    field: Field<'a>,
    is_pattern: bool,
    all: &mut Vec<Block<'a>>,
) {
    let mut add = |body: Field<'a>, is_pattern| {
        if body.value().and_then(Value::as_object).is_some() {
            all.push(Block::new(definition, body, is_pattern));
        }
    };
    field.items().for_each(|item| add(item, is_pattern));
    for item in field.value().and_then(Value::as_list).unwrap_or_default() {
        if let Some(Shape::Repeated(pattern)) = item.as_unknown().map(|unknown| &unknown.shape) {
            add(Field::root(pattern, *field.tree()), true);
        }
    }
}
