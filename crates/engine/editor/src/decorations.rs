//! What the editor draws over the artwork.

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape};

use crate::Camera;

const TOLERANCE: f64 = 0.1;

/// A kind of decoration. The interface gives each its look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Words that a search has found.
    Found,
    /// Those that it is at.
    Current,
    /// Around what a proposal would add.
    Added,
    /// Around what a proposal would change.
    Changed,
    /// Around what a proposal would remove.
    Removed,
    /// The shape that a connector's end will be bound to.
    Target,
    /// The eraser's way.
    Trail,
    /// The rectangle that is being dragged out to select.
    Marquee,
    /// Around a selected object.
    Outline,
    /// Around a selected object that is locked or hidden, or around several objects.
    Enclosure,
    /// A line along which things have snapped.
    Guide,
    /// Where a drag adds a bend.
    Midpoint,
    /// Where a drag resizes, turns, or moves a point.
    Handle,
    /// The cell where typing goes.
    Caret,
}

impl Ink {
    /// All of them, from the back to the front.
    pub const ALL: [Self; 14] = [
        Self::Found,
        Self::Current,
        Self::Added,
        Self::Changed,
        Self::Removed,
        Self::Target,
        Self::Trail,
        Self::Marquee,
        Self::Outline,
        Self::Enclosure,
        Self::Guide,
        Self::Midpoint,
        Self::Handle,
        Self::Caret,
    ];
}

/// One path for each [`Ink`], in the viewport.
#[derive(Clone, Debug, PartialEq)]
pub struct Decorations {
    to_viewport: Affine,
    paths: [BezPath; Ink::ALL.len()],
}

impl Decorations {
    pub(crate) fn new(camera: &Camera) -> Self {
        Self { to_viewport: camera.transform().into(), paths: Default::default() }
    }

    /// All that is drawn in this ink.
    pub fn path(&self, ink: Ink) -> &BezPath {
        &self.paths[ink as usize]
    }

    /// Adds a shape that lies on the page.
    pub(crate) fn draw(&mut self, ink: Ink, shape: &impl Shape) {
        let elements = shape.path_elements(TOLERANCE).map(|element| self.to_viewport * element);
        self.paths[ink as usize].extend(elements);
    }

    /// Adds a round handle on a point of the page. Its size does not follow the zoom.
    pub(crate) fn knob(&mut self, ink: Ink, at: Point) {
        let knob = Circle::new(self.to_viewport * at, 4.5);
        self.paths[ink as usize].extend(knob.path_elements(TOLERANCE));
    }

    /// Adds a plus, a tilde or a minus over a corner of a proposal's box, so that colour is not
    /// all that tells them apart.
    pub(crate) fn sign(&mut self, ink: Ink, at: Point) {
        let strokes = match ink {
            Ink::Added => "M-12 -9h10M-7 -14v10",
            Ink::Changed => "M-13 -7q3 -6 6 -1.5t6 -1.5",
            Ink::Removed => "M-12 -7h10",
            _ => return,
        };
        let at = self.to_viewport * at;
        let strokes = BezPath::from_svg(strokes).unwrap_or_default();
        self.paths[ink as usize].extend(Affine::translate(at.to_vec2()) * strokes);
    }

    /// Adds a square handle, turned by `angle`.
    pub(crate) fn grip(&mut self, at: Point, angle: f64) {
        let place = Affine::translate((self.to_viewport * at).to_vec2()).pre_rotate(angle);
        let square = Rect::new(-4.0, -4.0, 4.0, 4.0).to_rounded_rect(2.0);
        self.paths[Ink::Handle as usize].extend(place * square.to_path(TOLERANCE));
    }
}
