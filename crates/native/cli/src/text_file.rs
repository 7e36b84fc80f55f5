//! Reading a file that is to become cells, or to be uploaded.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use inkgate_protocol::MAX_MESSAGE_BYTES;

/// The text of a regular file in UTF-8, or in UTF-16 with a byte-order mark.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, MAX_MESSAGE_BYTES)?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "it is not valid {}; save it as UTF-8", encoding.name());
    Ok(text.into_owned())
}

/// A regular file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    // Asked before opening, since opening a named pipe waits for a writer.
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "it is larger than {} MiB", limit >> 20);
    Ok(bytes)
}
