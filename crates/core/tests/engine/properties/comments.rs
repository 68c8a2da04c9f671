//! Comments are filled with the words that rules look for, and with their examples' own lines.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use vmsslint_core::{File, Mode, Report, analyze};

use super::{CASES, for_each_case, require};
use crate::support::with_files;

#[test]
fn what_a_comment_says_changes_no_finding() {
    let mut words = BTreeSet::new();
    for folder in ["../model/src", "../rules/src", "../preview/src"] {
        constants(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut words);
    }
    assert!(words.contains("__AzureDevOpsElasticPool") && words.contains("peering"));
    let words = Vec::from_iter(words.into_iter().filter(|word| is_inert(word))).join(" ");
    for_each_case(|case, random| {
        // Where text is broken, what is left of it depends on its lines.
        if case.fails && case.rule == "syntax-error" {
            return Ok(());
        }
        let kin = CASES.iter().filter(|other| other.rule == case.rule);
        let lines = kin.flat_map(|it| &it.request.files).flat_map(|file| file.text.lines());
        let lines: Vec<_> = lines.map(str::trim).filter(|line| is_inert(line)).collect();
        let mut request = case.request.clone();
        request.options.mode = if random.bool() { Mode::Paste } else { Mode::Project };
        let plain = analyze(&request);
        let files = case.request.files.iter().map(|file| {
            let set = plain.scale_sets.iter().find(|set| set.file == file.name);
            let header = set.map_or(0, |set| set.range.start.line as usize);
            commented(file, (header, &words), &lines, random)
        });
        let varied = with_files(&request, files.collect());
        let (expected, found) = (verdict(&plain), verdict(&analyze(&varied)));
        require(found == expected, &case.request, || format!("{found:?} is not {expected:?}"))
    });
}

/// The strings without a space in the source files below a folder.
fn constants(folder: &Path, words: &mut BTreeSet<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            constants(&path, words);
            continue;
        }
        let text = fs::read_to_string(path).unwrap();
        let quoted = text.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        words.extend(quoted.filter(|it| it.len() < 40 && !it.contains(' ')).map(str::to_owned));
    }
}

/// No directive, hint that an image is specialized, sign of omitted text, or end of a comment.
fn is_inert(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    !["vmsslint-", "speciali", "...", "…", "*/"].iter().any(|sign| text.contains(sign))
}

/// The file with all `words` below one line, and one of `lines` below each other line.
fn commented(file: &File, words: (usize, &str), lines: &[&str], random: &mut Rng) -> File {
    // Terraform's JSON and a plan allow no comments, and a directive is about the line below it.
    let is_strict = file.name.ends_with(".tf.json") || file.text.contains("\"format_version\"");
    let (mut text, mut heredoc) = (String::new(), None);
    for (at, line) in file.text.lines().enumerate() {
        text += &format!("{line}\n");
        heredoc = match heredoc {
            Some(marker) => (line.trim() != marker).then_some(marker),
            None => line.rsplit_once("<<").map(|(_, marker)| marker.trim_start_matches('-')),
        };
        if is_strict || heredoc.is_some() || line.contains("vmsslint-") {
            continue;
        }
        let said = if at == words.0 { words.1 } else { lines[random.usize(..lines.len())] };
        text += &match random.u8(..3) {
            0 => format!("/* {said} */\n"),
            1 if !file.name.ends_with(".json") && !file.name.ends_with(".bicep") => {
                format!("# {said}\n")
            }
            _ => format!("// {said}\n"),
        };
    }
    File::new(&file.name, text)
}

fn verdict(report: &Report) -> BTreeSet<String> {
    let findings = report.findings.iter();
    (findings.map(|it| format!("{} {}: {}", it.severity.name(), it.rule, it.message)))
        .chain(report.undecided.iter().map(|check| format!("{}?", check.rule)))
        .chain(report.refusal.clone())
        .collect()
}
