//! A project, and how an edit applies to it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Applied, Asset, AssetId, Change, Edit, EditError, Id, Page, PageId, PageSettings, Placed, Rank,
    limits,
};

/// Pages, and the pictures that they show. It always has a page.
#[derive(Clone, Debug)]
pub struct Project {
    name: String,
    /// In order.
    pages: Vec<Page>,
    assets: BTreeMap<AssetId, Asset>,
    objects: FxHashMap<Id, Placed>,
    /// Pairs of an object and a connector that is bound to it.
    bindings: BTreeSet<(Id, Id)>,
    /// Ranks that objects have left, and that undo may take them back to.
    pub(crate) vacated: BTreeSet<Rank>,
    next_serial: u64,
    /// Above the number of every `page-N` that this project has held.
    next_page: u64,
    /// Of all its objects together.
    objects_weight: u64,
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.pages, &self.assets) == (&other.name, &other.pages, &other.assets)
    }
}

impl Project {
    /// The name of a project that has yet to be given one.
    pub const UNTITLED: &str = "Untitled";

    /// A project with one unbounded page.
    pub fn freeform(name: &str) -> Self {
        Self::with_page(name, PageSettings::freeform("Page 1"))
    }

    /// A project with one slide.
    pub fn slides(name: &str) -> Self {
        Self::with_page(name, PageSettings::slide("Slide 1", PageSettings::DEFAULT_SLIDE))
    }

    fn with_page(name: &str, settings: PageSettings) -> Self {
        let mut project = Self::without_pages();
        project.adopt_name(name);
        project.put_page("page-1".into(), Rank::between(None, None), settings);
        project
    }

    pub(crate) fn without_pages() -> Self {
        Self {
            name: String::new(),
            pages: Vec::new(),
            assets: BTreeMap::new(),
            objects: FxHashMap::default(),
            bindings: BTreeSet::new(),
            vacated: BTreeSet::new(),
            next_serial: 0,
            next_page: 1,
            objects_weight: 0,
        }
    }

    /// Builds the project that [`Project::to_edit`] describes.
    pub fn from_edit(edit: Edit) -> Result<Self, EditError> {
        let mut project = Self::without_pages();
        project.apply(edit)?;
        Ok(project)
    }

