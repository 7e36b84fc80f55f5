//! The jobs, with the scripts' answers given by hand.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod act;
mod read;
