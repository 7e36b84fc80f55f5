//! The read-only boards of `inkgate view`.

use inkgate_access::TabId;
use inkgate_protocol::Frame;
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::client::{LinkId, ToClient};
use serde::{Deserialize, Serialize};

use super::Boards;
use crate::outbox::Outbox;

/// A file that a board follows. It lasts as long as the board, which keeps the last text after
/// the process has exited.
#[derive(Serialize, Deserialize)]
pub(super) struct View {
    secret: String,
    /// The address of its board.
    address: String,
    pub(super) name: String,
    /// The process sends it again when it reconnects.
    #[serde(skip)]
    text: Option<String>,
    #[serde(skip)]
    link: Option<LinkId>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FileViews(Vec<View>);

impl FileViews {
    pub(super) fn at(&self, address: &str) -> Option<&View> {
        self.0.iter().find(|view| view.address == address)
    }

    /// Ends the view at `address`, if there is one, and lets its process exit.
    pub(super) fn end(&mut self, address: &str, outbox: &mut Outbox) {
        let ended = self.0.extract_if(.., |view| view.address == address).next();
        if let Some(link) = ended.and_then(|view| view.link) {
            outbox.tell_local(link, ToClient::ViewClosed, String::new());
        }
    }

    /// Notes that the processes on some links can no longer be reached.
    pub(crate) fn unlink(&mut self, is_gone: impl Fn(LinkId) -> bool) {
        for view in &mut self.0 {
            view.link.take_if(|link| is_gone(*link));
        }
    }
}

impl Boards<'_> {
    pub(crate) fn view(&mut self, link: LinkId, secret: String, name: String, text: String) {
        let known = self.views.0.extract_if(.., |view| view.secret == secret).next();
        let address = known.map_or_else(|| self.open_new_board_tab(), |view| view.address);
        let tab =
            self.tabs.ids().find(|id| self.tabs.board(*id).is_some_and(|it| it.address == address));
        self.views.0.push(View { secret, address, name, text: Some(text), link: Some(link) });
        if let Some(tab) = tab {
            self.send_source(tab);
        }
    }

    /// Sends a board its file's text, if it follows one and is ready for it.
    pub(super) fn send_source(&mut self, tab: TabId) {
        let board = self.tabs.board(tab).filter(|board| board.is_source());
        let ready = board.filter(|board| board.ready_port().is_some());
        if let Some(view) = ready.and_then(|board| self.views.at(&board.address))
            && let Some(body) = view.text.clone()
        {
            let message = ToBoard::Source { name: view.name.clone() };
            self.tell_board(tab, Frame { message, body });
        }
    }
}
