//! Calls, from their arrival to their one answer.

mod endings;
#[cfg(test)]
mod last_check;
mod table;
mod to_board;

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{Access, ClientId, Grant, GrantId, Memory, ProjectId, TabId, Time};
use inkgate_catalogue::{Route, Tool};
use inkgate_protocol::activity::Edited;
use inkgate_protocol::client::{LinkId, ToClient};
use inkgate_protocol::page::ToPage;
use inkgate_protocol::{
    CallId, ErrorCode, Frame, MAX_BYTES_WITH_A_FILE, MAX_MESSAGE_BYTES, ToolError, ToolResult,
    failure_code,
};
use serde_json::Value;
use smol_str::SmolStr;

pub(crate) use self::table::Calls;
pub(crate) use self::to_board::{BOARD_PATIENCE, named_board, no_such_board};
use crate::activity::{Ended, Log};
use crate::automation::{Receipts, Runs};
use crate::consent::Approvals;
use crate::grants::Grants;
use crate::ids::Ids;
use crate::link::Peer;
use crate::notes::Mailbox;
use crate::outbox::Outbox;
use crate::site::{ListedNames, Navigation};
use crate::store::Store;
use crate::tab::Tabs;
use crate::{Effect, Hub, PortId};

/// What one client may have unanswered. These bound the hub's memory, whatever clients do.
const MOST_CALLS: usize = 256;
const MOST_BYTES: usize = 4 * MAX_MESSAGE_BYTES;
const LONGEST_TOOL_NAME: usize = 128;

/// Who made a call.
pub(crate) struct Caller {
    pub(crate) client: ClientId,
    pub(crate) reply_to: ReplyTo,
    /// The name that it called, and then the page's own name for a page tool that it ran.
    pub(crate) tool: SmolStr,
    /// The tab that the call is about, once that is known.
    pub(crate) tab: Option<TabId>,
    /// The steps that it took on the page.
    pub(crate) steps: Vec<String>,
}

/// Where an answer goes, with the caller's own id for the call.
#[derive(PartialEq)]
pub(crate) enum ReplyTo {
    Page(PortId, CallId),
    Local(LinkId, CallId),
    Sidebar(PortId, Value),
    /// The person decided on a proposal after its client had stopped waiting.
    Nobody,
}

/// A call that awaits its answer.
pub(crate) struct Call {
    pub(crate) caller: Caller,
    pub(crate) state: CallState,
    pub(crate) deadline: Time,
}

/// The grant that a call to a board was let in under. Any change to it ends the call.
#[derive(Clone)]
pub(crate) struct GrantVersion {
    pub(crate) tab: TabId,
    project: ProjectId,
    grant: GrantId,
    version: u32,
}

impl GrantVersion {
    /// `None` for a grant with no board permissions.
    pub(crate) fn of(grant: &Grant) -> Option<Self> {
        let (tab, project) = (grant.scope.tab, grant.scope.project.clone()?);
        Some(Self { tab, project, grant: grant.id.clone(), version: grant.version })
    }

    /// That grant, if it is still just as it was.
    fn grant<'a>(&self, access: &'a Access) -> Option<&'a Grant> {
        let grant = access.by_id(&self.grant)?;
        (grant.version == self.version && grant.scope.project.is_some()).then_some(grant)
    }
}

/// What a call is waiting for.
pub(crate) enum CallState {
    /// Its turn at a board.
    Queued { granted: GrantVersion, arguments: String },
    /// A board's reply. `stored` is set from the moment that its edit may be in the store.
    AtBoard { granted: GrantVersion, port: PortId, stored: bool },
    /// The person to accept or reject its edit.
    Reviewing { granted: GrantVersion, port: PortId, proposal: CallId },
    /// A page to list its tools again.
    Parked { arguments: String },
    /// To learn whether a remembered choice applies to the tab in front.
    Recalling { arguments: String },
    /// The person to approve it.
    Approving(CallId),
    /// A page's tool, of this key, to return.
    Running { tab: TabId, key: String, is_foreign: bool, port: PortId },
    /// The page that a page's tool has navigated to.
    Navigating(Navigation),
    /// The run with this id to end.
    Automating(CallId),
    /// The person to answer the client's request.
    Requesting,
    /// The person to send a note, whose cursor is after this.
    AwaitingNotes { after: u64 },
    /// A reply to a note to be stored.
    Replying { serial: u64 },
}

