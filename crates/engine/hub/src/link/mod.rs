//! Connections, and who is at the other end of each. That is decided here, from what the browser
//! vouches for, and never from a message.

mod host;
mod sidebar;

use inkgate_access::TabId;
use inkgate_protocol::{automation, board, page, popup};

pub(crate) use self::host::Host;
pub(crate) use self::sidebar::Sidebar;
use crate::consent::Popup;
use crate::{Effect, FrameId, Hub, PortId, Sender};

pub(crate) const BOARD_PAGE: &str = "/board.html";
const FRAME_PAGE: &str = "/frame.html";
const POPUP_PAGE: &str = "/popup.html";

/// The other end of a port.
pub(crate) enum Peer {
    /// A board. It counts for nothing until its hello is accepted.
    Board(Embedding),
    /// A content script.
    Page(TabId, FrameId),
    /// The script that reads and uses a page.
    Automation(TabId),
    Popup(Box<Popup>),
    Sidebar(Sidebar),
}

/// Which of the extension's documents a board or a popup runs in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Embedding {
    /// A frame in a web page. Any page can embed one, so it counts only with the tab's ticket.
    Framed(TabId),
    /// `board.html`, which no page can open or embed.
    OwnTab(TabId),
    /// `popup.html`, likewise.
    Toolbar,
}

impl Embedding {
    pub(crate) fn tab(self) -> Option<TabId> {
        match self {
            Self::Framed(tab) | Self::OwnTab(tab) => Some(tab),
            Self::Toolbar => None,
        }
    }
}

impl Peer {
    /// The tab that it is in, or about.
    pub(crate) fn tab(&self) -> Option<TabId> {
        match self {
            Self::Board(embedding) => embedding.tab(),
            Self::Page(tab, _) | Self::Automation(tab) => Some(*tab),
            Self::Popup(popup) => popup.about,
            Self::Sidebar(_) => None,
        }
    }
}

impl Hub {
    pub(crate) fn connected(&mut self, port: PortId, name: &str, sender: Sender) {
        let is_own = sender.location.origin == *self.session.tabs.own_origin();
        let embedding = embedding_of(&sender).filter(|_| is_own);
        let in_own_tab = matches!(embedding, Some(Embedding::OwnTab(_)));
        let is_automation = name == automation::PORT && !is_own && sender.frame == FrameId::TOP;
        let is_content_script = is_automation || (name == page::PORT && (in_own_tab || !is_own));
        if let Some(info) = sender.tab.as_ref().filter(|_| in_own_tab || is_content_script) {
            self.session.tabs.track(info, &mut self.ids);
            if sender.frame == FrameId::TOP {
                self.enter_document(info.id, sender.location.clone(), sender.document);
            }
            if in_own_tab {
                self.boards().open_board(info.id);
            }
        }
        let peer = match (name, embedding, sender.tab) {
            (board::PORT, Some(embedding), _) => Peer::Board(embedding),
            (popup::PORT, Some(embedding), _) => Peer::Popup(Popup::new(embedding).into()),
            (_, _, Some(info)) if is_automation => {
                self.script_connected(info.id, port);
                Peer::Automation(info.id)
            }
            (_, _, Some(info)) if is_content_script => {
                self.add_frame(info.id, sender.frame, port, sender.location.origin);
                Peer::Page(info.id, sender.frame)
            }
            _ => return self.outbox.push(Effect::Close(port)),
        };
        self.peers.insert(port, peer);
    }

    pub(crate) fn refuse(&mut self, port: PortId) {
        self.outbox.push(Effect::Close(port));
        self.closed(port);
    }

    pub(crate) fn closed(&mut self, port: PortId) {
        self.gate().drop_calls_from(port);
        match self.peers.remove(&port) {
            Some(Peer::Board(embedding)) => self.boards().board_closed(port, embedding),
            Some(Peer::Page(tab, frame)) => self.remove_frame(tab, frame, port),
            Some(Peer::Automation(tab)) => self.script_closed(tab, port),
            Some(Peer::Sidebar(sidebar)) => self.sidebar_closed(&sidebar),
            Some(Peer::Popup(_)) | None => {}
        }
    }
}

fn embedding_of(sender: &Sender) -> Option<Embedding> {
    let tab = sender.tab.as_ref().map(|info| info.id);
    match (sender.location.path(), sender.frame) {
        (BOARD_PAGE, FrameId::TOP) => tab.map(Embedding::OwnTab),
        (POPUP_PAGE, FrameId::TOP) => Some(Embedding::Toolbar),
        (FRAME_PAGE, frame) if frame != FrameId::TOP => tab.map(Embedding::Framed),
        _ => None,
    }
}
