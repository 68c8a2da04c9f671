use super::escape::visible;

/// The width at which sentences are broken.
const WIDTH: usize = 88;

/// Breaks a text at spaces, indents each line, and makes its control characters visible.
pub(crate) fn wrap(text: &str, indent: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in text.split('\n').map(visible) {
        let mut line = indent.to_owned();
        for word in paragraph.split_inclusive(' ') {
            if line.len() + word.trim_end().len() > WIDTH && !line.trim().is_empty() {
                lines.push(std::mem::replace(&mut line, indent.to_owned()));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
