//! Secrets among the arguments of a command, in a script, a string or prose.

use std::ops::Range;

use vmsslint_source::notation::Term;

use super::names::{Meaning, meaning};
use super::words::{is_in_name, length_until, runs};
use super::{Found, terms};

/// How many bytes after a command's name are searched for its secret.
const LONGEST_COMMAND: usize = 1000;
const MOST_WORDS: usize = 32;

/// Where a command takes a secret that no name gives away.
enum Place {
    /// After one of these flags, or joined to it.
    Flag(&'static [&'static str]),
    /// The same, as `user:password`.
    Login(&'static [&'static str]),
    /// The argument at this index, among those that are no flags.
    Argument(usize),
    /// What is piped into it, or after a colon in that.
    Input,
}

/// Each command by its name, and a word that has to be among its first arguments.
const COMMANDS: &[(&str, &str, Place)] = &[
    ("az", "login", Place::Flag(&["-p"])),
    ("az", "sp", Place::Flag(&["-p"])),
    ("az", "sql", Place::Flag(&["-p"])),
    ("az", "mysql", Place::Flag(&["-p"])),
    ("az", "postgres", Place::Flag(&["-p"])),
    ("az", "user", Place::Flag(&["-p"])),
    ("az", "secret", Place::Flag(&["--value"])),
    ("bcp", "", Place::Flag(&["-P"])),
    ("chpasswd", "", Place::Input),
    ("convertto-securestring", "", Place::Argument(0)),
    ("convertto-securestring", "", Place::Input),
    ("curl", "", Place::Login(&["-u", "-U", "--user", "--proxy-user"])),
    ("docker", "login", Place::Flag(&["-p"])),
    ("docker", "--password-stdin", Place::Input),
    ("gitlab-runner", "register", Place::Flag(&["-r"])),
    ("helm", "login", Place::Flag(&["-p"])),
    ("htpasswd", "-b", Place::Argument(2)),
    ("ldapsearch", "", Place::Flag(&["-w"])),
    ("mariadb", "", Place::Flag(&["-p"])),
    ("mongo", "", Place::Flag(&["-p"])),
    ("mongosh", "", Place::Flag(&["-p"])),
    ("mysql", "", Place::Flag(&["-p"])),
    ("mysqladmin", "", Place::Flag(&["-p"])),
    ("mysqldump", "", Place::Flag(&["-p"])),
    ("net", "use", Place::Argument(3)),
    ("net", "user", Place::Argument(2)),
    ("oc", "login", Place::Flag(&["-p"])),
    ("onboard_agent", "", Place::Flag(&["-s"])),
    ("passwd", "--stdin", Place::Input),
    ("podman", "login", Place::Flag(&["-p"])),
    ("pro", "attach", Place::Argument(1)),
    ("realm", "join", Place::Input),
    ("redis-cli", "", Place::Flag(&["-a"])),
    ("schtasks", "", Place::Flag(&["/rp", "/RP"])),
    ("sqlcmd", "", Place::Flag(&["-P"])),
    ("sshpass", "", Place::Flag(&["-p"])),
    ("sudo", "-S", Place::Input),
    ("useradd", "", Place::Flag(&["-p"])),
];
/// Words that follow a flag's name in a sentence about it.
#[rustfmt::skip]
const PROSE: &[&str] = &[
    "and", "are", "argument", "as", "but", "cmdlet", "does", "flag", "for", "from", "has", "if",
    "in", "instead", "is", "must", "on", "option", "or", "parameter", "switch", "the", "to",
    "value", "was", "when", "with",
];

/// The values of `--admin-password X`, `az login -p X`, `curl -u a:X` and their like.
pub(super) fn arguments(text: &str) -> Vec<Found> {
    let mut found = Vec::new();
    for (start, word) in runs(text, is_in_name) {
        let end = start + word.len();
        if word.starts_with('-') && text[end..].starts_with([' ', '\t', '=', ':', '"', '\'']) {
            found.extend(after_flag(text, word, end));
        }
        for (_, needed, place) in COMMANDS.iter().filter(|it| it.0.eq_ignore_ascii_case(word)) {
            let ending = [".exe", ".cmd", ".sh"].iter().find(|it| text[end..].starts_with(**it));
            let end = end + ending.map_or(0, |it| it.len());
            let words = || Words::after(text, end);
            if needed.is_empty() || words().take(6).any(|it| text[it] == **needed) {
                let words: Vec<_> = words().take(MOST_WORDS).collect();
                let value = place.find(text, start, &words).filter(|it| is_value(text, it));
                found.extend(value.map(|value| (value, format!("password for {word}"))));
            }
        }
    }
    found
}

