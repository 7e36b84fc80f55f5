//! The handles on a connector.

use inkgate_document::{Connector, Route};
use kurbo::{PathEl, Point};

use crate::hit::nearest_point;

/// A stretch of connector shorter than this, in the viewport, has no room for a handle.
const SHORTEST_TO_HOLD: f64 = 36.0;

/// A place on a connector that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    Start,
    End,
    /// The bend with this index.
    Bend(usize),
    /// Where a bend with this index would go.
    Gap(usize),
    /// The middle of an elbow's straight stretch with this index.
    Leg(usize),
}

/// The points that a connector passes: its start, its bends or corners, and its end.
pub(crate) fn waypoints(connector: &Connector) -> Vec<Point> {
    let course = connector.course.0.elements();
    let [start, end] = [course.first(), course.last()].map(|it| it?.end_point());
    let corner = |element: &PathEl| match *element {
        PathEl::QuadTo(corner, _) => Some(corner),
        _ => None,
    };
    let turns: Vec<Point> = match connector.route {
        Route::Elbow => course.iter().filter_map(corner).collect(),
        _ => connector.via.iter().copied().map(Point::from).collect(),
    };
    start.into_iter().chain(turns).chain(end).collect()
}

/// A connector's handles, the ones that win a press first.
pub(crate) fn joints(connector: &Connector, pixel: f64) -> Vec<(Joint, Point)> {
    let points = waypoints(connector);
    let [start, bends @ .., end] = &points[..] else { return Vec::new() };
    let mut joints = vec![(Joint::End, *end), (Joint::Start, *start)];
    let middles = (points.array_windows().enumerate())
        .filter(|(_, [from, to])| from.distance(*to) > SHORTEST_TO_HOLD * pixel)
        .map(|(index, [from, to])| (index, from.midpoint(*to)));
    if connector.route == Route::Elbow {
        joints.extend(middles.map(|(index, middle)| (Joint::Leg(index), middle)));
    } else {
        joints.extend(bends.iter().enumerate().map(|(index, bend)| (Joint::Bend(index), *bend)));
        let on_course = |middle| nearest_point(&connector.course.0, middle).unwrap_or(middle);
        joints.extend(middles.map(|(index, middle)| (Joint::Gap(index), on_course(middle))));
    }
    joints
}
