//! Moving the selection up or down the stack.

use inkgate_document::{Draft, Id, Object, Order};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::EditorContext;
use crate::frame::Frame;

impl<'a> EditorContext<'a> {
    /// Keeps the selection's own order, and keeps a part of a group among the rest of that.
    pub(super) fn restack(self, draft: &mut Draft<'_>, order: Order) {
        let rises = matches!(order, Order::Front | Order::Forward);
        let stops = match order {
            Order::Forward | Order::Backward => self.ends_of_overlapped_units(rises),
            _ if self.entered().is_empty() => return self.stack_at_end(draft, order),
            _ => self.neighbours(rises).pop().map(|last| &last.id).into_iter().collect(),
        };
        let mut stack: Vec<_> = self.board.objects().collect();
        if rises {
            stack.reverse();
        }
        // Each one stops right beside the object that it passes, so the last to move is nearest.
        let mut passed = None;
        for Object { id, locked, .. } in stack {
            if stops.contains(id) {
                passed = Some(id);
            } else if let Some(passed) = passed.filter(|_| !*locked && self.is_carried(id)) {
                if rises {
                    draft.stack_over(passed, [id]);
                } else {
                    draft.stack_under(passed, [id]);
                }
            }
        }
    }

    fn stack_at_end(self, draft: &mut Draft<'_>, end: Order) {
        let mut objects = self.stacked_with_contents();
        if end == Order::Back {
            objects.reverse();
        }
        for object in objects.into_iter().filter(|object| !object.locked) {
            draft.reorder(&object.id, end, |_| true);
        }
    }

    /// The objects that the selection can pass, in the order in which it would.
    fn neighbours(self, rises: bool) -> Vec<&'a Object> {
        let others = self.board.objects().filter(|it| it.groups.starts_with(self.entered()));
        let mut others: Vec<_> = others.filter(|it| !self.is_carried(&it.id)).collect();
        if !rises {
            others.reverse();
        }
        others
    }

    /// A single step passes the next object or whole group that the selection overlaps, since passing
    /// any other would change nothing that can be seen.
    fn ends_of_overlapped_units(self, rises: bool) -> FxHashSet<&'a Id> {
        let near = self.frame().map(Frame::bounds).into_iter().flat_map(|area| self.near(area));
        let near = near.filter(|placed| !self.is_carried(&placed.object.id));
        let units: FxHashSet<_> = near.map(|placed| self.unit(&placed.object)).collect();
        let ends = self.neighbours(rises).into_iter().map(|object| (self.unit(object), &object.id));
        let ends: FxHashMap<_, _> = ends.filter(|(unit, _)| units.contains(unit)).collect();
        ends.into_values().collect()
    }
}
