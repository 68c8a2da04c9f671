//! Share links and the clipboard.

use super::{Dialog, Effect, State};
use crate::job::Job;
use crate::share::{Secrets, Shared};
use crate::stand_in::Style;
use crate::store::{LINK_PREFIX, StoreError, decode_link, encode_link};
use crate::workspace::Workspace;

/// What the fragment of a link to a rule starts with.
const RULE_PREFIX: &str = "#rule=";

/// The dialog that makes a link.
#[derive(Clone, PartialEq)]
pub struct Sharing {
    pub secrets: Secrets,
    /// What stands in for them.
    pub style: Style,
    pub includes_secrets: bool,
    without_secrets: Result<String, StoreError>,
    with_secrets: Result<String, StoreError>,
}

impl Sharing {
    pub fn link(&self) -> &Result<String, StoreError> {
        if self.includes_secrets { &self.with_secrets } else { &self.without_secrets }
    }
}

impl State {
    pub(super) fn share(&mut self) {
        self.dialog = Some(Dialog::Share(None));
        self.run(Job::Share(self.workspace().clone()));
    }

    pub(super) fn show_link(&mut self, Shared { workspace, secrets, style }: Shared) {
        let Some(Dialog::Share(sharing)) = &mut self.dialog else { return };
        let link = |workspace| Ok(format!("{}{}", self.address, encode_link(workspace)?));
        let (without_secrets, with_secrets) = (link(&workspace), link(&self.session.current));
        let includes_secrets = false;
        *sharing =
            Some(Sharing { secrets, style, includes_secrets, without_secrets, with_secrets });
    }

    pub(super) fn include_secrets(&mut self, includes_secrets: bool) {
        if let Some(Dialog::Share(Some(sharing))) = &mut self.dialog {
            sharing.includes_secrets = includes_secrets;
        }
    }

    pub(super) fn copy_link(&mut self) {
        if let Some(Dialog::Share(Some(sharing))) = &self.dialog
            && let Ok(link) = sharing.link()
        {
            self.copy("the link", link.clone());
        }
    }

    pub(super) fn copy_markdown(&mut self) {
        if let Some(report) = self.checking.report.clone() {
            self.run(Job::Markdown(report));
        }
    }

    pub(super) fn copy(&mut self, what: &'static str, text: String) {
        self.emit(Effect::Copy { what, text });
    }

    /// The fragment is then dropped, so that a reload finds the draft and not the link again.
    pub(super) fn follow_fragment(&mut self, fragment: &str) {
        if let Some(rule) = fragment.strip_prefix(RULE_PREFIX) {
            self.show_rule(rule.to_owned());
        } else if fragment.starts_with(LINK_PREFIX) {
            self.open_link(fragment);
        } else {
            return;
        }
        self.emit(Effect::DropFragment);
    }

    pub(super) fn open_link(&mut self, fragment: &str) {
        let reason = match decode_link(fragment) {
            Ok(workspace) => {
                self.saving.keep_aside(&self.session.current);
                self.session.visit(Workspace { borrowed: false, ..workspace });
                self.reference.is_shown = false;
                self.problem = None;
                return self.start_over();
            }
            Err(StoreError::Damaged) => "is damaged. Part of it may have been cut off",
            Err(StoreError::TooLarge) => "is too large to open",
            Err(StoreError::Newer) => "is from a newer version of vmsslint",
        };
        self.problem = Some(format!("This link {reason}. Your text is unchanged."));
    }
}