    /// The edit that builds this project from nothing.
    pub fn to_edit(&self) -> Edit {
        let mut changes = vec![Change::Name(self.name.clone())];
        changes
            .extend(self.assets.iter().map(|(id, it)| Change::Asset(id.clone(), Some(it.clone()))));
        for Page { id, rank, settings, stack, cells, .. } in &self.pages {
            changes.push(Change::PutPage(id.clone(), rank.clone(), settings.clone().into()));
            changes.extend(stack.keys().map(|(_, id)| Change::Put(self.objects[id].clone())));
            if !cells.is_empty() {
                changes.push(Change::Cells(id.clone(), cells.to_patch()));
            }
        }
        Edit(changes)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it has no name of its own.
    pub fn is_untitled(&self) -> bool {
        self.name.is_empty() || self.name == Self::UNTITLED
    }

    /// Takes another name without an edit, for a project that has no history.
    pub fn adopt_name(&mut self, name: &str) {
        self.name = name.chars().take(limits::NAME_LENGTH).collect();
    }

    /// Whether its pages are slides.
    pub fn is_slides(&self) -> bool {
        self.first_page().settings.slide.is_some()
    }

    /// Whether it has one page, with nothing on it.
    pub fn is_blank(&self) -> bool {
        matches!(&*self.pages, [page]
            if page.stack.is_empty() && page.cells.is_empty() && page.settings.reference.is_none())
    }

    /// Its pages, in order.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Its first page.
    pub fn first_page(&self) -> &Page {
        &self.pages[0]
    }

    /// The page with this id.
    pub fn page(&self, id: &PageId) -> Option<&Page> {
        self.pages.iter().find(|page| page.id == *id)
    }

    /// The object with this id, on any page.
    pub fn get(&self, id: &Id) -> Option<&Placed> {
        self.objects.get(id)
    }

    /// The objects of all its pages, in no order.
    pub fn objects(&self) -> impl Iterator<Item = &Placed> {
        self.objects.values()
    }

    /// How many objects its pages hold.
    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// A number above every [`Placed::serial`] that this project has held.
    pub fn next_serial(&self) -> u64 {
        self.next_serial
    }

    /// Keeps new objects from getting a serial under `next`.
    pub fn reserve_serials(&mut self, next: u64) {
        self.next_serial = self.next_serial.max(next);
    }

    /// The number in the next page's id. No page of this project has had it, so a grant or an undo
    /// step for a deleted page never meets another one.
    pub fn next_page(&self) -> u64 {
        self.next_page
    }

    pub(crate) fn new_page_ids(&self) -> impl Iterator<Item = PageId> {
        let numbered = (self.next_page..).map(|number| format!("page-{number}").into());
        numbered.filter(|id| self.page(id).is_none())
    }

    /// Keeps new pages from getting a number under `next`.
    pub fn reserve_page_numbers(&mut self, next: u64) {
        self.next_page = self.next_page.max(next);
    }

    /// Keeps new objects out of the places in the stack that `undo` would bring objects back to.
    pub fn reserve_ranks(&mut self, undo: &Edit) {
        for placed in undo.0.iter().filter_map(Change::placed) {
            if self.get(&placed.object.id).is_none_or(|now| now.rank != placed.rank) {
                self.vacate(placed);
            }
        }
    }

    /// The picture with this id.
    pub fn asset(&self, id: &AssetId) -> Option<&Asset> {
        self.assets.get(id)
    }

    /// The connectors with an end bound to this object.
    pub fn connectors_of<'a>(&'a self, id: &'a Id) -> impl Iterator<Item = &'a Id> {
        let from_here = self.bindings.range((id.clone(), Id::default())..);
        from_here.take_while(move |(object, _)| object == id).map(|(_, connector)| connector)
    }

    /// The objects that are tied to an element of a web page.
    pub fn anchored(&self) -> impl Iterator<Item = &Placed> {
        self.pages.iter().flat_map(Page::anchored).filter_map(|object| self.get(&object.id))
    }

    /// Lets go of the pictures that nothing shows, and that none of the `pending` edits would.
    pub fn drop_unused_assets<'a>(&mut self, pending: impl Iterator<Item = &'a Edit>) {
        if self.assets.is_empty() {
            return;
        }
        let images =
            self.objects.values().filter_map(|placed| placed.object.geometry.stored_asset());
        let references = self.pages.iter().filter_map(|page| page.settings.reference_asset());
        let mut used: FxHashSet<_> = images.chain(references).collect();
        for edit in pending {
            used.extend(edit.0.iter().filter_map(Change::needed_asset));
        }
        self.assets.retain(|id, _| used.contains(id));
    }

    /// Applies every change of `edit`, or none.
    pub fn apply(&mut self, edit: Edit) -> Result<Applied, EditError> {
        let (first_new_serial, before) = (self.next_serial, self.totals());
        let mut inverse = Vec::with_capacity(edit.0.len());
        let outcome = edit.0.iter().try_for_each(|change| {
            self.check_references(change)?;
            self.check_limits(change, before)?;
            inverse.extend(self.set(change));
            Ok(())
        });
        inverse.reverse();
        match outcome.and_then(|()| self.check_totals(&edit, before)) {
            Ok(()) => Ok(Applied { edit, inverse: Edit(inverse).into(), first_new_serial }),
            Err(error) => {
                self.take_back(&Edit(inverse));
                Err(error)
            }
        }
    }

    /// Applies the inverse of the edit that was applied last, which needs no check.
    pub fn take_back(&mut self, inverse: &Edit) {
        for change in &inverse.0 {
            self.set(change);
        }
    }

