//! Projects, edits and files, through the crate's public API.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod copies;
mod edits;
mod files;
mod geometry;
mod groups;
mod merges;
mod support;
mod tables;
mod zones;
