//! Deleting what the pointer passes over.

use std::collections::{BTreeSet, VecDeque};

use inkgate_document::Id;
use kurbo::{BezPath, PathEl, Point};

use super::{Drag, Gesture, Plan};
use crate::desk::{Desk, is_pickable};
use crate::hit::Contact;
use crate::{Cursor, Ink};

const TRAIL_LENGTH: usize = 12;

#[derive(Default)]
pub(super) struct Erase {
    erased: BTreeSet<Id>,
    trail: VecDeque<Point>,
}

impl Gesture for Erase {
    /// A quick stroke has few samples, so the way between them is searched too. Alt restores.
    fn follow(&mut self, desk: Desk<'_>, drag: &Drag) {
        let last = self.trail.back().copied().unwrap_or(drag.to);
        let steps = (last.distance(drag.to) / desk.reach()).ceil().clamp(1.0, 1000.0) as u32;
        for step in 1..=steps {
            let at = last.lerp(drag.to, f64::from(step) / f64::from(steps));
            let met = desk.contacts(at).filter(|(_, contact)| *contact != Contact::Hollow);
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

    fn plan(&self, desk: Desk<'_>, _: &Drag, plan: &mut Plan<'_>) {
        for id in self.erased.iter().filter(|id| desk.get(id).is_some_and(is_pickable)) {
            plan.draft.remove(id);
        }
        let start = self.trail.front().copied().map(PathEl::MoveTo);
        let trail = start.into_iter().chain(self.trail.iter().copied().map(PathEl::LineTo));
        plan.overlay.draw(Ink::Trail, &trail.collect::<BezPath>());
    }

    fn cursor(&self, _: &Drag) -> Cursor {
        Cursor::Eraser
    }
}
