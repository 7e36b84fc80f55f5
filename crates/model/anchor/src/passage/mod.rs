//! Marks on a stretch of an element's text.
//!
//! The element is found again like any other. The page then sends its text, this module finds the
//! words in that, and the page measures their lines.

mod cover;
mod excerpt;
mod fit;
mod locate;
mod tracking;

pub use cover::Cover;
pub use excerpt::{Excerpt, Run};
pub use fit::stays_with_words;
pub(crate) use fit::{carry, fit_back};
pub(crate) use tracking::{Lines, PassageState, PassageStates, Passages};
pub use tracking::{PassageReport, PassageWatch};
