//! The `canvas_*` tools: cells, pages, and undoing one's own edits.

mod manage;
mod read;
mod rectangle;
mod search;
mod undo;
mod write;
