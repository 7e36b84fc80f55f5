//! Lines, arrows and pen strokes.

use inkgate_document::{
    Commands, Connector, End, Geometry, Id, Measure, Object, Path, Route, limits,
};
use kurbo::{BezPath, Line, ParamCurve, Point};

use super::Reader;
use super::file::Element;
use crate::sketch::aim_at;

/// How many times wider than its `strokeWidth` Excalidraw draws a pen stroke.
pub(super) const PEN_WIDTH: f64 = 3.0;
/// A line whose ends are this near, in pixels, is closed and can be filled.
const LOOP_GAP: f64 = 8.0;
/// How far binding may move an arrow's end, in pixels.
const MAX_SHIFT: f64 = 24.0;

impl Reader<'_, '_> {
    pub(super) fn arrow(&mut self, element: &Element) -> Geometry {
        let mut connector = connector(element, self.sketch.fonts);
        connector.set_heads(super::heads::read(element, self.sketch));
        Geometry::Connector(connector.into())
    }

    pub(super) fn line(&self, element: &Element) -> Geometry {
        let mut commands = connector(element, self.sketch.fonts).course;
        if is_loop(element) {
            commands.0.close_path();
        }
        Geometry::Path(Path { commands, even_odd: true, ..Path::default() })
    }

    /// Binds the ends of the arrow at `place` among the objects, aimed so that it stays where it is.
    pub(super) fn bind(&mut self, place: usize, arrow: &Element) {
        let (fonts, points) = (self.sketch.fonts, arrow.points_on_page());
        let [first, .., last] = points[..] else { return };
        let ends = [
            (&arrow.start_binding, first, points[1]),
            (&arrow.end_binding, last, points[points.len() - 2]),
        ];
        for (side, (binding, tip, behind)) in ends.into_iter().enumerate() {
            let Some(&target) =
                binding.as_ref().and_then(|it| self.places.get(it.element_id.as_str()))
            else {
                continue;
            };
            let objects = &self.sketch.objects;
            self.effort = self.effort.saturating_add(objects[target].effort());
            if self.effort > limits::EFFORT {
                return self.sketch.note(
                    "Some of very many arrows on long strokes or texts no longer follow them",
                );
            }
            let (mut bound, target) = (objects[place].clone(), &objects[target]);
            if let Geometry::Connector(connector) = &mut bound.geometry {
                connector.aim[side] = aim(target, behind, tip, fonts);
                *[&mut connector.from, &mut connector.to][side] =
                    End::Bound { id: target.id.clone() };
            }
            let start =
                arrow.start_binding.as_ref().and_then(|it| self.places.get(it.element_id.as_str()));
            let known = [Some(target), start.map(|&start| &objects[start])];
            bound.route(fonts, |id: &Id| {
                known.into_iter().flatten().find(|object| object.id == *id)
            });
            let places = match &mut bound.geometry {
                Geometry::Connector(connector) => connector.ends_mut().map(|(_, place)| place),
                _ => continue,
            };
            if places[0].distance(first).max(places[1].distance(last)) <= MAX_SHIFT {
                self.sketch.objects[place] = bound;
            } else {
                self.sketch
                    .note("Arrow ends that are not at the edge of their shape no longer follow it");
            }
        }
    }
}

pub(super) fn pen_stroke(element: &Element) -> Geometry {
    let points = element.points_on_page();
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for (index, &point) in points.iter().enumerate().skip(1) {
        path.quad_to(point, points.get(index + 1).map_or(point, |&next| point.midpoint(next)));
    }
    let pressures = element.pressures.iter().map(|pressure| pressure.clamp(0.0, 1.0));
    let pressure =
        if element.pressures.len() == points.len() { pressures.collect() } else { Vec::new() };
    Geometry::Path(Path { commands: Commands(path), pressure, even_odd: false })
}

pub(super) fn is_loop(element: &Element) -> bool {
    let is_closed = matches!(element.points_on_page()[..], [first, _, .., last] if first.distance(last) <= LOOP_GAP);
    is_closed && element.kind != "arrow"
}

/// A connector through an element's points, with its course worked out.
fn connector(element: &Element, fonts: &dyn Measure) -> Connector {
    let points = element.points_on_page();
    let (first, last) = (points[0], points[points.len() - 1]);
    let via: Vec<_> =
        points.iter().skip(1).take(points.len().saturating_sub(2)).map(|&it| it.into()).collect();
    let route = match (via.is_empty(), element.elbowed, element.is_rounded()) {
        (false, true, _) => Route::Elbow,
        (false, false, true) => Route::Curved,
        _ => Route::Straight,
    };
    let connector = Connector { via, route, ..Connector::new(first.into(), last.into()) };
    let mut object = Object::new("", Geometry::Connector(connector.clone().into()));
    object.route(fonts, |_| None);
    object.geometry.as_connector().cloned().unwrap_or(connector)
}

/// The middle of the path that an arrow, flying on from `tip`, would take through `target`.
fn aim(target: &Object, behind: Point, tip: Point, fonts: &dyn Measure) -> (f64, f64) {
    let bounds = target.bounds(fonts);
    let reach = (tip - behind).normalize() * 2.0 * (bounds.size().max_side() + MAX_SHIFT);
    let flight = Line::new(tip - reach, tip + reach);
    let outline = target.placement(fonts) * target.outline(fonts);
    let crossings = outline.segments().flat_map(|segment| segment.intersect_line(flight));
    let (enters, leaves) = crossings
        .fold((1.0_f64, 0.0_f64), |(low, high), it| (low.min(it.line_t), high.max(it.line_t)));
    aim_at(flight.eval(enters.midpoint(leaves)), bounds)
}
