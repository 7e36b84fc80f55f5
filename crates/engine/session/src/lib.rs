//! A board's side of its link to the background: loading, saving and running calls.
//!
//! It does no I/O. Frames go in through [`Session::receive`] and come out of
//! [`Session::take_outbox`], so tests can drop, repeat and refuse any of them.

mod calls;
mod export;
mod file;
mod loading;
mod mail;
mod open;
mod other_pages;
mod page_match;
mod release;
mod saver;
mod session;
mod source;
mod status;
mod stopping;

pub use export::NotesFile;
pub use file::{FileProgress, FileStatus};
pub use inkgate_tools::ChartAnswer;
pub use other_pages::OtherPage;
pub use session::{Progress, Session};
pub use status::Status;
pub use stopping::{Handover, UnstoredWork};
