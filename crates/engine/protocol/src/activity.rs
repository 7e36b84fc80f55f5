//! What clients have done and want to do, in the terms that the person is shown.

use inkgate_access::{ClientId, GrantId, ProjectId, TabId, Time};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{CallId, ErrorCode};

/// How much an edit changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    /// New objects.
    pub added: usize,
    /// Changed objects.
    pub changed: usize,
    /// Deleted objects.
    pub removed: usize,
    /// Columns of cells that it writes.
    pub written: u64,
    /// Columns of cells that it erases.
    pub erased: u64,
    /// Whether it adds, changes or removes a page, or renames the project.
    pub outline: bool,
}

/// One of a client's edits: its grant, and the revision that it led to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Operation {
    /// The grant.
    pub grant: GrantId,
    /// The revision.
    pub revision: u64,
}

/// An edit that a call made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edited {
    /// Finds it in the board's history.
    pub operation: Operation,
    /// How much it changed.
    pub tally: Tally,
}

/// An edit that waits for the person to accept or reject it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposed {
    /// The call that first made it.
    pub id: CallId,
    /// Whose it is.
    pub client: ClientId,
    /// The tool that made it.
    pub tool: SmolStr,
    /// How much it would change.
    pub tally: Tally,
}

/// One line of the activity list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    /// When the call ended.
    pub at: Time,
    /// Who called.
    pub client: ClientId,
    /// That client's own claim.
    pub client_name: String,
    /// One of Inkgate's tools, or a page's.
    pub tool: SmolStr,
    /// The tab that it reached, or was meant for.
    pub tab: Option<TabId>,
    /// That tab's title.
    pub title: String,
    /// That tab's project.
    pub project: Option<ProjectId>,
    /// Why it failed.
    pub error: Option<ErrorCode>,
    /// The edit that it made.
    pub edited: Option<Edited>,
    /// How many calls in a row this line stands for.
    pub times: u64,
}

impl Activity {
    /// Whether this says nothing that `earlier` does not, but for the time.
    pub fn repeats(&self, earlier: &Self) -> bool {
        (&self.tool, self.tab, &self.project, self.error, &self.edited)
            == (&earlier.tool, earlier.tab, &earlier.project, earlier.error, &earlier.edited)
    }
}
