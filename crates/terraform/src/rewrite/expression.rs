//! Reads and builds expressions as text.

use std::ops::Range;

use super::{Loop, substituted};
use crate::syntax::lexer::{ends_in_heredoc, lex};
use crate::syntax::token::{self, Bracket, CLOSE_QUOTE, Kind, OPEN_QUOTE, Token, closer, cover};

/// The text of a plain string, number or keyword. A string comes without its quotes.
pub fn literal(expression: &str) -> Option<&str> {
    if ["true", "false", "null"].contains(&expression) {
        return Some(expression);
    }
    match string_inside(expression) {
        Some(inside) => (!inside.contains(['\\', '{'])).then_some(inside),
        None => {
            let digits = expression.trim_start_matches('-');
            digits.chars().all(|c| c.is_ascii_digit() || c == '.').then_some(expression)
        }
    }
}

/// What stands between the quotes, if the expression is one quoted string.
pub fn string_inside(expression: &str) -> Option<&str> {
    let tokens = lex(expression).tokens;
    let is_string = tokens.first()?.kind == OPEN_QUOTE && closer(&tokens)? + 1 == tokens.len();
    is_string.then(|| &expression[tokens[0].end()..tokens[tokens.len() - 1].start()])
}

/// The expression for a part of a quoted string. A lone interpolation gives what is in it.
pub fn from_template(inside: &str) -> String {
    let quoted = format!("\"{inside}\"");
    match &lex(&quoted).tokens[1..] {
        rest @ [open, inner @ .., close, end]
            if end.kind == CLOSE_QUOTE
                && closer(rest) == Some(rest.len() - 2)
                && (open.start(), close.end()) == (1, end.start())
                && inside.starts_with('$') =>
        {
            quoted[cover(inner)].to_owned()
        }
        _ => quoted,
    }
}

/// An expression as a part of a quoted string.
pub fn interpolated(expression: &str) -> String {
    string_inside(expression).map_or_else(|| format!("${{{}}}", closed(expression)), str::to_owned)
}

/// The function and what is between its parentheses, if the expression is one call.
pub fn as_call(expression: &str) -> Option<(&str, &str)> {
    let tokens = lex(expression).tokens;
    let [name, open, .., close] = &tokens[..] else { return None };
    let is_call = (name.kind, open.kind) == (Kind::Word, Kind::Open(Bracket::Round))
        && closer(&tokens[1..])? + 2 == tokens.len();
    is_call.then(|| (&expression[name.range()], &expression[open.end()..close.start()]))
}

/// The items of a tuple that is written out.
pub fn tuple_items(expression: &str) -> Option<Vec<&str>> {
    let tokens = lex(expression).tokens;
    let [open, inside @ .., _] = &tokens[..] else { return None };
    let is_tuple = open.kind == Kind::Open(Bracket::Square)
        && closer(&tokens)? + 1 == tokens.len()
        && !token::is_loop(expression, inside);
    is_tuple.then(|| token::items(inside).into_iter().map(|it| &expression[cover(it)]).collect())
}

pub fn call(function: &str, arguments: &[&str]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|argument| closed(argument)).collect();
    format!("{function}({})", arguments.join(", "))
}

/// The expression, in parentheses unless an operator beside it would take it as a whole.
pub fn operand(expression: &str) -> String {
    let mut depth = 0;
    let has_operator = lex(expression).tokens.iter().any(|token| {
        depth += token.nesting();
        depth == 0 && token.kind == Kind::Other && expression[token.range()] != *"."
    });
    match has_operator || ends_in_heredoc(expression) {
        true => format!("({})", closed(expression)),
        false => expression.to_owned(),
    }
}

/// The list of what a `dynamic` block would make of an expression in its content.
pub fn for_each(repeat: &Loop, content: &str) -> String {
    let (value, key) = (&repeat.iterator, format!("{}_key", repeat.iterator));
    let keyed = substituted(content, value, &[("key", &key)]);
    let names = if keyed == content { value.clone() } else { format!("{key}, {value}") };
    let item = closed(&substituted(&keyed, value, &[("value", value)]));
    format!("[for {names} {} : {item}]", clause("in", &operand(&repeat.for_each)))
}

/// A keyword of a `for` expression and what follows it. `terraform fmt` takes one before a
/// parenthesis for a function, and leaves no space.
pub(super) fn clause(keyword: &str, expression: &str) -> String {
    format!("{keyword}{}{expression}", if expression.starts_with('(') { "" } else { " " })
}

