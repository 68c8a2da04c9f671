//! A unified diff with the secrets of both sides masked.

use annotate_snippets::renderer::{DEFAULT_ADDITION_STYLE, DEFAULT_REMOVAL_STYLE, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};
use vmsslint_core::File;

use super::escape::visible;
use super::mask::Secrets;

const CONTEXT_LINES: usize = 3;

/// One side of a change.
#[derive(Clone, Copy)]
pub(crate) struct Version<'a> {
    pub(crate) file: &'a File,
    pub(crate) secrets: &'a Secrets,
}

pub(crate) fn render(old: Version, new: Version) -> String {
    // The real lines are compared, since two secrets can have the same mask.
    let changes =
        capture_diff_slices(Algorithm::Myers, &lines(&old.file.text), &lines(&new.file.text));
    let masked = [old, new].map(|version| version.secrets.mask(version.file));
    let (old_lines, new_lines) = (lines(&masked[0]), lines(&masked[1]));
    let show = |sign: char, style: Style, line: &str| {
        let text = line.trim_end_matches(['\r', '\n']);
        let end = &line[text.len()..];
        let end = if end.ends_with('\n') { end } else { "\n\\ No newline at end of file\n" };
        let mut text = visible(text);
        // An edit can make a value a secret, or stop it being one.
        for version in [old, new].iter().filter(|_| sign != ' ') {
            text = version.secrets.mask_copies(&version.file.name, text);
        }
        format!("{style}{sign}{text}{style:#}{end}")
    };
    let show_change = |change: &DiffOp| -> Vec<String> {
        let (tag, before, after) = change.as_tag_tuple();
        let (before, after) = (old_lines[before].iter(), new_lines[after].iter());
        if tag == DiffTag::Equal {
            let lines = before.zip(after).map(|(old, new)| masked_as_either(old, new));
            return lines.map(|line| show(' ', Style::new(), &line)).collect();
        }
        let removed = before.map(|line| show('-', DEFAULT_REMOVAL_STYLE, line));
        removed.chain(after.map(|line| show('+', DEFAULT_ADDITION_STYLE, line))).collect()
    };
    let name = visible(&old.file.name);
    let mut diff = format!("--- {name}\n+++ {name}\n");
    for hunk in group_diff_ops(changes, CONTEXT_LINES) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        diff.extend(hunk.iter().flat_map(show_change));
    }
    diff
}

/// Two maskings of one line as one.
fn masked_as_either(old: &str, new: &str) -> String {
    old.chars().zip(new.chars()).map(|(old, new)| if old == new { old } else { '*' }).collect()
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}