/// What comes of taking a call in.
pub(crate) enum Admission {
    /// This envelope answers it.
    Answer(String),
    /// It waits, for at most so long.
    Wait(CallState, Duration),
}

impl Call {
    pub(crate) fn awaits_run(&self, run: CallId) -> bool {
        matches!(self.state, CallState::Automating(id) if id == run)
    }

    pub(crate) fn awaits(&self, approval: CallId) -> bool {
        matches!(self.state, CallState::Approving(id) if id == approval)
    }
}

/// The way of a call to a board or a page and back, with all that it may touch.
pub(crate) struct Gate<'a> {
    pub(crate) calls: &'a mut Calls,
    pub(crate) runs: &'a mut Runs,
    pub(crate) receipts: &'a mut Receipts,
    /// A step waits until its receipt is stored.
    pub(crate) store: &'a Store,
    pub(crate) approvals: &'a mut Approvals,
    pub(crate) activity: &'a mut Log,
    /// A call renews its grant.
    pub(crate) access: &'a mut Access,
    /// A decided proposal leaves its tab.
    pub(crate) tabs: &'a mut Tabs,
    pub(crate) mailbox: &'a mut Mailbox,
    pub(crate) memory: &'a Memory,
    pub(crate) listed: &'a ListedNames,
    pub(crate) peers: &'a BTreeMap<PortId, Peer>,
    pub(crate) ids: &'a mut Ids,
    pub(crate) outbox: &'a mut Outbox,
    pub(crate) now: Time,
}

impl CallState {
    fn bytes_held(&self) -> usize {
        match self {
            Self::Queued { arguments, .. }
            | Self::Parked { arguments }
            | Self::Recalling { arguments } => arguments.len(),
            Self::Navigating(navigation) => navigation.result.len(),
            _ => 0,
        }
    }
}

impl ReplyTo {
    fn port(&self) -> Option<PortId> {
        match self {
            Self::Page(port, _) | Self::Sidebar(port, _) => Some(*port),
            Self::Local(..) | Self::Nobody => None,
        }
    }
}

impl Grants<'_> {
    /// Why a client that holds nothing for a call is refused.
    pub(crate) fn no_access(self, client: &ClientId, tab: Option<TabId>, to: &str) -> ToolError {
        let next_step = if client.is_page() {
            "Ask the person to open \"AI and automation\" and select \"Allow AI access\"."
        } else {
            "Call request_access to ask the person."
        };
        if self.access.has_expired(client, tab) {
            ToolError::new(ErrorCode::AccessExpired, format!("Access has expired. {next_step}"))
        } else {
            let message = format!("You have no access to {to}. {next_step}");
            ToolError::new(ErrorCode::AccessNotGranted, message)
        }
    }
}

