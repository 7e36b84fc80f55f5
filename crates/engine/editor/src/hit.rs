//! What is under the pointer.

use std::cmp::Reverse;

use inkgate_document::{Geometry, Measure, Object, Paint, Placed};
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, Point, Rect, Shape};

use crate::context::{EditorContext, is_pickable};
use crate::frame::{Handle, is_resizable};
use crate::joints::joints;

/// A shape with a larger area holds other things, so an arrow's end inside it points at those.
pub(crate) const LARGEST_TO_AIM_INTO: f64 = 360.0 * 280.0;

/// How a point meets an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    /// On its line or its text.
    Line,
    /// On its fill, or on its picture.
    Fill,
    /// Inside a shape that has no fill.
    Hollow,
}

/// A contact, and how near it is.
#[derive(Clone, Copy)]
struct Hit {
    contact: Contact,
    /// From the point to the object's line or text.
    distance: f64,
    /// Where the point is if not for the line: on the fill, in the hollow, or outside.
    inside: Option<Contact>,
}

impl Hit {
    /// Whether the object is painted at the very point, and so hides what is behind it.
    fn covers(self) -> bool {
        self.distance == 0.0 || self.inside == Some(Contact::Fill)
    }

    /// Lowest for the nearest line. Of two shapes that share one, the point means the one it is in.
    fn remoteness(self) -> (i64, bool) {
        ((self.distance * 8.0).round() as i64, self.inside.is_none())
    }
}

impl<'a> EditorContext<'a> {
    /// The objects that a point meets, in no order.
    pub(crate) fn contacts(self, at: Point) -> impl Iterator<Item = (&'a Placed, Contact)> {
        self.hits(at).map(|(placed, hit)| (placed, hit.contact))
    }

    fn hits(self, at: Point) -> impl Iterator<Item = (&'a Placed, Hit)> {
        let reach = self.tolerance();
        self.near(Rect::from_center_size(at, (2.0 * reach, 2.0 * reach)))
            .filter_map(move |it| Some((it, hit(&it.object, at, reach, self.fonts())?)))
    }

    /// Of the objects that show at a point, the one whose line is nearest. With none, the smallest
    /// hollow shape around it.
    pub(crate) fn pick_among(
        self,
        at: Point,
        counts: impl Fn(&Object) -> bool,
    ) -> Option<(&'a Object, Contact)> {
        let met = self.hits(at).filter(|(placed, _)| counts(&placed.object));
        let (hollow, mut painted): (Vec<_>, Vec<_>) =
            met.partition(|(_, hit)| hit.contact == Contact::Hollow);
        painted.sort_unstable_by_key(|&(placed, _)| Reverse((&placed.rank, &placed.object.id)));
        if let Some(cover) = painted.iter().position(|(_, hit)| hit.covers()) {
            painted.truncate(cover + 1);
        }
        let nearest = painted.into_iter().min_by_key(|(_, hit)| hit.remoteness());
        let (placed, hit) = nearest.or_else(|| self.smallest(hollow))?;
        Some((&placed.object, hit.contact))
    }

    pub(crate) fn pick(self, at: Point) -> Option<(&'a Object, Contact)> {
        self.pick_among(at, is_pickable)
    }

    /// The selection's handle at a point.
    pub(crate) fn handle_at(self, at: Point) -> Option<Handle> {
        let (reach, pixel) = (self.tolerance(), self.pixel());
        if let Some(connector) = self.only().and_then(|object| object.geometry.as_connector()) {
            let mut joints = joints(connector, pixel).into_iter();
            return joints.find(|it| it.1.distance(at) <= reach).map(|it| Handle::Point(it.0));
        }
        self.frame().filter(|_| self.has_handles())?.with_margin(pixel).handle_at(at, reach, pixel)
    }

    /// Whether the selection's frame resizes and turns it.
    pub(crate) fn has_handles(self) -> bool {
        !self.board.is_read_only()
            && (self.selection().len() > 1 || self.only().is_some_and(is_resizable))
    }

