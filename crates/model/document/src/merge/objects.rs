//! Merging objects, field by field.

use std::sync::Arc;

use kurbo::Vec2;
use rustc_hash::FxHashMap;

use super::{Merger, Versions, order};
use crate::revert::Merge;
use crate::{Commands, Connector, Faults, Geometry, Id, Object, Page, PageId, Placed, Project};

/// Between two versions of an object that would cover each other.
const GAP: f64 = 16.0;

/// An object, and the side for whose shapes it has its course if it is a connector.
type Routed<'a> = (Placed, &'a Project);

impl<'a> Merger<'a> {
    /// The objects of all pages, from the back to the front. Their ranks and serials mean nothing.
    pub(super) fn objects(&mut self) -> Vec<Placed> {
        let ids = order::merge(&self.projects.map(|project| {
            project.pages().iter().flat_map(Page::objects).map(|object| &object.id).collect()
        }));
        let merged: Vec<_> = ids.into_iter().flat_map(|id| self.object(id)).collect();
        let by_id: FxHashMap<_, _> = merged.iter().map(|(it, _)| (&it.object.id, it)).collect();
        let rerouted = |(placed, side): &Routed<'_>| {
            let mut placed = placed.clone();
            let find = |id: &Id| by_id.get(id).copied().filter(|it| it.page == placed.page);
            let is_as_it_was =
                |id: &Id| find(id).map(|it| &it.object) == side.get(id).map(|it| &it.object);
            let object = &placed.object;
            if object.geometry.as_connector().is_some()
                && !object.bindings().chain([&object.id]).all(is_as_it_was)
            {
                let object = Arc::make_mut(&mut placed.object);
                if let Geometry::Connector(connector) = &mut object.geometry
                    && let Some(before) = connector.end_boxes(self.fonts, |id| side.get(id))
                    && let Some(after) = connector.end_boxes(self.fonts, find)
                {
                    connector.carry_via(before, after);
                }
                object.route(self.fonts, |id| find(id).map(|it| &*it.object));
            }
            placed
        };
        merged.iter().map(rerouted).collect()
    }

    /// No, one or two versions of the object with this id.
    fn object(&mut self, id: &Id) -> Vec<Routed<'a>> {
        let projects = self.projects;
        let states = projects.map(|project| project.get(id));
        let agreed = states.map(content).agreed();
        let sides = [(states.ours, projects.ours), (states.theirs, projects.theirs)];
        let mut sides = sides.into_iter().filter_map(|(it, side)| Some((it?.clone(), side)));
        match (agreed, states) {
            (Some(agreed), _) => {
                // Theirs first: if nothing of ours has changed, the result is exactly theirs.
                Vec::from_iter(sides.rfind(|(it, _)| content(Some(it)) == agreed))
            }
            (None, Versions { base: Some(base), ours: Some(ours), theirs: Some(theirs) }) => {
                match self.fields(Versions { base, ours, theirs }) {
                    Some((ours, None)) => vec![ours],
                    Some((ours, Some(theirs))) => self.both(ours, theirs),
                    None => {
                        self.both((ours.clone(), projects.ours), (theirs.clone(), projects.theirs))
                    }
                }
            }
            (None, Versions { base: None, ours: Some(ours), theirs: Some(theirs) }) => {
                self.both((ours.clone(), projects.ours), (theirs.clone(), projects.theirs))
            }
            (None, Versions { base, .. }) => {
                let kept = sides
                    .find(|(it, side)| base.is_some_and(|base| self.is_edited(base, it, side)));
                self.conflicts.undeleted += usize::from(kept.is_some());
                Vec::from_iter(kept)
            }
        }
    }

    fn both(&mut self, ours: Routed<'a>, (mut theirs, side): Routed<'a>) -> Vec<Routed<'a>> {
        let mut second = self.second(Object::clone(&theirs.object));
        let [first_box, second_box] = [&*ours.0.object, &second].map(|it| it.bounds(self.fonts));
        let is_covered = ours.0.page == theirs.page && first_box.overlaps(second_box);
        if is_covered && second.bindings().next().is_none() {
            second.translate(Vec2::new(0.0, first_box.y1 + GAP - second_box.y0));
        }
        theirs.object = second.into();
        vec![ours, (theirs, side)]
    }

    /// Whether a side has changed an object itself. A connector also changes with its shapes.
    fn is_edited(&self, base: &Placed, now: &Placed, side: &Project) -> bool {
        let mut merge = Merge::default();
        merge.object(&mut Object::clone(&now.object), &base.object, &now.object, self.fonts);
        let ends = |it: &Placed| connector(it).map(|it| (it.from.clone(), it.to.clone(), it.aim));
        let has_its_shapes = base.object.bindings().all(|id| side.get(id).is_some());
        merge.is_edited || (has_its_shapes && ends(base) != ends(now)) || self.is_bent(now, side)
    }

    /// Whether a side has set the points on a connector's way, which also go along with its shapes.
    fn is_bent(&self, now: &Placed, side: &Project) -> bool {
        let base = self.projects.base;
        let both = base.get(&now.object.id).and_then(connector).zip(connector(now));
        both.is_some_and(|(old, now)| {
            let boxes = |project: &Project| old.end_boxes(self.fonts, |id| project.get(id));
            old.via != now.via && boxes(base) == boxes(side)
        })
    }

    /// An object that both have changed: with our value of each field that both set, and with theirs
    /// too if that differs. `None` if the fields are not valid together.
    fn fields(&self, states: Versions<&Placed>) -> Option<(Routed<'a>, Option<Routed<'a>>)> {
        let (ours, has_conflict) = self.ours_on_top(states, self.projects)?;
        let (theirs, _) = self.ours_on_top(states.swapped(), self.projects.swapped())?;
        let differs = has_conflict && own_fields(&ours.0) != own_fields(&theirs.0);
        Some((ours, differs.then_some(theirs)))
    }

    /// Also tells whether both sides set some field, if only to the same value.
    fn ours_on_top(
        &self,
        Versions { base, ours, theirs }: Versions<&Placed>,
        projects: Versions<&'a Project>,
    ) -> Option<(Routed<'a>, bool)> {
        let (mut merge, mut merged, mut side) = (Merge::default(), ours.clone(), projects.ours);
        merge.field(&mut merged.page, &theirs.page, &base.page);
        let object = Arc::make_mut(&mut merged.object);
        merge.object(object, &theirs.object, &base.object, self.fonts);
        if let Geometry::Connector(now) = &mut object.geometry
            && let Some((old, new)) = connector(base).zip(connector(theirs))
        {
            merge.field(&mut now.from, &new.from, &old.from);
            merge.field(&mut now.to, &new.to, &old.to);
            merge.field(&mut now.aim, &new.aim, &old.aim);
            merge.field(&mut now.text_at, &new.text_at, &old.text_at);
            let bent = [self.is_bent(ours, projects.ours), self.is_bent(theirs, projects.theirs)];
            merge.has_conflict |= bent == [true; 2];
            let takes_theirs = match bent {
                [false, false] => std::ptr::eq(projects.theirs, self.projects.theirs),
                [is_ours_bent, _] => !is_ours_bent,
            };
            if takes_theirs {
                (now.via, side) = (new.via.clone(), projects.theirs);
            }
        }
        object.fit_text_since(Some(&base.object), self.fonts);
        let mut faults = Faults::default();
        object.check(&mut faults);
        faults.into_vec().is_empty().then_some(((merged, side), merge.has_conflict))
    }
}

/// All of an object that a file holds, but for its place in the stack.
fn content(placed: Option<&Placed>) -> Option<(&PageId, &Arc<Object>)> {
    placed.map(|placed| (&placed.page, &placed.object))
}

fn connector(placed: &Placed) -> Option<&Connector> {
    placed.object.geometry.as_connector()
}

/// An object without what is nobody's work.
fn own_fields(placed: &Placed) -> Object {
    let mut object = Object { drawn: None, ..Object::clone(&placed.object) };
    if let Geometry::Connector(connector) = &mut object.geometry {
        connector.course = Commands::default();
    }
    object
}
