//! The link between a board and the background.
//!
//! A stored project is a journal: lines of text that only a board understands. The background
//! appends them, replaces them and hands them back.
//!
//! A board that edits a project gets another only after a handshake. The background sends
//! [`ToBoard::Release`]; the board stores its work, stops taking edits and answers
//! [`FromBoard::Released`], or else [`FromBoard::Stayed`]. Until then the project is its own.

use std::collections::BTreeMap;

use inkgate_access::{BoardGrant, ClientId, GrantId, ProjectId, TabId, Time};
use inkgate_document::PageStamp;
use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use crate::CallId;
use crate::activity::{Edited, Operation, Proposed};
use crate::copies::CopiesQuestion;
use crate::file::{FromFile, Write};
use crate::notes::{Report, SiteMail};

/// The name of the port.
pub const PORT: &str = "board";
/// The format of the journals that this version writes, and the newest that it reads.
pub const JOURNAL_FORMAT: u32 = 3;
/// In the address of a board that opens on the list of projects.
pub const PROJECTS_QUERY: &str = "?projects";

/// The ticket for a frame in `tab`.
pub fn ticket(tab: TabId, random: &str) -> SmolStr {
    format_smolstr!("{}.{random}", tab.0)
}

/// The part of a [`ticket`] that is the same for all boards of its tab.
pub fn tab_of_ticket(ticket: &str) -> &str {
    ticket.split_once('.').map_or(ticket, |(tab, _)| tab)
}

/// From a board to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromBoard {
    /// The first message of each connection.
    Hello {
        /// The fragment of the board's address. A frame is inert without a ticket that the
        /// background issued for its tab; a board in a tab of its own needs none.
        ticket: Option<String>,
        /// The load that it already shows, when it connects again after a worker restart. If that is
        /// the last one, it gets no [`ToBoard::Load`], and sends its unanswered save again.
        load: Option<CallId>,
    },
    /// Replace the project with a new one.
    New {
        /// What it starts as.
        start: NewProject,
    },
    /// Replace the project with a stored one. If another tab edits that, show a live view of it.
    Open {
        /// Which one.
        project: ProjectId,
        /// Edit it here, and leave the other tab the view.
        take_over: bool,
    },
    /// The board takes no more edits, and waits for its next project.
    Released {
        /// The load that it gives up.
        load: Option<CallId>,
    },
    /// The board stays on its project, since leaving would lose work.
    Stayed {
        /// The [`ToBoard::Release`] that it answers.
        release: CallId,
    },
    /// Answers [`ToBoard::MatchPage`]. Sent again on each change.
    PageMatch(PageMatch),
    /// A live view has fallen behind, and wants the journal again.
    Refresh,
    /// The board has taken in a [`ToBoard::Source`], and is ready for the next.
    SourceShown,
    /// Store the body, which is journal text. One save is under way at a time.
    Save(SaveHeader),
    /// Write the body to the file that a project is saved to.
    WriteFile {
        /// Whose file.
        project: ProjectId,
        /// How.
        write: Write,
    },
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
    /// The clients' edits that are undone. Sent on each change.
    Undone {
        /// All of them.
        operations: Vec<Operation>,
    },
    /// What has become of the notes that were sent. Sent on each change.
    Notes {
        /// Whose markers they are.
        project: ProjectId,
        /// The news.
        report: Report,
    },
    /// What the permission form has to know of the board. Sent on each change.
    Coverage(Coverage),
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
    /// Put this to the page, under a call's grant. [`ToBoard::Answer`] has a report or an envelope.
    AskPage {
        /// Pairs the answer with this.
        id: CallId,
        /// The call that needs it.
        call: CallId,
        /// What it needs.
        request: PageRequest,
    },
    /// Take the person's picture of the board's tab. [`ToBoard::Answer`] has it as a `data:` URL.
    Capture {
        /// Pairs the answer with this.
        id: CallId,
    },
    /// As [`FromBoard::Capture`], but cropped and masked as the layout in the body says.
    CapturePart {
        /// Pairs the answer with this.
        id: CallId,
    },
    /// Run the script that traces one element to its source, and then send [`ToBoard::Answer`].
    InjectTracer {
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

/// A stored project of another address, which was drawn on a page of this path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearbyProject {
    /// Which one.
    pub project: ProjectId,
    /// The web pages that something of it was put on.
    pub stamps: Vec<PageStamp>,
}

/// What the web page under a board shows about its address.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageMatch {
    /// Whether its fragment, if it has one, only leads to a part of it.
    pub has_no_route: bool,
    /// The [`NearbyProject`] that was drawn on this page.
    pub project: Option<ProjectId>,
}

