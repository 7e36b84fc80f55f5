//! Text that the bundled faces lack: Chinese, Japanese, colour emoji and other scripts.

use smol_str::SmolStr;
use tiny_skia::{ColorU8, Pixmap};

use crate::{Face, Rgba};

/// A stretch of text in one direction that is shaped as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snippet {
    /// The characters, in logical order.
    pub text: SmolStr,
    /// The face of the text around it, to be matched as nearly as possible.
    pub face: Face,
    /// Whether it reads from right to left.
    pub right_to_left: bool,
}

/// A picture of a [`Snippet`].
#[derive(Debug)]
pub struct Sprite {
    /// The pixels.
    pub pixmap: Pixmap,
    /// The pixel at the left end of the baseline.
    pub origin: (i32, i32),
}

impl Sprite {
    /// A blank sprite with room for text `advance` ems wide at `size` pixels to the em, and for
    /// the marks that some scripts stack above and below it.
    pub fn blank(advance: f32, size: f32) -> Option<Self> {
        let pixels = |ems: f32| (ems * size).ceil() as u32;
        let pixmap = Pixmap::new(pixels(advance + 0.5), pixels(1.9))?;
        Some(Self { pixmap, origin: (pixels(0.25) as i32, pixels(1.3) as i32) })
    }

    /// Takes its pixels from RGBA bytes with straight alpha.
    pub fn set_straight_pixels(&mut self, bytes: &[u8]) {
        for (pixel, &[red, green, blue, alpha]) in
            self.pixmap.pixels_mut().iter_mut().zip(bytes.as_chunks().0)
        {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
    }
}

/// The fonts of the browser or the system. Answers are cached, so no call need be quick.
pub trait Fallback {
    /// The width of the snippet, in ems.
    fn advance(&self, snippet: &Snippet) -> f32;

    /// Draws the snippet into the sprite, at `size` pixels to the em.
    fn draw(&self, snippet: &Snippet, size: f32, color: Rgba, sprite: &mut Sprite);

    /// The byte offsets between the words of a paragraph that has Thai, Lao, Khmer or Burmese in
    /// it, in rising order. With none, those scripts break only where a line is full.
    fn word_boundaries(&self, _paragraph: &str) -> Vec<usize> {
        Vec::new()
    }
}

/// Gives each character its usual room and draws a frame in it. For tests, whose results must
/// not depend on the fonts of the machine.
#[cfg(feature = "bundled")]
#[derive(Debug)]
pub struct Placeholders;

#[cfg(feature = "bundled")]
impl Fallback for Placeholders {
    fn advance(&self, snippet: &Snippet) -> f32 {
        unicode_width::UnicodeWidthStr::width(snippet.text.as_str()) as f32 / 2.0
    }

    fn draw(&self, snippet: &Snippet, size: f32, color: Rgba, sprite: &mut Sprite) {
        let (x, y) = (sprite.origin.0 as f32, sprite.origin.1 as f32);
        let right = x + (self.advance(snippet) - 0.1) * size;
        if let Some(frame) = tiny_skia::Rect::from_ltrb(x + 0.1 * size, y - 0.8 * size, right, y) {
            let stroke = tiny_skia::Stroke { width: size / 12.0, ..Default::default() };
            let path = tiny_skia::PathBuilder::from_rect(frame);
            let paint = crate::raster::paint(color);
            sprite.pixmap.stroke_path(&path, &paint, &stroke, Default::default(), None);
        }
    }
}
