//! What the user is working on: files in tabs, and the choices made about them.

use vmsslint_api::{File, Level, Location, Mode, Options, Range, Side};

use crate::document::{Document, DocumentId, PASTE, next_id};
use crate::tabs::Tabs;

/// The workspace in view, and those that were set aside for an example or a link.
#[derive(Clone, Default)]
pub struct Session {
    pub current: Workspace,
    /// Edited examples, and above them the user's own texts. The latest is last.
    pub shelf: Vec<Workspace>,
}

#[derive(Clone, Default)]
pub struct Workspace {
    pub after: Tabs,
    pub before: Tabs,
    pub comparing: bool,
    /// It began as an example, so it never stands in the way of the user's own texts.
    pub borrowed: bool,
    pub choices: Choices,
}

/// The two texts of a comparison. Outside one there is only `After`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Before,
    After,
}

/// A range in a file of either pane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub pane: Pane,
    pub file: String,
    pub range: Range,
}

/// The options that the page lets a user set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub whole_files: bool,
    pub practice: bool,
    pub provider: Option<String>,
    /// Keys of questions, with their answers.
    pub answers: Vec<(String, String)>,
}

impl Session {
    /// Shows another workspace, and keeps the user's own within reach.
    pub fn visit(&mut self, workspace: Workspace) {
        let left = std::mem::replace(&mut self.current, workspace);
        self.set_aside(left);
    }

    pub fn set_aside(&mut self, workspace: Workspace) {
        if workspace.is_worth_keeping() {
            let at = if workspace.borrowed { self.examples_aside() } else { self.shelf.len() };
            self.shelf.insert(at, workspace);
        }
    }

    /// Returns to the workspace on top of the shelf. The one that is left goes below its like.
    pub fn go_back(&mut self) {
        let Some(earlier) = self.shelf.pop() else { return };
        let left = std::mem::replace(&mut self.current, earlier);
        if left.is_worth_keeping() {
            self.shelf.insert(if left.borrowed { 0 } else { self.examples_aside() }, left);
        }
    }

    /// Whether both have the same texts and choices, whichever tabs are in view.
    pub fn is_like(&self, other: &Self) -> bool {
        self.shelf.len() == other.shelf.len()
            && self.workspaces().zip(other.workspaces()).all(|(one, other)| one.is_like(other))
    }

    /// A copy without what the user no longer sees, of which what is set aside may yet stay.
    pub fn for_device(&self, stays: impl Fn(&Workspace) -> bool) -> Self {
        let mut copy = self.clone();
        copy.shelf.retain(stays);
        for workspace in copy.shelf.iter_mut().chain([&mut copy.current]) {
            workspace.borrowed &= !workspace.is_worth_keeping();
            workspace.drop_unseen();
        }
        copy.shelf.retain(Workspace::is_worth_keeping);
        copy
    }

    fn examples_aside(&self) -> usize {
        self.shelf.iter().take_while(|workspace| workspace.borrowed).count()
    }

    pub fn workspaces(&self) -> impl Iterator<Item = &Workspace> {
        self.shelf.iter().chain([&self.current])
    }
}

impl Workspace {
    /// A workspace for an example. With files from before a change, it is a comparison.
    pub fn borrow(after: &[File], before: &[File]) -> Self {
        let comparing = !before.is_empty();
        let (after, before) = (Tabs::of(after), Tabs::of(before));
        Self { after, before, comparing, borrowed: true, choices: Choices::default() }
    }

    /// Makes an example the user's own, after a paste over it, without its name or its options.
    pub fn take_over(&mut self) {
        if std::mem::take(&mut self.borrowed) && self.after.documents().len() == 1 {
            self.choices = Choices::default();
            self.after.rename_active(PASTE);
        }
    }

    /// Drops what may hold a secret that the user no longer sees: each text as it was pasted or
    /// opened, and Before outside a comparison.
    pub fn drop_unseen(&mut self) {
        self.documents_mut().for_each(|it| it.original = it.text.clone());
        if !self.comparing {
            self.before = Tabs::default();
        }
    }

    /// The same for as long as its files are. A `duplicate` has another.
    pub fn id(&self) -> DocumentId {
        self.after.documents()[0].id
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.has_texts_of(other) && self.choices == other.choices
    }

    pub fn has_texts_of(&self, other: &Self) -> bool {
        self.after.is_like(&other.after) && self.before.is_like(&other.before)
    }

    /// A copy whose documents are new to the editor.
    pub fn duplicate(&self) -> Self {
        let mut copy = self.clone();
        for document in copy.documents_mut() {
            document.id = next_id();
        }
        copy
    }

    pub fn tabs(&self, pane: Pane) -> &Tabs {
        match pane {
            Pane::Before => &self.before,
            Pane::After => &self.after,
        }
    }

