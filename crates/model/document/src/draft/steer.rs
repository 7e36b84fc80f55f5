//! Keeping laid-out connectors clear of other shapes while the person moves their ends.

use kurbo::Rect;

use super::Draft;
use crate::{Connector, Geometry, Id, Object, Obstacles, Route, VerticalAlign};

/// The most connectors that are steered for one edit, which has to fit in a frame.
const MAX_STEERED: usize = 24;
/// How far around a connector its new way may lead, and how much there is looked at.
const REACH: f64 = 240.0;
const MAX_NEAR: usize = 400;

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

    fn steered(&self, id: &Id, near: &impl Fn(Rect) -> Vec<Id>) -> Option<Object> {
        let mut object = Object::clone(&self.get(id)?.object);
        let Connector { from, to, .. } = object.geometry.as_connector()?;
        let ends = [&*self.get(from.bound()?)?.object, &*self.get(to.bound()?)?.object];
        let frames = ends.map(|end| end.bounds(self.fonts));
        let mut others = near(object.bounds(self.fonts).inset(REACH));
        others.extend(ends.iter().flat_map(|end| self.project.connectors_of(&end.id)).cloned());
        if others.len() > MAX_NEAR {
            return None;
        }
        let mut obstacles = Obstacles::default();
        for other in others.iter().filter(|other| *other != id).filter_map(|other| self.get(other))
        {
            let frame = other.object.bounds(self.fonts);
            match &other.object.geometry {
                Geometry::Connector(connector) => obstacles.lines.extend(connector.pieces()),
                // A zone is there to be crossed, and what an end lies on cannot be avoided.
                Geometry::Rect(shape) if shape.vertical_align == VerticalAlign::Top => {}
                _ if frames.iter().any(|end| end.overlaps(frame)) => {}
                Geometry::Path(_) | Geometry::Highlight(_) | Geometry::Marker(_) => {}
                _ => obstacles.boxes.push(frame),
            }
        }
        object.steer(ends, &obstacles, self.fonts);
        Some(object)
    }
}

/// A message, whose text is beside it, runs straight across whatever is there.
fn is_laid_out(connector: &Connector) -> bool {
    connector.route == Route::Elbow && !connector.via.is_empty() && !connector.text_beside
}
