use std::ops::Range;

use super::expression::{clause, operand};

/// An attribute or a block, with its comments. One without a name holds only comments.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    pub labels: Vec<String>,
    /// The expression of an attribute.
    pub value: Option<String>,
    /// The body of a block, or the `content` of a `dynamic` one.
    pub items: Vec<Item>,
    pub repeat: Option<Loop>,
    /// The comments above it. An empty one is a blank line.
    pub above: Vec<String>,
    /// The comment at the end of its last line.
    pub after: Option<String>,
    /// Its place in the text that it was read from.
    pub range: Range<usize>,
}

/// What makes a block `dynamic`.
#[derive(Clone, Debug)]
pub struct Loop {
    pub for_each: String,
    pub iterator: String,
}

impl Item {
    pub fn attribute(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: Some(value.into()), ..Self::default() }
    }

    /// A block with some attributes. `header` is its type and labels.
    pub fn block(header: &[&str], attributes: &[(&str, &str)]) -> Self {
        let mut words = header.iter().map(|&word| word.to_owned());
        Self {
            name: words.next().unwrap_or_default(),
            labels: words.collect(),
            items: attributes.iter().map(|&(name, value)| Self::attribute(name, value)).collect(),
            ..Self::default()
        }
    }

    pub fn is_block(&self) -> bool {
        self.value.is_none() && !self.name.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.name == name)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.items.iter_mut().find(|item| item.name == name)
    }

    pub fn value_of(&self, name: &str) -> Option<&str> {
        self.get(name)?.value.as_deref()
    }

    pub fn take(&mut self, name: &str) -> Option<Self> {
        Some(self.items.remove(self.items.iter().position(|item| item.name == name)?))
    }

    /// Changes an attribute, or adds it after those that open the block.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.get_mut(name) {
            Some(item) => item.value = Some(value.into()),
            None => {
                let at = self.items.iter().take_while(|item| item.value.is_some()).count();
                self.items.insert(at, Self::attribute(name, value));
            }
        }
    }

    /// The nested block at a path, which is added if it is not there.
    pub fn enter(&mut self, path: &[&str]) -> &mut Self {
        path.iter().fold(self, |block, name| {
            let at = block.items.iter().position(|item| item.name == *name).unwrap_or_else(|| {
                block.items.push(Self::block(&[name], &[]));
                block.items.len() - 1
            });
            &mut block.items[at]
        })
    }

    /// Changes every expression in it, at any depth.
    pub fn rewrite<E>(&mut self, change: &dyn Fn(&str) -> Result<String, E>) -> Result<(), E> {
        for text in self.value.iter_mut().chain(self.repeat.iter_mut().map(|it| &mut it.for_each)) {
            *text = change(text)?;
        }
        self.items.iter_mut().try_for_each(|item| item.rewrite(change))
    }

    /// Makes a block depend on a condition.
    pub fn only_if(&mut self, condition: &str) {
        self.repeat = Some(match self.repeat.take() {
            None => {
                Loop { for_each: format!("{condition} ? [1] : []"), iterator: self.name.clone() }
            }
            Some(Loop { for_each, iterator }) => {
                let (all, test) = (clause("in", &operand(&for_each)), clause("if", condition));
                let kept = format!("{{ for key, value {all} : key => value {test} }}");
                Loop { for_each: kept, iterator }
            }
        });
    }
}
