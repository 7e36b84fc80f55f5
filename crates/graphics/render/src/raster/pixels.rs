//! Blending straight into pixels, for marks so small or plain that setting up a general
//! rasteriser would cost more than drawing them.

use std::ops::Range;

use kurbo::Rect;
use tiny_skia::{ColorU8, Pixmap};

use crate::Rgba;

pub(super) type Pixel = [u8; 4];

/// A premultiplied colour, packed so that two channels scale in one multiplication.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink(u32);

impl Ink {
    pub(super) fn new([red, green, blue, alpha]: Rgba) -> Self {
        let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        Self::premultiplied([color.red(), color.green(), color.blue(), alpha])
    }

    pub(super) fn premultiplied(pixel: Pixel) -> Self {
        Self(u32::from_le_bytes(pixel))
    }

    /// This ink over a share of a pixel, from 0 to 1.
    pub(super) fn covering(self, share: f32) -> Self {
        self.scaled((share * 256.0 + 0.5) as u32)
    }

    /// This ink times `factor` / 256.
    pub(super) fn scaled(self, factor: u32) -> Self {
        const ALTERNATE: u32 = 0x00ff_00ff;
        let even = ((self.0 & ALTERNATE) * factor) >> 8;
        let odd = (self.0 >> 8 & ALTERNATE) * factor;
        Self(even & ALTERNATE | odd & !ALTERNATE)
    }

    pub(super) fn blend(self, pixel: &mut Pixel) {
        let below = Self::premultiplied(*pixel).scaled(256 - (self.0 >> 24));
        *pixel = (self.0 + below.0).to_le_bytes();
    }

    pub(super) fn blend_span(self, span: &mut [Pixel]) {
        match self.0 >> 24 {
            0 => {}
            255 => span.fill(self.0.to_le_bytes()),
            _ => span.iter_mut().for_each(|pixel| self.blend(pixel)),
        }
    }
}

/// The rows that `area` touches, cut to the columns that it touches, each with the column and
/// row of its first pixel.
pub(super) fn rows(
    pixmap: &mut Pixmap,
    area: Rect,
) -> impl Iterator<Item = (usize, usize, &mut [Pixel])> {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let touched = |from: f64, to: f64, limit: usize| -> Range<usize> {
        let end = (to.ceil() as usize).min(limit);
        (from as usize).min(end)..end
    };
    let (columns, rows) = (touched(area.x0, area.x1, width), touched(area.y0, area.y1, height));
    let pixels = &mut pixmap.data_mut().as_chunks_mut().0[rows.start * width..];
    rows.zip(pixels.chunks_exact_mut(width))
        .map(move |(y, row)| (columns.start, y, &mut row[columns.clone()]))
}

pub(super) fn fill_rect(pixmap: &mut Pixmap, rect: Rect, color: Rgba) {
    let share = |pixel: usize, from: f64, to: f64| {
        (to.min(pixel as f64 + 1.0) - from.max(pixel as f64)) as f32
    };
    let ink = Ink::new(color);
    for (x, y, row) in rows(pixmap, rect) {
        let ink = ink.covering(share(y, rect.y0, rect.y1));
        let Some((first, rest)) = row.split_first_mut() else { return };
        ink.covering(share(x, rect.x0, rect.x1)).blend(first);
        if let Some((last, middle)) = rest.split_last_mut() {
            ink.blend_span(middle);
            ink.covering(share(x + 1 + middle.len(), rect.x0, rect.x1)).blend(last);
        }
    }
}