/// What a client's anchor names.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct AnchorTarget {
    /// A ref or a selector. With a quote it may be empty, for all that the grant shows.
    pub selector: String,
    /// Words in that.
    pub quote: Option<String>,
}

/// What a client's call on a board can need of the web page under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageRequest {
    /// For each anchor, a group of the first two visible elements that it names. For a quote, each
    /// has the words as its excerpt, or there is one without if only the selector matches.
    Find {
        /// The anchors.
        targets: Vec<AnchorTarget>,
    },
    /// For each element that a mark follows, a group that has it if it is inside the fence.
    Marked {
        /// The numbers by which the page has told the board of them.
        nodes: Vec<u32>,
    },
    /// A picture without the board.
    Picture {
        /// The part to picture. Without it, what is in the window.
        target: Option<String>,
        /// The most pixels on a side.
        max_side: u32,
    },
}

/// What permissions cover on a board, or would if they were given now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// What is selected.
    pub selected: SelectionSize,
    /// What each grant for a selection holds.
    pub held: BTreeMap<GrantId, HeldSelection>,
    /// By a client's name, how many objects it has drawn, which a new grant to create would cover.
    pub drawn: BTreeMap<String, usize>,
    /// The same for "This page", which is another client on each origin.
    pub drawn_by_pages: BTreeMap<ClientId, usize>,
}

impl Coverage {
    /// How many objects a new grant to create would cover for this client.
    pub fn drawn_by(&self, client: &ClientId, name: &str) -> usize {
        let count =
            if client.is_page() { self.drawn_by_pages.get(client) } else { self.drawn.get(name) };
        count.copied().unwrap_or(0)
    }
}

/// How much a selection holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SelectionSize {
    /// How many objects.
    pub objects: usize,
    /// The columns and rows of a rectangle of cells.
    pub cells: Option<[i64; 2]>,
}

/// The selection that a grant was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HeldSelection {
    /// Its size then.
    pub size: SelectionSize,
    /// Whether an object is selected now that the grant may not edit.
    pub lacks_objects: bool,
    /// Whether cells are selected now that the grant may not write.
    pub lacks_cells: bool,
}

/// What a new project starts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NewProject {
    /// Nothing.
    Blank(ProjectKind),
    /// Nothing, in place of a project that was deleted in another tab.
    AfterDeletion,
    /// A file or a recovered project, which the board holds until it is loaded.
    Imported,
    /// Likewise, work that the board had not stored when another tab took its project. It does not
    /// become the page's board.
    Rescued,
}

/// Where the content of a project that is loaded is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Content {
    /// In the body, which is its stored journal.
    Stored,
    /// In the body, which the store lacks: a copy, or what the last board could not save.
    Unstored,
    /// Nowhere yet, or with the board that asked for it.
    New(NewProject),
}

/// All of a save but its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SaveHeader {
    /// Whose journal it goes to.
    pub project: ProjectId,
    /// One more than the last stored save's. A repeated number replaces that save.
    pub sequence: u64,
    /// The call whose edit this is. The background checks its grant before it stores.
    pub call: Option<CallId>,
    /// Where the text goes.
    pub mode: SaveMode,
    /// Whether the project changed, and not just its grants or the form of its journal.
    pub is_edit: bool,
    /// Whether its board is being unloaded, and cannot try again. If the save is a snapshot and
    /// fails, the background holds it for the next board.
    pub is_parting: bool,
    /// The name that the journal gives the project, for the list.
    pub name: String,
    /// The web page that something was last put on, if anything was since the project was loaded.
    pub drawn_on: Option<PageStamp>,
    /// The web pages that must lead to the project, without their texts.
    pub pages: Vec<PageStamp>,
}

/// Where a save's text goes in the journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum SaveMode {
    /// At the end.
    Append,
    /// In place of all of it.
    Replace,
    /// Large text comes in pieces, so that small saves can pass it. An earlier save holds its place
    /// until the last piece is stored.
    Piece {
        /// The number of that save.
        placeholder: u64,
        /// Counts from 0.
        index: u32,
        /// Whether it completes the text.
        is_last: bool,
        /// Whether the text is a snapshot, which also replaces all that is before it.
        is_snapshot: bool,
    },
}

/// What a board does about work that it cannot store, when it is asked to release its project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum IfUnsaved {
    /// The person wants to leave, and decides.
    Ask,
    /// It stays: the page's route changed, or another tab wants the project.
    Stay,
    /// The person has deleted the project.
    Discard,
}

