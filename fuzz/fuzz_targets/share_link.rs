//! Any bytes as a share link, and as the content of one. What is read can be shared again.
#![cfg_attr(fuzzing, no_main)]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{examples, file, seed};
use vmsslint_web::store::{LINK_PREFIX, decode_link, encode_link};
use vmsslint_web::workspace::Workspace;

/// Links, and what they unpack to.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let both = |text: String| {
        let link = encode_link(&Workspace::borrow(&[file(&text)], &[])).ok()?;
        let compressed = URL_SAFE_NO_PAD.decode(link.split_once('.')?.1).ok()?;
        Some([link.into_bytes(), decompress_to_vec_zlib(&compressed).ok()?])
    };
    examples("").step_by(20).filter_map(both).flatten()
}

fn check(link: &str) {
    let Ok(workspace) = decode_link(link) else { return };
    let Ok(again) = encode_link(&workspace) else { return };
    let read = decode_link(&again).expect("a link that was just made is read");
    let files = |workspace: &Workspace| workspace.after.files();
    assert_eq!((files(&read), &read.choices), (files(&workspace), &workspace.choices));
}

libfuzzer_sys::fuzz_target!(init: seed("share_link", seeds()), |bytes: &[u8]| {
    check(&String::from_utf8_lossy(bytes));
    // No mutation of a link gets past its checksum, so the bytes are also packed into one.
    check(&format!("{LINK_PREFIX}1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 0))));
});
