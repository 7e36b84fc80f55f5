//! The list of the page's notes, and of the other marks whose elements are missing.

mod answer;
mod list;
mod other_pages;
mod panel;
mod row;
mod tying;

pub(super) use panel::{NAME, SHORTCUT, open_or_close, panel, toggle};
pub(super) use tying::tying_prompt;
