//! Web pages: the link to each frame's content script, and the tools that a site shares.

mod calls;
mod listing;
mod navigation;
mod policy;
mod schema;
mod sharing;
mod tool;

use inkgate_access::{ClientId, Origin, TabId, Time, one_line};
use inkgate_protocol::Frame;
use inkgate_protocol::page::{FromPage, PolicyFacts, ToPage};

pub(crate) use self::calls::Run;
pub(crate) use self::listing::ListedNames;
pub(crate) use self::navigation::Navigation;
pub(crate) use self::sharing::WantedSite;
pub(crate) use self::tool::digest;
use self::tool::{Offered, PageTool};
use crate::board::Boards;
use crate::calls::ReplyTo;
use crate::link::Peer;
use crate::{Effect, FrameId, Hub, Location, PortId};

/// More names than Inkgate has can only be a page's invention.
const MOST_OWN_NAMES: usize = 64;
const LONGEST_OWN_NAME: usize = 64;

/// A frame whose content script is connected.
pub(crate) struct PageFrame {
    pub(crate) port: PortId,
    origin: Origin,
    greeted: bool,
    has_forms: bool,
    tools: Vec<PageTool>,
    /// Set while the page says that more tools are on their way.
    ready_by: Option<Time>,
    policy: Option<Box<PolicyFacts>>,
    /// What its permissions policy says of tools, once that is known.
    allows_tools: Option<bool>,
    /// The WebMCP names that are Inkgate's own.
    pub(crate) registered: Vec<String>,
    /// The names that the page already had.
    pub(crate) taken: Vec<String>,
}

impl Boards<'_> {
    pub(crate) fn tell_top_frame(&mut self, tab: TabId, message: ToPage) {
        let top = self.tabs.get(tab).and_then(|tab| tab.frames.get(&FrameId::TOP));
        if let Some(port) = top.map(|frame| frame.port) {
            self.outbox.push(Effect::Page(port, message.into()));
        }
    }
}

impl Hub {
    pub(crate) fn add_frame(&mut self, tab: TabId, id: FrameId, port: PortId, origin: Origin) {
        let frame = PageFrame {
            port,
            origin,
            greeted: false,
            has_forms: false,
            tools: Vec::new(),
            ready_by: None,
            policy: None,
            allows_tools: None,
            registered: Vec::new(),
            taken: Vec::new(),
        };
        if let Some(replaced) =
            self.session.tabs.get_mut(tab).and_then(|tab| tab.frames.insert(id, frame))
        {
            self.refuse(replaced.port);
        }
    }

    pub(crate) fn remove_frame(&mut self, id: TabId, frame: FrameId, port: PortId) {
        let now = self.now;
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        if tab.frames.get(&frame).is_some_and(|frame| frame.port == port) {
            tab.frames.remove(&frame);
            if frame != FrameId::TOP {
                return;
            }
            tab.await_tools(now);
            // The board's scripts go into the next document only once it is known to be this site's.
            if tab.board.is_some() {
                self.outbox.push(Effect::DescribeTab(id));
            }
        }
    }

    pub(crate) fn hear_page(&mut self, port: PortId, Frame { message, body }: Frame<FromPage>) {
        let Some(&Peer::Page(tab, id)) = self.peers.get(&port) else { return };
        let now = self.now;
        let Some(frame) = self.session.tabs.get_mut(tab).and_then(|tab| tab.frames.get_mut(&id))
        else {
            return;
        };
        match message {
            FromPage::Hello { route, title } => {
                let is_first = !std::mem::replace(&mut frame.greeted, true);
                if id == FrameId::TOP {
                    let location = Location { origin: frame.origin.clone(), route };
                    self.top_frame_moved(tab, location, &title);
                }
                if is_first {
                    self.greet_frame(tab, id);
                }
            }
            FromPage::Call { call, tool } if id == FrameId::TOP => {
                let client = ClientId::page(&frame.origin);
                self.call(&client, None, ReplyTo::Page(port, call), &tool, body);
            }
            // A frame inside the page is not "This page": it may be anyone's.
            FromPage::Call { .. } => {}
            FromPage::Registered { tools, taken } => {
                (frame.registered, frame.taken) = (bounded(&tools), bounded(&taken));
            }
            FromPage::Tools { pending } => {
                frame.set_tools(&body, pending, now);
                self.gate().retry_parked_calls();
            }
            FromPage::Policy(facts) => {
                frame.policy = Some(facts);
                if let Some(tab) = self.session.tabs.get_mut(tab) {
                    policy::apply(tab, &mut self.outbox);
                }
                self.gate().retry_parked_calls();
            }
            FromPage::Forms => {
                let origin = frame.origin.clone();
                if !std::mem::replace(&mut frame.has_forms, true)
                    && self.grants().shares(tab, &origin)
                {
                    self.outbox.push(Effect::InjectForms(tab, id));
                }
            }
            FromPage::Ran { call, outcome } => {
                self.gate().page_tool_ran(port, call, outcome, &body);
            }
            FromPage::Destination { route } => {
                self.gate().destination_reported(tab, id, route.as_deref(), &body);
            }
        }
    }

    fn top_frame_moved(&mut self, id: TabId, location: Location, title: &str) {
        if let Some(tab) = self.session.tabs.get_mut(id) {
            tab.set_title(title);
        }
        self.move_tab(id, Some(location));
    }

    fn greet_frame(&mut self, tab: TabId, id: FrameId) {
        self.announce_sharing(tab, id);
        self.gate().ask_for_destination(tab, id);
        if id != FrameId::TOP {
            return;
        }
        if self.session.tabs.board(tab).is_none() {
            return self.boards().tell_top_frame(tab, ToPage::NoBoard);
        }
        // On a shared site the relay comes by itself, without the board's scripts.
        if self.session.tabs.site(tab).is_some() {
            self.outbox.push(Effect::InjectBoard(tab));
        }
        self.boards().announce_board(tab);
    }
}

fn bounded(names: &[String]) -> Vec<String> {
    names.iter().take(MOST_OWN_NAMES).map(|name| one_line(name, LONGEST_OWN_NAME)).collect()
}
