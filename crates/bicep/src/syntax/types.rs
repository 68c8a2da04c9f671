//! Type expressions.

use super::cursor::Parser;
use super::{Kind, Node};

impl Parser<'_> {
    pub(super) fn type_expression(&mut self) -> Option<Node> {
        self.nested(&|it| {
            it.eat("|");
            let start = it.place.at;
            let mut choices = vec![it.single_type()?];
            while it.eat("|") {
                choices.push(it.single_type()?);
            }
            if choices.len() == 1 { choices.pop() } else { it.node(Kind::Union, start, choices) }
        })
    }

    fn single_type(&mut self) -> Option<Node> {
        let start = self.place.at;
        let mut node = self.primary_type()?;
        loop {
            let mut parts = vec![node];
            let kind = if self.eat_in_line("?") {
                Kind::Optional
            } else if self.eat_in_line("!") {
                Kind::Same
            } else if self.eat_in_line("[]") {
                Kind::ArrayOf
            } else if self.eat_in_line(".*") || self.eat_in_line("[*]") {
                Kind::Gap
            } else if self.eat_in_line("[") {
                parts.push(self.expression()?);
                self.expect("]")?;
                Kind::Gap
            } else if self.eat_in_line(".") {
                let at = self.place.at;
                let name = self.name()?;
                parts.push(self.literal(&name, at)?);
                self.type_arguments()?;
                Kind::Select { is_safe: false, from_end: false }
            } else {
                return parts.pop();
            };
            node = self.node(kind, start, parts)?;
        }
    }

    fn primary_type(&mut self) -> Option<Node> {
        let start = self.place.at;
        let (kind, parts) = match (self.peek(), self.word()) {
            (b'{', _) => {
                let (members, extent) =
                    self.entries(b'}', &|it, all| it.member_type().map(|it| all.push(it)));
                (Kind::Object(extent), members)
            }
            (b'[', _) => {
                let item = |it: &mut Self| {
                    // Bicep's formatter puts a comma after a decorator when it joins the lines.
                    _ = !it.decorators()?.is_empty() && it.eat(",");
                    it.type_expression()
                };
                (Kind::List, self.items(b']', item))
            }
            (b'(', _) => {
                self.bump(1);
                let inner = self.type_expression()?;
                self.expect(")")?;
                (Kind::Same, vec![inner])
            }
            (b'-' | b'!', _) => return self.unary(),
            (b'0'..=b'9', _) | (_, "true" | "false" | "null") => return self.primary(),
            _ if self.starts_string() => return self.string(),
            (_, word) if word.is_empty() || self.is_at_statement() => {
                return self.expected("a type");
            }
            _ => {
                let name = self.name()?;
                if &*name == "resource" && !self.place.starts_line && self.starts_string() {
                    self.string()?;
                }
                self.type_arguments()?;
                (Kind::Name(name), Vec::new())
            }
        };
        self.node(kind, start, parts)
    }

    /// Skips the type's name in `resourceInput<'…'>`.
    fn type_arguments(&mut self) -> Option<()> {
        if self.eat_in_line("<") {
            self.string()?;
            self.expect(">")?;
        }
        Some(())
    }

    fn member_type(&mut self) -> Option<Node> {
        let decorators = self.decorators()?;
        let start = self.place.at;
        let key =
            if self.eat("*") { self.expect(":").and(self.literal("*", start)) } else { self.key() };
        let parts = [key?, self.type_expression()?].into_iter().chain(decorators).collect();
        self.node(Kind::Member, start, parts)
    }
}
