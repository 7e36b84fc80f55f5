//! Adding, changing, copying and removing pages, and copying objects.

use inkgate_cells::CellRect;
use rustc_hash::FxHashMap;

use super::Draft;
use crate::{Change, End, Geometry, Groups, Id, Object, Page, PageId, PageSettings, Rank};

impl Draft<'_> {
    /// Adds a page at `index` among the project's pages, or last. A draft adds at most one.
    pub(super) fn add_page(&mut self, settings: PageSettings, index: usize) -> PageId {
        let id = self.project.new_page_ids().next().unwrap_or_default();
        let rank = self.page_rank(&id, index);
        self.before.push(Change::PutPage(id.clone(), rank, settings.into()));
        id
    }

    /// Changes a page's name, size or reference image.
    pub fn update_page(&mut self, page: &Page, change: impl FnOnce(&mut PageSettings)) {
        let mut settings = page.settings.clone();
        change(&mut settings);
        if settings != page.settings {
            self.before.push(Change::PutPage(page.id.clone(), page.rank.clone(), settings.into()));
        }
    }

    /// Moves a page to `index`, or last.
    pub fn move_page(&mut self, page: &Page, index: usize) {
        let pages = self.project.pages();
        if pages[index.min(pages.len() - 1)].id != page.id {
            let rank = self.page_rank(&page.id, index);
            self.before.push(Change::PutPage(page.id.clone(), rank, page.settings.clone().into()));
        }
    }

    /// Removes a page with all that is on it.
    pub fn remove_page(&mut self, page: &Page) {
        for object in page.objects() {
            self.remove(&object.id);
        }
        self.cells(&page.id, page.cells.erasing(CellRect::EVERYTHING));
        self.after.push(Change::RemovePage(page.id.clone()));
    }

    /// Adds a page after `original`, with its cells and with copies of the objects that `keep`.
    pub fn duplicate_page(
        &mut self,
        original: &Page,
        settings: PageSettings,
        keep: impl Fn(&Object) -> bool,
        new_id: impl FnMut() -> Id,
    ) -> PageId {
        let after = self.project.pages().iter().take_while(|page| page.id != original.id).count();
        let page = self.add_page(settings, after + 1);
        self.cells(&page, original.cells.to_patch());
        let objects = self.view.objects(original).filter(|object| keep(object));
        self.insert_copies(&page, objects.cloned().collect(), new_id);
        page
    }

    /// Puts `objects` in front on `page`, under new ids, which it returns. The copies form groups
    /// of their own, and stay bound to each other and to nothing else.
    pub fn insert_copies(
        &mut self,
        page: &PageId,
        objects: Vec<Object>,
        mut new_id: impl FnMut() -> Id,
    ) -> Vec<Id> {
        let ids: Vec<Id> = objects.iter().map(|_| new_id()).collect();
        let copies: FxHashMap<Id, &Id> = objects.iter().map(|it| it.id.clone()).zip(&ids).collect();
        let mut groups = FxHashMap::default();
        for (mut object, id) in objects.into_iter().zip(&ids) {
            // No diagram drew the copy.
            (object.id, object.drawn) = (id.clone(), None);
            if let Some(marker) = object.geometry.as_marker_mut() {
                marker.clear_for_copy();
            }
            let rename = |path| Id::clone(groups.entry(path).or_insert_with(&mut new_id));
            object.groups = object.groups.paths().map(Groups::from).map(rename).collect();
            if let Geometry::Connector(connector) = &mut object.geometry {
                for (end, place) in connector.ends_mut() {
                    if let Some(bound) = end.bound() {
                        let copy = copies.get(bound).map(|&id| End::Bound { id: id.clone() });
                        *end = copy.unwrap_or(place.into());
                    }
                }
            }
            // A connector may come before its shapes, so it waits for `finish` to be laid out.
            if object.bindings().next().is_none() {
                self.lay_out(page, &mut object, None);
            }
            self.put_in_front(page, object);
        }
        ids
    }

    fn page_rank(&self, moved: &PageId, index: usize) -> Rank {
        let pages = self.project.pages().iter();
        let others: Vec<_> =
            pages.filter(|page| page.id != *moved).map(|page| &page.rank).collect();
        let (before, after) = others.split_at(index.min(others.len()));
        Rank::between(before.last().copied(), after.first().copied())
    }
}
