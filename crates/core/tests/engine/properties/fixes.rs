//! A fault that a rule covers is found and fixed wherever its value is written, in any layout.

use std::collections::BTreeSet;

use fastrand::Rng;
use vmsslint_core::{
    File, Finding, Fix, Report, Request, Safety, Severity, analyze, apply_fix, fix_all,
};

use super::{CASES, Case, Outcome, for_each_case, require};
use crate::support::with_files;
use crate::vary::{COMMENT, MOVES, Move, Setting, laid_out};

#[test]
fn fixes_keep_their_guarantees_wherever_the_value_is_written() {
    let mut places = BTreeSet::new();
    for_each_case(|case, random| {
        if !case.fails || case.rule == "syntax-error" {
            return Ok(());
        }
        let plain = analyze(&case.request);
        let finding = of(&case.rule, &plain).next().ok_or("the example has no finding")?;
        let (place, files) =
            moved(case, finding, random).unwrap_or(("its place", case.request.files.clone()));
        places.insert(place);
        let files = files.iter().map(|file| laid_out(file, random)).collect();
        is_fixed(finding, &with_files(&case.request, files), random)
            .map_err(|fault| format!("in {place}: {fault}"))
    });
    assert_eq!(places.len(), MOVES.len() + 1, "{places:?}");
}

#[test]
fn no_fix_writes_a_label_that_is_no_identifier() {
    let mut checked = 0;
    for case in CASES.iter().filter(|case| case.fails) {
        let relabelled = |file: &File| {
            File::new(&file.name, file.text.replace("\" \"this\" {", "\" \"t://\" {"))
        };
        let files: Vec<_> = case.request.files.iter().map(relabelled).collect();
        if files == case.request.files || case.rule == "syntax-error" {
            continue;
        }
        let report = analyze(&with_files(&case.request, files));
        for fix in report.findings.iter().flat_map(|finding| &finding.fixes) {
            let is_in_code = |text: &str| text.contains(".t:") || text.contains("t://_");
            assert!(!fix.edits.iter().any(|edit| is_in_code(&edit.text)), "{}", fix.title);
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

/// Moves a value that the finding points at or that one of its fixes changes.
fn moved(case: &Case, finding: &Finding, random: &mut Rng) -> Option<(&'static str, Vec<File>)> {
    // These are about where a value is written, so moving it is their cure.
    if ["password-in-plain-text", "admin-username-literal"].contains(&&*case.rule) {
        return None;
    }
    let ([file], []) = (&case.request.files[..], &case.request.before[..]) else { return None };
    let edits = finding.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.range);
    let related = finding.related.iter().map(|related| related.range);
    let ranges: Vec<_> = edits.chain(related).chain([finding.range]).collect();
    let mut settings = Setting::all(file);
    settings.retain(|it| ranges.iter().any(|at| (at.start.line..=at.end.line).contains(&it.line)));
    let setting = random.choice(&settings)?;
    let mut moves: [(_, Move); _] = MOVES;
    random.shuffle(&mut moves);
    moves.into_iter().find_map(|(place, apply)| Some((place, apply(setting)?)))
}

fn is_fixed(plain: &Finding, request: &Request, random: &mut Rng) -> Outcome {
    let report = analyze(request);
    let finding = of(&plain.rule, &report).next();
    require(finding.is_some(), request, || "the fault is not found".into())?;
    let fixes = &finding.unwrap().fixes;
    // This fix writes an object anew, so it is held back where that would lose a comment.
    let may_lack = plain.fixes.is_empty() || plain.rule == "block-written-as-argument";
    require(may_lack || !fixes.is_empty(), request, || "no fix is offered".into())?;
    for fix in fixes {
        cures(&plain.rule, request, &report, fix).map_err(|it| format!("{}: {it}", fix.title))?;
    }
    if fixes.is_empty() || random.u8(..4) > 0 {
        return Ok(());
    }
    let once = with_files(request, fix_all(request, Safety::Review).files);
    require(fix_all(&once, Safety::Review).applied.is_empty(), &once, || "it never settles".into())
}

fn cures(rule: &str, request: &Request, before: &Report, fix: &Fix) -> Outcome {
    let mut pairs = fix.edits.iter().zip(&fix.edits[1..]);
    let are_apart = pairs.all(|(a, b)| a.file != b.file || a.range.end < b.range.start);
    require(are_apart, request, || "its edits touch".into())?;
    let fixed = with_files(request, apply_fix(&request.files, fix).ok_or("it does not apply")?);
    let after = analyze(&fixed);
    let errors =
        |rule, report| of(rule, report).filter(|it| it.severity == Severity::Error).count();
    let added =
        after.findings.iter().find(|it| errors(&it.rule, &after) > errors(&it.rule, before));
    require(added.is_none(), &fixed, || format!("it brings {:?}", added.map(|it| &it.message)))?;
    let is_cured = of(rule, &after).count() < of(rule, before).count();
    require(is_cured && after.refusal.is_none(), &fixed, || "the finding stays".into())?;
    let open = |report: &Report| report.undecided.iter().filter(|it| it.rule == rule).count();
    let is_decided = open(&after) <= open(before) || fix.safety == Safety::NeedsInput;
    require(is_decided, &fixed, || "the rule becomes undecided".into())?;
    for (old, new) in request.files.iter().zip(&fixed.files) {
        let lost = lost(&old.text, &new.text, fix);
        require(lost.is_none(), &fixed, || format!("{lost:?} not kept"))?;
    }
    Ok(())
}

fn lost(old: &str, new: &str, fix: &Fix) -> Option<&'static str> {
    let ends = |text: &str| {
        let (all, crlf) = (text.matches('\n').count(), text.matches("\r\n").count());
        (all > crlf, crlf > 0 || text.matches('\r').count() > crlf)
    };
    // A comment inside a block goes when the block does.
    let spans_lines = fix.edits.iter().any(|edit| edit.range.end.line > edit.range.start.line);
    if old.starts_with('\u{feff}') != new.starts_with('\u{feff}') {
        Some("the byte order mark")
    } else if old.contains('\n') && ends(old) != ends(new) {
        Some("the line ends")
    } else if !spans_lines && new.matches(COMMENT).count() < old.matches(COMMENT).count() {
        Some("a comment")
    } else {
        None
    }
}

fn of<'r>(rule: &'r str, report: &'r Report) -> impl Iterator<Item = &'r Finding> {
    report.findings.iter().filter(move |finding| finding.rule == rule)
}
