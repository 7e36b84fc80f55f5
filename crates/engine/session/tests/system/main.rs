//! The real hub, real sessions and the real store rules, joined by queues that tests control.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod consent;
mod copies;
mod damage;
mod files;
mod host;
mod large;
mod live_views;
mod notes;
mod person;
mod private;
mod random;
mod routes;
mod stopping;
mod switching;
mod system;
