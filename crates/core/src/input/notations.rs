//! Tells the search for secrets which formats a file may be written in.

use vmsslint_api::Mode;
use vmsslint_source::looks::{is_json_line, is_json_name, lines, without_comments};
use vmsslint_source::notation::Notation;
use vmsslint_source::{Frontend, SourceFile};

use super::Line;
use super::format::{FIRST_LINES, by_name, of_text};
use crate::formats::{self, FRONTENDS};

/// How the code in a file is written: in the format that reads it, and in any that are pasted with
/// that. A text that none takes may be a broken piece of any.
pub(crate) fn notations_in(file: &SourceFile, mode: Mode) -> Vec<&'static Notation> {
    let of = |format| formats::all().find(|(own, _)| *own == format);
    let named = by_name(file).and_then(of);
    let trusted = named.filter(|(_, it)| mode == Mode::Project || it.trusts(&file.name));
    let fits = |(_, it): &(_, &dyn Frontend)| {
        let is_own =
            |line| if is_json_name(&file.name) { is_json_line(line) } else { it.is_code(line) };
        lines(&file.text).find(|line| FRONTENDS.is_code(line)).is_none_or(is_own)
    };
    if let Some((_, named)) = trusted.filter(fits) {
        return vec![named.notation(&file.name)];
    }
    let (code, mut found) = (without_comments(&file.text), Vec::from_iter(trusted));
    let (mut is_new, mut tries) = (true, 0..FIRST_LINES);
    for (whole, kind) in super::lines(&code) {
        let line = lines(whole).next().unwrap_or_default();
        if kind != Line::Code || whole.starts_with('}') {
            is_new = true;
        } else if is_new && found.iter().any(|(_, it)| it.is_code(line)) {
            is_new = false;
        } else if is_new && FRONTENDS.is_code(line) && tries.next().is_some() {
            let next = formats::all().find(|(_, it)| it.recognises(line, &code));
            is_new = next.is_none();
            found.extend(next.filter(|(next, _)| found.iter().all(|(own, _)| own != next)));
        }
    }
    if found.is_empty() {
        found.extend(of_text(&file.text).and_then(of).or(named));
    }
    if found.is_empty() {
        found.extend(formats::all());
    }
    // What is named as JSON may be none.
    let name = if is_json_name(&file.name) { "" } else { &file.name };
    found.into_iter().map(|(_, it)| it.notation(name)).collect()
}
