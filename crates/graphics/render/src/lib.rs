//! Paints objects and cells.
//!
//! A [`Painter`] turns them into [`Mark`]s, the display list, and hands each to a [`Surface`].
//! Every decision about their look is the painter's, so the screen, PNG and SVG agree. A [`Scene`]
//! makes whole pictures, and knows only what it is given.

mod cache;
mod index;
mod mark;
mod note;
mod paint;
mod painting;
mod paper;
mod raster;
mod scene;
mod svg;
mod text;
mod view;

pub use index::{Index, Indexed, Stale};
pub use mark::{Figure, Lettering, Mark, Rgba, Stroke, Surface, magnification};
pub use note::note_picture;
pub use paint::{Assets, Painter, ink_bounds};
pub use painting::Painting;
pub use paper::{Paper, Usage, light_areas};
pub use raster::{ImageError, decode_image, encode_png};
pub use scene::{Picture, PictureOptions, Scene};
pub use svg::escape_xml;
#[cfg(feature = "bundled")]
pub use text::Placeholders;
pub use text::{DamagedFont, Face, Fallback, FontBytes, Fonts, Snippet, Sprite, is_right_to_left};
pub use view::{Frame, View};
