//! Which rules run, and at what severity.

use vmsslint_api::{Level, Options, Severity};

use crate::field::quoted;
use crate::rule::Rule;
use crate::rules;
use crate::suggest::did_you_mean;

pub(crate) struct Settings<'a> {
    pub(crate) options: &'a Options,
    rules: Vec<&'static Rule>,
    /// Those of them that are asked about every resource.
    general: Vec<&'static Rule>,
}

impl<'a> Settings<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        let is_on = |name| options.rules.get(name).map(|level| *level != Level::Off);
        let opted_in = is_on(rules::PRACTICE).unwrap_or(false);
        let rules: Vec<_> = rules::all()
            .filter(|rule| is_on(rule.name).unwrap_or(opted_in || rule.is_on_by_default()))
            .collect();
        let is_general = |rule: &&Rule| rule.check.is_general();
        Self { options, general: rules.iter().copied().filter(is_general).collect(), rules }
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.rules.iter().copied()
    }

    /// The rules to ask about a resource. Few concern what is no scale set and no extension.
    pub(crate) fn rules_on_resources(&self, is_set_or_extension: bool) -> &[&'static Rule] {
        if is_set_or_extension { &self.rules } else { &self.general }
    }

    /// The severity that the user chose for a rule's findings, if any.
    pub(crate) fn severity(&self, rule: &Rule) -> Option<Severity> {
        match self.options.rules.get(rule.name)? {
            Level::Advice => Some(Severity::Advice),
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
            _ => None,
        }
    }

    /// A notice for each name in the settings that is no rule's.
    pub(crate) fn notices(&self) -> impl Iterator<Item = String> {
        let is_unknown = |name: &&String| *name != rules::PRACTICE && rules::named(name).is_none();
        self.options.rules.keys().filter(is_unknown).map(|name| {
            let suggestion = did_you_mean(name, rules::all().map(|rule| rule.name));
            format!("The settings name {}, but there is no such rule.{suggestion}", quoted(name))
        })
    }
}
