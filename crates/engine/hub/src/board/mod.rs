//! Boards: putting one on a tab, and taking it off.

mod file_views;
mod files;
mod jobs;
mod link;
mod live_views;
mod page_match;
mod projects;
mod questions;
mod saves;
mod switching;
mod writers;

use std::sync::LazyLock;

use inkgate_access::{Access, ClientId, Memory, ProjectId, TabId, Time};
use inkgate_catalogue::{Audience, Tool, definitions};
use inkgate_protocol::board::{ProjectKind, Storage, ToBoard, ticket};
use inkgate_protocol::page::{StartMode, ToPage};
use inkgate_protocol::{CallId, ToolDefinition};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub(crate) use self::file_views::FileViews;
pub(crate) use self::files::OpenFiles;
pub(crate) use self::link::BoardLink;
pub(crate) use self::questions::{Asker, hide_own_addresses};
pub(crate) use self::saves::PendingSave;
pub(crate) use self::writers::Writers;
use crate::calls::Calls;
use crate::consent::Requests;
use crate::copies::Copier;
use crate::ids::Ids;
use crate::link::BOARD_PAGE;
use crate::notes::Mailbox;
use crate::outbox::Outbox;
use crate::store::Store;
use crate::tab::Tabs;
use crate::{Effect, FrameId, Hub, PortId, TabInfo};

/// Deriving the schemas would otherwise hold up each board that opens, reloads or reconnects.
static PAGE_TOOLS: LazyLock<Vec<ToolDefinition>> = LazyLock::new(|| definitions(Audience::Page));

/// A tab's board. It stays while the page reloads and while the background restarts.
#[derive(Serialize, Deserialize)]
pub(crate) struct TabBoard {
    /// What its frame must show. Each document gets a new one.
    ticket: SmolStr,
    /// The project that it edits. `None` until one is found, and while it is a live view.
    pub(crate) project: Option<ProjectId>,
    /// The project that it is a live view of.
    pub(crate) viewed: Option<ProjectId>,
    /// The load by which it got either. A board that shows another may be out of date.
    load: Option<CallId>,
    /// The address that the project belongs to, which the tab may have left.
    pub(crate) address: String,
    /// Whether the project becomes that address's at its first save, in place of any other.
    claims_address: bool,
    /// The project's kind as the board last told it, and what it starts as if it was never saved.
    pub(crate) kind: ProjectKind,
    pub(crate) storage: Storage,
    /// How its next frame first shows.
    start_mode: StartMode,
    /// The client whose request made the project.
    pub(crate) opened_for: Option<ClientId>,
    #[serde(skip)]
    pub(crate) link: Option<BoardLink>,
}

/// The boards, their projects and their saves, with all that those may touch.
pub(crate) struct Boards<'a> {
    pub(crate) tabs: &'a mut Tabs,
    pub(crate) writers: &'a mut Writers,
    pub(crate) views: &'a mut FileViews,
    pub(crate) files: &'a mut OpenFiles,
    pub(crate) store: &'a mut Store,
    /// It hears of deletions, and takes the questions for the host.
    pub(crate) copier: &'a mut Copier,
    /// A project that closes ends its grants.
    pub(crate) access: &'a mut Access,
    /// It knows projects by name.
    pub(crate) memory: &'a mut Memory,
    /// It holds replies for projects.
    pub(crate) mailbox: &'a mut Mailbox,
    /// A board may open for a request, or close under one.
    pub(crate) requests: &'a mut Requests,
    /// A call's edit is checked before it is stored.
    pub(crate) calls: &'a mut Calls,
    pub(crate) ids: &'a mut Ids,
    pub(crate) outbox: &'a mut Outbox,
    pub(crate) now: Time,
}

impl TabBoard {
    pub(crate) fn ticket(&self) -> &str {
        &self.ticket
    }

    pub(crate) fn await_new_frame(&mut self, ticket: SmolStr) {
        self.ticket = ticket;
        self.link = None;
    }

    /// Whether its project was found for this address, and the page has said nothing new since.
    fn is_at(&self, address: &str) -> bool {
        let query = self.link.as_ref().and_then(|link| link.page_query.as_ref());
        self.address == address && !query.is_some_and(|it| it.is_answer_new)
    }

    /// Whether it follows a file, and so cannot be edited.
    pub(crate) fn is_source(&self) -> bool {
        self.storage == Storage::Source
    }

    /// Whether its project is in the database.
    pub(crate) fn is_stored(&self) -> bool {
        self.project.is_some() && self.storage == Storage::Stored
    }

    /// The port of a board that can take calls.
    pub(crate) fn ready_port(&self) -> Option<PortId> {
        self.link
            .as_ref()
            .filter(|link| link.loaded && self.project.is_some())
            .map(|link| link.port)
    }

    /// Whether it shows a project that it cannot edit, since another tab did when it was opened.
    pub(crate) fn is_live_view(&self) -> bool {
        self.viewed.is_some()
    }

    /// The project that it edits or views.
    pub(crate) fn shown(&self) -> Option<&ProjectId> {
        self.project.as_ref().or(self.viewed.as_ref())
    }

