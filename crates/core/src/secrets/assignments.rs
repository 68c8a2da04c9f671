//! Secrets that follow their names in loose text: scripts, strings, comments and prose.

use std::ops::Range;

use super::names::{Meaning, meaning};
use super::words::{
    bare, first_word, is_code, is_in_name, is_like_name, length_until, looks_made_up, looks_random,
    run, runs,
};
use super::{Found, stray};

const LONGEST_NAME: usize = 80;

/// Where a text stands, which decides how readily it is taken for a secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Anywhere in a file. Quoted values are left to the outline, and references are spared.
    Code,
    /// In a string, a comment or a script.
    Text,
}

/// How a name is joined to what may be its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    /// `name=value`, as in a shell, a URL or a connection string.
    Tight,
    /// `name = value` or `name: value`.
    Spaced,
    /// A sign that is wrong or missing after the first word of a line.
    Mistyped,
    /// A space, or a word such as "is".
    Prose,
}

/// The values in `password=…`, `sig=…`, `"token": "…"`, "the password is …" and their like.
pub(super) fn assigned(text: &str, context: Context) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    let mut read_to = 0;
    for (start, name) in runs(text, is_in_name) {
        if start < read_to || name.len() > LONGEST_NAME {
            continue;
        }
        let (before, after) = (&text[..start], &text[start + name.len()..]);
        let Some((sign, value)) = after_sign(before, after) else { continue };
        // The outline has these, and knows labels and conditions from names.
        let is_outlined = value.starts_with(['"', '\'', '\\', '{', '[']);
        if context == Context::Code && matches!(sign, Sign::Tight | Sign::Spaced) && is_outlined {
            continue;
        }
        let range = match meaning(name) {
            Meaning::Document if context == Context::Text && sign != Sign::Prose => document(value),
            Meaning::Document if sign == Sign::Mistyped => quoted(value),
            Meaning::Key if sign != Sign::Tight && context == Context::Code => None,
            Meaning::Key => password(value, sign, context, before)
                .filter(|range| sign == Sign::Tight || !is_like_name(&value[range.clone()])),
            Meaning::Secret => password(value, sign, context, before),
            // The key of an Azure function, in its URL.
            _ if name == "code" && sign == Sign::Tight && before.ends_with(['?', '&']) => {
                password(value, sign, context, before).filter(|it| looks_random(&value[it.clone()]))
            }
            _ if name.eq_ignore_ascii_case("identified") && sign == Sign::Prose => quoted(value),
            _ if name == "Basic" && sign == Sign::Prose => {
                Some(0..bare(value, "").len()).filter(|_| before.ends_with("uthorization: "))
            }
            _ => None,
        };
        if let Some(range) = range {
            let offset = text.len() - value.len();
            read_to = offset + range.end;
            let what = if name == "sig" { "SAS signature" } else { name.trim_start_matches('-') };
            found.push((offset + range.start..read_to, what.to_owned()));
        }
    }
    found
}

/// The sign that gives a name its value, and the text after it.
fn after_sign<'a>(before: &str, after: &'a str) -> Option<(Sign, &'a str)> {
    const BLANK: [char; 2] = [' ', '\t'];
    let unquoted = after.strip_prefix("\\\"").or(after.strip_prefix(['"', '\''])).unwrap_or(after);
    let signed = unquoted.trim_start_matches(BLANK);
    let value = signed.trim_start_matches(['=', ':', '>']);
    let sign = &signed[..signed.len() - value.len()];
    let value = value.trim_start_matches(BLANK);
    let indentation = before.strip_suffix('"').unwrap_or(before).trim_end_matches(BLANK);
    let is_first = indentation.is_empty() || indentation.ends_with('\n');
    match sign {
        "=" if value.len() + 1 == after.len() => Some((Sign::Tight, value)),
        "=" | ":" => Some((Sign::Spaced, value)),
        _ if is_first && value.starts_with('"') => Some((Sign::Mistyped, value)),
        // The text of an XML element.
        ">" if before.ends_with('<') => {
            Some((Sign::Spaced, value.strip_prefix("<Value>").unwrap_or(value)))
        }
        // The arguments of a call, as in `SetEnvironmentVariable('TOKEN', '…')`.
        "" if before.ends_with("('") && value.starts_with(',') => {
            let value = value[1..].trim_start_matches(BLANK);
            Some((Sign::Prose, value))
                .filter(|_| looks_random(first_word(value)) && quoted(value).is_some())
        }
        // A declaration with a type.
        "" if value.starts_with("string = '") => {
            Some((Sign::Mistyped, &value["string = ".len()..]))
        }
        "" if value.len() < unquoted.len() => {
            let verb = ["is: ", "is ", "was ", "to ", "by ", "BY "]
                .iter()
                .find_map(|it| value.strip_prefix(it));
            let value = verb.unwrap_or(value);
            Some((Sign::Prose, value.strip_prefix('`').unwrap_or(value)))
                .filter(|_| looks_made_up(first_word(value)) || before.ends_with(": "))
        }
        _ => None,
    }
}

