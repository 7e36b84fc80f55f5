//! What the person can do about clients' edits: find them, and take them back.

use std::collections::BTreeSet;

use inkgate_access::ClientId;
use inkgate_cells::CellRect;
use inkgate_document::{Change, Edit, Id, PageId};
use inkgate_protocol::activity::{Operation, Tally};

use crate::Board;
use crate::editing::Run;

/// What is left of a client's edit on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The page.
    pub page: PageId,
    /// The objects that it created or changed.
    pub objects: BTreeSet<Id>,
    /// Around the cells that it wrote or erased.
    pub cells: Option<CellRect>,
}

/// How taking back clients' edits went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reverted {
    /// Whether anything was taken back.
    pub any: bool,
    /// Whether anything stayed, because later work depends on it.
    pub kept: bool,
}

impl Board {
    /// The clients' edits that can still be found and taken back, last first.
    pub fn operations(&self) -> impl Iterator<Item = (&ClientId, &Operation)> {
        self.metadata.history.operations()
    }

    /// Where an edit shows, if anything of it does.
    pub fn trace(&self, operation: &Operation) -> Option<Trace> {
        let changes = self.metadata.history.find(operation)?.0.changes();
        let objects = changes.iter().filter_map(|change| self.project.get(change.object()?));
        let cells = changes.iter().find_map(|change| match change {
            Change::Cells(page, patch) => Some((page, patch.bounds()?)),
            _ => None,
        });
        let page = objects.clone().map(|placed| &placed.page).next().or(cells.map(|it| it.0))?;
        Some(Trace {
            page: page.clone(),
            objects: objects.map(|placed| placed.object.id.clone()).collect(),
            cells: cells.map(|(_, rect)| rect),
        })
    }

    /// Takes back clients' edits, given last first, as one undo step of the person's. Whatever a
    /// later edit touched stays as that edit left it.
    pub fn revert(&mut self, operations: &[Operation]) -> Reverted {
        let run = Some(Run::Revert(self.next_number()));
        let mut outcome = Reverted::default();
        for operation in operations {
            let Some((inverse, later)) = self.metadata.history.find(operation) else { continue };
            outcome.kept |= inverse.collides(later.iter().flat_map(|edit| edit.changes()));
            let mut draft = self.stored_draft();
            draft.include(&inverse.without(&later));
            let edit = draft.finish();
            if edit.is_empty() {
                continue;
            }
            // What a page needs of later work shows only now: it may be gone, or no longer empty.
            match self.commit_step(run, edit, Some(operation.clone())) {
                Ok(_) => outcome.any = true,
                Err(_) => outcome.kept = true,
            }
        }
        outcome
    }

    /// How much `edit` would change.
    pub(crate) fn tally(&self, edit: &Edit) -> Tally {
        let mut tally = Tally::default();
        for change in edit.changes() {
            match change {
                Change::Put(new) if self.project.get(&new.object.id).is_some() => {
                    tally.changed += 1;
                }
                Change::Put(_) => tally.added += 1,
                Change::Remove(_) => tally.removed += 1,
                Change::Cells(_, patch) => {
                    tally.written += patch.written().occupied();
                    tally.erased += patch.erased();
                }
                _ => tally.outline = true,
            }
        }
        tally
    }
}
