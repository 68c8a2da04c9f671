//! Mends the layout around splices, and turns the outcome into the smallest edits.
//!
//! Text that stays is never part of an edit, so a fix does not repeat a secret on a nearby line.

use std::ops::Range;

use vmsslint_source::{Edit, FileId, SourceFile, Span};

use super::lines::{above, content, next_line};
use super::{Splice, align};
use crate::syntax::text::{is_word, opened_marker, rest_of_line};

/// How far a group of aligned lines is followed in each direction.
const LONGEST_GROUP: usize = 2000;

pub(super) fn finish(file: &SourceFile, id: FileId, mut splices: Vec<Splice>) -> Vec<Edit> {
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let mut windows: Vec<(Range<usize>, Vec<Splice>)> = Vec::new();
    for splice in splices {
        let mut next = (window(file, &splice.range), vec![splice]);
        while let Some((range, mut earlier)) = windows.pop_if(|last| last.0.end >= next.0.start) {
            earlier.append(&mut next.1);
            next = (range.start.min(next.0.start)..range.end.max(next.0.end), earlier);
        }
        windows.push(next);
    }
    let mut edits = Vec::new();
    for (window, splices) in windows {
        let mut draft = Draft::new(file, window.clone(), &splices);
        draft.drop_needless_blank_lines(&file.text, &window);
        if align::gaps(&file.text[window.clone()]).is_empty() {
            for (gap, width) in align::gaps(&draft.text).into_iter().rev() {
                let kept = gap.len().min(width);
                draft.replace(gap.start + kept..gap.end, &" ".repeat(width - kept));
            }
        }
        draft.edits(id, window, &mut edits);
    }
    edits
}

/// The whole lines whose layout a splice may affect.
fn window(file: &SourceFile, range: &Range<usize>) -> Range<usize> {
    let text = &file.text;
    let mut start = file.line_start(range.start);
    let takes_whole_lines = !range.is_empty() && text[..range.end].ends_with('\n');
    let mut end = if takes_whole_lines { range.end } else { next_line(text, range.end) };
    if let Some(heredoc) = heredoc_start(text, start, rest_of_line(text, start)) {
        start = heredoc;
    }
    if let Some((at, _)) = above(text, end).next() {
        end = past_heredoc(text, at);
    }
    for step in 0..LONGEST_GROUP {
        let Some((at, line)) = above(text, start).next() else { break };
        if step == 0 && content(line).is_empty() {
            start = at;
            break;
        }
        let at = heredoc_start(text, at, line).unwrap_or(at);
        if !align::takes_part(&text[at..start]) {
            break;
        }
        start = at;
    }
    if content(rest_of_line(text, end)).is_empty() {
        return start..next_line(text, end);
    }
    for _ in 0..LONGEST_GROUP {
        let next = past_heredoc(text, end);
        if !align::takes_part(&text[end..next]) {
            break;
        }
        end = next;
    }
    start..end
}

/// The start of the line that opens the heredoc which the line at `at` closes.
fn heredoc_start(text: &str, at: usize, line: &str) -> Option<usize> {
    let marker = Some(line.trim()).filter(|line| !line.is_empty() && line.chars().all(is_word))?;
    (above(text, at).take(LONGEST_GROUP).take_while(|(_, line)| line.trim() != marker))
        .find_map(|(at, line)| (opened_marker(line) == Some(marker)).then_some(at))
}

/// The end of the line that starts at `at`, or of the heredoc that it opens.
fn past_heredoc(text: &str, at: usize) -> usize {
    let next = next_line(text, at);
    let Some(marker) = opened_marker(&text[at..next]) else { return next };
    let mut end = next;
    let mut lines = text[next..].split_inclusive('\n').inspect(|line| end += line.len());
    if lines.any(|line| line.trim() == marker) { end } else { next }
}

/// The new text of a window.
#[derive(Default)]
struct Draft {
    text: String,
    /// For each byte of the text, its offset in the file, unless it is new.
    sources: Vec<Option<u32>>,
}

impl Draft {
    fn new(file: &SourceFile, window: Range<usize>, splices: &[Splice]) -> Self {
        let mut draft = Self::default();
        let mut done = window.start;
        for splice in splices {
            draft.keep(&file.text, done..splice.range.start.max(done));
            let text = splice.text.replace("\r\n", "\n").replace('\n', file.line_end());
            draft.replace(draft.text.len()..draft.text.len(), &text);
            done = done.max(splice.range.end);
        }
        draft.keep(&file.text, done..window.end);
        draft
    }

    fn keep(&mut self, text: &str, range: Range<usize>) {
        self.text.push_str(&text[range.clone()]);
        self.sources.extend(range.map(|offset| Some(offset as u32)));
    }

    fn replace(&mut self, range: Range<usize>, text: &str) {
        self.text.replace_range(range.clone(), text);
        self.sources.splice(range, text.bytes().map(|_| None));
    }

    /// Drops blank lines that the splices left doubled, or next to a bracket or the file's ends.
    fn drop_needless_blank_lines(&mut self, file: &str, window: &Range<usize>) {
        let before = above(file, window.start).next().map(|(_, line)| content(line));
        let after = file[window.end..].lines().next().map(content);
        let source = |draft: &Self, at: usize| match draft.sources.get(at) {
            Some(source) => source.map(|offset| offset as usize),
            None => Some(window.end),
        };
        // Whether the line that starts at `at` followed the same text before.
        let is_untouched = |draft: &Self, at: usize| {
            let expected = match at.checked_sub(1) {
                Some(last) => source(draft, last).map(|offset| offset + 1),
                None => Some(window.start),
            };
            expected.is_some() && expected == source(draft, at)
        };
        let mut at = 0;
        while at < self.text.len() {
            let end = next_line(&self.text, at);
            let previous = above(&self.text, at).next().map(|(_, line)| content(line)).or(before);
            let next = self.text[end..].lines().next().map(content).or(after);
            let opens = previous.is_none_or(|line| line.is_empty() || line.ends_with(['{', '[']));
            let closes = next.is_none_or(|line| line.is_empty() || line.starts_with(['}', ']']));
            let is_old = source(self, at).is_some();
            let is_needless = is_old
                && content(&self.text[at..end]).is_empty()
                && (opens && !is_untouched(self, at) || closes && !is_untouched(self, end));
            if is_needless {
                self.replace(at..end, "");
            } else {
                at = end;
            }
        }
    }

    fn edits(&self, id: FileId, window: Range<usize>, edits: &mut Vec<Edit>) {
        let (mut old, mut new) = (window.start, 0);
        let kept = self.sources.iter().enumerate().filter_map(|(at, s)| Some((at, (*s)? as usize)));
        for (at, source) in kept.chain([(self.text.len(), window.end)]) {
            if source > old || at > new {
                let text = self.text[new..at].to_owned();
                edits.push(Edit { span: Span::new(id, old..source), text });
            }
            (old, new) = (source + 1, at + 1);
        }
    }
}
