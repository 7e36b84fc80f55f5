//! The read-only boards of `inkgate view`.

use inkgate_access::TabId;
use inkgate_protocol::Frame;
use inkgate_protocol::board::{SourcePart, ToBoard};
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
    /// Which part of the file the text began as, and the text with all that was appended. The
    /// process keeps it short, and sends it again when it reconnects.
    #[serde(skip)]
    text: Option<(SourcePart, String)>,
    #[serde(skip)]
    link: Option<LinkId>,
}

/// How far a board has come with the file that it follows.
#[derive(Default)]
pub(crate) struct SourceProgress {
    /// How many bytes of the present text it has been sent.
    sent: Option<usize>,
    /// Whether it is still at work on the last text. What comes meanwhile is sent as one, so a
    /// slow board skips ahead, and no call waits behind a queue of updates.
    is_busy: bool,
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
    pub(crate) fn view(
        &mut self,
        link: LinkId,
        secret: String,
        name: String,
        part: SourcePart,
        text: String,
    ) {
        let known = self.views.0.extract_if(.., |view| view.secret == secret).next();
        let (address, earlier) = match known {
            Some(view) => (view.address, view.text),
            None => (self.open_new_board_tab(), None),
        };
        let text = match part {
            SourcePart::Appended => earlier.map(|(part, earlier)| (part, earlier + &text)),
            SourcePart::Whole | SourcePart::End => Some((part, text)),
        };
        let tab =
            self.tabs.ids().find(|id| self.tabs.board(*id).is_some_and(|it| it.address == address));
        self.views.0.push(View { secret, address, name, text, link: Some(link) });
        let Some(tab) = tab else { return };
        if let Some(link) = self.tabs.link_mut(tab).filter(|_| part != SourcePart::Appended) {
            link.source.sent = None;
        }
        self.send_source(tab);
    }

    pub(super) fn source_shown(&mut self, tab: TabId) {
        if let Some(link) = self.tabs.link_mut(tab) {
            link.source.is_busy = false;
        }
        self.send_source(tab);
    }

    /// Sends a board what it lacks of its file's text, if it follows one and is ready for it.
    pub(super) fn send_source(&mut self, tab: TabId) {
        let board = self.tabs.board(tab).filter(|board| board.is_source());
        let ready = board.filter(|board| board.ready_port().is_some());
        let Some(View { name, text: Some((first_part, text)), .. }) =
            ready.and_then(|board| self.views.at(&board.address))
        else {
            return;
        };
        let Some(progress) = self.tabs.link_mut(tab).map(|link| &mut link.source) else { return };
        if progress.is_busy || progress.sent == Some(text.len()) {
            return;
        }
        let (part, body) = match progress.sent.and_then(|sent| text.get(sent..)) {
            Some(rest) => (SourcePart::Appended, rest.to_owned()),
            None => (*first_part, text.clone()),
        };
        *progress = SourceProgress { sent: Some(text.len()), is_busy: true };
        let message = ToBoard::Source { name: name.clone(), part };
        self.tell_board(tab, Frame { message, body });
    }
}
