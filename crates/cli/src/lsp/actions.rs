//! Fixes, answers to questions and silencing, as code actions.

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, Diagnostic,
    DocumentChange, Edit, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};
use vmsslint_core::{FRONTENDS, Finding, Fix, Safety, joined, silence};
use vmsslint_workspace::{Loader, name};

use super::diagnostics::of_finding;
use super::documents::{Document, Documents};
use super::places::{Place, Places};
use super::project::{Check, Project};
use super::reference::Reference;
use crate::fixing::fixed;
use crate::readers::Readers;
use crate::scope::Scope;

pub(super) const FIX_ALL: &str = "source.fixAll.vmsslint";

pub(super) struct Actions<'a> {
    pub(super) document: &'a Document,
    pub(super) project: &'a Project,
    pub(super) documents: &'a Documents,
    pub(super) reference: &'a Reference,
    /// Whether the editor can refuse an edit that was made for an older text.
    pub(super) has_versions: bool,
}

impl Actions<'_> {
    pub(super) fn answer(&self, asked: &CodeActionParams) -> Vec<CodeAction> {
        let name = self.project.name_of(&self.document.path);
        let (checks, places) =
            (self.project.readers(&name), Places::of(self.project, self.documents));
        let only = asked.context.only.as_ref();
        let is_wanted = |kind: &str| {
            let covers = |it: String| it.is_empty() || format!("{kind}.").starts_with(&(it + "."));
            only.is_none_or(|kinds| kinds.iter().map(ToString::to_string).any(covers))
        };
        // An editor asks after each edit and move of the cursor, which must not cost a search.
        // When the user asks or saves, a caller that nobody has reported must not be missed.
        let is_invoked = asked.context.trigger_kind == Some(CodeActionTriggerKind::Invoked);
        if is_invoked || (only.is_some() && is_wanted(FIX_ALL)) {
            self.project.forget_bystanders();
        }
        let mut actions = Vec::new();
        if is_wanted("quickfix") {
            let is_here = |finding: &Finding| {
                places.location(&finding.file, finding.range).is_some_and(|it| {
                    it.uri == self.document.uri
                        && it.range.start <= asked.range.end
                        && asked.range.start <= it.range.end
                })
            };
            actions = self.quick_fixes(&checks, is_here, &places);
        }
        let is_idle = asked.context.trigger_kind == Some(CodeActionTriggerKind::Automatic);
        if is_wanted(FIX_ALL) && (only.is_some() || !is_idle) {
            actions.extend(self.fix_all(&checks, &name));
        }
        actions
    }

    fn quick_fixes(
        &self,
        checks: &[&Check],
        is_here: impl Fn(&Finding) -> bool,
        places: &Places<'_>,
    ) -> Vec<CodeAction> {
        if !checks.iter().flat_map(|it| &it.report.findings).any(&is_here) {
            return Vec::new();
        }
        let mut reports: Vec<_> = checks.iter().map(|it| it.report.clone()).collect();
        reports.iter_mut().for_each(|report| report.findings.retain(&is_here));
        let mut workload = self.project.workload(checks, self.documents);
        Readers::weigh_unedited(&workload, Safety::NeedsInput, &mut reports);
        let findings = joined(reports).findings;
        let mut silencers = vec![None; findings.len()];
        for request in workload.requests() {
            if silencers.contains(&None) {
                let found = silence(request, &findings.iter().collect::<Vec<_>>());
                silencers = silencers.into_iter().zip(found).map(|(a, b)| a.or(b)).collect();
            }
        }

        let (mut fixes, mut others) = (Vec::new(), Vec::new());
        for (finding, silencer) in findings.iter().zip(silencers) {
            let diagnostic = of_finding(finding, places, self.reference).map(|it| it.1);
            let mut action = |fix: &Fix, title: String| {
                let may_edit = |file| may_edit(file, checks, &mut workload.loader);
                fix.edits.iter().map(|it| &*it.file).all(may_edit).then_some(())?;
                self.quick_fix(fix, title, diagnostic.clone(), places)
            };
            for (at, fix) in finding.fixes.iter().enumerate() {
                let is_preferred = Some(at == 0 && fix.safety == Safety::Safe);
                fixes.extend(action(fix, title(fix)).map(|it| CodeAction { is_preferred, ..it }));
            }
            let answers = finding.question.iter().flat_map(|it| &it.records);
            others.extend(answers.chain(&silencer).filter_map(|it| action(it, it.title.clone())));
        }
        let mut actions = Vec::<CodeAction>::new();
        for action in fixes.into_iter().chain(others) {
            // Several environments or callers may each have the finding.
            if !actions.iter().any(|it| it.title == action.title && it.edit == action.edit) {
                actions.push(action);
            }
        }
        actions
    }

    fn quick_fix(
        &self,
        fix: &Fix,
        title: String,
        diagnostic: Option<Diagnostic>,
        places: &Places<'_>,
    ) -> Option<CodeAction> {
        let mut files = Vec::new();
        for edits in fix.edits.chunk_by(|a, b| a.file == b.file) {
            let place = places.get(&edits[0].file)?;
            let edits = edits.iter().map(|it| TextEdit {
                range: place.text.range(it.range),
                new_text: it.text.clone(),
            });
            files.push((place, edits.collect()));
        }
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: diagnostic.map(|it| vec![it]),
            edit: Some(self.edit(files)),
            ..CodeAction::default()
        })
    }

    /// An editor runs this when it saves a file, so it edits no other.
    fn fix_all(&self, checks: &[&Check], name: &str) -> Option<CodeAction> {
        checks.iter().find(|it| it.has_safe_fix())?;
        let mut workload = self.project.workload(checks, self.documents);
        may_edit(name, checks, &mut workload.loader).then_some(())?;
        let (draft, _) = fixed(&workload, &Scope::of_file(name), Safety::Safe);
        let Document { uri, version, text, .. } = self.document;
        let place = Place { uri: uri.clone(), version: Some(*version), text: text.clone() };
        Some(CodeAction {
            title: "vmsslint: Apply all safe fixes in this file".into(),
            kind: Some(CodeActionKind::new(FIX_ALL)),
            edit: Some(self.edit(vec![(&place, text.edits_to(draft.text(name)?))])),
            ..CodeAction::default()
        })
    }

    fn edit(&self, files: Vec<(&Place, Vec<TextEdit>)>) -> WorkspaceEdit {
        if !self.has_versions {
            let changes = files.into_iter().map(|(place, edits)| (place.uri.clone(), edits));
            return WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() };
        }
        let changes = files.into_iter().map(|(place, edits)| {
            let text_document = OptionalVersionedTextDocumentIdentifier {
                version: place.version,
                text_document_identifier: TextDocumentIdentifier { uri: place.uri.clone() },
            };
            let edits = edits.into_iter().map(Edit::TextEdit).collect();
            DocumentChange::TextDocumentEdit(TextDocumentEdit { text_document, edits })
        });
        WorkspaceEdit { document_changes: Some(changes.collect()), ..WorkspaceEdit::default() }
    }
}

/// Whether a file is no download, and the editor has the text that the checks have. It may decode
/// bytes that are not Unicode otherwise.
fn may_edit(file: &str, checks: &[&Check], loader: &mut Loader) -> bool {
    let mut read = checks.iter().flat_map(|it| &it.job.request.files).filter(|it| it.name == file);
    !FRONTENDS.is_generated(&name::of(&name::real(file)))
        && loader.document(file).is_some_and(|now| {
            !now.text.contains(char::REPLACEMENT_CHARACTER) && read.all(|it| it.text == now.text)
        })
}

/// A title is all that an editor shows before it applies a fix, so it says what the fix costs.
fn title(fix: &Fix) -> String {
    match (fix.safety, fix.notes.join(" ")) {
        (Safety::Safe, _) => fix.title.clone(),
        (safety, notes) if notes.is_empty() => format!("{} ({})", fix.title, safety.label()),
        (safety, notes) => format!("{} ({}: {notes})", fix.title, safety.label()),
    }
}
