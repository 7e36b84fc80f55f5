//! Ties marks to a web page's elements, and keeps them there.
//!
//! A script in the page measures and describes elements. This crate decides which one a mark
//! means, whether one is still the same, and where the mark then goes. It knows no browser.

mod address;
mod context;
mod element;
mod link;
mod matching;
mod migration;
mod notes;
mod overlay;
mod part;
mod passage;
mod pin;
mod target;
mod text;
mod tracker;
mod web_page;

pub use address::{item_query, without_secrets};
pub use context::{Context, RowContext};
pub use element::Element;
pub use link::{FromSurface, KeyPress, PageQuestion, PageReport, Site, ToSurface, Viewport, Watch};
pub use matching::{Certainty, Match, best_match};
pub use migration::remove_drift;
pub use notes::{NotePicture, Notes, recorded_page};
pub use overlay::Overlay;
pub use part::{PartSighting, Whereabouts};
pub use passage::{Cover, Excerpt, PassageReport, PassageWatch, Run, stays_with_words};
pub use pin::is_on_its_edge;
pub use target::Target;
pub use tracker::{Candidate, Placing, Sightings, Tracker};
pub use web_page::{PageSummary, PageText, WebPage, path_hash};
