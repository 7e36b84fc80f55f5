//! The turns of a line that runs only across and down between two boxes.
//!
//! A line leaves a box square to the side that its first turn faces, and in line with that turn.
//! Several lines can so share a side, each at a port of its own.

use kurbo::{Axis, Point, Rect};

/// How far a connector swings out when it cannot go straight across.
pub(super) const DETOUR: f64 = 32.0;
/// The least room between a box and a turn, which an arrowhead needs.
const CLEARANCE: f64 = 16.0;
/// Coordinates that were equal before a move count as equal after its rounding.
const EPSILON: f64 = 0.01;

/// Where, inside `frame`, a line to `turn` starts, if `turn` faces one of its sides.
pub(super) fn port(frame: Rect, turn: Point) -> Option<Point> {
    let along = leaves_along(frame, turn)?;
    Some(along.pack_point(frame.center().get_coord(along), turn.get_coord(along.cross())))
}

/// The turns through the wider gap between two boxes. Each of `ports` says where on its side the
/// line meets a box, from -1 to 1.
pub(super) fn between(frames @ [from, to]: [Rect; 2], ports: [f64; 2]) -> Vec<Point> {
    let is_wide = gap(frames, Axis::Horizontal) >= gap(frames, Axis::Vertical);
    let widest = if is_wide { Axis::Horizontal } else { Axis::Vertical };
    let room = gap(frames, widest);
    // With no gap the line goes around: over boxes that are side by side, and beside stacked ones.
    let along = if room > 0.0 { widest } else { widest.cross() };
    let across = along.cross();
    let [start, end] = [0, 1].map(|end| {
        let (low, high) = frames[end].get_coords(across);
        low.midpoint(high) + ports[end] * (high - low) / 2.0
    });
    let ((from_low, from_high), (to_low, to_high)) = (from.get_coords(along), to.get_coords(along));
    let bar = if room > 0.0 {
        // Lines between the same two boxes each get a crossbar of their own, nested in order.
        let nesting = ports[0].midpoint(ports[1]) * ((end - start) * (from_low - to_low)).signum();
        from_high.min(to_high).midpoint(from_low.max(to_low)) + nesting * room / 4.0
    } else {
        from_low.min(to_low) - DETOUR
    };
    let is_nearly_straight = room > 0.0 && (end - start).abs() < CLEARANCE;
    let straight =
        [start, end].into_iter().find(|it| frames.iter().all(|frame| spans(*frame, across, *it)));
    match straight.filter(|_| is_nearly_straight) {
        Some(both) => vec![along.pack_point(bar, both)],
        None => vec![along.pack_point(bar, start), along.pack_point(bar, end)],
    }
}

/// `via`, with a corner wherever two points are not in line.
pub(super) fn squared([from, to]: [Rect; 2], via: &[Point]) -> Vec<Point> {
    let inside = |frame: Rect, turn: Option<&Point>| {
        turn.and_then(|turn| port(frame, *turn)).unwrap_or(frame.center())
    };
    let mut turns = Vec::new();
    let mut last = inside(from, via.first());
    for &next in via.iter().chain([&inside(to, via.last())]) {
        if (last.x - next.x).abs() > EPSILON && (last.y - next.y).abs() > EPSILON {
            turns.push(Point::new(next.x, last.y));
        }
        turns.push(next);
        last = next;
    }
    turns.pop();
    turns
}

/// `points` without those at which the line does not turn.
pub(super) fn corners(points: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::with_capacity(points.len());
    for &next in points {
        match corners[..] {
            [.., last] if last.distance(next) <= EPSILON => continue,
            [.., before, last]
                if (last - before).normalize().dot((next - last).normalize()) > 0.999 =>
            {
                corners.pop();
            }
            _ => {}
        }
        corners.push(next);
    }
    corners
}

