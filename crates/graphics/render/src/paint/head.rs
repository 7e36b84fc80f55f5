//! The outline of each kind of arrowhead.

use inkgate_document::Head;
use kurbo::{BezPath, Circle, Point, Shape as _, Vec2};

/// Between the line and each barb of an arrow, in radians.
const BARB_ANGLE: f64 = 0.45;
/// Half the width of a bar or a crow's foot.
const SPREAD: f64 = 0.5;
/// The length of a crow's foot.
const FOOT: f64 = 0.95;
/// The radius of the circle that stands for zero.
const ZERO: f64 = 0.34;

/// A head with its tip at the origin, on a line that leaves to the right. Its unit is
/// [`Head::length`].
#[derive(Default)]
pub(super) struct HeadOutline {
    pub(super) path: BezPath,
    pub(super) is_filled: bool,
    /// How much of the line it takes the place of. Paper under a hollow head would hide what else
    /// is there.
    pub(super) covers: f64,
}

impl HeadOutline {
    pub(super) fn new(head: Head) -> Self {
        let barbs = |length: f64| {
            let barb = |turn: f64| (length * Vec2::from_angle(turn)).into();
            [barb(BARB_ANGLE), (0.0, 0.0), barb(-BARB_ANGLE)]
        };
        let diamond = [(0.0, 0.0), (0.75, 0.43), (1.5, 0.0), (0.75, -0.43)];
        let none = Self::default();
        match head {
            Head::Open => none.line(&barbs(1.0)),
            Head::Triangle => none.polygon(&barbs(0.75)).filled(),
            Head::Dot => none.circle(0.35, 0.3).filled(),
            Head::Cross => {
                none.line(&[(0.0, -0.35), (0.7, 0.35)]).line(&[(0.0, 0.35), (0.7, -0.35)])
            }
            Head::HollowTriangle => {
                none.polygon(&[(0.0, 0.0), (1.15, 0.62), (1.15, -0.62)]).covering(1.15)
            }
            Head::Diamond => none.polygon(&diamond).filled().covering(1.5),
            Head::HollowDiamond => none.polygon(&diamond).covering(1.5),
            Head::HollowDot => none.circle(0.5, 0.5).covering(1.0),
            Head::One => none.bar(0.7),
            Head::Many => none.foot(),
            Head::ExactlyOne => none.bar(0.6).bar(1.0),
            Head::ZeroOrOne => none.bar(0.6).zero(),
            Head::OneOrMany => none.foot().bar(FOOT + 0.1),
            Head::ZeroOrMany => none.foot().zero(),
        }
    }

    fn line(mut self, points: &[(f64, f64)]) -> Self {
        self.path.move_to(points[0]);
        points[1..].iter().for_each(|point| self.path.line_to(*point));
        self
    }

    fn polygon(mut self, corners: &[(f64, f64)]) -> Self {
        self = self.line(corners);
        self.path.close_path();
        self
    }

    fn circle(mut self, x: f64, radius: f64) -> Self {
        self.path.extend(Circle::new(Point::new(x, 0.0), radius).path_elements(0.002));
        self
    }

    fn filled(self) -> Self {
        Self { is_filled: true, ..self }
    }

    fn covering(self, covers: f64) -> Self {
        Self { covers, ..self }
    }

    /// A bar across the line, which is unbroken as far as that.
    fn bar(self, x: f64) -> Self {
        self.line(&[(x, -SPREAD), (x, SPREAD)]).stem(x)
    }

    fn foot(self) -> Self {
        self.line(&[(0.0, -SPREAD), (FOOT, 0.0), (0.0, SPREAD)]).stem(FOOT)
    }

    fn zero(self) -> Self {
        let start = FOOT + 0.05;
        self.stem(start).circle(start + ZERO, ZERO).covering(start + 2.0 * ZERO)
    }

    /// Draws the line itself as far as `x`, so that no gap of a dashed one falls inside the head.
    fn stem(self, x: f64) -> Self {
        let from = self.covers;
        self.line(&[(from, 0.0), (x, 0.0)]).covering(x)
    }
}
