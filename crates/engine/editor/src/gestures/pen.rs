//! Drawing freehand.

use inkgate_document::{Commands, Geometry, Id, Path, limits};
use kurbo::{BezPath, Point};

use super::{Drag, Gesture, Plan, steadied};
use crate::Tool;
use crate::context::EditorContext;

/// How far each sample draws the line towards the pointer. The lag takes out a hand's tremor.
const EAGERNESS: f64 = 0.6;
/// Samples nearer than this to the last one, in the viewport, add nothing that can be seen.
const SPACING: f64 = 2.5;

pub(super) struct Pen {
    tool: Tool,
    id: Id,
    /// Each with its pressure.
    samples: Vec<(Point, f32)>,
}

impl Pen {
    pub(super) fn new(tool: Tool, id: Id) -> Self {
        Self { tool, id, samples: Vec::new() }
    }

    /// Curves from midpoint to midpoint, with the samples as control points, so that there is no
    /// corner. The ends are exactly where the pointer went down and where it is.
    fn curve(&self, drag: &Drag) -> (BezPath, Vec<f32>) {
        let short = |point: Point| ((point.to_vec2() * 100.0).round() / 100.0).to_point();
        let (mut path, mut pressure) = (BezPath::new(), Vec::new());
        path.move_to(short(drag.from));
        pressure.extend(self.samples.first().map(|(_, first)| first));
        let curved =
            if drag.modifiers.shift { &[][..] } else { self.samples.get(1..).unwrap_or(&[]) };
        for pair in curved.windows(2) {
            let ((control, force), (next, _)) = (pair[0], pair[1]);
            path.quad_to(short(control), short(control.midpoint(next)));
            pressure.push(force);
        }
        let end = short(steadied(drag.from, drag.to, drag.modifiers));
        match curved.last() {
            Some((control, _)) => path.quad_to(short(*control), end),
            None => path.line_to(end),
        }
        pressure.extend(self.samples.last().map(|(_, last)| last));
        (path, pressure)
    }
}

impl Gesture for Pen {
    fn pointer_moved(&mut self, context: EditorContext<'_>, drag: &Drag) {
        let force = drag.pressure.unwrap_or(0.5).clamp(0.0, 1.0);
        let Some(&(last, last_force)) = self.samples.last() else {
            return self.samples.push((drag.from, force));
        };
        let has_room = self.samples.len() < limits::PATH_COMMANDS - 1;
        if has_room && last.distance(drag.to) >= SPACING * context.pixel() {
            let force = (last_force.midpoint(force) * 100.0).round() / 100.0;
            self.samples.push((last.lerp(drag.to, EAGERNESS), force));
        }
    }

    fn plan(&self, context: EditorContext<'_>, drag: &Drag, plan: &mut Plan<'_>) {
        let Some(mut stroke) = context.make(self.tool, self.id.clone(), drag.from, drag.to) else {
            return;
        };
        let (curve, mut pressure) = self.curve(drag);
        if drag.pressure.is_none() || self.tool == Tool::Highlighter {
            pressure.clear();
        }
        stroke.geometry =
            Geometry::Path(Path { commands: Commands(curve), pressure, even_odd: false });
        plan.draft.insert(context.page(), stroke);
    }
}
