use std::rc::Rc;

use vmsslint_source::{Joiner, Part, Shape, Unknown, Value, json};

use crate::values::{append, concatenated, counted, integer, number};

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Value> {
    match (name, arguments) {
        ("concat", [only]) if only.as_unknown().is_some() => Some(only.clone()),
        // With nothing known, the arguments may as well be lists.
        ("concat", _) if arguments.iter().any(is_text) => concatenated(arguments),
        ("format", [pattern, values @ ..]) => format(pattern.as_str()?, values),
        ("join", [list, separator]) => {
            let pieces = counted(list)?.iter().flat_map(|item| [separator.clone(), item.clone()]);
            concatenated(&pieces.skip(1).collect::<Vec<_>>())
        }
        ("string", [value]) => match concatenated(arguments) {
            Some(text) => is_text(value).then_some(text),
            None => json::compact(value).map(Value::from),
        },
        ("tolower", [text]) => recased(name, text, |it| only(it.to_lowercase())),
        ("toupper", [text]) => recased(name, text, |it| only(it.to_uppercase())),
        ("substring", [text, start, length]) => slice(text, integer(start)?, integer(length)?),
        ("take", [text, count]) => match text.as_str() {
            Some(whole) => slice(text, 0, integer(count)?.clamp(0, units(whole))),
            None => slice(text, 0, integer(count)?),
        },
        ("startswith", [text, start]) if !text.is_known() => {
            let (known, start) = (known_start(text)?, start.as_str()?);
            Some(known.get(..start.len())?.eq_ignore_ascii_case(start).into())
        }
        ("padleft", [value, rest @ ..]) => {
            pad_left(concatenated(std::slice::from_ref(value))?.as_str()?, rest)
        }
        (_, [text, rest @ ..]) => on_known_text(name, text.as_str()?, rest),
        _ => None,
    }
}

fn on_known_text(name: &str, text: &str, rest: &[Value]) -> Option<Value> {
    let folded = |other: &Value| Some((text.to_lowercase(), other.as_str()?.to_lowercase()));
    let position =
        |text: &str, found: Option<usize>| number(found.map_or(-1, |at| units(&text[..at])));
    Some(match (name, rest) {
        ("trim", []) => text.trim().into(),
        ("length", []) => number(units(text)),
        ("first", []) => String::from_iter(text.chars().next()).into(),
        ("last", []) => String::from_iter(text.chars().next_back()).into(),
        ("skip", [count]) => {
            let start = integer(count)?.clamp(0, units(text));
            slice(&text.into(), start, units(text) - start)?
        }
        ("substring", [start]) => {
            slice(&text.into(), integer(start)?, units(text).checked_sub(integer(start)?)?)?
        }
        ("contains", [part]) => {
            text.contains(concatenated(std::slice::from_ref(part))?.as_str()?).into()
        }
        ("startswith", [part]) => folded(part).map(|(text, part)| text.starts_with(&part))?.into(),
        ("endswith", [part]) => folded(part).map(|(text, part)| text.ends_with(&part))?.into(),
        ("indexof", [part]) => {
            folded(part).map(|(text, part)| position(&text, text.find(&part)))?
        }
        ("lastindexof", [part]) => {
            folded(part).map(|(text, part)| position(&text, text.rfind(&part)))?
        }
        ("replace", [old, new]) => {
            let mut pieces = text.split(old.as_str().filter(|old| !old.is_empty())?);
            // A list or an object is refused even where nothing is replaced.
            append(&mut Joiner::default(), new)?;
            let mut replaced = Joiner::default();
            replaced.text(pieces.next()?);
            for piece in pieces {
                append(&mut replaced, new)?.text(piece);
            }
            replaced.finish()
        }
        ("split", [separators]) => split(text, separators)?,
        _ => return None,
    })
}

/// Whether a value is certainly neither a list nor an object.
fn is_text(value: &Value) -> bool {
    match value.as_unknown() {
        Some(unknown) => matches!(unknown.shape, Shape::Text(_)),
        None => value.as_list().is_none() && value.as_object().is_none(),
    }
}

