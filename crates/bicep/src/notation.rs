//! Bicep, as the search for secrets reads it.

use vmsslint_source::notation::{Block, Kind, Lines, Notation, Quoting, Term, Use};

const LONG: Quoting = Quoting::plain("'''", Lines::Many);

pub(crate) const BICEP: Notation = Notation {
    strings: &[
        Quoting { open: "$'''", holes: &["${"], ..LONG },
        Quoting { open: "$$'''", holes: &["$${"], ..LONG },
        LONG,
        Quoting {
            escapes: &["\\'", "\\\\", "\\$"],
            holes: &["${"],
            ..Quoting::plain("'", Lines::One)
        },
        // These quotes are a mistake.
        Quoting::plain("\"", Lines::One),
    ],
    token,
    keywords: &["as", "for", "func", "module", "output", "param", "resource", "type", "var"],
    heading,
    reference: |path| match *path {
        ["array" | "bool" | "int" | "object" | "string"] => None,
        [.., "outputs", name] => Some(Use::Output(name)),
        [.., holder, name] => Some(Use::MemberOf(holder, name)),
        _ => path.first().copied().map(Use::Declared),
    },
    terms: &[
        (Term::Selects, "getSecret"),
        (Term::Conceals, "secure"),
        (Term::ReadsFile, "loadFileAsBase64 loadJsonContent loadTextContent loadYamlContent"),
        (Term::ReadsEnvironment, "readEnvironmentVariable"),
        (Term::Scope, "params"),
    ],
    ..Notation::JSON
};

fn token(before: &str, rest: &str) -> Option<(Kind, usize)> {
    Some(match rest.as_bytes() {
        [b'@', ..] => (Kind::Decorator, 1),
        [b'=' | b'!', b'~', ..] => (Kind::Comparison, 2),
        [b'?', b'?', ..] => (Kind::Other, 2),
        [b'.', b'.', b'.', ..] => (Kind::Other, 3),
        // The argument of a type, as in `resourceInput<'…'>`.
        [b'<', b'\'', ..] => {
            (Kind::Other, 2 + rest[2..].split_inclusive(['\'', '\n']).next()?.len())
        }
        // A safe index, or a type that may be null.
        [b'?', ..] if before.ends_with('[') => (Kind::Other, 1),
        [b'?'] | [b'?', b'\r' | b'\n', ..] | [b'?', b' ', b'=', ..]
            if !before.ends_with([' ', '\t', '\'']) =>
        {
            (Kind::Other, 1)
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.', ..] => {
            let ends = |(at, c): &(usize, char)| match c {
                '?' => !rest[..*at].ends_with('.'),
                '!' => !rest[*at..].starts_with("!."),
                _ => !(c.is_ascii_alphanumeric() || matches!(c, '_' | '.')),
            };
            (Kind::Word, rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at))
        }
        _ => return None,
    })
}

fn heading<'a>(words: &[&'a str]) -> Option<(&'a str, Block)> {
    let is_secret = |kind: &str| kind.split('@').any(|it| it.to_lowercase().ends_with("secrets"));
    Some(match *words {
        ["resource", _, kind] if is_secret(kind) => ("", Block::Secret),
        ["resource", _, _] => ("", Block::Resource),
        ["module", _, _] => ("", Block::Value),
        ["output", name, ..] => (name, Block::Output),
        ["type", name, ..] => (name, Block::Type),
        ["func" | "module" | "param" | "resource" | "var", name, ..] => (name, Block::Value),
        _ => return None,
    })
}
