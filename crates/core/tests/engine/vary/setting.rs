use std::ops::Range;

use vmsslint_core::File;

/// A line of a resource that gives a name a literal string, number or boolean.
pub(crate) struct Setting<'f> {
    pub(crate) file: &'f File,
    pub(crate) line: u32,
    pub(crate) name: &'f str,
    pub(crate) value: Range<usize>,
}

/// What must be written out, or decides whether there is a resource at all.
const STRUCTURAL: [&str; 6] = ["type", "apiVersion", "count", "condition", "iterator", "mode"];

impl<'f> Setting<'f> {
    /// Those of a file that is laid out as the rules' examples are.
    pub(crate) fn all(file: &'f File) -> Vec<Self> {
        let sign = if file.name.ends_with(".json") || file.name.ends_with(".bicep") {
            ": "
        } else {
            " = "
        };
        let (mut settings, mut end) = (Vec::new(), 0);
        let (mut in_resource, mut heredoc) = (false, None);
        for (line, text) in (1..).zip(file.text.split_inclusive('\n')) {
            end += text.len();
            if let Some(marker) = heredoc {
                heredoc = heredoc.filter(|_| text.trim() != marker);
                continue;
            }
            heredoc = text.rsplit_once("<<").map(|(_, it)| it.trim().trim_start_matches('-'));
            if text.starts_with(char::is_alphabetic) || text.starts_with("  \"") {
                in_resource = text.starts_with("resource ") || text.starts_with("  \"resources\"");
            }
            let Some((name, rest)) = text.split_once(sign).filter(|_| in_resource) else {
                continue;
            };
            let is_top =
                !name.starts_with(if file.name.ends_with(".bicep") { "   " } else { "       " });
            let (name, value) = (name.trim().trim_matches('"'), rest.trim_end_matches([',', '\n']));
            if is_literal(value) && !(is_top && STRUCTURAL.contains(&name)) {
                let start = end - rest.len();
                settings.push(Self { file, line, name, value: start..start + value.len() });
            }
        }
        settings
    }

    pub(crate) fn literal(&self) -> &'f str {
        &self.file.text[self.value.clone()]
    }

    /// The file's text with something else for the value.
    pub(crate) fn replaced(&self, with: &str) -> String {
        let mut text = self.file.text.clone();
        text.replace_range(self.value.clone(), with);
        text
    }
}

/// An empty string and a placeholder mean "no value yet" in an input, so neither counts.
fn is_literal(value: &str) -> bool {
    let quoted = if value.starts_with('\'') { value.replace('\'', "\"") } else { value.into() };
    match serde_json::from_str(&quoted) {
        Ok(serde_json::Value::String(text)) => !text.is_empty() && !text.contains(['[', '{', '<']),
        Ok(value) => value.is_number() || value.is_boolean(),
        Err(_) => false,
    }
}
