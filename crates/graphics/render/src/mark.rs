//! The display list: the few kinds of mark that every picture is made of.

use inkgate_document::{Align, Asset};
use kurbo::{Affine, BezPath, Ellipse, Point, Rect, Shape};

use crate::Face;

/// An sRGB colour with straight alpha.
pub type Rgba = [u8; 4];

/// What marks are drawn on, each over those before it.
pub trait Surface {
    /// Draws a mark. `transform` takes it to the surface's pixels, and never stretches or skews.
    fn draw(&mut self, transform: Affine, mark: &Mark<'_>);
}

/// One entry of the display list.
#[derive(Clone, Copy, Debug)]
pub enum Mark<'a> {
    /// A figure, filled and then stroked.
    Shape {
        /// Its outline.
        figure: Figure<'a>,
        /// The colour inside.
        fill: Option<Rgba>,
        /// The line around it.
        stroke: Option<Stroke>,
    },
    /// A plain upright box, already in the surface's pixels: its transform is the identity.
    Block(Rect, Rgba),
    /// One line of text.
    Text(Lettering<'a>),
    /// A picture, stretched to a box.
    Image {
        /// The picture.
        asset: &'a Asset,
        /// The box.
        frame: Rect,
        /// From 0 to 1.
        opacity: f64,
    },
}

/// An outline. Surfaces draw the first two faster than they could as paths.
#[derive(Clone, Copy, Debug)]
pub enum Figure<'a> {
    /// A box and the radius of its corners, which is at most half its shorter side.
    Rect(Rect, f64),
    /// The ellipse that fills a box.
    Ellipse(Rect),
    /// Lines and curves.
    Path {
        /// The path.
        path: &'a BezPath,
        /// Whether it is filled by the even-odd rule, and not the non-zero one.
        even_odd: bool,
    },
}

impl<'a> Figure<'a> {
    pub(crate) fn path(path: &'a BezPath) -> Self {
        Self::Path { path, even_odd: false }
    }

    /// The outline as a path whose curves stray from it by at most `tolerance`.
    pub fn to_path(self, tolerance: f64) -> BezPath {
        let mut path = match self {
            Self::Rect(frame, 0.0) => return frame.to_path(tolerance),
            Self::Path { path, .. } => return path.clone(),
            Self::Rect(frame, radius) => return frame.to_rounded_rect(radius).to_path(tolerance),
            Self::Ellipse(frame) => Ellipse::from_rect(frame).to_path(tolerance),
        };
        path.close_path();
        path
    }
}

/// A line along an outline. Its ends and corners are round.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// Its colour.
    pub color: Rgba,
    /// Its width.
    pub width: f64,
    /// The lengths of a dash and of the gap after it.
    pub dash: Option<[f64; 2]>,
}

/// One line of text, with no control characters.
#[derive(Clone, Copy, Debug)]
pub struct Lettering<'a> {
    /// The characters.
    pub text: &'a str,
    /// The face.
    pub face: Face,
    /// Whether it leans.
    pub italic: bool,
    /// The font size.
    pub size: f64,
    /// A point on its baseline.
    pub anchor: Point,
    /// Whether its left end, its middle or its right end is at `anchor`.
    pub align: Align,
    /// Its colour.
    pub color: Rgba,
}

/// `color`, made `opacity` times as opaque.
pub(crate) fn fade([red, green, blue, alpha]: Rgba, opacity: f64) -> Rgba {
    [red, green, blue, (f64::from(alpha) * opacity + 0.5) as u8]
}

/// How many times larger a transform makes things.
pub fn magnification(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}
