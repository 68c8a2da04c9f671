//! Refuses text that would take too much memory. That depends on how dense it is, not how long.

use vmsslint_api::Format;
use vmsslint_source::{FileId, Sources, looks};

use super::Refusal;

/// The most tokens of code. Data may have more, as less is kept of it.
const MOST_TOKENS: usize = 1_000_000;
const MOST_TOKENS_OF_DATA: usize = 2_500_000;

pub(super) fn admit(sources: &Sources, files: &[(FileId, Format)]) -> Result<(), Refusal> {
    let text = |id| &sources.file(id).text;
    if files.iter().map(|&(id, _)| text(id).len()).sum::<usize>() <= MOST_TOKENS {
        return Ok(());
    }
    let share = |&(id, format): &(FileId, Format)| {
        let is_data = format == Format::Other || looks::is_json_name(format.file_name());
        tokens(text(id)) as f64 / (if is_data { MOST_TOKENS_OF_DATA } else { MOST_TOKENS }) as f64
    };
    if files.iter().map(share).sum::<f64>() <= 1.0 {
        return Ok(());
    }
    let largest = files.iter().map(|&(id, _)| sources.file(id)).max_by_key(|file| file.text.len());
    Err(format!(
        "The input is larger than the limit of 1 million words and signs in code, or 2.5 million \
         in data. Its largest file is {}. Check a smaller part at a time.",
        crate::field::quoted(largest.map_or("", |file| &file.name))
    ))
}

/// Counts words, and signs other than quotes and closing brackets.
fn tokens(text: &str) -> usize {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let starts = |(before, byte): &(u8, u8)| match is_in_word(*byte) {
        true => !is_in_word(*before),
        false => !byte.is_ascii_whitespace() && !b"\")]}".contains(byte),
    };
    std::iter::once(b' ').chain(text.bytes()).zip(text.bytes()).filter(starts).count()
}
