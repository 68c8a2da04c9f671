//! What the page asks of the host script and of the browser.

pub(crate) mod disk;
pub(crate) mod drafts;
pub(crate) mod editor;
pub(crate) mod examples;
pub(crate) mod host;
pub(crate) mod js;
pub(crate) mod window;
