//! Tells an error message from the configuration that is pasted with it.

use vmsslint_api::{File, Mode};
use vmsslint_source::looks;

use super::format;
use crate::explain::{is_known, without_colours};
use crate::{FRONTENDS, Role};

/// An error message in a file.
pub(super) struct Message {
    pub(super) text: String,
    /// The file with spaces for the message, so that lines and columns stay true. `None` when it
    /// holds no configuration.
    pub(super) configuration: Option<String>,
}

pub(super) fn find(file: &File, mode: Mode) -> Option<Message> {
    let is_paste = mode != Mode::Project;
    let may_hold_one = match &*looks::extension(&file.name) {
        "" | "txt" | "log" | "err" | "out" | "json" => true,
        "md" => is_paste,
        _ => is_paste && FRONTENDS.role_of_name(&file.name) != Some(Role::Other),
    };
    // In a project a message is a file of its own, and one that names a schema is none.
    let has_schema = || file.text[..file.text.floor_char_boundary(100)].contains("\"$schema\"");
    if !may_hold_one || (!is_paste && has_schema()) || file.text.contains('\0') {
        return None;
    }
    let (mut text, mut rest, mut is_marked) = (String::new(), String::new(), false);
    let whole = file.text.trim_start_matches('\u{feff}');
    for (line, kind) in lines(whole) {
        if kind != Line::Code {
            text += line;
        }
        if kind == Line::Message {
            is_marked = true;
            rest.extend(line.chars().map(|c| if matches!(c, '\r' | '\n') { c } else { ' ' }));
        } else {
            rest += line;
        }
    }
    // In a project, a file that only looks like a message may be there for `file()`.
    if !(is_marked && is_paste || is_known(&text)) {
        return None;
    }
    let configuration = format::of_text(&rest).map(|_| rest);
    (is_paste || configuration.is_none()).then_some(Message { text, configuration })
}

/// Each line of a paste, with what it is.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (&str, Line)> {
    let (mut scanner, mut at) = (Scanner::default(), 0);
    text.split_inclusive('\n').map(move |line| {
        at += line.len();
        (line, scanner.read(line, &text[at - line.len()..]))
    })
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Line {
    /// Words that the readers skip. They are a message if a rule knows them.
    #[default]
    Prose,
    Message,
    Code,
}

#[derive(Default)]
struct Scanner {
    last: Line,
    /// The brackets that are open, in the code or in a message's JSON.
    depth: usize,
    /// What ends the heredoc, string or comment that is open.
    awaited: Option<String>,
}

impl Scanner {
    /// `onward` is the text from the start of this line.
    fn read(&mut self, line: &str, onward: &str) -> Line {
        if let Some(end) = &self.awaited {
            if line.trim() == end || (!looks::is_name(end) && line.contains(&**end)) {
                // The brackets that close after a string or comment of several lines count.
                let rest = line.split_once(&**end).map(|it| it.1);
                self.awaited = None;
                self.follow(rest.unwrap_or_default());
            }
            return Line::Code;
        }
        let plain = without_colours(line);
        let words = plain.trim_start_matches(|c: char| c.is_whitespace() || c == '>').trim_end();
        let is_json = self.depth == 0 && is_json_error(onward);
        let (kind, has_brackets) = self.judge(&plain, words, is_json);
        if kind != self.last {
            self.depth = 0;
        }
        self.last = kind;
        if has_brackets {
            self.follow(words);
        }
        kind
    }

    /// What a line is, and whether its brackets count.
    fn judge(&self, line: &str, words: &str, is_json: bool) -> (Line, bool) {
        // These are unmistakable, even after code that lacks its last brace.
        if words.trim_start_matches(is_in_time_stamp).starts_with(['╷', '│', '╵'])
            || line.starts_with("Error: ")
        {
            return (Line::Message, false);
        }
        let opens_block = line.starts_with("resource \"") || words.starts_with("```");
        match self.last {
            Line::Message if self.depth > 0 && !opens_block => (Line::Message, true),
            Line::Code if self.depth > 0 => (Line::Code, true),
            _ if is_json => (Line::Message, true),
            _ if opens_message(words) => (Line::Message, false),
            _ if is_code(words) => (Line::Code, true),
            Line::Message if !opens_block => (Line::Message, false),
            _ => (Line::Prose, false),
        }
    }

    fn follow(&mut self, words: &str) {
        let (mut bytes, mut quote) = (words.bytes().enumerate(), None);
        while let Some((at, byte)) = bytes.next() {
            let rest = || &words[at + 1..];
            match byte {
                b'\\' => _ = bytes.next(),
                _ if quote.is_some() => _ = quote.take_if(|it| *it == byte),
                b'"' => quote = Some(byte),
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                _ if self.last == Line::Message => {}
                _ if byte.is_ascii_punctuation()
                    && let Some(end) =
                        FRONTENDS.0.iter().find_map(|it| it.long_string_end(&words[at..])) =>
                {
                    self.awaited = Some(end.into());
                    return;
                }
                b'\'' if rest().contains('\'') => quote = Some(byte),
                b'#' => return,
                b'/' if rest().starts_with('/') => return,
                b'/' if rest().starts_with('*') => {
                    self.awaited = (!rest().contains("*/")).then(|| "*/".into());
                    return;
                }
                _ => {}
            }
        }
    }
}

fn is_in_time_stamp(c: char) -> bool {
    c.is_ascii_digit() || "[]-:.TZ ".contains(c)
}

/// Terraform's names start in lower case, unlike the `StatusCode=400` of a message.
fn is_code(words: &str) -> bool {
    let opens = ["{", "[{", "#", "//", "/*"].iter().any(|start| words.starts_with(start));
    let is_capital = words.starts_with(|c: char| c.is_ascii_uppercase());
    opens || words == "[" || (!is_capital && FRONTENDS.is_code(words))
}

/// Whether a line starts as the errors of Terraform, the Azure CLI, PowerShell or a pipeline do.
fn opens_message(words: &str) -> bool {
    const OPENINGS: [&str; 11] = [
        "error:",
        "| error:",
        "##[error]",
        "* azurerm_",
        "code:",
        "code=",
        "message:",
        "status message:",
        "deployment failed",
        "new-az",
        "update-az",
    ];
    let starts = |opening: &&str| {
        words.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening))
    };
    let code = words.strip_prefix('(').and_then(|rest| rest.split_once(") "));
    OPENINGS.iter().any(starts)
        || code.is_some_and(|(code, _)| {
            looks::is_name(code) && code.starts_with(|c: char| c.is_ascii_uppercase())
        })
}

/// Whether the JSON that starts on this line has a first key that only Azure's errors have.
fn is_json_error(onward: &str) -> bool {
    const KEYS: [&str; 6] = ["error", "code", "status", "message", "details", "statusMessage"];
    let start = onward[..onward.floor_char_boundary(200)].trim_start_matches([' ', '\t']);
    let member = start.trim_start_matches(|c: char| c.is_whitespace() || "{[\\".contains(c));
    let key =
        member.strip_prefix(['"', '\'']).and_then(|rest| rest.split(['"', '\'', '\\']).next());
    start.starts_with(['{', '[', '"'])
        && key.is_some_and(|key| KEYS.iter().any(|known| key.eq_ignore_ascii_case(known)))
}
