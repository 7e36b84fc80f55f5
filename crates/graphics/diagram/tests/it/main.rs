//! Diagrams as their authors meet them: text in, and a picture that can be checked out.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod geometry;
mod layout;
mod notation;
mod reading;
mod statements;
mod support;
mod updates;
