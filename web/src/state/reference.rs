//! The rule reference.

use std::rc::Rc;

use vmsslint_api::RuleInfo;

use super::{Effect, State};
use crate::engine::Answer;

#[derive(Clone, Default, PartialEq)]
pub struct Reference {
    pub is_shown: bool,
    pub query: String,
    /// The name of the rule that is expanded.
    pub open: Option<String>,
    /// A link led to the open rule, so it is scrolled to and focused.
    pub is_linked: bool,
    /// `None` until the engine has answered.
    pub rules: Option<Answer<Rc<[Rc<RuleInfo>]>>>,
    is_requested: bool,
}

impl Reference {
    pub fn rule(&self, name: &str) -> Option<&Rc<RuleInfo>> {
        self.rules.as_ref()?.as_ref().ok()?.iter().find(|rule| rule.name == name)
    }

    pub(super) fn loaded(&mut self, rules: Answer<Vec<RuleInfo>>) {
        self.rules = Some(rules.map(|rules| rules.into_iter().map(Rc::new).collect()));
    }

    pub(super) fn search(&mut self, query: String) {
        self.query = query;
        self.is_linked = false;
    }

    pub(super) fn open(&mut self, name: Option<String>) {
        self.open = name;
        self.is_linked = false;
    }
}

impl State {
    /// Rules that failed to load are asked for again.
    pub(super) fn show_reference(&mut self) {
        let reference = &mut self.reference;
        if !std::mem::replace(&mut reference.is_shown, true) {
            reference.is_linked = false;
        }
        if reference.rules.take_if(|rules| rules.is_err()).is_some() {
            reference.is_requested = false;
        }
        self.load_rules();
    }

    pub(super) fn show_rule(&mut self, name: String) {
        self.show_reference();
        self.reference.query.clear();
        self.reference.open = Some(name);
        self.reference.is_linked = true;
    }

    /// An open finding and an explained error message both show parts of their rules' entries.
    pub(super) fn load_rules_if_needed(&mut self) {
        let explains = self.checking.report.as_ref().is_some_and(|it| it.explanation.is_some());
        if explains || self.open_finding().is_some() {
            self.load_rules();
        }
    }

    fn load_rules(&mut self) {
        if !std::mem::replace(&mut self.reference.is_requested, true) {
            self.emit(Effect::LoadRules);
        }
    }
}
