//! The parser's place in the text. It always stands on a token: the space and comments after one
//! are skipped with it.

use std::ops::Range;
use std::rc::Rc;

use vmsslint_source::looks::is_omission;
use vmsslint_source::{Edit, FileId, Mode, Problem, ProblemKind, Span};

use super::{Declaration, Kind, Node};

/// The most brackets, strings and conditions that may be open at once.
const DEEPEST: usize = 100;
/// The most levels in a tree, in which each link of `a.b.c` or `a + b + c` is one.
const HIGHEST: u16 = 250;
const MOST_PROBLEMS: usize = 50;

pub(super) struct Parser<'t> {
    pub(super) text: &'t str,
    file: FileId,
    pub(super) mode: Mode,
    /// Whether indentation is trusted over brackets.
    pub(super) by_indentation: bool,
    pub(super) place: Place,
    pub(super) depth: usize,
    pub(super) declarations: Vec<Declaration>,
    pub(super) comments: Vec<Span>,
    pub(super) problems: Vec<Problem>,
    /// Characters that a word processor put in, with what they stand for.
    pub(super) typography: Vec<Edit>,
    /// Every fault, also those that are forgiven.
    pub(super) damage: usize,
    /// How often it became unclear which bracket is open.
    pub(super) lost: usize,
    /// Whether a comment has just said that text is left out.
    pub(super) has_omission: bool,
    pub(super) is_too_deep: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) at: usize,
    /// Where the token before ends.
    pub(super) end: usize,
    pub(super) starts_line: bool,
    /// The width of the space that opens the line.
    pub(super) indent: usize,
    /// Whether the line is a branch of a conditional, whose brackets may close further in.
    pub(super) is_branch: bool,
}

