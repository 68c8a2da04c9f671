//! What the name of an attribute, member or variable says about its value.

use crate::words::is_among;

/// Words that make a name a secret's, unless its first or last word says otherwise.
#[rustfmt::skip]
const SECRET: &[&str] = &[
    "bearer", "credential", "pass", "passcode", "passphrase", "pat", "pfx", "psk", "pw", "sas",
    "sig",
];
/// The same, also at the end of a name that is written without breaks.
const SECRET_ENDINGS: &[&str] = &["keypass", "passwd", "pwd", "secret", "storepass", "token"];
/// The same, anywhere in a name.
const SECRET_RUNS: &[&str] =
    &["clientcertificate", "connectionstring", "password", "privatekey", "securevalue"];
/// Runs of words that name a document which is secret as a whole.
const DOCUMENTS: &[&str] = &[
    "cloudinit",
    "customdata",
    "protectedparameter",
    "protectedsetting",
    "sensitivebody",
    "userdata",
];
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
    "filename", "host", "length", "lifetime", "timeout", "ttl", "path", "permission", "policy", "rotation", "source", "store",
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

/// Words before `key` that leave no doubt. After others, it may be the key of a map.
#[rustfmt::skip]
const SECRET_KEYS: &[&str] = &[
    "access", "account", "activation", "admin", "api", "auth", "client", "encryption", "license",
    "master", "primary", "private", "registration", "secondary", "secret", "shared", "signing",
    "storage", "workspace",
];
/// Names that are recognised with typos, and with how many.
const MISSPELLED: &[(&str, usize, Meaning)] = &[
    ("adminpassword", 3, Meaning::Secret),
    ("connectionstring", 3, Meaning::Secret),
    ("credential", 1, Meaning::Secret),
    ("passphrase", 2, Meaning::Secret),
    ("password", 2, Meaning::Secret),
    ("privatekey", 1, Meaning::Secret),
    ("secret", 1, Meaning::Secret),
    ("token", 1, Meaning::Secret),
    ("customdata", 2, Meaning::Document),
    ("protectedsetting", 3, Meaning::Document),
    ("sensitivebody", 2, Meaning::Document),
    ("userdata", 1, Meaning::Document),
];
/// Real words that are as near to one of those as a typo.
const LOOKALIKES: &[&str] = &["customdate", "passport", "projectsetting", "taken"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A password, key or token.
    Secret,
    /// A key that is either a secret or the name of an item in a map, as `subnet_key` is.
    Key,
    /// A script or settings of which any part may be secret.
    Document,
    /// A name, an ID, a size or the like, which is no secret even where a script mentions it.
    Plain,
    /// A URL, a public key or the like, which is no secret merely for standing beside one.
    Harmless,
    #[default]
    Neutral,
}

impl Meaning {
    pub(super) fn is_secret(self) -> bool {
        self.is_password() || self == Self::Document
    }

    pub(super) fn is_password(self) -> bool {
        matches!(self, Self::Secret | Self::Key)
    }

    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Plain | Self::Harmless)
    }
}

pub(super) fn meaning(name: &str) -> Meaning {
    let words = words(name);
    // What a name is about stands before "for", as in `password_for_user`.
    if words.contains(" for ") && words.split(" for ").next().map(meaning) == Some(Meaning::Secret)
    {
        return Meaning::Secret;
    }
    let words: Vec<_> = words.split_whitespace().map(singular).collect();
    let joined = words.concat();
    let has = |runs: &[&str]| runs.iter().any(|run| joined.contains(run));
    let is_secret = |word: &&str| {
        let ends_with = |word: &str, ends: &[&str]| ends.iter().any(|end| word.ends_with(end));
        is_among(word, SECRET)
            || ends_with(word, SECRET_ENDINGS)
            || word.strip_suffix("key").is_some_and(|kind| ends_with(kind, SECRET_KEYS))
    };
    match words[..] {
        [.., last] if is_among(last, PLAIN) => Meaning::Plain,
        [.., last] if is_among(last, ABOUT) => Meaning::Harmless,
        [first, _, ..] if is_among(first, SWITCHES) => Meaning::Harmless,
        _ if joined.contains("publickey") || joined == "keydata" => Meaning::Harmless,
        _ if has(DOCUMENTS) => Meaning::Document,
        _ if has(SECRET_RUNS) || words.iter().any(is_secret) => Meaning::Secret,
        [.., kind, "key"] if is_among(kind, OPEN_KEYS) => Meaning::Harmless,
        [.., kind, "key"] if is_among(kind, SECRET_KEYS) => Meaning::Secret,
        [_, .., "key"] => Meaning::Key,
        _ => {
            let pairs = words.windows(2).map(<[_]>::concat);
            let mut longer = pairs.chain((words.len() > 2).then_some(joined));
            let single = words.iter().find_map(|word| misspelled(word));
            single.or_else(|| longer.find_map(|part| misspelled(&part))).unwrap_or_default()
        }
    }
}

fn misspelled(word: &str) -> Option<Meaning> {
    let meant = MISSPELLED.iter().find(|(name, typos, _)| is_near(word, name, *typos));
    meant.filter(|_| !is_among(word, LOOKALIKES)).map(|(.., meaning)| *meaning)
}

/// Whether a word is a name in lower case, but for letter case and some typos.
pub(super) fn is_near(word: &str, name: &str, typos: usize) -> bool {
    let letters = |text: &str| text.bytes().fold(0_u32, |set, byte| set | 1 << (byte & 31));
    let lacked = |of: u32, by: u32| (of & !by).count_ones().max((by & !of).count_ones()) as usize;
    word.len().abs_diff(name.len()) <= typos
        && lacked(letters(name), letters(word)) <= typos
        && (word == name || strsim::osa_distance(&word.to_ascii_lowercase(), name) <= typos)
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
