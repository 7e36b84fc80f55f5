//! A board as one grant shows it.
//!
//! This module is the gate. Nothing in it hands out the project, a stored object, a grid or an edit:
//! tool code gets redacted copies, and handles that the gate measures and paints. Each way to build
//! an edit checks the grant. So tool code that forgets a check has nothing to work with.

mod anchors;
mod cells;
mod deck;
mod diagram;
mod draft;
mod fenced;
mod file;
mod nearby;
mod object;
mod outline;
mod page;
mod picture;
mod proposal;
mod reading;
mod undo;
mod warnings;

use std::collections::BTreeSet;

use inkgate_access::BoardGrant;
use inkgate_cells::CellRect;
use inkgate_document::{Id, Measure, Page, PageId, ProjectView};
use inkgate_protocol::ToolResult;
use xxhash_rust::xxh3::xxh3_64;

pub use anchors::Elements;
pub use cells::{CellReader, CellWriter, Visit};
pub use deck::{DeckChanges, DeckTarget};
pub use diagram::GrantedStamp;
pub use draft::{GrantedDraft, Rejection};
pub use fenced::{GrantedMarker, MarkedElements};
pub use object::GrantedObject;
pub use outline::{Outline, PageSummary};
pub use page::GrantedPage;
pub use picture::{Extents, Subject};
pub use proposal::{GrantedEdit, Outcome, Proposal, SealedProposal, Seen, Touched};
pub use reading::Reading;
pub(crate) use warnings::WarningIndex;

use crate::client::ClientState;
use crate::scope::GrantScope;
use crate::{Board, Identity, Request};

/// All that a tool may know of a board.
#[derive(Clone, Copy)]
pub struct GrantedBoard<'a> {
    board: &'a Board,
    project: ProjectView<'a>,
    grant: &'a BoardGrant,
    state: &'a ClientState,
    scope: &'a GrantScope,
    /// The page of a call that names none.
    active_page: &'a Page,
    /// What new ids are made from, beside the grant's own.
    id_base: u64,
}

impl Board {
    /// The board as `grant` shows it. `None` unless that is the client's current grant.
    pub fn granted<'a>(&'a self, grant: &'a BoardGrant) -> Option<GrantedBoard<'a>> {
        let state = self.metadata.clients.get(&grant.client)?;
        let scope = state.scope.as_ref().filter(|scope| scope.grant == grant.id)?;
        let (project, active_page, id_base) = (self.view_for(scope), self.page(), state.revision);
        Some(GrantedBoard { board: self, project, grant, state, scope, active_page, id_base })
    }
}

impl<'a> GrantedBoard<'a> {
    /// The same board, making new ids from `id_base` and not from its revision. A proposal must
    /// make the same ones when it is accepted.
    #[must_use]
    pub fn with_id_base(self, id_base: u64) -> Self {
        Self { id_base, ..self }
    }

    /// The same board, as if the person were still on `page`, unless that is gone. A proposal must
    /// go to the same page when it is accepted.
    #[must_use]
    pub fn with_active_page(self, page: &PageId) -> Self {
        Self { active_page: self.board.project.page(page).unwrap_or(self.active_page), ..self }
    }

    /// Whether the client can be sure which page is active: it has read that one since it came to
    /// the front, or there can be no other.
    pub fn knows_active_page(self) -> bool {
        self.state.knows_active_page || !self.is_slides()
    }

    /// What an edit makes its new ids from. It depends only on what the caller knows, and no two of
    /// its edits share one. Ids show only the low digits, where hashes would soon collide, so the
    /// base is added.
    pub fn salt(self) -> u64 {
        (xxh3_64(self.grant.id.0.as_bytes()) >> 1).wrapping_add(self.id_base)
    }

    /// Which board this is.
    pub fn identity(self) -> &'a Identity {
        &self.board.identity
    }

    /// The caller's grant.
    pub fn grant(self) -> &'a BoardGrant {
        self.grant
    }

    /// The page and rectangle of a grant for selected cells.
    pub fn granted_cells(self) -> Option<&'a (PageId, CellRect)> {
        self.scope.cells.as_ref()
    }

    /// Whether the board is only a view, and refuses every edit.
    pub fn is_read_only(self) -> bool {
        self.board.is_read_only()
    }

    /// What measures the board's text.
    pub fn fonts(self) -> &'a dyn Measure {
        self.board.fonts()
    }

    /// Rises with each edit that the grant shows.
    pub fn revision(self) -> u64 {
        self.state.revision
    }

    /// Rises when the grant, the active page, or a selection or marker that it shows changes.
    pub fn context_revision(self) -> u64 {
        self.state.context_revision
    }

    /// The objects that changed after `revision`, unless they are no longer known.
    pub fn changed_since(self, revision: u64) -> Option<BTreeSet<&'a Id>> {
        self.state.changed_since(revision)
    }

    /// The first answer to `request`, if this client has made it before.
    pub fn receipt(self, request: &Request) -> ToolResult<Option<&'a str>> {
        self.state.receipts.find(request)
    }
}
