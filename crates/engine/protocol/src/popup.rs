//! The link between a popup and the background, which holds all that a popup shows.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_access::{
    Absence, ClientId, Consent, Fence, GrantId, Identity, PartKind, Permission, ProjectId, Subject,
    TabId, Time, ToolId,
};
pub use inkgate_access::{Choice, ClientKind, ToolAccess};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::CallId;
use crate::activity::{Activity, Proposed};
use crate::board::Coverage;
use crate::notes::{Batch, Note};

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
    /// Keep this form, and let the person pick parts on the page for it.
    Pick {
        /// Whose form.
        client: ClientId,
        /// What is ticked.
        consent: Consent,
        /// Which list the parts are for.
        kind: PartKind,
    },
    /// The person pressed "Send notes" on a board.
    SendNotes {
        /// What the board has gathered.
        batch: Batch,
        /// Whether the popup has checked the click to be their own. If not, they are asked.
        is_vouched: bool,
    },
    /// The person does not want to send the notes of the [`Offer`] after all.
    KeepNotes,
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
    Forget {
        /// Whose.
        identity: Identity,
        /// Where it holds.
        subject: Subject,
    },
    /// Answer a client's request on another project than the one that opened for it.
    ChooseProject {
        /// Whose request.
        client: ClientId,
        /// One of [`AccessPrompt::recent`], or `None` for a new one.
        project: Option<ProjectId>,
    },
    /// The person has read that an approved call has not run.
    Dismiss {
        /// Which call.
        call: CallId,
    },
    /// Bring a tab to the front, or the window that has its question.
    Show {
        /// Which tab.
        tab: TabId,
    },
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
        consent: Consent,
    },
    /// Turn a switch of a live grant. It keeps its selection, and nothing more is remembered.
    Switch {
        /// Which grant.
        grant: GrantId,
        /// What it allows from now on.
        choice: Choice,
    },
    /// Send notes to a client that may get them.
    SendNotes {
        /// [`Offer::id`].
        offer: CallId,
        /// To whom.
        client: ClientId,
    },
    /// Run a page tool that is set to ask, and set it to run without asking.
    StopAsking {
        /// Which call.
        call: CallId,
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
    /// The notes that a yes to that question sends.
    pub offer: Option<Offer>,
    /// The questions that wait in other tabs.
    pub waiting: Vec<Waiting>,
    /// What clients did, last first: on a board's popup there, and elsewhere in every tab.
    pub activity: Vec<Activity>,
    /// The remembered choices.
    pub remembered: Vec<RememberedView>,
    /// Whether the disk has refused the latest change to those.
    pub is_memory_unstored: bool,
    /// Why local MCP clients cannot connect, in the browser's words.
    pub host_error: Option<String>,
}

impl Overview {
    /// The permission form that it puts to the person, if it does.
    pub fn request(&self) -> Option<&AccessPrompt> {
        match &self.prompt {
            Some(Prompt::Access(request)) => Some(request),
            _ => None,
        }
    }

    /// A client's live grant in the popup's tab.
    pub fn grant_here(&self, client: &ClientId) -> Option<&GrantView> {
        let tab = self.tab.as_ref()?.id;
        self.grants.iter().find(|grant| grant.client == *client && grant.tab.id == tab)
    }

    /// The grants in the popup's tab that notes can be sent to.
    pub fn note_readers(&self) -> impl Iterator<Item = &GrantView> {
        let tab = self.tab.as_ref().map(|tab| tab.id);
        self.grants.iter().filter(move |it| Some(it.tab.id) == tab && it.choice.permissions.notes)
    }

    /// Whether an answer would be about the same question, document and project in both.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        let epoch = |overview: &Self| overview.tab.as_ref().map(|tab| tab.epoch);
        let offer = |overview: &Self| overview.offer.as_ref().map(|offer| offer.id);
        self.prompt == other.prompt && (epoch(self), offer(self)) == (epoch(other), offer(other))
    }
}

/// A tab as the popup shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TabView {
    /// Its id.
    pub id: TabId,
    /// Changes with its origin, its document and its project.
    pub epoch: u64,
    /// Its title, or the name of the project in a board's own tab. No two boards have the same.
    pub title: String,
    /// Its origin. `None` for a board's own tab, and for a page that extensions cannot enter.
    pub origin: Option<String>,
    /// Whether a board is open in it.
    pub board: bool,
    /// Whether its project is in the database, and so will be there another day.
    pub is_stored: bool,
    /// Whether its window is private.
    pub is_private: bool,
    /// What is selected on its board, and what grants hold of that.
    pub coverage: Coverage,
    /// Whether the site's tools are shared.
    pub shared: bool,
    /// The site's tools, while they are shared.
    pub tools: Vec<PageToolView>,
    /// How many of Inkgate's tools are registered with the page's WebMCP.
    pub registered: usize,
    /// Names that the page already had, which were left alone.
    pub taken: Vec<String>,
    /// How the parts of fences stand on its page.
    pub parts: PartsView,
}

/// What a page has shown of the parts that were looked for in it, by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartsView {
    /// Those that cannot be found.
    pub lost: BTreeSet<SmolStr>,
    /// Those of them that nothing on the page is even like.
    pub missing: Option<Absence>,
    /// What the others said when they were found.
    pub words: BTreeMap<SmolStr, String>,
    /// The popups that the person was last asked about.
    pub opened: BTreeSet<SmolStr>,
}

