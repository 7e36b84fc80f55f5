//! Which element a mark means.

use inkgate_document::{Geometry, Measure, Object};
use kurbo::{Point, Rect};

use crate::Element;

/// An element that shares less than this with a mark's box is only what the mark lies on.
const LEAST_LIKENESS: f64 = 0.2;

/// What a mark points at, or goes around.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The point to look under.
    pub spot: Point,
    /// Empty for a mark that points.
    around: Rect,
}

impl Target {
    /// A mark that points at `spot`.
    pub fn at(spot: Point) -> Self {
        Self { spot, around: Rect::from_points(spot, spot) }
    }

    /// A mark that goes around `bounds`.
    pub(crate) fn around(bounds: Rect) -> Self {
        Self { spot: bounds.center(), around: bounds }
    }

    /// An arrow means what is at its head, and most marks what they enclose.
    pub fn of(object: &Object, fonts: &dyn Measure) -> Self {
        let bounds = object.bounds(fonts);
        let head = object.geometry.as_connector().and_then(|connector| {
            let mut ends = connector.course.0.elements().iter().filter_map(|it| it.end_point());
            match connector.heads() {
                [Some(_), None] => ends.next(),
                [None, Some(_)] => ends.next_back(),
                _ => None,
            }
        });
        match (head, &object.geometry) {
            (Some(head), _) => Self::at(head),
            (_, Geometry::Marker(marker)) => Self::at(object.placement(fonts) * marker.tip()),
            (_, Geometry::Text(_)) => Self::at(bounds.center()),
            _ => Self::around(bounds),
        }
    }

    /// Marks that were placed together mean one element, so that they stay together.
    pub fn of_all<'a>(
        objects: impl IntoIterator<Item = &'a Object>,
        fonts: &dyn Measure,
    ) -> Option<Self> {
        objects.into_iter().map(|object| Self::of(object, fonts)).reduce(|all, one| {
            let around = all.around.union(one.around);
            Self { spot: around.center(), around }
        })
    }

    /// The one that is meant, of the element under the spot and its ancestors.
    pub fn choose(self, chain: &[Element]) -> Option<&Element> {
        let likeness = |element: &Element| {
            let frame = element.frame.rect();
            frame.intersect(self.around).area() / frame.union(self.around).area().max(1.0)
        };
        // Of equals the last wins, which this makes the innermost.
        let enclosed = chain.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let meant = enclosed.filter(|it| likeness(it) >= LEAST_LIKENESS).or(chain.first())?;
        // The icon or the word in a button stands for the button.
        let mut outwards = chain.iter().skip_while(|it| !std::ptr::eq(*it, meant));
        outwards.find(|it| it.control).or(Some(meant))
    }

    /// Where in `chain` the person is after so many steps outwards from the one that is meant.
    pub fn step(self, chain: &[Element], outwards: isize) -> Option<usize> {
        let meant = self.choose(chain)?;
        let start = chain.iter().position(|it| std::ptr::eq(it, meant))?;
        Some(start.saturating_add_signed(outwards).min(chain.len() - 1))
    }
}
