//! Text that was meant as part of a value, and is outside its quotes.

use super::words::{is_code, looks_random};

/// How far along a line is looked. The bound keeps a minified file from costing more.
const NEAR: usize = 256;

/// Whether what follows the closing quote of a string shows that this quote belongs to its text.
/// Inside an interpolation, the next quote may close an outer string.
pub(super) fn continues(after: &str, quotes: &[char], is_nested: bool) -> bool {
    let line = near(after);
    let is_apart = line.trim_start_matches('.').chars().next().is_none_or(char::is_whitespace)
        || line.starts_with([',', ')', ']', '}', '{', ':', ';', '=', '?', '`'])
        || line.starts_with("!=");
    if !is_apart {
        return true;
    }
    let (gap, next) = line.split_once(quotes).map_or((line, None), |(gap, it)| (gap, Some(it)));
    let comment = || [" #", " //", " /*", "\t#", "\t//"].iter().find_map(|it| gap.split_once(it));
    if let Some((_, comment)) = gap.contains(['#', '/']).then(comment).flatten() {
        return !comment.contains(' ') && next.is_some_and(|next| next.trim().is_empty());
    }
    match next {
        _ if is_nested && gap.contains('}') => false,
        Some(next) => {
            let opens = gap.trim_end().chars().next_back().is_none_or(|c| "=:,([{?&|>".contains(c));
            !opens || next.trim().is_empty()
        }
        None => {
            let word = gap.split_whitespace().next().unwrap_or_default();
            let later = gap.trim_start_matches([',', ')', ']', '}', ' ']);
            (word.starts_with(char::is_alphanumeric) && !word.chars().all(char::is_lowercase))
                || (looks_random(later) && !later.contains(' ') && !is_code(later))
        }
    }
}

/// Whether a second string ends the line, after a value that cannot be an item of a list.
pub(super) fn has_second_string(after: &str) -> bool {
    let second = near(after).strip_prefix(",\"").and_then(|it| it.split_once('"'));
    second.is_some_and(|(_, rest)| matches!(rest.trim(), "" | ","))
}

/// The length of the rest of a line, without a last quote and the brackets after that.
pub(super) fn rest_of_line(text: &str) -> usize {
    let line = text[..text.find(['\r', '\n']).unwrap_or(text.len())].trim_end();
    let unbracketed = line.trim_end_matches([',', ')', ']', '}', ' ']);
    unbracketed.strip_suffix(['"', '\'', '”', '’']).unwrap_or(line).len()
}

/// The length of a next line that only finishes a string which its own line left open.
pub(super) fn next_line(after: &str) -> Option<usize> {
    let next = after.strip_prefix('\r').unwrap_or(after).strip_prefix('\n')?;
    let text = near(next).trim_end().trim_end_matches(',').strip_suffix('"')?;
    (!text.contains('"')).then_some(after.len() - next.len() + text.len())
}

/// Whether a `${` is never closed, because the string that holds it ends on its line.
pub(super) fn is_unclosed(interpolation: &str) -> bool {
    let line = near(interpolation);
    !line.contains('}') && line.matches('"').count() == 1
}

/// Whether a `${` is closed on its line, or opens a call that goes on below.
pub(super) fn is_closed(interpolation: &str) -> bool {
    let line = near(interpolation);
    line.contains('}') || line.ends_with('(') || line.len() > NEAR - 4
}

fn near(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(NEAR)];
    let line = &text[..text.find('\n').unwrap_or(text.len())];
    line.trim_end_matches('\r')
}