    /// Roughly the bytes that its objects, cells and pictures take.
    pub fn weight(&self) -> u64 {
        let cells = self.pages.iter().map(|page| page.cells.weight());
        let pictures = self.assets.values().map(|asset| asset.data.len() as u64);
        self.objects_weight + cells.chain(pictures).sum::<u64>()
    }

    /// Makes a checked change, and returns its inverse.
    pub(crate) fn set(&mut self, change: &Change) -> Option<Change> {
        Some(match change {
            Change::Put(placed) => {
                let id = &placed.object.id;
                let before = self.remove_object(id);
                self.insert_object(placed)?;
                if let Some(moved) = before.as_ref().filter(|it| it.rank != placed.rank) {
                    self.vacate(moved);
                }
                before.map_or_else(|| Change::Remove(id.clone()), Change::Put)
            }
            Change::Remove(id) => {
                Change::Put(self.remove_object(id).inspect(|it| self.vacate(it))?)
            }
            Change::Cells(id, patch) => {
                Change::Cells(id.clone(), self.page_mut(id)?.cells.apply(patch))
            }
            Change::PutPage(id, rank, settings) => {
                self.put_page(id.clone(), rank.clone(), (**settings).clone())
            }
            Change::RemovePage(id) => {
                let page = self.remove_page(id)?;
                Change::PutPage(page.id, page.rank, page.settings.into())
            }
            Change::Asset(id, Some(asset)) => {
                Change::Asset(id.clone(), self.assets.insert(id.clone(), asset.clone()))
            }
            Change::Asset(id, None) => Change::Asset(id.clone(), self.assets.remove(id)),
            Change::Name(name) => Change::Name(std::mem::replace(&mut self.name, name.clone())),
        })
    }

    fn insert_object(&mut self, placed: &Placed) -> Option<()> {
        let Placed { page, rank, serial, object } = placed;
        self.reserve_serials(serial + 1);
        self.page_mut(page)?.insert(rank, object);
        self.bindings.extend(object.bindings().map(|bound| (bound.clone(), object.id.clone())));
        self.objects.insert(object.id.clone(), placed.clone());
        self.objects_weight += object.weight();
        Some(())
    }

    fn remove_object(&mut self, id: &Id) -> Option<Placed> {
        let placed = self.objects.remove(id)?;
        self.objects_weight -= placed.object.weight();
        self.page_mut(&placed.page)?.remove(&placed.rank, id);
        for bound in placed.object.bindings() {
            self.bindings.remove(&(bound.clone(), id.clone()));
        }
        Some(placed)
    }

    fn vacate(&mut self, placed: &Placed) {
        if self.vacated.len() == limits::OBJECTS {
            self.vacated.clear();
        }
        self.vacated.insert(placed.rank.clone());
    }

    fn put_page(&mut self, id: PageId, rank: Rank, settings: PageSettings) -> Change {
        let number = id.as_str().strip_prefix("page-").and_then(|it| it.parse::<u32>().ok());
        self.reserve_page_numbers(number.map_or(0, |number| u64::from(number) + 1));
        let (inverse, (stack, anchored, markers, cells)) = match self.remove_page(&id) {
            Some(old) => (
                Change::PutPage(old.id, old.rank, old.settings.into()),
                (old.stack, old.anchored, old.markers, old.cells),
            ),
            None => (Change::RemovePage(id.clone()), Default::default()),
        };
        let at = self.pages.partition_point(|page| (&page.rank, &page.id) < (&rank, &id));
        self.pages.insert(at, Page { id, rank, settings, stack, anchored, markers, cells });
        inverse
    }

    fn remove_page(&mut self, id: &PageId) -> Option<Page> {
        let at = self.pages.iter().position(|page| page.id == *id)?;
        Some(self.pages.remove(at))
    }

    fn page_mut(&mut self, id: &PageId) -> Option<&mut Page> {
        self.pages.iter_mut().find(|page| page.id == *id)
    }
}
