//! What the person, clients, boards and pages do.

use std::collections::BTreeMap;

use inkgate_access::{
    Choice, ClientId, Consent, Origin, Parts, Permissions, TabId, ToolAccess, ToolChoice,
};
use inkgate_hub::{Event, FrameId, PortId, TabStatus};
use inkgate_protocol::board::{FromBoard, NewProject, ProjectKind, SaveHeader, SaveMode};
use inkgate_protocol::client::{FromClient, FromHost, LinkId};
use inkgate_protocol::page::{FromPage, RunOutcome};
use inkgate_protocol::popup::{Decision, FromPopup, Overview};
use inkgate_protocol::{CallId, Frame};
use serde_json::{Value, json};

use super::{OWN, Tab, World, location};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Client {
    Local(LinkId),
    Page(TabId),
    Sidebar(PortId),
}

impl Client {
    pub(crate) fn link(self) -> LinkId {
        let Self::Local(link) = self else { panic!("{self:?} is no local client") };
        link
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Local(link) => format!("Client {}", link.0),
            Self::Page(_) => "This page".to_owned(),
            Self::Sidebar(_) => "Sidebar".to_owned(),
        }
    }

    pub(crate) fn says(self, message: FromClient, body: String) -> Event {
        Event::Host(Frame { message: FromHost::Message(self.link(), message), body })
    }

    pub(crate) fn hello(self) -> Event {
        let (secret, name) = (format!("secret {}", self.link().0), self.name());
        self.says(FromClient::Hello { secret, name, launcher: None, folder: None }, String::new())
    }
}

pub(crate) const NEW: FromBoard =
    FromBoard::New { start: NewProject::Blank(ProjectKind::Freeform) };

/// The choice of "Create objects" alone.
pub(crate) fn creating() -> Choice {
    Choice {
        permissions: Permissions { create: true, ..Permissions::default() },
        ..Choice::default()
    }
}

/// A choice with "Always allow".
pub(crate) fn always(choice: Choice) -> Consent {
    Consent { remember: Parts::ALL, ..choice.into() }
}

pub(crate) fn tool(name: &str) -> Value {
    json!({ "name": name, "description": "A tool" })
}

impl World {
    /// Opens a tab in front.
    pub(crate) fn open(&mut self, address: &str) -> TabId {
        let (id, document) = (TabId(self.number().cast_signed()), self.number());
        let (location, frames, status) = (location(address), BTreeMap::new(), TabStatus::Loaded);
        self.tabs.insert(
            id,
            Tab {
                location,
                private: false,
                hidden: false,
                status,
                document,
                frames,
                board: None,
                script: Default::default(),
            },
        );
        self.front = Some(id);
        id
    }

    pub(crate) fn open_with_board(&mut self, address: &str) -> TabId {
        let tab = self.open(address);
        self.in_toolbar(tab, FromPopup::DrawOnPage);
        tab
    }

    /// Opens a tab whose site is shared, and whose top frame has `tools`.
    pub(crate) fn open_shared(&mut self, address: &str, tools: &[Value]) -> TabId {
        let tab = self.open(address);
        self.in_toolbar(tab, FromPopup::Share { on: true });
        self.set_tools(tab, FrameId::TOP, tools);
        tab
    }

    pub(crate) fn add_frame(&mut self, tab: TabId, frame: FrameId, origin: &str, tools: &[Value]) {
        self.frame(tab, frame).origin = Some(Origin(origin.into()));
        self.set_tools(tab, frame, tools);
    }

    pub(crate) fn remove_frame(&mut self, tab: TabId, frame: FrameId) {
        let port = self.tab(tab).frames.remove(&frame).and_then(|frame| frame.port);
        self.send(Event::Closed(port.unwrap()));
    }

    pub(crate) fn set_tools(&mut self, tab: TabId, frame: FrameId, tools: &[Value]) {
        self.frame(tab, frame).tools = tools.to_vec();
        if self.frame(tab, frame).port.is_none() {
            self.connect_frame(tab, frame);
        }
        self.page_says(tab, frame, FromPage::Tools { pending: false }, json!(tools).to_string());
    }

    pub(crate) fn page_says(
        &mut self,
        tab: TabId,
        frame: FrameId,
        message: FromPage,
        body: String,
    ) {
        let port = self.frame(tab, frame).port.unwrap();
        self.send(Event::Page(port, Frame { message, body }));
    }

    /// Changes the address within the document, as `pushState` does.
    pub(crate) fn route(&mut self, tab: TabId, route: &str) {
        self.tab(tab).location.route = route.to_owned();
        let hello = FromPage::Hello { route: route.to_owned(), title: String::new() };
        self.page_says(tab, FrameId::TOP, hello, String::new());
    }

