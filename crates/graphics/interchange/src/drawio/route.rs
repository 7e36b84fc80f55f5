//! The way of an edge. A file holds only its ends and the points that were dragged, and draw.io
//! works out the rest from the edge's style.

use kurbo::{Axis, Point, Rect, Vec2};

/// How far a line runs straight out of a shape before it may turn.
const STUB: f64 = 20.0;
/// How near a line may run along a shape.
const CLEARANCE: f64 = 2.0;
/// Coordinates that differ by less count as equal.
const TOLERANCE: f64 = 1.0;

/// One end of an edge.
#[derive(Clone, Copy)]
pub(super) struct Terminal {
    /// Of its shape. A free end has one of no size.
    pub(super) frame: Rect,
    /// Where the edge is pinned, unless it floats along the outline.
    pub(super) pin: Option<Point>,
    /// The axis that it must leave along.
    pub(super) axis: Option<Axis>,
}

impl Terminal {
    pub(super) fn free(at: Point) -> Self {
        Self { frame: Rect::from_points(at, at), pin: Some(at), axis: None }
    }

    pub(super) fn point(&self) -> Point {
        self.pin.unwrap_or(self.frame.center())
    }

    /// What a line can leave from: the pin, or all of the shape.
    fn extent(&self) -> Rect {
        self.pin.map_or(self.frame, |pin| Rect::from_points(pin, pin))
    }

    /// Whether a line along `axis` through `point` meets it.
    fn is_in_line(&self, point: Point, axis: Axis) -> bool {
        let (low, high) = self.extent().get_coords(axis.cross());
        (low - TOLERANCE..=high + TOLERANCE).contains(&point.get_coord(axis.cross()))
    }

    /// The one axis along which a line leads from it to `point`.
    fn axis_to(&self, point: Point) -> Option<Axis> {
        match [Axis::Horizontal, Axis::Vertical].map(|axis| self.is_in_line(point, axis)) {
            [true, false] => Some(Axis::Horizontal),
            [false, true] => Some(Axis::Vertical),
            _ => None,
        }
    }

    /// Its point that is nearest to `point`.
    pub(super) fn nearest(&self, point: Point) -> Point {
        let Rect { x0, y0, x1, y1 } = self.extent();
        Point::new(point.x.max(x0).min(x1), point.y.max(y0).min(y1))
    }

    /// The way out of the side that it is pinned to.
    fn pinned_side(&self) -> Option<Vec2> {
        let pin = self.pin.filter(|_| self.frame.size().max_side() > 0.0)?;
        let Rect { x0, y0, x1, y1 } = self.frame;
        let sides = [
            (pin.y - y0, (0.0, -1.0)),
            (y1 - pin.y, (0.0, 1.0)),
            (pin.x - x0, (-1.0, 0.0)),
            (x1 - pin.x, (1.0, 0.0)),
        ];
        let is_side = |(inside, way): &(f64, (f64, f64))| {
            // Either side of a line will do.
            *inside <= TOLERANCE && if way.0 == 0.0 { y0 < y1 } else { x0 < x1 }
        };
        sides.into_iter().find(is_side).map(|(_, way)| way.into())
    }
}

/// The ends and the corners of a line that runs only across and down.
pub(super) fn orthogonal(ends: [Terminal; 2], waypoints: &[Point]) -> Vec<Point> {
    let [from, to] = ends;
    let (Some(&first), Some(&last)) = (waypoints.first(), waypoints.last()) else {
        return automatic(ends);
    };
    // Each waypoint is a corner, so the last stretch tells the axis of the first.
    let from_the_end =
        to.axis_to(last).map(|it| if waypoints.len().is_multiple_of(2) { it } else { it.cross() });
    let mut axis = from.axis_to(first).or(from_the_end).unwrap_or(Axis::Horizontal);
    let mut at = from.point();
    at.set_coord(axis.cross(), first.get_coord(axis.cross()));
    let mut turns = vec![at];
    for waypoint in waypoints {
        at.set_coord(axis, waypoint.get_coord(axis));
        turns.push(at);
        axis = axis.cross();
    }
    at.set_coord(axis, to.point().get_coord(axis));
    turns.push(at);
    joined(ends, turns)
}

