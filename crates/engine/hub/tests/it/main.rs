//! The hub in a simulated browser.
#![expect(clippy::unwrap_used, reason = "a helper that fails is a test that fails")]

mod always;
mod answers;
mod boards;
mod calls;
mod conversations;
mod fences;
mod gate;
mod model;
mod navigation;
mod page_tools;
mod policy;
mod reloads;
mod requests;
mod sidebars;
mod steps;
mod visits;
mod world;