fn after_flag(text: &str, flag: &str, end: usize) -> Option<Found> {
    let name = flag.trim_start_matches('-');
    let meaning = Some(meaning(name)).filter(|it| it.is_secret() && name != "password-stdin")?;
    // The arguments of a command may be the items of a list.
    let joint =
        ["=", ":", " ", "\t", "\", ", "', "].iter().find(|it| text[end..].starts_with(**it))?;
    let value = Words::at(text, end + joint.len()).next()?;
    if joint.len() > 1 && !text[..value.start].ends_with(['"', '\'']) {
        return None;
    }
    // Settings and scripts are often given as the name of a file.
    let is_file = meaning == Meaning::Document && !text[value.clone()].contains([' ', '{', '=']);
    (is_value(text, &value) && !is_file).then(|| (value, name.to_owned()))
}

fn is_value(text: &str, value: &Range<usize>) -> bool {
    let word = &text[value.clone()];
    match text[..value.start].chars().next_back() {
        Some('\'') => true,
        Some('"') => !is_variable(word),
        _ => {
            let is_prose = PROSE.contains(&word.trim_end_matches([',', '.']));
            let is_code =
                word.starts_with(['-', '=', '<', '(']) || terms::starts_with(word, &[Term::Root]);
            !(is_variable(word) || is_code || is_prose)
        }
    }
}

/// `$name`, `$env:NAME`, `$(command)` or `%NAME%`.
fn is_variable(word: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_:.".contains(c));
    word.strip_prefix('$').is_some_and(|name| is_name(name) || name.starts_with(['(', '{']))
        || (word.starts_with('%') && word.ends_with('%'))
}

impl Place {
    /// `start` is where the command's name starts.
    fn find(&self, text: &str, start: usize, words: &[Range<usize>]) -> Option<Range<usize>> {
        let word = |range: &Range<usize>| &text[range.clone()];
        let after = |flags: &[&str]| {
            words.iter().enumerate().find_map(|(index, range)| {
                let joined = flags.iter().find_map(|flag| {
                    if matches!(self, Self::Login(_)) && ends_cluster(word(range), flag) {
                        return Some("");
                    }
                    let rest = word(range).strip_prefix(flag)?;
                    (flag.len() == 2 || rest.is_empty() || rest.starts_with('=')).then_some(rest)
                })?;
                let is_alone = joined.is_empty() && !text[range.end..].starts_with(['\'', '"']);
                let start = range.end - joined.strip_prefix('=').unwrap_or(joined).len();
                if is_alone { words.get(index + 1).cloned() } else { Words::at(text, start).next() }
            })
        };
        let after_colon = |it: Range<usize>| Some(it.start + word(&it).find(':')? + 1..it.end);
        match self {
            Self::Flag(flags) => after(flags),
            Self::Login(flags) => {
                let login = after(flags)?;
                let is_apart = text[login.end..].starts_with("\":");
                if is_apart { Words::at(text, login.end + 2).next() } else { after_colon(login) }
            }
            Self::Argument(index) => {
                words.iter().filter(|it| !word(it).starts_with(['-', '/'])).nth(*index).cloned()
            }
            Self::Input => {
                let before = text[..start].trim_end_matches(' ').trim_end_matches("sudo");
                let input = last_word(before.trim_end_matches(' ').strip_suffix('|')?)?;
                let is_login = text[start..].starts_with("chpasswd");
                if is_login { after_colon(input) } else { Some(input) }
            }
        }
    }
}

