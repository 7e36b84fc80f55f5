//! An edge as a connector that is bound to its shapes.

use inkgate_document::{Connector, End, Geometry, Object, Paint, Route};
use kurbo::{Affine, Axis, Line, ParamCurve, Point, QuadBez, Rect, Vec2};

use super::cell::Cell;
use super::route::{self, Terminal};
use super::style::Style;
use super::{Reader, heads, painted};

/// What an end of an edge is at.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Point(Point),
    Vertex {
        body: &'a Object,
        frame: Rect,
        style: &'a Style<'a>,
    },
    /// A row of `body`, which draw.io had in `frame` and whose middle is now at `y`.
    Row {
        body: &'a Object,
        frame: Rect,
        y: f64,
    },
}

impl Target<'_> {
    fn frame(self) -> Rect {
        match self {
            Self::Point(point) => Rect::from_points(point, point),
            Self::Vertex { frame, .. } | Self::Row { frame, .. } => frame,
        }
    }
}

/// The keys of a style that pin the start of an edge, and its end.
pub(super) const PINS: [[&str; 5]; 2] = [
    ["exitX", "exitY", "exitDx", "exitDy", "exitPerimeter"],
    ["entryX", "entryY", "entryDx", "entryDy", "entryPerimeter"],
];

impl Reader<'_, '_> {
    /// The connector, with its course and no text. `origin` is that of the edge's parent.
    pub(super) fn edge(
        &mut self,
        cell: &Cell<'_>,
        targets: [Target<'_>; 2],
        origin: Vec2,
    ) -> Object {
        let (style, fonts) = (&cell.style, self.sketch.fonts);
        let mut waypoints: Vec<_> =
            cell.geometry.waypoints.iter().map(|point| *point + origin).collect();
        let beyond = [(waypoints.first(), targets[1]), (waypoints.last(), targets[0])]
            .map(|(turn, other)| turn.map_or(other, |turn| Target::Point(*turn)).frame());
        let ends = [0, 1].map(|end| self.terminal(targets[end], style, end, beyond[end]));
        level_with_row(waypoints.iter_mut(), targets[0]);
        level_with_row(waypoints.iter_mut().rev(), targets[1]);
        let bodies = targets.map(|target| match target {
            Target::Vertex { body, .. } | Target::Row { body, .. } => Some(body),
            Target::Point(_) => None,
        });
        let is_loop = matches!(bodies, [Some(from), Some(to)] if from.id == to.id);
        let (points, is_square) = match style
            .get("edgeStyle")
            .filter(|_| !style.is_on("noEdgeStyle"))
        {
            _ if is_loop && waypoints.is_empty() && ends.iter().any(|end| end.pin.is_none()) => {
                (ends.map(|end| end.point()).to_vec(), false)
            }
            Some("orthogonalEdgeStyle" | "segmentEdgeStyle") => {
                (route::orthogonal(ends, &waypoints), true)
            }
            Some("entityRelationEdgeStyle") => (
                route::orthogonal(
                    ends.map(|end| Terminal { axis: Some(Axis::Horizontal), ..end }),
                    &[],
                ),
                true,
            ),
            Some(name @ ("elbowEdgeStyle" | "sideToSideEdgeStyle" | "topToBottomEdgeStyle")) => {
                let is_upright =
                    name == "topToBottomEdgeStyle" || style.get("elbow") == Some("vertical");
                let axis = if is_upright { Axis::Vertical } else { Axis::Horizontal };
                (route::elbow(ends, waypoints.first().copied(), axis), true)
            }
            _ => (direct(ends, targets, &waypoints), false),
        };
        let mut connector = connector(&points, ends, bodies, is_square, style.is_on("curved"));
        connector.set_heads(heads::read(style, self.sketch));
        let mut object = painted(Geometry::Connector(connector.into()), self.line_style(style));
        object.opacity = style.opacity("opacity");
        object.route(fonts, |id| bodies.into_iter().flatten().find(|body| body.id == *id));
        object
    }

    /// `beyond` is the box that the edge goes to from this end.
    fn terminal(&self, target: Target<'_>, edge: &Style<'_>, end: usize, beyond: Rect) -> Terminal {
        let fonts = self.sketch.fonts;
        let (body, frame, style) = match target {
            Target::Point(point) => return Terminal::free(point),
            Target::Vertex { body, frame, style } => (body, frame, style),
            Target::Row { body, y, .. } => {
                let frame = body.bounds(fonts);
                let is_left = edge.number(PINS[end][0]).map_or(beyond.x1 < frame.x0, |x| x < 0.5);
                let pin = Point::new(if is_left { frame.x0 } else { frame.x1 }, y);
                return Terminal { frame, pin: Some(pin), axis: Some(Axis::Horizontal) };
            }
        };
        let [x, y, dx, dy, to_outline] = PINS[end].map(|key| edge.number(key));
        let pin = x.zip(y).map(|(x, y)| {
            let (size, placement) = style.orient(frame);
            let pin =
                Point::new(x * size.width + dx.unwrap_or(0.0), y * size.height + dy.unwrap_or(0.0));
            Affine::rotate_about(style.rotation().to_radians(), frame.center()) * placement * pin
        });
        let bounds = body.bounds(fonts);
        // A pin at the corner of an ellipse's box means the nearest part of the ellipse.
        let on_outline = |pin: Point| {
            let ray = Line::new(bounds.center(), pin);
            let outline = body.placement(fonts) * body.outline(fonts);
            let crossings = outline.segments().flat_map(|segment| segment.intersect_line(ray));
            crossings
                .map(|it| it.line_t)
                .max_by(f64::total_cmp)
                .map_or(pin, |along| ray.eval(along))
        };
        let is_projected = to_outline != Some(0.0)
            && matches!(body.geometry, Geometry::Ellipse(_) | Geometry::Diamond(_));
        let constraint = edge
            .get(["sourcePortConstraint", "targetPortConstraint"][end])
            .or(style.get("portConstraint"));
        let axis = match constraint {
            Some("east" | "west" | "eastwest") => Some(Axis::Horizontal),
            Some("north" | "south" | "northsouth") => Some(Axis::Vertical),
            _ => None,
        };
        let whole = Terminal { frame: bounds, pin: None, axis };
        Terminal {
            pin: pin.map(|pin| whole.nearest(if is_projected { on_outline(pin) } else { pin })),
            ..whole
        }
    }

    fn line_style(&mut self, style: &Style<'_>) -> inkgate_document::Style {
        let mut paint = style.paint();
        if !matches!(style.shape(), "" | "connector") {
            self.sketch.note("Block arrows and other special edges became plain ones");
        }
        if matches!(style.shape(), "arrow" | "flexArrow") {
            let fill = style
                .given_color("fillColor")
                .filter(|it| it.contrast(&inkgate_color::Color::PAPER) > 1.2);
            paint.stroke = Paint(fill.or(paint.stroke.0));
            paint.stroke_width = (style.number("width").unwrap_or(10.0) / 2.0).clamp(1.0, 8.0);
        }
        inkgate_document::Style { fill: Paint::NONE, ..paint }
    }
}

/// Moves the first waypoints with the row that they were level with.
fn level_with_row<'a>(waypoints: impl Iterator<Item = &'a mut Point>, target: Target<'_>) {
    if let Target::Row { frame, y, .. } = target {
        let level = waypoints.take_while(|point| (frame.y0..=frame.y1).contains(&point.y));
        level.for_each(|point| point.y = y);
    }
}

