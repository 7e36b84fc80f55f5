//! What the selected zones hold, and so carry.

use inkgate_document::{Holders, Id, Object, Placed};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{EditorContext, in_stack_order, is_pickable};

/// For each object that a selected zone holds, the outermost such zone.
pub(crate) type Held = FxHashMap<Id, Id>;

impl<'a> EditorContext<'a> {
    /// Hidden and locked objects are not among them.
    pub(crate) fn held(self) -> &'a Held {
        self.editor.held.get_or_init(|| {
            let is_carrier = |it: &Object| it.is_zone() && is_pickable(it);
            let boxes =
                self.selected().filter(|it| is_carrier(it)).map(|it| it.bounds(self.fonts()));
            let Some(area) = boxes.reduce(|all, one| all.union(one)) else {
                return Held::default();
            };
            let objects = self.with_whole_groups(self.near(area).collect());
            let holders = Holders::among(&objects, self.fonts());
            let carrier = |(index, object): (usize, &&Object)| {
                let around = holders.around(index).map(|zone| objects[zone]);
                let zone = around.filter(|it| is_carrier(it) && self.selection().contains(&it.id));
                Some((object.id.clone(), zone.last().filter(|_| !object.locked)?.id.clone()))
            };
            objects.iter().enumerate().filter_map(carrier).collect()
        })
    }

    /// What is held and is not selected itself, in no order.
    pub(crate) fn contents(self) -> impl Iterator<Item = &'a Object> + Clone {
        let ids = self.held().keys().filter(move |id| !self.selection().contains(*id));
        ids.filter_map(move |id| self.get(id))
    }

    /// Whether an object goes along when the selection is moved.
    pub(crate) fn is_carried(self, id: &Id) -> bool {
        self.selection().contains(id) || self.held().contains_key(id)
    }

    /// The selection and its [contents](Self::contents), from the back to the front.
    pub(crate) fn stacked_with_contents(self) -> Vec<&'a Object> {
        let ids = self.selection().iter().chain(self.contents().map(|object| &object.id));
        in_stack_order(ids.filter_map(|id| self.board.view().get(id)).collect())
    }

    /// `objects` and the visible rest of their groups, from the back to the front.
    fn with_whole_groups(self, mut objects: Vec<&'a Placed>) -> Vec<&'a Object> {
        let groups: FxHashSet<_> =
            objects.iter().filter_map(|&placed| placed.object.groups.first()).collect();
        if !groups.is_empty() {
            objects.retain(|placed| placed.object.groups.is_empty());
            let members = (self.board.objects())
                .filter(|it| it.visible && it.groups.first().is_some_and(|it| groups.contains(it)));
            objects.extend(members.filter_map(|object| self.board.view().get(&object.id)));
        }
        in_stack_order(objects)
    }
}
