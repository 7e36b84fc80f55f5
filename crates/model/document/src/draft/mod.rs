//! Building an edit, with all that follows from its changes.

mod arrange;
mod order;
mod pages;
mod slides;
mod steer;

use std::collections::BTreeSet;
use std::sync::Arc;

use inkgate_cells::Patch;
use rustc_hash::{FxHashMap, FxHashSet};

pub use arrange::Arrangement;
pub use order::Order;

use crate::{
    Asset, AssetId, Change, Edit, Geometry, Id, Measure, Object, PageId, Placed, Project,
    ProjectView, Rank,
};

/// Changes to a project that are not applied yet. Later ones see earlier ones.
///
/// A draft keeps a project whole: shapes grow to fit their text, and connectors follow the objects
/// that they are bound to.
pub struct Draft<'a> {
    /// For all but the objects, which are read from `view`.
    project: &'a Project,
    view: ProjectView<'a>,
    fonts: &'a dyn Measure,
    /// Each object that the draft has set; `None` if it removed it.
    objects: FxHashMap<Id, Option<Placed>>,
    /// The keys of `objects`, in the order they were first set.
    touched: Vec<Id>,
    /// The places of the objects in `objects`.
    stacks: FxHashMap<PageId, BTreeSet<(Rank, Id)>>,
    /// The last state of each removed object, where connectors bound to it come to rest.
    removed: FxHashMap<Id, Arc<Object>>,
    /// The pictures that the draft has added.
    assets: FxHashSet<AssetId>,
    /// Changes that objects may depend on.
    before: Vec<Change>,
    /// Changes that may depend on objects being gone.
    after: Vec<Change>,
    next_serial: u64,
}

impl<'a> Draft<'a> {
    /// A draft with no changes.
    pub fn new(view: impl Into<ProjectView<'a>>, fonts: &'a dyn Measure) -> Self {
        let view = view.into();
        let project = view.stored();
        Self {
            project,
            view,
            fonts,
            objects: FxHashMap::default(),
            touched: Vec::new(),
            stacks: FxHashMap::default(),
            removed: FxHashMap::default(),
            assets: FxHashSet::default(),
            before: Vec::new(),
            after: Vec::new(),
            next_serial: project.next_serial(),
        }
    }

    /// An object as the draft has it.
    pub fn get(&self, id: &Id) -> Option<&Placed> {
        self.objects.get(id).map_or_else(|| self.view.get(id), Option::as_ref)
    }

    /// The objects that the draft has set, as it has them.
    pub fn changed(&self) -> impl Iterator<Item = &Placed> {
        self.touched.iter().filter_map(|id| self.get(id))
    }

    /// Puts an object in front of everything on `page`.
    pub fn insert(&mut self, page: &PageId, mut object: Object) {
        self.lay_out(page, &mut object, None);
        self.put_in_front(page, object);
    }

    /// Replaces the object with this one's id, if there is one, and keeps its place in the stack.
    pub fn replace(&mut self, mut object: Object) {
        // Other fonts may measure the same text differently, which alone must change nothing.
        if let Some(old) = self.get(&object.id).filter(|old| *old.object != object) {
            self.lay_out(&old.page, &mut object, Some(&old.object));
            self.put(Placed { object: object.into(), ..old.clone() });
        }
    }

    /// Changes the object with this id, if there is one.
    pub fn update(&mut self, id: &Id, change: impl FnOnce(&mut Object)) {
        if let Some(mut object) = self.get(id).map(|placed| Object::clone(&placed.object)) {
            change(&mut object);
            self.replace(object);
        }
    }

    /// Works out a connector's course anew, although it has not changed.
    pub fn reroute(&mut self, id: &Id) {
        if let Some(placed) = self.get(id).cloned() {
            self.put(placed);
        }
    }

    /// Removes an object. Connectors that were bound to it keep their place.
    pub fn remove(&mut self, id: &Id) {
        if let Some(placed) = self.get(id) {
            self.removed.insert(id.clone(), placed.object.clone());
            self.set(id, None);
        }
    }

    /// Writes and erases cells.
    pub fn cells(&mut self, page: &PageId, patch: Patch) {
        if !patch.is_empty() {
            self.before.push(Change::Cells(page.clone(), patch));
        }
    }

