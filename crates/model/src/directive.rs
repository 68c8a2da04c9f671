//! Comments that speak to vmsslint: `vmsslint-ignore`, `vmsslint-ignore-file`, `vmsslint-assume`.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::{FileId, Sources, Span};

pub const IGNORE: &str = "vmsslint-ignore";
pub const ASSUME: &str = "vmsslint-assume";
const IGNORE_FILE: &str = "vmsslint-ignore-file";

#[derive(Default)]
pub struct Directives<'a> {
    /// Rule names with the line that they cover, or with none for a whole file, and their comment.
    ignored: FxHashMap<(&'a str, FileId, Option<usize>), Span>,
    /// The rule names that have silenced a finding, with where they are written.
    used: RefCell<FxHashSet<(String, Span)>>,
    pub(crate) answers: Vec<(&'a str, &'a str)>,
    /// Every rule name that a comment mentions.
    pub names: Vec<(&'a str, Span)>,
}

impl<'a> Directives<'a> {
    pub fn read(sources: &'a Sources, comments: &[Span]) -> Self {
        let mut directives = Self::default();
        for &comment in comments {
            let text = sources.text(comment).trim_end_matches("*/");
            let Some((word, rest)) =
                text.trim_start_matches(['#', '/', '*', ' ', '\t']).split_once(':')
            else {
                continue;
            };
            match word.trim_end() {
                IGNORE => directives.ignore(rest, comment, Some(covered_line(sources, comment))),
                IGNORE_FILE => directives.ignore(rest, comment, None),
                ASSUME => {
                    let answer = rest.rsplit_once('=');
                    directives
                        .answers
                        .extend(answer.map(|(key, value)| (key.trim(), value.trim())));
                }
                _ => {}
            }
        }
        directives
    }

    pub fn answer(&self, key: &str) -> Option<&'a str> {
        self.answers.iter().rfind(|(known, _)| *known == key).map(|(_, answer)| *answer)
    }

    /// Whether a rule is silenced for the line on which a span starts.
    pub fn silence(&self, sources: &Sources, rule: &'a str, at: Span) -> bool {
        !self.ignored.is_empty() && {
            let line = sources.file(at.file).position(at.start as usize).0;
            let comment = |line| self.ignored.get(&(rule, at.file, line)).copied();
            let comment = comment(Some(line)).or(comment(None));
            comment.inspect(|&comment| self.note_use(rule, comment)).is_some()
        }
    }

    /// Notes that a rule name which is written at a place silences a finding.
    pub fn note_use(&self, rule: &str, written: Span) {
        self.used.borrow_mut().insert((rule.to_owned(), written));
    }

    pub fn used(&self) -> FxHashSet<(String, Span)> {
        self.used.borrow().clone()
    }

    fn ignore(&mut self, list: &'a str, comment: Span, line: Option<usize>) {
        for name in rule_names(list) {
            self.ignored.insert((name, comment.file, line), comment);
            self.names.push((name, comment));
        }
    }
}

/// The names in a list with commas. Words after a name are the user's reason, and end the list.
pub fn rule_names(list: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for entry in list.split(',') {
        let mut words = entry.split_whitespace();
        names.extend(words.next());
        if words.next().is_some() {
            break;
        }
    }
    names
}

/// The comment's own line if it follows code, and else the next line that holds code, which a
/// decorator is not.
fn covered_line(sources: &Sources, comment: Span) -> usize {
    let file = sources.file(comment.file);
    let (start, end) = (comment.start as usize, comment.end as usize);
    if file.line_start(start) + file.indentation(start).len() < start {
        return file.position(start).0;
    }
    let is_code =
        |line: &str| !line.is_empty() && !line.starts_with(['#', '@']) && !line.starts_with("//");
    let skipped = file.text[end..].split('\n').take(MOST_LINES_SKIPPED);
    file.position(end).0 + skipped.take_while(|line| !is_code(line.trim())).count()
}

const MOST_LINES_SKIPPED: usize = 50;
