//! The course of a connector between its ends.

use kurbo::{Affine, Axis, BezPath, Line, ParamCurve, PathEl, Point, Rect, Shape as _, Vec2};

use super::elbow::{self, DETOUR};
use super::{Commands, Connector, End, Geometry, Measure, Object, Route, Transform};
use crate::{Id, Placed};

/// Between a bound end and its object's outline.
const GAP: f64 = 4.0;
/// The same under a head that touches its object.
const TOUCHING_GAP: f64 = 1.0;
/// How far two centres can be out of line, in widths of the smaller box, and count as in line.
const NEARLY_IN_LINE: f64 = 0.15;
/// Of the corners of an elbow.
const CORNER_RADIUS: f64 = 8.0;

impl Object {
    /// Works out a connector's course. `find` gives the objects that its ends are bound to; an end
    /// whose object is gone stays where it was, as a point.
    pub fn route<'a>(&mut self, fonts: &dyn Measure, find: impl Fn(&Id) -> Option<&'a Object>) {
        let Geometry::Connector(connector) = &mut self.geometry else { return };
        let transform = std::mem::take(&mut self.transform);
        connector.route(fonts, &find);
        // Bound ends cannot be moved off their objects, so a transform is folded into the rest.
        if transform != Transform::default() {
            connector.apply(transform.about(|| connector.course.0.bounding_box().center()));
            connector.route(fonts, &find);
        }
    }
}

impl Connector {
    fn route<'a>(&mut self, fonts: &dyn Measure, find: &dyn Fn(&Id) -> Option<&'a Object>) {
        let [mut from, mut to] = self.ends_mut().map(|(end, last_place)| match end {
            End::Free { x, y } => Terminal::point(Point::new(*x, *y)),
            End::Bound { id } => match find(id).filter(|object| object.geometry.is_bindable()) {
                Some(object) => Terminal::object(object, fonts),
                None => {
                    *end = last_place.into();
                    Terminal::point(last_place)
                }
            },
        });
        let is_free_curve = self.route == Route::Curved && self.via.is_empty();
        let is_slanted = [&from, &to].iter().any(|end| end.slant.is_some_and(|it| it != 0.0));
        // Between shapes that are turned alike, a curve is that of upright shapes, turned with them.
        let turn = shared_slant(&from, &to).filter(|_| is_free_curve && is_slanted);
        let turn = turn.map(|degrees| Affine::rotate(degrees.to_radians()));
        if let Some(turn) = turn {
            (from, to) = (from.moved(turn.inverse()), to.moved(turn.inverse()));
        }
        for (terminal, (x, y)) in [&mut from, &mut to].into_iter().zip(self.aim) {
            terminal.aim += Vec2::new(x * terminal.frame.width(), y * terminal.frame.height());
        }
        let via: Vec<Point> = self.via.iter().copied().map(Point::from).collect();
        if self.route == Route::Straight && via.is_empty() && self.aim == [(0.0, 0.0); 2] {
            square_up(&mut from, &mut to);
        }
        let looped = self.from.bound().is_some() && self.from == self.to;
        let frames = [from.frame, to.frame];
        let is_square = self.route == Route::Elbow || is_free_curve;
        let turns = match self.route {
            _ if via.is_empty() && looped => loop_turns(from.frame),
            Route::Elbow | Route::Curved if via.is_empty() => elbow::between(frames, [0.0; 2]),
            Route::Elbow => elbow::squared(frames, &via),
            Route::Straight | Route::Curved => via,
        };
        let gaps =
            self.heads().map(|it| it.filter(|it| it.is_notation()).map_or(GAP, |_| TOUCHING_GAP));
        let exit = |end: &Terminal, gap: f64, turn: Option<&Point>, other: &Terminal| {
            let target = turn.copied().unwrap_or(other.aim);
            let port = elbow::port(end.frame, target).filter(|_| is_square);
            end.exit(Line::new(port.unwrap_or(end.aim), target), gap)
        };
        let (start, end) =
            (exit(&from, gaps[0], turns.first(), &to), exit(&to, gaps[1], turns.last(), &from));
        let points = [&[start][..], &turns, &[end]].concat();
        let mut course = match self.route {
            Route::Curved if is_free_curve => curve_inside(&points),
            Route::Curved => curve_through(&points),
            Route::Elbow => rounded(&elbow::corners(&points)),
            Route::Straight => polyline(&points),
        };
        if is_free_curve && is_slanted && !looped && (from.is_cut(&course) || to.is_cut(&course)) {
            let across = Line::new(from.aim, to.aim);
            course = polyline(&[from.exit(across, gaps[0]), to.exit(across.reversed(), gaps[1])]);
        }
        if let Some(turn) = turn {
            course.apply_affine(turn);
        }
        self.course = Commands(course);
    }

    /// The boxes of its two ends, unless `find` lacks an object that one is bound to.
    pub fn end_boxes<'a>(
        &self,
        fonts: &dyn Measure,
        find: impl Fn(&Id) -> Option<&'a Placed>,
    ) -> Option<[Rect; 2]> {
        let frame = |end: &End| match end {
            End::Free { x, y } => Some(Rect::new(*x, *y, *x, *y)),
            End::Bound { id } => Some(find(id)?.object.bounds(fonts)),
        };
        Some([frame(&self.from)?, frame(&self.to)?])
    }

    /// Takes the points on the way along, when the boxes of the two ends have gone from `before`
    /// to `after`.
    pub fn carry_via(&mut self, before: [Rect; 2], after: [Rect; 2]) {
        if before == after || self.via.is_empty() {
            return;
        }
        let via: Vec<Point> = self.via.iter().copied().map(Point::from).collect();
        let [from_move, to_move] = [0, 1].map(|end| after[end].center() - before[end].center());
        let is_resized =
            (0..2).any(|end| (after[end].size() - before[end].size()).to_vec2().length() > 0.01);
        let is_carried = (from_move - to_move).length() < 0.01;
        let via = match self.route {
            Route::Elbow if is_resized || !is_carried => elbow::carry_via(before, after, &via),
            _ if is_carried => via.iter().map(|point| *point + from_move).collect(),
            _ => return,
        };
        // The text was placed for the old line, and its place may be a corner of the new one.
        if via.len() != self.via.len() {
            self.text_at = None;
        }
        self.via = via.into_iter().map(Into::into).collect();
    }
}

