//! Tabs, and what a reload, a navigation or closing one ends.

use std::collections::BTreeMap;
use std::time::Duration;

use inkgate_access::{Ending, Origin, ProjectId, Scope, TabId, Time, one_line};
use serde::{Deserialize, Serialize};

use crate::board::TabBoard;
use crate::consent::{FilledForm, PromptWindow};
use crate::link::Peer;
use crate::site::PageFrame;
use crate::{Effect, FrameId, Hub, Location, TabInfo, TabStatus};

/// How long a page may take to connect and list its tools, after a load or a restart.
const PAGE_RETURN: Duration = Duration::from_secs(3);
const LONGEST_TITLE: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tab {
    /// `None` on a page that the extension may not enter.
    pub(crate) location: Option<Location>,
    pub(crate) title: String,
    pub(crate) private: bool,
    pub(crate) asleep: bool,
    /// Changes with the origin, the document and the project, and never comes back.
    pub(crate) epoch: u64,
    /// The top document that last connected.
    document: Option<String>,
    /// The path that it began with.
    document_path: String,
    /// Whether the document before it began with another.
    #[serde(skip)]
    pub(crate) is_on_a_new_path: bool,
    pub(crate) board: Option<TabBoard>,
    pub(crate) window: PromptWindow,
    pub(crate) draft: Option<FilledForm>,
    /// The frames whose content script is connected.
    #[serde(skip)]
    pub(crate) frames: BTreeMap<FrameId, PageFrame>,
    /// Until then, a missing page tool may only be late.
    #[serde(skip)]
    pub(crate) tools_due: Option<Time>,
    /// Until then, the top document may only be reconnecting after a restart.
    #[serde(skip)]
    pub(crate) document_due: Option<Time>,
    /// The browser no longer shows the tab's address. Firefox hides it at a mere route change, so
    /// the tab has left only once its document has gone too.
    hidden: bool,
    /// Until then, a hidden address may only be on its way: Firefox shows none between two
    /// documents, even of one site.
    #[serde(skip)]
    pub(crate) address_due: Option<Time>,
}

impl Tab {
    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.location.as_ref().map(|location| &location.origin)
    }

    pub(crate) fn project(&self) -> Option<&ProjectId> {
        self.board.as_ref()?.project.as_ref()
    }

    /// Whether nothing vouches any longer that it shows its site.
    pub(crate) fn is_out_of_sight(&self) -> bool {
        self.hidden && !self.frames.contains_key(&FrameId::TOP)
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        self.title = one_line(title, LONGEST_TITLE);
    }

    /// Takes up a tab from an earlier hub, whose ports and unanswered effects went with it.
    pub(crate) fn restore(&mut self, now: Time) {
        self.await_tools(now);
        self.document_due = Some(now + PAGE_RETURN);
        if self.window == PromptWindow::Opening {
            self.window = PromptWindow::Closed;
        }
    }

    pub(crate) fn await_tools(&mut self, now: Time) {
        self.tools_due = Some(now + PAGE_RETURN);
    }
}

impl Hub {
    pub(crate) fn tab(&self, id: TabId) -> Option<&Tab> {
        self.session.tabs.get(&id)
    }