/// A line straight through its waypoints. It meets a lifeline or an activation bar level.
fn direct(ends: [Terminal; 2], targets: [Target<'_>; 2], waypoints: &[Point]) -> Vec<Point> {
    let place = |end: usize, next: Point| match targets[end] {
        Target::Vertex { style, .. }
            if matches!(
                style.get("perimeter"),
                Some("lifelinePerimeter" | "orthogonalPerimeter" | "backbonePerimeter")
            ) =>
        {
            ends[end].nearest(next)
        }
        _ => ends[end].point(),
    };
    let last = place(1, waypoints.last().copied().unwrap_or(ends[0].point()));
    let first = place(0, waypoints.first().copied().unwrap_or(last));
    [&[first], waypoints, &[last]].concat()
}

/// The connector that follows `points`, of which there are at least two.
fn connector(
    points: &[Point],
    ends: [Terminal; 2],
    bodies: [Option<&Object>; 2],
    is_square: bool,
    is_curved: bool,
) -> Connector {
    let tips = [points[0], points[points.len() - 1]];
    let mut via = points[1..points.len() - 1].to_vec();
    // A board's elbow meets a box in line with the nearest turn, which must so lie outside.
    let turns =
        [via.first(), via.last()].map(|turn| turn.copied().unwrap_or(tips[0].midpoint(tips[1])));
    let has_room = (0..2).all(|end| !ends[end].frame.inset(0.5).contains(turns[end]));
    let route = if is_curved && !via.is_empty() {
        via = on_curve(points);
        Route::Curved
    } else if is_square && has_room {
        via.extend(via.is_empty().then_some(turns[0]));
        Route::Elbow
    } else {
        Route::Straight
    };
    let [from, to] = [0, 1]
        .map(|end| bodies[end].map_or(tips[end].into(), |it| End::Bound { id: it.id.clone() }));
    let aim = [0, 1].map(|end| match route {
        Route::Elbow => (0.0, 0.0),
        _ => crate::sketch::aim_at(tips[end], ends[end].frame),
    });
    Connector {
        via: via.into_iter().map(Into::into).collect(),
        aim,
        route,
        ..Connector::new(from, to)
    }
}

/// draw.io's curve is drawn towards its points, and a board's runs through them.
fn on_curve(points: &[Point]) -> Vec<Point> {
    let last = points.len() - 3;
    let middle = |(index, &[before, control, after]): (usize, &[Point; 3])| {
        let start = if index == 0 { before } else { before.midpoint(control) };
        let end = if index == last { after } else { control.midpoint(after) };
        QuadBez::new(start, control, end).eval(0.5)
    };
    points.array_windows().enumerate().map(middle).collect()
}

/// The place along `connector` that a label's geometry gives.
pub(super) fn label_point(connector: &Connector, label: &super::cell::CellGeometry) -> Point {
    let Point { x: along, y: aside } =
        if label.is_relative { label.frame.origin() } else { Point::ZERO };
    let (point, heading) = connector.course.at(((along + 1.0) / 2.0).clamp(0.0, 1.0));
    let left = Some(Vec2::new(heading.y, -heading.x).normalize()).filter(|it| it.is_finite());
    point + aside * left.unwrap_or_default() + label.offset
}
