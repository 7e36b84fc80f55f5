//! Marks where they were drawn, for a client that may not see the web page.
//!
//! A mark follows its element, so its place tells what the page has done. For the length of such a
//! client's call each mark is at rest, as if its element had never moved or gone. That keeps the
//! page out of state, pictures, warnings and layout alike.

use inkgate_access::BoardGrant;
use inkgate_document::{Applied, Change, Damage, Draft, End, Geometry, Object, Placed, Presence};
use kurbo::{Rect, Vec2};

use crate::{Board, Proposal};

impl Board {
    /// Runs `work` with every mark at rest. Nothing is repainted, stored or counted.
    pub(super) fn at_rest<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        if self.displaced().next().is_none() {
            return work(self);
        }
        let mut draft = self.draft();
        self.displaced().for_each(|mark| draft.replace(rested(mark)));
        let edit = draft.finish();
        // Only a mark that would rest beyond the limit of coordinates is refused.
        let Ok(applied) = self.project.apply(edit) else { return work(self) };
        self.update_warning_index(&applied);
        let result = work(self);
        self.project.take_back(&applied.inverse);
        self.update_warning_index(&applied);
        result
    }

    /// Following is not stored, so a stored connector may lead to where a mark was at the time.
    pub(crate) fn lead_connectors_to_marks(&mut self) {
        let mut draft = self.draft();
        self.project.anchored().for_each(|mark| draft.reroute(&mark.object.id));
        let edit = draft.finish();
        // A connector that would pass the limit of coordinates keeps its course.
        self.project.apply(edit).ok();
    }

    /// Takes an edit that was made under `grant` to where the page's elements are now.
    pub fn catch_up(&self, grant: &BoardGrant, proposal: &mut Proposal) {
        if grant.permissions.page_read || self.project.anchored().next().is_none() {
            return;
        }
        let mut draft = self.draft();
        draft.include(&proposal.edit);
        let objects = || proposal.edit.changes().iter().filter_map(Change::placed);
        for Placed { object, .. } in objects() {
            let mark = self.project.get(&object.id).map(|placed| &placed.object);
            if let Some(mark) = mark.filter(|mark| is_tied_alike(mark, object)) {
                draft.update(&object.id, |object| {
                    object.translate(drift(mark) - drift(object));
                    object.anchor.clone_from(&mark.anchor);
                });
            }
        }
        // What undo brings back was never at rest.
        for Placed { object, .. } in objects().filter(|_| proposal.reverts.is_none()) {
            if let Some(connector) = self.with_via_carried(object, &draft) {
                draft.replace(connector);
            }
        }
        proposal.edit = draft.finish();
    }

    /// A connector whose points on the way have gone along with the marks at its ends.
    fn with_via_carried(&self, object: &Object, draft: &Draft<'_>) -> Option<Object> {
        object.geometry.as_connector().filter(|connector| !connector.via.is_empty())?;
        let mut object = Object::clone(&draft.get(&object.id)?.object);
        let Geometry::Connector(connector) = &mut object.geometry else { return None };
        let boxes = |end: &End| match end {
            End::Free { x, y } => Some([Rect::new(*x, *y, *x, *y); 2]),
            End::Bound { id } => {
                let shape = &draft.get(id)?.object;
                let now = shape.bounds(self.fonts());
                Some([now - drift(shape), now])
            }
        };
        let (from, to) = (boxes(&connector.from)?, boxes(&connector.to)?);
        connector.carry_via([from[0], to[0]], [from[1], to[1]]);
        Some(object)
    }

    fn displaced(&self) -> impl Iterator<Item = &Object> {
        let marks = self.project.anchored().map(|placed| &*placed.object);
        marks.filter(|mark| drift(mark) != Vec2::ZERO || mark.presence() != Presence::InFlow)
    }

    fn update_warning_index(&mut self, applied: &Applied) {
        let ids = applied.edit.changes().iter().filter_map(Change::object);
        let damage: Vec<_> = ids.cloned().map(Damage::Object).collect();
        self.warning_index.get_mut().note(&damage, &self.project);
    }
}

/// How far following has moved an object.
pub(crate) fn drift(object: &Object) -> Vec2 {
    object.hold().map(|hold| hold.drift.into()).unwrap_or_default()
}

fn is_tied_alike(one: &Object, other: &Object) -> bool {
    let holds = one.hold().zip(other.hold());
    holds.is_some_and(|(one, other)| (&one.fingerprint, one.at) == (&other.fingerprint, other.at))
}

/// The anchor goes back with the mark, so that a copy of it still finds its way to the element.
fn rested(mark: &Object) -> Object {
    let (mut mark, drift) = (mark.clone(), drift(mark));
    mark.translate(-drift);
    if let Some(anchor) = &mut mark.anchor
        && let Some(hold) = &mut anchor.hold
    {
        anchor.frame = anchor.frame.map(|frame| (frame.rect() - drift).into());
        hold.grip = (hold.grip.rect() - drift).into();
        (hold.drift, hold.presence) = Default::default();
    }
    mark
}
