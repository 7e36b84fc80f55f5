//! Fonts, shaping and line breaking.

mod face;
mod fallback;
mod fonts;
mod line;
mod spans;
mod subset;
mod wrap;

pub(crate) use face::SLANT;
pub use face::{DamagedFont, Face, FontBytes};
#[cfg(feature = "bundled")]
pub use fallback::Placeholders;
pub use fallback::{Fallback, Snippet, Sprite};
pub use fonts::Fonts;
pub use line::is_right_to_left;
pub(crate) use spans::Spanned;
pub(crate) use subset::Letters;