/// What a board can ask of the store, about any project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Question {
    /// Answered with a JSON array of [`ProjectSummary`], last changed first.
    List,
    /// Answered with the project's journal.
    Read(ProjectId),
    /// Stores the body as a new project's journal, and is answered with its id. A private window
    /// is refused.
    Add {
        /// Its name.
        name: String,
        /// The page that it belongs to.
        address: Option<String>,
        /// When it was last changed, if not now.
        changed_at: Option<Time>,
        /// The web pages that its marks were made on.
        pages: Vec<PageStamp>,
    },
    /// Keeps the body, a `data:` URL, as a stored project's picture in the list.
    Thumbnail(ProjectId),
    /// Renames a project. The board that edits it makes the edit; if there is none, the body is the
    /// journal line that does.
    Rename(ProjectId, String),
    /// Deletes a project, and has its copy put in the bin. Only a board in a tab of its own may,
    /// since a page could trick the person's click. A board that shows the project gets a new one.
    Delete(ProjectId),
    /// Asks the host. A private window is refused.
    Copies(CopiesQuestion),
}

/// From the background to a board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToBoard {
    /// Show this project.
    Load {
        /// Tells this load from every other, also of the same project.
        id: CallId,
        /// The project.
        project: ProjectId,
        /// Its name in the list; for a new project, one made from the page's title.
        name: String,
        /// Where its content is.
        content: Content,
        /// The number of its last stored save, or 0.
        sequence: u64,
        /// Whether and where it is kept.
        storage: Storage,
    },
    /// Store your work, and give up the project.
    Release {
        /// Pairs it with [`FromBoard::Stayed`].
        id: CallId,
        /// What to do if some of the work cannot be stored.
        if_unsaved: IfUnsaved,
    },
    /// For a live view: the project's journal has changed.
    Changed {
        /// The number of its last save.
        sequence: u64,
        /// Whether the body is all that this save added.
        is_appended: bool,
    },
    /// For a live view: the tab that edits the project kept it, for the sake of unsaved work.
    TakeOverRefused,
    /// The tab's address has no project. Answer with [`FromBoard::PageMatch`].
    MatchPage {
        /// Those that may belong to its page all the same.
        nearby: Vec<NearbyProject>,
    },
    /// The page's route changed, and the board stayed. It offers the new route's project.
    /// An offer of the project that it already shows withdraws the last one.
    Offer {
        /// That project.
        project: ProjectId,
        /// Whether the page may lead to another project, whatever is drawn on it in this one.
        is_taken: bool,
    },
    /// The person has renamed this board's project in a list of projects.
    Rename {
        /// Its new name.
        name: String,
    },
    /// The outcome of a save.
    Saved {
        /// Whose.
        project: ProjectId,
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
    /// The notes that were sent from this board's site, and the replies to them. Sent on each change.
    Notes {
        /// All of them.
        mail: SiteMail,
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
    /// From the file that the project is saved to.
    File {
        /// What the host says.
        message: FromFile,
    },
    /// The person pressed the keyboard shortcut while the board was open.
    Shortcut,
    /// The body is text of the file that this board follows.
    Source {
        /// The file's name, whose ending gives its format.
        name: String,
        /// Which part of the file the text is.
        part: SourcePart,
    },
    /// The body answers [`FromBoard::Ask`], [`FromBoard::AskPage`] or the like.
    Answer {
        /// Which question.
        id: CallId,
        /// Why there is no answer.
        error: Option<String>,
    },
}

/// A part of a file that a board follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SourcePart {
    /// All of it, in place of the text so far.
    #[default]
    Whole,
    /// The last lines of a long file, in place of the text so far.
    End,
    /// What follows the text so far.
    Appended,
}

/// How the error of a capture begins if the browser did not allow it.
pub const CAPTURE_REFUSED: &str = "the browser refused";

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
    /// In the background's memory, until the board leaves it: the window is private, or the
    /// database cannot be read.
    Private,
    /// In the database, by another tab. The board is a live view of it, and read-only.
    OtherTab,
    /// In a file that `inkgate view` follows. The board is read-only.
    Source,
}

/// Why a save stored nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SaveFailure {
    /// The call's grant ended or changed, the call is over, or the project is not the board's.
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
    /// The page that it was made on.
    pub address: Option<String>,
    /// The pages whose board it is.
    pub pages: Vec<String>,
    /// When it was last edited.
    pub changed_at: Time,
    /// A `data:` URL.
    pub thumbnail: Option<String>,
    /// Whether another tab edits it.
    pub is_open_elsewhere: bool,
}

impl ProjectSummary {
    /// The one page that a backup gives it.
    pub fn page(&self) -> Option<String> {
        self.address.as_ref().filter(|it| self.pages.contains(it)).or(self.pages.first()).cloned()
    }
}
