//! Any text as a paste, through everything that the page asks of the engine.
#![cfg_attr(fuzzing, no_main)]

use vmsslint_core::{File, Position, Request, analyze, hover, markdown, secrets};
#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{examples, seed};

/// Each example as it is, or damaged in one of the ways that pastes are.
fn seeds() -> impl Iterator<Item = String> {
    examples("").enumerate().map(|(index, text)| match index % 6 {
        0 => format!("This fails:\n\n```\n{text}```\nWhy?"),
        1 => text.replacen('"', "“", 3).replacen("  ", "\u{a0}\u{a0}", 2),
        2 => text.replacen("\n\n", "\n  ...\n", 2).replace('\n', "\r\n"),
        3 => text.lines().skip(1).take(30).flat_map(|line| [line, "\n"]).collect(),
        _ => text,
    })
}

libfuzzer_sys::fuzz_target!(init: seed("recovery", seeds()), |text: &str| {
    let request = Request::new(vec![File::new("<stdin>", text)]);
    let report = analyze(&request);
    let lines: Vec<_> = text.split('\n').collect();
    let is_inside = |at: Position| {
        let line = lines.get(at.line as usize - 1);
        line.is_some_and(|line| at.column as usize <= line.chars().count() + 1)
    };
    let places = report.findings.iter().map(|finding| finding.range);
    for range in places.chain(secrets(&request).iter().map(|secret| secret.range)) {
        assert!(range.start <= range.end && is_inside(range.start) && is_inside(range.end));
    }
    markdown(&report);
    if let Some(finding) = report.findings.first() {
        hover(&request, &finding.file, finding.range.end);
    }
});