/// Whether a word is several flags of one letter, of which this is the last, as in `-sSu`.
fn ends_cluster(word: &str, flag: &str) -> bool {
    let others = word.strip_prefix('-').and_then(|letters| letters.strip_suffix(&flag[1..]));
    others.is_some_and(|others| others.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// The last word of a text, without its quotes.
fn last_word(text: &str) -> Option<Range<usize>> {
    let text = text.trim_end_matches(' ');
    let from = text.ceil_char_boundary(text.len().saturating_sub(LONGEST_COMMAND));
    let line = text[from..].rsplit('\n').next()?;
    let quote = QUOTES.iter().map(|(_, close)| *close).find(|close| line.ends_with(close));
    let inside = &line[..line.len() - quote.map_or(0, str::len)];
    let word = inside.rsplit_once(quote.unwrap_or(" "))?.1;
    let end = text.len() - line.len() + inside.len();
    Some(end - word.len()..end)
}

/// With the spellings that they have inside a string.
const QUOTES: [(&str, &str); 6] =
    [("\\\"", "\\\""), ("\"", "\""), ("''", "''"), ("'", "'"), ("“", "”"), ("‘", "’")];

/// The places of a command's words, without their quotes.
struct Words<'a> {
    text: &'a str,
    at: usize,
    /// A word has to start before this offset.
    limit: usize,
    /// Whether a word has just ended, so that anything but a space ends the command.
    needs_space: bool,
}

impl<'a> Words<'a> {
    fn at(text: &'a str, at: usize) -> Self {
        Self { text, at, limit: at + LONGEST_COMMAND, needs_space: false }
    }

    fn after(text: &'a str, at: usize) -> Self {
        Self { needs_space: true, ..Self::at(text, at) }
    }

    fn skip_spaces(&mut self) {
        const SPACES: [&str; 7] = [" ", "\t", "\\\n", "\\\r\n", "`\n", "`\r\n", "\\\\\\n"];
        while let Some(space) = SPACES.iter().find(|it| self.text[self.at..].starts_with(**it)) {
            self.at += space.len();
            self.needs_space = false;
        }
    }

    /// The offset and the length of what stands between quotes or braces, and the length with them.
    fn enclosed(rest: &str) -> Option<(usize, usize, usize)> {
        let braces = [("@{", "}"), ("{", "}")];
        let (open, close) = QUOTES.iter().chain(&braces).find(|it| rest.starts_with(it.0))?;
        let inside = &rest[open.len()..];
        let inside = &inside[..inside.floor_char_boundary(8 * LONGEST_COMMAND)];
        let has_lines =
            *close == "}" || inside.trim_start_matches([' ', '\r', '\n']).starts_with('{');
        let length = length_until(inside, |rest| {
            let after = rest.strip_prefix(close);
            after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
                || (!has_lines && rest.starts_with(['\r', '\n']))
        });
        // A quote that is followed like this closes the string which holds the command.
        if inside[..length].trim().is_empty()
            || inside.trim_start_matches(['\'', '"']).starts_with([',', ')'])
        {
            return Some((0, 0, 0));
        }
        let closed = if inside[length..].starts_with(close) { close.len() } else { 0 };
        Some((open.len(), length, open.len() + length + closed))
    }
}

impl Iterator for Words<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        self.skip_spaces();
        let rest = &self.text[self.at..];
        if self.needs_space || self.at > self.limit || rest.starts_with(['|', '&', ';', '>']) {
            return None;
        }
        let (offset, length, whole) = Self::enclosed(rest).unwrap_or_else(|| {
            let rest = &rest[..rest.floor_char_boundary(LONGEST_COMMAND)];
            let length = length_until(rest, |rest| {
                rest.starts_with(|c: char| c.is_whitespace() || "\"'`”".contains(c))
                    || ["\\\"", "\\n", "\\r", "; "].iter().any(|end| rest.starts_with(end))
            });
            (0, length, length)
        });
        let start = self.at + offset;
        self.at += whole;
        // An interpolation, or a quoted part, belongs to the word and does not end the command.
        let rest = &self.text[self.at..];
        let rest = &rest[..rest.floor_char_boundary(LONGEST_COMMAND)];
        let tail = if rest.starts_with("${") {
            let close = rest.find('}').unwrap_or_default();
            close + rest[close..].find(char::is_whitespace).unwrap_or_default()
        } else {
            0
        };
        self.at += tail;
        self.needs_space = true;
        (whole + tail > 0).then_some(start..start + length)
    }
}
