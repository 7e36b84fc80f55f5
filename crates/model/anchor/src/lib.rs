//! Ties marks to a web page's elements, and keeps them there.
//!
//! A script in the page measures and describes elements. This crate decides which one a mark
//! means, whether one is still the same, and where the mark then goes. It knows no browser.

mod element;
mod link;
mod migration;
mod notes;
mod overlay;
mod target;
mod tracker;

pub use element::{Element, asks_for_a_value};
pub use link::{FromSurface, KeyPress, PageQuestion, PageReport, ToSurface, Viewport, Watch};
pub use migration::remove_drift;
pub use notes::notes;
pub use overlay::Overlay;
pub use target::Target;
pub use tracker::{Candidate, Tracker};
