//! Where the person is working: the page and the selection.

use std::collections::BTreeSet;

use inkgate_cells::CellRect;
use inkgate_document::{Applied, Id, PageId};

use crate::Board;

/// The person's page and selection. No client can change them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Focus {
    page: PageId,
    objects: BTreeSet<Id>,
    cells: Option<CellRect>,
    switches: u64,
    selections: u64,
}

impl Focus {
    pub(crate) fn on(page: PageId) -> Self {
        Self { page, objects: BTreeSet::new(), cells: None, switches: 0, selections: 0 }
    }

    /// The active page.
    pub fn page(&self) -> &PageId {
        &self.page
    }

    /// The selected objects, all on the active page.
    pub fn objects(&self) -> &BTreeSet<Id> {
        &self.objects
    }

    /// The selected rectangle of cells.
    pub fn cells(&self) -> Option<CellRect> {
        self.cells
    }

    /// How often the active page has changed.
    pub fn switches(&self) -> u64 {
        self.switches
    }

    /// How often other objects have been selected on the active page.
    pub fn selections(&self) -> u64 {
        self.selections
    }
}

impl Board {
    /// The person's page and selection.
    pub fn focus(&self) -> &Focus {
        &self.focus
    }

    /// Selects those of `ids` that are on the active page, and nothing else.
    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        let here = |id: &Id| self.project.get(id).is_some_and(|it| it.page == self.focus.page);
        let objects: BTreeSet<Id> = ids.into_iter().filter(here).collect();
        for state in self.metadata.clients.values_mut() {
            let changed = objects.symmetric_difference(&self.focus.objects);
            if changed.filter_map(|id| self.project.get(id)).any(|placed| state.shows(placed)) {
                state.context_changed();
            }
        }
        self.focus.selections += u64::from(objects != self.focus.objects);
        self.focus.objects = objects;
    }

    /// Selects a rectangle of cells on the active page, or none.
    pub fn select_cells(&mut self, cells: Option<CellRect>) {
        self.focus.cells = cells;
    }

    /// Makes `page` the active one, if there is such a page, with nothing selected.
    pub fn go_to_page(&mut self, page: &PageId) {
        if *page != self.focus.page && self.project.page(page).is_some() {
            self.focus = Focus { switches: self.focus.switches + 1, ..Focus::on(page.clone()) };
            // A batch that names no page would now land on another one.
            for state in self.metadata.clients.values_mut() {
                state.context_changed();
                state.knows_active_page = false;
            }
        }
    }

    /// Lets go of what an edit took off the active page.
    pub(crate) fn refocus(&mut self, applied: &Applied) {
        for change in applied.edit.changes() {
            let is_here = change.placed().is_some_and(|it| it.page == self.focus.page);
            if let Some(id) = change.object().filter(|_| !is_here) {
                self.focus.objects.remove(id);
            }
        }
        self.go_to_page(&self.page().id().clone());
    }
}
