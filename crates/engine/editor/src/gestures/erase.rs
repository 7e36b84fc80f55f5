//! Deleting what the pointer passes over.

use std::collections::{BTreeSet, VecDeque};

use inkgate_board::Board;
use inkgate_document::Id;
use kurbo::{BezPath, PathEl, Point, Rect};

use super::{Drag, Gesture, Plan};
use crate::context::{EditorContext, is_pickable};
use crate::hit::Contact;
use crate::{Cursor, Editor, Ink};

const TRAIL_LENGTH: usize = 12;

#[derive(Default)]
pub(super) struct Erase {
    erased: BTreeSet<Id>,
    has_met_cells: bool,
    trail: VecDeque<Point>,
}

impl Gesture for Erase {
    /// A quick stroke has few samples, so the way between them is searched too. Alt restores.
    fn pointer_moved(&mut self, context: EditorContext<'_>, drag: &Drag) {
        let last = self.trail.back().copied().unwrap_or(drag.to);
        let steps = (last.distance(drag.to) / context.tolerance()).ceil().clamp(1.0, 1000.0) as u32;
        for step in 1..=steps {
            let at = last.lerp(drag.to, f64::from(step) / f64::from(steps));
            self.has_met_cells |= context.has_cells_in(Rect::from_points(at, at));
            let met = context.contacts(at).filter(|(_, contact)| *contact != Contact::Hollow);
            for object in met.map(|(placed, _)| &placed.object) {
                if drag.modifiers.alt {
                    self.erased.remove(&object.id);
                } else {
                    self.erased.insert(object.id.clone());
                }
            }
        }
        self.trail.push_back(drag.to);
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL_LENGTH));
    }

    fn plan(&self, context: EditorContext<'_>, _: &Drag, plan: &mut Plan<'_>) {
        for id in self.erased.iter().filter(|id| context.get(id).is_some_and(is_pickable)) {
            plan.draft.remove(id);
        }
        let start = self.trail.front().copied().map(PathEl::MoveTo);
        let trail = start.into_iter().chain(self.trail.iter().copied().map(PathEl::LineTo));
        plan.decorations.draw(Ink::Trail, &trail.collect::<BezPath>());
    }

    fn finish(&self, editor: &mut Editor, _: &mut Board, _: &Drag) {
        if self.has_met_cells && self.erased.is_empty() {
            editor.point_to_cell_mode();
        }
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        Cursor::Eraser
    }
}
