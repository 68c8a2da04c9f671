//! Secrets that give themselves away by their form, wherever they stand.

use std::ops::Range;

use super::names::{Meaning, meaning};
use super::stray;

/// How well-known kinds of token start, and how long they are at least.
const TOKENS: [(&str, usize, &str); 7] = [
    ("eyJ", 60, "JSON web token"),
    ("ghp_", 30, "GitHub token"),
    ("ghs_", 30, "GitHub token"),
    ("github_pat_", 40, "GitHub token"),
    ("glpat-", 20, "GitLab token"),
    ("xoxb-", 20, "Slack token"),
    ("hvs.", 24, "Vault token"),
];
/// The length in base64 of the 64 bytes that storage and Log Analytics keys have.
const ACCESS_KEY_LENGTH: usize = 88;
const LONGEST_NAME: usize = 80;

pub(super) type Found = (Range<usize>, String);

/// Where a text stands, which decides how readily it is taken for a secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Anywhere in a file. Quoted values are left to the outline, and references are spared.
    Code,
    /// In a string, a comment or a script.
    Text,
}

/// Private keys, tokens, and passwords in URLs.
pub(super) fn unmistakable(text: &str) -> Vec<Found> {
    let mut found = private_keys(text);
    for (at, _) in text.match_indices("://") {
        let authority = &text[at + 3..][..run(&text[at + 3..], |c| !" \t\r\n/\"'\\{".contains(c))];
        let login = authority.rsplit_once('@').map_or("", |(login, _)| login);
        if let Some((user, password)) =
            login.split_once(':').filter(|(_, rest)| !rest.starts_with('$'))
        {
            let start = at + 3 + user.len() + 1;
            found.push((start..start + password.len(), "password in a URL".to_owned()));
        }
    }
    for (start, word) in runs(text, |c| is_in_name(c) || c == '.') {
        let kind = TOKENS
            .iter()
            .find(|(prefix, least, _)| word.len() >= *least && word.starts_with(prefix));
        // JSON in base64 starts like a web token, and has no dots.
        if let Some((.., what)) = kind.filter(|(prefix, ..)| *prefix != "eyJ" || word.contains('.'))
        {
            found.push((start..start + word.len(), (*what).to_owned()));
        }
    }
    for (start, word) in runs(text, |c| c.is_ascii_alphanumeric() || c == '+' || c == '/') {
        if word.len() + 2 == ACCESS_KEY_LENGTH && text[start + word.len()..].starts_with("==") {
            found.push((start..start + ACCESS_KEY_LENGTH, "access key".to_owned()));
        }
    }
    found
}

/// A key that is cut off ends where its base64 does.
fn private_keys(text: &str) -> Vec<Found> {
    let is_body =
        |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "+/=\\#:,-".contains(c);
    let mut found: Vec<Found> = Vec::new();
    for (at, label) in text.match_indices("PRIVATE KEY-----") {
        let line = text[..at].trim_end_matches(|c: char| c.is_ascii_uppercase() || c == ' ');
        let start = at + label.len();
        if !text[line.len()..at].starts_with("BEGIN") {
            continue;
        }
        let rest = &text[start..];
        let body = &rest[..rest.find("-----").unwrap_or(rest.len())];
        let body = body[..run(body, is_body)].trim_end_matches([' ', '\t', '\r', '\n', '\\', '#']);
        let blank = body.len() - body.trim_start().len();
        found.push((start + blank..start + body.len(), "private key".to_owned()));
    }
    found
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
        // A parameter of Bicep.
        "" if value.starts_with("string = '") => {
            Some((Sign::Mistyped, &value["string = ".len()..]))
        }
        "" if value.len() < unquoted.len() => {
            let verb = ["is: ", "is ", "was ", "to "].iter().find_map(|it| value.strip_prefix(it));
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

/// The word that starts a text, up to a space, a quote or one of some characters.
fn bare<'a>(text: &'a str, ends: &str) -> &'a str {
    const LONGEST: usize = 4096;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    &text[..length_until(text, |rest| {
        rest.starts_with(|c: char| c.is_whitespace() || "\"'`“”‘".contains(c) || ends.contains(c))
            || ["\\\"", "\\n", "\\r", "*/"].iter().any(|end| rest.starts_with(end))
    })]
}

