//! Secrets that give themselves away by their form, wherever they stand.

use super::Found;
use super::words::{bare, is_in_name, looks_random, run, runs};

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
/// How the URLs start that let anyone post to a channel.
const WEBHOOKS: [&str; 2] = ["hooks.slack.com/services/", ".webhook.office.com/webhookb2/"];
/// A shorter name before the `@` of a URL is a user's or an organisation's.
const SHORTEST_URL_TOKEN: usize = 32;
/// The length in base64 of the 64 bytes that storage and Log Analytics keys have.
const ACCESS_KEY_LENGTH: usize = 88;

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
        } else if login.len() >= SHORTEST_URL_TOKEN && login.chars().all(char::is_alphanumeric) {
            found.push((at + 3..at + 3 + login.len(), "token in a URL".to_owned()));
        }
    }
    for (at, prefix) in WEBHOOKS.iter().flat_map(|prefix| text.match_indices(prefix)) {
        let start = at + prefix.len();
        found.push((start..start + bare(&text[start..], "$,;)").len(), "webhook".to_owned()));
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
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
    for (end, _) in text.match_indices('=').filter(|(at, _)| text[*at..].starts_with("==")) {
        let start = text[..end].trim_end_matches(is_base64).len();
        if end + 2 - start == ACCESS_KEY_LENGTH {
            found.push((start..end + 2, "access key".to_owned()));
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
        // A real password is often typed between the brackets of a manual's placeholder.
        name.filter(|name| !(*open == "<" && looks_random(name)))
            .is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c)))
    };
    let item = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let is_format = text == "%s" || item.is_some_and(|index| index.parse::<u8>().is_ok());
    !text.contains(char::is_alphanumeric)
        || is_format
        || ["true", "false"].iter().any(|flag| text.eq_ignore_ascii_case(flag))
        || (STARTS.iter().any(|start| text.starts_with(start)) && !text.contains("PRIVATE"))
        || PLACEHOLDERS.iter().any(is_wrapped)
}
