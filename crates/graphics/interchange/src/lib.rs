//! Boards as files, other programs' files as projects, and pages as pictures and text.
//!
//! Nothing is dropped in silence: whatever a file or a page holds that cannot be carried over is
//! named in the result's notes.

mod backup;
mod board_file;
mod chart;
mod deck;
mod drawio;
mod embedded;
mod excalidraw;
mod export;
mod import;
mod inflate;
mod job;
mod nesting;
mod notes;
mod picture;
mod portable;
mod sketch;
mod svg;
mod thumbnail;
mod unshown;
mod unsupported;

pub use backup::{
    BACKUP_EXTENSION, BackedUp, BackupError, BackupHead, BackupReader, Candidate, Destination,
    Fingerprint, RestorePlan,
};
pub use board_file::{BoardFormat, CannotHold, WhyImported};
pub use chart::lay_out_chart;
pub use deck::import_deck;
pub use export::{Export, ExportError, ExportFormat, Exported};
pub use import::{
    ImportError, Imported, MAX_FILE_BYTES, Source, import, import_picture, import_with_charts,
    name_of_file,
};
pub use job::{ExportJob, FileJob, NextInBackup, Report};
pub use picture::read_picture;
pub use thumbnail::thumbnail;