impl Gate<'_> {
    pub(crate) fn grants(&self) -> Grants<'_> {
        Grants { access: self.access, memory: self.memory, tabs: self.tabs, now: self.now }
    }

    fn check_limits(&self, caller: &Caller, size: usize) -> ToolResult<()> {
        let may_hold_a_file = matches!(caller.reply_to, ReplyTo::Local(..))
            && matches!(
                Tool::from_name(&caller.tool),
                Some(Tool::CanvasWrite | Tool::CanvasRender)
            );
        let limit = if may_hold_a_file { MAX_BYTES_WITH_A_FILE } else { MAX_MESSAGE_BYTES };
        let own = || self.calls.of_connection(&caller.client);
        let held: usize = own().map(|call| call.state.bytes_held()).sum();
        let message = if size > limit {
            "The arguments are over 16 MiB. Split the work into smaller calls."
        } else if own().count() >= MOST_CALLS || held + size > MOST_BYTES {
            "Over 256 calls or 64 MiB are unanswered. Wait for replies before sending more."
        } else {
            return Ok(());
        };
        Err(ToolError::new(ErrorCode::LimitExceeded, message))
    }

    pub(crate) fn take_step(
        &mut self,
        id: CallId,
        mut caller: Caller,
        step: ToolResult<Admission>,
    ) {
        match step {
            Ok(Admission::Answer(envelope)) => self.answer(&caller, envelope),
            Err(error) => self.answer(&caller, error.envelope()),
            Ok(Admission::Wait(state, patience)) => {
                self.note_target(&mut caller, &state);
                let queued = match &state {
                    CallState::Queued { granted, .. } => Some((granted.tab, caller.client.clone())),
                    _ => None,
                };
                let run = if let CallState::Automating(run) = state { Some(run) } else { None };
                self.calls.insert(id, Call { caller, state, deadline: self.now + patience });
                run.into_iter().for_each(|run| self.advance_run(run));
                if let Some((tab, client)) = queued {
                    self.feed_board(tab, &client);
                }
            }
        }
    }

    /// Says, for the activity list, where a call goes.
    fn note_target(&self, caller: &mut Caller, state: &CallState) {
        let (tab, page_tool) = match state {
            CallState::Queued { granted, .. } => (granted.tab, None),
            CallState::Running { tab, key, .. } => {
                let offered = self.grants().offered(*tab).find(|offered| offered.tool.key == *key);
                (*tab, offered.map(|offered| &offered.tool.definition.name))
            }
            CallState::Approving(id) if let Some(it) = self.approvals.get(*id) => {
                (it.call.tab, Some(&it.call.tool.name))
            }
            CallState::Automating(id) if let Some(run) = self.runs.get(*id) => (run.tab, None),
            _ => return,
        };
        caller.tab = Some(tab);
        caller.tool = page_tool.map_or(caller.tool.clone(), SmolStr::new);
    }

    /// Ends a call that edited nothing.
    pub(crate) fn answer(&mut self, caller: &Caller, envelope: String) {
        self.conclude(caller, envelope, None);
    }

    /// The one way out for a result.
    fn conclude(&mut self, caller: &Caller, mut envelope: String, edited: Option<Edited>) {
        if envelope.len() > MAX_MESSAGE_BYTES {
            envelope = result_too_large().envelope();
        }
        let ended = Ended { caller, error: failure_code(&envelope), edited, at: self.now };
        self.activity.record(ended, self.access, self.tabs);
        match &caller.reply_to {
            &ReplyTo::Page(port, call) => {
                let frame = Frame { message: ToPage::Reply { call }, body: envelope };
                self.outbox.push(Effect::Page(port, frame));
            }
            &ReplyTo::Local(link, call) => {
                self.outbox.tell_local(link, ToClient::Reply { call }, envelope);
            }
            ReplyTo::Sidebar(port, id) => {
                if let Some(Peer::Sidebar(sidebar)) = self.peers.get(port) {
                    self.outbox.push(Effect::Sidebar(*port, sidebar.answer(id, envelope)));
                }
            }
            ReplyTo::Nobody => {}
        }
    }

    /// The tab of a caller that is a page.
    fn tab_of(&self, caller: &Caller) -> Option<TabId> {
        self.peers.get(&caller.reply_to.port()?).and_then(Peer::tab)
    }

    /// The caller no longer waits. A question that it put to the person stays up.
    pub(crate) fn cancel(&mut self, reply_to: &ReplyTo) {
        self.drop_calls(|caller| caller.reply_to == *reply_to);
    }

    pub(crate) fn drop_calls_from(&mut self, closed: PortId) {
        self.drop_calls(|caller| caller.reply_to.port() == Some(closed));
    }

    /// Forgets calls that nobody is left to answer. An edit of theirs is no longer let in.
    pub(crate) fn drop_calls(&mut self, gone: impl Fn(&Caller) -> bool) {
        for (id, call) in self.calls.take(|call| gone(&call.caller)) {
            self.abort_run(id, &call);
            self.outbox.reconcile_now();
        }
    }

    fn abort_run(&mut self, id: CallId, call: &Call) {
        if let CallState::Running { port, .. } = call.state {
            self.outbox.push(Effect::Page(port, ToPage::Abort { call: id }.into()));
        }
    }
}

