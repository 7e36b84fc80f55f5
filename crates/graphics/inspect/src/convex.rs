//! Convex polygons, which every box and every block of text is near enough to being.

use std::f64::consts::TAU;

use kurbo::{Affine, Line, Point, Rect, Vec2};

/// How far, in pixels, things may reach into each other and still look as if they only touch.
const TOLERANCE: f64 = 2.0;

pub(crate) struct Convex {
    corners: Vec<Point>,
    /// Each side's outward normal, and how far out along it the side lies.
    sides: Vec<(Vec2, f64)>,
}

impl Convex {
    pub(crate) fn rect(Rect { x0, y0, x1, y1 }: Rect, placement: Affine) -> Self {
        Self::clockwise(
            [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|it| placement * Point::from(it)).into(),
        )
    }

    /// A polygon whose corners lie on the ellipse that fills `frame`. Four make a diamond.
    pub(crate) fn inscribed(frame: Rect, corners: u8, placement: Affine) -> Self {
        let stretch = Affine::scale_non_uniform(frame.width() / 2.0, frame.height() / 2.0);
        let to_page = placement * stretch.then_translate(frame.center().to_vec2());
        let corner = |index| Vec2::from_angle(TAU * f64::from(index) / f64::from(corners));
        Self::clockwise((0..corners).map(|index| to_page * corner(index).to_point()).collect())
    }

    fn clockwise(corners: Vec<Point>) -> Self {
        let side = |(from, to): (&Point, &Point)| {
            let normal = -(*to - *from).normalize().turn_90();
            (normal, normal.dot(from.to_vec2()))
        };
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(side).collect();
        Self { corners, sides }
    }

    pub(crate) fn holds_point(&self, point: Point) -> bool {
        self.sides.iter().all(|(normal, reach)| normal.dot(point.to_vec2()) <= reach + TOLERANCE)
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        other.corners.iter().all(|corner| self.holds_point(*corner))
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        !self.has_side_against(other) && !other.has_side_against(self)
    }

    pub(crate) fn partly_overlaps(&self, other: &Self) -> bool {
        self.overlaps(other) && !self.holds(other) && !other.holds(self)
    }

    pub(crate) fn is_crossed_by(&self, line: Line) -> bool {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (normal, reach) in &self.sides {
            let outside = normal.dot(line.p0.to_vec2()) - (reach - TOLERANCE);
            let rate = normal.dot(line.p1 - line.p0);
            if rate < 0.0 {
                enters = enters.max(-outside / rate);
            } else if rate > 0.0 {
                leaves = leaves.min(-outside / rate);
            } else if outside >= 0.0 {
                return false;
            }
        }
        enters < leaves
    }

    fn has_side_against(&self, other: &Self) -> bool {
        self.sides.iter().any(|(normal, reach)| {
            other.corners.iter().all(|corner| normal.dot(corner.to_vec2()) >= reach - TOLERANCE)
        })
    }
}
