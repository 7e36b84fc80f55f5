//! Keeping elbows clear of other shapes.

use std::collections::BTreeMap;

use kurbo::Rect;

use super::Draft;
use crate::{Connector, Id, Object, Obstacles, Route};

/// The most connectors that are steered for one edit, which has to fit in a frame.
const MAX_STEERED: usize = 24;

impl Draft<'_> {
    /// Takes each elbow with points on its way, of which the draft moves one end, around the shapes
    /// that it would now cross. `near` names the visible objects in a part of the page.
    ///
    /// The way shows where those shapes are, so this is for the person's edits and no client's.
    pub fn steer_followers(&mut self, near: impl Fn(Rect) -> Vec<Id>) {
        let is_stretched = |id: &&Id| {
            let object =
                self.get(id).filter(|_| !self.objects.contains_key(*id)).map(|it| &it.object);
            object.is_some_and(|object| {
                object.geometry.as_connector().is_some_and(is_laid_out)
                    && object.bindings().any(|end| !self.objects.contains_key(end))
            })
        };
        let followers = self.touched.iter().flat_map(|id| self.project.connectors_of(id));
        let followers: Vec<Id> =
            followers.filter(is_stretched).take(MAX_STEERED).cloned().collect();
        if followers.is_empty() {
            return;
        }
        self.reroute_connectors();
        for id in followers {
            if let Some(steered) = self.steered(&id, &near) {
                self.replace(steered);
            }
        }
    }

    /// Renews the courses of connectors, and names the elbows that have a new one although the draft
    /// has given them no points on the way.
    pub fn rerouted_elbows(&mut self) -> Vec<Id> {
        let stored = |id: &Id| self.view.get(id).and_then(|it| it.object.geometry.as_connector());
        let followers = self.touched.iter().flat_map(|id| self.project.connectors_of(id));
        let is_free = |id: &&Id| {
            self.connector(id).is_some_and(|it| match &it.via[..] {
                [] => it.route == Route::Elbow,
                via => is_laid_out(it) && stored(id).is_some_and(|old| old.via == via),
            })
        };
        let elbows: BTreeMap<_, _> = (followers.chain(&self.touched).filter(is_free))
            .map(|id| (id.clone(), stored(id).map(|old| old.course.clone())))
            .collect();
        if !elbows.is_empty() {
            self.reroute_connectors();
        }
        let elbows = elbows.into_iter();
        let rerouted =
            elbows.filter(|(id, old)| self.connector(id).map(|it| &it.course) != old.as_ref());
        rerouted.map(|(id, _)| id).collect()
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
