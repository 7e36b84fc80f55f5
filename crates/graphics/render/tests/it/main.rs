//! Text, objects and cells as pictures, through the crate's public API.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod cells;
mod index;
mod objects;
mod paper;
mod support;
mod text;
