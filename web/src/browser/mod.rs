//! What the page asks of the host script and of the browser.

pub(crate) mod codec;
pub(crate) mod disk;
pub(crate) mod drafts;
pub(crate) mod editor;
pub(crate) mod examples;
pub(crate) mod extras;
pub(crate) mod host;
mod reader;
pub(crate) mod window;
