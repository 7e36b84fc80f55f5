//! The link between a popup and the background, which holds all that a popup shows.

pub use inkgate_access::{Choice, ClientKind, ToolAccess};
use inkgate_access::{ClientId, GrantId, TabId, Time};
use serde::{Deserialize, Serialize};

use crate::CallId;
use crate::activity::{Activity, Proposed};

/// The name of the port.
pub const PORT: &str = "popup";

/// From a popup to the background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromPopup {
    /// The first message of each connection.
    Hello {
        /// Proves that a popup inside a page is in the board's own frame.
        ticket: Option<String>,
        /// The tab that a toolbar popup or a window is about. A board's popup is about its own.
        tab: Option<TabId>,
    },
    /// The person's answer, which the popup has checked to be their own.
    Decide(Decision),
    /// The popup cannot vouch for the click: open the extension's own window on this draft.
    HandOff(Decision),
    /// Refuse the client's request, or drop the draft.
    Deny {
        /// Whose request.
        client: ClientId,
    },
    /// End one grant.
    Stop {
        /// Which grant.
        grant: GrantId,
    },
    /// End every grant in every tab.
    StopAll,
    /// Put a board on the popup's tab.
    DrawOnPage,
    /// Open a board in a tab of its own.
    OpenBoard,
    /// Share the site's tools, or stop. Sent at the click, before the browser's own prompt for
    /// the host permission, which may close the popup; it takes effect once that is held.
    Share {
        /// Whether to share.
        on: bool,
    },
    /// Forget a remembered choice.
    Forget(Remembered),
    /// Empty the list that this popup shows.
    ClearActivity,
    /// Try the native host again.
    FindHost,
}

/// An answer that needs a trusted click.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Decision {
    /// Give or change a client's grant.
    Allow {
        /// In which tab.
        tab: TabId,
        /// [`TabView::epoch`] as the person saw it. A stale one grants nothing.
        epoch: u64,
        /// To whom.
        client: ClientId,
        /// What.
        choice: Choice,
    },
    /// Run or refuse a page tool that is set to ask, or accept or reject a proposal.
    Approve {
        /// Which call.
        call: CallId,
        /// Whether it may run.
        yes: bool,
    },
}

/// All that a popup shows. The background sends it after a hello and on each change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// The tab that the popup is about.
    pub tab: Option<TabView>,
    /// "This page" first, where it applies, then each connected client.
    pub clients: Vec<ClientView>,
    /// The live grants of every tab.
    pub grants: Vec<GrantView>,
    /// The one question that this tab has for the person now.
    pub prompt: Option<Prompt>,
    /// What clients did, last first: on a board's popup there, and elsewhere in every tab.
    pub activity: Vec<Activity>,
    /// The remembered choices.
    pub remembered: Vec<Remembered>,
    /// Why local MCP clients cannot connect, in the browser's words.
    pub host_error: Option<String>,
}

/// A tab as the popup shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TabView {
    /// Its id.
    pub id: TabId,
    /// Changes with its origin, its document and its project.
    pub epoch: u64,
    /// Its title.
    pub title: String,
    /// Its origin. `None` for a board's own tab, and for a page that extensions cannot enter.
    pub origin: Option<String>,
    /// Whether a board is open in it.
    pub board: bool,
    /// How many objects are selected there.
    pub selected_objects: usize,
    /// The columns and rows of the cells selected there.
    pub selected_cells: Option<[i64; 2]>,
    /// Whether the site's tools are shared.
    pub shared: bool,
    /// The site's tools, while they are shared.
    pub tools: Vec<PageToolView>,
    /// How many of Inkgate's tools are registered with the page's WebMCP.
    pub registered: usize,
    /// Names that the page already had, which were left alone.
    pub taken: Vec<String>,
}

/// One of a site's own tools.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageToolView {
    /// Stands for its frame's origin and its whole definition, so a changed tool is another tool.
    pub key: String,
    /// Its name.
    pub name: String,
    /// The site's own words.
    pub description: String,
    /// The origin of its frame.
    pub origin: String,
    /// Whether it claims to change nothing.
    pub read_only: bool,
}

/// A client as the popup shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClientView {
    /// Its id.
    pub id: ClientId,
    /// Its own claim.
    pub name: String,
    /// What the system vouches for.
    pub kind: ClientKind,
    /// What the person last allowed a client of this name and kind.
    pub last_choice: Option<Choice>,
    /// Its last line in the activity list.
    pub last_call: Option<Activity>,
}

/// A live grant as the popup shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GrantView {
    /// Its id.
    pub id: GrantId,
    /// Who holds it.
    pub client: ClientId,
    /// That client's name.
    pub client_name: String,
    /// Where.
    pub tab: TabView,
    /// What it allows.
    pub choice: Choice,
    /// `None` while it lasts until the tab closes.
    pub expires_at: Option<Time>,
}

/// A question for the person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Prompt {
    /// A client asks for access, or a draft was handed over from a page.
    Access {
        /// Who.
        client: ClientId,
        /// The client's own words.
        reason: Option<String>,
        /// The form as it starts out.
        choice: Choice,
    },
    /// A client's edit waits on the board.
    Proposal(Proposed),
    /// A client wants to run a page tool that is set to ask.
    Call {
        /// Which call.
        call: CallId,
        /// Who.
        client: ClientId,
        /// The tool.
        tool: PageToolView,
        /// Its arguments, as JSON.
        arguments: String,
    },
}

/// A choice of page tools that the person had remembered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Remembered {
    /// The site.
    pub origin: String,
    /// The client's name.
    pub client_name: String,
    /// The client's kind.
    pub kind: ClientKind,
}
