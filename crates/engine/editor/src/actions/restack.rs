//! Moving the selection up or down the stack.

use inkgate_document::{Draft, Id, Object, Order};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::EditorContext;
use crate::frame::Frame;

impl<'a> EditorContext<'a> {
    /// Keeps the selection's own order, and keeps a part of a group among the rest of that.
    pub(super) fn restack(self, draft: &mut Draft<'_>, order: Order) {
        let rises = matches!(order, Order::Front | Order::Forward);
        let step = if rises { Order::Forward } else { Order::Backward };
        let (order, stops) = match order {
            Order::Forward | Order::Backward => (step, self.ends_of_overlapped_units(rises)),
            _ if self.entered().is_empty() => (order, FxHashSet::default()),
            _ => (step, self.neighbours(rises).pop().map(|last| &last.id).into_iter().collect()),
        };
        let mut objects = self.stacked_with_contents();
        if matches!(order, Order::Forward | Order::Back) {
            objects.reverse();
        }
        // Each one stops right beside the object that it passes, so the last to move is nearest.
        for object in objects.into_iter().filter(|object| !object.locked) {
            draft.reorder(&object.id, order, |other| stops.contains(&other.object.id));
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
