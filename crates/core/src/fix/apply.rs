//! Applies the fixes of a report to the files that it was made from.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_api::{File, Fix, Fixed, Position, Report, Request, Safety, Severity, build};
use vmsslint_source::{Edit, FileId, Sources, Span};

use crate::rule::{Check, Rule};
use crate::{analyze, rules};

/// Fixes can uncover further faults, and two that touch take a pass each.
const MOST_PASSES: usize = 50;

/// The files with one fix applied, or `None` when its edits do not fit them.
pub fn apply_fix(files: &[File], fix: &Fix) -> Option<Vec<File>> {
    let texts = Texts::new(files);
    texts.applied(&texts.edits(fix)?)
}

/// Applies the first fix of each error and warning, up to a safety, until none is left.
///
/// A fix that needs input is never applied, nor one that leaves text which does not parse.
pub fn fix_all(request: &Request, up_to: Safety) -> Fixed {
    let mut request = request.clone();
    let mut report = analyze(&request);
    let mut applied = Vec::new();
    let mut seen = vec![request.files.clone()];
    for _ in 0..MOST_PASSES {
        let Some((files, titles)) = pass(&request.files, &report, up_to.min(Safety::Review)) else {
            break;
        };
        let previous = std::mem::replace(&mut request.files, files);
        let next = analyze(&request);
        if seen.contains(&request.files) || syntax_errors(&next) > syntax_errors(&report) {
            request.files = previous;
            break;
        }
        seen.push(request.files.clone());
        applied.extend(titles);
        report = next;
    }
    build!(Fixed { files: request.files, applied })
}

/// Applies as many fixes as do not touch each other, and at most one for each resource, since one
/// fix can cure or change the resource's other findings.
fn pass(files: &[File], report: &Report, up_to: Safety) -> Option<(Vec<File>, Vec<String>)> {
    let texts = Texts::new(files);
    let mut taken: BTreeMap<Span, Edit> = BTreeMap::new();
    let mut resources = FxHashSet::default();
    let mut titles = Vec::new();
    for finding in report.findings.iter().filter(|finding| finding.severity <= Severity::Warning) {
        // Taking a change back is its author's decision, and could undo another fix.
        let is_on_change = |rule: &Rule| matches!(rule.check, Check::Update(_));
        if report.updates.is_some() && rules::named(&finding.rule).is_some_and(is_on_change) {
            continue;
        }
        let Some(fix) = finding.fixes.first().filter(|fix| fix.safety <= up_to) else { continue };
        let Some(edits) = texts.edits(fix) else { continue };
        let touches = |edit: &Edit| {
            let Span { file, start, end } = edit.span;
            let nearest = taken.range(..=Span { file, start: end, end: u32::MAX }).next_back();
            nearest.is_some_and(|(other, _)| other.file == file && other.end >= start)
        };
        if !edits.iter().any(touches) && resources.insert((&finding.file, &finding.resource)) {
            taken.extend(edits.into_iter().map(|edit| (edit.span, edit)));
            titles.push(fix.title.clone());
        }
    }
    let edits: Vec<_> = taken.into_values().collect();
    (!edits.is_empty()).then(|| Some((texts.applied(&edits)?, titles)))?
}

fn syntax_errors(report: &Report) -> usize {
    let refused = usize::from(report.refusal.is_some());
    refused + report.findings.iter().filter(|finding| finding.rule == "syntax-error").count()
}

struct Texts<'f> {
    files: &'f [File],
    sources: Sources,
    ids: FxHashMap<&'f str, FileId>,
}

impl<'f> Texts<'f> {
    fn new(files: &'f [File]) -> Self {
        let mut sources = Sources::default();
        let ids =
            files.iter().map(|file| (&*file.name, sources.add(&file.name, &file.text))).collect();
        Self { files, sources, ids }
    }

    fn edits(&self, fix: &Fix) -> Option<Vec<Edit>> {
        let located = |edit: &vmsslint_api::Edit| {
            let id = *self.ids.get(&*edit.file)?;
            let offset =
                |at: Position| self.sources.file(id).offset(at.line as usize, at.column as usize);
            let span = Span::new(id, offset(edit.range.start)?..offset(edit.range.end)?);
            Some(Edit { span, text: edit.text.clone() })
        };
        fix.edits.iter().map(located).collect()
    }

    fn applied(&self, edits: &[Edit]) -> Option<Vec<File>> {
        let changed = |(file, id): (&File, FileId)| {
            let own = edits.iter().filter(|edit| edit.span.file == id);
            let text = &self.sources.file(id).text;
            let byte_order_mark = &file.text[..file.text.len() - text.len()];
            Some(File::new(
                &file.name,
                byte_order_mark.to_owned() + &vmsslint_source::apply(text, own)?,
            ))
        };
        self.files.iter().zip(self.sources.ids()).map(changed).collect()
    }
}
