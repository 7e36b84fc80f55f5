//! The rules by which projects are stored. It never reads what a journal says.
//!
//! Each [`Job`] runs in one [`Transaction`]: IndexedDB's in the browser, and a [`MemoryDatabase`]'s
//! for private windows.

mod address;
mod database;
mod job;
mod memory;
mod reading;
mod save;

pub use address::without_route;
pub use database::{Record, SaveKey, Transaction, Write};
pub use job::{Change, Job, JobResult};
pub use memory::MemoryDatabase;
pub use reading::Excerpt;
pub use save::Save;
