//! Expressions, and the bodies of resources and modules.

use std::rc::Rc;

use vmsslint_source::Data;

use super::cursor::{Parser, starts_statement};
use super::{Kind, Node};

/// Each with its precedence and its ARM function. Of two that start alike, the longer is first.
const OPERATORS: [(&str, u8, &str); 16] = [
    ("??", 1, "coalesce"),
    ("||", 2, "or"),
    ("&&", 3, "and"),
    ("==", 4, "equals"),
    ("!=", 4, "equals"),
    ("=~", 4, "equals"),
    ("!~", 4, "equals"),
    ("<=", 5, "lessorequals"),
    (">=", 5, "greaterorequals"),
    ("<", 5, "less"),
    (">", 5, "greater"),
    ("+", 6, "add"),
    ("-", 6, "sub"),
    ("*", 7, "mul"),
    ("/", 7, "div"),
    ("%", 7, "mod"),
];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Option<Node> {
        self.nested(&Self::conditional)
    }

    fn conditional(&mut self) -> Option<Node> {
        let start = self.place.at;
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Some(condition);
        }
        let yes = self.expression()?;
        self.expect(":")?;
        let no = self.expression()?;
        self.node(Kind::Operator("if"), start, vec![condition, yes, no])
    }

    fn binary(&mut self, above: u8) -> Option<Node> {
        let start = self.place.at;
        let mut left = self.unary()?;
        while !self.place.starts_line
            && let Some(&(sign, precedence, function)) =
                OPERATORS.iter().find(|(sign, ..)| self.rest().starts_with(sign))
            && precedence > above
        {
            self.bump(sign.len());
            let mut operands = vec![left, self.binary(precedence)?];
            if sign.ends_with('~') {
                let lower = |it| self.node(Kind::Operator("tolower"), start, vec![it]);
                operands = operands.into_iter().map(lower).collect::<Option<_>>()?;
            }
            left = self.node(Kind::Operator(function), start, operands)?;
            if sign.starts_with('!') {
                left = self.node(Kind::Operator("not"), start, vec![left])?;
            }
        }
        Some(left)
    }

    pub(super) fn unary(&mut self) -> Option<Node> {
        let (start, sign) = (self.place.at, self.peek());
        if !matches!(sign, b'!' | b'-' | b'+') {
            return self.chain();
        }
        self.bump(1);
        let operand = self.nested(&Self::unary)?;
        match (sign, &operand.kind) {
            (b'!', _) => self.node(Kind::Operator("not"), start, vec![operand]),
            (b'-', Kind::Literal(Data::Number(number))) => {
                self.node(Kind::Literal(Data::Number(0.0 - number)), start, Vec::new())
            }
            (b'-', _) => {
                let zero = self.node(Kind::Literal(Data::Number(0.0)), start, Vec::new())?;
                self.node(Kind::Operator("sub"), start, vec![zero, operand])
            }
            _ => self.node(Kind::Same, start, vec![operand]),
        }
    }

    /// A value and what is selected from it. After one safe access, the rest are safe too.
    pub(super) fn chain(&mut self) -> Option<Node> {
        let (start, mut is_safe) = (self.place.at, false);
        let mut node = self.primary()?;
        while !self.place.starts_line {
            let (kind, mut parts) = if self.eat("[") {
                is_safe |= self.eat("?");
                let from_end = self.eat("^");
                let index = self.expression()?;
                self.expect("]")?;
                (Kind::Select { is_safe, from_end }, vec![index])
            } else if self.eat("::") {
                (Kind::Child(self.name()?), Vec::new())
            } else if !self.rest().starts_with("..") && self.eat(".") {
                is_safe |= self.eat("?");
                let at = self.place.at;
                let name = self.name()?;
                match self.arguments() {
                    Some(arguments) => (Kind::Method(name), arguments),
                    None => {
                        (Kind::Select { is_safe, from_end: false }, vec![self.literal(&name, at)?])
                    }
                }
            } else if !self.rest().starts_with("!=")
                && !self.rest().starts_with("!~")
                && self.eat("!")
            {
                (Kind::Same, Vec::new())
            } else {
                break;
            };
            parts.insert(0, node);
            node = self.node(kind, start, parts)?;
        }
        Some(node)
    }

    fn arguments(&mut self) -> Option<Vec<Node>> {
        (self.peek() == b'(' && !self.place.starts_line).then(|| self.items(b')', Self::expression))
    }

    pub(super) fn primary(&mut self) -> Option<Node> {
        let start = self.place.at;
        if let Some(names) = self.lambda_head() {
            let body = self.expression()?;
            return self.node(Kind::Lambda(names), start, vec![body]);
        }
        let (kind, parts) = match self.peek() {
            b'{' => return self.object(None),
            b'[' if self.starts_loop() => return self.repetition(&Self::expression),
            b'[' => (Kind::List, self.items(b']', Self::item)),
            b'(' => return self.parenthesized(),
            b'0'..=b'9' => (Kind::Literal(Data::Number(self.number()?)), Vec::new()),
            _ if self.starts_string() => return self.string(),
            _ if self.elision(false) => (Kind::Gap, Vec::new()),
            _ if self.word().is_empty() || self.is_at_statement() => {
                return self.expected("a value");
            }
            _ => match (self.name()?, self.arguments()) {
                (name, Some(arguments)) => (Kind::Call(name), arguments),
                (name, None) => {
                    let kind = match &*name {
                        "true" | "false" => Kind::Literal(Data::Bool(&*name == "true")),
                        "null" => Kind::Literal(Data::Null),
                        _ => Kind::Name(name),
                    };
                    (kind, Vec::new())
                }
            },
        };
        self.node(kind, start, parts)
    }

    pub(super) fn is_at_statement(&self) -> bool {
        self.place.starts_line && starts_statement(self.rest())
    }

    fn number(&mut self) -> Option<f64> {
        let (start, rest) = (self.place.at, self.rest());
        let length = rest.bytes().take_while(|it| it.is_ascii_digit() || *it == b'.').count();
        self.bump(length);
        let number = rest[..length].parse::<u64>().ok();
        if number.is_none() {
            let message = "Bicep has only whole numbers. Write a fraction as `json('0.5')`.";
            self.fault(start..start + length, message);
        }
        Some(number? as f64)
    }

    fn parenthesized(&mut self) -> Option<Node> {
        let start = self.place.at;
        self.expect("(")?;
        let inner = self.expression()?;
        self.expect(")")?;
        self.node(Kind::Same, start, vec![inner])
    }

    /// Reads up to the arrow, if a lambda comes next.
    fn lambda_head(&mut self) -> Option<Vec<Rc<str>>> {
        let after = self.rest()[self.word().len()..].trim_start_matches([' ', '\t']);
        if self.peek() != b'(' && !after.starts_with("=>") && !after.starts_with("/*") {
            return None;
        }
        let before = self.place;
        let names = self.locals().filter(|_| self.eat("=>"));
        if names.is_none() {
            self.place = before;
        }
        names
    }

    /// One name, or any number in parentheses. Reports nothing.
    fn locals(&mut self) -> Option<Vec<Rc<str>>> {
        let (is_group, mut names) = (self.eat("("), Vec::new());
        while !self.word().is_empty() {
            names.push(self.name()?);
            if !is_group || !self.eat(",") {
                break;
            }
        }
        (if is_group { self.eat(")") } else { !names.is_empty() }).then_some(names)
    }

    fn starts_loop(&mut self) -> bool {
        let before = self.place;
        let is_loop = self.eat("[") && self.eat_word("for") && self.locals().is_some();
        self.place = before;
        is_loop
    }

    fn repetition(&mut self, body: &dyn Fn(&mut Self) -> Option<Node>) -> Option<Node> {
        let start = self.place.at;
        self.expect("[")?;
        self.expect("for")?;
        let names = self.locals()?;
        self.expect("in")?;
        let source = self.expression()?;
        self.expect(":")?;
        let body = body(self)?;
        // What has been read is still of use without the bracket.
        self.expect("]");
        self.node(Kind::For(names), start, vec![source, body])
    }

    fn item(&mut self) -> Option<Node> {
        let start = self.place.at;
        if !self.eat("...") {
            return self.expression();
        }
        let spread = self.expression()?;
        self.node(Kind::Spread, start, vec![spread])
    }

    /// `owner` is the resource whose body it is, and in which others may be nested.
    pub(super) fn object(&mut self, owner: Option<usize>) -> Option<Node> {
        let start = self.place.at;
        if self.peek() != b'{' {
            return self.expected("`{`");
        }
        let (members, extent) = self.entries(b'}', &|it, members| {
            let is_resource = it.word() == "resource" && starts_statement(it.rest());
            if owner.is_some() && (is_resource || it.peek() == b'@') {
                return it.statement(owner);
            }
            members.push(if it.rest().starts_with("...") { it.item()? } else { it.member()? });
            Some(())
        });
        self.node(Kind::Object(extent), start, members)
    }

    pub(super) fn member(&mut self) -> Option<Node> {
        let start = self.place.at;
        let key = self.key()?;
        if self.place.starts_line {
            return self.expected("a value on the same line");
        }
        let value = self.expression()?;
        self.node(Kind::Member, start, vec![key, value])
    }

    /// A key and its colon.
    pub(super) fn key(&mut self) -> Option<Node> {
        let start = self.place.at;
        let key = match self.word() {
            _ if self.starts_string() => self.string()?,
            "" => {
                let end = self.text.ceil_char_boundary(start + 1);
                self.fault(start..end, "Expected the name of a property here.");
                return None;
            }
            name => {
                self.bump(name.len());
                self.literal(name, start)?
            }
        };
        if self.eat_in_line(":") { Some(key) } else { self.expected("`:`") }
    }

    /// What follows the `=` of a resource or module.
    pub(super) fn body(&mut self, owner: Option<usize>) -> Option<Node> {
        let conditional = |it: &mut Self| {
            let start = it.place.at;
            if !it.eat_word("if") {
                return it.nested(&|it| it.object(owner));
            }
            let parts = vec![it.parenthesized()?, it.nested(&|it| it.object(owner))?];
            it.node(Kind::If, start, parts)
        };
        if self.starts_loop() { self.repetition(&conditional) } else { conditional(self) }
    }
}
