//! The rule reference.

use std::rc::Rc;

use vmsslint_api::{Explanation, RuleInfo};

use super::{Effect, State};
use crate::engine::Answer;
use crate::search::{Entry, search};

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
    /// The rules that explain the query as an error message.
    explaining: Vec<String>,
    index: Rc<[Entry]>,
    is_requested: bool,
}

impl Reference {
    pub fn rule(&self, name: &str) -> Option<&Rc<RuleInfo>> {
        self.rules.as_ref()?.as_ref().ok()?.iter().find(|rule| rule.name == name)
    }

    /// The rules that match the query.
    pub fn found(&self) -> Vec<&Rc<RuleInfo>> {
        let rules = self.rules.iter().flatten().flat_map(|rules| rules.iter());
        (rules.zip(search(&self.index, &self.query)))
            .filter(|(rule, is_found)| *is_found || self.explaining.contains(&rule.name))
            .map(|(rule, _)| rule)
            .collect()
    }

    pub(super) fn loaded(&mut self, rules: Answer<Vec<RuleInfo>>) {
        self.rules = Some(rules.map(|rules| rules.into_iter().map(Rc::new).collect()));
        self.make_index();
    }

    pub(super) fn explained(&mut self, query: &str, explanation: Answer<Explanation>) {
        if query == self.query {
            let matches = explanation.unwrap_or_default().matches;
            self.explaining = matches.into_iter().map(|it| it.rule).collect();
        }
    }

    /// Findings load the rules too, and most people never search them.
    fn make_index(&mut self) {
        if let Some(Ok(rules)) = &self.rules
            && self.is_shown
            && self.index.is_empty()
        {
            self.index = rules.iter().map(|rule| Entry::of(rule)).collect();
        }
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
        reference.make_index();
        self.load_rules();
    }

    pub(super) fn search_rules(&mut self, query: String) {
        self.reference.is_linked = false;
        self.reference.explaining.clear();
        self.reference.query.clone_from(&query);
        self.emit(Effect::Explain(query));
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