/// The same for a line with one crossbar, which leaves along `axis` unless its waypoint says otherwise.
pub(super) fn elbow(ends: [Terminal; 2], waypoint: Option<Point>, axis: Axis) -> Vec<Point> {
    let around = ends[0].frame.union(ends[1].frame);
    let is_outside = |axis: &Axis| {
        let (low, high) = around.get_coords(*axis);
        waypoint.is_some_and(|it| !(low..=high).contains(&it.get_coord(*axis)))
    };
    let are_shapes = ends.iter().all(|end| end.frame.area() > 0.0);
    let axis = [Axis::Horizontal, Axis::Vertical]
        .into_iter()
        .find(is_outside)
        .filter(|_| are_shapes)
        .unwrap_or(axis);
    let bar = waypoint.map_or(middle(ends.map(|end| end.extent()), axis), |it| it.get_coord(axis));
    let turn = |end: Terminal| {
        let level = waypoint
            .filter(|it| end.pin.is_none() && end.is_in_line(*it, axis))
            .unwrap_or(end.point());
        axis.pack_point(bar, level.get_coord(axis.cross()))
    };
    let mut turns = ends.map(turn).to_vec();
    if ends.iter().zip(&turns).all(|(end, turn)| end.nearest(*turn) == *turn) {
        // The crossbar itself joins the two shapes.
        turns.insert(1, axis.pack_point(bar, middle(ends.map(|end| end.extent()), axis.cross())));
    }
    joined(ends, turns)
}

/// Half-way between two boxes.
fn middle(frames: [Rect; 2], axis: Axis) -> f64 {
    let [one, other] = frames.map(|frame| frame.get_coords(axis));
    one.0.max(other.0).midpoint(one.1.min(other.1))
}

/// `turns` between the two ends, without those that lie in a shape whose end floats.
fn joined([from, to]: [Terminal; 2], mut turns: Vec<Point>) -> Vec<Point> {
    let is_in = |end: &Terminal, turn: &Point| end.nearest(*turn).distance(*turn) < TOLERANCE;
    let start = turns.iter().take_while(|turn| is_in(&from, turn)).count();
    let left = start.checked_sub(1).map(|inside| turns[inside]);
    turns.drain(..start);
    let mut entered = None;
    while let Some(inside) = turns.pop_if(|turn| is_in(&to, turn)) {
        entered = Some(inside);
    }
    let first = from.nearest(turns.first().copied().or(entered).or(left).unwrap_or(to.point()));
    let last = to.nearest(turns.last().copied().unwrap_or(first));
    corners([first].into_iter().chain(turns).chain([last]))
}

/// The simplest line that leaves each shape on the side that draw.io would choose.
fn automatic(ends: [Terminal; 2]) -> Vec<Point> {
    let frames = ends.map(|end| end.frame);
    let ways = sides(ends);
    let ports = [0, 1].map(|end| {
        let Terminal { frame, pin, .. } = ends[end];
        let half = Vec2::new(ways[end].x * frame.width(), ways[end].y * frame.height()) / 2.0;
        pin.unwrap_or(frame.center() + half)
    });
    let stubs = [0, 1].map(|end| {
        let ahead = (ports[1 - end] - ports[end]).dot(ways[end]);
        let is_ahead = ahead > 0.0 && ways[0] != ways[1];
        ports[end] + ways[end] * if is_ahead { STUB.min(ahead / 2.0) } else { STUB }
    });
    let around = frames[0].union(frames[1]).inset(STUB);
    // Of lines that are equally good the first is taken, which turns half-way.
    let lanes = |axis| {
        let (low, high) = around.get_coords(axis);
        [middle(frames, axis), stubs[1].get_coord(axis), stubs[0].get_coord(axis), low, high]
    };
    let mut lines = Vec::new();
    let first = if ways[0].y == 0.0 { Axis::Horizontal } else { Axis::Vertical };
    for axis in [first, first.cross()] {
        for (along, across) in
            lanes(axis).into_iter().flat_map(|it| lanes(axis.cross()).map(|other| (it, other)))
        {
            let turns = [
                axis.pack_point(along, stubs[0].get_coord(axis.cross())),
                axis.pack_point(along, across),
                axis.pack_point(stubs[1].get_coord(axis), across),
            ];
            lines.push(corners(
                [ports[0], stubs[0]].into_iter().chain(turns).chain([stubs[1], ports[1]]),
            ));
        }
    }
    lines.into_iter().min_by_key(|line| cost(line, frames)).unwrap_or_default()
}

