//! Builds Yew's virtual elements by calls, which take much less code than `html!` expands to.

use std::rc::Rc;

use yew::prelude::*;
use yew::virtual_dom::{Listener, ListenerKind, VTag};

pub(super) type Handler = Callback<Event>;

pub(super) fn element(tag: &'static str, class: &str, children: Vec<Html>) -> Html {
    let mut element = VTag::new(tag);
    if !class.is_empty() {
        element.add_attribute("class", class.to_owned());
    }
    element.add_children(children);
    element.into()
}

/// What an element can be given. Any other node stays as it is.
pub(super) trait Markup {
    fn with(self, attribute: &'static str, value: &str) -> Self;
    /// An attribute that counts by being there, such as `hidden`.
    fn marked(self, attribute: &'static str, is_present: bool) -> Self;
    fn on(self, event: ListenerKind, handler: Handler) -> Self;
    fn value(self, value: &str) -> Self;
    fn checked(self, is_checked: bool) -> Self;
    fn node(self, node: &NodeRef) -> Self;
}

impl Markup for Html {
    fn with(self, attribute: &'static str, value: &str) -> Self {
        change(self, |tag| tag.add_attribute(attribute, value.to_owned()))
    }

    fn marked(self, attribute: &'static str, is_present: bool) -> Self {
        if is_present { self.with(attribute, "") } else { self }
    }

    fn on(self, event: ListenerKind, handler: Handler) -> Self {
        change(self, |tag| _ = tag.add_listener(Rc::new(On { event, handler })))
    }

    fn value(self, value: &str) -> Self {
        change(self, |tag| tag.set_value(value.to_owned()))
    }

    fn checked(self, is_checked: bool) -> Self {
        change(self, |tag| tag.set_checked(is_checked))
    }

    fn node(self, node: &NodeRef) -> Self {
        change(self, |tag| tag.node_ref = node.clone())
    }
}

fn change(mut html: Html, change: impl FnOnce(&mut VTag)) -> Html {
    if let Html::VTag(tag) = &mut html {
        change(Rc::make_mut(tag));
    }
    html
}

struct On {
    event: ListenerKind,
    handler: Handler,
}

impl Listener for On {
    fn kind(&self) -> ListenerKind {
        self.event.clone()
    }

    fn handle(&self, event: Event) {
        self.handler.emit(event);
    }

    fn passive(&self) -> bool {
        false
    }
}
