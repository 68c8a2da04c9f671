//! Any text as a file. Each fix and rewrite applies, and leaves text that parsed still parsing.
#![cfg_attr(fuzzing, no_main)]

use vmsslint_core::{Mode, Report, Request, Target, analyze, apply_fix, migrate};
#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{examples, file, seed};

/// Each fix costs an analysis, and a few for each input are enough.
const MOST_FIXES: usize = 6;

fn parses(report: &Report) -> bool {
    const UNREAD: [&str; 3] = ["syntax-error", "old-terraform-syntax", "typographic-characters"];
    report.refusal.is_none() && !report.findings.iter().any(|it| UNREAD.contains(&&*it.rule))
}

libfuzzer_sys::fuzz_target!(init: seed("fixes", examples("")), |text: &str| {
    let mut request = Request::new(vec![file(text)]);
    request.options.mode = Mode::Project;
    let report = analyze(&request);
    let target = [Target::Uniform, Target::Flexible, Target::Azapi][text.len() % 3];
    let rewrites = migrate(&request, target).rewrites;
    let fixes = report.findings.iter().flat_map(|finding| &finding.fixes).take(MOST_FIXES);
    for fix in fixes.chain(rewrites.iter().filter_map(|rewrite| rewrite.fix.as_ref()).take(1)) {
        let mut fixed = request.clone();
        fixed.files = apply_fix(&request.files, fix).expect("the edits fit the text");
        let keeps_parsing = !parses(&report) || parses(&analyze(&fixed));
        assert!(keeps_parsing, "{}:\n{}", fix.title, fixed.files[0].text);
    }
});
