//! Every project in one file: a line of JSON for each, holding that project's own file.
//!
//! Each line stands alone, so a backup is written and read a project at a time, and a damaged line
//! costs only its own project.

mod format;
mod head;
mod reader;
mod restore;

pub use format::{BACKUP_EXTENSION, BackedUp, BackupError};
pub use head::BackupHead;
pub use reader::BackupReader;
pub use restore::{Candidate, Destination, Fingerprint, RestorePlan};
