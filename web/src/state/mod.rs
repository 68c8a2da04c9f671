//! The state of the page, and the reducer that changes it.
//!
//! [`State::reduce`] is the only way in. It does no I/O: it returns the effects to carry out, and
//! their results come back as actions. Each file beside this one handles the actions of one area.

mod action;
mod checking;
mod downloads;
mod editing;
mod effect;
mod files;
mod jobs;
mod list;
mod reference;
mod saving;
mod sharing;
mod undo;

use serde::Deserialize;
use vmsslint_api::{File, Options};

pub use self::action::Action;
pub use self::checking::Checking;
pub use self::effect::{Effect, Mark, Timer};
pub use self::jobs::Rewriting;
pub use self::list::{List, Preview};
pub use self::reference::Reference;
pub use self::saving::{Release, Saving};
pub use self::sharing::Sharing;
use self::undo::Entry;
use crate::engine::Diffs;
use crate::history::{Direction, History};
use crate::job::Job;
use crate::tabs::Tabs;
use crate::workspace::{Pane, Session, Workspace};

const TOAST_MILLISECONDS: u32 = 6_000;

/// Above this many bytes of text, work that can wait for a pause or a click does so.
pub const LARGE: usize = 256 << 10;

/// A clone shares everything that is large.
#[derive(Clone, Default)]
pub struct State {
    pub settings: Settings,
    pub is_embedded: bool,
    pub session: Session,
    pub history: History,
    pub checking: Checking,
    pub list: List,
    pub reference: Reference,
    pub saving: Saving,
    pub dialog: Option<Dialog>,
    /// Says briefly what was just done.
    pub toast: Option<String>,
    /// Something that went wrong. It is shown until it is dismissed.
    pub problem: Option<String>,
    /// A fix or an answer was taken a moment ago.
    ignores_repeats: bool,
    /// What share links start with.
    address: String,
    /// The effects of the action that is being handled. It is empty between actions.
    effects: Vec<Effect>,
}

/// What the host script decides. `web/ts/host.ts` describes it.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub theme: String,
    pub read_only: bool,
    pub options: Options,
}