impl PartsView {
    /// A fence's lost hidden parts, if all that it takes to go on is the person's word that those
    /// are not on this page.
    pub fn absence(&self, fence: &Fence) -> Option<Absence> {
        let missing = self.missing.as_ref()?;
        let hidden = fence.hidden.iter().map(|part| &part.id);
        let parts: BTreeSet<_> = hidden.filter(|id| self.lost.contains(*id)).cloned().collect();
        let is_enough = parts.is_subset(&missing.parts) && !self.lacks_picked_parts(fence);
        (is_enough && !parts.is_empty())
            .then(|| Absence { address: missing.address.clone(), parts })
    }

    fn lacks_picked_parts(&self, fence: &Fence) -> bool {
        fence.only_picked && fence.picked.iter().all(|part| self.lost.contains(&part.id))
    }

    /// What makes a fence of no use: no picked part that is not lost, or a hidden part that is.
    pub fn loss(&self, fence: &Fence) -> Option<PartKind> {
        let lacks_hidden = fence.hidden.iter().any(|part| self.lost.contains(&part.id));
        (self.lacks_picked_parts(fence).then_some(PartKind::Picked))
            .or(lacks_hidden.then_some(PartKind::Hidden))
    }
}

impl TabView {
    /// Whether the tool with this key belongs to a frame of another origin.
    pub fn has_foreign_tool(&self, key: &str) -> bool {
        self.tools.iter().any(|tool| tool.is_foreign && tool.key == key)
    }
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
    /// Whether that is not the tab's.
    pub is_foreign: bool,
    /// Whether it claims to change nothing.
    pub read_only: bool,
}

impl PageToolView {
    /// What a choice has to know of it.
    pub fn id(&self) -> ToolId<'_> {
        ToolId { key: &self.key, is_foreign: self.is_foreign }
    }
}

/// A client as the popup shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClientView {
    /// Its id.
    pub id: ClientId,
    /// Its own claim, with what tells it from another run or chat of the same program.
    pub name: String,
    /// What the system vouches for.
    pub kind: ClientKind,
    /// When it connected.
    pub since: Option<Time>,
    /// The folder that it runs in.
    pub folder: Option<String>,
    /// What it holds in the popup's tab, with what is remembered for it there.
    pub existing: Consent,
    /// How many objects on that tab's board a client of its name has drawn.
    pub drawn: usize,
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
    Access(AccessPrompt),
    /// The notes of the [`Offer`] can go to one of these clients.
    Notes(Vec<ClientId>),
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
        /// Whether its client still waits.
        stage: CallStage,
    },
    /// A client wants to click and type, and has to ask.
    Steps {
        /// Which call.
        call: CallId,
        /// Who.
        client: ClientId,
        /// What it would do.
        steps: Vec<StepView>,
        /// Whether its client still waits.
        stage: CallStage,
        /// Whether the grant is what asks. An upload asks in any case.
        can_stop_asking: bool,
    },
}

/// Notes that the person wants to send, and that wait for a last click.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// Tells it from any other.
    pub id: CallId,
    /// What would be shared.
    pub notes: Vec<Note>,
}

/// A step on a page, in plain words for the person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepView {
    /// What it does, such as "Click".
    pub action: String,
    /// To what, such as `button "Save"`. Empty if it has no element.
    pub element: String,
    /// The text to be typed, the option, the key, the file or the address.
    pub text: Option<String>,
}

/// The permission form as a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AccessPrompt {
    /// Who it is for.
    pub client: ClientId,
    /// What the client asked for. Empty if the person began it.
    pub asked: Vec<Permission>,
    /// The client's own words.
    pub reason: Option<String>,
    /// The page that Allow opens.
    pub url: Option<String>,
    /// The form as it starts out.
    pub consent: Consent,
    /// Projects that the person can choose in place of a new board, last changed first.
    pub recent: Vec<RecentProject>,
}

/// A project that a request offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecentProject {
    /// Its id.
    pub id: ProjectId,
    /// Its name.
    pub name: String,
    /// When it was last edited.
    pub changed_at: Time,
    /// Whether the request's tab shows it now.
    pub is_shown: bool,
}

/// How far a call that needs approval has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CallStage {
    /// Its client waits, so a yes runs it.
    Awaited,
    /// Its client has stopped waiting. After a yes it runs when the client sends it again.
    Abandoned,
    /// The person has given that yes.
    Approved,
}

impl CallStage {
    /// The stage of a call that the person has not refused.
    pub fn new(is_approved: bool, is_awaited: bool) -> Self {
        match (is_approved, is_awaited) {
            (true, _) => Self::Approved,
            (false, true) => Self::Awaited,
            (false, false) => Self::Abandoned,
        }
    }
}

/// A question in another tab.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Waiting {
    /// Where.
    pub tab: TabId,
    /// As [`TabView::title`].
    pub title: String,
    /// Who asks.
    pub client_name: String,
}

/// A choice that the person had remembered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RememberedView {
    /// The client.
    pub identity: Identity,
    /// Where it holds.
    pub subject: Subject,
    /// The site's origin, or the project's name.
    pub place: String,
    /// What is allowed.
    pub choice: Choice,
    /// Whether Stop has suspended it.
    pub is_stopped: bool,
}
