//! Exporting every project to one file, and restoring them from it.
//!
//! The board only carries journals between the store and the file worker, one project at a time.

mod export;
mod report;
mod restore;

pub(crate) use export::export_all;
pub(super) use restore::restore;
pub(crate) use restore::{choose_to_restore, restore_copies};
