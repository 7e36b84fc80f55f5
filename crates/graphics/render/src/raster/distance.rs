//! A short cut for boxes, ellipses and arrows, which are most of any diagram.
//!
//! Each pixel is shaded by its distance from the outline. That distance also says how many of the
//! next pixels are wholly inside or outside, so only those near the outline are looked at.

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use tiny_skia::Pixmap;

use super::pixels::{Ink, rows};
use crate::mark::magnification;
use crate::{Figure, Rgba, Stroke};

/// Past this many pixels across, 32-bit distances are too coarse.
const MAX_SIDE: f64 = 8192.0;
/// Under this many pixels across, both edges of a figure fall in one pixel.
const MIN_SIDE: f64 = 1.5;
const MAX_SEGMENTS: usize = 8;

/// Draws the figure and returns true, or returns false if it needs the general rasteriser.
pub(super) fn try_draw(
    pixmap: &mut Pixmap,
    transform: Affine,
    figure: Figure<'_>,
    fill: Option<Rgba>,
    stroke: Option<Stroke>,
) -> bool {
    let scale = magnification(transform);
    let frame = transform.transform_rect_bbox(match figure {
        Figure::Rect(frame, _) | Figure::Ellipse(frame) => frame,
        Figure::Path { path, .. } => path.control_box(),
    });
    if stroke.is_some_and(|stroke| stroke.dash.is_some()) || frame.size().max_side() > MAX_SIDE {
        return false;
    }
    let shading = Shading {
        frame,
        fill: fill.map(Ink::new).unwrap_or_default(),
        stroke: stroke.map(|stroke| Ink::new(stroke.color)).unwrap_or_default(),
        half_width: stroke.map_or(0.0, |stroke| (stroke.width * scale / 2.0) as f32),
    };
    let is_upright_box = transform.as_coeffs()[1] == 0.0 && frame.size().min_side() >= MIN_SIDE;
    let (a, b) = (frame.width() as f32 / 2.0, frame.height() as f32 / 2.0);
    match figure {
        Figure::Rect(_, radius) if is_upright_box => {
            let radius = (radius * scale) as f32;
            shading.shade(pixmap, |x, y| {
                let (x, y) = (x.abs() - a + radius, y.abs() - b + radius);
                let distance =
                    if x > 0.0 && y > 0.0 { length(x, y) } else { larger(x, y) } - radius;
                (distance, distance)
            });
        }
        // The estimate holds only nearer to the outline than the radius of its tightest bend.
        Figure::Ellipse(_)
            if is_upright_box && 2.0 * shading.half_width < a.min(b).powi(2) / a.max(b) =>
        {
            let (per_a, per_b, shorter) = (a.recip(), b.recip(), a.min(b));
            shading.shade(pixmap, |x, y| {
                let (x, y) = (x * per_a, y * per_b);
                let radii = length(x, y) + 1e-6;
                let slope = length(x * per_a, y * per_b) + 1e-6 * per_a;
                (radii * (radii - 1.0) / slope, (radii - 1.0) * shorter)
            });
        }
        Figure::Path { path, .. } if fill.is_none() => {
            let to_centre = transform.then_translate(-frame.center().to_vec2());
            let Some((segments, count)) = segments(path, to_centre) else { return false };
            shading.shade(pixmap, |x, y| {
                let squares =
                    segments[..count].iter().map(|segment| segment.distance_squared(x, y));
                let distance = squares.fold(f32::MAX, smaller).sqrt();
                (distance, distance)
            });
        }
        _ => return false,
    }
    true
}

struct Shading {
    frame: Rect,
    fill: Ink,
    stroke: Ink,
    half_width: f32,
}

impl Shading {
    /// `distance` takes a point measured from the frame's centre. It gives the distance from the
    /// outline, negative inside: first as nearly as it can, then never overstated.
    fn shade(&self, pixmap: &mut Pixmap, distance: impl Fn(f32, f32) -> (f32, f32)) {
        let reach = self.half_width + 0.5;
        let (centre, area) = (self.frame.center(), self.frame.inflate(reach.into(), reach.into()));
        for (left, y, row) in rows(pixmap, area) {
            let (left, y) =
                ((left as f64 + 0.5 - centre.x) as f32, (y as f64 + 0.5 - centre.y) as f32);
            let mut column = 0;
            while column < row.len() {
                let (near, at_least) = distance(left + column as f32, y);
                let clear = at_least.abs() - reach;
                if clear >= 0.0 {
                    let end = row.len().min(column + 1 + clear as usize);
                    if at_least < 0.0 {
                        self.fill.blend_span(&mut row[column..end]);
                    }
                    column = end;
                    continue;
                }
                let line =
                    smaller(near + 0.5, self.half_width) - larger(near - 0.5, -self.half_width);
                self.fill.covering(smaller(0.5 - near, 1.0)).blend(&mut row[column]);
                self.stroke.covering(line).blend(&mut row[column]);
                column += 1;
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Segment {
    start: [f32; 2],
    run: [f32; 2],
    per_length_squared: f32,
}

impl Segment {
    fn new(start: Point, end: Point) -> Self {
        let run = end - start;
        Self {
            start: [start.x as f32, start.y as f32],
            run: [run.x as f32, run.y as f32],
            per_length_squared: run.hypot2().max(1e-12).recip() as f32,
        }
    }

    fn distance_squared(&self, x: f32, y: f32) -> f32 {
        let (x, y, [run_x, run_y]) = (x - self.start[0], y - self.start[1], self.run);
        let along = smaller(larger((x * run_x + y * run_y) * self.per_length_squared, 0.0), 1.0);
        (x - along * run_x).powi(2) + (y - along * run_y).powi(2)
    }
}

/// The segments of a path, if they are few and straight.
fn segments(path: &BezPath, transform: Affine) -> Option<([Segment; MAX_SEGMENTS], usize)> {
    let (mut segments, mut count) = ([Segment::default(); MAX_SEGMENTS], 0);
    if path.iter().any(|element| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..))) {
        return None;
    }
    for line in path.segments().filter_map(|segment| segment.as_line()) {
        *segments.get_mut(count)? = Segment::new(transform * line.p0, transform * line.p1);
        count += 1;
    }
    Some((segments, count))
}

// `hypot`, `min` and `max` guard against overflow and NaN, which in wasm makes each a call.

fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
