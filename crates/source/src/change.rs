//! Changes that a fix asks for, and the text edits that a format's crate turns them into.

use crate::{Data, Origin, Span, Value};

/// Replaces a span with text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// One change at a place in the text. Each names the exact place: trails are already followed.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Replaces a value, keeping its name.
    Replace { at: Origin, with: New },
    /// Removes an attribute, member, list item or block, top-level ones included.
    Remove { at: Origin },
    /// Gives an attribute, member or block another name.
    Rename { at: Origin, to: String },
    /// Adds a member to a block or an object literal. [`New::Block`] may repeat a block's name.
    Insert { into: Origin, key: String, value: New },
    /// Adds an item at the end of a list literal.
    Append { to: Origin, item: New },
    /// Passes a value through a function of the format's own language.
    Wrap { at: Origin, function: &'static str },
    /// Declares a string variable or parameter without a default, in scope at `near`.
    Declare { near: Origin, name: String, description: String, sensitive: bool },
    /// Adds a top-level block, or an item of `resources`, before the one at `before`.
    /// In HCL, `header` is the text before the brace; ARM ignores it.
    AddResource { before: Origin, header: String, body: New },
}

impl Change {
    /// The place that it changes, or is made beside.
    pub fn place(&self) -> &Origin {
        match self {
            Self::Replace { at, .. }
            | Self::Remove { at }
            | Self::Rename { at, .. }
            | Self::Insert { into: at, .. }
            | Self::Append { to: at, .. }
            | Self::Wrap { at, .. }
            | Self::Declare { near: at, .. }
            | Self::AddResource { before: at, .. } => at,
        }
    }

    pub fn value_mut(&mut self) -> Option<&mut New> {
        match self {
            Self::Replace { with: value, .. }
            | Self::Insert { value, .. }
            | Self::Append { item: value, .. }
            | Self::AddResource { body: value, .. } => Some(value),
            _ => None,
        }
    }

    /// What it writes.
    pub fn value(&self) -> Option<&New> {
        match self {
            Self::Replace { with: value, .. }
            | Self::Insert { value, .. }
            | Self::Append { item: value, .. }
            | Self::AddResource { body: value, .. } => Some(value),
            _ => None,
        }
    }
}

/// A value to write. Strings and keys are escaped for the place that they go to.
#[derive(Clone, Debug, PartialEq)]
pub enum New {
    Null,
    Bool(bool),
    Number(f64),
    String(String),
    List(Vec<New>),
    /// An object literal.
    Object(Vec<(String, New)>),
    /// A nested block in HCL, and an object in JSON.
    Block(Vec<(String, New)>),
    /// An expression in the format's own language, without ARM's brackets.
    Expression(String),
    /// A call of one of the format's functions.
    Call(&'static str, Vec<New>),
    /// The text of a value or block that is written elsewhere in the same syntax, with its comments.
    Copy(Origin),
    /// Another resource of the same module or template. The front end spells it before it edits.
    Reference(Box<Referent>),
}

/// The resource that a new reference leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct Referent {
    /// Whether it is only waited for. Otherwise its ID is meant.
    pub is_awaited: bool,
    /// The header of its declaration, or of the one that it is a part of.
    pub header: Span,
    /// In Terraform, its address within the module. In a template, its full type.
    pub name: String,
    /// In a template: its name at each level of the type.
    pub names: Vec<New>,
}

impl New {
    /// A value as a literal, or `None` when some of it is unknown.
    pub fn of(value: &Value) -> Option<Self> {
        Some(match &value.data {
            Data::Null => Self::Null,
            Data::Bool(flag) => Self::Bool(*flag),
            Data::Number(number) => Self::Number(*number),
            Data::String(text) => Self::String(text.to_string()),
            Data::List(list) => Self::List(list.items.iter().map(Self::of).collect::<Option<_>>()?),
            Data::Object(object) => {
                let members = object.members.iter();
                let members = members.map(|(key, it)| Some((key.to_string(), Self::of(it)?)));
                Self::Object(members.collect::<Option<_>>()?)
            }
            Data::Unknown(_) => return None,
        })
    }

    /// This value and all inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<_> = match self {
            Self::List(items) | Self::Call(_, items) => items.iter().collect(),
            Self::Object(members) | Self::Block(members) => {
                members.iter().map(|it| &it.1).collect()
            }
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// Has each [`Reference`](Self::Reference) in it spelled.
    pub fn spell_references(&mut self, spell: &dyn Fn(&Referent) -> Option<New>) -> Option<()> {
        match self {
            Self::Reference(to) => *self = spell(to)?,
            Self::List(items) | Self::Call(_, items) => {
                items.iter_mut().try_for_each(|it| it.spell_references(spell))?;
            }
            Self::Object(members) | Self::Block(members) => {
                members.iter_mut().try_for_each(|it| it.1.spell_references(spell))?;
            }
            _ => {}
        }
        Some(())
    }

    /// Whether it is plain data, which may stand in a variable file.
    pub fn is_literal(&self) -> bool {
        let is_code = |it: &&Self| {
            matches!(
                it,
                Self::Block(_)
                    | Self::Expression(_)
                    | Self::Call(..)
                    | Self::Copy(_)
                    | Self::Reference(_)
            )
        };
        !self.parts().iter().any(is_code)
    }

    pub fn object<'k>(members: impl IntoIterator<Item = (&'k str, New)>) -> Self {
        Self::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    pub fn block<'k>(members: impl IntoIterator<Item = (&'k str, New)>) -> Self {
        Self::Block(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }
}

impl From<bool> for New {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for New {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for New {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for New {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for New {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

/// Applies the edits of one file. Insertions at one place keep their order. Gives `None` when
/// edits overlap or lie outside the text.
pub fn apply<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit>) -> Option<String> {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for edit in edits {
        let range = edit.span.range();
        text.get(range.clone())?;
        result.push_str(text.get(done..range.start)?);
        result.push_str(&edit.text);
        done = range.end;
    }
    result.push_str(&text[done..]);
    Some(result)
}

/// The edits that `edit` makes of the changes in each file, in text order. `None` if two overlap.
pub fn by_file<'c>(
    changes: impl IntoIterator<Item = &'c Change>,
    edit: impl Fn(crate::FileId, &[&'c Change]) -> Option<Vec<Edit>>,
) -> Option<Vec<Edit>> {
    let file = |change: &Change| change.place().span.file;
    let (mut changes, mut edits) = (Vec::from_iter(changes), Vec::new());
    changes.sort_by_key(|change| file(change));
    for own in changes.chunk_by(|a, b| file(a) == file(b)) {
        let mut own = edit(file(own[0]), own)?;
        own.sort_by_key(|edit| edit.span);
        own.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start).then_some(())?;
        edits.append(&mut own);
    }
    Some(edits)
}

/// Those of some edits, which are in text order, that are in one file.
pub fn in_file(edits: &[Edit], file: crate::FileId) -> &[Edit] {
    let start = edits.partition_point(|edit| edit.span.file < file);
    &edits[start..edits.partition_point(|edit| edit.span.file <= file)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sources;

    #[test]
    fn edits_apply_in_text_order_and_may_not_overlap() {
        let file = Sources::default().add("a", "");
        let edit = |range, text: &str| Edit { span: Span::new(file, range), text: text.into() };
        assert_eq!(apply("abcd", &[edit(3..4, "Y"), edit(0..1, "X")]).unwrap(), "XbcY");
        assert_eq!(apply("abcd", &[edit(0..2, ""), edit(1..3, "")]), None);
        assert_eq!(apply("abcd", &[edit(3..9, "")]), None);
    }
}
