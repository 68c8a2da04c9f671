//! The algorithms that the page's first result can do without, as a WebAssembly module apart.

use imara_diff::{Algorithm, Diff, InternedInput};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

/// In the zlib format, at a level from 0 to 9.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn compress(bytes: &[u8], level: u8) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, level)
}

/// Four numbers for each run of changed lines: its start and end in the old text, and in the new.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn hunks(old: &str, new: &str) -> Vec<u32> {
    let input = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let bounds =
        |it: imara_diff::Hunk| [it.before.start, it.before.end, it.after.start, it.after.end];
    diff.hunks().flat_map(bounds).collect()
}