/// The way out of each end.
fn sides(ends: [Terminal; 2]) -> [Vec2; 2] {
    let [(across, right), (down, below)] = [Axis::Horizontal, Axis::Vertical].map(|axis| {
        let [from, to] = ends.map(|end| end.frame.get_coords(axis));
        let (before, after) = (from.0 - to.1, to.0 - from.1);
        (before.max(after), if before >= after { -1.0 } else { 1.0 })
    });
    let axes = match (across > 0.0, down > 0.0) {
        (true, true)
            if ends[0].axis == Some(Axis::Vertical) || ends[1].axis == Some(Axis::Horizontal) =>
        {
            [Axis::Vertical, Axis::Horizontal]
        }
        (true, true) => [Axis::Horizontal, Axis::Vertical],
        (true, false) => [Axis::Horizontal; 2],
        (false, _) => [Axis::Vertical; 2],
    };
    [(0, 1.0), (1, -1.0)].map(|(end, sign)| {
        ends[end].pinned_side().unwrap_or(match ends[end].axis.unwrap_or(axes[end]) {
            // The rows of tables that lie one above the other are joined on the right.
            Axis::Horizontal if across <= 0.0 => Vec2::new(1.0, 0.0),
            Axis::Horizontal => Vec2::new(sign * right, 0.0),
            Axis::Vertical => Vec2::new(0.0, sign * below),
        })
    })
}

/// What is wrong with a line, the worst first: turning back, crossing its shapes, corners, length.
fn cost(line: &[Point], frames: [Rect; 2]) -> [usize; 4] {
    let reversals = line.array_windows().filter(|[a, b, c]| (*b - *a).dot(*c - *b) < 0.0).count();
    let crossings = line.array_windows().enumerate().map(|(index, &[from, to])| {
        // A stretch may touch only the shape that it leaves.
        let may_touch = [index == 0, index + 2 == line.len()];
        let areas = [0, 1]
            .map(|end| frames[end].inset(if may_touch[end] { -TOLERANCE } else { CLEARANCE }));
        let is_crossed = |area: &&Rect| {
            area.size().min_side() > 2.0 * CLEARANCE && area.overlaps(Rect::from_points(from, to))
        };
        areas.iter().filter(is_crossed).count()
    });
    let length: f64 = line.array_windows().map(|[from, to]| from.distance(*to)).sum();
    [reversals, crossings.sum(), line.len(), length.round() as usize]
}

/// The first and the last of `points`, and those between at which the line turns.
fn corners(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut corners = Vec::<Point>::new();
    for mut next in points {
        if let Some(last) = corners.last() {
            for axis in [Axis::Horizontal, Axis::Vertical] {
                if (next - *last).get_coord(axis).abs() < TOLERANCE {
                    next.set_coord(axis, last.get_coord(axis));
                }
            }
        }
        match corners[..] {
            [.., last] if last == next => continue,
            [.., before, last]
                if (last - before).cross(next - last) == 0.0
                    && (last - before).dot(next - last) > 0.0 =>
            {
                corners.pop();
            }
            _ => {}
        }
        corners.push(next);
    }
    if let [only] = corners[..] {
        corners.push(only);
    }
    corners
}