#[derive(Clone)]
pub enum Dialog {
    /// `None` until the secrets are known, so that no link is ever made without looking for them.
    Share(Option<Sharing>),
    /// `None` until the engine has answered.
    Changes(Option<Diffs>),
    Rewrite(Rewriting),
    /// Asks for the name of a new file, or a new name for the active one.
    Name {
        pane: Pane,
        is_new: bool,
    },
    /// A text to copy by hand, because the browser refused the clipboard.
    Copy(String),
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.session.current
    }

    #[must_use]
    pub fn reduce(&mut self, action: Action) -> Vec<Effect> {
        let (entry, before) = (Entry::of(&action), self.session.clone());
        let showed_rules = self.reference.is_shown;
        let is_from_browser = matches!(
            action,
            Action::StartPage { .. } | Action::FollowFragment(_) | Action::Navigated { .. }
        );
        self.handle(action);
        self.record(entry, before);
        if self.reference.is_shown != showed_rules && !is_from_browser {
            self.emit(Effect::PushView);
        }
        if self.checking.has_painted_result {
            self.load_rules_if_needed();
            self.preview_open_fix();
        }
        std::mem::take(&mut self.effects)
    }

    fn handle(&mut self, action: Action) {
        match action {
            Action::StartPage { address, fragment, tab_draft, device_draft } => {
                self.address = address;
                self.restore_draft(tab_draft.as_deref(), device_draft.as_deref());
                self.start_page(&fragment);
            }
            Action::StartEmbed { files, link } => self.start_embed(&files, &link),
            Action::SetFiles(files) => self.set_files(&files),
            Action::Configure(settings) => self.configure(settings),
            Action::FollowFragment(fragment) => self.follow_fragment(&fragment),
            Action::Navigated { shows_rules: true } => self.show_reference(),
            Action::Navigated { shows_rules: false } => self.reference.is_shown = false,
            Action::DeviceRead(draft) => self.device_read(draft.as_deref()),
            Action::Leave | Action::TimerFired(Timer::Draft) => self.save_pending_draft(),
            Action::OfferRelease => self.saving.release = Some(Release::Offered),

            Action::SyncTexts(texts) => self.sync_texts(texts),
            Action::Type => self.typed(),
            Action::ReplaceAll(id, text) => self.replace_all(id, text),

            Action::OpenFiles(pane, opened) => self.open_files(pane, opened),
            Action::SelectTab(pane, name) => self.select_tab(pane, &name),
            Action::CloseTab(pane) => self.close_tab(pane),
            Action::AskForName { pane, is_new } => {
                self.dialog = Some(Dialog::Name { pane, is_new });
            }
            Action::NameFile(name) => self.name_file(name.trim()),
            Action::Download(name) => self.download(&name),
            Action::DownloadAll => self.download_all(),
            Action::ShowExample(sample) => self.emit(Effect::LoadExample(sample)),
            Action::Visit(workspace) => self.visit(workspace),
            Action::GoBack => self.go_back(),
            Action::DiscardEarlier => self.discard_earlier(),
            Action::SetComparing(comparing) => self.set_comparing(comparing),
            Action::CopyToBefore => self.copy_to_before(),

            Action::SetWholeFiles(is_on) => self.choose(|it| it.whole_files = is_on),
            Action::SetPractice(is_on) => self.choose(|it| it.practice = is_on),
            Action::SetProvider(version) => {
                let version = Some(version.trim().to_owned()).filter(|it| !it.is_empty());
                self.choose(|it| it.provider = version);
            }
            Action::Answer { key, answer } => self.answer(&key, answer.as_deref()),
            Action::CheckAgain => self.check_again(),

            Action::SetFilter(filter) => self.list.filter = filter,
            Action::OpenGroup(title) => self.list.open_group = title,
            Action::ShowMore => self.list.extra_pages += 1,
            Action::OpenFinding(index) => self.open(index),
            Action::CloseFinding => self.list.close_finding(),
            Action::PreviewFix(fix) => self.list.fix = fix,
            Action::JumpToFinding(index) => self.jump_to_finding(index),
            Action::StepToFinding(direction) => self.step_to_finding(direction),
            Action::JumpTo(place) => self.jump(&place),

            Action::Apply(fix) => self.apply(fix),
            Action::ApplyShownFix => self.apply_shown_fix(),
            Action::FixAllSafe => self.change(Job::FixAllSafe),
            Action::RecordAnswer { key, answer } => self.change(Job::Record { key, answer }),
            Action::ShowChanges => self.show_changes(),
            Action::ShowRewrite { scale_set, target } => self.show_rewrite(scale_set, target),
            Action::Undo => self.travel(Direction::Back),
            Action::Redo => self.travel(Direction::Forward),

            Action::Share => self.share(),
            Action::IncludeSecrets(includes) => self.include_secrets(includes),
            Action::CopyLink => self.copy_link(),
            Action::CopyText => self.copy("the text", self.workspace().after.active().file().text),
            Action::CopyMarkdown => self.copy_markdown(),
            Action::KeepOnDevice(keep) => self.keep_on_device(keep),
            Action::Clear => self.clear(),

            Action::ShowReference => self.show_reference(),
            Action::ShowRule(name) => self.show_rule(name),
            Action::SearchRules(query) => self.search_rules(query),
            Action::OpenRule(name) => self.reference.open(name),

            Action::CloseDialog => self.dialog = None,
            Action::DismissProblem => self.problem = None,
            Action::AcceptRelease => self.accept_release(),
            Action::PostponeRelease => self.saving.release = None,

            Action::TimerFired(Timer::Check) => self.end_pause(),
            Action::TimerFired(Timer::Toast) => self.toast = None,
            Action::TimerFired(Timer::Typing) => self.history.end_typing(),
            Action::TimerFired(Timer::Repeat) => self.ignores_repeats = false,
            Action::Checked { request, report } => self.checked(request, report),
            Action::CheckOutdated => self.check_outdated(),
            Action::FirstResultPainted => self.first_result_painted(),
            Action::JobDone { revision, result } => self.job_done(revision, result),
            Action::Previewed(preview, diffs) => self.list.show_diffs(&preview, diffs),
            Action::RulesLoaded(rules) => self.reference.loaded(rules),
            Action::Explained(query, explanation) => self.reference.explained(&query, explanation),
            Action::Extracted(document, file) => self.extracted(document, file),
            Action::ExampleLoaded(sample, Ok(text)) => self.visit(sample.workspace(&text)),
            Action::ExampleLoaded(_, Err(reason)) => self.fail(&reason),
            Action::DraftSaved { is_saved, device_draft } => {
                self.draft_saved(is_saved, device_draft.as_deref());
            }
            Action::Copied(what) => self.say(format!("Copied {what}.")),
            Action::CopyRefused(text) => self.dialog = Some(Dialog::Copy(text)),
        }
    }

    fn start_page(&mut self, fragment: &str) {
        self.follow_fragment(fragment);
        // An empty page is ready for a paste, and its check loads the engine ahead of that.
        if self.workspace().after.is_blank() && !self.reference.is_shown {
            self.focus_editor();
        }
        self.check();
    }

    fn start_embed(&mut self, files: &[File], link: &str) {
        self.is_embedded = true;
        self.session.current.after = Tabs::of(files);
        if !link.is_empty() {
            self.open_link(link);
        }
        // An empty embed may never need the engine.
        if !self.workspace().after.is_blank() {
            self.check();
        }
    }

    /// A host that hands back the files that it was told of changes nothing.
    fn set_files(&mut self, files: &[File]) {
        let (workspace, tabs) = (&mut self.session.current, Tabs::of(files));
        if tabs.files() == workspace.after.files() {
            return self.check_again();
        }
        workspace.after = tabs;
        workspace.choices.answers.clear();
        self.start_over();
    }

    fn configure(&mut self, settings: Settings) {
        let needs_check = settings.options != self.settings.options;
        self.settings = settings;
        if needs_check {
            self.check_again();
        }
    }

    /// To be called after any change to the workspace that is not typing.
    fn changed(&mut self) {
        if self.workspace().after.is_blank() {
            self.session.current.choices.answers.clear();
        }
        self.toast = None;
        self.emit(Effect::PublishFiles);
        self.save_draft_soon();
        self.check_again();
    }

    fn say(&mut self, text: String) {
        self.toast = Some(text);
        self.emit(Effect::StartTimer { timer: Timer::Toast, milliseconds: TOAST_MILLISECONDS });
    }

    fn fail(&mut self, reason: &str) {
        self.dialog = None;
        self.problem = Some(format!("That did not work. Your text is unchanged. {reason}"));
    }

    fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }
}
