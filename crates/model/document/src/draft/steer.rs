//! Keeping elbows clear of other shapes.

use std::collections::BTreeSet;

use kurbo::Rect;

use super::Draft;
use crate::{Connector, End, Id, Object, Obstacles, Route};

/// The most connectors that are steered for one edit, which has to fit in a frame.
const MAX_STEERED: usize = 24;

impl Draft<'_> {
    /// Takes each of the [`rerouted_elbows`](Self::rerouted_elbows) around the shapes that it would
    /// now cross, unless it is only carried along with both of its ends. `near` names the visible
    /// objects in a part of the page.
    ///
    /// The way shows where those shapes are, so this is for the person's edits and no client's.
    pub fn steer_elbows(&mut self, near: impl Fn(Rect) -> Vec<Id>) {
        let elbows = self.free_elbows().filter(|id| !self.is_carried(id)).take(MAX_STEERED);
        let elbows = elbows.cloned().collect();
        for id in self.rerouted(elbows) {
            if let Some(steered) = self.steered(&id, &near) {
                self.replace(steered);
            }
        }
    }

    /// Renews the courses of connectors, and names the elbows that have a new one although the draft
    /// has given them no points on the way.
    pub fn rerouted_elbows(&mut self) -> Vec<Id> {
        let elbows = self.free_elbows().cloned().collect();
        self.rerouted(elbows)
    }

    /// The elbows that the draft bears on, and has given no points on the way. Some come twice.
    fn free_elbows(&self) -> impl Iterator<Item = &Id> {
        let followers = self.touched.iter().flat_map(|id| self.project.connectors_of(id));
        followers.chain(&self.touched).filter(|id| {
            self.connector(id).is_some_and(|it| match &it.via[..] {
                [] => it.route == Route::Elbow,
                via => {
                    is_laid_out(it) && self.stored_connector(id).is_some_and(|old| old.via == via)
                }
            })
        })
    }

    /// Those of `connectors` whose course or kind of line is new, once all courses are renewed.
    fn rerouted(&mut self, connectors: BTreeSet<Id>) -> Vec<Id> {
        if !connectors.is_empty() {
            self.reroute_connectors();
        }
        let is_new = |id: &Id| {
            let [old, new] = [self.stored_connector(id), self.connector(id)];
            old.map(|it| (it.route, &it.course)) != new.map(|it| (it.route, &it.course))
        };
        connectors.into_iter().filter(is_new).collect()
    }

    /// Whether the draft has set both ends of a connector, and they lie to each other as they did.
    fn is_carried(&self, id: &Id) -> bool {
        let Some(connector) = self.connector(id) else { return false };
        let is_set = |end: &End| end.bound().is_none_or(|id| self.objects.contains_key(id));
        let before = || connector.end_boxes(self.fonts, |id| self.view.get(id));
        let after = || connector.end_boxes(self.fonts, |id| self.get(id));
        is_set(&connector.from)
            && is_set(&connector.to)
            && before().zip(after()).is_none_or(|(before, after)| moves_as_one(before, after))
    }

    fn stored_connector(&self, id: &Id) -> Option<&Connector> {
        self.view.get(id)?.object.geometry.as_connector()
    }

    fn connector(&self, id: &Id) -> Option<&Connector> {
        self.get(id)?.object.geometry.as_connector()
    }

    fn steered(&self, id: &Id, near: &impl Fn(Rect) -> Vec<Id>) -> Option<Object> {
        let mut object = Object::clone(&self.get(id)?.object);
        let Connector { from, to, .. } = object.geometry.as_connector()?;
        let ends = [&*self.get(from.bound()?)?.object, &*self.get(to.bound()?)?.object];
        let mut others = near(object.bounds(self.fonts).inset(Obstacles::REACH));
        others.extend(ends.iter().flat_map(|end| self.project.connectors_of(&end.id)).cloned());
        if others.len() > Obstacles::MAX_NEAR {
            return None;
        }
        let others = others.iter().filter(|other| *other != id).filter_map(|other| self.get(other));
        let obstacles = Obstacles::among(others.map(|other| &*other.object), ends, self.fonts);
        object.steer(ends, &obstacles, self.fonts);
        Some(object)
    }
}

/// A message, whose text is beside it, runs straight across whatever is there.
fn is_laid_out(connector: &Connector) -> bool {
    connector.route == Route::Elbow && !connector.via.is_empty() && !connector.text_beside
}

fn moves_as_one(before: [Rect; 2], after: [Rect; 2]) -> bool {
    let by = after[0].origin() - before[0].origin();
    before.into_iter().zip(after).all(|(old, new)| {
        (old.origin() + by).distance(new.origin()) + (new.size() - old.size()).to_vec2().length()
            < 0.01
    })
}
