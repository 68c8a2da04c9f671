//! Carries out effects as a browser would, but only when a test says that time has passed.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use futures_util::FutureExt;
use vmsslint_api::{
    Explanation, File, Fix, Fixed, Migration, Report, Request, RuleInfo, Safety, Secret, Target,
};
use vmsslint_web::document::Document;
use vmsslint_web::engine::{Answer, Engine};
use vmsslint_web::folder::Opened;
use vmsslint_web::job::preview;
use vmsslint_web::state::{Action, Effect, State, Timer};
use vmsslint_web::verdict::Verdict;
use vmsslint_web::workspace::Pane;

pub(crate) const ADDRESS: &str = "https://example.com/vmsslint/";

#[derive(Default)]
pub(crate) struct Driver {
    pub(crate) state: State,
    pub(crate) storage: Storage,
    /// Every effect so far.
    pub(crate) effects: Vec<Effect>,
    /// The effects that a browser would still be working on.
    pending: VecDeque<Effect>,
    timers: BTreeSet<Timer>,
}

#[derive(Clone, Default)]
pub(crate) struct Storage {
    pub(crate) tab: Option<String>,
    pub(crate) device: Option<String>,
    pub(crate) is_full: bool,
}

impl Driver {
    pub(crate) fn open(fragment: &str, storage: Storage) -> Self {
        let start = Action::StartPage {
            address: ADDRESS.to_owned(),
            fragment: fragment.to_owned(),
            tab_draft: storage.tab.clone(),
            device_draft: storage.device.clone(),
        };
        let mut driver = Self { storage, ..Self::default() };
        driver.act(start);
        driver
    }

    /// A page with a text pasted into it and checked.
    pub(crate) fn with(text: &str) -> Self {
        let mut driver = Self::open("", Storage::default());
        driver.paste(text);
        driver
    }

    pub(crate) fn reloaded(mut self) -> Self {
        self.send(Action::Leave);
        Self::open("", self.storage)
    }

    /// Sends an action, and lets no time pass.
    pub(crate) fn send(&mut self, action: Action) {
        for effect in self.state.reduce(action) {
            self.effects.push(effect.clone());
            match effect {
                Effect::StartTimer { timer, .. } => drop(self.timers.insert(timer)),
                Effect::ReadDevice => self.send(Action::DeviceRead(self.storage.device.clone())),
                Effect::SaveDraft { tab, device } => self.save(tab, device),
                Effect::RemoveDraftFromTab => self.storage.tab = None,
                Effect::RemoveDraftFromDevice => self.storage.device = None,
                effect => self.pending.push_back(effect),
            }
        }
    }

    /// Sends an action, and waits for all that follows from it.
    pub(crate) fn act(&mut self, action: Action) {
        self.send(action);
        self.settle();
    }

