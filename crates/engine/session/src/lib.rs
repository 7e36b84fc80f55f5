//! A board's side of its link to the background: loading, saving and running calls.
//!
//! It does no I/O. Frames go in through [`Session::receive`] and come out of
//! [`Session::take_outbox`], so tests can drop, repeat and refuse any of them.

mod calls;
mod file;
mod loading;
mod mail;
mod open;
mod page_match;
mod release;
mod saver;
mod session;
mod source;
mod status;
mod stopping;

pub use file::{FileProgress, FileStatus};
pub use session::{Progress, Session};
pub use status::Status;
pub use stopping::{Handover, UnstoredWork};
