//! Which part of the window a marker's picture shows.

use inkgate_document::Area;
use kurbo::{Point, Rect, Size};
use serde::Deserialize;

use crate::{Address, Excerpt};

const MARGIN: f64 = 60.0;
const SMALLEST: Size = Size::new(400.0, 220.0);
const LARGEST: Size = Size::new(1_000.0, 640.0);
/// How far an element moves when it loses the pointer, as a card that `:hover` lifts does.
const SLACK: f64 = 8.0;

/// Where a marker and its element are in the document, as a picture begins.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PictureAim"))]
pub struct Aim {
    address: Address,
    /// The element's box. On the bare background it is the marker's spot.
    pub element: Area,
    /// As much of that as its panels show.
    shown: Area,
    spot: (f64, f64),
}

impl Aim {
    /// Whether the page is still where it was when it gave these answers.
    pub fn is_as_at(&self, address: &Address, excerpt: Option<&Excerpt>) -> bool {
        let moved = |then: Area| then.rect().center().distance(self.element.rect().center());
        (&self.address.url, self.address.view) == (&address.url, address.view)
            && excerpt.is_none_or(|it| moved(it.element) <= SLACK)
    }

    /// The element with a margin, or the part of a large one that is around the marker. `None` if
    /// nothing of it is in the window.
    pub fn crop(&self) -> Option<Area> {
        let (view, shown) = (self.address.view.rect(), self.shown.rect());
        let is_cut_off = shown.is_zero_area() && !self.element.rect().is_zero_area();
        if is_cut_off || !shown.overlaps(view) {
            return None;
        }
        let wanted = shown.intersect(view).inflate(MARGIN, MARGIN);
        let size = wanted.size().clamp(SMALLEST, LARGEST).min(view.size()).floor();
        let around = wanted.union(Rect::from_center_size(wanted.center(), size));
        let crop = moved_into(Rect::from_center_size(Point::from(self.spot), size), around);
        // Whole pixels of the window, so that the picture covers exactly this.
        let corner = (moved_into(crop, view).origin() - view.origin()).floor();
        Some(Rect::from_origin_size(view.origin() + corner, size).into())
    }
}

fn moved_into(inner: Rect, outer: Rect) -> Rect {
    let x = inner.x0.min(outer.x1 - inner.width()).max(outer.x0);
    let y = inner.y0.min(outer.y1 - inner.height()).max(outer.y0);
    inner.with_origin((x, y))
}