/// What an end is attached to, on the page.
struct Terminal {
    frame: Rect,
    aim: Point,
    outline: BezPath,
    /// How many degrees an object is turned past a right angle. A point has no slant.
    slant: Option<f64>,
}

impl Terminal {
    fn point(at: Point) -> Self {
        Self { frame: Rect::from_points(at, at), aim: at, outline: BezPath::new(), slant: None }
    }

    fn object(object: &Object, fonts: &dyn Measure) -> Self {
        let outline = match object.geometry {
            // A scribble has no inside to aim at.
            Geometry::Path(_) => object.frame(fonts).to_path(1.0),
            _ => object.outline(fonts),
        };
        let frame = object.bounds(fonts);
        let slant = Some(object.transform.rotation.rem_euclid(90.0));
        Self { frame, aim: frame.center(), outline: object.placement(fonts) * outline, slant }
    }

    fn moved(self, affine: Affine) -> Self {
        if self.outline.is_empty() {
            return Self::point(affine * self.aim);
        }
        let outline = affine * self.outline;
        let frame = outline.bounding_box();
        Self { frame, aim: frame.center(), outline, slant: self.slant }
    }

    /// Whether a course passes through the object.
    fn is_cut(&self, course: &BezPath) -> bool {
        const SAMPLES: u8 = 32;
        course.segments().any(|piece| {
            let along = (1..SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES));
            along.map(|share| piece.eval(share)).any(|point| self.outline.contains(point))
        })
    }

    /// Where a line that starts inside has left the outline.
    fn exit(&self, ray: Line, gap: f64) -> Point {
        self.outline
            .segments()
            .flat_map(|segment| segment.intersect_line(ray))
            .map(|crossing| crossing.line_t)
            .max_by(f64::total_cmp)
            .map_or(ray.p0, |along| ray.eval((along + gap / ray.length()).min(1.0)))
    }
}

fn shared_slant(from: &Terminal, to: &Terminal) -> Option<f64> {
    match (from.slant, to.slant) {
        (Some(one), Some(other)) => ((one - other).abs() < 0.01).then_some(one),
        (one, other) => one.or(other),
    }
}

/// A line that is a few degrees off level or upright looks like a mistake. So between boxes that
/// are nearly in line it runs square, through the centre of the smaller one.
fn square_up(from: &mut Terminal, to: &mut Terminal) {
    let offset = to.aim - from.aim;
    let axis = if offset.x.abs() < offset.y.abs() { Axis::Horizontal } else { Axis::Vertical };
    let [one, other] = [&*from, &*to].map(|end| end.frame.size().get_coord(axis));
    if offset.get_coord(axis).abs() < NEARLY_IN_LINE * one.min(other) {
        let (leader, follower) = if one < other { (from, to) } else { (to, from) };
        follower.aim.set_coord(axis, leader.aim.get_coord(axis));
    }
}

/// The corners of a line that leaves a box on the right and comes back from above.
fn loop_turns(frame: Rect) -> Vec<Point> {
    let (centre, corner) = (frame.center(), Point::new(frame.x1 + DETOUR, frame.y0 - DETOUR));
    vec![Point::new(corner.x, centre.y), corner, Point::new(centre.x, corner.y)]
}

fn rounded(corners: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(corners[0]);
    for &[before, corner, after] in corners.array_windows() {
        let radius = CORNER_RADIUS.min(corner.distance(before).min(corner.distance(after)) / 2.0);
        path.line_to(corner + radius * (before - corner).normalize());
        path.quad_to(corner, corner + radius * (after - corner).normalize());
    }
    path.extend(corners[1..].last().copied().map(PathEl::LineTo));
    path
}

fn polyline(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
        path.line_to(pair[1]);
    }
    path
}

/// A curve that leaves and arrives as the polyline does, and cuts its corners.
fn curve_inside(points: &[Point]) -> BezPath {
    let last = points.len() - 1;
    let reach = if last > 3 { 2.0 } else { 1.0 };
    let handle = |end: Point, turn: Point| end.lerp(turn, reach);
    let mut path = BezPath::new();
    path.move_to(points[0]);
    path.curve_to(
        handle(points[0], points[1]),
        handle(points[last], points[last - 1]),
        points[last],
    );
    path
}

/// A Catmull-Rom spline through every point.
fn curve_through(points: &[Point]) -> BezPath {
    let tangent = |at: usize| -> Vec2 {
        (points[(at + 1).min(points.len() - 1)] - points[at.saturating_sub(1)]) / 6.0
    };
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for to in 1..points.len() {
        path.curve_to(points[to - 1] + tangent(to - 1), points[to] - tangent(to), points[to]);
    }
    path
}