fn first_word(text: &str) -> &str {
    bare(text.trim_start_matches(['"', '\'', '`', '\\']), "")
}

/// Whether a word without quotes is a reference, a call, a keyword or an operator.
pub(super) fn is_code(word: &str) -> bool {
    const KEYWORDS: [&str; 8] =
        ["any", "bool", "false", "null", "number", "required", "string", "true"];
    let word = word.trim_start_matches('!');
    let name = &word[..run(word, is_in_name)];
    let is_lower = name.starts_with(char::is_lowercase);
    let is_continued = match word.as_bytes()[name.len()..] {
        [b'(' | b'[', ..] | [b':', b':', ..] => is_lower || name.contains('-'),
        [b'.', next, ..] => is_lower && (next.is_ascii_lowercase() || name.contains('_')),
        _ => false,
    };
    is_continued
        || word.starts_with(['$', '[', '(', '#', '%', '<', '/', '='])
        || ["var.", "local.", "module."].iter().any(|root| word.starts_with(root))
        || crate::words::is_among(word, &KEYWORDS)
}

/// Whether a text is written like the name of an item in a map.
pub(super) fn is_like_name(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c))
        && (text.contains('_') || !looks_made_up(text))
}

/// Whether a word mixes letters with digits or signs, as passwords do.
pub(super) fn looks_made_up(word: &str) -> bool {
    word.len() >= 6
        && word.contains(char::is_alphabetic)
        && word.contains(|c: char| c.is_ascii_digit() || "!@#$%^*+=".contains(c))
}

/// Whether a word mixes both letter cases with digits, as few names do.
pub(super) fn looks_random(word: &str) -> bool {
    let kinds = [char::is_lowercase, char::is_uppercase, char::is_numeric];
    word.len() >= 8 && kinds.iter().all(|kind| word.contains(kind))
}

/// The length of a value, which also ends at an interpolation and never inside an escape.
pub(super) fn length_until(text: &str, ends: impl Fn(&str) -> bool) -> usize {
    let mut characters = text.char_indices();
    while let Some((at, _)) = characters.next() {
        let rest = &text[at..];
        if ends(rest) || rest.starts_with("${") || rest.starts_with("%{") {
            return at;
        }
        if rest.starts_with("\\\\") || rest.starts_with("\\\"") {
            characters.next();
        }
    }
    text.len()
}

fn run(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|c| !is_part(c)).unwrap_or(text.len())
}

/// The longest runs of certain ASCII characters, each with its offset.
pub(super) fn runs(
    text: &str,
    is_part: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let is_part = move |byte: &u8| byte.is_ascii() && is_part(char::from(*byte));
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(&is_part)?;
        let length = bytes[start..].iter().position(|byte| !is_part(byte));
        at = length.map_or(bytes.len(), |length| start + length);
        Some((start, &text[start..at]))
    })
}

/// Whether a literal under a secret's name is evidently something else.
pub(super) fn is_public(text: &str) -> bool {
    const STARTS: [&str; 7] = [
        "ssh-rsa ",
        "ssh-ed25519 ",
        "ecdsa-sha2-",
        "-----BEGIN PUBLIC",
        "---- BEGIN SSH2 PUBLIC",
        "/subscriptions/",
        "GEN-",
    ];
    const PLACEHOLDERS: [(&str, &str); 6] =
        [("<", ">"), ("${", "}"), ("$(", ")"), ("#{", "}#"), ("{{", "}}"), ("__", "__")];
    let text = text.trim();
    let is_wrapped = |(open, close): &(&str, &str)| {
        let name = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        name.is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c)))
    };
    let item = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let is_format = text == "%s" || item.is_some_and(|index| index.parse::<u8>().is_ok());
    !text.contains(char::is_alphanumeric)
        || is_format
        || ["true", "false"].iter().any(|flag| text.eq_ignore_ascii_case(flag))
        || (STARTS.iter().any(|start| text.starts_with(start)) && !text.contains("PRIVATE"))
        || PLACEHOLDERS.iter().any(is_wrapped)
}

/// Whether a character can be in the name of a setting or of a flag.
pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}
