//! Filled and stroked outlines.

use inkgate_color::Color;
use inkgate_document::{Commands, Geometry, Object, Paint, Path, Shape, Style};
use inkgate_render::magnification;
use kurbo::{Affine, BezPath, PathEl, Point, Shape as _};
use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg::{self, FillRule, LineCap, LineJoin, PaintOrder};

use super::dash::{self, MAX_DASHES};
use super::{Inherited, Reader, flat_color, tidy};

/// Our lines have round ends and corners, and two dash patterns. Up to this many pixels wide
/// nobody sees the difference; a wider line that is otherwise becomes a filled outline.
const THIN: f64 = 3.0;

impl Reader<'_, '_> {
    pub(super) fn path(&mut self, path: &usvg::Path, place: Inherited) {
        if is_shaded(path) {
            self.sketch
                .note("Gradients and patterns became flat colours where there were too many");
        }
        let even_odd = path.fill().is_some_and(|fill| fill.rule() == FillRule::EvenOdd);
        let fill = path.fill().map(|fill| flat_color(fill.paint(), fill.opacity()));
        let body = |style| (path.data().clone(), even_odd, style);
        let filled = |fill: Option<Color>| Style {
            fill: Paint(fill),
            stroke: Paint::NONE,
            ..Style::default()
        };
        let mut parts = match path.stroke() {
            None => vec![body(filled(fill))],
            Some(stroke) => {
                let line = line_style(stroke, place.transform);
                match stroke_outline(path, stroke, place.transform) {
                    Some(outline) => {
                        vec![body(filled(fill)), (outline, false, filled(line.stroke.0))]
                    }
                    None if let Some(pieces) = dash::pieces(path.data(), stroke) => {
                        vec![body(filled(fill)), (pieces, false, line)]
                    }
                    None if path.paint_order() == PaintOrder::StrokeAndFill => {
                        vec![body(filled(fill)), body(line)]
                    }
                    None => vec![body(Style { fill: Paint(fill), ..line })],
                }
            }
        };
        if path.paint_order() == PaintOrder::StrokeAndFill {
            parts.reverse();
        }
        parts.retain(|(.., style)| {
            [&style.fill.0, &style.stroke.0].into_iter().flatten().any(|it| it.rgba()[3] > 0)
        });
        for (data, even_odd, style) in parts {
            let geometry = geometry(&(place.transform * outline(&data)), even_odd);
            self.sketch.add(Object {
                style,
                opacity: place.opacity,
                ..self.sketch.object(geometry)
            });
        }
    }
}

/// Whether a path is painted with anything but flat colours.
pub(super) fn is_shaded(path: &usvg::Path) -> bool {
    let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
    !paints.into_iter().flatten().all(is_flat)
}

pub(super) fn is_flat(paint: &usvg::Paint) -> bool {
    matches!(paint, usvg::Paint::Color(_))
}

pub(super) fn outline(path: &tiny_skia::Path) -> BezPath {
    let point = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    let elements = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(by, to) => PathEl::QuadTo(point(by), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        PathSegment::Close => PathEl::ClosePath,
    });
    elements.collect()
}

pub(super) fn is_upright_box(path: &BezPath) -> bool {
    let area = path.bounding_box().area();
    let is_straight = path.segments().all(|segment| segment.as_line().is_some());
    let is_closed = path.elements().last() == Some(&PathEl::ClosePath);
    is_straight
        && is_closed
        && path.elements().len() <= 6
        && area > 0.0
        && (path.area().abs() - area).abs() < 1e-6 * area
}

fn geometry(outline: &BezPath, even_odd: bool) -> Geometry {
    let point = |point: Point| Point::new(tidy(point.x), tidy(point.y));
    let elements = outline.iter().map(|element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathEl::LineTo(to) => PathEl::LineTo(point(to)),
        PathEl::QuadTo(by, to) => PathEl::QuadTo(point(by), point(to)),
        PathEl::CurveTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        PathEl::ClosePath => PathEl::ClosePath,
    });
    let outline: BezPath = elements.collect();
    if is_upright_box(&outline) {
        return Geometry::Rect(Shape::new(outline.bounding_box()));
    }
    Geometry::Path(Path { commands: Commands(outline), even_odd, ..Path::default() })
}

fn line_style(stroke: &usvg::Stroke, transform: Affine) -> Style {
    let width = stroke.width().get();
    let dash = dash::pattern(stroke);
    let stroke_width = tidy(f64::from(width) * magnification(transform));
    let stroke = Paint(Some(flat_color(stroke.paint(), stroke.opacity())));
    Style { stroke, stroke_width, dash, ..Style::default() }
}

/// The area that a stroke covers, if a line of ours would look different.
fn stroke_outline(
    path: &usvg::Path,
    stroke: &usvg::Stroke,
    transform: Affine,
) -> Option<tiny_skia::Path> {
    let (scale, line) = (magnification(transform), outline(path.data()));
    let [a, b, c, d, ..] = transform.as_coeffs();
    let is_even = (a.hypot(b) - scale).abs() + (c.hypot(d) - scale).abs() < 0.05 * scale;
    let is_open = line.elements().last() != Some(&PathEl::ClosePath);
    let has_corners = line.segments().zip(line.segments().skip(1)).any(|(before, after)| {
        let (before, after) = (before.to_cubic(), after.to_cubic());
        (before.p3 - before.p2).normalize().dot((after.p1 - after.p0).normalize()) < 0.9
    });
    let is_round = (!is_open || stroke.linecap() == LineCap::Round)
        && (!has_corners || stroke.linejoin() == LineJoin::Round);
    let is_thin = f64::from(stroke.width().get()) * a.hypot(b).max(c.hypot(d)) <= THIN;
    let period: f32 = stroke.dasharray().map_or(f32::INFINITY, |lengths| lengths.iter().sum());
    if is_thin
        || (is_even && is_round && period.is_infinite())
        || line.perimeter(1.0) > MAX_DASHES * f64::from(period)
    {
        return None;
    }
    let stroke = stroke.to_tiny_skia();
    let dashed = stroke.dash.as_ref().and_then(|dash| path.data().dash(dash, scale as f32));
    dashed.as_ref().unwrap_or(path.data()).stroke(&stroke, 4.0 * scale as f32)
}
