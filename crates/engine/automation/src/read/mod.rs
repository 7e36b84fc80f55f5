//! `page_read`, and the words for what a step changed.

mod block;
mod changes;
mod cursor;
mod find;
mod job;
mod markdown;
mod unmark;

pub use changes::{RawChanges, describe_changes};
pub(crate) use job::ReadJob;
pub use job::{Batch, ReadAnswer};
pub(crate) use unmark::spellings;
