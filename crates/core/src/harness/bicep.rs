//! Shortens an example in Bicep to the lines that differ from a valid scale set.

use std::collections::BTreeMap;

use vmsslint_api::File;

use crate::catalogue::in_bicep;
use crate::rule::{Base, Example, Rule};

/// The shortest failing example of a rule, in Markdown.
pub(super) fn excerpt(rule: &Rule) -> Option<String> {
    let base = in_bicep(&Example::passes(Base::Arm, "").info())?.files.remove(0).text;
    let state = |files: &[File]| {
        let shown = |file: &File| match file.name.ends_with(".bicep") {
            true => match shortened(&file.text, &base) {
                text if text.is_empty() => "A plain Linux scale set.\n".into(),
                text => format!("In Bicep:\n\n```bicep\n{text}```\n"),
            },
            false => format!("`{}`:\n\n```json\n{}```\n", file.name, file.text),
        };
        files.iter().map(shown).collect::<Vec<_>>().join("\n")
    };
    let examples = rule.all_examples();
    let texts = examples.iter().filter(|it| it.fails).filter_map(in_bicep).map(|it| {
        match it.before.is_empty() {
            true => state(&it.files),
            false => format!("**Before.** {}\n**After.** {}", state(&it.before), state(&it.files)),
        }
    });
    texts.min_by_key(|text| text.lines().count() / 25)
}

/// A line, with those that its bracket encloses.
struct Line<'t> {
    text: &'t str,
    inner: Vec<Line<'t>>,
    closer: Option<&'t str>,
}

/// Reads lines up to the one that closes the bracket around them.
fn read<'t>(lines: &mut impl Iterator<Item = &'t str>) -> (Vec<Line<'t>>, Option<&'t str>) {
    let mut all = Vec::new();
    while let Some(text) = lines.next() {
        if matches!(text.trim(), "}" | "]") {
            return (all, Some(text));
        }
        let (inner, closer) =
            if text.ends_with(['{', '[']) { read(lines) } else { (Vec::new(), None) };
        all.extend((!text.is_empty()).then_some(Line { text, inner, closer }));
    }
    (all, None)
}

fn shortened(text: &str, base: &str) -> String {
    differing(&read(&mut text.lines()).0, &read(&mut base.lines()).0)
}

/// Each line with its key, and with how many before it have that key, as the items of a list do.
fn keyed<'l, 't>(lines: &'l [Line<'t>]) -> Vec<((&'t str, usize), &'l Line<'t>)> {
    let mut counts = BTreeMap::new();
    let with_key = |line: &'l Line<'t>| {
        let key = line.text.split([':', '\'']).next().unwrap_or_default().trim();
        ((key, *counts.entry(key).and_modify(|count| *count += 1).or_insert(0)), line)
    };
    lines.iter().map(with_key).collect()
}

fn differing(lines: &[Line<'_>], base: &[Line<'_>]) -> String {
    let (lines, mut base) = (keyed(lines), BTreeMap::from_iter(keyed(base)));
    let mut text = String::new();
    for (key, line) in lines {
        let was = base.remove(&key);
        let inner = differing(
            &line.inner,
            was.filter(|_| line.closer.is_some()).map_or(&[], |it| &it.inner),
        );
        if !inner.is_empty() || was.is_none_or(|was| was.text != line.text) {
            text.extend([line.text, "\n", &inner]);
            text.extend(line.closer.map(|closer| format!("{closer}\n")));
        }
    }
    for ((key, _), line) in base {
        let indent = &line.text[..line.text.len() - line.text.trim_start().len()];
        text += &format!("{indent}// without {}\n", if key == "{" { "its item" } else { key });
    }
    text
}

#[test]
fn only_what_differs_is_kept_with_the_lines_around_it() {
    let base = "param a int\n\nvar b = {\n  c: 1\n  d: {\n    e: 1\n  }\n  f: 1\n  g: 1\n}\n";
    let text = base.replace("c: 1", "c: 2").replace("  f: 1\n", "");
    assert_eq!(shortened(&text, base), "var b = {\n  c: 2\n  // without f\n}\n");
}
