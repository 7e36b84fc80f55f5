//! Taking back one of a client's own edits, with later ones on top.

use inkgate_access::CellAccess;
use inkgate_document::{Change, Edit, Geometry, Object, Page, PageSettings, Placed};
use inkgate_protocol::activity::Operation;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use rustc_hash::FxHashSet;

use super::{GrantedBoard, GrantedEdit};

const PREFIX: &str = "op-";

/// An operation is named for the revision that it led to, which says nothing of others' work.
pub(super) fn operation_id(revision: u64) -> String {
    format!("{PREFIX}{revision}")
}

impl GrantedBoard<'_> {
    /// The edit that takes back the caller's operation with this id, and only that.
    pub fn revert(self, operation_id: &str) -> ToolResult<GrantedEdit> {
        let revision = operation_id.strip_prefix(PREFIX).and_then(|number| number.parse().ok());
        let operation =
            revision.map(|revision| Operation { grant: self.grant.id.clone(), revision });
        let edit = (operation.as_ref())
            .and_then(|operation| self.board.metadata.history.find(operation))
            .and_then(|(inverse, later)| self.taking_back(inverse, &later))
            .ok_or_else(|| {
                ToolError::new(
                    ErrorCode::OperationNotUndoable,
                    "That is not one of your edits under this grant since the board was loaded, \
                     or it is undone already, or a later edit touched the same things. \
                     Read the board and make a new edit instead.",
                )
            })?;
        Ok(GrantedEdit { reverts: operation, ..GrantedEdit::new(self, edit)? })
    }

    /// Only the client's own part of `inverse` decides whether it can be undone: a refusal for
    /// the sake of anything else would tell of work outside the grant.
    fn taking_back(self, inverse: &Edit, later: &[&Edit]) -> Option<Edit> {
        let later = || later.iter().flat_map(|edit| edit.changes());
        let changed: FxHashSet<_> = inverse.changes().iter().filter_map(Change::object).collect();
        let followed = |placed: &Placed| {
            (placed.object.locked || !self.scope.covers(placed))
                && placed.object.bindings().any(|shape| changed.contains(shape))
        };
        let own = inverse.rewritten(|change| match change {
            Change::Put(placed) if followed(placed) => None,
            Change::PutPage(id, rank, settings) if let Some(page) = self.board.project.page(id) => {
                Some(Change::PutPage(
                    id.clone(),
                    rank.clone(),
                    with_reference(settings, page).into(),
                ))
            }
            _ => Some(change.clone()),
        });
        if own.collides(later().filter(|change| !self.sets_only_a_reference(change, &own)))
            || !own.changes().iter().all(|change| self.may_restore(change))
            || !self.pages_allow(own.changes())
        {
            return None;
        }
        let mut draft = self.board.stored_draft();
        draft.include(&own);
        // A connector whose shape has gone would end where a mark was at the time, and a namesake
        // of that shape may lie outside the grant.
        let made_since: FxHashSet<_> = later()
            .filter(|it| matches!(it, Change::Remove(_)))
            .filter_map(Change::object)
            .collect();
        let is_there = |id| {
            !made_since.contains(id)
                && draft.get(id).is_some_and(|it| it.object.geometry.is_bindable())
        };
        let restored = own.changes().iter().filter_map(Change::placed);
        if !restored.flat_map(|placed| placed.object.bindings()).all(is_there) {
            return None;
        }
        let edited_since: FxHashSet<_> = later().filter_map(Change::object).collect();
        for placed in inverse.changes().iter().filter_map(Change::placed) {
            if followed(placed) && !edited_since.contains(&placed.object.id) {
                draft.update(&placed.object.id, |now| restore_way(now, &placed.object));
            }
        }
        Some(draft.finish())
    }

    /// Whether a later step, given as what takes it back, changed nothing of a page but its
    /// reference image, and `own` leaves that image alone.
    fn sets_only_a_reference(self, later: &Change, own: &Edit) -> bool {
        let Change::PutPage(id, rank, settings) = later else { return false };
        self.board.project.page(id).is_some_and(|page| {
            let loses_it = page.settings().reference.is_some()
                && own.changes().contains(&Change::RemovePage(id.clone()));
            !loses_it && rank == page.rank() && with_reference(settings, page) == *page.settings()
        })
    }

    /// Later edits may have removed a page that `changes` need, or filled one that they remove.
    fn pages_allow(self, changes: &[Change]) -> bool {
        let project = &self.board.project;
        let restored = changes.iter().find_map(|change| match change {
            Change::PutPage(id, ..) => Some(id),
            _ => None,
        });
        let leaves_empty = |page: &Page| {
            let (objects, cells) = changes.iter().fold((0, 0), |(objects, cells), it| match it {
                Change::Remove(_) => (objects + 1, cells),
                Change::Cells(_, patch) => (objects, cells + patch.erased()),
                _ => (objects, cells),
            });
            page.objects().len() == objects && page.cells().occupied() == cells
        };
        changes.iter().all(|change| match change {
            Change::Put(Placed { page, .. }) | Change::Cells(page, _) => {
                restored == Some(page) || project.page(page).is_some()
            }
            Change::RemovePage(id) => {
                project.pages().len() > 1 && project.page(id).is_some_and(leaves_empty)
            }
            _ => true,
        })
    }

    /// The grant may have shrunk since the edit was made.
    fn may_restore(self, change: &Change) -> bool {
        let unlocked = |id| self.board.project.get(id).is_none_or(|now| !now.object.locked);
        match change {
            Change::Put(placed) => unlocked(&placed.object.id) && self.scope.covers(placed),
            Change::Remove(id) => {
                unlocked(id) && self.board.project.get(id).is_some_and(|it| self.scope.covers(it))
            }
            Change::Cells(page, patch) => (self.scope.writable_cells(page))
                .is_some_and(|rect| patch.bounds().is_none_or(|it| rect.contains_rect(it))),
            _ => self.scope.permissions.cells == Some(CellAccess::All),
        }
    }
}

/// `settings`, with the reference image that `page` has now.
fn with_reference(settings: &PageSettings, page: &Page) -> PageSettings {
    PageSettings { reference: page.settings().reference.clone(), ..settings.clone() }
}

/// Gives a connector back all that following its shapes can change, and nothing else.
fn restore_way(now: &mut Object, then: &Object) {
    if let Geometry::Connector(now) = &mut now.geometry
        && let Some(then) = then.geometry.as_connector()
    {
        (now.from, now.to) = (then.from.clone(), then.to.clone());
        (now.via, now.text_at) = (then.via.clone(), then.text_at);
    }
}
