//! The host's end of a file that is open in a board: what to tell the board, and when to write.
//!
//! It does no I/O of its own, and merges nothing. It writes only over the content that the board
//! has been told of, and the board does the rest.

mod content;
mod disk;
mod open_file;

pub use content::{Content, LineEnds, file_name, import, project_file_names, read};
pub use disk::{Disk, Record, Start};
pub use open_file::OpenFile;
