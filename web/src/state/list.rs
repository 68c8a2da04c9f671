//! What is filtered, expanded and previewed in the list of findings.

use vmsslint_api::Severity;

use super::{Effect, LARGE, State};
use crate::engine::{Answer, Diffs};
use crate::history::Direction;
use crate::listing::{Filter, PAGE_SIZE, is_charted};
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
            // A pasted error message leads to its cause.
            Open::MostSevere => self.checking.cause().and_then(|(rule, place)| {
                findings().find(|(_, it)| {
                    it.rule == rule && it.file == place.file && it.range == place.range
                })
            }),
            Open::Chosen { rule, nth } => findings().filter(|(_, it)| it.rule == *rule).nth(*nth),
        };
        // A diff costs three calls to the engine, so in a large text it waits for a click.
        let report = self.checking.report.as_ref()?;
        let most_severe = findings()
            .filter(|(_, it)| !is_charted(report, it))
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

    /// Opens a finding, whatever hides its card, and puts the cursor there.
    pub(super) fn jump_to_finding(&mut self, index: usize) {
        let Some(place) = self.place_of(index) else { return };
        let (findings, list) = (self.checking.findings(), &mut self.list);
        let position = |filter: &Filter| {
            filter.groups(findings).into_iter().find_map(|group| {
                Some((group.title, group.members.iter().position(|&it| it == index)?))
            })
        };
        if position(&list.filter).is_none() {
            list.filter = Filter::default();
        }
        if let Some((title, at)) = position(&list.filter) {
            list.extra_pages = list.extra_pages.max(at / PAGE_SIZE);
            if !title.is_empty() {
                list.open_group = Some(title.to_owned());
            }
        }
        self.open(index);
        self.jump(&place);
        self.emit(Effect::RevealCard);
    }

    /// Goes through the findings in the order of the text, from the one that is open at first.
    pub(super) fn step_to_finding(&mut self, direction: Direction) {
        let number = self.checking.findings().len();
        let index = match (self.open_finding(), &self.list.open, direction) {
            _ if number == 0 || self.dialog.is_some() || self.reference.is_shown => return,
            (Some(open), Open::Chosen { .. }, Direction::Forward) => (open + 1) % number,
            (open, _, Direction::Forward) => open.unwrap_or(0),
            (open, _, Direction::Back) => (open.unwrap_or(0) + number - 1) % number,
        };
        self.jump_to_finding(index);
        let message = &self.checking.findings()[index].message;
        self.say(format!("{} of {number}: {message}", index + 1));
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
