//! What a marker records of its page, without I/O.
//!
//! A board puts each [`Step`] to `extension/page/evidence.js`. The answers are the page's own data,
//! so they are cut to size here before they become [`Evidence`](inkgate_document::Evidence).

mod aim;
mod hidden;
mod source;
mod step;

pub use aim::Aim;
pub use hidden::{HiddenParts, Shareable};
pub use source::{Site, locate};
pub use step::{Address, Excerpt, Step};
