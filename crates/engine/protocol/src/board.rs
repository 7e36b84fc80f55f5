//! The link between a board and the background.
//!
//! A stored project is a journal: lines of text that only a board understands. The background
//! appends them, replaces them and hands them back.

use inkgate_access::{BoardGrant, ProjectId, Time};
use serde::{Deserialize, Serialize};

use crate::CallId;
use crate::activity::{Edited, Proposed};

/// The name of the port.
pub const PORT: &str = "board";
/// In the address of a board that opens on the list of projects.
pub const PROJECTS_QUERY: &str = "?projects";

/// From a board to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromBoard {
    /// The first message of each connection.
    Hello {
        /// The fragment of the board's address. A frame is inert without a ticket that the
        /// background issued for its tab; a board in a tab of its own needs none.
        ticket: Option<String>,
        /// The project that it already shows, when it connects again after a worker restart.
        /// It then gets no [`ToBoard::Load`], and sends its unanswered save again.
        project: Option<ProjectId>,
    },
    /// Replace the project with a new one.
    New {
        /// Its kind.
        kind: ProjectKind,
    },
    /// Replace the project with a stored one.
    Open {
        /// Which one.
        project: ProjectId,
        /// Take it from the tab that has it open.
        take_over: bool,
    },
    /// Store the body, which is journal lines. One save is under way at a time.
    Save {
        /// A save that arrives after a switch of project must not land in the new one.
        project: ProjectId,
        /// One more than the last stored save's. A repeated number is answered, not stored again.
        sequence: u64,
        /// The call whose edit this is. The background checks its grant before it stores.
        call: Option<CallId>,
        /// The lines replace the whole journal.
        replace: bool,
        /// The project's name, for the list.
        name: String,
    },
    /// Keep the body, a `data:` URL, as the open project's picture in the list.
    Thumbnail,
    /// The body is the envelope that answers a call.
    Reply {
        /// Which call.
        call: CallId,
        /// The edit that it made.
        edited: Option<Edited>,
    },
    /// A call's edit waits for the person. The board says no more of the call unless
    /// [`ToBoard::Decided`] names it.
    Reviewing {
        /// Which call.
        call: CallId,
        /// The [`Proposed::id`] of its edit.
        proposal: CallId,
    },
    /// The proposal that the board shows. Sent on each change.
    Proposal {
        /// The oldest of those that wait.
        proposal: Option<Proposed>,
    },
    /// What the person has selected, so that the permission popup can say what it would cover.
    Selection {
        /// How many objects.
        objects: usize,
        /// The columns and rows of a rectangle of cells.
        cells: Option<[i64; 2]>,
    },
    /// What the open project is, so that the background can list a client's boards.
    Title {
        /// Its name.
        name: String,
        /// Its kind.
        kind: ProjectKind,
    },
    /// Ask the store, and get [`ToBoard::Answer`].
    Ask {
        /// Pairs the answer with the question.
        id: CallId,
        /// The question.
        question: Question,
    },
    /// Open a board in a tab of its own, with [`PROJECTS_QUERY`].
    ShowProjects,
    /// Take a picture of the board's tab. [`ToBoard::Answer`] has it as a `data:` URL.
    Capture {
        /// Pairs the answer with this.
        id: CallId,
    },
    /// The person has switched between drawing and browsing, which outlasts a reload.
    Browsing {
        /// Whether they browse now.
        on: bool,
    },
    /// Take the board off the page.
    Close,
}

/// What a board can ask of the store, about any project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// Answered with a JSON array of [`ProjectSummary`], last changed first.
    List,
    /// Answered with the project's journal.
    Read(ProjectId),
    /// Stores the body as a new project's journal. Answered with its id.
    Add {
        /// Its name.
        name: String,
        /// The page that it belongs to.
        address: Option<String>,
    },
    /// Gives a project another name in the list.
    Rename(ProjectId, String),
    /// Deletes a project for good. Only a board in a tab of its own may, since a page could
    /// trick the person's click. A board that shows the project gets a new one.
    Delete(ProjectId),
}

/// From the background to a board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToBoard {
    /// Show this project. The body is its journal, which is empty until its first save.
    Load {
        /// Its id.
        project: ProjectId,
        /// Its name in the list; for a new project, one made from the page's title.
        name: String,
        /// What to start with when the journal is empty.
        kind: ProjectKind,
        /// The number of its last stored save, or 0.
        sequence: u64,
        /// Whether and where it is kept.
        storage: Storage,
    },
    /// Another tab is the project's one writer. The board offers to take it over.
    /// If the board was showing that very project, it has been taken from it.
    Busy {
        /// Which project.
        project: ProjectId,
    },
    /// The page's route changed under a live grant. The board offers the new route's project.
    /// An offer of the project that it already shows withdraws the last one.
    Offer {
        /// That project.
        project: ProjectId,
    },
    /// Another tab has renamed this board's project in the list.
    Renamed {
        /// Its new name.
        name: String,
    },
    /// The outcome of a save.
    Saved {
        /// Which save.
        sequence: u64,
        /// Why nothing was stored.
        failure: Option<SaveFailure>,
    },
    /// The live grants on this board. Sent once it has its project, and on each change.
    Grants {
        /// All of them.
        grants: Vec<BoardGrant>,
    },
    /// Run a tool. The body is its arguments.
    Call {
        /// Never used again for this board, not even after a worker restart.
        call: CallId,
        /// The caller's grant, as it is now.
        grant: BoardGrant,
        /// The tool's MCP name.
        tool: String,
    },
    /// The person has answered a proposal. The board carries that out as a call.
    Decided {
        /// The call that waits for the answer, or a new one if none does.
        call: CallId,
        /// The proposer's grant, as it is now.
        grant: BoardGrant,
        /// The answer.
        verdict: Verdict,
    },
    /// The person pressed the keyboard shortcut while the board was open.
    Shortcut,
    /// The body is the current text of the file that this board follows.
    Source {
        /// The file's name, whose ending gives its format.
        name: String,
    },
    /// The body answers [`FromBoard::Ask`] or [`FromBoard::Capture`].
    Answer {
        /// Which question.
        id: CallId,
        /// Why there is no answer.
        error: Option<String>,
    },
}

/// The person's answer to a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Its [`Proposed::id`].
    pub proposal: CallId,
    /// Whether it may be applied.
    pub accepted: bool,
    /// Whether its client has stopped waiting, and will ask for the outcome with the same request.
    pub unattended: bool,
}

/// The two kinds of project.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum ProjectKind {
    /// One unbounded page.
    #[default]
    Freeform,
    /// Named pages of a fixed size.
    Slides,
}

/// Where a board's project is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Storage {
    /// In the extension's database.
    Stored,
    /// Nowhere: the window is private, or the database cannot be read.
    /// Saves are still sent, and checked against their grant.
    Private,
    /// In a file that `inkgate view` follows. The board is read-only.
    Source,
}

/// Why a save stored nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SaveFailure {
    /// The call's grant ended or changed, or the call is over.
    Refused,
    /// The store has lost the journal that the lines extend. Only a snapshot can be stored.
    Missing,
    /// The browser's own words for why it could not store.
    Storage(String),
}

/// One row of the projects list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectSummary {
    /// Its id.
    pub id: ProjectId,
    /// Its name.
    pub name: String,
    /// The page that it belongs to.
    pub address: Option<String>,
    /// When it was last saved.
    pub changed_at: Time,
    /// A `data:` URL.
    pub thumbnail: Option<String>,
}
