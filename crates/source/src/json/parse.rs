use std::ops::Range;

use super::build::{Built, Fault, Rules, build, build_by_indentation};
use super::tokens::{Kind, Tokens, UNFILLED};
use crate::{Edit, Mode, Origin, Problem, ProblemKind, Span, Syntax, Value};

/// The deepest nesting of objects and lists that is read.
pub(super) const DEEPEST: usize = 512;

/// More faults than this in one value say nothing new.
const MOST_PROBLEMS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// JSON as standardised.
    Strict,
    /// The same, but an object keeps each repeat of a key, for a reader that goes through them all.
    Repeating,
    /// Also comments, trailing commas, bare keys, single quotes and strings over several lines.
    Lenient,
}

/// How to read a text, and where it is.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub syntax: Syntax,
    pub dialect: Dialect,
    /// Gives the place in a file of a range of the text.
    pub place: &'a dyn Fn(Range<usize>) -> Span,
}

/// As much as could be read of a value.
#[derive(Debug)]
pub struct Document {
    pub value: Option<Value>,
    /// How much of the text was read. In a paste, something else may follow.
    pub length: usize,
    pub comments: Vec<Span>,
    pub problems: Vec<Problem>,
}

/// Reads a text that is one value, or gives its first fault. Of repeated keys the last wins.
pub fn parse(text: &str, options: Options<'_>) -> Result<Value, Problem> {
    let document = recover(text, options, Mode::Project);
    let empty = || Problem::new(ProblemKind::Syntax, (options.place)(0..text.len()), NO_JSON);
    document.problems.into_iter().next().map_or_else(|| document.value.ok_or_else(empty), Err)
}

/// Reads a computed text, whose values have no origin. Gives `None` if it has any fault.
pub fn data(text: &str, dialect: Dialect) -> Option<Value> {
    let rules = Rules { dialect, mode: Mode::Project, locate: &|_, _| None };
    let mut built = build(text, rules);
    read_trailer(text, dialect, &mut built);
    built.value.filter(|_| built.faults.is_empty() && built.typography.is_empty())
}

/// Reads the value that opens a text, carrying on past faults: what is broken becomes unknown, or
/// makes its object partial. A paste may be elided, unclosed or headless without a problem.
pub fn recover(text: &str, options: Options<'_>, mode: Mode) -> Document {
    let Options { syntax, dialect, place } = options;
    let locate = |range, key: Option<Range<usize>>| {
        Some(Origin { span: place(range), key: key.map(place), syntax, via: None })
    };
    let mut built = build_best(text, Rules { dialect, mode, locate: &locate });
    if mode == Mode::Project {
        read_trailer(text, dialect, &mut built);
    }
    let faults = built.faults.into_iter().take(MOST_PROBLEMS).map(|fault| problem(fault, options));
    let problems = faults.chain(typography(&built.typography, options)).collect();
    let comments = built.comments.into_iter().map(place).collect();
    Document { value: built.value, length: built.end, comments, problems }
}

const NO_JSON: &str = "There is no JSON value here.";

/// Goes by the brackets, unless they do not add up and the indentation explains the text as well.
fn build_best(text: &str, rules: Rules<'_>) -> Built {
    let damage = |built: &Built| {
        let rest = text[built.end..].trim_start();
        let next = rest.strip_prefix(',').map_or(rest, str::trim_start);
        built.damage + usize::from(next.starts_with(['}', ']', '"']))
    };
    let plain = build(text, rules);
    if damage(&plain) == 0 || plain.faults.iter().any(|fault| fault.kind == ProblemKind::TooDeep) {
        return plain;
    }
    let guided = build_by_indentation(text, rules);
    if damage(&guided) <= damage(&plain) { guided } else { plain }
}

/// Only comments may follow the value of a whole text.
fn read_trailer(text: &str, dialect: Dialect, built: &mut Built) {
    let mut tokens = Tokens::new(&text[built.end..], dialect, Mode::Project);
    loop {
        let token = tokens.next();
        let range = built.end + token.range.start..built.end + token.range.end;
        match token.kind {
            Kind::Comment(_) => built.comments.push(range),
            Kind::End => return,
            _ if !built.faults.is_empty() => return,
            _ => {
                let message = "There is more text after the end of the JSON value.";
                built.faults.push(Fault {
                    kind: ProblemKind::Syntax,
                    range,
                    message,
                    missing: None,
                });
            }
        }
    }
}

fn problem(fault: Fault, options: Options<'_>) -> Problem {
    let end = (options.place)(fault.range.end..fault.range.end);
    let problem = Problem {
        is_certain: fault.message != UNFILLED,
        ..Problem::new(fault.kind, (options.place)(fault.range), fault.message)
    };
    match fault.missing {
        Some(text) => problem
            .with_repair(format!("Add `{text}`"), vec![Edit { span: end, text: text.into() }]),
        None => problem,
    }
}

/// One problem for all smart quotes, and one for all unusual spaces.
fn typography(found: &[(Range<usize>, &str)], options: Options<'_>) -> Vec<Problem> {
    let kinds = [
        ("\"", "JSON needs straight quotes, and these are smart quotes.", "Use straight quotes"),
        (" ", "JSON does not allow no-break spaces between values.", "Use ordinary spaces"),
    ];
    let problem = |(plain, message, title): (&str, &str, &str)| {
        let edits: Vec<_> = (found.iter().filter(|(_, text)| *text == plain))
            .map(|(range, _)| Edit { span: (options.place)(range.clone()), text: plain.into() })
            .collect();
        let problem = Problem {
            // Json.NET, with which PowerShell reads templates, skips every kind of space.
            is_certain: plain != " " || options.dialect != Dialect::Lenient,
            ..Problem::new(ProblemKind::Typography, edits.first()?.span, message)
        };
        Some(
            problem
                .with_help("Word processors and wikis often insert them.")
                .with_repair(title, edits),
        )
    };
    kinds.into_iter().filter_map(problem).collect()
}

#[cfg(test)]
mod tests;
