//! A way between two boxes that goes around the others: Dijkstra's search, on the lanes beside them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use kurbo::{Axis, Point, Rect};

use super::elbow::corners;

/// How many of the nearest boxes are gone around, and how many lines are kept clear of.
const MAX_OBSTACLES: usize = 24;
const MAX_LINES: usize = 100;
/// From a box to the lanes that pass it.
const LANES: [f64; 2] = [22.0, 34.0];
/// From the middle of a side to its other ports.
const PORT: f64 = 12.0;
/// What a turn costs, in pixels of length, and what each pixel along another line does.
const TURN: u64 = 40;
const SHARED: f64 = 8.0;

/// The cheapest line from one of `ends` to the other, as its start, its corners and
/// its end. It runs only across and down, and keeps off the `lines` that are there where it can.
pub(super) fn detour(
    ends: [Rect; 2],
    mut obstacles: Vec<Rect>,
    lines: &[Rect],
) -> Option<Vec<Point>> {
    let span = ends[0].union(ends[1]);
    obstacles.sort_by_key(|it| (span.union(*it).size() - span.size()).to_vec2().length() as u64);
    obstacles.truncate(MAX_OBSTACLES);
    let [xs, ys] = [Axis::Horizontal, Axis::Vertical].map(|axis| lanes(axis, ends, &obstacles));
    let window = Rect::new(*xs.first()?, *ys.first()?, *xs.last()?, *ys.last()?);
    let lines: Vec<_> = lines
        .iter()
        .filter(|line| line.overlaps(window) && line.size().min_side() < 1.0)
        .take(MAX_LINES)
        .collect();
    // A state is a crossing of two lanes, and whether the line runs down there.
    let point = |state: usize| Point::new(xs[state / 2 % xs.len()], ys[state / 2 / xs.len()]);
    let axis = |state: usize| [Axis::Horizontal, Axis::Vertical][state % 2];
    let port_cost = |state: usize, end: Rect| {
        let offset = point(state) - end.center();
        let aside = offset.get_coord(axis(state).cross()).abs();
        let is_port = offset.get_coord(axis(state)) == 0.0 && aside <= PORT + 0.1;
        (is_port && end.contains(point(state))).then_some(aside as u64)
    };
    let states = 2 * xs.len() * ys.len();
    let starts = (0..states)
        .filter_map(|state| Some((Reverse(2 * port_cost(state, ends[0])?), state, state)));
    let (mut next, mut before) = (BinaryHeap::from_iter(starts), vec![None; states]);
    while let Some((Reverse(cost), state, from)) = next.pop() {
        if before[state].is_some() {
            continue;
        }
        before[state] = Some(from);
        if port_cost(state, ends[1]).is_some() {
            let way =
                std::iter::successors(Some(state), |at| before[*at].filter(|from| from != at));
            let mut way = corners(&Vec::from_iter(way.map(point)));
            way.reverse();
            if let [start, end] = &mut way[..] {
                (*start, *end) = (nearest(ends[0], *end), nearest(ends[1], *start));
            }
            return Some(way);
        }
        if !ends.iter().any(|end| end.inset(LANES[0] - 4.0).contains(point(state))) {
            next.push((Reverse(cost + TURN), state ^ 1, state));
        }
        let stride = if axis(state) == Axis::Vertical { 2 * xs.len() } else { 2 };
        for there in
            [state.wrapping_sub(stride), state + stride].into_iter().filter(|it| *it < states)
        {
            let piece = Rect::from_points(point(state), point(there));
            if piece.size().min_side() == 0.0
                && !obstacles.iter().any(|it| it.inset(PORT).overlaps(piece))
            {
                let is_shared = lines.iter().any(|line| line.inset(4.0).contains_rect(piece));
                let length = piece.size().max_side() * if is_shared { SHARED } else { 1.0 };
                let port = port_cost(there, ends[1]).unwrap_or(0);
                next.push((Reverse(cost + length.ceil() as u64 + 2 * port), there, state));
            }
        }
    }
    None
}

fn nearest(frame: Rect, to: Point) -> Point {
    Point::new(to.x.clamp(frame.x0, frame.x1), to.y.clamp(frame.y0, frame.y1))
}

fn lanes(axis: Axis, ends: [Rect; 2], obstacles: &[Rect]) -> Vec<f64> {
    let beside =
        |rect: &Rect, lane: f64| [rect.get_coords(axis).0 - lane, rect.get_coords(axis).1 + lane];
    let mut lanes: Vec<_> = obstacles.iter().flat_map(|rect| beside(rect, LANES[0])).collect();
    for end in &ends {
        lanes.extend(LANES.into_iter().flat_map(|lane| beside(end, lane)));
        lanes.extend([-PORT, 0.0, PORT].map(|port| end.center().get_coord(axis) + port));
    }
    lanes.sort_by(f64::total_cmp);
    lanes.dedup();
    lanes
}
