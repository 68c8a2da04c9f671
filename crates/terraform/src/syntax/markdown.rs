//! Finds the code in a paste that was copied from Markdown.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::text::{margin, opened_marker};

/// The names under which people post Terraform. A fence without one may hold it too.
const LANGUAGES: [&str; 7] = ["", "hcl", "hcl2", "opentofu", "terraform", "tf", "tofu"];

/// The text between two fences, or outside them.
pub(super) struct Segment {
    pub(super) range: Range<usize>,
    /// Whether its fence names another language. As people get that wrong, whole top-level blocks
    /// in it are read all the same.
    pub(super) is_foreign: bool,
}

/// The text with spaces for the marks that quote code, and its segments.
pub(super) fn segments(text: &str) -> (String, Vec<Segment>) {
    let lines = lines_of_code(text);
    let mut unquoted = text.to_owned();
    let is_quoted = |line: &str| margin(line).contains('>');
    for run in lines.chunk_by(|(_, a), (_, b)| is_quoted(a) && is_quoted(b)) {
        // A lone `>` opens a line of a long comparison.
        let holds_code = run.iter().any(|(_, line)| line.trim_end().ends_with(['{', '`']));
        for (at, line) in run.iter().filter(|_| holds_code && run.len() > 1) {
            unquoted.replace_range(*at..at + margin(line).len(), &margin(line).replace('>', " "));
        }
    }
    let mut segments = Vec::new();
    let (mut start, mut language) = (0, None);
    for (at, line) in lines {
        let Some((fence, name)) = fence(line) else { continue };
        let is_foreign = language.is_some_and(|name: &str| !is_terraform(name));
        segments.push(Segment { range: start..at + fence.start, is_foreign });
        start = at + fence.end;
        language = (language.is_none() || !name.is_empty()).then_some(name);
    }
    let is_foreign = language.is_some_and(|name| !is_terraform(name));
    segments.push(Segment { range: start..text.len(), is_foreign });
    (unquoted, segments)
}

fn is_terraform(language: &str) -> bool {
    LANGUAGES.iter().any(|known| known.eq_ignore_ascii_case(language))
}

/// Where a line has a fence, and the language that it names. Chat programs allow code on its line.
fn fence(line: &str) -> Option<(Range<usize>, &str)> {
    let start = line.find("```").or_else(|| line.find("~~~"))?;
    let (before, rest) = line.split_at(start);
    let after = rest.trim_start_matches(['`', '~']);
    let is_in_code =
        before.matches('"').count() % 2 == 1 || before.contains('#') || before.contains("//");
    if is_in_code || after.contains("```") || after.contains("~~~") {
        return None;
    }
    Some(match after.trim() {
        name if name.contains(['{', '=', '"']) => (start..line.len() - after.len(), ""),
        name => (start..line.len(), name),
    })
}

/// The lines with their offsets, apart from those of heredocs and block comments, which may hold
/// Markdown of their own.
fn lines_of_code(text: &str) -> Vec<(usize, &str)> {
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        end += line.len();
        (end - line.len(), line)
    });
    let lines: Vec<_> = lines.collect();
    let last: FxHashMap<_, _> = lines.iter().map(|(at, line)| (line.trim(), *at)).collect();
    let last_comment_end = text.rfind("*/");
    let mut code = Vec::new();
    let mut rest = lines.into_iter();
    while let Some((at, line)) = rest.next() {
        code.push((at, line));
        let is_comment = line.trim_start().starts_with("/*") && !line.contains("*/");
        if let Some(marker) = opened_marker(line).filter(|marker| last.get(marker) > Some(&at)) {
            rest.find(|(_, line)| line.trim() == marker);
        } else if is_comment && last_comment_end > Some(at) {
            rest.find(|(_, line)| line.contains("*/"));
        }
    }
    code
}
