//! What stands in for the browser: it carries frames, as text and in order, and runs jobs.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use inkgate_access::{Origin, ProjectId, TabId, Time};
use inkgate_hub::{
    Browser, Effect, Event, FrameId, Hub, Location, PortId, Sender, Slot, StoredState, TabInfo,
    TabStatus,
};
use inkgate_protocol::automation::ToAutomation;
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::client::{FromHost, ToClient, ToHost};
use inkgate_protocol::fence::PageAccess;
use inkgate_protocol::page::{FromPage, ToPage};
use inkgate_protocol::popup::Overview;
use inkgate_protocol::{CallId, Frame};
use inkgate_render::{Fonts, Placeholders};
use inkgate_session::{Progress, Session};
use inkgate_store::{Job, JobResult, MemoryDatabase};
use serde_json::Value;
use smol_str::{SmolStr, format_smolstr};

use crate::host::Host;

pub(crate) const OWN: &str = "extension://inkgate";

thread_local! {
    pub(crate) static FONTS: Rc<Fonts> = Rc::new(Fonts::bundled(Placeholders).unwrap());
}

pub(crate) fn unique_id() -> SmolStr {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    format_smolstr!("id-{:08}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub(crate) struct System {
    hub: Hub,
    now: Time,
    last_number: u32,
    pub(crate) database: MemoryDatabase,
    pub(crate) kept: StoredState,
    /// The most text that the disk takes in one write. With 0 it takes no write of any kind.
    pub(crate) room: usize,
    /// The most text that the disk holds.
    pub(crate) capacity: usize,
    /// The projects that the store has deleted.
    pub(crate) deleted: Vec<ProjectId>,
    /// What the browser itself has to tell the hub.
    pub(crate) events: VecDeque<Event>,
    jobs: VecDeque<Effect>,
    pub(crate) tabs: BTreeMap<TabId, Tab>,
    pub(crate) overview: Option<Overview>,
    /// The page's script that was last told what to show, and that.
    pub(crate) page_access: (PortId, PageAccess),
    pub(crate) replies: BTreeMap<CallId, Value>,
    pub(crate) has_client: bool,
    /// The copies, if the next host that starts keeps any.
    pub(crate) copies: Option<crate::copies::Host>,
    pub(crate) host: Host,
    /// Whether documents go without a last word, as in a crash.
    pub(crate) loses_last_saves: bool,
}

pub(crate) struct Tab {
    pub(crate) location: Location,
    pub(crate) is_private: bool,
    /// It runs nothing, and the hub is not told.
    pub(crate) is_frozen: bool,
    document: u32,
    pub(crate) page_port: Option<PortId>,
    pub(crate) board: Option<Board>,
}

pub(crate) struct Board {
    pub(crate) session: Session,
    pub(crate) ticket: Option<String>,
    pub(crate) port: PortId,
    /// `None` says that the port has closed.
    incoming: VecDeque<Option<String>>,
    pub(crate) outgoing: VecDeque<Event>,
    pub(crate) answer: Option<Result<String, String>>,
}

/// Something that can happen next.
#[derive(Clone, Copy)]
enum Move {
    Event,
    Job,
    Host,
    ToBoard(TabId),
    FromBoard(TabId),
}

pub(crate) fn location(address: &str) -> Location {
    let (origin, route) = address.split_at(address.match_indices('/').nth(2).unwrap().0);
    Location { origin: Origin(origin.into()), route: route.to_owned() }
}

fn start_hub(kept: &StoredState, now: Time) -> Hub {
    let (name, version, own_origin) = (String::new(), String::new(), Origin(OWN.into()));
    Hub::new(
        Browser { name, version, own_origin, parse_url: |_| None, random_id: Box::new(unique_id) },
        kept,
        now,
    )
}

impl Board {
    /// Lets the session work, and posts what it has to say.
    pub(crate) fn run(&mut self) {
        while self.session.step() != Progress::Idle {}
        let frames = self.session.take_outbox();
        self.post(frames);
    }

    fn post(&mut self, frames: Vec<Frame<inkgate_protocol::board::FromBoard>>) {
        let carried = frames.into_iter().map(|frame| Frame::decode(frame.encode()).unwrap());
        self.outgoing.extend(carried.map(|frame| Event::Board(self.port, frame)));
    }
}

impl System {
    pub(crate) fn new() -> Self {
        let (kept, now) = (StoredState::default(), Time(1_000_000));
        let (last_number, database, events, jobs, tabs, overview, replies, has_client) =
            Default::default();
        let (hub, room) = (start_hub(&kept, now), usize::MAX);
        Self {
            hub,
            now,
            last_number,
            database,
            kept,
            room,
            capacity: usize::MAX,
            deleted: Vec::new(),
            events,
            jobs,
            tabs,
            overview,
            page_access: Default::default(),
            replies,
            has_client,
            copies: None,
            host: Host::default(),
            loses_last_saves: false,
        }
    }

    pub(crate) fn number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }

    pub(crate) fn tab(&mut self, id: TabId) -> &mut Tab {
        self.tabs.get_mut(&id).unwrap()
    }

    pub(crate) fn board(&mut self, id: TabId) -> &mut Board {
        self.tab(id).board.as_mut().unwrap()
    }

    /// Makes one of the things happen that can, and says whether any could.
    pub(crate) fn step(&mut self, choice: usize) -> bool {
        let mut moves = Vec::from_iter((!self.events.is_empty()).then_some(Move::Event));
        for (id, tab) in &self.tabs {
            let Some(board) = &tab.board else { continue };
            // A port's messages come after the news that it has opened.
            let is_heard = self.events.is_empty() && !board.outgoing.is_empty();
            moves.extend(is_heard.then_some(Move::FromBoard(*id)));
            let hears = !tab.is_frozen && !board.incoming.is_empty();
            moves.extend(hears.then_some(Move::ToBoard(*id)));
        }
        moves.extend((!self.jobs.is_empty()).then_some(Move::Job));
        moves.extend(self.host.has_work().then_some(Move::Host));
        let event = match moves.get(choice % moves.len().max(1)) {
            None => return false,
            Some(Move::Event) => self.events.pop_front(),
            Some(Move::Job) => self.run_job(),
            Some(Move::Host) => self.host.step(),
            Some(&Move::FromBoard(tab)) => self.board(tab).outgoing.pop_front(),
            Some(&Move::ToBoard(tab)) => {
                self.deliver(tab);
                None
            }
        };
        event.into_iter().for_each(|event| self.tell_hub(event));
        true
    }

    /// Lets all happen that can.
    pub(crate) fn run(&mut self) {
        assert!((0..100_000).any(|_| !self.step(0)), "the system never comes to rest");
    }

    /// Lets time pass, in which each board has a quiet moment.
    pub(crate) fn wait(&mut self, seconds: u64) {
        self.run();
        self.now = self.now + Duration::from_secs(seconds);
        self.events.push_back(Event::Tick);
        for tab in self.tabs.values_mut().filter(|tab| !tab.is_frozen) {
            if let Some(board) = &mut tab.board {
                board.session.idle();
                board.run();
            }
        }
        self.run();
    }

    /// Lets time pass, with all that is under way left where it is.
    pub(crate) fn pass_time(&mut self, milliseconds: u64) {
        self.now = self.now + Duration::from_millis(milliseconds);
        self.events.push_back(Event::Tick);
    }

    fn tell_hub(&mut self, event: Event) {
        for effect in self.hub.handle(event, self.now) {
            self.perform(effect);
        }
    }

    fn run_job(&mut self) -> Option<Event> {
        Some(match self.jobs.pop_front()? {
            Effect::Store(id, job) => {
                let size = if let Job::Save(save) = &job { save.text.len() } else { 0 };
                let has_space = size == 0 || self.used() + size <= self.capacity;
                let fits = !job.writes() || (size < self.room && has_space);
                if let (Job::Delete(project), true) = (&job, fits) {
                    self.deleted.push(project.clone());
                }
                Event::Done(id, if fits { self.database.run(job) } else { Err(FULL.into()) })
            }
            Effect::Keep(id, slot, json) => {
                *match slot {
                    Slot::Session => &mut self.kept.session,
                    Slot::Memory => &mut self.kept.memory,
                    Slot::BoardTabs => &mut self.kept.board_tabs,
                    Slot::Notes => &mut self.kept.notes,
                    Slot::Replies => &mut self.kept.replies,
                    Slot::Copies => &mut self.kept.copies,
                } = Some(json);
                Event::Done(id, Ok(JobResult::Nothing))
            }
            _ => return None,
        })
    }

    pub(crate) fn used(&self) -> usize {
        self.database.saves.values().flat_map(|saves| saves.values()).map(String::len).sum()
    }

    fn deliver(&mut self, tab: TabId) {
        let board = self.board(tab);
        let Some(text) = board.incoming.pop_front().unwrap() else {
            return self.connect_board(tab);
        };
        match Frame::decode(text).unwrap() {
            Frame { message: ToBoard::Answer { error, .. }, body } => {
                board.answer = Some(error.map_or(Ok(body), Err));
            }
            frame => board.session.receive(frame),
        }
        board.run();
    }

    /// Stops the background. The first `committed` of its jobs still land, and nobody hears of it.
    pub(crate) fn restart(&mut self, committed: usize) {
        // The hub's own state is written at once, and does not wait behind a project's.
        let (kept, jobs): (Vec<_>, Vec<_>) =
            self.jobs.drain(..).partition(|job| matches!(job, Effect::Keep(..)));
        self.jobs.extend(kept.into_iter().chain(jobs.into_iter().take(committed)));
        while self.run_job().is_some() {}
        self.host.exit();
        self.now = self.now + Duration::from_millis(1);
        (self.hub, self.events) = (start_hub(&self.kept, self.now), [Event::Tick].into());
        for id in self.tabs.keys().copied().collect::<Vec<_>>() {
            if self.tab(id).page_port.is_some() {
                self.connect_page(id);
            }
            if let Some(board) = &mut self.tab(id).board {
                board.outgoing.clear();
                board.port = PortId(0);
                board.incoming.retain(Option::is_some);
                board.incoming.push_back(None);
            }
        }
    }

    /// Reloads the extension, and returns the session that is left in a tab's frame.
    pub(crate) fn reload_extension(&mut self, id: TabId, committed: usize) -> Session {
        let mut session = self.tab(id).board.take().unwrap().session;
        session.stop();
        self.tab(id).page_port = None;
        self.jobs.retain(|job| !matches!(job, Effect::Keep(..)));
        (self.kept.session, self.kept.notes) = (None, None);
        self.restart(committed);
        session
    }

    pub(crate) fn add_tab(&mut self, address: &str, is_private: bool) -> TabId {
        let (id, document) = (TabId(self.number().cast_signed()), self.number());
        let (location, is_frozen, page_port, board) = (location(address), false, None, None);
        self.tabs.insert(id, Tab { location, is_private, is_frozen, document, page_port, board });
        id
    }

    /// The board's document goes, and says its last words.
    pub(crate) fn unload_board(&mut self, id: TabId) {
        if let Some(mut board) = self.tab(id).board.take() {
            if !self.loses_last_saves {
                board.post(board.session.last_saves());
            }
            self.events.extend(board.outgoing);
            self.events.push_back(Event::Closed(board.port));
        }
    }

    /// Loads the page again, whatever its board would say.
    pub(crate) fn reload(&mut self, id: TabId) {
        self.unload_board(id);
        let document = self.number();
        let tab = self.tab(id);
        (tab.document, tab.is_frozen) = (document, false);
        let port = tab.page_port.take();
        self.events.extend(port.map(Event::Closed));
        self.connect_page(id);
    }

    /// Loads the board's frame again in the same page, as Firefox does when it moves.
    pub(crate) fn reload_frame(&mut self, id: TabId) {
        let ticket = self.board(id).ticket.clone();
        self.unload_board(id);
        self.start_board(id, ticket);
    }

    fn info(&self, id: TabId) -> TabInfo {
        let Tab { location, is_private, .. } = &self.tabs[&id];
        let (location, title) = (Some(location.clone()), Some("A page".to_owned()));
        TabInfo { id, location, title, private: *is_private, status: TabStatus::Loaded }
    }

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

    pub(crate) fn connect_page(&mut self, id: TabId) {
        let location = self.tab(id).location.clone();
        self.tab(id).page_port = Some(self.connect("page", Some((id, FrameId::TOP)), location));
        self.announce_route(id);
    }

    pub(crate) fn announce_route(&mut self, id: TabId) {
        let tab = self.tab(id);
        let hello = FromPage::Hello { route: tab.location.route.clone(), title: "A page".into() };
        let event = tab.page_port.map(|port| Event::Page(port, hello.into()));
        self.events.extend(event);
    }

    fn start_board(&mut self, id: TabId, ticket: Option<String>) {
        let session = Session::new(ticket.clone(), FONTS.with(Rc::clone), unique_id);
        let (port, incoming, outgoing, answer) = Default::default();
        self.tab(id).board = Some(Board { session, ticket, port, incoming, outgoing, answer });
        self.connect_board(id);
    }

    fn connect_board(&mut self, id: TabId) {
        let (frame, location) = match self.board(id).ticket {
            Some(_) => (FrameId(9), location(&format!("{OWN}/frame.html"))),
            None => (FrameId::TOP, self.tab(id).location.clone()),
        };
        let port = self.connect("board", Some((id, frame)), location);
        let board = self.board(id);
        // What it said while there was no port is lost.
        (board.port, board.outgoing) = (port, VecDeque::new());
        board.session.connected();
        board.run();
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Board(port, frame) => {
                let mut boards = self.tabs.values_mut().filter_map(|tab| tab.board.as_mut());
                if let Some(board) = boards.find(|board| board.port == port) {
                    board.incoming.push_back(Some(frame.encode()));
                }
            }
            Effect::Page(port, frame) => self.page_hears(port, frame.message),
            Effect::InjectAutomation(id) => {
                let location = self.tab(id).location.clone();
                self.connect("automation", Some((id, FrameId::TOP)), location);
            }
            Effect::Automation(port, Frame { message: ToAutomation::Show(access), .. }) => {
                self.page_access = (port, access);
            }
            Effect::Popup(_, overview) => self.overview = Some(*overview),
            Effect::Host(Frame { message: ToHost::Client(_, ToClient::Reply { call }), body }) => {
                self.replies.insert(call, serde_json::from_str(&body).unwrap());
            }
            Effect::Host(Frame { message: ToHost::Copies(message), body }) => {
                let answer = self.copies.as_mut().unwrap().answer(message, &body);
                self.events.push_back(Event::Host(answer));
            }
            Effect::Host(Frame { message: ToHost::File(project, message), body }) => {
                self.host.incoming.push_back((project, Frame { message, body }));
            }
            Effect::ConnectHost if self.host.is_missing => {
                self.events.push_back(Event::HostClosed(None));
            }
            Effect::ConnectHost => {
                let (version, keeps_copies) = ("1".into(), self.copies.is_some());
                self.events
                    .push_back(Event::Host(FromHost::Ready { version, keeps_copies }.into()));
                self.events.extend(self.has_client.then(crate::person::client_hello));
            }
            Effect::OpenTab(address) if address.contains("#/file-") => {
                let tab = self.add_tab(&address, self.host.opens_private_tabs);
                self.connect_page(tab);
            }
            Effect::ReopenTab(address) if address.contains("#/file-") => {
                let tab = self.add_tab(&address, false);
                self.connect_page(tab);
            }
            Effect::Store(..) | Effect::Keep(..) => self.jobs.push_back(effect),
            Effect::DescribeTab(id) if self.tabs.contains_key(&id) => {
                self.events.push_back(Event::TabDescribed(self.info(id)));
            }
            Effect::FindFrontTab => {
                let last = self.tabs.keys().next_back();
                self.events.push_back(Event::FrontTab(last.map(|id| self.info(*id))));
            }
            Effect::CheckSite(origin) => self.events.push_back(Event::SiteChecked(origin, true)),
            Effect::InjectBoard(id) if self.tab(id).page_port.is_none() => self.connect_page(id),
            _ => {}
        }
    }

    fn page_hears(&mut self, port: PortId, message: ToPage) {
        let Some((&id, tab)) = self.tabs.iter().find(|(_, tab)| tab.page_port == Some(port)) else {
            return;
        };
        match message {
            ToPage::Board { ticket, .. }
                if tab.board.as_ref().is_none_or(|board| board.ticket != ticket) =>
            {
                self.unload_board(id);
                self.start_board(id, ticket);
            }
            ToPage::NoBoard => self.unload_board(id),
            _ => {}
        }
    }
}

pub(crate) const FULL: &str = "the disk is full";
