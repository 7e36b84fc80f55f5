//! Objects and cells to marks.

mod bidi;
mod boxes;
mod cells;
mod connector;
mod head;
mod marker;
mod object;
mod ribbon;
mod spans;
mod table;

use inkgate_color::Color;
use inkgate_document::{Asset, AssetId, Image, Reference};
use kurbo::{Affine, Rect};

pub(crate) use cells::reach;
pub use object::ink_bounds;

use crate::mark::fade;
use crate::paper::ShadedSurface;
use crate::{Figure, Fonts, Mark, Paper, Rgba, Surface, View};

/// Finds the picture that an image shows.
pub type Assets<'a> = &'a dyn Fn(&AssetId) -> Option<&'a Asset>;

/// Letters under this many pixels cannot be read, and a bar gives the same impression.
const LEGIBLE_SIZE: f64 = 3.0;

/// Turns objects and cells into marks on a surface.
pub struct Painter<'a, 'assets> {
    surface: ShadedSurface<'a>,
    fonts: &'a Fonts,
    assets: Assets<'assets>,
    view: View,
    simplifies: bool,
}

impl<'a, 'assets> Painter<'a, 'assets> {
    /// A painter for a surface of pixels, which simplifies what is too small to make out.
    pub fn new(
        surface: &'a mut dyn Surface,
        fonts: &'a Fonts,
        assets: Assets<'assets>,
        view: View,
    ) -> Self {
        Self { surface: ShadedSurface::new(surface), fonts, assets, view, simplifies: true }
    }

    /// Shades its colours for this paper.
    #[must_use]
    pub fn on(mut self, paper: Paper) -> Self {
        self.surface.paper = paper;
        self
    }

    /// Keeps every detail, for a picture that can be enlarged later.
    pub(crate) fn in_full_detail(self) -> Self {
        Self { simplifies: false, ..self }
    }

    /// Paints a reference image.
    pub fn reference(&mut self, reference: &Reference) {
        self.image(self.view.page_to_surface(), &reference.image, reference.opacity);
    }

    fn image(&mut self, transform: Affine, image: &Image, opacity: f64) {
        let frame = image.frame();
        let mark = match (self.assets)(&image.asset) {
            Some(asset) => Mark::Image { asset, frame, opacity },
            None => {
                let fill = Some(fade(Color::INK.rgba(), 0.1 * opacity));
                Mark::Shape { figure: Figure::Rect(frame, 0.0), fill, stroke: None }
            }
        };
        self.surface.draw(transform, &mark);
    }

    fn block(&mut self, rect: Rect, color: Rgba) {
        self.surface.draw(Affine::IDENTITY, &Mark::Block(rect, color));
    }

    /// Whether a length on the surface is under `pixels`, and so may be simplified.
    fn is_under(&self, length: f64, pixels: f64) -> bool {
        self.simplifies && length < pixels
    }
}
