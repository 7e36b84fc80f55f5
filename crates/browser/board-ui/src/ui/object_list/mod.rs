//! The list of the page's objects in their groups, front first. Only the rows in view exist.

mod list;
mod panel;
mod row;

pub(super) use panel::{NAME, SHORTCUT, open_or_close, panel, toggle};
