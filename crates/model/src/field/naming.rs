//! How a field appears to the user: its name, its value and its place.

use std::fmt;

use vmsslint_source::{Data, Origin, Value};

use super::{Dialect, Field};
use crate::property::Fact;

const LONGEST_QUOTE: usize = 80;

impl<'a> Field<'a> {
    /// The same place in the user's own format. `None` for a part of the model that the Terraform
    /// resource has no attribute for.
    pub fn written(self) -> Option<Self> {
        match self.tree().dialect {
            Dialect::Lowered(mapping) => mapping.counterpart(self).map(|found| found.field),
            _ => Some(self),
        }
    }

    /// Its name in the user's format, with the name of what holds it: `os_disk.caching`.
    pub fn name(self) -> String {
        let mut keys = match self.tree().dialect {
            Dialect::Lowered(mapping) => match mapping.counterpart(self) {
                Some(found) => found.keys(),
                None => self.keys(),
            },
            _ => self.keys(),
        };
        let last = keys.pop().unwrap_or_default();
        let says_little = ["properties", "virtualMachineProfile", "extensions"];
        let outer = keys.iter().rfind(|key| !says_little.contains(key));
        outer.map_or_else(|| last.to_owned(), |outer| format!("{outer}.{last}"))
    }

    /// Its value for a message, between backticks, or words in place of a secret or an unknown.
    pub fn shown(self) -> String {
        match (self.needs(), self.value().map(|value| &value.data)) {
            _ if self.is_sensitive() => "a sensitive value".into(),
            (Some(needs), _) => format!("a value from {}", quoted(needs)),
            (_, None | Some(Data::Null)) => "not set".into(),
            (_, Some(Data::List(_))) => "a list".into(),
            (_, Some(Data::Object(_))) => "an object".into(),
            _ => quoted(self.text().value().unwrap_or("\"\"")),
        }
    }

    /// "`overprovision` is `true`", or "`overprovision` defaults to `true`".
    pub fn stated(self) -> String {
        let defaulted = self.origin().is_none() && self.text().value().is_some();
        format!("{self} {} {}", if defaulted { "defaults to" } else { "is" }, self.shown())
    }

    /// Whether its value must never be shown.
    pub fn is_sensitive(self) -> bool {
        // The provider's attributes differ from ARM's names only in this.
        let secret =
            |key: &&str| Fact::Secret.is_of(&key.trim_end_matches("_base64").replace('_', ""));
        self.0.marks.sensitive
            || self.value().is_some_and(|value| value.all_marks().sensitive)
            || self.keys().iter().any(secret)
    }

    /// Where it is written, or else the nearest thing around it that is.
    pub fn place(self) -> Option<&'a Origin> {
        let own = |field: Self| {
            let first_block = || field.value()?.as_list()?.iter().find_map(block_origin);
            field.origin().or_else(first_block)
        };
        let written = || self.written().filter(|written| *written != self);
        own(self).or_else(|| own(written()?)).or_else(|| self.parent()?.place())
    }
}

fn block_origin(item: &Value) -> Option<&Origin> {
    item.origin.as_ref().filter(|origin| origin.syntax.is_block())
}

/// Its name in the user's format, between backticks.
impl fmt::Display for Field<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&quoted(&self.name()))
    }
}

/// Text from the input as it may stand in a message: on one line, short, between backticks.
pub fn quoted(text: &str) -> String {
    let tame = |c: char| match c {
        '`' => '\'',
        c if c.is_control() => ' ',
        c => c,
    };
    // What follows the question mark of a URL is often a signature.
    let end = if text.contains("://") { text.find('?') } else { None };
    let kept: String = text[..end.unwrap_or(text.len())].chars().take(LONGEST_QUOTE).collect();
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", kept.chars().map(tame).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn quoted_text_cannot_leave_its_backticks_or_show_a_signature() {
        assert_eq!(quoted("a`b\nc"), "`a'b c`");
        assert_eq!(quoted("https://a/b.vhd?sig=abc"), "`https://a/b.vhd…`");
        assert_eq!(quoted(&"é".repeat(99)).chars().count(), 83);
    }
}
