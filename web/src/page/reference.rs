//! The rule reference.

use vmsslint_api::RuleInfo;
use web_sys::HtmlElement;
use yew::NodeRef;

use super::Page;
use crate::browser::host::Answer;

#[derive(Default)]
pub(crate) struct Reference {
    pub(crate) is_shown: bool,
    pub(crate) query: String,
    /// The name of the rule that is unfolded, and its heading.
    pub(crate) open: String,
    pub(crate) open_node: NodeRef,
    pub(crate) rules: Option<Answer<Vec<RuleInfo>>>,
    is_requested: bool,
    needs_focus: bool,
}

impl Page {
    pub(crate) fn rule(&self, name: &str) -> Option<&RuleInfo> {
        self.reference.rules.as_ref()?.as_ref().ok()?.iter().find(|rule| rule.name == name)
    }

    pub(crate) fn show_reference(&mut self) {
        self.reference.is_shown = true;
        if self.reference.rules.take_if(|rules| rules.is_err()).is_some() {
            self.reference.is_requested = false;
        }
        self.load_rules();
    }

    pub(crate) fn show_rule(&mut self, name: &str) {
        self.reference.query.clear();
        name.clone_into(&mut self.reference.open);
        self.reference.needs_focus = true;
        self.show_reference();
    }

    /// An error message is explained in the words of its rules.
    pub(super) fn prepare_explanation(&mut self) {
        if self.checking.outcome.as_ref().is_some_and(|it| it.report.explanation.is_some()) {
            self.load_rules();
        }
    }

    pub(super) fn load_rules(&mut self) {
        if std::mem::replace(&mut self.reference.is_requested, true) {
            return;
        }
        let host = self.host.clone();
        let rules = async move { host.call("rules", Vec::new()).await };
        self.spawn(rules, |page, rules| page.reference.rules = Some(rules));
    }

    pub(super) fn show_open_rule(&mut self) {
        let heading = self.reference.open_node.cast::<HtmlElement>();
        if let Some(heading) = heading.filter(|_| self.reference.needs_focus) {
            self.reference.needs_focus = false;
            heading.scroll_into_view();
            let _ = heading.focus();
        }
    }
}