impl<'t> Parser<'t> {
    pub(super) fn new(text: &'t str, file: FileId, mode: Mode, by_indentation: bool) -> Self {
        let mut parser = Self {
            text,
            file,
            mode,
            by_indentation,
            place: Place::default(),
            depth: 0,
            declarations: Vec::new(),
            comments: Vec::new(),
            problems: Vec::new(),
            typography: Vec::new(),
            damage: 0,
            lost: 0,
            has_omission: false,
            is_too_deep: false,
        };
        parser.bump(0);
        parser
    }

    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.place.at..]
    }

    pub(super) fn line(&self) -> &'t str {
        let rest = self.rest();
        &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())]
    }

    /// The next byte, or zero at the end.
    pub(super) fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.place.at).copied().unwrap_or(0)
    }

    pub(super) fn is_done(&self) -> bool {
        self.place.at == self.text.len()
    }

    /// Steps over a token of this length, and to the next.
    pub(super) fn bump(&mut self, length: usize) {
        let mut at = self.place.at + length;
        self.place.end = at;
        self.place.starts_line = at == 0;
        let (mut width, mut is_margin) = (0, at == 0);
        loop {
            let rest = &self.text[at..];
            at += match rest.as_bytes() {
                [b' ' | b'\t', ..] => {
                    width += usize::from(is_margin);
                    1
                }
                // The mark of a quote in Markdown.
                [b'>', ..] if is_margin && self.mode == Mode::Paste => 1,
                [b'\n' | b'\r', ..] => {
                    (self.place.starts_line, width, is_margin) = (true, 0, true);
                    1
                }
                [0xC2, 0xA0, ..] => {
                    width += usize::from(is_margin);
                    self.note_typography(at..at + 2, " ");
                    2
                }
                [b'/', b'/' | b'*', ..] | [b'#', ..] => {
                    let Some(length) = self.comment(at) else { break };
                    is_margin = false;
                    length
                }
                _ => break,
            };
        }
        self.place.at = at;
        if self.place.starts_line {
            self.place.indent = width;
            self.place.is_branch = matches!(self.peek(), b'?' | b':');
        }
    }

    fn comment(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let is_directive = rest.starts_with("#disable-") || rest.starts_with("#restore-");
        let length = match rest.strip_prefix("/*").map(|inside| inside.find("*/")) {
            Some(Some(end)) => end + 4,
            Some(None) => {
                self.fault(at..at + 2, "This comment is not closed.");
                rest.len()
            }
            None if rest.starts_with('#') && !is_directive => return None,
            None => rest.find(['\r', '\n']).unwrap_or(rest.len()),
        };
        let span = self.span(at..at + length);
        if self.comments.last().is_none_or(|last| last.start < span.start) {
            self.comments.push(span);
        }
        self.has_omission |= self.mode == Mode::Paste && is_omission(&rest[..length]);
        Some(length)
    }

    pub(super) fn note_typography(&mut self, range: Range<usize>, plain: &str) {
        let span = self.span(range);
        if self.typography.last().is_none_or(|last| last.span.start < span.start) {
            self.typography.push(Edit { span, text: plain.into() });
        }
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_here = self.rest().starts_with(token);
        if is_here {
            self.bump(token.len());
        }
        is_here
    }

    /// The same, for a token that carries on the line.
    pub(super) fn eat_in_line(&mut self, token: &str) -> bool {
        !self.place.starts_line && self.eat(token)
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(word)
    }

    pub(super) fn expect(&mut self, token: &str) -> Option<()> {
        if self.eat(token) { Some(()) } else { self.expected(&format!("`{token}`")) }
    }

    /// The name that comes next, which may be empty.
    pub(super) fn word(&self) -> &'t str {
        word(self.rest())
    }

    pub(super) fn name(&mut self) -> Option<Rc<str>> {
        let name = self.word();
        if name.is_empty() {
            return self.expected("a name");
        }
        self.bump(name.len());
        Some(name.into())
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    /// From an offset to the end of the last token.
    pub(super) fn since(&self, start: usize) -> Span {
        self.span(start..self.place.end.max(start))
    }

    /// A node that ends with the last token.
    pub(super) fn node(&mut self, kind: Kind, start: usize, parts: Vec<Node>) -> Option<Node> {
        let height = parts.iter().map(|part| part.height + 1).max().unwrap_or(0);
        if height > HIGHEST {
            return self.refuse_depth();
        }
        Some(Node { kind, span: self.since(start), parts, height })
    }

    /// Parses something that may hold more of its kind.
    pub(super) fn nested(&mut self, parse: &dyn Fn(&mut Self) -> Option<Node>) -> Option<Node> {
        if self.depth == DEEPEST {
            return self.refuse_depth();
        }
        self.depth += 1;
        let node = parse(self);
        self.depth -= 1;
        node
    }

    fn refuse_depth(&mut self) -> Option<Node> {
        if !self.is_too_deep {
            let message = "This is nested too deeply to be read.";
            self.problems =
                vec![Problem::new(ProblemKind::TooDeep, self.since(self.place.at), message)];
        }
        (self.is_too_deep, self.place.at) = (true, self.text.len());
        None
    }

    /// Notes that the next token is not what it must be. A paste may stop anywhere.
    pub(super) fn expected<T>(&mut self, what: &str) -> Option<T> {
        let Place { at, end, starts_line, .. } = self.place;
        if self.is_done() && self.mode == Mode::Paste {
            self.damage += 1;
        } else if (starts_line || self.is_done()) && end > 0 {
            let last = self.text.floor_char_boundary(end - 1);
            self.fault(last..end, &format!("Expected {what} after this."));
        } else {
            let end = self.text.ceil_char_boundary(at + self.word().len().max(1));
            self.fault(at..end, &format!("Expected {what} here."));
        }
        None
    }

    pub(super) fn fault(&mut self, range: Range<usize>, message: &str) {
        self.damage += 1;
        let span = self.span(range);
        let is_new = self.problems.last().is_none_or(|last| last.span != span);
        if is_new && !self.is_too_deep && self.problems.len() < MOST_PROBLEMS {
            self.problems.push(Problem::new(ProblemKind::Syntax, span, message));
        }
    }

    /// The faults, with one problem for all smart quotes and one for all no-break spaces.
    pub(super) fn take_problems(&mut self) -> Vec<Problem> {
        let mut problems = std::mem::take(&mut self.problems);
        for (plain, message, title) in [
            (
                "'",
                "Bicep needs straight quotes, and these are smart quotes.",
                "Use straight quotes",
            ),
            (" ", "Bicep does not allow no-break spaces between words.", "Use ordinary spaces"),
        ] {
            let edits: Vec<_> =
                self.typography.iter().filter(|it| it.text == plain).cloned().collect();
            let Some(first) = edits.first() else { continue };
            let problem = Problem::new(ProblemKind::Typography, first.span, message)
                .with_help("Word processors and wikis often insert them.");
            problems.push(problem.with_repair(title, edits));
        }
        problems
    }
}

fn word(text: &str) -> &str {
    let belongs = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let length = text.bytes().take_while(belongs).count();
    if text.starts_with(|c: char| c.is_ascii_digit()) { "" } else { &text[..length] }
}

/// Whether a key needs no quotes.
pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && word(text) == text
}

/// Whether a text starts with a keyword, and with something after it that a member would not have.
pub(crate) fn starts_statement(text: &str) -> bool {
    let keyword = word(text);
    let next = text[keyword.len()..].trim_start_matches([' ', '\t', '\u{a0}']);
    match keyword {
        "targetScope" => next.starts_with('='),
        "import" | "using" | "extends" | "extension" | "provider" => {
            next.starts_with(['{', '*', '\'', '‘']) || !word(next).is_empty()
        }
        "param" | "var" | "resource" | "module" | "output" | "type" | "func" | "metadata"
        | "test" | "assert" | "extensionConfig" => !word(next).is_empty(),
        _ => false,
    }
}