/// The turns of a line whose boxes have gone from `before` to `after`. It keeps its ports and as
/// much of its way as still makes sense.
pub(super) fn carry_via(before: [Rect; 2], after: [Rect; 2], via: &[Point]) -> Vec<Point> {
    let old = squared(before, via);
    let (Some(&first), Some(&last)) = (old.first(), old.last()) else { return old };
    let (Some(start), Some(end)) = (leaves_along(before[0], first), leaves_along(before[1], last))
    else {
        return old;
    };
    let ports = [offset(before[0], start, first), offset(before[1], end, last)];
    let mut turns = old.clone();
    if old.len() == 1 && start == end {
        let line = first.get_coord(start.cross());
        let fits = |frame: &Rect| spans(frame.inset(-inset(*frame, start)), start.cross(), line);
        if after.iter().all(fits) && gap(after, start) > 0.0 {
            let [from, to] = after.map(|frame| frame.get_coords(start));
            return vec![start.pack_point(from.1.min(to.1).midpoint(from.0.max(to.0)), line)];
        }
        turns.push(first);
    }
    let count = turns.len();
    for (side, index, along) in [(0, 0, start), (1, count - 1, end)] {
        let (low, high) = after[side].get_coords(along.cross());
        turns[index]
            .set_coord(along.cross(), low.midpoint(high) + ports[side] * (high - low) / 2.0);
    }
    if before[0] == before[1] {
        // A loop keeps its distance from the side that it hangs on.
        let (was, is) = (before[0].get_coords(start), after[0].get_coords(start));
        let shift = if first.get_coord(start) > was.1 { is.1 - was.1 } else { is.0 - was.0 };
        turns.iter_mut().for_each(|turn| *turn += start.pack_point(shift, 0.0).to_vec2());
        return turns;
    }
    let is_direct = excess_length(after, &turns) <= excess_length(before, &old) + 2.0 * DETOUR;
    if is_direct && is_clear(after, &turns, [start, end]) { turns } else { between(after, ports) }
}

/// The axis that a line from `frame` to `turn` runs along.
fn leaves_along(frame: Rect, turn: Point) -> Option<Axis> {
    match (spans(frame, Axis::Horizontal, turn.x), spans(frame, Axis::Vertical, turn.y)) {
        (true, false) => Some(Axis::Vertical),
        (false, true) => Some(Axis::Horizontal),
        _ => None,
    }
}

/// How far from the middle of its side a port is, from -1 to 1.
fn offset(frame: Rect, along: Axis, turn: Point) -> f64 {
    let (low, high) = frame.get_coords(along.cross());
    (2.0 * (turn.get_coord(along.cross()) - low.midpoint(high))) / (high - low).max(EPSILON)
}

/// How near to a corner a port may slide.
fn inset(frame: Rect, along: Axis) -> f64 {
    let (low, high) = frame.get_coords(along.cross());
    ((high - low) / 4.0).min(CLEARANCE / 2.0)
}

/// Whether the line still leaves both boxes as it did, has room to turn, and crosses neither.
fn is_clear(frames: [Rect; 2], turns: &[Point], axes: [Axis; 2]) -> bool {
    let (Some(&first), Some(&last)) = (turns.first(), turns.last()) else { return false };
    let leaves = [leaves_along(frames[0], first), leaves_along(frames[1], last)] == axes.map(Some);
    let misses = |frame: Rect, from: Point, to: Point| {
        !frame.inflate(CLEARANCE / 2.0, CLEARANCE / 2.0).overlaps(Rect::from_points(from, to))
    };
    let [start, end] =
        [(0, first), (1, last)].map(|(end, turn)| port(frames[end], turn).unwrap_or(turn));
    leaves
        && [first, last]
            .iter()
            .all(|turn| frames.iter().all(|it| !it.inset(CLEARANCE - 2.0).contains(*turn)))
        && misses(frames[1], start, first)
        && misses(frames[0], last, end)
        && turns.array_windows().all(|&[from, to]| frames.iter().all(|it| misses(*it, from, to)))
}

/// How much longer the line is than the shortest one could be.
fn excess_length([from, to]: [Rect; 2], turns: &[Point]) -> f64 {
    let length = |&[from, to]: &[Point; 2]| (to.x - from.x).abs() + (to.y - from.y).abs();
    let points = [&[from.center()], turns, &[to.center()]].concat();
    points.array_windows().map(length).sum::<f64>() - length(&[from.center(), to.center()])
}

fn gap(frames: [Rect; 2], along: Axis) -> f64 {
    let [one, other] = frames.map(|frame| frame.get_coords(along));
    one.0.max(other.0) - one.1.min(other.1)
}

fn spans(frame: Rect, axis: Axis, value: f64) -> bool {
    let (low, high) = frame.get_coords(axis);
    (low - EPSILON..=high + EPSILON).contains(&value)
}
