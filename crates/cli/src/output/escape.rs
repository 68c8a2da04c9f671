//! Keeps text from the input from acting on a terminal or on a pipeline that reads the log.

/// One line in which each control character is replaced by a visible one, so columns stay true.
pub(crate) fn visible(text: &str) -> String {
    text.chars().map(|c| if is_hazard(c) { picture(c) } else { c }).collect()
}

/// Disarms the commands of GitHub Actions and Azure Pipelines with characters that look alike.
/// `::` is a command at the start of a line, `##[` and `##vso[` anywhere in it.
pub(crate) fn inert(text: &str) -> String {
    let disarm = |line: &str| {
        // Three colons and a space introduce another file in annotated source.
        let start = line.trim_start();
        let is_command = start.starts_with("::") && !start.starts_with("::: ");
        if is_command { line.replacen("::", "\u{2236}:", 1) } else { line.to_owned() }
    };
    without_hash_commands(text, "\u{266f}").split_inclusive('\n').map(disarm).collect()
}

/// The same JSON value, spelt so that it is safe to print. No line of JSON starts with `::`.
pub(crate) fn inert_json(json: &str) -> String {
    let mut spelt = String::with_capacity(json.len());
    for c in without_hash_commands(json, "\\u0023").chars() {
        if c != '\n' && is_hazard(c) {
            spelt += &format!("\\u{:04x}", u32::from(c));
        } else {
            spelt.push(c);
        }
    }
    spelt
}

/// Puts `stand_in` for the second `#` of each `##[` and `##vso[`.
fn without_hash_commands(text: &str, stand_in: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for (at, _) in text.match_indices('#') {
        let rest = &text[at + 1..];
        let is_vso = rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("vso["));
        if text[..at].ends_with('#') && (is_vso || rest.starts_with('[')) {
            result.extend([&text[copied..at], stand_in]);
            copied = at + 1;
        }
    }
    result + &text[copied..]
}

/// Control characters, line separators, and the marks that reorder text on the screen.
fn is_hazard(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn picture(c: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    let picture = char::from_u32(CONTROL_PICTURES + u32::from(c)).filter(|_| c < ' ');
    picture.unwrap_or(char::REPLACEMENT_CHARACTER)
}
