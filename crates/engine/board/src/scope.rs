//! What one grant covers on a board.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_access::{CellAccess, GrantId, Permissions};
use inkgate_cells::CellRect;
use inkgate_diagram::FreePlace;
use inkgate_document::{Change, PageId, Placed};
use serde::{Deserialize, Serialize};

use crate::groups::EarlierGroups;

/// A grant, with what was selected at the moment of Allow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GrantScope {
    pub(crate) grant: GrantId,
    pub(crate) version: u32,
    pub(crate) permissions: Permissions,
    /// Serials of objects.
    pub(crate) selected: BTreeSet<u64>,
    /// Serials of objects, among them what a client of its name drew before it could create.
    pub(crate) created: BTreeSet<u64>,
    pub(crate) cells: Option<(PageId, CellRect)>,
    #[serde(default)]
    pub(crate) groups: EarlierGroups,
    /// A page that is not listed is free as a whole.
    #[serde(default)]
    pub(crate) free_places: BTreeMap<PageId, FreePlace>,
    /// Whether it may create, and the project showed nothing but its own work at Allow.
    #[serde(default)]
    pub(crate) is_sole_author: bool,
}

impl GrantScope {
    /// Whether the object is in the grant's own set.
    pub(crate) fn owns(&self, placed: &Placed) -> bool {
        self.selected.contains(&placed.serial) || self.drew(placed)
    }

    /// Whether the object is in that set as the client's own work.
    pub(crate) fn drew(&self, placed: &Placed) -> bool {
        self.created.contains(&placed.serial)
    }

    pub(crate) fn shows_all_objects(&self) -> bool {
        self.permissions.edit_all || self.permissions.canvas_read
    }

    pub(crate) fn shows(&self, placed: &Placed) -> bool {
        (self.shows_all_objects() && placed.object.visible) || self.owns(placed)
    }

    /// Whether the object is the client's to edit, locks aside.
    pub(crate) fn covers(&self, placed: &Placed) -> bool {
        (self.permissions.edit_all && placed.object.visible) || self.owns(placed)
    }

    pub(crate) fn shows_all_pages(&self) -> bool {
        self.permissions.show_all_pages()
    }

    /// The cells of `page` that the client may write.
    pub(crate) fn writable_cells(&self, page: &PageId) -> Option<CellRect> {
        match (self.permissions.cells?, &self.cells) {
            (CellAccess::All, _) => Some(CellRect::EVERYTHING),
            (CellAccess::Selected, Some((granted, rect))) if granted == page => Some(*rect),
            (CellAccess::Selected, _) => None,
        }
    }

    /// The cells of `page` that the client may read.
    pub(crate) fn readable_cells(&self, page: &PageId) -> Option<CellRect> {
        self.permissions.canvas_read.then_some(CellRect::EVERYTHING).or(self.writable_cells(page))
    }

    /// Whether a step of an edit changes anything but objects that the client can see.
    pub(crate) fn notices(&self, before: &Change, after: &Change) -> bool {
        match (before, after) {
            (Change::Cells(page, before), Change::Cells(_, after)) => (self.readable_cells(page))
                .is_some_and(|rect| before.touches(rect) || after.touches(rect)),
            (Change::PutPage(_, old_rank, old), Change::PutPage(_, rank, new)) => {
                let moved = (old_rank, &old.name, old.canvas) != (rank, &new.name, new.canvas);
                (moved && self.shows_all_pages())
                    || (old.reference != new.reference && self.permissions.reference_read)
            }
            (_, Change::PutPage(..) | Change::RemovePage(_) | Change::Name(_)) => {
                self.shows_all_pages()
            }
            _ => false,
        }
    }
}
