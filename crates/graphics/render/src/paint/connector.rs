//! The look of a connector: its line, the gap for its text, and its heads.

use std::f64::consts::FRAC_PI_4;

use inkgate_document::{Arrowheads, Connector, Head, Object};
use kurbo::{Affine, BezPath, Circle, Line, ParamCurve, PathEl, Rect, Shape as _, Vec2};

use super::Painter;
use crate::{Figure, Mark, Stroke};

/// Between the line and each barb of an arrowhead, in radians.
const BARB_ANGLE: f64 = 0.45;
/// Between the line and either side of its text.
const TEXT_GAP: f64 = 4.0;

impl Painter<'_, '_> {
    pub(super) fn connector(&mut self, transform: Affine, object: &Object, connector: &Connector) {
        let course = &connector.course.0;
        let Some(stroke) = self.stroke(transform, object, Figure::path(course)) else { return };
        let line = match object.caption(self.fonts) {
            Some(caption) => outside(course, caption.frame.inflate(TEXT_GAP, 1.0)),
            None => course.clone(),
        };
        let mut paint = |path: &BezPath, fill, stroke| {
            let mark = Mark::Shape { figure: Figure::path(path), fill, stroke: Some(stroke) };
            self.surface.draw(transform, &mark);
        };
        let fill = matches!(connector.head, Head::Triangle | Head::Dot).then_some(stroke.color);
        // One path where it can be, so that a translucent line and its heads do not darken.
        let is_one_path = stroke.dash.is_none() && fill.is_none();
        let mut path = if is_one_path {
            line
        } else {
            paint(&line, None, stroke);
            BezPath::new()
        };
        let length = barb_length(stroke.width).min(course.control_box().size().max_side() / 2.0);
        let mut head = |course: &BezPath| arrowhead(&mut path, course, connector.head, length);
        if matches!(connector.arrowheads, Arrowheads::Start | Arrowheads::Both) {
            head(course);
        }
        if matches!(connector.arrowheads, Arrowheads::End | Arrowheads::Both) {
            head(&course.reverse_subpaths());
        }
        if !path.is_empty() {
            paint(&path, fill, Stroke { dash: None, ..stroke });
        }
    }
}

/// How far a head can stand out from the line.
pub(super) fn head_reach(stroke_width: f64) -> f64 {
    0.75 * barb_length(stroke_width)
}

/// The parts of a line that lie outside `gap`. Paper over it would hide what else is there.
fn outside(course: &BezPath, gap: Rect) -> BezPath {
    let Rect { x0, y0, x1, y1 } = gap;
    let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)];
    let parts = course.segments().flat_map(|segment| {
        let crossings =
            corners.windows(2).flat_map(|edge| segment.intersect_line(Line::new(edge[0], edge[1])));
        let mut cuts: Vec<f64> =
            crossings.map(|crossing| crossing.segment_t).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        (1..cuts.len()).map(move |end| segment.subsegment(cuts[end - 1]..cuts[end]))
    });
    BezPath::from_path_segments(parts.filter(|part| !gap.contains(part.eval(0.5))))
}

fn barb_length(stroke_width: f64) -> f64 {
    8.0 + 2.5 * stroke_width
}

/// Adds a head at the start of `course`.
fn arrowhead(path: &mut BezPath, course: &BezPath, head: Head, length: f64) {
    let Some(tip) = course.segments().next().map(|first| first.start()) else { return };
    // Aim along the part of a curve that the head covers; its tangent at the tip can look askew.
    let mut along = course
        .segments()
        .flat_map(|segment| (1..=16).map(move |step| segment.eval(f64::from(step) / 16.0)));
    let Some(back) = along.find(|point| point.distance(tip) > 0.7 * length) else { return };
    let towards = |turn: f64| length * Vec2::from_angle((back - tip).angle() + turn);
    let middle = tip + 0.35 * towards(0.0);
    match head {
        Head::Open | Head::Triangle => {
            let reach = if head == Head::Open { 1.0 } else { 0.75 };
            path.move_to(tip + reach * towards(BARB_ANGLE));
            path.line_to(tip);
            path.line_to(tip + reach * towards(-BARB_ANGLE));
            path.extend((head == Head::Triangle).then_some(PathEl::ClosePath));
        }
        Head::Dot => path.extend(Circle::new(middle, 0.3 * length).path_elements(0.05)),
        Head::Cross => {
            for arm in [FRAC_PI_4, -FRAC_PI_4].map(|turn| 0.5 * towards(turn)) {
                path.move_to(middle + arm);
                path.line_to(middle - arm);
            }
        }
    }
}
