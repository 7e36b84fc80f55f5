//! Which part of a page is painted, and how large.
//!
//! Cells lie up to 2⁵³ columns out, where a float cannot tell neighbouring pixels apart. So places
//! are measured from an anchor cell near them.

use inkgate_cells::{CELL_HEIGHT, CELL_WIDTH, CellPoint, CellRect};
use kurbo::{Affine, Point, Rect, Size, TranslateScale, Vec2};

/// A rectangle of a page. One is made from a [`Rect`] in pixels or from a [`CellRect`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    anchor: CellPoint,
    rect: Rect,
}

impl Frame {
    /// Its box in the page's pixels.
    pub fn rect(self) -> Rect {
        self.rect + corner(self.anchor)
    }

    /// Its size in the page's pixels.
    pub fn size(self) -> Size {
        self.rect.size()
    }

    /// This frame with a margin on every side.
    #[must_use]
    pub fn padded(self, margin: f64) -> Self {
        Self { rect: self.rect.inflate(margin, margin), ..self }
    }

    /// The view that shows this frame, `scale` times as large, on a surface of `size` pixels.
    pub(crate) fn view(self, scale: f64, size: Size) -> View {
        let transform = TranslateScale::new(-scale * self.rect.origin().to_vec2(), scale);
        View { anchor: self.anchor, transform, clip: size.to_rect() }
    }

    /// The view that shows this frame at life size, in the page's own coordinates if it can. What
    /// stays where it is on the page then keeps its numbers when the frame changes.
    pub(crate) fn steady_view(self) -> View {
        /// Further out, a viewer's 32-bit floats lose the hundredths of a pixel.
        const NEAR: Rect = Rect::new(-1e5, -1e5, 1e5, 1e5);
        match self.rect() {
            clip if NEAR.contains_rect(clip) => View::new(TranslateScale::default(), clip),
            _ => self.view(1.0, self.size()),
        }
    }
}

impl From<Rect> for Frame {
    fn from(rect: Rect) -> Self {
        Self { anchor: CellPoint::default(), rect }
    }
}

impl From<CellRect> for Frame {
    fn from(cells: CellRect) -> Self {
        let size = corner(CellPoint::new(cells.width, cells.height)).to_size();
        Self { anchor: cells.origin(), rect: size.to_rect() }
    }
}

/// How a page lies on a surface.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The cell whose top left corner `transform` takes for the origin.
    pub anchor: CellPoint,
    /// From the page's pixels to the surface's.
    pub transform: TranslateScale,
    /// The part of the surface that is being painted. What lies outside it may be skipped.
    pub clip: Rect,
}

impl View {
    /// From the coordinates of objects to the surface's pixels.
    pub fn page_to_surface(&self) -> Affine {
        Affine::from(self.transform).pre_translate(-corner(self.anchor))
    }

    /// The pixels of the surface that some cells cover.
    pub fn cells_to_surface(&self, cells: CellRect) -> Rect {
        let place = |x: i64, y: i64| {
            let from_anchor = CellPoint::new(x - self.anchor.x, y - self.anchor.y);
            self.transform * corner(from_anchor).to_point()
        };
        Rect::from_points(place(cells.x, cells.y), place(cells.right(), cells.bottom()))
    }

    /// The pixels of the surface that a frame covers.
    pub fn frame_to_surface(&self, frame: Frame) -> Rect {
        let from_anchor =
            CellPoint::new(frame.anchor.x - self.anchor.x, frame.anchor.y - self.anchor.y);
        self.transform * (frame.rect + corner(from_anchor))
    }

    /// The part of the page, in the coordinates of objects, that can show in the clip.
    pub fn shown(&self) -> Rect {
        self.page_to_surface().inverse().transform_rect_bbox(self.clip.inflate(1.0, 1.0))
    }

    /// The view in which `transform` takes the page's pixels to the surface's.
    pub fn new(transform: TranslateScale, clip: Rect) -> Self {
        /// Anchors lie this many cells apart, so that panning rarely changes one.
        const SPACING: f64 = (1 << 24) as f64;
        let origin = transform.inverse() * Point::ZERO;
        let [x, y] = [origin.x / CELL_WIDTH, origin.y / CELL_HEIGHT]
            .map(|cells| ((cells / SPACING).round() * SPACING) as i64);
        let anchor = CellPoint::default().offset(x, y);
        Self { anchor, transform: transform * TranslateScale::translate(corner(anchor)), clip }
    }

    /// The cells that touch the clip.
    pub(crate) fn cells(&self) -> CellRect {
        let Rect { x0, y0, x1, y1 } = self.transform.inverse() * self.clip;
        let [first, last] = [Point::new(x0, y0), Point::new(x1, y1)].map(|point| {
            let (columns, rows) = (point.x / CELL_WIDTH, point.y / CELL_HEIGHT);
            self.anchor.offset(columns.floor() as i64, rows.floor() as i64)
        });
        CellRect::spanning(first, last)
    }
}

fn corner(cell: CellPoint) -> Vec2 {
    Vec2::new(cell.x as f64 * CELL_WIDTH, cell.y as f64 * CELL_HEIGHT)
}
