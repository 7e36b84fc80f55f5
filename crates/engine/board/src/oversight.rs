//! What the person can do about clients' edits: find them, and take them back.

use std::collections::BTreeSet;

use inkgate_access::ClientId;
use inkgate_cells::CellRect;
use inkgate_document::{Change, Edit, Id, ObjectStates, PageId, Placed, Reverter};
use inkgate_protocol::activity::{Operation, OutlineChange, Tally};

use crate::editing::Run;
use crate::{Board, Refusal};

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reverted {
    /// Whether anything was taken back.
    pub any: bool,
    /// Whether anything stayed, because later work has changed it or depends on it.
    pub kept: bool,
    /// Why an edit could not be taken back at all, such as a limit of the project.
    pub refusal: Option<Refusal>,
}

/// The person, who sees everything and may take back anything.
struct Person;

impl Reverter for Person {
    fn sees(&self, _: &Placed) -> bool {
        true
    }

    fn sees_anchors(&self) -> bool {
        true
    }

    fn may_revert(&self, _: &ObjectStates<'_>) -> bool {
        true
    }
}

impl Board {
    /// The clients' edits that can still be found and taken back, last first.
    pub fn operations(&self) -> impl Iterator<Item = (&ClientId, &Operation)> {
        self.metadata.history.operations()
    }

    /// The clients' edits that have been undone and not redone, in whatever way.
    pub fn undone(&self) -> &[Operation] {
        self.metadata.history.undone()
    }

    /// Where an edit shows, if anything of it does.
    pub fn trace(&self, operation: &Operation) -> Option<Trace> {
        let timeline = self.metadata.history.timeline(operation, &self.project)?;
        let objects: Vec<_> = timeline.remaining_objects().collect();
        let cells = timeline.inverse().changes().iter().find_map(|change| match change {
            Change::Cells(page, patch) => Some((self.project.page(page)?.id(), patch.bounds()?)),
            _ => None,
        });
        let page = objects.first().map(|placed| &placed.page).or(cells.map(|it| it.0))?;
        let on_page = objects.iter().filter(|placed| placed.page == *page);
        Some(Trace {
            page: page.clone(),
            objects: on_page.map(|placed| placed.object.id.clone()).collect(),
            cells: cells.map(|(_, rect)| rect),
        })
    }

    /// Takes back clients' edits, given last first, as one undo step of the person's. Whatever
    /// later work has changed or depends on stays.
    pub fn revert(&mut self, operations: &[Operation]) -> Reverted {
        let run = Some(Run::Revert(self.next_number()));
        let mut outcome = Reverted::default();
        for operation in operations {
            let timeline = self.metadata.history.timeline(operation, &self.project);
            let Some(reversal) = timeline.map(|it| it.revert(&Person, self.fonts())) else {
                continue;
            };
            outcome.kept |= reversal.is_partial;
            if reversal.edit.is_empty() {
                continue;
            }
            match self.commit_step(run, reversal.edit, Some(operation.clone())) {
                Ok(_) => outcome.any = true,
                Err(refusal) => outcome.refusal = Some(refusal),
            }
        }
        outcome
    }

    /// How much `edit` would change.
    pub(crate) fn tally(&self, edit: &Edit) -> Tally {
        let (mut tally, mut outline) = (Tally::default(), Vec::new());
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
                _ => outline.extend(self.outline_change(change)),
            }
        }
        Tally { outline_change: OutlineChange::of_all(outline), ..tally }
    }

    fn outline_change(&self, change: &Change) -> Option<OutlineChange> {
        let name_of = |id| self.project.page(id).map(|page| page.settings().name.clone());
        Some(match change {
            Change::Name(name) => OutlineChange::Renamed(name.clone()),
            Change::RemovePage(id) => OutlineChange::SlideRemoved(name_of(id)?),
            Change::PutPage(id, rank, settings) => match name_of(id) {
                None => OutlineChange::SlideAdded(settings.name.clone()),
                Some(old) if old != settings.name => {
                    OutlineChange::PageRenamed(old, settings.name.clone())
                }
                Some(name) => {
                    let others = self.project.pages().iter().filter(|page| page.id() != id);
                    let before = others.filter(|page| (page.rank(), page.id()) < (rank, id));
                    OutlineChange::SlideMoved(name, before.count() + 1)
                }
            },
            _ => return None,
        })
    }
}