    pub(crate) fn edit(&mut self, text: &str, is_new: bool) {
        let id = self.state.workspace().after.active().id;
        if is_new {
            self.send(Action::ReplaceAll(id, text.into()));
        } else {
            self.send(Action::SyncTexts(vec![(id, text.into())]));
            self.send(Action::Type);
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.edit(text, true);
        self.settle();
    }

    pub(crate) fn open_files(&mut self, files: &[(&str, &str)]) {
        self.act(opening(Pane::After, files, false));
    }

    pub(crate) fn open_folder(&mut self, files: &[(&str, &str)]) {
        self.act(opening(Pane::After, files, true));
    }

    /// Lets the user pause, but not for so long that a toast goes away.
    pub(crate) fn settle(&mut self) {
        self.fire(Timer::Check);
        self.answer();
        for timer in [Timer::Draft, Timer::Typing, Timer::Repeat] {
            self.fire(timer);
        }
    }

    pub(crate) fn fire(&mut self, timer: Timer) {
        if self.timers.remove(&timer) {
            self.send(Action::TimerFired(timer));
        }
    }

    /// Lets the engine answer all calls, in order.
    pub(crate) fn answer(&mut self) {
        while let Some(effect) = self.pending.pop_front() {
            if let Some(action) = self.result_of(effect).now_or_never().unwrap() {
                self.send(action);
            }
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.state.workspace().after.active().text
    }

    pub(crate) fn report(&self) -> &Report {
        self.state.checking.report.as_ref().unwrap()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        Verdict::of(self.report(), self.state.workspace())
    }

    pub(crate) fn questions(&self) -> Vec<String> {
        self.report().findings.iter().filter_map(|it| Some(it.question.clone()?.key)).collect()
    }

    pub(crate) fn answer_with(&mut self, key: &str, answer: &str) {
        self.act(Action::Answer { key: key.to_owned(), answer: Some(answer.to_owned()) });
    }

    /// The name and the bytes of each download so far.
    pub(crate) fn downloads(&self) -> Vec<(&str, &[u8])> {
        let mut all = Vec::new();
        for effect in &self.effects {
            if let Effect::Download { name, bytes } = effect {
                all.push((name.as_str(), bytes.as_slice()));
            }
        }
        all
    }

    pub(crate) fn has_finding(&self, rule: &str) -> bool {
        self.state.checking.findings().iter().any(|finding| finding.rule == rule)
    }

    pub(crate) fn fix_for(&self, rule: &str) -> Fix {
        self.state.checking.findings().iter().find(|it| it.rule == rule).unwrap().fixes[0].clone()
    }

    pub(crate) fn count(&self, is_counted: fn(&Effect) -> bool) -> usize {
        self.effects.iter().filter(|effect| is_counted(effect)).count()
    }

    fn save(&mut self, tab: Option<String>, device: Option<String>) {
        let storage = &mut self.storage;
        if !storage.is_full {
            storage.tab = tab.or(storage.tab.take());
            storage.device = device.or(storage.device.take());
        }
        let (is_saved, device_draft) = (!storage.is_full, storage.device.clone());
        self.send(Action::DraftSaved { is_saved, device_draft });
    }

    async fn result_of(&self, effect: Effect) -> Option<Action> {
        Some(match effect {
            Effect::Check { revision, .. } if revision != self.state.checking.revision => {
                Action::CheckOutdated
            }
            Effect::Check { request, .. } => {
                Action::Checked { report: Core.analyze(&request).await.map(Rc::new), request }
            }
            Effect::Run { revision, request, job } => {
                Action::JobDone { revision, result: job.run(&Core, &request).await }
            }
            Effect::Preview { preview: wanted, request, fix } => {
                Action::Previewed(wanted, preview(&Core, &request, &fix).await)
            }
            Effect::LoadRules => Action::RulesLoaded(Core.rules().await),
            Effect::Explain(query) => Action::Explained(query.clone(), Core.explain(&query).await),
            Effect::Extract(document) => {
                let file = Core.extract(&File::new(&document.name, &*document.text)).await;
                Action::Extracted(document, file)
            }
            Effect::AwaitPaint => Action::FirstResultPainted,
            _ => return None,
        })
    }
}

pub(crate) fn opening(pane: Pane, files: &[(&str, &str)], is_folder: bool) -> Action {
    let documents = files.iter().map(|(name, text)| Document::new(name, text)).collect();
    Action::OpenFiles(pane, Ok(Opened { documents, is_folder }))
}

struct Core;

impl Engine for Core {
    async fn analyze(&self, request: &Request) -> Answer<Report> {
        Ok(vmsslint_core::analyze(request))
    }

    async fn apply_fix(&self, files: &[File], fix: &Fix) -> Answer<Option<Vec<File>>> {
        Ok(vmsslint_core::apply_fix(files, fix))
    }

    async fn fix_all(&self, request: &Request, safety: Safety) -> Answer<Fixed> {
        Ok(vmsslint_core::fix_all(request, safety))
    }

    async fn migrate(&self, request: &Request, target: Target) -> Answer<Migration> {
        Ok(vmsslint_core::migrate(request, target))
    }

    async fn secrets(&self, request: &Request) -> Answer<Vec<Secret>> {
        Ok(vmsslint_core::secrets(request))
    }

    async fn markdown(&self, report: &Report) -> Answer<String> {
        Ok(vmsslint_core::markdown(report))
    }

    async fn rules(&self) -> Answer<Vec<RuleInfo>> {
        Ok(vmsslint_core::rules())
    }

    async fn explain(&self, message: &str) -> Answer<Explanation> {
        Ok(vmsslint_core::explain(message))
    }

    async fn extract(&self, paste: &File) -> Answer<File> {
        Ok(vmsslint_core::extract(paste))
    }
}
