//! What clients have done and want to do, in the terms that the person is shown.

use inkgate_access::{ClientId, GrantId, ProjectId, TabId, Time};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{CallId, ErrorCode};

/// How much an edit changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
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
    /// What it does to the project's name or to its pages.
    pub outline_change: Option<OutlineChange>,
}

impl Tally {
    /// Whether the edit touches objects or cells, and so has a place on a page.
    pub fn is_drawn(&self) -> bool {
        self.added + self.changed + self.removed > 0 || self.written + self.erased > 0
    }
}

/// A change to a project's name or to one of its pages. The names are plain text, and anyone's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OutlineChange {
    /// The project gets this name.
    Renamed(String),
    /// A slide of this name is added.
    SlideAdded(String),
    /// The slide of this name is removed.
    SlideRemoved(String),
    /// The slide of this name goes to this place, counted from 1.
    SlideMoved(String, usize),
    /// The page of the first name gets the second.
    PageRenamed(String, String),
    /// More than one of those, in order.
    Several(Vec<OutlineChange>),
}

impl OutlineChange {
    /// What stands for all of `changes`, if there are any.
    pub fn of_all(mut changes: Vec<Self>) -> Option<Self> {
        if changes.len() > 1 { Some(Self::Several(changes)) } else { changes.pop() }
    }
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
    /// The steps that it took on the page, without what it typed.
    pub steps: Vec<String>,
    /// Whether that edit has been undone, and not redone.
    #[serde(default)]
    pub is_undone: bool,
    /// How many calls in a row this line stands for.
    pub times: u64,
}

impl Activity {
    /// Whether this says nothing that `earlier` does not, but for the time.
    pub fn repeats(&self, earlier: &Self) -> bool {
        (&self.tool, self.tab, &self.project, self.error, &self.edited)
            == (&earlier.tool, earlier.tab, &earlier.project, earlier.error, &earlier.edited)
            && self.steps == earlier.steps
    }
}
