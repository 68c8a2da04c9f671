//! Lowers the parser's tree.

use std::ops::Range;
use std::rc::Rc;

use hcl::edit::Span as Spanned;
use hcl::edit::expr::{self as hcl_expr, Expression, ObjectKey, TraversalOperator};
use hcl::edit::structure::{self, Structure};
use vmsslint_source::{Data, Extent, FileId, Origin, Span, Syntax};

use super::{
    Attribute, Block, Call, Expr, For, Item, Kind, Literal, Loop, Operator, Reference, Step,
};
use crate::kinds;
use crate::syntax::{Parsed, UNREAD};

/// Lowers what was parsed from one piece of text.
pub(crate) struct Lowering<'a> {
    /// The text that the parser's spans count from.
    text: &'a str,
    place: Place<'a>,
    /// Every name that follows `var.`.
    pub variables: Vec<Rc<str>>,
}

enum Place<'a> {
    /// The text stands in a file as it is.
    File { file: FileId, offset: usize, parsed: Option<&'a Parsed> },
    /// The text was unescaped from this span or given elsewhere, so its parts cannot be edited.
    Within(Span),
}

impl<'a> Lowering<'a> {
    /// For the part of a file's `text` that starts at `offset`.
    pub(crate) fn of_file(
        file: FileId,
        text: &'a str,
        offset: usize,
        parsed: Option<&'a Parsed>,
    ) -> Self {
        let text = text.get(offset..).unwrap_or_default();
        Self { text, place: Place::File { file, offset, parsed }, variables: Vec::new() }
    }

    pub(crate) fn within(span: Span, text: &'a str) -> Self {
        Self { text, place: Place::Within(span), variables: Vec::new() }
    }

    /// `kind` is the type of the block that has this body.
    pub(crate) fn body(&mut self, kind: &str, body: &structure::Body) -> Vec<Item> {
        body.iter()
            .map(|structure| match structure {
                Structure::Attribute(attribute) => Item::Attribute(self.attribute(kind, attribute)),
                Structure::Block(block) => Item::Block(self.block(block)),
            })
            .collect()
    }

    fn attribute(&mut self, kind: &str, attribute: &structure::Attribute) -> Attribute {
        let value = if holds_addresses(kind, &attribute.key) {
            self.addresses(&attribute.value)
        } else {
            self.expression(&attribute.value)
        };
        Attribute {
            name: attribute.key.as_str().into(),
            key: self.span(attribute.key.span()),
            value,
        }
    }

    /// Keeps references as their text, because they name things and are not evaluated.
    fn addresses(&mut self, expression: &Expression) -> Expr {
        let kind = match expression {
            Expression::Array(items) => {
                Kind::Tuple(items.iter().map(|item| self.addresses(item)).collect())
            }
            Expression::Variable(name) if name.as_str() == UNREAD => Kind::Unread,
            Expression::Variable(_) | Expression::Traversal(_) => {
                string(self.source(expression.span()))
            }
            _ => return self.expression(expression),
        };
        self.placed(expression.span(), kind)
    }

    fn block(&mut self, block: &structure::Block) -> Block {
        let name = self.span(block.ident.span());
        let header = block.labels.last().map_or(name, |label| name.to(self.span(label.span())));
        let span = name.to(self.span(block.span()));
        Block {
            kind: block.ident.as_str().into(),
            labels: block.labels.iter().map(|label| label.as_str().into()).collect(),
            origin: Origin::new(span, kinds::BLOCK).with_key(header),
            items: self.body(&block.ident, &block.body),
            extent: self.extent(span),
        }
    }

    pub(crate) fn expression(&mut self, expression: &Expression) -> Expr {
        let kind = match expression {
            Expression::Null(_) => Kind::Literal(Literal(Data::Null)),
            Expression::Bool(flag) => Kind::Literal(Literal(Data::Bool(*flag.value()))),
            Expression::Number(written) => written.as_f64().map_or(Kind::Unread, number),
            Expression::String(text) => string(text),
            Expression::Array(items) => Kind::Tuple(self.all(&mut items.iter())),
            Expression::Object(object) => self.object(object),
            Expression::StringTemplate(template) => self.quoted_template(template),
            Expression::HeredocTemplate(heredoc) => self.heredoc(heredoc),
            Expression::Parenthesis(inner) => Kind::Wrapped(self.expression(inner.inner()).into()),
            Expression::Variable(name) if name.as_str() == UNREAD => Kind::Unread,
            Expression::Variable(name) => self.reference(name, Vec::new()),
            Expression::Traversal(traversal) => self.traversal(traversal),
            Expression::Conditional(conditional) => self.conditional(conditional),
            Expression::FuncCall(call) => self.call(call),
            Expression::UnaryOp(unary) => {
                Kind::Unary(Operator(*unary.operator.value()), self.expression(&unary.expr).into())
            }
            Expression::BinaryOp(binary) => self.binary(binary),
            Expression::ForExpr(written) => self.for_expression(written),
        };
        self.placed(expression.span(), kind)
    }

    fn all(&mut self, expressions: &mut dyn Iterator<Item = &Expression>) -> Vec<Expr> {
        expressions.map(|expression| self.expression(expression)).collect()
    }

