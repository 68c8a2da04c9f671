//! Share links and the clipboard.

use super::{Dialog, Effect, State};
use crate::engine::Job;
use crate::store::{LINK_PREFIX, Secrets, StoreError, decode_link, encode_link};
use crate::workspace::Workspace;

/// What the fragment of a link to a rule starts with.
const RULE_PREFIX: &str = "#rule=";

/// The dialog that makes a link.
#[derive(Clone, Default, PartialEq)]
pub struct Sharing {
    pub secrets: Secrets,
    pub includes_secrets: bool,
    /// `None` until the secrets are known, so that no link is ever made without looking for them.
    pub link: Option<Result<String, StoreError>>,
}

impl State {
    pub(super) fn share(&mut self) {
        self.dialog = Some(Dialog::Share(Sharing::default()));
        self.run(Job::FindSecrets);
    }

    pub(super) fn found_secrets(&mut self, secrets: Secrets) {
        if let Some(Dialog::Share(sharing)) = &mut self.dialog {
            sharing.secrets = secrets;
            self.make_link(false);
        }
    }

    pub(super) fn include_secrets(&mut self, includes_secrets: bool) {
        if let Some(Dialog::Share(Sharing { link: Some(_), .. })) = self.dialog {
            self.make_link(includes_secrets);
        }
    }

    pub(super) fn copy_link(&mut self) {
        if let Some(Dialog::Share(Sharing { link: Some(Ok(link)), .. })) = &self.dialog {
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

    fn make_link(&mut self, includes_secrets: bool) {
        let Some(Dialog::Share(sharing)) = &mut self.dialog else { return };
        let removed = if includes_secrets { &Secrets::default() } else { &sharing.secrets };
        let fragment = encode_link(&self.session.current, removed);
        sharing.link = Some(fragment.map(|fragment| format!("{}{fragment}", self.address)));
        sharing.includes_secrets = includes_secrets;
    }
}
