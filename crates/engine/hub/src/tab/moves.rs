//! What a reload, a navigation or closing a tab ends.

use inkgate_access::{Ending, TabId};

use super::{PAGE_RETURN, Tab};
use crate::consent::PromptWindow;
use crate::{Effect, Hub, Location, TabInfo, TabStatus};

impl Hub {
    pub(crate) fn tab_updated(&mut self, info: TabInfo) {
        // Without the `tabs` permission these events hide even the extension's own addresses.
        if info.location.is_none()
            && info.status == TabStatus::Loaded
            && self.session.tabs.is_own_page(info.id)
        {
            self.outbox.push(Effect::DescribeTab(info.id));
        }
        self.see(info, false);
    }

    pub(crate) fn tab_described(&mut self, info: TabInfo) {
        self.session.tabs.track(&info, &mut self.ids);
        self.see(info, true);
    }

    fn see(&mut self, info: TabInfo, shows_own_pages: bool) {
        let id = info.id;
        let conclusive = shows_own_pages && info.status == TabStatus::Loaded;
        let may_be_hidden =
            info.location.is_none() && self.session.tabs.is_own_page(id) && !conclusive;
        let now = self.now;
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        if std::mem::replace(&mut tab.asleep, info.status == TabStatus::Asleep) {
            tab.await_tools(now);
        }
        if may_be_hidden {
            return;
        }
        tab.hidden = info.location.is_none() && tab.location.is_some();
        let is_awaited = tab.hidden && info.status == TabStatus::Loading;
        tab.address_due = is_awaited.then(|| tab.address_due.unwrap_or(now + PAGE_RETURN));
        if tab.hidden {
            return;
        }
        tab.script.try_again();
        self.move_tab(id, info.location);
        if let (Some(tab), Some(title)) = (self.session.tabs.get_mut(id), &info.title) {
            tab.set_title(title);
        }
        self.boards().bring_board_back(id);
    }

    /// A page that the extension cannot see counts as another origin.
    pub(crate) fn leave_lost_sites(&mut self) {
        let mut lost = Vec::new();
        for (id, tab) in self.session.tabs.iter_mut() {
            let is_connected = tab.is_connected();
            tab.document_due.take_if(|due| is_connected || *due <= self.now);
            tab.address_due.take_if(|due| *due <= self.now);
            if tab.is_out_of_sight() && tab.document_due.or(tab.address_due).is_none() {
                lost.push(*id);
            }
        }
        for tab in lost {
            self.session.requests.withdraw(tab, self.now);
            self.leave(tab);
        }
    }

    /// Notes where a tab is.
    pub(crate) fn move_tab(&mut self, id: TabId, location: Option<Location>) {
        let Some(tab) = self.session.tabs.get(id) else { return };
        if tab.origin() != location.as_ref().map(|location| &location.origin) {
            // A tab that only comes into sight has not left the page that a request was for.
            if tab.origin().is_some() {
                self.session.requests.withdraw(id, self.now);
            }
            self.leave(id);
        }
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        let address = location.as_ref().map(Location::address);
        let earlier = std::mem::replace(&mut tab.location, location);
        if earlier.as_ref().map(Location::address) != address {
            self.boards().show_address_project(id);
        }
    }

    /// Notes a tab's top document, which is new after a reload or a navigation.
    pub(crate) fn enter_document(&mut self, id: TabId, location: Location, document: String) {
        let (now, epoch, ticket) = (self.now, self.ids.next_number(), self.boards().new_ticket(id));
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        tab.asleep = false;
        // The browser may give the address that a document began with, not its present route.
        if tab.document.as_ref() == Some(&document) {
            return;
        }
        if tab.document.is_some() {
            tab.epoch = epoch;
            tab.hidden = false;
            tab.await_tools(now);
            if let Some(board) = &mut tab.board {
                board.await_new_frame(ticket);
            }
            self.session.access.end(Ending::Reloaded(id));
        }
        let path = location.path().to_owned();
        self.move_tab(id, Some(location));
        if let Some(tab) = self.session.tabs.get_mut(id) {
            tab.is_on_a_new_path = tab.document.is_some() && tab.document_path != path;
            (tab.document, tab.document_path) = (Some(document), path);
        }
    }

    /// Ends all that belonged to the origin that a tab was showing.
    fn leave(&mut self, id: TabId) {
        self.gate().end_navigations_in(id);
        self.session.access.end(Ending::Left(id));
        self.boards().close_board(id);
        let epoch = self.ids.next_number();
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        let (window, private, asleep) = (tab.window, tab.private, tab.asleep);
        let left = std::mem::replace(tab, Tab { epoch, window, private, asleep, ..Tab::default() });
        for port in left.frames.into_values().map(|frame| frame.port).chain(left.script.port()) {
            self.refuse(port);
        }
    }

    pub(crate) fn tab_closed(&mut self, id: TabId) {
        self.prompt_window_closed(id);
        self.session.requests.withdraw(id, self.now);
        self.leave(id);
        if let Some(Tab { window: PromptWindow::Open(window), .. }) = self.session.tabs.remove(id) {
            self.outbox.push(Effect::CloseTab(window));
        }
    }
}
