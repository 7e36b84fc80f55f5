//! A browser that does at once what the hub asks, except that boards and pages answer calls, and
//! a held store runs jobs, only when a test says so.

mod actions;
mod script;
mod store;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use inkgate_access::{BoardGrant, Origin, ProjectId, TabId, Time};
use inkgate_hub::{
    Badge, Browser, Effect, Event, FrameId, Hub, Location, PortId, Sender, TabInfo, TabStatus,
};
use inkgate_protocol::board::{
    FromBoard, PageMatch, SaveFailure, SourcePart, Storage, ToBoard, Verdict,
};
use inkgate_protocol::client::{FromHost, Holdings, LinkId, ToClient, ToHost};
use inkgate_protocol::page::{FromPage, PolicyFacts, StartMode, ToPage};
use inkgate_protocol::popup::Overview;
use inkgate_protocol::{CallId, Frame};
use serde_json::Value;
use smol_str::format_smolstr;

pub(crate) use self::actions::{Client, NEW, always, creating, tool};
use self::script::Script;
use self::store::Store;
pub(crate) use self::store::Work;

pub(crate) const OWN: &str = "extension://inkgate";

pub(crate) struct World {
    hub: Hub,
    pub(crate) now: Time,
    last_number: u32,
    events: VecDeque<Event>,
    pub(crate) store: Store,
    pub(crate) tabs: BTreeMap<TabId, Tab>,
    pub(crate) front: Option<TabId>,
    clients: Vec<Client>,
    pub(crate) replies: BTreeMap<CallId, Value>,
    pub(crate) holdings: BTreeMap<LinkId, Holdings>,
    pub(crate) overviews: BTreeMap<PortId, Overview>,
    pub(crate) sidebar_inbox: Vec<Value>,
    pub(crate) refused: Vec<PortId>,
    pub(crate) closed_views: Vec<LinkId>,
    /// The prompt windows, and the tab that each is about.
    pub(crate) windows: BTreeMap<TabId, TabId>,
    pub(crate) badge: Badge,
    /// The browser's own prompt for access to a site is up, and not answered.
    pub(crate) is_prompting: bool,
    /// The frames whose forms were made tools.
    pub(crate) forms: Vec<FrameId>,
    /// Each frame that was asked where a tool has navigated to.
    pub(crate) asked_for_destination: Vec<FrameId>,
    /// The boards that outlived the extension, and whether each can hand its work over.
    pub(crate) stopped_boards: BTreeMap<TabId, bool>,
    /// How often the hub has had the extension reloaded.
    pub(crate) updates: usize,
}

pub(crate) struct Tab {
    pub(crate) location: Location,
    pub(crate) private: bool,
    /// The browser does not show its address.
    pub(crate) hidden: bool,
    pub(crate) status: TabStatus,
    document: u32,
    pub(crate) frames: BTreeMap<FrameId, PageFrame>,
    pub(crate) board: Option<Board>,
    pub(crate) script: Script,
}

#[derive(Default)]
pub(crate) struct PageFrame {
    port: Option<PortId>,
    origin: Option<Origin>,
    tools: Vec<Value>,
    /// What its content script reports. Without any, the browser itself allows it tools.
    pub(crate) policy: Option<PolicyFacts>,
    /// What it was last told of that policy.
    pub(crate) allowed: Option<bool>,
    pub(crate) runs: VecDeque<(CallId, String)>,
    pub(crate) aborted: Vec<CallId>,
}

#[derive(Default)]
pub(crate) struct Board {
    pub(crate) port: PortId,
    pub(crate) ticket: Option<String>,
    pub(crate) project: Option<ProjectId>,
    load: Option<CallId>,
    pub(crate) storage: Option<Storage>,
    /// The journal that it was loaded with, or the file that it follows.
    pub(crate) text: String,
    pub(crate) sequence: u64,
    pub(crate) offer: Option<ProjectId>,
    pub(crate) calls: VecDeque<(CallId, String)>,
    pub(crate) grants: Vec<BoardGrant>,
    /// The grant that each call came with.
    pub(crate) passes: BTreeMap<CallId, BoardGrant>,
    pub(crate) verdict: Option<(CallId, BoardGrant, Verdict)>,
    pub(crate) saved: Option<Result<(), SaveFailure>>,
    pub(crate) answer: Option<Result<String, String>>,
}

pub(crate) fn location(address: &str) -> Location {
    let (origin, route) = address.split_at(address.match_indices('/').nth(2).unwrap().0);
    Location { origin: Origin(origin.into()), route: route.to_owned() }
}

