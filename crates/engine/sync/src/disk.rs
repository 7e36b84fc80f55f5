//! What an open file needs of the computer.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// Which file a project's id stands for. It outlasts the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// With every link resolved.
    pub path: PathBuf,
    /// What the board shows until the file has content for the first time.
    pub start: Option<Start>,
    /// The id of the last write that was made.
    pub last_write: Option<SmolStr>,
}

/// What a file that is yet to be made starts as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// An empty board.
    Blank,
    /// An import of this other file, which is never written.
    Import(PathBuf),
}

/// Files, and one project's record and claim.
pub trait Disk {
    /// The record, if there is one.
    fn record(&mut self) -> Option<Record>;
    /// Replaces the record.
    fn keep(&mut self, record: &Record) -> io::Result<()>;
    /// Whether nothing is at `path`, and no board is saved to it.
    fn is_free(&mut self, path: &Path) -> bool;
    /// Claims `path` in place of any other file. False if another board has it.
    fn claim(&mut self, path: &Path) -> io::Result<bool>;
    /// Gives the claim up.
    fn release(&mut self);
    /// `None` if there is no such file.
    fn read(&mut self, path: &Path) -> io::Result<Option<Vec<u8>>>;
    /// Writes a file whole, and durably. False if it does not have the `expected` content.
    fn write(&mut self, path: &Path, bytes: &[u8], expected: Option<&[u8]>) -> io::Result<bool>;
}