/// The place of the password at the start of a text. `before` is the text before its name.
fn password(text: &str, sign: Sign, context: Context, before: &str) -> Option<Range<usize>> {
    if let Some(range) = quoted(text) {
        let value = &text[range.clone()];
        let is_label = context == Context::Code && sign == Sign::Prose && !looks_random(value);
        return Some(range).filter(|_| !is_label && !value.starts_with(['$', '[']));
    }
    // A connection string of ODBC, unless the braces are a placeholder of `format` or a template.
    if sign == Sign::Tight && before.ends_with(';') && text.starts_with('{') {
        let inside = bare(&text[1..], "{}");
        return (!is_like_name(inside)).then_some(1..1 + inside.len());
    }
    let is_argument = sign == Sign::Tight && before.ends_with([' ', '\n']);
    let value = bare(text, if is_argument { ";" } else { ";&,<>{}" });
    let ends_line = text[value.len()..].chars().next().is_none_or(|c| "\r\n".contains(c));
    let is_secret = looks_made_up(value)
        || match sign {
            Sign::Tight => context == Context::Text || value.len() >= 4,
            Sign::Spaced => ends_line && value.len() >= 8 && !value.contains('_'),
            Sign::Prose | Sign::Mistyped => false,
        };
    let is_member = sign != Sign::Tight && before.ends_with('.');
    (is_secret && !is_code(value) && !is_member).then_some(0..value.len())
}

/// The place of what stands between the quotes that start a text.
fn quoted(text: &str) -> Option<Range<usize>> {
    let quote = ["\\\"", "\"", "'", "`"].into_iter().find(|quote| text.starts_with(quote))?;
    let inside = &text[quote.len()..];
    let length =
        length_until(inside, |rest| rest.starts_with(quote) || rest.starts_with(['\r', '\n']));
    let after = inside[length..].strip_prefix(quote).unwrap_or_default();
    let is_stray = after.starts_with(char::is_alphanumeric);
    Some(quote.len()..quote.len() + if is_stray { stray::rest_of_line(inside) } else { length })
}

/// The place of what stands between the quotes or braces that start a text.
fn document(text: &str) -> Option<Range<usize>> {
    let Some(inside) = text.strip_prefix('{') else {
        return quoted(text).filter(|range| !text[range.clone()].starts_with(['$', '[']));
    };
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    Some(1..1 + end.unwrap_or(inside.len()))
}

/// The length of the value that starts a text, if that is text which lacks its opening quote.
pub(super) fn unquoted(text: &str, follows_name: bool) -> Option<usize> {
    const LONGEST: usize = 128;
    let is_quote_next = text[run(text, |c| is_in_name(c) || c == '.')..].starts_with('"');
    if !follows_name && !is_quote_next {
        return None;
    }
    let value = bare(&text[..text.floor_char_boundary(LONGEST)], ",}");
    let value = value.trim_end_matches([')', ']']);
    let is_number = value.len() >= 6 && value.bytes().all(|byte| byte.is_ascii_digit());
    let is_closed = text[value.len()..].starts_with('"') && value.ends_with(char::is_alphanumeric);
    let is_text = is_closed || (follows_name && (looks_made_up(value) || is_number));
    let length = || if value.len() < LONGEST - 4 { value.len() } else { bare(text, ",}").len() };
    (is_text && !is_code(value)).then(length)
}