/// The expression such that more can follow: nothing may stand behind a heredoc's marker.
fn closed(expression: &str) -> String {
    if ends_in_heredoc(expression) { format!("{expression}\n") } else { expression.to_owned() }
}

/// The expression without the parentheses or the `"${…}"` around all of it.
pub fn bare(mut expression: &str) -> &str {
    loop {
        let tokens = lex(expression).tokens;
        let is_group = |tokens: &[Token]| closer(tokens).is_some_and(|at| at + 1 == tokens.len());
        let inside = match token::trim(&tokens) {
            all @ [open, inside @ .., _]
                if open.kind == Kind::Open(Bracket::Round) && is_group(all) =>
            {
                inside
            }
            all @ [_, _, inside @ .., _, _]
                if expression.starts_with("\"${")
                    && expression.ends_with("}\"")
                    && is_group(all)
                    && is_group(&all[1..all.len() - 1]) =>
            {
                inside
            }
            _ => return expression,
        };
        match token::trim(inside) {
            [] => return expression,
            inside => expression = &expression[cover(inside)],
        }
    }
}

/// The condition and the two results, if the expression is a conditional.
pub fn conditional(expression: &str) -> Option<[&str; 3]> {
    let tokens = lex(expression).tokens;
    let (mut depth, mut open, mut question) = (0, 0, None);
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && &expression[token.range()] == "?" {
            question.get_or_insert(at);
            open += 1;
        } else if depth == 0 && token.kind == Kind::Colon {
            open -= 1;
            if open == 0 {
                let question = question?;
                let parts = [&tokens[..question], &tokens[question + 1..at], &tokens[at + 1..]];
                let parts = parts.map(token::trim);
                let is_whole = parts.iter().all(|part| !part.is_empty());
                return is_whole.then(|| parts.map(|part| bare(&expression[cover(part)])));
            }
        }
        depth += token.nesting();
    }
    None
}

/// The function and its arguments, if the expression is one call.
pub fn call_arguments(expression: &str) -> Option<(&str, Vec<&str>)> {
    let (function, inside) = as_call(expression)?;
    let tokens = lex(inside).tokens;
    Some((function, token::items(&tokens).into_iter().map(|it| &inside[cover(it)]).collect()))
}

/// A `for` expression that keeps its keys: `{ for key, value in all : key => item if condition }`.
pub struct Mapped<'t> {
    pub key: &'t str,
    pub value: &'t str,
    pub all: &'t str,
    pub item: &'t str,
    pub condition: Option<&'t str>,
}

pub fn mapped(expression: &str) -> Option<Mapped<'_>> {
    let mut tokens = lex(expression).tokens;
    tokens.retain(|token| token.kind != Kind::Newline);
    let [_, inside @ .., _] = &tokens[..] else { return None };
    let (head, tail) = inside.split_at(token::find_outside(inside, |kind| kind == Kind::Colon)?);
    let ([word, key, _, value, _, all @ ..], [_, kept, arrow, rest @ ..]) = (head, tail) else {
        return None;
    };
    let text = |token: &Token| &expression[token.range()];
    let part = |tokens: &[Token]| (!tokens.is_empty()).then(|| &expression[cover(tokens)]);
    let mut depth = 0;
    let mut parts = rest.splitn(2, |token| {
        depth += token.nesting();
        depth == 0 && text(token) == "if"
    });
    let (item, condition) = (part(parts.next()?)?, parts.next().and_then(part));
    let is_it = closer(&tokens)? + 1 == tokens.len()
        && [word, kept, arrow].map(text) == ["for", text(key), "=>"];
    is_it.then_some(Mapped { key: text(key), value: text(value), all: part(all)?, item, condition })
}

/// The edit that puts an expression in the place of another, which is a part of `text`.
pub fn in_place(text: &str, range: Range<usize>, with: &str) -> (Range<usize>, String) {
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let is_interpolated = before.ends_with("${") && after.starts_with('}');
    let is_item = before.trim_end_matches(' ').ends_with(['(', '[', ',', '\n'])
        && after.trim_start_matches(' ').starts_with([')', ']', ',']);
    match string_inside(with) {
        // A heredoc has no escapes, and a sign at either end could open an interpolation.
        Some(inside)
            if is_interpolated
                && !inside.contains('\\')
                && !inside.starts_with('{')
                && !inside.ends_with(['$', '%'])
                && !before[..before.len() - 2].ends_with(['$', '%']) =>
        {
            (range.start - 2..range.end + 1, inside.into())
        }
        _ if range.len() == text.len() => (range, with.into()),
        _ if is_interpolated || is_item => (range, closed(with)),
        _ => (range, operand(with)),
    }
}