impl Hub {
    /// Takes a call in. `connection` comes from the browser or the host, and `conversation` from the client.
    pub(crate) fn call(
        &mut self,
        connection: &ClientId,
        conversation: Option<&str>,
        reply_to: ReplyTo,
        tool: &str,
        arguments: String,
    ) {
        let tool = tool[..tool.floor_char_boundary(LONGEST_TOOL_NAME)].into();
        let tab = reply_to.port().and_then(|port| self.peers.get(&port)?.tab());
        let client = self.session.access.caller(connection, conversation);
        let caller = Caller { client, reply_to, tool, tab, steps: Vec::new() };
        let id = CallId(self.ids.next_number());
        match self.gate().check_limits(&caller, arguments.len()) {
            Ok(()) if self.grants().may_recall_in_front(&caller, &arguments) => {
                let wait = self.await_recall(arguments);
                self.gate().take_step(id, caller, Ok(wait));
            }
            Ok(()) => {
                self.recall_named_board(&caller, &arguments);
                self.route(id, caller, arguments);
            }
            Err(error) => self.gate().answer(&caller, error.envelope()),
        }
    }

    pub(crate) fn route(&mut self, id: CallId, mut caller: Caller, arguments: String) {
        let tool = Tool::from_name(&caller.tool);
        let step = match (tool, tool.map(Tool::route)) {
            (_, Some(Route::Anyone)) => {
                inkgate_catalogue::describe(&arguments).map(Admission::Answer)
            }
            _ if caller.asks_for_page_view(&arguments) => {
                self.gate().admit_page_view(id, &caller, arguments)
            }
            (_, Some(Route::Board)) => self.gate().queue_for_board(&caller, arguments),
            // The board hands over what the grant shows, and `inkgate mcp` writes the file.
            (Some(Tool::FileExport), _) if matches!(caller.reply_to, ReplyTo::Local(..)) => {
                self.gate().queue_for_board(&caller, arguments)
            }
            (_, Some(Route::File)) => Err(ToolError::new(
                ErrorCode::InvalidInput,
                "Only inkgate mcp reads and writes files.",
            )),
            _ if caller.client.is_page() => Err(ToolError::new(
                ErrorCode::InvalidInput,
                "A page has no such tool. Call describe for the list.",
            )),
            (Some(tool), Some(Route::Page)) => {
                let mut gate = self.gate();
                let call = gate.read_page_call(&caller.client, tool, &arguments);
                call.and_then(|call| gate.admit_automation(id, &caller.client, tool, call))
            }
            (Some(Tool::RequestAccess), _) => self.request_access(&caller.client, &arguments),
            (Some(Tool::ListAccess), _) => self.grants().list_access(&caller.client, &arguments),
            (Some(Tool::NotesWait), _) => self.gate().admit_wait(&mut caller, &arguments),
            (Some(Tool::NoteReply), _) => self.gate().admit_reply(&mut caller, &arguments),
            _ => self.gate().admit_page_call(id, &caller, arguments),
        };
        self.gate().take_step(id, caller, step);
    }
}

pub(crate) fn result_too_large() -> ToolError {
    let message = "The call ran, but its result is over 16 MiB. Ask for less at a time.";
    ToolError::new(ErrorCode::LimitExceeded, message)
}

pub(crate) fn tab_asleep() -> ToolError {
    let message = "The browser has frozen or discarded that tab. Ask the person to switch to it.";
    ToolError::new(ErrorCode::TabUnavailable, message)
}
