//! Masks the secrets that reach the words of a result through a setting which is not itself secret.

use std::cell::{LazyCell, RefCell};

use rustc_hash::FxHashMap;
use vmsslint_api::{Finding, Fix, Report, Request};

use super::Concealer;
use super::copies::is_ordinary;
use super::vocabulary::is_known;
use super::words::looks_made_up;

/// Looks for a request's secrets only when a text may have one.
pub(crate) struct Wording<'a> {
    concealer: LazyCell<Concealer, Box<dyn FnOnce() -> Concealer + 'a>>,
    known: RefCell<FxHashMap<String, bool>>,
}

impl<'a> Wording<'a> {
    pub(crate) fn of(request: &'a Request) -> Self {
        Self {
            concealer: LazyCell::new(Box::new(|| Concealer::new(request))),
            known: RefCell::default(),
        }
    }

    pub(crate) fn mask_report(&self, report: &mut Report) {
        report.findings.iter_mut().for_each(|finding| self.mask_finding(finding));
        report.undecided.iter_mut().for_each(|check| self.mask_name(&mut check.needs));
        report.notices.iter_mut().for_each(|notice| self.mask_sentence(notice));
        report.unchecked.iter_mut().for_each(|entry| self.mask_sentence(&mut entry.reason));
        if let Some(error) = report.explanation.as_mut().and_then(|it| it.unmatched.as_mut()) {
            error.text = self.concealer.mask(&error.text);
        }
        for set in &mut report.scale_sets {
            self.mask_name(&mut set.name);
            set.notes.iter_mut().for_each(|note| self.mask_sentence(note));
            for overview in &mut set.overviews {
                let details = overview.summary.iter_mut();
                let values = details.flat_map(|it| it.value.iter_mut().chain(&mut it.needs));
                let names = overview.parts.iter_mut().map(|part| &mut part.name);
                values.chain(names).chain([&mut overview.name]).for_each(|it| self.mask_name(it));
            }
        }
        for update in report.updates.iter_mut().flatten() {
            self.mask_name(&mut update.scale_set);
            self.mask_sentence(&mut update.summary);
            for change in &mut update.changes {
                self.mask_name(&mut change.setting);
                change.note.iter_mut().for_each(|note| self.mask_sentence(note));
                for value in change.from.iter_mut().chain(&mut change.to) {
                    if !self.is_known(value) {
                        *value = self.concealer.mask(value);
                    }
                }
            }
        }
    }

    /// Masks what a fix says. Its edits stay exact.
    pub(crate) fn mask_fix(&self, fix: &mut Fix) {
        self.mask_sentence(&mut fix.title);
        fix.notes.iter_mut().for_each(|note| self.mask_sentence(note));
    }

    /// Masks a sentence, in which the user's text stands between backticks.
    pub(crate) fn mask_sentence(&self, sentence: &mut String) {
        if self.is_shown_harmless(sentence) {
            return;
        }
        let mut parts = sentence.split('`').enumerate();
        if parts
            .all(|(index, part)| if index % 2 == 1 { self.is_known(part) } else { is_plain(part) })
        {
            return;
        }
        let is_quoted = |at: usize| sentence[..at].matches('`').count() % 2 == 1;
        *sentence = (self.concealer)
            .mask_where(sentence, |copy| is_quoted(copy.start) || !is_ordinary(&sentence[copy]));
    }

    fn mask_finding(&self, finding: &mut Finding) {
        let related = finding.related.iter_mut().map(|related| &mut related.message);
        let sentences = related.chain([&mut finding.message, &mut finding.help]);
        sentences.for_each(|sentence| self.mask_sentence(sentence));
        let resources = finding.resource.iter_mut().chain(&mut finding.other_resources);
        resources.for_each(|name| self.mask_name(name));
        finding.fixes.iter_mut().for_each(|fix| self.mask_fix(fix));
        if let Some(question) = &mut finding.question {
            self.mask_name(&mut question.key);
        }
    }

    /// Addresses and keys are for programs too, so an ordinary word in one stays.
    fn mask_name(&self, name: &mut String) {
        if !self.is_shown_harmless(name) && !is_plain(name) {
            *name = self.concealer.mask_where(name, |copy| !is_ordinary(&name[copy]));
        }
    }

    /// Once the secrets have been found, looking for them is quicker than looking words up.
    fn is_shown_harmless(&self, text: &str) -> bool {
        LazyCell::get(&self.concealer).is_some_and(|it| it.mask(text) == text)
    }

    fn is_known(&self, text: &str) -> bool {
        let mut known = self.known.borrow_mut();
        known
            .get(text)
            .copied()
            .unwrap_or_else(|| *known.entry(text.into()).or_insert(is_known(text)))
    }
}

/// Whether no word of a text is written like a password.
fn is_plain(text: &str) -> bool {
    let mut words = text.split(|c: char| c.is_whitespace() || ".:/[]()'\"".contains(c));
    !words.any(|word| looks_made_up(word) && !is_known(word))
}
