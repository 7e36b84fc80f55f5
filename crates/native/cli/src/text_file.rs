//! Reading a file that is to become cells, or to be uploaded.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use inkgate_protocol::MAX_MESSAGE_BYTES;

use crate::disk;

/// The text of a regular file in UTF-8, or in UTF-16 with a byte-order mark.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, MAX_MESSAGE_BYTES)?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "it is not valid {}; save it as UTF-8", encoding.name());
    Ok(text.into_owned())
}

/// A regular file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    disk::read(path, limit)?.context("there is no such file")
}