/// A length as Azure counts it, in UTF-16.
fn units(text: &str) -> i64 {
    text.encode_utf16().count() as i64
}

fn known_start(text: &Value) -> Option<Rc<str>> {
    match text.parts()?.into_iter().next()? {
        Part::Known(start) => Some(start),
        Part::Hole(_) => None,
    }
}

/// A part of a string, which is known if it lies within the known start.
fn slice(text: &Value, start: i64, length: i64) -> Option<Value> {
    let (start, length) = (usize::try_from(start).ok()?, usize::try_from(length).ok()?);
    let units: Vec<_> = known_start(text)?.encode_utf16().collect();
    String::from_utf16(units.get(start..start.checked_add(length)?)?).ok().map(Value::from)
}

/// Azure changes case one character for one, so `ß` stays as it is.
fn only(mut characters: impl ExactSizeIterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.len() == 0)
}

fn recased(name: &str, text: &Value, recase: fn(char) -> Option<char>) -> Option<Value> {
    let recase = |known: &str| String::from_iter(known.chars().map(|it| recase(it).unwrap_or(it)));
    Some(Value::joined(text.parts()?.into_iter().map(|part| match part {
        Part::Known(known) => Part::Known(recase(&known).into()),
        Part::Hole(hole) => Part::Hole(Rc::new(Unknown::clone(&hole).scoped(name))),
    })))
}

fn pad_left(text: &str, rest: &[Value]) -> Option<Value> {
    let padding = rest.get(1).map_or(Some(" "), Value::as_str).filter(|it| units(it) == 1)?;
    let missing = usize::try_from(integer(rest.first()?)?.saturating_sub(units(text))).unwrap_or(0);
    Some((padding.repeat(missing) + text).into())
}

fn split(text: &str, separators: &Value) -> Option<Value> {
    let separators = counted(separators).unwrap_or(std::slice::from_ref(separators));
    let separators: Vec<_> = separators.iter().map(Value::as_str).collect::<Option<_>>()?;
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in text.char_indices() {
        let is_here = |it: &&&str| at >= start && !it.is_empty() && text[at..].starts_with(**it);
        if let Some(separator) = separators.iter().find(is_here) {
            pieces.push(text[start..at].into());
            start = at + separator.len();
        }
    }
    pieces.push(text[start..].into());
    Some(Value::list(pieces))
}

/// .NET's composite formatting. An item with a format that is not known here becomes a hole.
fn format(pattern: &str, values: &[Value]) -> Option<Value> {
    let mut text = Joiner::default();
    let mut rest = pattern;
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            text.text(&rest[..=at]);
            rest = after;
            continue;
        }
        let (item, after) = after.split_once('}').filter(|_| brace == "{")?;
        let (index, style) = item.split_at(item.find([',', ':']).unwrap_or(item.len()));
        let value = values.get(index.trim().parse::<usize>().ok()?)?;
        append(text.text(&rest[..at]), &formatted(value, style))?;
        rest = after;
    }
    text.text(rest);
    Some(text.finish())
}

fn formatted(value: &Value, style: &str) -> Value {
    let width = match style.as_bytes() {
        [] => None,
        [b':', b'D' | b'd', digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        [b':', zeros @ ..] if zeros.iter().all(|&it| it == b'0') => Some(zeros.len()),
        _ => None,
    };
    let whole = value.as_number().and(integer(value)).filter(|whole| *whole >= 0);
    match width.zip(whole) {
        Some((width, whole)) => format!("{whole:0width$}", width = width.min(64)).into(),
        None if !style.is_empty() || value.depth() > 0 => {
            Unknown::derived("format()", [value]).scoped(style).into()
        }
        None if value.as_list().is_some() || value.as_object().is_some() => {
            Unknown::derived("format()", [value]).into()
        }
        None => value.clone(),
    }
}
