//! Secrets in text that is written in pieces, as in `"curl -u ${user}:…"` or a call of `concat`.
//! What gives such a secret away stands in an earlier piece.

use std::ops::Range;

use super::assignments::{Context, assigned};
use super::outline::Outline;
use super::{Found, commands, shapes};

/// Stands for an expression between two pieces. No search takes a shell's variable for a secret.
const COMPUTED: &str = "$x";

/// The parts of a file's pieces that are secret in the whole. `first` is the file's first literal.
pub(super) fn across_pieces(outline: &Outline<'_>, first: usize, text: &str) -> Vec<Found> {
    let mut literals: Vec<_> =
        outline.literals[first..].iter().filter(|it| outline.entries[it.entry].joins).collect();
    literals.sort_by_key(|literal| literal.entry);
    let wholes = literals.chunk_by(|a, b| a.entry == b.entry).filter(|pieces| pieces.len() > 1);
    wholes.flat_map(|pieces| search(text, pieces.iter().map(|it| it.range.clone()))).collect()
}

fn search(text: &str, pieces: impl Iterator<Item = Range<usize>>) -> Vec<Found> {
    let mut whole = String::new();
    // Each piece's place in the whole, and its offset in the file.
    let mut places: Vec<(Range<usize>, usize)> = Vec::new();
    for piece in pieces {
        if let Some((last, offset)) = places.last() {
            let Some(gap) = text.get(offset + last.len()..piece.start) else { continue };
            if gap.contains(char::is_alphanumeric) {
                whole.push_str(COMPUTED);
            }
        }
        places.push((whole.len()..whole.len() + piece.len(), piece.start));
        whole.push_str(&text[piece]);
    }
    let secrets = (shapes::unmistakable(&whole).into_iter())
        .chain(commands::arguments(&whole))
        .chain(assigned(&whole, Context::Text));
    let mut found = Vec::new();
    for (secret, what) in secrets {
        let rest = &places[places.partition_point(|(place, _)| place.end <= secret.start)..];
        // A value that starts with an expression is computed.
        if rest.first().is_some_and(|(place, _)| place.contains(&secret.start)) {
            for (place, offset) in rest.iter().take_while(|(place, _)| place.start < secret.end) {
                let in_file = |at: usize| offset + at.clamp(place.start, place.end) - place.start;
                found.push((in_file(secret.start)..in_file(secret.end), what.clone()));
            }
        }
    }
    found
}
