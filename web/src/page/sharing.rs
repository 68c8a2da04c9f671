//! Share links and the clipboard.

use super::{Dialog, Page};
use crate::browser::{extras, window};
use crate::store::{LINK_PREFIX, Secrets, StoreError, decode_link, encode_link};
use crate::workspace::Workspace;

/// What the fragment of a link to a rule starts with.
const RULE_PREFIX: &str = "#rule=";

/// The dialog that makes a link.
#[derive(Default)]
pub(crate) struct Sharing {
    pub(crate) secrets: Secrets,
    pub(crate) includes_secrets: bool,
    /// `None` until the secrets are known, so that no link is ever made without looking for them.
    pub(crate) link: Option<Result<String, StoreError>>,
}

impl Page {
    pub(crate) fn share(&mut self) {
        let (host, request) = (self.host.clone(), self.request());
        self.dialog = Some(Dialog::Share(Sharing::default()));
        let secrets = async move {
            extras::load().await?;
            let after = host.secrets(&request.files, &request.options).await?;
            Ok(Secrets { after, before: host.secrets(&request.before, &request.options).await? })
        };
        self.ask(secrets, |page, secrets| {
            if let Some(Dialog::Share(sharing)) = &mut page.dialog {
                sharing.secrets = secrets;
                page.make_link(false);
            }
        });
    }

    pub(crate) fn make_link(&mut self, includes_secrets: bool) {
        let Some(Dialog::Share(sharing)) = &mut self.dialog else { return };
        let removed = if includes_secrets { &Secrets::default() } else { &sharing.secrets };
        let fragment = encode_link(&self.session.current, removed);
        sharing.link = Some(fragment.map(|fragment| window::address() + &fragment));
        sharing.includes_secrets = includes_secrets;
    }

    pub(crate) fn copy(&mut self, what: &'static str, text: String) {
        self.spawn(
            async move { (window::copy(&text).await, text) },
            move |page, (is_copied, text)| {
                if is_copied {
                    page.say(format!("Copied {what}."), None);
                } else {
                    page.dialog = Some(Dialog::Copy(text));
                }
            },
        );
    }

    pub(crate) fn copy_markdown(&mut self) {
        let Some(outcome) = self.checking.outcome.clone() else { return };
        let host = self.host.clone();
        let markdown = async move { host.call("markdown", vec![outcome.raw_report.clone()]).await };
        self.ask(markdown, |page, markdown| page.copy("the findings as Markdown", markdown));
    }

    /// The fragment is then dropped, so that a reload finds the draft and not the link again.
    pub(super) fn follow_fragment(&mut self) {
        let fragment = window::fragment();
        if let Some(rule) = fragment.strip_prefix(RULE_PREFIX) {
            self.show_rule(rule);
        } else if fragment.starts_with(LINK_PREFIX) {
            self.open_link(&fragment);
        } else {
            return;
        }
        window::drop_fragment();
    }

    pub(super) fn open_link(&mut self, fragment: &str) {
        if fragment.is_empty() {
            return;
        }
        self.problem = None;
        let fragment = fragment.to_owned();
        self.spawn(async move { decode_link(&fragment).await }, Self::show_link);
    }

    fn show_link(&mut self, link: Result<Workspace, StoreError>) {
        // The files that the host has set since then come before the link.
        if self.is_embedded && self.checking.revision > 0 && !self.workspace().after.is_blank() {
            return;
        }
        let reason = match link {
            Ok(mut workspace) => {
                workspace.borrowed = false;
                self.session.visit(workspace);
                self.reference.is_shown = false;
                return self.start_over();
            }
            Err(StoreError::Damaged) => "is damaged: part of it may have been cut off on the way",
            Err(StoreError::TooLarge) => "is too large to open",
            Err(StoreError::Newer) => "is from a newer release of vmsslint",
        };
        self.problem = Some(format!("This link {reason}. Nothing here was changed."));
        self.focus_if_blank();
    }
}
