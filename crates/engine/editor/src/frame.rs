//! The box around the selection, and the handles on it.

use std::f64::consts::FRAC_PI_4;

use inkgate_document::{Geometry, Measure, Object};
use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use crate::joints::Joint;
use crate::{Cursor, Decorations, Ink};

/// Between the artwork and its frame, in pixels of the viewport.
const MARGIN: f64 = 5.0;
/// From the frame's top to the handle that turns it, in pixels of the viewport.
const STALK: f64 = 20.0;

/// A box that may be turned about its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Its place on the page before the turn.
    pub(crate) rect: Rect,
    /// In radians, clockwise.
    pub(crate) angle: f64,
}

/// A place on the selection that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handle {
    /// A side or a corner: -1, 0 or 1 on each of the frame's axes.
    Edge(Vec2),
    Turn,
    /// A point of a connector.
    Point(Joint),
}

impl Frame {
    pub(crate) fn upright(rect: Rect) -> Self {
        Self { rect, angle: 0.0 }
    }

    /// The frame of one object, which turns with it.
    pub(crate) fn of(object: &Object, fonts: &dyn Measure) -> Self {
        let (frame, transform) = (object.frame(fonts), object.transform);
        let centre = frame.center() + Vec2::new(transform.x, transform.y);
        let rect = Rect::from_center_size(centre, frame.size() * transform.scale);
        Self { rect, angle: transform.rotation.to_radians() }
    }

    /// The frame of a single object, or the upright one around several.
    pub(crate) fn around<'a>(
        mut objects: impl Iterator<Item = &'a Object>,
        fonts: &dyn Measure,
    ) -> Option<Self> {
        let first = objects.next()?;
        let rest = objects.map(|object| object.bounds(fonts)).reduce(|all, one| all.union(one));
        Some(match rest {
            Some(rest) => Self::upright(rest.union(first.bounds(fonts))),
            None => Self::of(first, fonts),
        })
    }

    /// From `rect` to the page.
    pub(crate) fn turn(self) -> Affine {
        Affine::rotate_about(self.angle, self.rect.center())
    }

    pub(crate) fn bounds(self) -> Rect {
        self.turn().transform_rect_bbox(self.rect)
    }

    /// The frame as it is shown, clear of the artwork. `pixel` is a pixel of the viewport.
    pub(crate) fn with_margin(self, pixel: f64) -> Self {
        Self { rect: self.rect.inflate(MARGIN * pixel, MARGIN * pixel), ..self }
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.rect.contains(self.turn().inverse() * point)
    }

    pub(crate) fn outline(self) -> BezPath {
        self.turn() * self.rect.to_path(1.0)
    }

    /// The middle of a side, or a corner, before the turn.
    pub(crate) fn edge(self, side: Vec2) -> Point {
        let (width, height) = self.rect.size().into();
        self.rect.center() + Vec2::new(side.x * width, side.y * height) / 2.0
    }

    pub(crate) fn draw_handles(self, decorations: &mut Decorations, pixel: f64) {
        for corner in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            decorations.grip(self.turn() * self.edge(corner.into()), self.angle);
        }
        decorations.knob(Ink::Handle, self.turn() * self.stalk_tip(pixel));
    }

    /// The handle within `reach` of a point. The whole of each side is one.
    pub(crate) fn handle_at(self, point: Point, reach: f64, pixel: f64) -> Option<Handle> {
        let point = self.turn().inverse() * point;
        if point.distance(self.stalk_tip(pixel)) <= reach {
            return Some(Handle::Turn);
        }
        // Inwards a handle reaches no further than the margin, so a tiny object can be moved.
        let side = |at: f64, low: f64, high: f64| match at {
            _ if at < low + MARGIN * pixel * 0.8 => -1.0,
            _ if at > high - MARGIN * pixel * 0.8 => 1.0,
            _ => 0.0,
        };
        let Rect { x0, y0, x1, y1 } = self.rect;
        let side = Vec2::new(side(point.x, x0, x1), side(point.y, y0, y1));
        let is_near = self.rect.inflate(reach, reach).contains(point);
        (is_near && side != Vec2::ZERO).then_some(Handle::Edge(side))
    }

    fn stalk_tip(self, pixel: f64) -> Point {
        Point::new(self.rect.center().x, self.rect.y0 - STALK * pixel)
    }
}

impl Handle {
    pub(crate) fn cursor(self, frame_angle: f64) -> Cursor {
        match self {
            Self::Turn => Cursor::Grab,
            Self::Point(_) => Cursor::Pointer,
            Self::Edge(side) => match ((side.atan2() + frame_angle) / FRAC_PI_4).round() as i64 & 3
            {
                0 => Cursor::ResizeAcross,
                1 => Cursor::ResizeFalling,
                2 => Cursor::ResizeDown,
                _ => Cursor::ResizeRising,
            },
        }
    }
}

/// Whether a lone selected object has a frame to resize it by.
pub(crate) fn is_resizable(object: &Object) -> bool {
    !matches!(
        object.geometry,
        Geometry::Connector(_) | Geometry::Highlight(_) | Geometry::Marker(_)
    )
}
