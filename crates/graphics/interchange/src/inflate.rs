//! Decompressing the parts of a file, within one limit for all of them.

use std::io::Read;

use crate::ImportError;

/// What the compressed parts of one file may hold together, in bytes.
pub(crate) const MAX_INFLATED_BYTES: usize = 100_000_000;

/// What a file's compressed parts may still hold.
pub(crate) struct Inflater {
    left: usize,
}

impl Inflater {
    pub(crate) fn new() -> Self {
        Self { left: MAX_INFLATED_BYTES }
    }

    /// All that `decoder` gives, or `None` if its data is damaged.
    pub(crate) fn read(&mut self, decoder: impl Read) -> Result<Option<Vec<u8>>, ImportError> {
        let mut bytes = Vec::new();
        let outcome = decoder.take(self.left as u64 + 1).read_to_end(&mut bytes);
        self.left = self.left.checked_sub(bytes.len()).ok_or(ImportError::InflatesTooFar)?;
        Ok(outcome.ok().map(|_| bytes))
    }
}
