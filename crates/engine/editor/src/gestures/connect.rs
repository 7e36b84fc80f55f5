//! Drawing a line or an arrow: by one drag, or by a click for each point.

use inkgate_document::{Connector, End, Geometry, Id, Object};
use kurbo::Point;

use super::{Drag, Gesture, Plan, steadied};
use crate::context::EditorContext;
use crate::{Decorations, Ink, Tool};

/// How far from their shapes' centres the connectors between one pair run, in shapes.
const LANES: [f64; 5] = [0.0, 0.3, -0.3, 0.15, -0.15];

pub(super) struct Connect {
    tool: Tool,
    id: Id,
    start: Point,
    bends: Vec<Point>,
    /// Whether it began with a click, and so goes on until the person ends it.
    is_clicked: bool,
}

impl Connect {
    pub(super) fn new(tool: Tool, id: Id, drag: &Drag) -> Self {
        Self { tool, id, start: drag.from, bends: Vec::new(), is_clicked: false }
    }

    fn last(&self) -> Point {
        self.bends.last().copied().unwrap_or(self.start)
    }

    /// What the end at `at` is bound to. Lines are not bound, and Control frees an arrow.
    fn target<'a>(
        &self,
        context: EditorContext<'a>,
        drag: &Drag,
        at: Point,
        other: Point,
    ) -> Option<&'a Object> {
        let binds = self.tool == Tool::Arrow && !drag.modifiers.control;
        context.target_at(at, self.bends.is_empty().then_some(other)).filter(|_| binds)
    }
}

impl Gesture for Connect {
    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let from = context.tidy_point(self.start);
        let to =
            steadied(context.tidy_point(self.last()), context.tidy_point(drag.to), drag.modifiers);
        // The second click of two lands a little beside the first, and means no line.
        let shortest = if self.is_clicked { context.tolerance() } else { 0.0 };
        let has_length = from.distance(to) > shortest || !self.bends.is_empty();
        let is_seen = (drag.has_moved || self.is_clicked) && has_length;
        let made = context.make(self.tool, self.id.clone(), from, to);
        let Some(mut object) = made.filter(|_| is_seen) else { return };
        if let Geometry::Connector(connector) = &mut object.geometry {
            connector.via =
                self.bends.iter().map(|bend| context.tidy_point(*bend).into()).collect();
            for (end, at, other) in [(&mut connector.from, from, to), (&mut connector.to, to, from)]
            {
                *end =
                    context.end(at, self.target(context, drag, at, other), &mut plan.decorations);
            }
            connector.aim = [context.free_lane(connector); 2];
        }
        plan.draft.insert(context.page(), object);
        plan.selection = Some(vec![self.id.clone()]);
    }

    fn release(&mut self, context: EditorContext<'_>, drag: &Drag) -> bool {
        if !self.is_clicked {
            self.is_clicked = !drag.has_moved;
            return drag.has_moved;
        }
        if drag.to.distance(self.last()) <= context.tolerance() {
            self.bends.pop();
            return true;
        }
        let has_arrived = self.target(context, drag, drag.to, self.start).is_some();
        if !has_arrived {
            self.bends.push(steadied(self.last(), drag.to, drag.modifiers));
        }
        has_arrived
    }

    fn cut_short(&mut self, drag: &mut Drag) -> bool {
        self.bends.pop().map(|last| drag.to = last).is_some()
    }
}

impl EditorContext<'_> {
    /// Where a new connector aims, so that it does not hide one that joins the same two shapes.
    fn free_lane(self, new: &Connector) -> (f64, f64) {
        let ends = [&new.from, &new.to].map(|end| self.get(end.bound()?));
        let ([Some(from), Some(to)], []) = (ends, &new.via[..]) else { return (0.0, 0.0) };
        let others = self.board.project().connectors_of(&from.id).filter_map(|id| self.get(id));
        let taken = others.filter(|other| other.bindings().any(|id| *id == to.id)).count();
        let way = to.bounds(self.fonts()).center() - from.bounds(self.fonts()).center();
        let lane = LANES[taken % LANES.len()];
        if way.x.abs() > way.y.abs() { (0.0, lane) } else { (lane, 0.0) }
    }
    /// An end that is bound to `target`, which lights up, or else free at `at`.
    pub(crate) fn end(
        self,
        at: Point,
        target: Option<&Object>,
        decorations: &mut Decorations,
    ) -> End {
        let Some(target) = target else { return at.into() };
        decorations
            .draw(Ink::Target, &(target.placement(self.fonts()) * target.outline(self.fonts())));
        End::Bound { id: target.id.clone() }
    }
}
