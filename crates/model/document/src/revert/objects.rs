//! Taking back what an edit did to objects: changing, creating and deleting them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::connectors::PathHistory;
use super::fields::Merge;
use super::timeline::{Timeline, is_same};
use super::{ObjectStates, Reverter};
use crate::{Connector, Draft, Faults, Geometry, Id, Measure, PageId, Placed};

/// Returns the draft, and whether anything that the edit did to objects has to stay.
pub(super) fn revert<'a>(
    timeline: &'a Timeline<'a>,
    reverter: &'a dyn Reverter,
    fonts: &'a dyn Measure,
) -> (Draft<'a>, bool) {
    let mut edited: Vec<_> = timeline.edited().collect();
    // Connectors come last, when it is known which shapes there will be.
    edited.sort_by_key(|(_, it)| it.before.is_some_and(is_connector));
    let mut needed = FxHashSet::default();
    loop {
        let mut attempt = Attempt {
            timeline,
            reverter,
            fonts,
            draft: Draft::new(timeline.project, fonts),
            restored_pages: timeline.deleted_pages(),
            removed: Vec::new(),
            is_partial: false,
        };
        for (id, states) in &edited {
            let is_whole = !needed.contains(id) && attempt.revert(id, *states);
            attempt.is_partial |= !is_whole;
        }
        // A shape stays for the sake of a connector. That may keep its namesake from coming back,
        // and with it other connectors, so the rest is decided again.
        let known = needed.len();
        needed.extend(attempt.release_connectors());
        if needed.len() == known {
            return (attempt.draft, attempt.is_partial);
        }
    }
}

struct Attempt<'a> {
    timeline: &'a Timeline<'a>,
    reverter: &'a dyn Reverter,
    fonts: &'a dyn Measure,
    draft: Draft<'a>,
    restored_pages: Vec<&'a PageId>,
    /// The edit's creations that the draft removes.
    removed: Vec<&'a Id>,
    is_partial: bool,
}

impl<'a> Attempt<'a> {
    /// Returns whether all that the edit did under this id is taken back.
    fn revert(&mut self, id: &'a Id, states: ObjectStates<'a>) -> bool {
        let ObjectStates { before, after, now } = states;
        if let Some((before, after)) = before.zip(after).filter(|(it, _)| is_same(after, it)) {
            return self.change_back(states, before, after);
        }
        // One edit can delete an object and create its namesake.
        let is_free = match after {
            Some(created) => now.is_some_and(|now| self.is_unchanged(created, now)),
            None => now.is_none(),
        };
        if !is_free || !self.reverter.may_revert(&states) {
            return false;
        }
        match before.map(|deleted| self.restored(deleted)) {
            Some(Some(restored)) => self.draft.put(restored),
            Some(None) => return false,
            None => self.draft.remove(id),
        }
        self.removed.extend(after.map(|_| id));
        true
    }

    fn change_back(
        &mut self,
        states: ObjectStates<'a>,
        before: &'a Placed,
        after: &'a Placed,
    ) -> bool {
        let is_edited = !(is_connector(before) && is_connector(after))
            || self.differ(before, after)
            || self.path(before).is_edited();
        // A connector that only followed its shapes follows them back, whoever may edit it.
        let now = states.now.filter(|now| is_same(Some(after), now));
        let Some(now) = now.filter(|_| !is_edited || self.reverter.may_revert(&states)) else {
            return !is_edited;
        };
        if !is_connector(before) && !is_connector(after) && now == after {
            self.draft.put(before.clone());
            return true;
        }
        let (mut merge, mut merged) = (Merge::default(), now.clone());
        merge.placed(&mut merged, before, after, self.fonts);
        if let Some(connector) = connector_mut(&mut merged) {
            let path = self.path(before);
            if is_connector(now) {
                path.merge(&mut merge, connector, &self.draft, self.reverter);
            } else if !path.restore(connector, &self.draft, self.reverter) {
                return false;
            }
        }
        // A bound connector waits for the draft to finish: a shape that is removed may yet stay.
        if merged.object.bindings().next().is_none() {
            self.draft.lay_out(&now.page, Arc::make_mut(&mut merged.object), Some(&before.object));
        }
        // Fields that are each valid may not be valid together.
        let mut faults = Faults::default();
        merged.object.check(&mut faults);
        if !faults.into_vec().is_empty() {
            return !is_edited;
        }
        self.draft.put(merged);
        !merge.has_conflict
    }

    /// An object that the edit deleted, unless its page or one of its shapes has gone.
    fn restored(&self, deleted: &'a Placed) -> Option<Placed> {
        let has_page = self.restored_pages.contains(&&deleted.page)
            || self.timeline.project.page(&deleted.page).is_some();
        let mut restored = has_page.then(|| deleted.clone())?;
        if deleted.object.bindings().next().is_some() {
            let connector = connector_mut(&mut restored)?;
            self.path(deleted).restore(connector, &self.draft, self.reverter).then_some(())?;
            self.draft.lay_out(&deleted.page, Arc::make_mut(&mut restored.object), None);
        }
        Some(restored)
    }

    /// Whether `now` is the object that the edit created, and nobody has changed it.
    fn is_unchanged(&self, created: &'a Placed, now: &Placed) -> bool {
        if std::ptr::eq(created, now) {
            return true;
        }
        let mut now = now.clone();
        if !self.reverter.sees_anchors() {
            Arc::make_mut(&mut now.object).anchor.clone_from(&created.object.anchor);
        }
        is_same(Some(created), &now)
            && !self.differ(created, &now)
            && !(is_connector(created) && self.path(created).is_changed_since())
    }

    /// Whether someone set a field between two states of an object, a connector's path aside.
    fn differ(&self, earlier: &Placed, later: &Placed) -> bool {
        let mut merge = Merge::default();
        merge.placed(&mut later.clone(), earlier, later, self.fonts);
        merge.is_edited
    }

    /// Sees to the connectors that are still bound to removed objects. Returns the objects that
    /// have to stay for them. One that the reverter does not see comes free, as after a deletion.
    fn release_connectors(&mut self) -> Vec<&'a Id> {
        let (project, mut needed) = (self.timeline.project, Vec::new());
        let is_bound = |connector: Option<&Placed>, shape: &Id| {
            connector.is_some_and(|it| it.object.bindings().any(|id| id == shape))
        };
        for shape in std::mem::take(&mut self.removed) {
            for id in project.connectors_of(shape) {
                let connector = self.draft.get(id);
                // One that passed from a deleted object to its namesake passes back.
                let before = self.timeline.before(id, 0).filter(|it| is_same(connector, it));
                if !is_bound(connector, shape) || is_bound(before, shape) {
                    continue;
                }
                if project.get(id).is_some_and(|it| self.reverter.sees(it)) {
                    needed.push(shape);
                } else if self.draft.get(shape).is_some() {
                    self.draft.update(id, |object| {
                        if let Geometry::Connector(connector) = &mut object.geometry {
                            connector.unbind(|id| id == shape);
                        }
                    });
                }
            }
        }
        needed
    }

    fn path(&self, connector: &'a Placed) -> PathHistory<'a> {
        PathHistory { timeline: self.timeline, id: &connector.object.id, fonts: self.fonts }
    }
}

fn is_connector(placed: &Placed) -> bool {
    placed.object.geometry.as_connector().is_some()
}

fn connector_mut(placed: &mut Placed) -> Option<&mut Connector> {
    match &mut Arc::make_mut(&mut placed.object).geometry {
        Geometry::Connector(connector) => Some(connector),
        _ => None,
    }
}
