//! Taking back one of a client's own edits, with later ones on top.

use inkgate_access::{CellAccess, ClientId};
use inkgate_document::{Change, ObjectStates, Placed, Reverter};
use inkgate_protocol::activity::Operation;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use xxhash_rust::xxh3::xxh3_64;

use super::{GrantedBoard, GrantedEdit};

/// An operation is named for the revision that it led to, which says nothing of others' work. That
/// starts again from 0 once the board has forgotten a client, so the name has the grant in it too.
pub(super) fn operation_id(Operation { grant, revision }: &Operation) -> String {
    format!("op-{revision}-{:016x}", xxh3_64(grant.0.as_bytes()))
}

impl GrantedBoard<'_> {
    /// The edit that takes back all of the caller's operation with this id, and only that.
    pub fn revert(self, id: &str) -> ToolResult<GrantedEdit> {
        let history = &self.board.metadata.history;
        let own = history.operations().filter(|(client, _)| self.continues(client));
        let operation = own.map(|(_, operation)| operation).find(|it| operation_id(it) == id);
        let reversal = operation.and_then(|operation| {
            let timeline = history.timeline(operation, &self.board.project)?;
            let client = Client { view: self, is_same_grant: operation.grant == self.grant.id };
            let is_granted = timeline.inverse().changes().iter().all(|it| self.may_restore(it));
            is_granted.then(|| timeline.revert(&client, self.fonts()))
        });
        // One error for every cause, since the cause may lie outside the grant.
        let reversal = reversal.filter(|it| !it.is_partial && !it.edit.is_empty());
        let edit = reversal.ok_or_else(not_undoable)?.edit;
        Ok(GrantedEdit { reverts: operation.cloned(), ..GrantedEdit::new(self, edit)? })
    }

    /// Whether `client` is the caller, or had its name. Only someone who was told the id of an
    /// operation can name it.
    fn continues(self, client: &ClientId) -> bool {
        let author = self.board.metadata.clients.get(client).and_then(|it| it.author.as_ref());
        *client == self.grant.client || (author.is_some() && author == self.state.author.as_ref())
    }

    /// Whether the grant covers a change to cells, a page or the name. [`Client`] answers for objects.
    fn may_restore(self, change: &Change) -> bool {
        match change {
            Change::Put(_) | Change::Remove(_) => true,
            Change::Cells(page, patch) => (self.scope.writable_cells(page))
                .is_some_and(|rect| patch.bounds().is_none_or(|it| rect.contains_rect(it))),
            Change::PutPage(..) | Change::RemovePage(_) | Change::Asset(..) => {
                self.scope.permissions.cells == Some(CellAccess::All)
            }
            // Whether this works would tell a client that cannot read the name that it has changed.
            Change::Name(_) => self.edits_whole_layer() && self.name().is_some(),
        }
    }
}

/// A client under its present grant, which may be narrower than the one that made the edit.
struct Client<'a> {
    view: GrantedBoard<'a>,
    is_same_grant: bool,
}

impl Reverter for Client<'_> {
    fn sees(&self, placed: &Placed) -> bool {
        self.view.scope.shows(placed)
    }

    fn sees_anchors(&self) -> bool {
        self.view.scope.permissions.page_read
    }

    fn may_revert(&self, &ObjectStates { before, after, now }: &ObjectStates<'_>) -> bool {
        let covers = |placed: &Placed| self.view.scope.covers(placed);
        let (old, deleted) = match before.zip(after) {
            Some((before, after)) if before.serial == after.serial => (Some(before), None),
            _ => (None, before),
        };
        // Hiding an object takes it out of "Edit all objects". It comes back only as the client left
        // it, or undo would show what was done to it outside the grant.
        let is_hidden_by_edit = || self.is_same_grant && old.is_some_and(covers) && now == after;
        let moves_anchor =
            old.zip(after).is_some_and(|(old, new)| old.object.anchor != new.object.anchor);
        now.is_none_or(|now| !now.object.locked && (covers(now) || is_hidden_by_edit()))
            && deleted.is_none_or(covers)
            && (self.sees_anchors() || !moves_anchor)
    }
}

fn not_undoable() -> ToolError {
    ToolError::new(
        ErrorCode::OperationNotUndoable,
        "That is not one of your edits in the board's history, or it is undone already, or your \
         grant does not cover it, or later work has changed the same things or depends on them. \
         Read the board and make a new edit instead.",
    )
}