    pub(crate) fn tab_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.session.tabs.get_mut(&id)
    }

    /// The origin of a tab that shows a web page, and not one of the extension's own.
    pub(crate) fn site(&self, id: TabId) -> Option<&Origin> {
        self.tab(id)?.origin().filter(|origin| **origin != self.browser.own_origin)
    }

    /// Where a grant in a tab would hold.
    pub(crate) fn scope(&self, id: TabId) -> Option<Scope> {
        let tab = self.tab(id)?;
        Some(Scope { tab: id, origin: tab.origin()?.clone(), project: tab.project().cloned() })
    }

    /// What the person knows a tab by, with a number if an earlier tab is known by the same.
    pub(crate) fn tab_label(&self, id: TabId) -> String {
        let name = |id: TabId| {
            let project = self.board(id).filter(|_| self.is_own_page(id)).and_then(TabBoard::name);
            project.or(self.tab(id).map(|tab| tab.title.as_str())).unwrap_or_default()
        };
        let earlier = self.session.tabs.range(..id).filter(|(_, tab)| tab.board.is_some());
        match earlier.filter(|(other, _)| name(**other) == name(id)).count() {
            0 => name(id).to_owned(),
            namesakes => format!("{} ({})", name(id), namesakes + 1),
        }
    }

    fn is_own_page(&self, id: TabId) -> bool {
        self.tab(id).and_then(Tab::origin) == Some(&self.browser.own_origin)
    }

    /// Starts to follow a tab, unless the hub already does.
    pub(crate) fn track(&mut self, info: &TabInfo) {
        if self.tab(info.id).is_none() {
            let (location, epoch) = (info.location.clone(), self.next_number());
            let mut tab = Tab { location, epoch, private: info.private, ..Tab::default() };
            tab.set_title(info.title.as_deref().unwrap_or_default());
            self.session.tabs.insert(info.id, tab);
        }
    }

    /// Whether no more than a tab's title or route has changed, as a page can do without a pause.
    pub(crate) fn is_only_renamed(&self, info: &TabInfo) -> bool {
        self.tab(info.id).is_none_or(|tab| {
            tab.origin() == info.location.as_ref().map(|location| &location.origin)
                && tab.asleep == (info.status == TabStatus::Asleep)
        })
    }

    pub(crate) fn tab_updated(&mut self, info: TabInfo) {
        // Without the `tabs` permission these events hide even the extension's own addresses.
        if info.location.is_none() && info.status == TabStatus::Loaded && self.is_own_page(info.id)
        {
            self.effects.push(Effect::DescribeTab(info.id));
        }
        self.see(info, false);
    }

    pub(crate) fn tab_described(&mut self, info: TabInfo) {
        self.track(&info);
        self.see(info, true);
    }

    fn see(&mut self, info: TabInfo, shows_own_pages: bool) {
        let id = info.id;
        let conclusive = shows_own_pages && info.status == TabStatus::Loaded;
        let may_be_hidden = info.location.is_none() && self.is_own_page(id) && !conclusive;
        let now = self.now;
        let Some(tab) = self.tab_mut(id) else { return };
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
        self.move_tab(id, info.location);
        if let (Some(tab), Some(title)) = (self.tab_mut(id), &info.title) {
            tab.set_title(title);
        }
        self.bring_board_back(id);
    }

    /// A page that the extension cannot see counts as another origin.
    pub(crate) fn leave_lost_sites(&mut self) {
        let mut lost = Vec::new();
        for (id, tab) in &mut self.session.tabs {
            let is_connected = tab.frames.contains_key(&FrameId::TOP);
            tab.document_due.take_if(|due| is_connected || *due <= self.now);
            tab.address_due.take_if(|due| *due <= self.now);
            if tab.is_out_of_sight() && tab.document_due.or(tab.address_due).is_none() {
                lost.push(*id);
            }
        }
        for tab in lost {
            self.withdraw_requests(tab);
            self.leave(tab);
        }
    }

    /// Notes where a tab is.
    pub(crate) fn move_tab(&mut self, id: TabId, location: Option<Location>) {
        let Some(tab) = self.tab(id) else { return };
        if tab.origin() != location.as_ref().map(|location| &location.origin) {
            // A tab that only comes into sight has not left the page that a request was for.
            if tab.origin().is_some() {
                self.withdraw_requests(id);
            }
            self.leave(id);
        }
        let Some(tab) = self.tab_mut(id) else { return };
        let address = location.as_ref().map(Location::address);
        let earlier = std::mem::replace(&mut tab.location, location);
        if earlier.as_ref().map(Location::address) != address {
            self.show_address_project(id);
        }
    }

    /// Notes a tab's top document, which is new after a reload or a navigation.
    pub(crate) fn enter_document(&mut self, id: TabId, location: Location, document: String) {
        let (now, epoch, ticket) = (self.now, self.next_number(), self.new_ticket(id));
        let Some(tab) = self.tab_mut(id) else { return };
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
        if let Some(tab) = self.tab_mut(id) {
            tab.is_on_a_new_path = tab.document.is_some() && tab.document_path != path;
            (tab.document, tab.document_path) = (Some(document), path);
        }
    }

    /// Ends all that belonged to the origin that a tab was showing.
    fn leave(&mut self, id: TabId) {
        self.end_navigations_in(id);
        self.session.access.end(Ending::Left(id));
        self.close_board(id);
        let epoch = self.next_number();
        let Some(tab) = self.tab_mut(id) else { return };
        let (window, private, asleep) = (tab.window, tab.private, tab.asleep);
        let left = std::mem::replace(tab, Tab { epoch, window, private, asleep, ..Tab::default() });
        for frame in left.frames.into_values() {
            self.refuse(frame.port);
        }
    }

    pub(crate) fn tab_closed(&mut self, id: TabId) {
        self.prompt_window_closed(id);
        self.withdraw_requests(id);
        self.leave(id);
        if let Some(Tab { window: PromptWindow::Open(window), .. }) = self.session.tabs.remove(&id)
        {
            self.effects.push(Effect::CloseTab(window));
        }
    }

    pub(crate) fn forget_idle_tabs(&mut self) {
        let session = &mut self.session;
        session.tabs.retain(|id, tab| {
            tab.board.is_some()
                || tab.window != PromptWindow::Closed
                || session.access.grants().iter().any(|grant| grant.scope.tab == *id)
                || session.requests.iter().any(|request| request.tab() == Some(*id))
                || self.peers.values().any(|peer| Peer::tab(peer) == Some(*id))
        });
    }
}
