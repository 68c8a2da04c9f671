//! Carries out the reducer's effects in a browser.

use gloo::timers::callback::Timeout;
use vmsslint_api::File;
use wasm_bindgen::JsValue;

use super::{Message, Page};
use crate::browser::js::{settled, to_js};
use crate::browser::{disk, drafts, examples, window};
use crate::engine::Engine;
use crate::job;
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
                Action::Previewed(preview, job::preview(&host, &request, &fix).await)
            }),
            Effect::LoadRules => {
                sender.send_future(async move { Action::RulesLoaded(host.rules().await) });
            }
            Effect::Explain(query) => sender.send_future(async move {
                let explanation = host.explain(&query).await;
                Action::Explained(query, explanation)
            }),
            Effect::Extract(document) => sender.send_future(async move {
                let file = host.extract(&File::new(&document.name, &*document.text)).await;
                Action::Extracted(document, file)
            }),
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
            Effect::Mark { id, marks, changed_lines } => {
                editor.mark(id, to_js(&marks), to_js(&changed_lines));
            }
            Effect::Reveal(id, range) => self.editing.reveals.push((id, range)),
            Effect::Focus(id, range) => self.editing.focus = Some((id, range)),
            Effect::RevealCard => self.editing.reveals_card = true,

            Effect::PublishFiles => host.on_files(&to_js(&self.state.workspace().after.files())),
            Effect::ReadDevice => sender.send(Action::DeviceRead(drafts::on_device())),
            Effect::SaveDraft { tab, device } => {
                let is_saved = drafts::save(tab.as_deref(), device.as_deref());
                sender.send(Action::DraftSaved { is_saved, device_draft: drafts::on_device() });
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
            Effect::DropFragment => window::drop_fragment(self.state.reference.is_shown),
            Effect::PushView => window::push_view(self.state.reference.is_shown),
            Effect::ReloadIntoRelease => {
                if let Some(accept) = self.accept_release.take() {
                    let _ = accept.call0(&JsValue::NULL);
                }
            }
        }
    }
}
