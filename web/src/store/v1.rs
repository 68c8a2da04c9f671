//! Version 1 of the stored form. Postcard writes no names, so these types can never change.

use serde::{Deserialize, Serialize};

use super::StoreError;
use crate::document::{Document, Encoding, normalize};
use crate::tabs::{TAB_LIMIT, Tabs};
use crate::workspace::{Choices, Workspace};

/// The most workspaces that are stored: the one in view, and the latest of those set aside.
const WORKSPACE_LIMIT: usize = 50;

#[derive(Serialize, Deserialize)]
struct StoredWorkspace<'a> {
    #[serde(borrow)]
    after: StoredTabs<'a>,
    before: StoredTabs<'a>,
    comparing: bool,
    borrowed: bool,
    whole_files: bool,
    practice: bool,
    provider: Option<&'a str>,
    answers: Vec<(&'a str, &'a str)>,
}

#[derive(Serialize, Deserialize)]
struct StoredTabs<'a> {
    documents: Vec<StoredDocument<'a>>,
    active: &'a str,
}

#[derive(Serialize, Deserialize)]
struct StoredDocument<'a> {
    name: &'a str,
    text: &'a str,
    /// Left out when the text is unchanged.
    original: Option<&'a str>,
    encoding: Encoding,
    crlf: bool,
}

pub(super) fn write(workspaces: &[&Workspace]) -> Option<Vec<u8>> {
    let latest = &workspaces[workspaces.len().saturating_sub(WORKSPACE_LIMIT)..];
    let stored: Vec<_> = latest.iter().map(|workspace| StoredWorkspace::of(workspace)).collect();
    postcard::to_allocvec(&stored).ok()
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Workspace>, StoreError> {
    let stored: Vec<StoredWorkspace> =
        postcard::from_bytes(bytes).map_err(|_| StoreError::Damaged)?;
    if stored.len() > WORKSPACE_LIMIT || stored.iter().any(StoredWorkspace::is_too_large) {
        return Err(StoreError::TooLarge);
    }
    Ok(stored.iter().map(StoredWorkspace::restore).collect())
}

impl<'a> StoredWorkspace<'a> {
    fn of(workspace: &'a Workspace) -> Self {
        let choices = &workspace.choices;
        Self {
            after: StoredTabs::of(&workspace.after),
            before: StoredTabs::of(&workspace.before),
            comparing: workspace.comparing,
            borrowed: workspace.borrowed,
            whole_files: choices.whole_files,
            practice: choices.practice,
            provider: choices.provider.as_deref(),
            answers: choices.answers.iter().map(|(key, value)| (&**key, &**value)).collect(),
        }
    }

    fn is_too_large(&self) -> bool {
        let longest = self.after.documents.len().max(self.before.documents.len());
        longest.max(self.answers.len()) > TAB_LIMIT
    }

    fn restore(&self) -> Workspace {
        let answers = self.answers.iter().map(|&(key, value)| (key.to_owned(), value.to_owned()));
        Workspace {
            after: self.after.restore(),
            before: self.before.restore(),
            comparing: self.comparing,
            borrowed: self.borrowed,
            choices: Choices {
                whole_files: self.whole_files,
                practice: self.practice,
                provider: self.provider.map(str::to_owned),
                answers: answers.collect(),
            },
        }
    }
}

impl<'a> StoredTabs<'a> {
    fn of(tabs: &'a Tabs) -> Self {
        let store = |document: &'a Document| StoredDocument {
            name: &document.name,
            text: &document.text,
            original: document.is_edited().then_some(&*document.original),
            encoding: document.encoding,
            crlf: document.crlf,
        };
        Self {
            documents: tabs.documents().iter().map(store).collect(),
            active: &tabs.active().name,
        }
    }

    fn restore(&self) -> Tabs {
        let restore = |stored: &StoredDocument| Document {
            original: normalize(stored.original.unwrap_or(stored.text)).into(),
            encoding: stored.encoding,
            crlf: stored.crlf,
            ..Document::new(stored.name, stored.text)
        };
        let mut tabs = Tabs::new(self.documents.iter().map(restore).collect());
        tabs.select(self.active);
        tabs
    }
}
