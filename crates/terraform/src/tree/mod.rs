//! The tree that is evaluated: HCL and `.tf.json` alike, with spans in the whole file.

mod from_hcl;
mod from_json;
mod template;
mod walk;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hcl::edit::expr::{BinaryOperator, UnaryOperator};
use vmsslint_source::{Data, Extent, Origin, Span, Syntax, Value};

pub(crate) use from_hcl::Lowering;
pub(crate) use walk::{Mention, mentions, mentions_in};

#[derive(Debug)]
pub(crate) enum Item {
    Attribute(Attribute),
    Block(Block),
}

#[derive(Debug)]
pub(crate) struct Attribute {
    pub name: Rc<str>,
    pub key: Span,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub kind: Rc<str>,
    pub labels: Vec<Rc<str>>,
    pub origin: Origin,
    pub items: Vec<Item>,
    pub extent: Extent,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub span: Span,
    pub syntax: Syntax,
    pub kind: Kind,
}

#[derive(Debug, Hash)]
pub(crate) enum Kind {
    Literal(Literal),
    Tuple(Vec<Expr>),
    /// Keys with their values, and whether the text shows them all.
    Object(Vec<(Expr, Expr)>, Extent),
    Template(Vec<Piece>),
    /// Parentheses, or a template that is one interpolation.
    Wrapped(Box<Expr>),
    Reference(Box<Reference>),
    Traversal(Box<Expr>, Vec<Step>),
    /// The condition and both branches.
    Conditional(Box<[Expr; 3]>),
    Call(Box<Call>),
    Unary(Operator<UnaryOperator>, Box<Expr>),
    Binary(Operator<BinaryOperator>, Box<[Expr; 2]>),
    For(Box<For>),
    /// Text that does not parse.
    Unread,
}

#[derive(Debug)]
pub(crate) struct Literal(pub Data);

#[derive(Debug)]
pub(crate) struct Operator<T>(pub T);

/// A name and the steps after it: `var.image.sku`.
#[derive(Debug, Hash)]
pub(crate) struct Reference {
    /// The text up to the first index or splat.
    pub name: Rc<str>,
    pub steps: Vec<Step>,
}

impl Reference {
    pub(crate) fn hop(&self) -> vmsslint_source::Hop {
        use vmsslint_source::Hop;
        let mut words = self.name.split('.');
        match (words.next(), words.next()) {
            (Some("var"), _) => Hop::Input,
            (Some("local"), _) => Hop::Local,
            (Some("module"), _) => Hop::Output,
            (Some("each"), _) | (_, Some("value")) => Hop::LoopItem,
            _ => Hop::Other,
        }
    }
}

#[derive(Debug, Hash)]
pub(crate) enum Step {
    Attribute(Rc<str>),
    Index(Expr),
    /// Applies this many of the following steps to each item.
    Splat(usize),
}

#[derive(Debug, Hash)]
pub(crate) struct Call {
    pub name: Box<str>,
    pub arguments: Vec<Expr>,
    /// Whether the last argument is followed by `...`.
    pub expands: bool,
}

/// The `for key, value in collection` of an expression or a template.
#[derive(Debug, Hash)]
pub(crate) struct Loop {
    pub key: Option<Box<str>>,
    pub value: Box<str>,
    pub collection: Expr,
}

#[derive(Debug, Hash)]
pub(crate) struct For {
    pub head: Loop,
    /// Present when the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    pub condition: Option<Expr>,
    pub groups: bool,
}

#[derive(Debug, Hash)]
pub(crate) enum Piece {
    Text(Rc<str>),
    Insert(Expr),
    If(Expr, Vec<Piece>, Vec<Piece>),
    For(Box<Loop>, Vec<Piece>),
}

impl Item {
    /// The name of the member that it adds to its body.
    pub(crate) fn name(&self) -> &Rc<str> {
        match self {
            Item::Attribute(attribute) => &attribute.name,
            Item::Block(block) if block.is_dynamic() => &block.labels[0],
            Item::Block(block) => &block.kind,
        }
    }

    pub(crate) fn is_literal(&self) -> bool {
        match self {
            Item::Attribute(attribute) => attribute.value.is_literal(),
            Item::Block(block) => block.items.iter().all(Item::is_literal),
        }
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Item::Attribute(attribute) => attribute.span(),
            Item::Block(block) => block.origin.span,
        }
    }
}

