//! What is filtered, expanded and previewed in the list of findings.

use vmsslint_api::Severity;

use super::{Effect, LARGE, State};
use crate::engine::{Answer, Diffs};
use crate::listing::Filter;
use crate::workspace::Place;

#[derive(Clone, Default, PartialEq)]
pub struct List {
    pub filter: Filter,
    pub open_group: Option<String>,
    /// How often "Show more" was pressed.
    pub extra_pages: usize,
    /// The fix of the open finding whose diff is shown.
    pub fix: usize,
    pub diffs: Option<Answer<Diffs>>,
    /// False from when a new text arrives until its first result is scrolled to, or it is typed in.
    pub(super) has_scrolled: bool,
    open: Open,
    /// What `diffs` is of, or soon will be.
    preview: Option<Preview>,
}

/// Names one fix in the report on one revision.
#[derive(Clone, PartialEq)]
pub struct Preview {
    revision: u32,
    rule: String,
    finding: usize,
    fix: usize,
}

/// The finding that shows its details.
#[derive(Clone, Default, PartialEq)]
enum Open {
    #[default]
    MostSevere,
    Nothing,
    /// The `nth` finding of a rule. Unlike an index in the report, this survives most edits.
    Chosen {
        rule: String,
        nth: usize,
    },
}

impl List {
    pub(super) fn close_finding(&mut self) {
        self.open = Open::Nothing;
    }

    pub(super) fn show_diffs(&mut self, preview: &Preview, diffs: Answer<Diffs>) {
        if self.preview.as_ref() == Some(preview) {
            self.diffs = Some(diffs);
        }
    }
}

impl State {
    /// The index in the report of the finding that shows its details.
    pub fn open_finding(&self) -> Option<usize> {
        let findings = || self.checking.findings().iter().enumerate();
        let chosen = match &self.list.open {
            Open::Nothing => return None,
            Open::MostSevere => None,
            Open::Chosen { rule, nth } => findings().filter(|(_, it)| it.rule == *rule).nth(*nth),
        };
        // A diff costs three calls to the engine, so in a large text it waits for a click.
        let most_severe = findings()
            .min_by_key(|(_, it)| it.severity)
            .filter(|(_, it)| it.severity != Severity::Advice && self.workspace().size() < LARGE);
        chosen.or(most_severe).map(|(index, _)| index)
    }

    /// Expands a finding, and scrolls the editor to it.
    pub(super) fn open(&mut self, index: usize) {
        let Some(place) = self.place_of(index) else { return };
        if self.open_finding() != Some(index) {
            self.list.fix = 0;
        }
        let findings = self.checking.findings();
        let rule = findings[index].rule.clone();
        let nth = findings[..index].iter().filter(|it| it.rule == rule).count();
        self.list.open = Open::Chosen { rule, nth };
        self.reveal(&place);
    }

    pub(super) fn jump_to_finding(&mut self, index: usize) {
        let Some(place) = self.place_of(index) else { return };
        self.open(index);
        self.jump(&place);
    }

    pub(super) fn place_of(&self, index: usize) -> Option<Place> {
        self.checking.findings().get(index).map(|it| Place::new(&it.file, it.range, it.side))
    }

    /// Asks for the diff that the open finding shows, unless that was done already.
    pub(super) fn preview_open_fix(&mut self) {
        let Some(request) = self.checking.checked.clone() else { return };
        let Some(index) = self.open_finding() else { return };
        let (finding, list) = (&self.checking.findings()[index], &mut self.list);
        if list.fix >= finding.fixes.len() {
            list.fix = 0;
        }
        let Some(fix) = finding.fixes.get(list.fix) else { return };
        let (revision, rule) = (self.checking.revision, finding.rule.clone());
        let preview = Preview { revision, rule, finding: index, fix: list.fix };
        let old = list.preview.replace(preview.clone());
        if old.as_ref() == Some(&preview) {
            return;
        }
        // After typing, the old diff of the same fix stays until the new one comes, to not flicker.
        if old.is_none_or(|old| Preview { revision, ..old } != preview) {
            list.diffs = None;
        }
        self.emit(Effect::Preview { preview, request, fix: fix.clone() });
    }
}