    /// Adds a picture, unless the project has it.
    pub fn add_asset(&mut self, asset: Asset) -> AssetId {
        let id = asset.id();

        if self.project.asset(&id).is_none() && self.assets.insert(id.clone()) {
            self.before.push(Change::Asset(id.clone(), Some(asset)));
        }
        id
    }

    /// Renames the project.
    pub fn rename(&mut self, name: &str) {
        if name != self.project.name() {
            self.before.push(Change::Name(name.to_owned()));
        }
    }

    /// Takes in an edit that was made for an earlier state of the project.
    pub fn include(&mut self, edit: &Edit) {
        for change in edit.changes() {
            match change {
                Change::Put(placed) => self.put(placed.clone()),
                Change::Remove(id) => self.remove(id),
                Change::RemovePage(_) | Change::Asset(_, None) => self.after.push(change.clone()),
                _ => self.before.push(change.clone()),
            }
        }
    }

    /// The edit. It leaves out what ends up as it was.
    pub fn finish(mut self) -> Edit {
        self.reroute_connectors();
        let mut changes = self.before;
        for id in self.touched {
            match (self.view.get(&id), self.objects.remove(&id).flatten()) {
                (before, Some(after)) if before != Some(&after) => changes.push(Change::Put(after)),
                (Some(_), None) => changes.push(Change::Remove(id)),
                _ => {}
            }
        }
        changes.append(&mut self.after);
        Edit(changes)
    }

    fn reroute_connectors(&mut self) {
        let followers = self.touched.iter().flat_map(|id| self.project.connectors_of(id));
        let affected: BTreeSet<&Id> = followers
            .chain(&self.touched)
            .filter(|id| self.get(id).is_some_and(|it| it.object.bindings().next().is_some()))
            .collect();
        let rerouted: Vec<Placed> = affected
            .into_iter()
            .filter_map(|id| self.get(id))
            .map(|placed| {
                let mut connector = Object::clone(&placed.object);
                self.take_via_along(&mut connector);
                self.lay_out(&placed.page, &mut connector, None);
                Placed { object: connector.into(), ..placed.clone() }
            })
            .collect();
        rerouted.into_iter().for_each(|placed| self.put(placed));
    }

    /// Points on the way that nobody has set in this draft go with the objects at the ends.
    fn take_via_along(&self, object: &mut Object) {
        let Geometry::Connector(connector) = &mut object.geometry else { return };
        if connector.via.is_empty() || self.objects.contains_key(&object.id) {
            return;
        }
        let before = connector.end_boxes(self.fonts, |id| self.view.get(id));
        let after = connector.end_boxes(self.fonts, |id| self.get(id));
        if let Some((before, after)) = before.zip(after) {
            connector.carry_via(before, after);
        }
    }

    pub(crate) fn lay_out(&self, page: &PageId, object: &mut Object, earlier: Option<&Object>) {
        if let (Geometry::Text(text), Some(Geometry::Text(old))) =
            (&mut object.geometry, earlier.map(|it| &it.geometry))
        {
            text.carry_spans(old);
        }
        object.fit_text_since(earlier, self.fonts);
        let live = |id: &Id| self.get(id).filter(|it| it.page == *page).map(|it| &*it.object);
        if object.bindings().any(|id| live(id).is_none()) {
            object
                .route(self.fonts, |id| live(id).or_else(|| self.removed.get(id).map(Arc::as_ref)));
        }
        object.route(self.fonts, live);
    }

    fn put_in_front(&mut self, page: &PageId, object: Object) {
        let rank = self.rank_under(page, None);
        let serial = self.next_serial;
        self.next_serial += 1;
        self.put(Placed { page: page.clone(), rank, serial, object: object.into() });
    }

    pub(crate) fn put(&mut self, placed: Placed) {
        self.set(&placed.object.id.clone(), Some(placed));
    }

    fn set(&mut self, id: &Id, to: Option<Placed>) {
        let place = to.as_ref().map(|placed| (placed.page.clone(), placed.rank.clone()));
        match self.objects.insert(id.clone(), to) {
            None => self.touched.push(id.clone()),
            Some(None) => {}
            Some(Some(old)) => {
                self.stacks.entry(old.page).or_default().remove(&(old.rank, id.clone()));
            }
        }
        if let Some((page, rank)) = place {
            self.stacks.entry(page).or_default().insert((rank, id.clone()));
        }
    }
}