    /// The project's name, as the board last told it.
    pub(crate) fn name(&self) -> Option<&str> {
        self.link.as_ref()?.name.as_deref()
    }

    pub(crate) fn take_over_due(&self) -> Option<Time> {
        self.link.as_ref()?.take_over_due
    }
}

impl Boards<'_> {
    pub(crate) fn new_ticket(&mut self, tab: TabId) -> SmolStr {
        ticket(tab, &self.ids.random_id())
    }

    /// Gives a tab a board, unless it has one.
    pub(crate) fn open_board(&mut self, id: TabId) {
        let Some(tab) = self.tabs.get(id).filter(|tab| tab.board.is_none()) else { return };
        let Some(address) = tab.location.as_ref().map(|location| location.address()) else {
            return;
        };
        self.move_file_out_of_private_tab(id, &address);
        let storage = self.storage_at(id, &address);
        let (opened_for, kind) = self.requests.claim(&address, id).unzip();
        let (ticket, kind) = (self.new_ticket(id), kind.unwrap_or_default());
        let (project, viewed, load, start_mode, link) = Default::default();
        let board = TabBoard {
            ticket,
            project,
            address,
            claims_address: false,
            viewed,
            load,
            kind,
            storage,
            start_mode,
            opened_for,
            link,
        };
        if let Some(tab) = self.tabs.get_mut(id) {
            tab.board = Some(board);
        }
    }

    /// Puts a board on a web page.
    pub(crate) fn draw_on_page(&mut self, tab: TabId, start_mode: StartMode) {
        if self.tabs.site(tab).is_some() {
            self.open_board(tab);
            self.set_start_mode(tab, start_mode);
            self.outbox.push(Effect::InjectBoard(tab));
            self.announce_board(tab);
        }
    }

    fn set_start_mode(&mut self, tab: TabId, start_mode: StartMode) {
        if let Some(board) = self.tabs.board_mut(tab) {
            board.start_mode = start_mode;
        }
    }

    /// Opens `board.html` on the project that it last showed, or on a new one if that is open.
    pub(crate) fn open_board_tab(&mut self) {
        let usual = format!("{}{BOARD_PAGE}", self.tabs.own_origin());
        if self.tabs.boards().any(|board| board.address == usual) {
            self.open_new_board_tab();
        } else {
            self.outbox.push(Effect::OpenTab(usual));
        }
    }

    /// An address of `board.html` with a route of its own. The route is how the hub knows the tab
    /// when it connects, and how a restored tab finds its project again.
    pub(crate) fn new_board_address(&mut self) -> String {
        let route = self.ids.random_id();
        format!("{}{BOARD_PAGE}#/{route}", self.tabs.own_origin())
    }

    /// Opens a board at such an address, and returns that.
    pub(crate) fn open_new_board_tab(&mut self) -> String {
        let address = self.new_board_address();
        self.outbox.push(Effect::OpenTab(address.clone()));
        address
    }

    /// Injects the board's scripts if the page may have lost them.
    pub(crate) fn bring_board_back(&mut self, id: TabId) {
        let lacks_scripts = self.tabs.get(id).is_some_and(|tab| {
            tab.board.is_some() && !tab.asleep && !tab.frames.contains_key(&FrameId::TOP)
        });
        if lacks_scripts && self.tabs.site(id).is_some() {
            self.outbox.push(Effect::InjectBoard(id));
        }
    }

    /// Tells a tab's top frame about its board.
    pub(crate) fn announce_board(&mut self, tab: TabId) {
        let Some(board) = self.tabs.board(tab) else { return };
        let tools = if board.is_source() {
            definitions(Audience::ReadOnlyPage)
        } else {
            PAGE_TOOLS.clone()
        };
        let methods = tools.iter().filter_map(|tool| {
            Some((Tool::from_name(&tool.name)?.method()?.to_owned(), tool.name.clone()))
        });
        let ticket = self.tabs.site(tab).map(|_| board.ticket.to_string());
        let (start_mode, methods) = (board.start_mode, methods.collect());
        self.tell_top_frame(tab, ToPage::Board { ticket, start_mode, methods, tools });
    }

    pub(crate) fn close_board(&mut self, tab: TabId) {
        self.close_project(tab);
        if self.tabs.get_mut(tab).and_then(|tab| tab.board.take()).is_some() {
            self.tell_top_frame(tab, ToPage::NoBoard);
        }
    }

    /// The person closes a board. One in a tab of its own takes the tab along.
    fn dismiss_board(&mut self, tab: TabId) {
        let is_own_tab = self.tabs.board(tab).is_some() && self.tabs.site(tab).is_none();
        self.requests.withdraw(tab, self.now);
        self.close_board(tab);
        if is_own_tab {
            self.outbox.push(Effect::CloseTab(tab));
        }
    }
}

impl Hub {
    /// Opens a board, or has the open one switch between drawing and browsing.
    pub(crate) fn shortcut(&mut self, info: TabInfo) {
        let tab = info.id;
        self.tab_described(info);
        if self.session.tabs.link_mut(tab).is_some() {
            self.boards().tell_board(tab, ToBoard::Shortcut.into());
        } else {
            self.boards().draw_on_page(tab, StartMode::Quiet);
        }
    }
}
