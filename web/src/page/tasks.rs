//! Turns events, timers and the engine's answers into actions on the page.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use yew::{Callback, Event};

use super::{Message, Page};
use crate::browser::host::Answer;

impl Page {
    /// A listener that runs an action, whatever its event holds.
    pub(crate) fn on(&self, action: impl Fn(&mut Self) + 'static) -> Callback<Event> {
        self.listener(Rc::new(action))
    }

    /// A listener that reads its event at once, and acts on what it read.
    pub(crate) fn on_event<T: 'static>(
        &self,
        read: fn(Event) -> Option<T>,
        action: impl Fn(&mut Self, T) + Copy + 'static,
    ) -> Callback<Event> {
        let scope = self.scope.clone();
        Callback::from(move |event| {
            if let Some(value) = read(event) {
                scope.send_message(Message::run(move |page| action(page, value)));
            }
        })
    }

    /// Not generic over the action, which keeps the module small.
    fn listener(&self, action: Rc<dyn Fn(&mut Self)>) -> Callback<Event> {
        let scope = self.scope.clone();
        Callback::from(move |_| {
            let action = action.clone();
            scope.send_message(Message::run(move |page| action(page)));
        })
    }

    pub(super) fn listen(&mut self, event: &'static str, action: fn(&mut Self)) {
        let scope = self.scope.clone();
        let run = move |_: &Event| scope.send_message(Message::run(action));
        let listener = EventListener::new(&gloo::utils::window(), event, run);
        self.listeners.push(listener);
    }

    /// Dropping the timer cancels the action.
    pub(super) fn later(&self, milliseconds: u32, action: fn(&mut Self)) -> Timeout {
        let scope = self.scope.clone();
        Timeout::new(milliseconds, move || scope.send_message(Message::run(action)))
    }

    /// Runs a task, and then an action on its result.
    pub(super) fn spawn<T: 'static>(
        &self,
        task: impl Future<Output = T> + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let scope = self.scope.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let result = task.await;
            scope.send_message(Message::run(move |page| then(page, result)));
        });
    }

    /// Asks the engine about the text as it is now. An answer to an older text is not acted on.
    pub(super) fn ask<T: 'static>(
        &self,
        task: impl Future<Output = Answer<T>> + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let revision = self.checking.revision;
        self.spawn(task, move |page, answer| match answer {
            Ok(answer) if page.checking.revision == revision => then(page, answer),
            Ok(_) => page.pass_over(),
            Err(reason) => page.fail(&reason),
        });
    }

    fn pass_over(&mut self) {
        self.dialog = None;
        // After a double click, the first click's toast and its undo button stay.
        if self.toast.is_none() {
            self.say("The text changed in the meantime, so nothing was done.".to_owned(), None);
        }
    }
}
