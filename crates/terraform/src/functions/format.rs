//! `format` and `formatlist`. Around an unknown argument, the rest of the text stays known.

use vmsslint_source::{Data, Part, Unknown, Value};

use super::{Arguments, json, strings};
use crate::values::{self, Outcome, Stop};

/// One `%` sequence.
struct Verb<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    /// The number in brackets, which counts from 1.
    argument: Option<usize>,
    letter: char,
}

pub(super) fn format(given: &Arguments<'_>) -> Outcome {
    render(given, &given.text(0)?, &given.values[1..])
}

pub(super) fn formatlist(given: &Arguments<'_>) -> Outcome {
    let (pattern, arguments) = (given.text(0)?, &given.values[1..]);
    let mut length = None;
    for argument in arguments {
        let may_be_list = argument.as_unknown().is_some() && !values::is_filled_string(argument);
        if argument.as_list().is_some() || may_be_list {
            let this = values::items(argument)?.len();
            if *length.get_or_insert(this) != this {
                return Err(Stop::Fails);
            }
        }
    }
    let row = |at: usize| {
        given.reserve_values(arguments.len())?;
        let row = arguments.iter().map(|one| one.as_list().map_or(one, |list| &list[at]).clone());
        render(given, &pattern, &row.collect::<Vec<_>>())
    };
    Ok(Value::list((0..length.unwrap_or(1)).map(row).collect::<Outcome<_>>()?).typed())
}

fn render(given: &Arguments<'_>, mut pattern: &str, arguments: &[Value]) -> Outcome {
    given.reserve(pattern.len())?;
    let mut parts = Vec::new();
    let (mut next, mut used) = (0, 0);
    while let Some((before, after)) = pattern.split_once('%') {
        parts.push(Part::Known(before.into()));
        if let Some(rest) = after.strip_prefix('%') {
            parts.push(Part::Known("%".into()));
            pattern = rest;
            continue;
        }
        let (verb, rest) = Verb::parse(after).ok_or(Stop::Fails)?;
        next = verb.argument.unwrap_or(next + 1);
        used = used.max(next);
        let argument = next.checked_sub(1).and_then(|at| arguments.get(at)).ok_or(Stop::Fails)?;
        let room = verb.width.max(verb.precision.unwrap_or(0));
        given.reserve(room.saturating_add(argument.weight()))?;
        parts.extend(verb.parts(argument, &after[..after.len() - rest.len()])?);
        pattern = rest;
    }
    if used < arguments.len() {
        return Err(Stop::Fails);
    }
    parts.push(Part::Known(pattern.into()));
    Ok(Value::joined(parts))
}

impl<'a> Verb<'a> {
    /// Reads what follows a `%`, and gives the rest of the pattern.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let number = |text: &'a str| {
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &text[..text.len() - rest.len()];
            (if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) }, rest)
        };
        let rest = text.trim_start_matches(['0', '#', '-', '+', ' ']);
        let flags = &text[..text.len() - rest.len()];
        let (width, mut rest) = number(rest);
        let (mut precision, mut argument) = (None, None);
        if let Some((digits, after)) = rest.strip_prefix('.').map(number) {
            (precision, rest) = (Some(digits), after);
        }
        if let Some((digits, after)) = rest.strip_prefix('[').map(number) {
            (argument, rest) = (Some(digits), after.strip_prefix(']')?);
        }
        let letter = rest.chars().next().filter(char::is_ascii_alphabetic)?;
        Some((Self { flags, width, precision, argument, letter }, &rest[1..]))
    }

    fn parts(&self, argument: &Value, spelling: &str) -> Outcome<Vec<Part>> {
        match self.text(argument) {
            Err(Stop::Undecided) if spelling == "s" => values::parts(argument),
            Err(Stop::Undecided) => {
                Ok(vec![Part::Hole(Unknown::derived("format", [argument]).scoped(spelling).into())])
            }
            text => Ok(vec![Part::Known(text?.into())]),
        }
    }

    fn text(&self, argument: &Value) -> Outcome<String> {
        let text = match (self.letter, &argument.data) {
            ('v', Data::String(text)) if !self.flags.contains('#') => text.to_string(),
            // Terraform writes very large and very small numbers with an exponent.
            ('v', Data::Number(n)) if *n != 0.0 && !(1e-4..1e6).contains(&n.abs()) => {
                return Err(Stop::Undecided);
            }
            ('v', _) => json::encode(argument)?,
            ('t', _) => return Ok(values::flag(argument)?.to_string()),
            ('s', _) => self.shortened(argument)?,
            ('q', _) => json::encode(&self.shortened(argument)?.into())?,
            ('d' | 'b' | 'o' | 'x' | 'X', _) => return self.integer(values::whole(argument)?),
            ('f', _) => return self.fraction(values::number(argument)?),
            ('e' | 'E' | 'g' | 'G', _) => {
                return values::number(argument).and(Err(Stop::Undecided));
            }
            _ => return Err(Stop::Fails),
        };
        self.pad("", &text)
    }

    fn shortened(&self, argument: &Value) -> Outcome<String> {
        let text = values::text(argument)?;
        match self.precision {
            Some(length @ 1..) => Ok(strings::characters(&text)?.take(length).collect()),
            _ => Ok(text.to_string()),
        }
    }

    fn integer(&self, number: i64) -> Outcome<String> {
        if self.flags.contains('#') || self.precision.is_some() {
            return Err(Stop::Undecided);
        }
        let size = number.unsigned_abs();
        let digits = match self.letter {
            'b' => format!("{size:b}"),
            'o' => format!("{size:o}"),
            'x' => format!("{size:x}"),
            'X' => format!("{size:X}"),
            _ => size.to_string(),
        };
        self.pad(self.sign(number < 0), &digits)
    }

    fn fraction(&self, number: f64) -> Outcome<String> {
        let (size, decimals) = (number.abs(), self.precision.unwrap_or(6));
        // Which way a half rounds depends on bits that are not kept here.
        let written = values::text(&size.into()).unwrap_or_default();
        let dropped = written.split_once('.').and_then(|(_, digits)| digits.get(decimals..));
        if decimals > 9 || size >= 1e6 && size.fract() != 0.0 || dropped == Some("5") {
            return Err(Stop::Undecided);
        }
        self.pad(self.sign(number < 0.0), &format!("{size:.decimals$}"))
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let flag = ["+", " "].into_iter().find(|flag| self.flags.contains(flag));
        if is_negative { "-" } else { flag.unwrap_or_default() }
    }

    fn pad(&self, sign: &str, text: &str) -> Outcome<String> {
        let length = if self.width == 0 { 0 } else { strings::characters(text)?.count() };
        let missing = self.width.saturating_sub(sign.len() + length);
        Ok(match (self.flags.contains('-'), self.flags.contains('0')) {
            (true, true) => return Err(Stop::Undecided),
            (true, false) => [sign, text, &" ".repeat(missing)].concat(),
            (false, true) => [sign, &"0".repeat(missing), text].concat(),
            (false, false) => [&" ".repeat(missing), sign, text].concat(),
        })
    }
}