    fn object(&mut self, object: &hcl_expr::Object) -> Kind {
        let members = object.iter().map(|(key, value)| {
            let key = match key {
                ObjectKey::Ident(name) => self.placed(name.span(), string(name)),
                ObjectKey::Expression(key @ Expression::Null(_)) => {
                    self.placed(key.span(), string("null"))
                }
                ObjectKey::Expression(key) => self.expression(key),
            };
            (key, self.expression(value.expr()))
        });
        Kind::Object(members.collect(), self.extent(self.span(object.span())))
    }

    fn conditional(&mut self, conditional: &hcl_expr::Conditional) -> Kind {
        let parts = [&conditional.cond_expr, &conditional.true_expr, &conditional.false_expr];
        Kind::Conditional(parts.map(|part| self.expression(part)).into())
    }

    fn binary(&mut self, binary: &hcl_expr::BinaryOp) -> Kind {
        let operands = [self.expression(&binary.lhs_expr), self.expression(&binary.rhs_expr)];
        Kind::Binary(Operator(*binary.operator.value()), operands.into())
    }

    fn call(&mut self, call: &hcl_expr::FuncCall) -> Kind {
        let words = call.name.namespace.iter().chain([&call.name.name]);
        let name = words.map(|word| word.as_str()).collect::<Vec<_>>().join("::");
        Kind::Call(Box::new(Call {
            name: name.strip_prefix("core::").unwrap_or(&name).into(),
            arguments: self.all(&mut call.args.iter()),
            expands: call.args.expand_final(),
        }))
    }

    fn for_expression(&mut self, written: &hcl_expr::ForExpr) -> Kind {
        let intro = &written.intro;
        Kind::For(Box::new(For {
            head: Loop {
                key: intro.key_var.as_ref().map(|name| name.as_str().into()),
                value: intro.value_var.as_str().into(),
                collection: self.expression(&intro.collection_expr),
            },
            key: written.key_expr.as_ref().map(|key| self.expression(key)),
            value: self.expression(&written.value_expr),
            condition: written.cond.as_ref().map(|condition| self.expression(&condition.expr)),
            groups: written.grouping,
        }))
    }

    fn traversal(&mut self, traversal: &hcl_expr::Traversal) -> Kind {
        use TraversalOperator::{AttrSplat, FullSplat, GetAttr, Index, LegacyIndex};
        let operators = &traversal.operators;
        let steps = operators.iter().enumerate().map(|(at, operator)| {
            let rest = operators[at + 1..].iter();
            match operator.value() {
                GetAttr(name) => Step::Attribute(name.as_str().into()),
                Index(index) => Step::Index(self.expression(index)),
                LegacyIndex(index) => Step::Index(
                    self.placed(traversal.span(), number(*index.value() as f64)).apart(),
                ),
                FullSplat(_) => Step::Splat(rest.len()),
                AttrSplat(_) => Step::Splat(
                    rest.take_while(|next| matches!(next.value(), GetAttr(_) | LegacyIndex(_)))
                        .count(),
                ),
            }
        });
        let steps = steps.collect();
        match &traversal.expr {
            Expression::Variable(root) => self.reference(root, steps),
            other => Kind::Traversal(self.expression(other).into(), steps),
        }
    }

    fn reference(&mut self, root: &str, steps: Vec<Step>) -> Kind {
        if let ("var", Some(Step::Attribute(variable))) = (root, steps.first()) {
            self.variables.push(variable.clone());
        }
        let mut name = String::with_capacity(64);
        name.push_str(root);
        for step in &steps {
            let Step::Attribute(word) = step else { break };
            name.extend([".", word]);
        }
        Kind::Reference(Box::new(Reference { name: name.into(), steps }))
    }

    pub(super) fn placed(&self, range: Option<Range<usize>>, kind: Kind) -> Expr {
        let syntax = match self.place {
            Place::File { .. } => kinds::EXPRESSION,
            Place::Within(_) => Syntax::GENERATED,
        };
        Expr { span: self.span(range), syntax, kind }
    }

    pub(super) fn source(&self, range: Option<Range<usize>>) -> &'a str {
        range.and_then(|range| self.text.get(range)).unwrap_or_default()
    }

    fn span(&self, range: Option<Range<usize>>) -> Span {
        match self.place {
            Place::File { file, offset, .. } => {
                // The parser may have been given closing braces that the file lacks.
                let Range { start, end } = range.unwrap_or_default();
                let [start, end] = [start, end].map(|at| offset + at.min(self.text.len()));
                Span::new(file, start..end)
            }
            Place::Within(span) => span,
        }
    }

    fn extent(&self, span: Span) -> Extent {
        match self.place {
            Place::File { parsed: Some(parsed), .. } => parsed.extent(span),
            _ => Extent::Closed,
        }
    }
}

impl Expr {
    /// Takes away the place of an expression that is not written as one.
    fn apart(self) -> Self {
        Self { syntax: Syntax::GENERATED, ..self }
    }
}

/// Whether this attribute of this type of block names things by their address.
pub(super) fn holds_addresses(kind: &str, name: &str) -> bool {
    match kind {
        "resource" | "data" => matches!(name, "depends_on" | "provider"),
        "lifecycle" => matches!(name, "ignore_changes" | "replace_triggered_by"),
        "removed" => name == "from",
        _ => kind == "moved",
    }
}

pub(super) fn string(text: &str) -> Kind {
    Kind::Literal(Literal(Data::String(text.into())))
}

fn number(number: f64) -> Kind {
    Kind::Literal(Literal(Data::Number(number)))
}
