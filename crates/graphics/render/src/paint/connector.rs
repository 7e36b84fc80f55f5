//! The look of a connector: its line, the gap for its text, and its heads.

use inkgate_document::{Connector, Head, Object};
use kurbo::{Affine, BezPath, Line, ParamCurve, ParamCurveArclen, Rect};

use super::Painter;
use super::head::HeadOutline;
use crate::{Figure, Mark, Stroke};

/// Between the line and either side of its text.
const TEXT_GAP: f64 = 4.0;
/// How exactly a length along a curve is found, in pixels.
const ACCURACY: f64 = 0.05;

impl Painter<'_, '_> {
    pub(super) fn connector(&mut self, transform: Affine, object: &Object, connector: &Connector) {
        let course = &connector.course.0;
        let Some(stroke) = self.stroke(transform, object, Figure::path(course)) else { return };
        let extent = course.control_box().size().max_side();
        let (mut line, mut open, mut filled) = (course.clone(), BezPath::new(), BezPath::new());
        for (end, head) in connector.heads().into_iter().enumerate() {
            let Some(head) = head else { continue };
            // The longest heads are nearly twice the length of a barb.
            let share = if head.is_notation() { 0.27 } else { 0.5 };
            let length = Head::length(stroke.width).min(share * extent);
            let Some((tip, along)) = connector.heading(end, length) else { continue };
            let outline = HeadOutline::new(head);
            let place = Affine::translate(tip.to_vec2())
                * Affine::rotate(along.angle())
                * Affine::scale(length);
            if outline.is_filled { &mut filled } else { &mut open }.extend(place * outline.path);
            if outline.covers > 0.0 {
                line = shortened(&line, end, outline.covers * length);
            }
        }
        if let Some(caption) = object.caption(self.fonts) {
            line = outside(&line, caption.frame.inflate(TEXT_GAP, 1.0));
        }
        // One path where it can be, so that a translucent line and its heads do not darken.
        if stroke.dash.is_none() {
            line.extend(std::mem::take(&mut open));
        }
        let solid = Stroke { dash: None, ..stroke };
        for (path, fill, stroke) in
            [(line, None, stroke), (open, None, solid), (filled, Some(stroke.color), solid)]
        {
            if !path.is_empty() {
                let mark = Mark::Shape { figure: Figure::path(&path), fill, stroke: Some(stroke) };
                self.surface.draw(transform, &mark);
            }
        }
    }
}

/// A line without this much of its start (0) or its end (1).
fn shortened(line: &BezPath, end: usize, mut length: f64) -> BezPath {
    if end == 1 {
        return shortened(&line.reverse_subpaths(), 0, length).reverse_subpaths();
    }
    BezPath::from_path_segments(line.segments().filter_map(|segment| {
        if length <= 0.0 {
            return Some(segment);
        }
        let cut = length;
        length -= segment.arclen(ACCURACY);
        (length < 0.0).then(|| segment.subsegment(segment.inv_arclen(cut, ACCURACY)..1.0))
    }))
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
