//! What the person allowed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Choice, ClientId, GrantId, Lifetime, Origin, Permissions, ProjectId, TabId, Time};

/// Where a grant holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The tab.
    pub tab: TabId,
    /// The origin that the tab showed at Allow.
    pub origin: Origin,
    /// The project of the board permissions. A grant to see the page has it too, if the tab had a board.
    pub project: Option<ProjectId>,
}

/// A live grant. [`Access`](crate::Access) owns them all, and only lends them.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grant {
    /// Stays the same when the person changes it.
    pub id: GrantId,
    /// Rises with each change to what it allows on a board or the page.
    pub version: u32,
    /// Which selections it holds.
    pub captured_at: CapturedAt,
    /// Who holds it.
    pub client: ClientId,
    /// Where.
    pub scope: Scope,
    /// What it allows: never nothing.
    pub choice: Choice,
    /// `None` while it lasts until the tab closes.
    pub expires_at: Option<Time>,
}

/// The versions of a grant at which the person gave it the selected objects, and the selected
/// cells. A board takes its selection only for a version that it has not seen before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CapturedAt {
    /// For "Edit selected objects".
    pub objects: u32,
    /// For selected cells.
    pub cells: u32,
}

impl Grant {
    pub(crate) fn start_clock(&mut self, now: Time) {
        self.expires_at = match self.choice.lifetime {
            Lifetime::Minutes(minutes) => Some(now + Duration::from_mins(minutes.into())),
            Lifetime::Tab => None,
        };
    }
}

/// The part of a live grant that a board enforces. Only the background issues one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardGrant {
    /// Stays the same when the person changes a live grant.
    pub id: GrantId,
    /// As [`Grant::version`].
    pub version: u32,
    /// As [`Grant::captured_at`].
    pub captured_at: CapturedAt,
    /// Who holds the grant.
    pub client: ClientId,
    /// The client's own claim. Plain text.
    pub client_name: String,
    /// What it allows.
    pub permissions: Permissions,
    /// Whether it sees the page inside a fence. "See the page" is then not among its permissions.
    pub is_fenced: bool,
    /// As [`Choice::shows_title`].
    pub shows_title: bool,
    /// `None` while it lasts until the tab closes.
    pub expires_at: Option<Time>,
}

impl BoardGrant {
    /// Whether it sees the page, or a part of it.
    pub fn reads_page(&self) -> bool {
        self.permissions.page_read || self.is_fenced
    }
}