    /// What a connector's end at `at` is bound to, when its other end is at `other`.
    pub(crate) fn target_at(self, at: Point, other: Option<Point>) -> Option<&'a Object> {
        let takes_an_end = |(placed, met): &(&Placed, Contact)| {
            let object = &*placed.object;
            let holds = |point| hit(object, point, 0.0, self.fonts()).is_some();
            let is_roomy = object.bounds(self.fonts()).area() > LARGEST_TO_AIM_INTO;
            let inside_counts = match object.geometry {
                Geometry::Connector(_) | Geometry::Marker(_) => return false,
                Geometry::Path(_) if object.style.fill == Paint::NONE => return false,
                _ => !is_roomy,
            };
            (inside_counts || *met == Contact::Line) && !other.is_some_and(holds)
        };
        Some(&self.smallest(self.contacts(at).filter(takes_an_end))?.0.object)
    }

    fn smallest<T>(
        self,
        met: impl IntoIterator<Item = (&'a Placed, T)>,
    ) -> Option<(&'a Placed, T)> {
        let area = |placed: &Placed| placed.object.bounds(self.fonts()).area();
        met.into_iter().min_by(|(one, _), (other, _)| {
            area(one).total_cmp(&area(other)).then_with(|| other.rank.cmp(&one.rank))
        })
    }
}

fn hit(object: &Object, at: Point, reach: f64, fonts: &dyn Measure) -> Option<Hit> {
    // A marker's highlight only shows its words, which stay free for other marks.
    let repeats = object.extras().filter(|_| object.geometry.as_marker().is_none());
    let mut on_repeats = repeats.filter_map(|extra| own_hit(&extra, at, reach, fonts));
    own_hit(object, at, reach, fonts).or_else(|| on_repeats.next())
}

fn own_hit(object: &Object, at: Point, reach: f64, fonts: &dyn Measure) -> Option<Hit> {
    let (at, outline) = (object.placement(fonts).inverse() * at, object.outline(fonts));
    let card = object.card(fonts).map(|card| card.frame);
    let mut words = card.into_iter().chain(object.captions(fonts).map(|(_, it)| it.frame));
    let distance = if words.any(|words| words.contains(at)) {
        0.0
    } else {
        let to_middle = nearest_point(&outline, at).map_or(f64::INFINITY, |it| it.distance(at));
        (to_middle - object.style.stroke_width / 2.0).max(0.0) * object.transform.scale
    };
    let inside = inside(object, outline, at);
    let contact = if distance <= reach { Contact::Line } else { inside? };
    Some(Hit { contact, distance, inside })
}

/// How a point inside an object's outline meets it. Both are before the object's transform.
fn inside(object: &Object, outline: BezPath, at: Point) -> Option<Contact> {
    let is_filled = object.style.fill != Paint::NONE;
    let (inside, winding) = match &object.geometry {
        Geometry::Connector(_) => return None,
        Geometry::Path(_) if !is_filled => return None,
        // A fill closes an open path.
        Geometry::Path(path) => {
            let mut closed = outline;
            closed.close_path();
            (Contact::Fill, closed.winding(at) % if path.even_odd { 2 } else { i32::MAX })
        }
        shape if shape.as_shape().is_some() && !is_filled => (Contact::Hollow, outline.winding(at)),
        _ => (Contact::Fill, outline.winding(at)),
    };
    (winding != 0).then_some(inside)
}

/// The point of `path` that is nearest to `to`.
pub(crate) fn nearest_point(path: &BezPath, to: Point) -> Option<Point> {
    let nearest = path.segments().map(|segment| segment.eval(segment.nearest(to, 0.01).t));
    let start = path.elements().first().and_then(|element| element.end_point());
    nearest.chain(start).min_by(|one, other| one.distance(to).total_cmp(&other.distance(to)))
}
