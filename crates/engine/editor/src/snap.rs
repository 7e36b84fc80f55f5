//! Drawing edges and centres into line with those of nearby objects.

use inkgate_document::{Geometry, Id, Paint};
use kurbo::{Axis, Line, Point, Rect, Vec2};

use crate::context::EditorContext;
use crate::gestures::Drag;
use crate::{Decorations, Ink};

/// How far, in the viewport, things jump to get into line.
const PULL: f64 = 6.0;
/// How far away, in the viewport, a neighbour can be.
const RANGE: f64 = 900.0;
/// Among more neighbours than this, everything is in line with something.
const CROWD: usize = 400;

/// The boxes that a gesture can snap to.
pub(crate) struct SnapTargets {
    boxes: Vec<Rect>,
    pull: f64,
}

impl EditorContext<'_> {
    /// The neighbours of `area`, but for those that `moves`. Control turns snapping off or on.
    pub(crate) fn targets(
        self,
        drag: &Drag,
        area: Rect,
        moves: impl Fn(&Id) -> bool,
    ) -> SnapTargets {
        if self.editor.snaps == drag.modifiers.control {
            return SnapTargets { boxes: Vec::new(), pull: 0.0 };
        }
        let range = RANGE * self.pixel();
        let around = area.inflate(range, range).intersect(self.editor.camera.visible());
        let neighbours = self.near(around).map(|placed| &*placed.object).filter(|object| {
            let is_line = match object.geometry {
                Geometry::Path(_) => object.style.fill == Paint::NONE,
                _ => object.geometry.as_connector().is_some(),
            };
            !is_line && !moves(&object.id)
        });
        let mut boxes: Vec<_> =
            neighbours.take(CROWD + 1).map(|it| it.bounds(self.fonts())).collect();
        if boxes.len() > CROWD {
            boxes.clear();
        }
        SnapTargets { boxes, pull: PULL * self.pixel() }
    }
}

impl SnapTargets {
    /// Adds points to line up with.
    pub(crate) fn with_points(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.boxes.extend(points.into_iter().map(|point| Rect::from_points(point, point)));
        self
    }

    /// The small move that brings `moving` into line, on the axes where `free` is not 0.
    pub(crate) fn pull(&self, moving: Rect, free: Vec2, decorations: &mut Decorations) -> Vec2 {
        let along = |axis| match free.get_coord(axis) {
            0.0 => None,
            _ => self.shift(moving, axis),
        };
        let (x, y) = (along(Axis::Horizontal), along(Axis::Vertical));
        let pull = Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0));
        for (axis, _) in
            [(Axis::Horizontal, x), (Axis::Vertical, y)].iter().filter(|it| it.1.is_some())
        {
            self.draw_guides(moving + pull, *axis, decorations);
        }
        pull
    }

    /// Where a point ends up.
    pub(crate) fn place(&self, point: Point, free: Vec2, decorations: &mut Decorations) -> Point {
        point + self.pull(Rect::from_points(point, point), free, decorations)
    }

    fn shift(&self, moving: Rect, axis: Axis) -> Option<f64> {
        let shifts = self.boxes.iter().flat_map(|other| pairs(moving, *other, axis));
        (shifts.map(|(ours, theirs)| theirs - ours))
            .filter(|shift| shift.abs() <= self.pull)
            .min_by(|one, other| one.abs().total_cmp(&other.abs()))
    }

    fn draw_guides(&self, moved: Rect, axis: Axis, decorations: &mut Decorations) {
        for stop in stops(moved, axis) {
            let is_in_line = |other: &&Rect| {
                pairs(moved, **other, axis).any(|it| it.0 == stop && (it.1 - stop).abs() < 1e-6)
            };
            let others = self.boxes.iter().filter(is_in_line).copied();
            if let Some(others) = others.reduce(|all, one| all.union(one)) {
                let (start, end) = others.union(moved).get_coords(axis.cross());
                let ends = [start, end].map(|across| axis.pack_point(stop, across));
                decorations.draw(Ink::Guide, &Line::new(ends[0], ends[1]));
            }
        }
    }
}

/// What may line up: the two centres, and any two edges. A centre on an edge is rarely meant.
fn pairs(moving: Rect, other: Rect, axis: Axis) -> impl Iterator<Item = (f64, f64)> {
    let (ours, theirs) = (stops(moving, axis), stops(other, axis));
    [(1, 1), (0, 0), (2, 2), (0, 2), (2, 0)].into_iter().map(move |(a, b)| (ours[a], theirs[b]))
}

fn stops(rect: Rect, axis: Axis) -> [f64; 3] {
    let (start, end) = rect.get_coords(axis);
    [start, start.midpoint(end), end]
}
