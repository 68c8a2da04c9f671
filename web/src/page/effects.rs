//! Carries out the reducer's effects in a browser.

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::{Message, Page};
use crate::browser::js::{settled, to_js};
use crate::browser::{disk, drafts, examples, window};
use crate::engine::{self, Engine};
use crate::state::{Action, Effect};

impl Page {
    pub(super) fn perform_all(&mut self, effects: Vec<Effect>) {
        self.editing.open_documents(&self.state.session);
        for effect in effects {
            self.perform(effect);
        }
    }

    fn perform(&mut self, effect: Effect) {
        let (host, sender, editor) = (self.host.clone(), &self.sender, &self.editing.editor);
        match effect {
            Effect::StartTimer { timer, milliseconds } => {
                let sender = sender.clone();
                let fire = move || sender.send(Action::TimerFired(timer));
                // Dropping the earlier timeout cancels it.
                self.timers.insert(timer, Timeout::new(milliseconds, fire));
            }

            Effect::Check { revision, request } => sender.send_future(async move {
                let report = settled(host.call("analyze", vec![to_js(&*request)])).await;
                Message::Analyzed { revision, request, report }
            }),
            Effect::Run { revision, request, job } => sender.send_future(async move {
                Action::JobDone { revision, result: job.run(&host, &request).await }
            }),
            Effect::Preview { preview, request, fix } => sender.send_future(async move {
                Action::Previewed(preview, engine::preview(&host, &request, &fix).await)
            }),
            Effect::LoadRules => {
                sender.send_future(async move { Action::RulesLoaded(host.rules().await) });
            }
            Effect::LoadExample(sample) => sender.send_future(async move {
                Action::ExampleLoaded(sample, examples::text(sample.file).await)
            }),
            Effect::AwaitPaint => sender.send_future(async {
                window::painted().await;
                Action::FirstResultPainted
            }),

            Effect::LoadEditorExtras => editor.load_extras(),
            Effect::ReplaceTexts(texts) => {
                let texts: Vec<_> = texts.iter().map(|(id, text)| (id, &**text)).collect();
                editor.replace(to_js(&texts));
            }
            Effect::UndoEdit(id) => editor.undo(id),
            Effect::Mark { id, marks, changed_lines } => {
                editor.mark(id, to_js(&marks), to_js(&changed_lines));
            }
            Effect::Reveal(id, range) => self.editing.reveals.push((id, range)),
            Effect::Focus(id, range) => self.editing.focus = Some((id, range)),

            Effect::PublishFiles => host.on_files(&to_js(&self.state.workspace().after.files())),
            Effect::SaveDraft { draft, to_device } => {
                let is_saved = drafts::save(&draft, to_device || drafts::is_on_device());
                sender.send(Action::DraftSaved { is_saved, is_on_device: drafts::is_on_device() });
            }
            Effect::RemoveDraftFromTab => drafts::remove_from_tab(),
            Effect::RemoveDraftFromDevice => drafts::remove_from_device(),
            Effect::Copy { what, text } => sender.send_future(async move {
                if window::copy(&text).await {
                    Action::Copied(what)
                } else {
                    Action::CopyRefused(text)
                }
            }),
            Effect::Download { name, bytes } => disk::download(&name, &bytes),
            Effect::DropFragment => window::drop_fragment(),
            Effect::ReloadIntoRelease => {
                if let Some(accept) = self.accept_release.take() {
                    let _ = accept.call0(&JsValue::NULL);
                }
            }
        }
    }
}
