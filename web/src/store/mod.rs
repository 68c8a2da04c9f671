//! Share links and drafts: workspaces as a line of text.
//!
//! Both are `VERSION.DATA`. In version 1 the data is the types of `v1` in the postcard format,
//! compressed with zlib, whose checksum shows damage, and written in URL-safe base64.

mod v1;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use vmsslint_api::Request;

use crate::workspace::{Session, Workspace};

/// What the fragment of a share link starts with.
pub const LINK_PREFIX: &str = "#share=";

/// The longest fragment, in characters. Longer addresses do not survive every browser.
pub const LINK_LIMIT: usize = 64_000;

/// The most that a link may unpack to, in bytes.
const LINK_CONTENT_LIMIT: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreError {
    Damaged,
    TooLarge,
    /// A later release wrote it.
    Newer,
}

/// The fragment of a link to what is in view.
pub fn encode_link(workspace: &Workspace) -> Result<String, StoreError> {
    let mut shared = Workspace { borrowed: true, ..workspace.clone() };
    shared.drop_unseen();
    let fragment = [LINK_PREFIX, &pack(&[&shared], 9, LINK_CONTENT_LIMIT)?].concat();
    if fragment.len() > LINK_LIMIT { Err(StoreError::TooLarge) } else { Ok(fragment) }
}

pub fn decode_link(fragment: &str) -> Result<Workspace, StoreError> {
    if fragment.len() > LINK_LIMIT {
        return Err(StoreError::TooLarge);
    }
    let packed = fragment.strip_prefix(LINK_PREFIX).ok_or(StoreError::Damaged)?;
    Ok(unpack(packed, LINK_CONTENT_LIMIT)?.current)
}

/// A draft is saved often, so it is compressed for speed.
pub fn encode_draft(session: &Session) -> Result<String, StoreError> {
    pack(&session.workspaces().collect::<Vec<_>>(), 1, Request::LIMIT)
}

pub fn decode_draft(draft: &str) -> Result<Session, StoreError> {
    unpack(draft, Request::LIMIT)
}

fn pack(workspaces: &[&Workspace], level: u8, limit: usize) -> Result<String, StoreError> {
    let bytes = v1::write(workspaces).filter(|bytes| bytes.len() <= limit);
    let bytes = bytes.ok_or(StoreError::TooLarge)?;
    Ok(format!("1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&bytes, level))))
}

fn unpack(packed: &str, limit: usize) -> Result<Session, StoreError> {
    let (version, data) = packed.split_once('.').ok_or(StoreError::Damaged)?;
    match version.parse::<u32>() {
        Ok(1) => {}
        Ok(2..) => return Err(StoreError::Newer),
        _ => return Err(StoreError::Damaged),
    }
    let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| StoreError::Damaged)?;
    let bytes = decompress_to_vec_zlib_with_limit(&compressed, limit).map_err(|error| {
        let is_too_large = error.status == TINFLStatus::HasMoreOutput;
        if is_too_large { StoreError::TooLarge } else { StoreError::Damaged }
    })?;
    let mut shelf = v1::read(&bytes)?;
    let current = shelf.pop().ok_or(StoreError::Damaged)?;
    Ok(Session { current, shelf })
}

#[cfg(test)]
mod tests;
