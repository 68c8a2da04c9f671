//! What a text looks like at a glance, before any format has parsed it.

/// The quotes of code, and those that a word processor makes of them.
pub const QUOTES: [char; 3] = ['"', '“', '”'];

/// The lines of a text, without their margins or the marks of a Markdown quote.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_margin = |c: char| c.is_whitespace() || c == '>';
    text.lines().map(move |line| line.trim_start_matches(is_margin).trim_end())
}

/// The last extension of a file's name, in lower case.
pub fn extension(name: &str) -> String {
    let base = crate::paths::split(name).1;
    base.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

pub fn is_json_name(name: &str) -> bool {
    matches!(&*extension(name), "json" | "jsonc")
}

/// Whether a trimmed line starts with a member of a JSON object, or is an empty document.
pub fn is_json_line(line: &str) -> bool {
    let member = line.trim_start_matches(['{', '[', ' ', '\t', '\r']).strip_prefix(QUOTES);
    let after_key = member.and_then(|rest| rest.split_once(QUOTES));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
        || matches!(line, "{}" | "[]")
}

pub fn is_yaml(text: &str) -> bool {
    let is_entry = |line: &&str| {
        line.trim_start_matches("- ").split_once(':').is_some_and(|(key, _)| is_name(key))
    };
    let filled = lines(text).filter(|line| !line.is_empty()).count();
    text.starts_with("#cloud-config")
        || (filled > 1 && lines(text).filter(is_entry).count() * 3 >= filled * 2)
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(is_name_character)
}

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// Whether a comment in a paste stands for something left out: `# ...`, `// other settings`.
pub fn is_omission(comment: &str) -> bool {
    let words = comment.trim_matches(|c: char| c.is_whitespace() || "#/*[]()<>".contains(c));
    let starts =
        |start: &&str| words.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    ["...", "…", "omitted", "rest of the ", "other properties", "other settings", "other config"]
        .iter()
        .any(starts)
        || ["...", "…", "omitted", "for brevity"].iter().any(|end| words.ends_with(end))
        || words == "snip"
}
