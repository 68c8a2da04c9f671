//! String functions.

use vmsslint_source::{Part, Value, paths};

use super::{ANY, Arguments, Function, Gives, Run, format, patterns};
use crate::values::{self, Outcome, Stop};

pub(super) fn find(name: &str) -> Option<Function> {
    let (arity, run): (_, Run) = match name {
        "lower" => {
            (1..=1, |given| Ok(given.text(0)?.chars().map(lower).collect::<String>().into()))
        }
        "upper" => {
            (1..=1, |given| Ok(given.text(0)?.chars().map(upper).collect::<String>().into()))
        }
        "title" => (1..=1, title),
        "chomp" => (1..=1, |given| Ok(given.text(0)?.trim_end_matches(['\r', '\n']).into())),
        "trimspace" => (1..=1, |given| Ok(given.text(0)?.trim().into())),
        "trim" => (2..=2, trim),
        "trimprefix" => (2..=2, |given| pair(given, |a, b| a.strip_prefix(b).unwrap_or(a).into())),
        "trimsuffix" => (2..=2, |given| pair(given, |a, b| a.strip_suffix(b).unwrap_or(a).into())),
        "startswith" => (2..=2, |given| pair(given, |a, b| a.starts_with(b).into())),
        "endswith" => (2..=2, |given| pair(given, |a, b| a.ends_with(b).into())),
        "strcontains" => (2..=2, |given| pair(given, |a, b| a.contains(b).into())),
        "strrev" => {
            (1..=1, |given| Ok(characters(&given.text(0)?)?.rev().collect::<String>().into()))
        }
        "substr" => (3..=3, substr),
        "indent" => (2..=2, indent),
        "split" => (2..=2, split),
        "join" => (2..=ANY, join),
        "replace" => (3..=3, replace),
        "regex" => (2..=2, patterns::first),
        "regexall" => (2..=2, patterns::all),
        "format" => (1..=ANY, format::format),
        "formatlist" => (1..=ANY, format::formatlist),
        "basename" => (1..=1, basename),
        "dirname" => (1..=1, dirname),
        _ => return None,
    };
    Some(Function::new(arity, Gives::Computed, run))
}

/// Terraform counts what a reader sees as one character. Without the Unicode tables, that can be
/// told only for text in scripts where nothing combines.
pub(super) fn characters(text: &str) -> Outcome<std::str::Chars<'_>> {
    let stands_alone = |character| {
        matches!(character, '\0'..'\u{300}' | '\u{370}'..'\u{483}' | '\u{2010}'..'\u{2028}')
            || matches!(character, '\u{3041}'..'\u{3097}' | '\u{30a0}'..'\u{3100}')
            || matches!(character, '\u{4e00}'..'\u{a000}' | '\u{ac00}'..'\u{d7a4}')
    };
    let is_simple = text.chars().all(stands_alone) && !text.contains("\r\n");
    if is_simple { Ok(text.chars()) } else { Err(Stop::Undecided) }
}

/// Terraform changes case one character for one, so `ß` stays as it is.
fn upper(character: char) -> char {
    let mut changed = character.to_uppercase();
    if changed.len() == 1 { changed.next().unwrap_or(character) } else { character }
}

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

fn title(given: &Arguments<'_>) -> Outcome {
    let mut starts_word = true;
    let change = |character: char| {
        let separates = character.is_whitespace()
            || character.is_ascii() && !character.is_ascii_alphanumeric() && character != '_';
        if std::mem::replace(&mut starts_word, separates) { upper(character) } else { character }
    };
    Ok(given.text(0)?.chars().map(change).collect::<String>().into())
}

fn pair(given: &Arguments<'_>, combine: fn(&str, &str) -> Value) -> Outcome {
    Ok(combine(&given.text(0)?, &given.text(1)?))
}

fn trim(given: &Arguments<'_>) -> Outcome {
    let cut: rustc_hash::FxHashSet<char> = given.text(1)?.chars().collect();
    Ok(given.text(0)?.trim_matches(|character| cut.contains(&character)).into())
}

fn substr(given: &Arguments<'_>) -> Outcome {
    let (text, offset, length) = (given.text(0)?, given.whole(1)?, given.whole(2)?);
    let count = characters(&text)?.count() as i64;
    let start = if offset < 0 { offset + count } else { offset }.clamp(0, count);
    // After a negative offset, Terraform takes a length of zero for the rest of the text too.
    let takes_rest = length < 0 || length == 0 && offset < 0;
    let length = if takes_rest { count } else { length.min(count) };
    Ok(text.chars().skip(start as usize).take(length as usize).collect::<String>().into())
}

fn indent(given: &Arguments<'_>) -> Outcome {
    let (width, text) = (given.size(0)?, given.text(1)?);
    given.reserve(width.saturating_mul(text.matches('\n').count() + 1))?;
    Ok(text.replace('\n', &["\n", &" ".repeat(width)].concat()).into())
}

fn split(given: &Arguments<'_>) -> Outcome {
    let (separator, text) = (given.text(0)?, given.text(1)?);
    let pieces =
        text.split(&*separator).filter(|piece| !(separator.is_empty() && piece.is_empty()));
    given.reserve_values(pieces.clone().count())?;
    Ok(Value::list(pieces.map(Value::from).collect()).typed())
}

fn join(given: &Arguments<'_>) -> Outcome {
    let separator = given.text(0)?;
    let lists = (1..given.values.len()).map(|at| given.items(at)).collect::<Outcome<Vec<_>>>()?;
    let mut parts = Vec::new();
    for (at, item) in lists.into_iter().flatten().enumerate() {
        given.reserve(separator.len())?;
        parts.extend((at > 0).then(|| Part::Known(separator.clone())));
        parts.extend(values::parts(item)?);
    }
    Ok(Value::joined(parts))
}

fn replace(given: &Arguments<'_>) -> Outcome {
    let (text, old, new) = (given.text(0)?, given.text(1)?, given.text(2)?);
    if let Some(pattern) = old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        return patterns::replace(given, &text, pattern, &new);
    }
    given.reserve(text.matches(&*old).count().saturating_mul(new.len()))?;
    Ok(text.replace(&*old, &new).into())
}

/// The result for a path with backslashes depends on where Terraform runs.
fn portable_path(given: &Arguments<'_>) -> Outcome<std::rc::Rc<str>> {
    given.text(0).and_then(|path| if path.contains('\\') { Err(Stop::Undecided) } else { Ok(path) })
}

fn basename(given: &Arguments<'_>) -> Outcome {
    let path = portable_path(given)?;
    let whole = if path.is_empty() { "." } else { "/" };
    Ok(path.rsplit('/').find(|name| !name.is_empty()).unwrap_or(whole).into())
}

fn dirname(given: &Arguments<'_>) -> Outcome {
    let folder = paths::folder_of(&portable_path(given)?);
    Ok(if folder.is_empty() { ".".into() } else { folder.into() })
}