    pub fn tabs_mut(&mut self, pane: Pane) -> &mut Tabs {
        match pane {
            Pane::Before => &mut self.before,
            Pane::After => &mut self.after,
        }
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.before.documents().iter().chain(self.after.documents())
    }

    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.before.documents_mut().iter_mut().chain(self.after.documents_mut())
    }

    /// The size of all texts, in bytes.
    pub fn size(&self) -> usize {
        self.documents().map(|document| document.text.len()).sum()
    }

    /// The files from before the change, if there is one to preview.
    pub fn files_before(&self) -> Vec<File> {
        if self.comparing && !self.before.is_blank() { self.before.files() } else { Vec::new() }
    }

    fn is_worth_keeping(&self) -> bool {
        (!self.borrowed || self.documents().any(Document::is_edited))
            && !self.documents().all(Document::is_blank)
    }
}

impl Pane {
    pub fn of(side: Option<Side>) -> Self {
        if side.is_some() { Self::Before } else { Self::After }
    }
}

impl Place {
    pub fn new(file: &str, range: Range, side: Option<Side>) -> Self {
        Self { pane: Pane::of(side), file: file.to_owned(), range }
    }

    pub fn at(location: &Location) -> Self {
        Self::new(&location.file, location.range, None)
    }

    /// As it is shown, such as "main.tf:12".
    pub fn label(&self) -> String {
        let side = if self.pane == Pane::Before { "before, " } else { "" };
        match self.file.as_str() {
            PASTE => format!("{side}line {}", self.range.start.line),
            file => format!("{side}{file}:{}", self.range.start.line),
        }
    }
}

impl Choices {
    /// The options of the embedding page, overridden by the user's choices.
    pub fn over(&self, host: &Options) -> Options {
        let mut options = host.clone();
        options.assume.extend(self.answers.iter().cloned());
        if self.whole_files {
            options.mode = Mode::Project;
        }
        if self.practice {
            options.rules.insert("practice".to_owned(), Level::On);
        }
        options.provider_version = self.provider.clone().or(options.provider_version);
        options
    }

    /// Answers a question, or with `None` takes the answer back.
    pub fn answer(&mut self, key: &str, answer: Option<&str>) {
        self.answers.retain(|(answered, _)| answered != key);
        self.answers.extend(answer.map(|answer| (key.to_owned(), answer.to_owned())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example(text: &str) -> Workspace {
        Workspace::borrow(&[File::new(PASTE, text)], &[])
    }

    fn own(text: &str) -> Workspace {
        Workspace { borrowed: false, ..example(text) }
    }

    #[test]
    fn examples_never_push_out_the_users_texts() {
        let mut session = Session { current: own("first"), shelf: Vec::new() };
        for workspace in [example("a"), example("b"), own("second"), example("c")] {
            session.visit(workspace);
        }
        for expected in ["second", "first", "second"] {
            session.go_back();
            assert_eq!(&*session.current.after.active().text, expected);
        }
    }

    #[test]
    fn a_paste_over_an_example_is_read_as_a_paste() {
        let mut workspace = Workspace::borrow(&[File::new("template.json", "a = 1")], &[]);
        workspace.choices.whole_files = true;
        workspace.take_over();
        assert_eq!(workspace.after.files(), [File::new(PASTE, "a = 1")]);
        assert_eq!(workspace.choices, Choices::default());
    }

    #[test]
    fn the_text_from_before_is_sent_only_in_a_comparison() {
        let mut workspace = Workspace::borrow(&[File::new("a", "2")], &[File::new("a", "1")]);
        assert_eq!(workspace.files_before(), [File::new("a", "1")]);
        workspace.comparing = false;
        assert_eq!(workspace.files_before(), []);
    }

    #[test]
    fn the_users_choices_override_the_hosts_options_and_keep_the_rest() {
        let mut host = Options::default();
        host.provider_version = Some("3.0.0".to_owned());
        host.assume.extend([("a".into(), "host".into()), ("b".into(), "host".into())]);
        host.new_only = true;
        host.rules.insert("no-zones".to_owned(), Level::Off);
        assert_eq!(Choices::default().over(&host), host);

        let choices = Choices {
            whole_files: true,
            practice: true,
            provider: Some("4.0.0".to_owned()),
            answers: vec![("a".into(), "user".into())],
        };
        let options = choices.over(&host);
        assert!(options.new_only);
        assert_eq!(options.mode, Mode::Project);
        assert_eq!(options.provider_version.as_deref(), Some("4.0.0"));
        assert_eq!([&options.assume["a"], &options.assume["b"]], ["user", "host"]);
        assert_eq!([options.rules["no-zones"], options.rules["practice"]], [Level::Off, Level::On]);
    }

    #[test]
    fn a_later_answer_replaces_an_earlier_one() {
        let mut choices = Choices::default();
        choices.answer("image", Some("specialized"));
        choices.answer("image", Some("generalized"));
        assert_eq!(choices.answers, [("image".to_owned(), "generalized".to_owned())]);
    }
}
