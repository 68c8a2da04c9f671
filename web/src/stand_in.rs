//! What takes the place of a secret in a share link, so that its reader gets the same findings.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::redact::PLACEHOLDER;

/// Starts the stand-in of a link whose findings differ from its sender's.
pub const WITHHELD: &str = "<withheld";

/// From the style that tells least about a secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// The same placeholder for all.
    Plain,
    /// Keeps which secrets are equal, and roughly what each looks like.
    Alike,
    /// Tells the reader that neither of those kept the findings.
    Withheld,
}

pub struct StandIns {
    style: Style,
    /// The secrets so far. Each is known by its place in this list.
    seen: Vec<String>,
}

impl StandIns {
    pub fn new(style: Style) -> Self {
        Self { style, seen: Vec::new() }
    }

    pub fn of(&mut self, secret: &str) -> String {
        if self.style == Style::Plain {
            return PLACEHOLDER.to_owned();
        }
        let number = 1 + self.seen.iter().position(|it| it == secret).unwrap_or_else(|| {
            self.seen.push(secret.to_owned());
            self.seen.len() - 1
        });
        match self.style {
            Style::Alike => alike(secret, number),
            _ => format!("{WITHHELD}-{number}>"),
        }
    }
}

fn alike(secret: &str, number: usize) -> String {
    let decoded = STANDARD.decode(secret).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    match decoded.filter(|text| is_script(text)) {
        Some(script) => STANDARD.encode(alike(&script, number)),
        None if is_script(secret) => script(secret, number),
        None => password(secret, number),
    }
}

fn is_script(text: &str) -> bool {
    text.starts_with("#cloud-config") || text.contains([' ', '\n']) || text.contains("\\n")
}

/// Keeps only the kind of script that the first line announces.
fn script(secret: &str, number: usize) -> String {
    const OPENINGS: [(&str, &str); 2] = [("#cloud-config", "#cloud-config"), ("#!", "#!/bin/sh")];
    let text = secret.trim_start();
    let opening = OPENINGS.iter().find(|(start, _)| text.starts_with(start));
    let (margin, comment) = (&secret[..secret.len() - text.len()], format!("# redacted {number}"));
    match opening {
        Some((_, line)) if text.contains('\n') => format!("{margin}{line}\n{margin}{comment}"),
        Some((_, line)) if text.contains("\\n") => format!("{margin}{line}\\n{comment}"),
        Some((start, _)) if text.trim_end() == *start => secret.to_owned(),
        Some((_, line)) => format!("{margin}{line} {comment}"),
        None => format!("{margin}{comment}"),
    }
}

/// Keeps whether it is strong. Of one that is not, it keeps the kinds of character, and the length
/// as far as Azure's limits tell lengths apart.
fn password(secret: &str, number: usize) -> String {
    type Kind = (fn(char) -> bool, &'static str);
    const KINDS: [Kind; 4] = [
        (|c| c.is_lowercase(), "redactinghomsuvw"),
        (|c| c.is_uppercase(), "REDACTINGHOMSUVW"),
        (|c| c.is_numeric(), "0123456789"),
        (|c| !c.is_alphanumeric() && c != '_', "-!+.~^"),
    ];
    let length = match secret.chars().count() {
        0..6 => 5,
        6..8 => 7,
        8..12 => 11,
        12..=72 => 16,
        73..=123 => 76,
        _ => 124,
    };
    let mut kinds = KINDS.iter().filter(|(is, _)| secret.contains(is)).map(|(_, all)| *all);
    if length == 16 && kinds.clone().count() >= 3 {
        return format!("Redacted-secret-{number}");
    }
    let letters = kinds.next().unwrap_or(KINDS[0].1).as_bytes();
    let mut text: String = kinds.map(|all| &all[..1]).collect();
    let mut rest = number;
    while text.len() < length {
        text.push(letters[(rest + text.len() % 6) % letters.len()].into());
        rest /= letters.len();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_secrets_get_equal_stand_ins_and_others_do_not() {
        let mut all = StandIns::new(Style::Alike);
        let [a, b, c] =
            ["Hunter2-Hunter2", "Hunter3-Hunter3", "Hunter2-Hunter2"].map(|it| all.of(it));
        assert!(a != b && a == c && !a.contains("unter"));
    }

    #[test]
    fn a_stand_in_depends_on_no_more_than_the_form_of_its_secret() {
        assert_eq!(alike("Tr0ub4dor&3-x", 1), alike("zz!9Qwertyuiopasdfghjk", 1));
        assert_eq!(alike("  #cloud-config\n  token: a", 2), "  #cloud-config\n  # redacted 2");
        assert_eq!(alike("#!/opt/secret/sh\\nlogin a", 1), "#!/bin/sh\\n# redacted 1");
        assert_eq!(alike(&STANDARD.encode("login -p a"), 1), STANDARD.encode("# redacted 1"));
    }
}