fn start_hub(store: &Store, now: Time) -> Hub {
    let mut count = 0;
    let random_id = Box::new(move || {
        count += 1;
        format_smolstr!("{}-{count}", now.0)
    });
    let (name, version) = ("Simulated".to_owned(), "1".to_owned());
    let parse_url = |url: &str| url.contains("://").then(|| location(url));
    Hub::new(
        Browser { name, version, own_origin: Origin(OWN.into()), parse_url, random_id },
        &store.kept,
        now,
    )
}

impl World {
    pub(crate) fn new() -> Self {
        let (store, now) = (Store::default(), Time(1_000_000));
        let mut world = Self {
            hub: start_hub(&store, now),
            now,
            last_number: 0,
            events: VecDeque::new(),
            store,
            tabs: BTreeMap::new(),
            front: None,
            clients: Vec::new(),
            replies: BTreeMap::new(),
            holdings: BTreeMap::new(),
            overviews: BTreeMap::new(),
            sidebar_inbox: Vec::new(),
            refused: Vec::new(),
            closed_views: Vec::new(),
            windows: BTreeMap::new(),
            badge: Badge::Idle,
            is_prompting: false,
            forms: Vec::new(),
            asked_for_destination: Vec::new(),
            stopped_boards: BTreeMap::new(),
            updates: 0,
        };
        world.send(Event::Started);
        world
    }

    /// Delivers an event, and all that follows from it.
    pub(crate) fn send(&mut self, event: Event) {
        self.events.push_back(event);
        while let Some(event) = self.events.pop_front().or_else(|| self.store.next_unless_held()) {
            for effect in self.hub.handle(event, self.now) {
                self.perform(effect);
            }
        }
    }

