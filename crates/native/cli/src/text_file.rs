//! Reading a file that is to become cells.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use inkgate_protocol::MAX_MESSAGE_BYTES;

/// The text of a regular file in UTF-8, or in UTF-16 with a byte-order mark.
pub(crate) fn read(path: &Path) -> Result<String> {
    // Asked before opening, since opening a named pipe waits for a writer.
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_MESSAGE_BYTES, "it is larger than {} MiB", MAX_MESSAGE_BYTES >> 20);
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "it is not valid {}; save it as UTF-8", encoding.name());
    Ok(text.into_owned())
}
