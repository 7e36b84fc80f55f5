//! The read-only boards of `inkgate view`.

use inkgate_access::TabId;
use inkgate_protocol::Frame;
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::client::{LinkId, ToClient};
use serde::{Deserialize, Serialize};

use crate::Hub;

/// A file that a board follows. It lasts as long as the board, which keeps the last text after
/// the process has exited.
#[derive(Serialize, Deserialize)]
pub(crate) struct View {
    secret: String,
    /// The address of its board.
    address: String,
    pub(super) name: String,
    /// The process sends it again when it reconnects.
    #[serde(skip)]
    text: Option<String>,
    #[serde(skip)]
    pub(crate) link: Option<LinkId>,
}

impl Hub {
    pub(super) fn view_at(&self, address: &str) -> Option<&View> {
        self.session.views.iter().find(|view| view.address == address)
    }

    pub(crate) fn view(&mut self, link: LinkId, secret: String, name: String, text: String) {
        let known = self.session.views.extract_if(.., |view| view.secret == secret).next();
        let address = known.map_or_else(|| self.open_new_board_tab(), |view| view.address);
        let mut tabs = self.session.tabs.iter();
        let tab = tabs.find(|(_, tab)| tab.board.as_ref().is_some_and(|it| it.address == address));
        let tab = tab.map(|(id, _)| *id);
        self.session.views.push(View { secret, address, name, text: Some(text), link: Some(link) });
        if let Some(tab) = tab {
            self.send_source(tab);
        }
    }

    /// Sends a board its file's text, if it follows one and is ready for it.
    pub(super) fn send_source(&mut self, tab: TabId) {
        let board = self.board(tab).filter(|board| board.is_source());
        let ready = board.filter(|board| board.ready_port().is_some());
        if let Some(view) = ready.and_then(|board| self.view_at(&board.address))
            && let Some(body) = view.text.clone()
        {
            let message = ToBoard::Source { name: view.name.clone() };
            self.tell_board(tab, Frame { message, body });
        }
    }

    /// Ends the view at `address`, if there is one, and lets its process exit.
    pub(super) fn end_view(&mut self, address: &str) {
        let ended = self.session.views.extract_if(.., |view| view.address == address).next();
        if let Some(link) = ended.and_then(|view| view.link) {
            self.tell_local(link, ToClient::ViewClosed, String::new());
        }
    }

    pub(crate) fn view_process_exited(&mut self, link: LinkId) {
        for view in &mut self.session.views {
            view.link.take_if(|own| *own == link);
        }
    }
}
