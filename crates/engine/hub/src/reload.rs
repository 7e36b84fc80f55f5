//! Reloads of the extension: bringing back the boards that one stopped, and holding back an update
//! that would stop some.

use std::time::Duration;

use inkgate_access::Time;
use inkgate_protocol::page::StartMode;

use crate::link::Peer;
use crate::{Effect, Hub, TabInfo};

/// A browser says that it has started within this time. It says nothing when the extension is enabled.
const START_PATIENCE: Duration = Duration::from_millis(500);

/// What a hub without a session does, unless that is because the browser has started.
pub(crate) struct Recovery {
    pub(crate) due: Time,
    /// The addresses of the boards that had tabs of their own, which the browser has closed.
    board_tabs: Vec<String>,
}

impl Recovery {
    pub(crate) fn new(board_tabs: Vec<String>, now: Time) -> Self {
        Self { due: now + START_PATIENCE, board_tabs }
    }
}

impl Hub {
    pub(crate) fn recover_boards(&mut self) {
        let Some(recovery) = self.recovery.take_if(|it| it.due <= self.now) else { return };
        let open = self.open_board_tabs();
        let closed = recovery.board_tabs.into_iter().filter(|address| !open.contains(address));
        self.outbox.extend(closed.map(Effect::ReopenTab));
        self.outbox.push(Effect::FindStoppedBoards);
    }

    /// The board tabs to bring back, should the extension be reloaded now.
    pub(crate) fn board_tabs(&self) -> Vec<String> {
        self.recovery.as_ref().map_or_else(|| self.open_board_tabs(), |it| it.board_tabs.clone())
    }

    /// `inkgate view` opens its board again by itself.
    fn open_board_tabs(&self) -> Vec<String> {
        let tabs = self.session.tabs.values().filter(|tab| {
            !tab.private
                && tab.origin() == Some(self.session.tabs.own_origin())
                && tab.board.as_ref().is_some_and(|board| !board.is_source())
        });
        tabs.filter_map(|tab| Some(tab.location.as_ref()?.address())).collect()
    }

    pub(crate) fn replace_stopped_board(
        &mut self,
        info: TabInfo,
        mode: StartMode,
        hands_over: bool,
    ) {
        // A private drawing is nowhere but in that board, which can still save it to a file.
        if self.session.tabs.board(info.id).is_none() && (hands_over || !info.private) {
            let tab = info.id;
            self.tab_described(info);
            self.boards().draw_on_page(tab, mode);
        }
    }

    /// Lets a waiting update in once it would interrupt nothing.
    pub(crate) fn update_if_unused(&mut self) {
        let session = &mut self.session;
        if session.has_update
            && self.store.is_idle()
            && !self.writers.holds_unstored_work()
            && session.access.grants().is_empty()
            && session.requests.iter().next().is_none()
            && session.tabs.boards().next().is_none()
            && !self.peers.values().any(|peer| matches!(peer, Peer::Popup(_) | Peer::Board(_)))
        {
            session.has_update = false;
            self.outbox.push(Effect::ReloadExtension);
        }
    }
}
