//! The syntax of template expressions: `[concat(parameters('name'), '-ip')]`.

use std::borrow::Cow;
use std::ops::Range;

/// The deepest nesting of calls. Compiled Bicep stays under a third of it.
const DEEPEST: usize = 100;

pub(crate) struct Expression<'t> {
    pub(crate) kind: Kind<'t>,
    /// Its bytes in the string, counting the opening bracket.
    pub(crate) range: Range<usize>,
}

pub(crate) enum Kind<'t> {
    Text(Cow<'t, str>),
    Number(f64),
    /// The name is `namespace.member` for a function that the template defines.
    Call(&'t str, Vec<Expression<'t>>),
    /// A value and the keys or indexes after it, flat so that a long chain is not a deep tree.
    Select(Box<Expression<'t>>, Vec<Step<'t>>),
}

pub(crate) struct Step<'t> {
    pub(crate) key: Expression<'t>,
    pub(crate) end: usize,
}

pub(crate) enum Fault {
    Malformed { at: usize, expected: &'static str },
    TooDeep,
}

/// Whether ARM evaluates a string, or unescapes it if it starts with two brackets.
pub(crate) fn is_bracketed(text: &str) -> bool {
    text.len() > 2 && text.starts_with('[') && text.ends_with(']')
}

/// Parses a string that [`is_bracketed`].
pub(crate) fn parse(text: &str) -> Result<Expression<'_>, Fault> {
    let mut parser = Parser { text: &text[..text.len() - 1], at: 1 };
    let expression = parser.expression(0)?;
    match parser.peek() {
        None => Ok(expression),
        Some(_) => Err(parser.expected("the end of the expression")),
    }
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Parser<'t> {
    fn expression(&mut self, depth: usize) -> Result<Expression<'t>, Fault> {
        if depth > DEEPEST {
            return Err(Fault::TooDeep);
        }
        let first = self.peek();
        let start = self.at;
        let kind = match first {
            Some('\'') => self.string()?,
            Some('-' | '0'..='9') => self.number()?,
            _ => self.call(depth)?,
        };
        self.steps(Expression { kind, range: start..self.at }, depth)
    }

    fn steps(&mut self, base: Expression<'t>, depth: usize) -> Result<Expression<'t>, Fault> {
        let mut steps = Vec::new();
        loop {
            let key = if self.eat('.') {
                let name = self.name("the name of a property")?;
                Expression { kind: Kind::Text(name.into()), range: self.at - name.len()..self.at }
            } else if self.eat('[') {
                let index = self.expression(depth + 1)?;
                self.expect(']', "`]`")?;
                index
            } else {
                break;
            };
            steps.push(Step { key, end: self.at });
        }
        let Some(last) = steps.last() else { return Ok(base) };
        let range = base.range.start..last.end;
        Ok(Expression { kind: Kind::Select(Box::new(base), steps), range })
    }

    fn call(&mut self, depth: usize) -> Result<Kind<'t>, Fault> {
        let start = self.at;
        self.name("a function, a number or text in single quotes")?;
        while self.eat('.') {
            self.name("the name of a function")?;
        }
        let name = self.text[start..self.at].trim_end();
        let mut arguments = Vec::new();
        if matches!(name, "true" | "false" | "null") && self.peek() != Some('(') {
            return Ok(Kind::Call(name, arguments));
        }
        self.expect('(', "`(` after a function's name")?;
        while !self.eat(')') {
            arguments.push(self.expression(depth + 1)?);
            if self.peek() != Some(')') {
                self.expect(',', "`,` or `)`")?;
            }
        }
        Ok(Kind::Call(name, arguments))
    }

    fn string(&mut self) -> Result<Kind<'t>, Fault> {
        let (start, mut pieces) = (self.at + 1, 0);
        while self.text[self.at..].starts_with('\'') {
            let length = self.text[self.at + 1..].bytes().position(|byte| byte == b'\'');
            self.at += length.ok_or_else(|| self.expected("a closing `'` for this text"))? + 2;
            pieces += 1;
        }
        let text = &self.text[start..self.at - 1];
        Ok(Kind::Text(if pieces > 1 { text.replace("''", "'").into() } else { text.into() }))
    }

    fn number(&mut self) -> Result<Kind<'t>, Fault> {
        let rest = &self.text[self.at..];
        let is_part = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'.');
        let digits = &rest[..rest.bytes().take_while(is_part).count()];
        self.at += digits.len();
        digits.parse().map(Kind::Number).map_err(|_| self.expected("a number"))
    }

    fn name(&mut self, what: &'static str) -> Result<&'t str, Fault> {
        self.peek();
        let rest = &self.text[self.at..];
        let plain = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let belongs = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '#' | '@' | '-');
        let length = rest.len() - rest[plain..].trim_start_matches(belongs).len();
        self.at += length;
        if length == 0 { Err(self.expected(what)) } else { Ok(&rest[..length]) }
    }

    /// Skips white space, and gives the character after it.
    fn peek(&mut self) -> Option<char> {
        if let Some(&byte @ b'!'..=b'~') = self.text.as_bytes().get(self.at) {
            return Some(byte.into());
        }
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let before = self.at;
        let found = self.peek() == Some(symbol);
        self.at = if found { self.at + 1 } else { before };
        found
    }

    fn expect(&mut self, symbol: char, what: &'static str) -> Result<(), Fault> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expected(&self, expected: &'static str) -> Fault {
        Fault::Malformed { at: self.at, expected }
    }
}
