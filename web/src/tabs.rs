//! The files of one pane.

use vmsslint_api::File;

use crate::document::{Document, PASTE};

/// The most tabs on one side.
pub const TAB_LIMIT: usize = 1000;

/// At least one document, with names that differ.
#[derive(Clone)]
pub struct Tabs {
    documents: Vec<Document>,
    active: usize,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { documents: vec![Document::new(PASTE, "")], active: 0 }
    }
}

impl Tabs {
    pub fn of(files: &[File]) -> Self {
        Self::new(files.iter().map(|file| Document::new(&file.name, &file.text)).collect())
    }

    /// Of documents with one name, the last is kept.
    pub fn new(documents: Vec<Document>) -> Self {
        let mut tabs = Self { documents: Vec::new(), active: 0 };
        for document in documents {
            tabs.put(document);
        }
        tabs.active = 0;
        if tabs.documents.is_empty() { Self::default() } else { tabs }
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn documents_mut(&mut self) -> &mut [Document] {
        &mut self.documents
    }

    pub fn active(&self) -> &Document {
        &self.documents[self.active]
    }

    pub fn find(&self, name: &str) -> Option<&Document> {
        self.documents.iter().find(|document| document.name == name)
    }

    pub fn select(&mut self, name: &str) {
        self.active = self.position(name).unwrap_or(self.active);
    }

    /// Adds and selects a document, in place of any with its name.
    pub fn put(&mut self, document: Document) {
        self.active = self.position(&document.name).unwrap_or(self.documents.len());
        match self.documents.get_mut(self.active) {
            Some(namesake) => *namesake = document,
            None => self.documents.push(document),
        }
    }

    /// Drops a paste that holds nothing, once there are files beside it.
    pub fn drop_blank_paste(&mut self) {
        let is_needless =
            self.documents.len() > 1 && self.find(PASTE).is_some_and(Document::is_blank);
        if is_needless {
            let active = self.active().name.clone();
            self.select(PASTE);
            self.close_active();
            self.select(&active);
        }
    }

    /// Does nothing when another document has the name.
    pub fn rename_active(&mut self, name: &str) {
        if self.find(name).is_none() {
            name.clone_into(&mut self.documents[self.active].name);
        }
    }

    pub fn close_active(&mut self) -> Document {
        let closed = self.documents.remove(self.active);
        match self.documents.len() {
            0 => *self = Self::default(),
            left => self.active = self.active.min(left - 1),
        }
        closed
    }

    pub fn is_blank(&self) -> bool {
        self.documents.iter().all(Document::is_blank)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.documents.len() == other.documents.len()
            && self.documents.iter().zip(&other.documents).all(|(one, other)| one.is_like(other))
    }

    pub fn files(&self) -> Vec<File> {
        self.documents.iter().map(Document::file).collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.documents.iter().position(|document| document.name == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_the_last_tab_leaves_an_empty_paste() {
        let mut tabs = Tabs::of(&[File::new("a.tf", "1"), File::new("a.tf", "2")]);
        assert_eq!(&*tabs.close_active().text, "2");
        assert_eq!(tabs.files(), [File::new(PASTE, "")]);
    }
}
