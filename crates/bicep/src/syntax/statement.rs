//! Declarations, and the prose and fragments that a paste has between them.

use std::rc::Rc;

use vmsslint_source::{Extent, Mode};

use super::cursor::{Parser, starts_statement};
use super::{Declaration, Kind, Node, Role};

impl Parser<'_> {
    pub(super) fn statements(mut self) -> Self {
        // Prose may quote JSON, such as half an error message. Its faults are not the user's.
        let mut doubtful = Vec::new();
        while !self.is_done() && !self.is_too_deep {
            let (start, problems, declared) =
                (self.place, self.problems.len(), self.declarations.len());
            self.lost = 0;
            if self.peek() == b'@' || starts_statement(self.rest()) {
                if self.statement(None).and_then(|()| self.line_end()).is_some() {
                    continue;
                }
                if self.mode == Mode::Project || self.is_code(start.at) {
                    self.skip_entry(start, None);
                    continue;
                }
            } else if self.mode == Mode::Project {
                let message = match self.peek() {
                    b'}' | b']' | b')' => "This bracket closes nothing.",
                    _ => "Expected a declaration here, such as `param`, `var` or `resource`.",
                };
                let end = self.text.ceil_char_boundary(start.at + self.word().len().max(1));
                self.fault(start.at..end, message);
                self.skip_entry(start, None);
                continue;
            } else if self.fragment().is_some() {
                doubtful.extend(self.problems.drain(problems.min(self.problems.len())..));
                continue;
            }
            if !self.is_too_deep {
                self.problems.truncate(problems);
                self.declarations.truncate(declared);
                self.typography.retain(|it| (it.span.start as usize) < start.at);
                self.place = start;
                self.damage += usize::from(matches!(self.peek(), b'}' | b']'));
                self.bump(self.line().len());
            }
        }
        if self.is_too_deep || self.declarations.iter().all(|it| it.target.is_none()) {
            self.problems.append(&mut doubtful);
        }
        self
    }

    /// Whether a broken statement is one, rather than a sentence that starts with a keyword.
    fn is_code(&self, start: usize) -> bool {
        let read = &self.text[start..self.place.at];
        read.contains('=') || (read.contains('@') && read.contains(['/', '(']))
    }

    fn line_end(&mut self) -> Option<()> {
        if self.place.starts_line || self.is_done() {
            return Some(());
        }
        // The value may have gone on in a way that was not read.
        if let Some(last) = self.declarations.last_mut().filter(|it| !it.is_symbol())
            && let Some(value) = &mut last.value
        {
            value.kind = Kind::Gap;
        }
        self.expected("a new line")
    }

    /// Reads an object, or members without their braces, as a part of some resource.
    fn fragment(&mut self) -> Option<()> {
        let start = self.place.at;
        let value = if self.peek() == b'{' {
            self.expression().filter(|it| matches!(it.kind, Kind::Object(_)))?
        } else {
            let damage = self.damage;
            let Some(first) = self.loose_member().filter(|it| it.parts[1].name().is_none()) else {
                self.damage = damage;
                return None;
            };
            let mut members = vec![first];
            while let Some(next) = self.loose_member() {
                members.push(next);
            }
            self.node(Kind::Object(Extent::Partial), start, members)?
        };
        self.damage += 1;
        let header =
            value.parts.first().and_then(|it| it.parts.first()).map_or(value.span, |it| it.span);
        let at = self.declare(Role::Fragment, start, None);
        let declaration = &mut self.declarations[at];
        (declaration.header, declaration.span, declaration.value) =
            (header, value.span, Some(value));
        Some(())
    }

    fn loose_member(&mut self) -> Option<Node> {
        let (before, problems, damage) = (self.place, self.problems.len(), self.damage);
        let member =
            self.member().filter(|_| self.eat(",") || self.place.starts_line || self.is_done());
        if member.is_none() && !self.is_too_deep {
            (self.place, self.damage) = (before, damage);
            self.problems.truncate(problems);
            self.typography.retain(|it| (it.span.start as usize) < before.at);
        }
        member
    }

    pub(super) fn decorators(&mut self) -> Option<Vec<Node>> {
        let mut decorators = Vec::new();
        while self.eat("@") {
            decorators.push(self.chain()?);
        }
        Some(decorators)
    }

    fn declare(&mut self, role: Role, start: usize, owner: Option<usize>) -> usize {
        let span = self.since(start);
        self.declarations.push(Declaration {
            role,
            name: "".into(),
            name_span: span,
            header: span,
            span,
            decorators: Vec::new(),
            target: None,
            kind: None,
            value: None,
            owner,
            uses: Vec::new(),
        });
        self.declarations.len() - 1
    }

    /// A declaration that breaks off is kept, so that its name is still declared.
    pub(super) fn statement(&mut self, owner: Option<usize>) -> Option<()> {
        let start = self.place.at;
        let decorators = self.decorators()?;
        let (keyword, head) = (self.word(), self.place.at);
        if !starts_statement(self.rest()) || (owner.is_some() && keyword != "resource") {
            return self.expected("a declaration");
        }
        self.bump(keyword.len());
        let role = match keyword {
            "import" if matches!(self.peek(), b'{' | b'*') => return self.imports(start),
            "param" => Role::Parameter,
            "var" => Role::Variable,
            "resource" => Role::Resource,
            "module" => Role::Module,
            "output" => Role::Output,
            "type" => Role::Type,
            "func" => Role::Function,
            "using" => Role::Using,
            "extends" => Role::Extends,
            "targetScope" => Role::TargetScope,
            "extension" | "extensionConfig" | "provider" | "import" => Role::Extension,
            _ => Role::Other,
        };
        let at = self.declare(role, head, owner);
        self.declarations[at].decorators = decorators;
        let outcome = self.header(at, keyword).and_then(|()| self.definition(at));
        if outcome.is_none() {
            self.declarations[at].value = self.node(Kind::Gap, self.place.end, Vec::new());
        }
        self.declarations[at].span = self.since(start);
        outcome
    }

    /// Reads the name, and the type or path in quotes.
    fn header(&mut self, at: usize, keyword: &str) -> Option<()> {
        let start = self.place.at;
        let role = self.declarations[at].role.clone();
        let is_either = matches!(role, Role::Using | Role::Extends | Role::Extension);
        let is_named = role != Role::TargetScope && !(is_either && self.starts_string());
        if is_named {
            let name = self.name()?;
            if !is_either {
                self.declarations[at].name = name;
                self.declarations[at].name_span = self.since(start);
            }
        }
        if matches!(keyword, "resource" | "module" | "test") || (is_either && !is_named) {
            self.declarations[at].target = Some(self.string()?);
        }
        self.declarations[at].header.end = self.place.end as u32;
        Some(())
    }

    fn definition(&mut self, at: usize) -> Option<()> {
        let role = self.declarations[at].role.clone();
        match role {
            Role::Using | Role::Extends | Role::Extension => return self.clauses(),
            Role::Function => {
                return self.function().map(|it| self.declarations[at].value = Some(it));
            }
            Role::Resource if self.eat_word("existing") => {
                self.declarations[at].role = Role::Existing
            }
            Role::Parameter if self.peek() == b'=' => self.declarations[at].role = Role::Assignment,
            Role::Parameter | Role::Variable | Role::Output if self.peek() != b'=' => {
                self.declarations[at].kind = Some(self.type_expression()?);
            }
            _ => {}
        }
        if role == Role::Parameter && self.peek() != b'=' {
            return Some(());
        }
        self.expect("=")?;
        let value = match role {
            Role::Type => {
                return self.type_expression().map(|it| self.declarations[at].kind = Some(it));
            }
            Role::Resource => self.body(Some(at)),
            Role::Module => self.body(None),
            _ => self.expression(),
        };
        self.declarations[at].value = Some(value?);
        Some(())
    }

    /// Skips `with { … }` and `as name`.
    fn clauses(&mut self) -> Option<()> {
        if !self.place.starts_line && self.eat_word("with") {
            self.expression()?;
        }
        if !self.place.starts_line && self.eat_word("as") {
            self.name()?;
        }
        Some(())
    }

    fn function(&mut self) -> Option<Node> {
        let start = self.place.at;
        if self.peek() != b'(' {
            return self.expected("`(`");
        }
        let parameters = self.items(b')', |it| {
            let (start, name) = (it.place.at, it.name()?);
            it.type_expression()?;
            it.node(Kind::Name(name), start, Vec::new())
        });
        let names = parameters.iter().filter_map(Node::name).map(Rc::from).collect();
        self.type_expression()?;
        self.expect("=>")?;
        let body = self.expression()?;
        self.node(Kind::Lambda(names), start, vec![body])
    }

    /// Declares each name that is imported.
    fn imports(&mut self, start: usize) -> Option<()> {
        let symbol = |it: &mut Self| {
            let start = it.place.at;
            let own = match it.peek() {
                b'*' => it.expect("*").and(it.node(Kind::Gap, start, Vec::new()))?,
                b'\'' => it.string()?,
                _ => it.name().and_then(|name| it.literal(&name, start))?,
            };
            let name =
                if it.eat_word("as") { it.name()? } else { own.text().unwrap_or("*").into() };
            it.node(Kind::Name(name), start, vec![own])
        };
        let symbols =
            if self.peek() == b'*' { vec![symbol(self)?] } else { self.items(b'}', symbol) };
        self.expect("from")?;
        let (at, path) = (self.place.at, self.string()?);
        for symbol in &symbols {
            let Kind::Name(name) = &symbol.kind else { continue };
            let index =
                self.declare(Role::Import(symbol.parts[0].text().map(Rc::from)), start, None);
            self.declarations[index].target = self.literal(path.text().unwrap_or_default(), at);
            self.declarations[index].name = name.clone();
            self.declarations[index].name_span = symbol.span;
        }
        Some(())
    }
}
