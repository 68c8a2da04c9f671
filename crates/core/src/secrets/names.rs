//! What the name of an attribute, member or variable says about its value.

use crate::words::is_among;

/// Words that make a name a secret's, unless its first or last word says otherwise.
#[rustfmt::skip]
const SECRET: &[&str] = &[
    "apikey", "bearer", "credential", "pass", "passcode", "passphrase", "passwd", "pat", "psk",
    "pw", "pwd", "sas", "sig",
];
/// The same, also at the end of a name that is written without breaks.
const SECRET_ENDINGS: &[&str] = &["accesskey", "accountkey", "secret", "token"];
/// The same, anywhere in a name.
const SECRET_RUNS: &[&str] = &["connectionstring", "password", "privatekey"];
/// Runs of words that name a document which is secret as a whole.
const DOCUMENTS: &[&str] = &["cloudinit", "customdata", "protectedsetting", "userdata"];
/// Last words of names that the rest of a configuration is built from.
#[rustfmt::skip]
const PLAIN: &[&str] = &[
    "count", "enabled", "environment", "group", "id", "location", "mode", "name", "port", "prefix",
    "region", "size", "sku", "suffix", "tag", "type", "version",
];
/// Last words of names that locate or describe a secret, and do not hold it.
#[rustfmt::skip]
const ABOUT: &[&str] = &[
    "algorithm", "auth", "authentication", "date", "description", "endpoint", "expiry", "file",
    "filename", "host", "length", "path", "permission", "policy", "rotation", "source", "store",
    "thumbprint", "uri", "url", "usage", "user", "username", "vault",
];
/// First words of switches.
const SWITCHES: &[&str] =
    &["allow", "create", "disable", "enable", "generate", "is", "require", "use"];
/// Words before `key` that make it no secret.
#[rustfmt::skip]
const OPEN_KEYS: &[&str] = &[
    "config", "each", "foreign", "map", "object", "partition", "pub", "public", "row", "sort",
    "ssh", "state", "tag",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A password, key or token.
    Secret,
    /// A script or settings of which any part may be secret.
    Document,
    /// A name, an ID, a size or the like, which is no secret even where a script mentions it.
    Plain,
    /// A URL, a public key or the like, which is no secret merely for standing beside one.
    Harmless,
    Neutral,
}

pub(super) fn meaning(name: &str) -> Meaning {
    let words = words(name);
    let words: Vec<_> = words.split_whitespace().map(singular).collect();
    let joined = words.concat();
    let has = |runs: &[&str]| runs.iter().any(|run| joined.contains(run));
    let is_secret = |word: &&str| {
        is_among(word, SECRET) || SECRET_ENDINGS.iter().any(|end| word.ends_with(end))
    };
    match words[..] {
        [.., last] if is_among(last, PLAIN) => Meaning::Plain,
        [.., last] if is_among(last, ABOUT) => Meaning::Harmless,
        [first, _, ..] if is_among(first, SWITCHES) => Meaning::Harmless,
        _ if joined.contains("publickey") || joined == "keydata" => Meaning::Harmless,
        _ if has(DOCUMENTS) => Meaning::Document,
        _ if has(SECRET_RUNS) || words.iter().any(is_secret) => Meaning::Secret,
        [.., kind, "key"] if is_among(kind, OPEN_KEYS) => Meaning::Harmless,
        [_, .., "key"] => Meaning::Secret,
        _ => Meaning::Neutral,
    }
}

/// The words of `snake_case`, `camelCase` or `SASToken` in lower case, with spaces between them.
fn words(name: &str) -> String {
    let bytes = name.as_bytes();
    let is_lower = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_lowercase);
    let mut words = String::new();
    for (index, byte) in bytes.iter().enumerate() {
        if byte.is_ascii_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1)) {
            words.push(' ');
        }
        words.push(if byte.is_ascii_alphabetic() { byte.to_ascii_lowercase().into() } else { ' ' });
    }
    words
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'a'])).unwrap_or(word)
}
