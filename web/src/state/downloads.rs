//! Files on their way out of the page.

use vmsslint_api::File;

use super::{Effect, State};
use crate::archive::zip;
use crate::document::{Document, PASTE};
use crate::engine::Answer;
use crate::job::Job;
use crate::listing::count;

impl State {
    /// The engine names a paste and takes the prose out of it, but the text never waits for that.
    pub(super) fn download(&mut self, name: &str) {
        let Some(document) = self.workspace().after.find(name).cloned() else { return };
        // A host may give a paste a name. A file among others is never one.
        let is_alone = self.workspace().after.documents().len() == 1;
        let is_paste = name == PASTE || (is_alone && !self.workspace().choices.whole_files);
        if document.has_lost_characters() {
            self.refuse_to_write(name);
        } else if is_paste && self.checking.report.is_some() {
            self.emit(Effect::Extract(document));
        } else {
            self.save_as(&document);
        }
    }

    pub(super) fn extracted(&mut self, mut document: Document, file: Answer<File>) {
        if let Ok(file) = file {
            self.make_file_of(&mut document, file);
        }
        self.save_as(&document);
    }

    pub(super) fn download_all(&mut self) {
        match self.workspace().after.find(PASTE) {
            Some(paste) if self.checking.report.is_some() => {
                self.run(Job::Archive(File::new(PASTE, &*paste.text)));
            }
            _ => self.archive(None),
        }
    }

    /// A file that cannot be written is left out if the one on disk is as good.
    pub(super) fn archive(&mut self, pasted: Option<File>) {
        let mut documents = self.workspace().after.documents().to_vec();
        if let Some((paste, file)) = documents.iter_mut().find(|it| it.name == PASTE).zip(pasted) {
            self.make_file_of(paste, file);
        }
        let (lossy, whole): (Vec<_>, Vec<_>) =
            documents.iter().partition(|it| it.has_lost_characters());
        if let Some(edited) = lossy.iter().find(|it| it.is_edited()) {
            return self.refuse_to_write(&edited.name);
        }
        if !lossy.is_empty() {
            let names: Vec<_> = lossy.iter().map(|it| it.name.as_str()).collect();
            self.dialog = None;
            self.problem = Some(format!(
                "The archive leaves out what is neither UTF-8 nor UTF-16: `{}`.",
                names.join("`, `")
            ));
        }
        let files: Vec<_> = whole.iter().map(|it| (it.name.as_str(), it.bytes())).collect();
        self.emit(Effect::Download { name: "project.zip".to_owned(), bytes: zip(&files) });
    }

    /// A paste never takes the name of another open file, which it would overwrite on disk.
    fn make_file_of(&mut self, paste: &mut Document, File { mut name, text, .. }: File) {
        let filled = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
        let dropped = filled(&paste.text).saturating_sub(filled(&text));
        if dropped > 0 {
            self.say(format!("Left out {} around the configuration.", count(dropped, "line")));
        }
        while self.workspace().after.find(&name).is_some_and(|it| it.id != paste.id) {
            name.insert_str(0, "pasted-");
        }
        (paste.name, paste.text) = (name, text.into());
    }

    fn save_as(&mut self, document: &Document) {
        let name = match document.name.as_str() {
            PASTE => "paste.txt",
            path => path.rsplit('/').next().unwrap_or(path),
        };
        self.emit(Effect::Download { name: name.to_owned(), bytes: document.bytes() });
    }

    fn refuse_to_write(&mut self, name: &str) {
        self.dialog = None;
        self.problem = Some(format!(
            "`{name}` was not downloaded: it is neither UTF-8 nor UTF-16, so characters would be \
             lost. Save it as UTF-8 and open it again, or retype each character that shows as \u{fffd}."
        ));
    }
}
