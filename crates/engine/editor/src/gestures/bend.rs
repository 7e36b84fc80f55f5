//! Dragging a connector's end, one of its bends, or a stretch of an elbow.

use inkgate_board::Board;
use inkgate_document::{Connector, End, Geometry, Route, TextPart};
use kurbo::{Axis, Line, ParamCurveNearest, Point, Rect};

use super::{Drag, FREE, Gesture, Plan, steadied};
use crate::context::EditorContext;
use crate::joints::{Joint, waypoints};
use crate::{Cursor, Decorations, Editor};

/// How far an elbow runs on from an end before it steps aside.
const STUB: f64 = 20.0;

pub(super) struct Bend(pub(super) Joint);

impl Gesture for Bend {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let Some(object) = context.only() else { return };
        plan.draft.update(&object.id, |object| {
            let Geometry::Connector(connector) = &mut object.geometry else { return };
            match self.0 {
                Joint::Bend(index) if drag.is_double && index < connector.via.len() => {
                    connector.via.remove(index);
                }
                _ if !drag.has_moved => {}
                Joint::Start | Joint::End => {
                    self.move_end(context, drag, connector, &mut plan.decorations);
                }
                Joint::Leg(index) => {
                    slide_leg(context, drag, connector, index, &mut plan.decorations);
                }
                Joint::Bend(index) | Joint::Gap(index) => {
                    self.move_bend(context, drag, connector, index, &mut plan.decorations);
                }
            }
        });
    }

    fn finish(&self, editor: &mut Editor, board: &mut Board, drag: &Drag) {
        if drag.is_double && !drag.has_moved && !matches!(self.0, Joint::Bend(_)) {
            let part = match self.0 {
                Joint::Start => TextPart::From,
                Joint::End => TextPart::To,
                _ => TextPart::Main,
            };
            editor.write_in_selection(board, part);
        }
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        Cursor::Grabbing
    }
}

impl Bend {
    fn move_end(
        &self,
        context: EditorContext<'_>,
        drag: &Drag,
        line: &mut Connector,
        decorations: &mut Decorations,
    ) {
        let is_attached = line.from.bound().or(line.to.bound()).is_some();
        let binds = (line.heads() != [None; 2] || is_attached) && !drag.modifiers.control;
        // The corners were made for the old place.
        line.via.retain(|_| line.route != Route::Elbow);
        let mut points = waypoints(line);
        if line.via.is_empty() && points.len() > 2 {
            points.drain(1..points.len() - 1);
        }
        line.aim[usize::from(self.0 == Joint::End)] = (0.0, 0.0);
        let (end, other) = if self.0 == Joint::Start {
            (&mut line.from, &line.to)
        } else {
            points.reverse();
            (&mut line.to, &line.from)
        };
        let Some(&next) = points.get(1) else { return };
        let at = steadied(next, context.tidy_point(drag.to), drag.modifiers);
        let target = context.target_at(at, line.via.is_empty().then_some(next));
        let is_loop = target.is_some_and(|target| Some(&target.id) == other.bound());
        *end = context.end(
            at,
            target.filter(|_| binds && !(is_loop && points.len() == 2)),
            decorations,
        );
    }

    /// A bend that is dragged into line with its neighbours goes away.
    fn move_bend(
        &self,
        context: EditorContext<'_>,
        drag: &Drag,
        line: &mut Connector,
        index: usize,
        decorations: &mut Decorations,
    ) {
        if matches!(self.0, Joint::Bend(_)) && index < line.via.len() {
            line.via.remove(index);
        }
        let mut points = waypoints(line);
        // A bound end slides along its outline, always aiming at the centre.
        let last = points.len().saturating_sub(1);
        for (end, place) in [(&line.from, 0), (&line.to, last)] {
            if let Some((shape, point)) =
                end.bound().and_then(|id| context.get(id)).zip(points.get_mut(place))
            {
                *point = shape.bounds(context.fonts()).center();
            }
        }
        let Some(&[before, after]) = points.get(index..index + 2) else { return };
        let at: Point = steadied(before, context.tidy_point(drag.to), drag.modifiers);
        let targets = context.targets(drag, Rect::from_points(at, at), |_| false);
        let at = targets.with_points([before, after]).place(at, FREE, decorations);
        let strays =
            Line::new(before, after).nearest(at, 0.01).distance_sq.sqrt() > context.tolerance();
        if strays {
            line.via.insert(index, at.into());
        }
    }
}

/// Moves one stretch of an elbow sideways. The stretches next to it grow or shrink.
fn slide_leg(
    context: EditorContext<'_>,
    drag: &Drag,
    line: &mut Connector,
    leg: usize,
    decorations: &mut Decorations,
) {
    let points = waypoints(line);
    let Some(&[start, end]) = points.get(leg..leg + 2) else { return };
    let is_level = (end.x - start.x).abs() > (end.y - start.y).abs();
    let across = if is_level { Axis::Vertical } else { Axis::Horizontal };
    let at = context.tidy_point(drag.to);
    let targets = context.targets(drag, Rect::from_points(at, at), |_| false);
    let beyond = [leg.checked_sub(1), Some(leg + 2)].into_iter().flatten();
    let targets = targets.with_points(beyond.filter_map(|index| points.get(index).copied()));
    let level = targets.place(at, across.pack_vec2(1.0, 0.0), decorations).get_coord(across);
    let moved = |point: Point| across.pack_point(level, point.get_coord(across.cross()));
    // An end slides along the side of its shape as far as that goes, and then needs a step.
    let from_end = |attached: &End, tip: Point, other: Point| {
        let shape = attached.bound().and_then(|id| context.get(id));
        let (low, high) =
            shape.map_or((0.0, 0.0), |it| it.bounds(context.fonts()).get_coords(across));
        let stub = tip.lerp(other, (STUB / tip.distance(other)).min(1.0 / 3.0));
        if (low..high).contains(&level) { vec![moved(stub)] } else { vec![stub, moved(stub)] }
    };
    let mut via = match leg {
        0 => from_end(&line.from, start, end),
        _ => [&points[1..leg], &[moved(start)]].concat(),
    };
    match points.get(leg + 2..points.len() - 1) {
        Some(later) => via.extend([moved(end)].iter().chain(later)),
        None => via.extend(from_end(&line.to, end, start).into_iter().rev()),
    }
    line.via = via.into_iter().map(Into::into).collect();
}