    /// Lets time pass, with a tick at each deadline.
    pub(crate) fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(deadline) = self.hub.next_deadline().filter(|deadline| *deadline <= end) {
            self.now = self.now.max(deadline);
            self.send(Event::Tick);
            assert_ne!(self.hub.next_deadline(), Some(deadline), "the hub would spin");
        }
        self.now = end;
    }

    /// Stops the background, with the jobs that it had not finished, and lets all reconnect.
    pub(crate) fn restart(&mut self) {
        self.store.jobs.clear();
        self.overviews.clear();
        self.now = self.now + Duration::from_millis(1);
        self.hub = start_hub(&self.store, self.now);
        for id in self.tabs.keys().copied().collect::<Vec<_>>() {
            self.tab(id).script.disconnect();
            let frames = self.tabs[&id].frames.iter().filter(|(_, frame)| frame.port.is_some());
            for frame in frames.map(|(id, _)| *id).collect::<Vec<_>>() {
                self.connect_frame(id, frame);
            }
            if self.tabs[&id].board.is_some() {
                self.connect_board(id);
            }
        }
        self.send(Event::Tick);
    }

    /// Ends every port and the session, and closes the extension's own tabs.
    pub(crate) fn reload_extension(&mut self) {
        self.tabs.retain(|_, tab| tab.location.origin.0 != OWN);
        for (id, tab) in &mut self.tabs {
            tab.frames.clear();
            self.stopped_boards.extend(tab.board.take().map(|_| (*id, true)));
        }
        (self.front, self.store.kept.session) = (None, None);
        self.restart();
    }

    fn number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }

    pub(crate) fn tab(&mut self, id: TabId) -> &mut Tab {
        self.tabs.get_mut(&id).unwrap()
    }

    pub(crate) fn board(&mut self, id: TabId) -> &mut Board {
        self.tab(id).board.as_mut().unwrap()
    }

    pub(crate) fn frame(&mut self, id: TabId, frame: FrameId) -> &mut PageFrame {
        self.tab(id).frames.entry(frame).or_default()
    }

    pub(crate) fn info(&self, id: TabId) -> TabInfo {
        let Tab { location, private, hidden, status, .. } = &self.tabs[&id];
        let (location, title) =
            ((!hidden).then(|| location.clone()), Some(format!("Tab {}", id.0)));
        TabInfo { id, location, title, private: *private, status: *status }
    }

    /// Queues the opening of a port from a document at `location`.
    pub(crate) fn connect(
        &mut self,
        name: &str,
        at: Option<(TabId, FrameId)>,
        location: Location,
    ) -> PortId {
        let port = PortId(self.number());
        let sender = Sender {
            location,
            tab: at.map(|(tab, _)| self.info(tab)),
            frame: at.map_or(FrameId::TOP, |(_, frame)| frame),
            document: at.map(|(tab, _)| self.tabs[&tab].document.to_string()).unwrap_or_default(),
        };
        self.events.push_back(Event::Connected { port, name: name.to_owned(), sender });
        port
    }

    fn connect_frame(&mut self, tab: TabId, id: FrameId) {
        let mut location = self.tab(tab).location.clone();
        location.origin = self.frame(tab, id).origin.clone().unwrap_or(location.origin);
        let hello =
            FromPage::Hello { route: location.route.clone(), title: format!("Tab {}", tab.0) };
        let port = self.connect("page", Some((tab, id)), location);
        let frame = self.frame(tab, id);
        (frame.port, frame.runs) = (Some(port), VecDeque::new());
        let allowed = PolicyFacts { verdict: Some(true), ..PolicyFacts::default() };
        let policy = FromPage::Policy(frame.policy.clone().unwrap_or(allowed).into());
        self.events.extend([hello, policy].map(|message| Event::Page(port, message.into())));
    }

    fn connect_board(&mut self, tab: TabId) {
        let board = self.board(tab);
        let (ticket, load) = (board.ticket.clone(), board.load);
        let port = match ticket {
            Some(_) => self.connect(
                "board",
                Some((tab, FrameId(99))),
                location(&format!("{OWN}/frame.html")),
            ),
            None => {
                self.connect("board", Some((tab, FrameId::TOP)), self.tabs[&tab].location.clone())
            }
        };
        let board = self.board(tab);
        (board.port, board.calls) = (port, VecDeque::new());
        self.events.push_back(Event::Board(port, FromBoard::Hello { ticket, load }.into()));
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Board(port, frame) => self.board_hears(port, frame),
            Effect::Page(port, frame) => self.page_hears(port, frame),
            Effect::Automation(port, frame) => self.script_hears(port, frame),
            Effect::InjectAutomation(tab) => self.connect_script(tab),
            Effect::Popup(port, overview) => drop(self.overviews.insert(port, *overview)),
            Effect::Sidebar(_, json) => {
                let message: Value = serde_json::from_str(&json).unwrap();
                let envelope = message["result"]["content"][0]["text"].as_str();
                if let Some((call, envelope)) = message["id"].as_u64().zip(envelope) {
                    self.record_reply(CallId(call), envelope);
                }
                self.sidebar_inbox.push(message);
            }
            Effect::Host(Frame { message: ToHost::Client(link, message), body }) => match message {
                ToClient::Reply { call } => self.record_reply(call, &body),
                ToClient::Holdings(holdings) => drop(self.holdings.insert(link, holdings)),
                ToClient::ViewClosed => self.closed_views.push(link),
                ToClient::Welcome { .. } => {}
            },
            Effect::Host(_) => {}
            Effect::Close(port) => {
                self.script_on(port).map(Script::disconnect);
                self.refused.push(port);
            }
            Effect::ConnectHost => {
                let ready = FromHost::Ready { version: "1".into(), keeps_copies: false };
                self.events.push_back(Event::Host(ready.into()));
                self.events.extend(self.clients.iter().map(|client| client.hello()));
            }
            Effect::Store(id, job) => self.store.jobs.push_back((id, Work::Projects(job))),
            Effect::Keep(id, slot, json) => self.store.jobs.push_back((id, Work::Keep(slot, json))),
            Effect::DescribeTab(id) if !self.tabs.contains_key(&id) => {
                self.events.push_back(Event::TabClosed(id));
            }
            Effect::DescribeTab(id) => self.events.push_back(Event::TabDescribed(self.info(id))),
            Effect::FindFrontTab => {
                self.events.push_back(Event::FrontTab(self.front.map(|id| self.info(id))));
            }
            Effect::FindStoppedBoards => {
                for (id, hands_over) in std::mem::take(&mut self.stopped_boards) {
                    let (tab, start_mode) = (self.info(id), StartMode::Quiet);
                    self.events.push_back(Event::StoppedBoard { tab, start_mode, hands_over });
                }
            }
            Effect::ReloadExtension => self.updates += 1,
            Effect::OpenTab(address) | Effect::ReopenTab(address) => {
                let tab = self.open(&address);
                self.connect_frame(tab, FrameId::TOP);
            }
            Effect::OpenPage(client, address) => {
                let tab = self.open(&address);
                (self.tab(tab).hidden, self.tab(tab).status) = (true, TabStatus::Loading);
                self.events.push_back(Event::PageOpened(client, self.info(tab)));
            }
            Effect::OpenPromptWindow(about) => {
                let window = TabId(self.number().cast_signed());
                self.windows.insert(window, about);
                self.events.push_back(Event::PromptWindowOpened { about, window: Some(window) });
            }
            Effect::CloseTab(id) => {
                self.windows.remove(&id);
                self.events.push_back(Event::TabClosed(id));
            }
            Effect::InjectBoard(tab)
                if self.tabs.contains_key(&tab) && self.frame(tab, FrameId::TOP).port.is_none() =>
            {
                self.connect_frame(tab, FrameId::TOP);
            }
            Effect::CheckSite(origin) => {
                self.events.push_back(Event::SiteChecked(origin, !self.is_prompting));
            }
            Effect::InjectForms(_, frame) => self.forms.push(frame),
            Effect::InjectDestination(_, frame) => self.asked_for_destination.push(frame),
            Effect::Badge(badge) => self.badge = badge,
            _ => {}
        }
    }

    fn record_reply(&mut self, call: CallId, envelope: &str) {
        let earlier = self.replies.insert(call, serde_json::from_str(envelope).unwrap());
        assert_eq!(earlier, None, "a call was answered twice");
    }

    fn board_hears(&mut self, port: PortId, Frame { message, body }: Frame<ToBoard>) {
        let mut boards = self.tabs.values_mut().filter_map(|tab| tab.board.as_mut());
        let Some(board) = boards.find(|board| board.port == port) else { return };
        match message {
            ToBoard::Load { id, project, sequence, storage, .. } => {
                (board.project, board.storage, board.text) = (Some(project), Some(storage), body);
                (board.load, board.sequence, board.offer) = (Some(id), sequence, None);
            }
            ToBoard::Release { .. } => {
                self.events
                    .push_back(Event::Board(port, FromBoard::Released { load: board.load }.into()));
            }
            ToBoard::MatchPage { .. } => {
                let is_its = |tab: &&Tab| tab.board.as_ref().is_some_and(|it| it.port == port);
                let tab = self.tabs.values().find(is_its).unwrap();
                let has_no_route = tab.location.route.contains("#/section/");
                let answer = FromBoard::PageMatch(PageMatch { has_no_route, project: None });
                self.events.push_back(Event::Board(port, answer.into()));
            }
            ToBoard::Offer { project, .. } => {
                board.offer = Some(project).filter(|it| Some(it) != board.project.as_ref());
            }
            ToBoard::Call { call, grant, .. } => {
                board.passes.insert(call, grant);
                board.calls.push_back((call, body));
            }
            ToBoard::Decided { call, grant, verdict } => {
                board.verdict = Some((call, grant, verdict));
            }
            ToBoard::Grants { grants } => board.grants = grants,
            ToBoard::Saved { sequence, failure, .. } => {
                // The number of a save that failed is used again.
                if failure.is_some() {
                    board.sequence = board.sequence.min(sequence - 1);
                }
                board.saved = Some(failure.map_or(Ok(()), Err));
            }
            ToBoard::Source { part: SourcePart::Appended, .. } => board.text += &body,
            ToBoard::Source { .. } => board.text = body,
            ToBoard::Answer { error, .. } => board.answer = Some(error.map_or(Ok(body), Err)),
            _ => {}
        }
    }

    fn page_hears(&mut self, port: PortId, Frame { message, body }: Frame<ToPage>) {
        let mut frames =
            self.tabs.iter().flat_map(|(tab, it)| it.frames.iter().map(|it| (*tab, it)));
        let Some((tab, (&id, _))) = frames.find(|(_, (_, frame))| frame.port == Some(port)) else {
            return;
        };
        match message {
            ToPage::Board { ticket, .. } => self.show_board(tab, ticket),
            ToPage::NoBoard => {
                let board = self.tab(tab).board.take();
                self.events.extend(board.map(|board| Event::Closed(board.port)));
            }
            ToPage::Share { on: true } => {
                let body = Value::from(self.frame(tab, id).tools.clone()).to_string();
                let message = FromPage::Tools { pending: false };
                self.events.push_back(Event::Page(port, Frame { message, body }));
            }
            ToPage::Share { on: false } => {}
            ToPage::Policy { allowed } => self.frame(tab, id).allowed = Some(allowed),
            ToPage::Reply { call } => self.record_reply(call, &body),
            ToPage::Run { call, .. } => self.frame(tab, id).runs.push_back((call, body)),
            ToPage::Abort { call } => self.frame(tab, id).aborted.push(call),
        }
    }

    fn show_board(&mut self, tab: TabId, ticket: Option<String>) {
        if self.tab(tab).board.as_ref().is_none_or(|board| board.ticket != ticket) {
            self.tab(tab).board = Some(Board { ticket, ..Board::default() });
            self.connect_board(tab);
        }
    }
}
