//! Finds the references in a tree, without evaluating it.

use vmsslint_source::Span;
use vmsslint_source::graph::{Purpose, words};

use super::{Attribute, Block, Expr, Item, Kind, Loop, Piece, Step};

/// A reference to something that a module may declare.
pub(crate) struct Mention<'t> {
    /// The first words, without indices: `module`, `web` and `id` of `module.web[0].id`.
    pub words: [Option<&'t str>; 4],
    pub span: Span,
    pub purpose: Purpose,
}

/// The references in an item of a block of this type.
pub(crate) fn mentions<'t>(kind: &str, item: &'t Item) -> Vec<Mention<'t>> {
    let mut walk = Walk::default();
    walk.item(kind, item);
    walk.found
}

pub(crate) fn mentions_in(attribute: &Attribute) -> Vec<Mention<'_>> {
    let mut walk = Walk::default();
    walk.expression(&attribute.value);
    walk.found
}

#[derive(Default)]
struct Walk<'t> {
    /// The variables of the loops around the present place.
    bound: Vec<&'t str>,
    found: Vec<Mention<'t>>,
}

impl<'t> Walk<'t> {
    fn item(&mut self, kind: &str, item: &'t Item) {
        let attribute = match item {
            Item::Block(block) => return self.block(block),
            Item::Attribute(attribute) => attribute,
        };
        let value = &attribute.value;
        match (kind, &*attribute.name) {
            ("resource" | "data" | "ephemeral" | "module" | "output", "depends_on")
            | ("lifecycle", "replace_triggered_by") => self.addresses(value, Purpose::Waits),
            ("lifecycle", "ignore_changes") => self.addresses(value, Purpose::Names),
            ("module", "providers") | ("variable", "type") | ("import", "to") => {}
            _ => self.expression(value),
        }
    }

    fn block(&mut self, block: &'t Block) {
        let outer = self.bound.len();
        if block.is_dynamic() {
            let name = block.attribute("iterator").and_then(|it| it.value.as_word());
            self.bound.push(name.unwrap_or(block.label(0)));
        }
        block.items.iter().for_each(|item| self.item(&block.kind, item));
        self.bound.truncate(outer);
    }

    /// A list of references, which may have been kept as text.
    fn addresses(&mut self, list: &'t Expr, purpose: Purpose) {
        let Kind::Tuple(items) = &list.kind else { return };
        for item in items {
            let start = self.found.len();
            match item.as_text() {
                Some(text) => {
                    let names = text.split('.').filter_map(|step| Some(words(step).next()?.1));
                    self.mention(names, item.span);
                }
                None => self.expression(item),
            }
            self.found[start..].iter_mut().for_each(|mention| mention.purpose = purpose);
        }
    }

    fn mention(&mut self, mut names: impl Iterator<Item = &'t str>, span: Span) {
        let words = std::array::from_fn(|_| names.next());
        if !words[0].is_some_and(|root| self.bound.contains(&root)) {
            self.found.push(Mention { words, span, purpose: Purpose::Reads });
        }
    }

    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            Kind::Literal(_) | Kind::Unread => {}
            Kind::Tuple(items) => self.all(items),
            Kind::Object(members, _) => self.all(members.iter().flat_map(|(key, it)| [key, it])),
            Kind::Template(pieces) => self.pieces(pieces),
            Kind::Wrapped(inner) | Kind::Unary(_, inner) => self.expression(inner),
            Kind::Reference(reference) => {
                let names =
                    reference.steps.iter().enumerate().filter_map(|(at, step)| match step {
                        Step::Attribute(name) => Some(&**name),
                        // Later, a key in brackets may as well pick an instance.
                        _ => reference.word(at).filter(|_| at == 0),
                    });
                self.mention(std::iter::once(reference.root()).chain(names), expression.span);
                self.steps(&reference.steps);
            }
            Kind::Traversal(start, steps) => {
                self.expression(start);
                self.steps(steps);
            }
            Kind::Conditional(parts) => self.all(parts.iter()),
            Kind::Call(call) => self.all(&call.arguments),
            Kind::Binary(_, operands) => self.all(operands.iter()),
            Kind::For(each) => self.within(&each.head, |walk| {
                walk.all(each.key.iter().chain([&each.value]).chain(&each.condition));
            }),
        }
    }

    fn all(&mut self, expressions: impl IntoIterator<Item = &'t Expr>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }

    fn steps(&mut self, steps: &'t [Step]) {
        let index = |step: &'t Step| if let Step::Index(key) = step { Some(key) } else { None };
        self.all(steps.iter().filter_map(index));
    }

    fn pieces(&mut self, pieces: &'t [Piece]) {
        for piece in pieces {
            match piece {
                Piece::Text(_) => {}
                Piece::Insert(expression) => self.expression(expression),
                Piece::If(condition, yes, no) => {
                    self.expression(condition);
                    self.pieces(yes);
                    self.pieces(no);
                }
                Piece::For(head, body) => self.within(head, |walk| walk.pieces(body)),
            }
        }
    }

    fn within(&mut self, head: &'t Loop, inside: impl FnOnce(&mut Self)) {
        self.expression(&head.collection);
        let outer = self.bound.len();
        self.bound.extend(head.key.as_deref().into_iter().chain([&*head.value]));
        inside(self);
        self.bound.truncate(outer);
    }
}
