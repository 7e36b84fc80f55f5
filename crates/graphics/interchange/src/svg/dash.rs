//! A stroke's dashes, as one of a board's two patterns or as pieces of line.

use inkgate_document::Dash;
use kurbo::Shape as _;
use resvg::{tiny_skia, usvg};

use super::path::outline;

/// A line is not cut into more dashes than this.
pub(super) const MAX_DASHES: f64 = 2_000.0;
/// The longest dash that looks like one of ours, in pixels beyond three times the line's width.
const LONGEST: f32 = 16.0;

/// The pattern that looks most like a stroke's. With long dashes that is none: Mermaid uses one to
/// end a solid line short of its arrowhead.
pub(super) fn pattern(stroke: &usvg::Stroke) -> Dash {
    let (width, lengths) = (stroke.width().get(), stroke.dasharray().unwrap_or_default());
    let pairs = lengths.as_chunks().0.iter().filter(|[_, gap]| *gap > 0.0);
    let mut dashes: Vec<f32> = pairs.map(|[dash, _]| *dash).collect();
    dashes.sort_by(f32::total_cmp);
    match dashes.get(dashes.len() / 2) {
        Some(&dash) if dash <= 1.5 * width => Dash::Dotted,
        Some(&dash) if dash <= 3.0 * width + LONGEST => Dash::Dashed,
        _ => Dash::Solid,
    }
}

/// What is drawn of a path whose stroke has gaps but no [`pattern`].
pub(super) fn pieces(path: &tiny_skia::Path, stroke: &usvg::Stroke) -> Option<tiny_skia::Path> {
    let lengths = stroke.dasharray().filter(|_| pattern(stroke) == Dash::Solid)?;
    let has_gaps = lengths.as_chunks().0.iter().any(|[_, gap]| *gap > 0.0);
    let periods = outline(path).perimeter(1.0) / f64::from(lengths.iter().sum::<f32>());
    if !has_gaps || periods * lengths.len() as f64 > 2.0 * MAX_DASHES {
        return None;
    }
    path.dash(stroke.to_tiny_skia().dash.as_ref()?, 4.0)
}
