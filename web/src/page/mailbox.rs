//! Delivers messages to the page at once, and in order.
//!
//! Yew's own `use_reducer` and component messages would not do. A busy Yew defers them to a timer,
//! which never fires in a tab that is closing, and the last keys would be missing from the draft.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use wasm_bindgen_futures::spawn_local;

use super::{Message, Page};

/// Owns the page.
pub(crate) struct Mailbox {
    page: RefCell<Page>,
    queue: RefCell<VecDeque<Message>>,
}

/// Sends messages to the page for as long as it exists.
#[derive(Clone)]
pub(super) struct Sender(Weak<Mailbox>);

impl Mailbox {
    pub(super) fn new(page: impl FnOnce(Sender) -> Page) -> Rc<Self> {
        Rc::new_cyclic(|mailbox| Self {
            page: RefCell::new(page(Sender(mailbox.clone()))),
            queue: RefCell::default(),
        })
    }

    /// A message that is sent while another is being handled waits for its turn.
    pub(crate) fn send(&self, message: impl Into<Message>) {
        self.queue.borrow_mut().push_back(message.into());
        let Ok(mut page) = self.page.try_borrow_mut() else { return };
        while let Some(message) = self.next() {
            page.update(message);
        }
    }

    fn next(&self) -> Option<Message> {
        self.queue.borrow_mut().pop_front()
    }
}

impl Sender {
    pub(super) fn send(&self, message: impl Into<Message>) {
        if let Some(mailbox) = self.0.upgrade() {
            mailbox.send(message);
        }
    }

    pub(super) fn send_future(&self, message: impl Future<Output: Into<Message>> + 'static) {
        let sender = self.clone();
        spawn_local(async move { sender.send(message.await) });
    }
}
