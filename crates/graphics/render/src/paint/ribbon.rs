//! The outline of a pen stroke whose width follows the pressure.

use std::f64::consts::{PI, TAU};

use inkgate_document::Path;
use kurbo::{Arc, BezPath, Circle, CubicBez, ParamCurve, PathEl, Point, Shape, Vec2};

/// The most straight pieces that a curve is cut into.
const MAX_STEPS: f64 = 64.0;
/// The most that all of a stroke's curves are cut into together.
const MAX_PIECES: f64 = 200_000.0;

/// A point on the stroke, and half the width there.
#[derive(Clone, Copy)]
struct Nib {
    at: Point,
    radius: f64,
}

/// The area that the pen covered, to be filled by the non-zero rule and shown at `scale`.
pub(super) fn ribbon(path: &Path, width: f64, scale: f64) -> BezPath {
    let tolerance = (0.1 / scale).max(width / 1000.0);
    let max_steps = MAX_STEPS.min(MAX_PIECES / path.commands.0.elements().len() as f64);
    let mut outline = BezPath::new();
    let mut nibs: Vec<Nib> = Vec::new();
    for (index, &element) in path.commands.0.elements().iter().enumerate() {
        let pressure = path.pressure.get(index).map_or(0.5, |&pressure| f64::from(pressure));
        let radius = width * (0.15 + 0.7 * pressure);
        match (element, nibs.first().copied(), nibs.last().copied()) {
            (PathEl::MoveTo(at), ..) => {
                surround(&nibs, tolerance, &mut outline);
                nibs = vec![Nib { at, radius }];
            }
            (_, Some(first), Some(last)) => {
                let element = element.end_point().map_or(PathEl::LineTo(first.at), |_| element);
                for segment in kurbo::segments([PathEl::MoveTo(last.at), element]) {
                    // A piece strays from its curve by the square of its share of it.
                    let CubicBez { p0, p1, p2, p3 } = segment.to_cubic();
                    let bulge = p1.distance(p0.midpoint(p2)).max(p2.distance(p1.midpoint(p3)));
                    let wanted =
                        segment.as_line().map_or((1.5 * bulge / tolerance).sqrt(), |_| 1.0);
                    let steps = wanted.min(max_steps).ceil().max(1.0);
                    nibs.extend((1..=steps as u32).map(|step| {
                        let t = f64::from(step) / steps;
                        Nib {
                            at: segment.eval(t),
                            radius: last.radius + (radius - last.radius) * t,
                        }
                    }));
                }
            }
            _ => {}
        }
    }
    surround(&nibs, tolerance, &mut outline);
    outline
}

/// Walks out along one side of the stroke and back along the other.
fn surround(nibs: &[Nib], tolerance: f64, outline: &mut BezPath) {
    let mut nibs = nibs.to_vec();
    nibs.dedup_by(|next, kept| next.at.distance(kept.at) < tolerance / 10.0);
    let back = match nibs.as_slice() {
        [] => return,
        [dot] => return outline.extend(Circle::new(dot.at, dot.radius).path_elements(tolerance)),
        [_, middle @ .., _] => middle.iter().rev(),
    };
    let tour: Vec<Nib> = nibs.iter().chain(back).copied().collect();
    for (index, &Nib { at, radius }) in tour.iter().enumerate() {
        let before = at - tour[(index + tour.len() - 1) % tour.len()].at;
        let after = tour[(index + 1) % tour.len()].at - at;
        let side = |heading: Vec2| Vec2::new(heading.y, -heading.x).normalize() * radius;
        let mut turn = before.cross(after).atan2(before.dot(after));
        if turn <= -PI + 1e-9 {
            turn += TAU;
        }
        if index == 0 {
            outline.move_to(at + side(before));
        }
        let shortest = before.length().min(after.length());
        if turn.abs() < 0.3 && turn.abs() * radius < shortest {
            outline.line_to(at + side(before).lerp(side(after), 0.5));
            continue;
        }
        outline.line_to(at + side(before));
        if turn > 0.0 {
            let arc = Arc::new(at, (radius, radius), side(before).angle(), turn, 0.0);
            outline.extend(arc.append_iter(tolerance));
        } else {
            // Going through the middle keeps the inside of a tight bend from winding backwards.
            outline.line_to(at);
            outline.line_to(at + side(after));
        }
    }
    outline.close_path();
}
