//! Taking back a connector's path, which also changes when nobody touches the connector: an end
//! comes free when its shape is deleted, and the points on the way go along with the shapes.

use super::Reverter;
use super::fields::Merge;
use super::timeline::{Timeline, is_same};
use crate::{Connector, Draft, End, Id, Measure, Placed};

/// A field of a connector's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    /// `from` or `to`, with the spot that it aims at.
    End(usize),
    Via,
    TextAt,
}

const FIELDS: [Field; 4] = [Field::End(0), Field::End(1), Field::Via, Field::TextAt];

/// The history of one connector's path.
pub(super) struct PathHistory<'a> {
    pub(super) timeline: &'a Timeline<'a>,
    pub(super) id: &'a Id,
    pub(super) fonts: &'a dyn Measure,
}

impl<'a> PathHistory<'a> {
    /// Whether the edit set the path, and did not just make it follow.
    pub(super) fn is_edited(&self) -> bool {
        FIELDS.into_iter().any(|field| self.is_set_by(0, field))
    }

    /// Whether anyone has set the path since the edit.
    pub(super) fn is_changed_since(&self) -> bool {
        FIELDS.into_iter().any(|field| self.is_set_since(field))
    }

    /// Takes back the fields of `now` that the edit changed. `draft` has the shapes as they will be.
    pub(super) fn merge(
        &self,
        merge: &mut Merge,
        now: &mut Connector,
        draft: &Draft<'_>,
        reverter: &dyn Reverter,
    ) {
        let Some(before) = self.state(0) else { return };
        // Points that stayed while the edit moved the shapes also stay when those go back.
        let mut has_old_via = !now.via.is_empty()
            && now.via == before.via
            && now.end_boxes(self.fonts, |id| self.timeline.after(id, 0))
                == now.end_boxes(self.fonts, |id| self.timeline.project.get(id));
        for field in FIELDS.into_iter().filter(|field| self.differs(*field, 0, 1)) {
            let old_end = match field {
                Field::End(end) => self.old_end(before, end, draft, reverter),
                _ => None,
            };
            let stays =
                self.is_set_since(field) || matches!((field, &old_end), (Field::End(_), None));
            merge.reverts(self.is_set_by(0, field), stays);
            match (field, old_end) {
                _ if stays => {}
                (Field::End(end), Some(old)) => {
                    (*now.ends_mut()[end].0, now.aim[end]) = (old, before.aim[end]);
                }
                (Field::TextAt, _) => now.text_at = before.text_at,
                _ => (now.via, has_old_via) = (before.via.clone(), true),
            }
        }
        self.carry_via(now, has_old_via, draft);
    }

    /// Fits a connector that the edit deleted to the shapes in `draft`. False if it cannot come
    /// back, since one of its shapes has gone.
    pub(super) fn restore(
        &self,
        connector: &mut Connector,
        draft: &Draft<'_>,
        reverter: &dyn Reverter,
    ) -> bool {
        let ends = [0, 1].map(|end| self.old_end(connector, end, draft, reverter));
        let [Some(from), Some(to)] = ends else { return false };
        (connector.from, connector.to) = (from, to);
        self.carry_via(connector, true, draft);
        true
    }

    /// An end of the connector as it was `before` the edit. `None` if its shape has gone. Whether a
    /// shape that `reverter` does not see has gone must decide nothing, so that end comes back free.
    fn old_end(
        &self,
        before: &Connector,
        end: usize,
        draft: &Draft<'_>,
        reverter: &dyn Reverter,
    ) -> Option<End> {
        let old = [&before.from, &before.to][end];
        let Some(id) = old.bound() else { return Some(old.clone()) };
        let then = self.timeline.before(id, 0);
        let now = draft.get(id).filter(|it| is_same(then, it) && it.object.geometry.is_bindable());
        if then.is_some_and(|shape| reverter.sees(shape)) {
            return now.filter(|shape| reverter.sees(shape)).map(|_| old.clone());
        }
        Some(now.map_or_else(|| before.clone().ends_mut()[end].1.into(), |_| old.clone()))
    }

    /// Takes the points on the way to the shapes in `draft`, from where those were before the edit
    /// or from where they are now.
    fn carry_via(&self, connector: &mut Connector, is_old: bool, draft: &Draft<'_>) {
        if connector.via.is_empty() {
            return;
        }
        let Timeline { project, .. } = self.timeline;
        let shape = |id: &Id| if is_old { self.timeline.before(id, 0) } else { project.get(id) };
        let from = connector.end_boxes(self.fonts, shape);
        if let Some((from, to)) = from.zip(connector.end_boxes(self.fonts, |id| draft.get(id))) {
            connector.carry_via(from, to);
        }
    }

    /// A field that has come back to the value that the edit gave it counts as unchanged.
    fn is_set_since(&self, field: Field) -> bool {
        let mut is_set = false;
        for step in self.timeline.later_steps(self.id) {
            is_set = (is_set || self.is_set_by(step, field)) && self.differs(field, 1, step + 1);
        }
        is_set
    }

    fn is_set_by(&self, step: usize, field: Field) -> bool {
        let Some((before, after)) = self.state(step).zip(self.state(step + 1)) else {
            // The connector itself came or went, and may have come back with another path.
            return true;
        };
        let shapes = [&before.from, &before.to].map(|end| {
            end.bound().map(|id| [self.timeline.before(id, step), self.timeline.after(id, step)])
        });
        let is_gone = |[old, new]: [Option<&Placed>; 2]| {
            !new.is_some_and(|new| is_same(old, new) && new.object.geometry.is_bindable())
        };
        let has_moved = |states: [Option<&Placed>; 2]| {
            let [old, new] = states.map(|it| it.map(|it| it.object.bounds(self.fonts)));
            old != new
        };
        self.differs(field, step, step + 1)
            && match field {
                Field::End(end) => {
                    let now = [&after.from, &after.to][end].bound();
                    let is_repointed =
                        now.is_some() && now != [&before.from, &before.to][end].bound();
                    is_repointed || !shapes[end].is_some_and(is_gone)
                }
                Field::Via | Field::TextAt => !shapes.into_iter().flatten().any(has_moved),
            }
    }

    /// Whether a field had different values before two steps.
    fn differs(&self, field: Field, one_step: usize, other_step: usize) -> bool {
        let Some((one, other)) = self.state(one_step).zip(self.state(other_step)) else {
            return true;
        };
        let end = |connector: &'a Connector, step, end: usize| {
            let value = [&connector.from, &connector.to][end];
            let shape = value.bound().and_then(|id| self.timeline.before(id, step));
            (value, shape.map(|shape| shape.serial), connector.aim[end])
        };
        match field {
            Field::End(index) => end(one, one_step, index) != end(other, other_step, index),
            Field::Via => one.via != other.via,
            Field::TextAt => one.text_at != other.text_at,
        }
    }

    /// The connector before a step.
    fn state(&self, step: usize) -> Option<&'a Connector> {
        self.timeline.before(self.id, step)?.object.geometry.as_connector()
    }
}
