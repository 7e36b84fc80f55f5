//! What a line of a backup says of its project before the project's content.

use super::format::peek;

/// The fields at the start of a line, which are quick to read however large the project is.
#[derive(Debug, PartialEq, Eq)]
pub struct BackupHead {
    /// The project's name.
    pub name: String,
    /// The page that it belongs to.
    pub address: Option<String>,
    /// When it was last changed, in milliseconds since 1970, if that is known.
    pub changed_at: Option<u64>,
}

impl BackupHead {
    /// Room for a long address and a long name.
    pub const BYTES: usize = 1 << 16;

    /// Reads the first [`BackupHead::BYTES`] of a line. `None` if they are damaged.
    pub fn of(start: &[u8]) -> Option<Self> {
        let start = start.utf8_chunks().next()?.valid();
        Some(Self {
            name: peek(start, "name")?,
            address: peek(start, "address")?,
            changed_at: peek(start, "changedAt")?,
        })
    }
}