    /// Loads a new document, with no tools yet.
    pub(crate) fn navigate(&mut self, id: TabId, address: &str) {
        let document = self.number();
        (self.tab(id).location, self.tab(id).document) = (location(address), document);
        self.unload(id);
        self.send(Event::TabUpdated(self.info(id)));
    }

    /// Leaves the document for one whose address the browser does not show.
    pub(crate) fn go_out_of_sight(&mut self, id: TabId, status: TabStatus) {
        (self.tab(id).hidden, self.tab(id).status) = (true, status);
        self.unload(id);
        self.send(Event::TabUpdated(self.info(id)));
        (self.tab(id).hidden, self.tab(id).status) = (false, TabStatus::Loaded);
    }

    pub(crate) fn reload(&mut self, id: TabId) {
        let location = &self.tab(id).location;
        let address = format!("{}{}", location.origin, location.route);
        self.navigate(id, &address);
    }

    pub(crate) fn close(&mut self, id: TabId) {
        if self.windows.remove(&id).is_none() {
            self.unload(id);
            self.tabs.remove(&id);
            self.front.take_if(|front| *front == id);
        }
        self.send(Event::TabClosed(id));
    }

    fn unload(&mut self, id: TabId) {
        let (frames, board) = (std::mem::take(&mut self.tab(id).frames), self.tab(id).board.take());
        let ports = frames.into_values().filter_map(|it| it.port).chain(board.map(|it| it.port));
        let script = self.tab(id).script.disconnect();
        self.events.extend(ports.chain(script).map(Event::Closed));
    }

    /// Opens the toolbar popup, which stays open.
    pub(crate) fn toolbar(&mut self, tab: TabId) -> PortId {
        let port = self.connect("popup", None, location(&format!("{OWN}/popup.html")));
        self.send(Event::Popup(port, FromPopup::Hello { ticket: None, tab: Some(tab) }));
        port
    }

    /// Opens a popup in a frame of the page, with the ticket that it shows.
    pub(crate) fn framed_popup(&mut self, tab: TabId, ticket: Option<String>) -> PortId {
        let port =
            self.connect("popup", Some((tab, FrameId(99))), location(&format!("{OWN}/frame.html")));
        self.send(Event::Popup(port, FromPopup::Hello { ticket, tab: None }));
        port
    }

    pub(crate) fn in_toolbar(&mut self, tab: TabId, message: FromPopup) {
        let port = self.toolbar(tab);
        self.send(Event::Popup(port, message));
        self.send(Event::Closed(port));
    }

    pub(crate) fn overview(&mut self, tab: TabId) -> Overview {
        let port = self.toolbar(tab);
        self.send(Event::Closed(port));
        self.overviews.remove(&port).unwrap()
    }

    pub(crate) fn id_of(&mut self, client: Client, tab: TabId) -> ClientId {
        self.overview(tab).clients.into_iter().find(|it| it.name == client.name()).unwrap().id
    }

    /// The Allow that a popup would send now.
    pub(crate) fn decision(
        &mut self,
        client: Client,
        tab: TabId,
        consent: impl Into<Consent>,
    ) -> Decision {
        let (client, epoch) = (self.id_of(client, tab), self.overview(tab).tab.unwrap().epoch);
        Decision::Allow { tab, epoch, client, consent: consent.into() }
    }

    pub(crate) fn allow(&mut self, client: Client, tab: TabId, consent: impl Into<Consent>) {
        // The popup stays open meanwhile, as it does for a person.
        let port = self.toolbar(tab);
        let decision = self.decision(client, tab, consent);
        self.send(Event::Popup(port, FromPopup::Decide(decision)));
        self.send(Event::Closed(port));
    }

    /// The choice of every tool that the tab has now.
    pub(crate) fn all_tools(&mut self, tab: TabId, access: ToolAccess) -> Choice {
        let tools =
            self.overview(tab).tab.unwrap().tools.into_iter().map(|tool| (tool.key, access));
        Choice {
            tools: ToolChoice { allowed: tools.collect(), ..ToolChoice::default() },
            ..Choice::default()
        }
    }

    pub(crate) fn allow_tools(&mut self, client: Client, tab: TabId, access: ToolAccess) {
        let choice = self.all_tools(tab, access);
        self.allow(client, tab, choice);
    }

    pub(crate) fn start_client(&mut self) -> Client {
        let client = Client::Local(LinkId(self.number()));
        self.clients.push(client);
        self.send(client.hello());
        client
    }