impl Attribute {
    pub(crate) fn span(&self) -> Span {
        self.key.to(self.value.span)
    }
}

impl Block {
    pub(crate) fn attributes(&self) -> impl DoubleEndedIterator<Item = &Attribute> {
        self.items.iter().filter_map(|item| match item {
            Item::Attribute(attribute) => Some(attribute),
            Item::Block(_) => None,
        })
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes().rfind(|attribute| &*attribute.name == name)
    }

    pub(crate) fn blocks<'b>(&'b self, kind: &'b str) -> impl Iterator<Item = &'b Block> {
        self.items.iter().filter_map(move |item| match item {
            Item::Block(block) if &*block.kind == kind => Some(block),
            _ => None,
        })
    }

    /// The value of an attribute that Terraform wants as a plain string.
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.attribute(name)?.value.as_text()
    }

    /// The value of an attribute that Terraform wants as a plain boolean.
    pub(crate) fn flag(&self, name: &str) -> Option<bool> {
        match &self.attribute(name)?.value.kind {
            Kind::Literal(Literal(Data::Bool(flag))) => Some(*flag),
            Kind::Literal(Literal(Data::String(text))) => text.parse().ok(),
            _ => None,
        }
    }

    pub(crate) fn label(&self, index: usize) -> &str {
        self.labels.get(index).map_or("", |label| label)
    }

    pub(crate) fn header(&self) -> Span {
        self.origin.key.unwrap_or(self.origin.span)
    }

    /// The header, or the first name of a body that has none.
    pub(crate) fn heading(&self) -> Span {
        match (self.origin.key, self.items.first()) {
            (None, Some(Item::Attribute(first))) => first.key,
            (None, Some(Item::Block(first))) => first.header(),
            _ => self.header(),
        }
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        &*self.kind == "dynamic" && self.labels.len() == 1
    }

    /// How many attributes and blocks it holds, itself included.
    pub(crate) fn size(&self) -> usize {
        let size_of = |item: &Item| if let Item::Block(block) = item { block.size() } else { 1 };
        1 + self.items.iter().map(size_of).sum::<usize>()
    }
}

impl Expr {
    pub(crate) fn origin(&self) -> Origin {
        Origin::new(self.span, self.syntax)
    }

    /// Whether it is plain data.
    pub(crate) fn is_literal(&self) -> bool {
        match &self.kind {
            Kind::Literal(_) => true,
            Kind::Tuple(items) => items.iter().all(Self::is_literal),
            Kind::Object(members, _) => {
                members.iter().all(|it| it.0.is_literal() && it.1.is_literal())
            }
            Kind::Template(pieces) => pieces.iter().all(|piece| matches!(piece, Piece::Text(_))),
            Kind::Wrapped(inner) | Kind::Unary(_, inner) => inner.is_literal(),
            _ => false,
        }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Kind::Literal(Literal(Data::String(text))) = &self.kind { Some(text) } else { None }
    }

    /// A bare word or a plain string, as in `iterator = rule` and `type = "list"`.
    pub(crate) fn as_word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Reference(reference) if reference.steps.is_empty() => Some(&reference.name),
            _ => self.as_text(),
        }
    }

    /// The member of an object literal.
    pub(crate) fn member(&self, name: &str) -> Option<&(Expr, Expr)> {
        let Kind::Object(members, _) = &self.kind else { return None };
        members.iter().rfind(|(key, _)| key.as_text() == Some(name))
    }
}

impl Reference {
    /// The first word.
    pub(crate) fn root(&self) -> &str {
        self.name.split_once('.').map_or(&self.name, |(root, _)| root)
    }

    /// The name that a step selects, written as `.name` or `["name"]`.
    pub(crate) fn word(&self, step: usize) -> Option<&str> {
        match self.steps.get(step)? {
            Step::Attribute(name) => Some(name),
            Step::Index(index) => index.as_text(),
            Step::Splat(_) => None,
        }
    }
}

/// Places are left out, so that reformatting a text does not change the hash of its expressions.
impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Value::from(self.0.clone()).fingerprint().hash(state);
    }
}

impl<T> Hash for Operator<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(&self.0).hash(state);
    }
}
