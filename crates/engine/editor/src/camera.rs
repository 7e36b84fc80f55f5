//! Which part of the page is in view.

use inkgate_document::limits::COORDINATE;
use kurbo::{Insets, Point, Rect, Size, TranslateScale, Vec2};

const MIN_ZOOM: f64 = 0.01;
const MAX_ZOOM: f64 = 30.0;
/// Where the zoom buttons stop.
const STOPS: [f64; 16] = [
    MIN_ZOOM, 0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 8.0, 16.0, MAX_ZOOM,
];
/// The strips of the viewport that the controls float over.
const CONTROLS: Insets = Insets { x0: 16.0, y0: 64.0, x1: 16.0, y1: 16.0 };

/// Maps the page to the viewport, whose unit is the CSS pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the page's origin is in the viewport.
    origin: Vec2,
    zoom: f64,
    viewport: Size,
}

impl Camera {
    /// At 100%, with the page's origin in the top left corner.
    pub fn new(viewport: Size) -> Self {
        Self { origin: Vec2::ZERO, zoom: 1.0, viewport }
    }

    /// 1 is 100%.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The viewport's size.
    pub fn viewport(&self) -> Size {
        self.viewport
    }

    /// From the page to the viewport.
    pub fn transform(&self) -> TranslateScale {
        TranslateScale::new(self.origin, self.zoom)
    }

    /// The point of the page that is under a point of the viewport.
    pub fn to_page(&self, point: Point) -> Point {
        ((point - self.origin).to_vec2() / self.zoom).to_point()
    }

    /// The part of the page that is in view.
    pub fn visible(&self) -> Rect {
        Rect::from_origin_size(self.to_page(Point::ZERO), self.viewport / self.zoom)
    }

    /// Follows the window's size.
    pub(crate) fn resize(&mut self, viewport: Size) {
        self.viewport = viewport;
    }

    /// Slides the page by a distance in the viewport, as far as objects can lie.
    pub(crate) fn pan(&mut self, by: Vec2) {
        let (Vec2 { x, y }, limit) = (self.origin + by, COORDINATE * self.zoom);
        self.origin = Vec2::new(x.clamp(-limit, limit), y.clamp(-limit, limit));
    }

    /// Pans a point of the page to the middle of the view.
    pub(crate) fn centre_on(&mut self, point: Point) {
        self.pan((self.viewport.to_rect().center() - self.transform() * point).round());
    }

    /// Zooms, keeping what is under `fixed` there.
    pub(crate) fn zoom_about(&mut self, fixed: Point, zoom: f64) {
        let held = self.to_page(fixed);
        self.zoom = zoom.clamp(MIN_ZOOM, MAX_ZOOM);
        self.pan(fixed - self.transform() * held);
    }

    /// Zooms about the middle of the view.
    pub(crate) fn zoom_to(&mut self, zoom: f64) {
        self.zoom_about(self.viewport.to_rect().center(), zoom);
        self.origin = self.origin.round();
    }

    /// Zooms in to the next round figure.
    pub(crate) fn zoom_in(&mut self) {
        self.zoom_to(STOPS.into_iter().find(|stop| *stop > self.zoom * 1.01).unwrap_or(MAX_ZOOM));
    }

    /// Zooms out to the next round figure.
    pub(crate) fn zoom_out(&mut self) {
        self.zoom_to(STOPS.into_iter().rfind(|stop| *stop < self.zoom / 1.01).unwrap_or(MIN_ZOOM));
    }

    /// Shows all of `area`, in the middle and clear of the controls, at `max_zoom` or less.
    pub(crate) fn fit(&mut self, area: Rect, max_zoom: f64) {
        self.fit_into(self.room(), area, max_zoom);
    }

    /// As [`Camera::fit`], on the side of `cover` where `area` comes out largest.
    pub(crate) fn fit_beside(&mut self, cover: Rect, area: Rect, max_zoom: f64) {
        let room = self.room();
        let sides = [
            Rect { x1: cover.x0, ..room },
            Rect { x0: cover.x1, ..room },
            Rect { y1: cover.y0, ..room },
            Rect { y0: cover.y1, ..room },
        ];
        let best = (sides.into_iter().filter(|side| side.size().min_side() > 0.0))
            .max_by(|one, other| snug_zoom(*one, area).total_cmp(&snug_zoom(*other, area)));
        self.fit_into(best.unwrap_or(room), area, max_zoom);
    }

    /// Shows all of `area` in the middle of `room`, a part of the viewport.
    pub(crate) fn fit_into(&mut self, room: Rect, area: Rect, max_zoom: f64) {
        let snug = snug_zoom(room, area);
        self.zoom = ((snug.min(max_zoom) * 100.0).floor() / 100.0).clamp(MIN_ZOOM, MAX_ZOOM);
        self.origin = (room.center().to_vec2() - area.center().to_vec2() * self.zoom).round();
    }

    /// Moves as little as it must to show all of `area`.
    pub(crate) fn reveal(&mut self, area: Rect) {
        let (room, shown) = (self.room(), self.transform() * area);
        if shown.width() > room.width() || shown.height() > room.height() {
            return self.fit(area, self.zoom);
        }
        let x = (room.x0 - shown.x0).max(0.0) + (room.x1 - shown.x1).min(0.0);
        let y = (room.y0 - shown.y0).max(0.0) + (room.y1 - shown.y1).min(0.0);
        self.pan(Vec2::new(x, y).expand());
    }

    fn room(&self) -> Rect {
        let whole = self.viewport.to_rect();
        Some(whole - CONTROLS).filter(|room| room.size().min_side() > 0.0).unwrap_or(whole)
    }
}

/// The zoom at which `area` just fits into `room`.
fn snug_zoom(room: Rect, area: Rect) -> f64 {
    (room.width() / area.width()).min(room.height() / area.height())
}