    /// Opens a port of the one sidebar extension.
    pub(crate) fn connect_sidebar(&mut self) -> Client {
        let port = PortId(self.number());
        self.send(Event::SidebarConnected(port, "sidebar".to_owned()));
        let params = json!({ "clientInfo": { "name": "Sidebar" } });
        let message = json!({ "id": "first", "method": "initialize", "params": params });
        self.send(Event::Sidebar(port, message.to_string()));
        Client::Sidebar(port)
    }

    pub(crate) fn exit(&mut self, client: Client) {
        self.clients.retain(|other| *other != client);
        self.send(match client {
            Client::Sidebar(port) => Event::Closed(port),
            _ => Event::Host(FromHost::Closed(client.link()).into()),
        });
    }

    /// The process dies while the background cannot hear of it.
    pub(crate) fn vanish(&mut self, client: Client) {
        self.clients.retain(|other| *other != client);
    }

    pub(crate) fn next_call(&mut self) -> CallId {
        CallId(self.number().into())
    }

    pub(crate) fn call(&mut self, client: Client, tool: &str, arguments: &Value) -> CallId {
        let call = self.next_call();
        self.call_as(call, client, tool, arguments);
        call
    }

    pub(crate) fn call_as(&mut self, call: CallId, client: Client, tool: &str, arguments: &Value) {
        let (tool, body) = (tool.to_owned(), arguments.to_string());
        match client {
            Client::Page(tab) => {
                self.page_says(tab, FrameId::TOP, FromPage::Call { call, tool }, body);
            }
            Client::Sidebar(port) => {
                let params = json!({ "name": tool, "arguments": arguments });
                let message = json!({ "id": call, "method": "tools/call", "params": params });
                self.send(Event::Sidebar(port, message.to_string()));
            }
            Client::Local(_) => {
                self.send(client.says(FromClient::Call { call, tool, conversation: None }, body));
            }
        }
    }

    /// Makes a call that is answered at once.
    pub(crate) fn ask(&mut self, client: Client, tool: &str, arguments: &Value) -> Value {
        let call = self.call(client, tool, arguments);
        self.replies[&call].clone()
    }

    /// A call's error code or status, `"ok"`, or `"waiting"`.
    pub(crate) fn outcome(&self, call: CallId) -> &str {
        self.replies.get(&call).map_or("waiting", |reply| {
            reply["error"]["code"].as_str().or(reply["status"].as_str()).unwrap_or("ok")
        })
    }

    /// The outcome of reading a board, which answers if the call reaches it.
    pub(crate) fn read(&mut self, client: Client, tab: TabId) -> String {
        let call = self.call(client, "draw_get_state", &json!({}));
        if self
            .tabs
            .get(&tab)
            .and_then(|it| it.board.as_ref())
            .is_some_and(|it| !it.calls.is_empty())
        {
            self.board_replies(tab);
        }
        self.outcome(call).to_owned()
    }

    pub(crate) fn board_says(&mut self, tab: TabId, message: FromBoard, body: &str) {
        let port = self.board(tab).port;
        self.send(Event::Board(port, Frame { message, body: body.to_owned() }));
    }

    /// The board saves `lines`: the person's, or the edit of a call.
    pub(crate) fn board_saves(&mut self, tab: TabId, call: Option<CallId>, lines: &str) {
        let board = self.board(tab);
        (board.sequence, board.saved) = (board.sequence + 1, None);
        let (project, sequence) = (board.project.clone().unwrap(), board.sequence);
        let mode = if sequence == 1 { SaveMode::Replace } else { SaveMode::Append };
        let header = SaveHeader {
            project,
            sequence,
            call,
            mode,
            is_edit: true,
            is_parting: false,
            name: String::new(),
            drawn_on: None,
            pages: Vec::new(),
        };
        self.board_says(tab, FromBoard::Save(header), lines);
    }

    /// The board saves the edit of its oldest call, with the call's arguments for lines.
    pub(crate) fn board_edits(&mut self, tab: TabId) {
        let (call, arguments) = self.board(tab).calls[0].clone();
        self.board_saves(tab, Some(call), &arguments);
    }

    pub(crate) fn board_replies(&mut self, tab: TabId) {
        let (call, _) = self.board(tab).calls.pop_front().unwrap();
        self.board_says(tab, FromBoard::Reply { call, edited: None }, r#"{"ok":true}"#);
    }

    pub(crate) fn tool_returns(&mut self, tab: TabId, frame: FrameId, text: &str) {
        let (call, _) = self.frame(tab, frame).runs.pop_front().unwrap();
        let ran = FromPage::Ran { call, outcome: RunOutcome::Returned };
        self.page_says(tab, frame, ran, text.to_owned());
    }

    pub(crate) fn release_store(&mut self) {
        self.store.held = false;
        self.send(Event::Tick);
    }
}
