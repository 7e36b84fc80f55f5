//! The tabs that something refers to.

use std::collections::BTreeMap;

use inkgate_access::{Origin, ProjectId, Scope, TabId, Time};
use inkgate_protocol::board::{Coverage, Storage};
use inkgate_store::without_route;
use serde::{Deserialize, Serialize};

use super::Tab;
use crate::board::{BoardLink, TabBoard};
use crate::consent::PromptWindow;
use crate::ids::Ids;
use crate::link::Embedding;
use crate::{PortId, TabInfo, TabStatus};

#[derive(Serialize, Deserialize)]
pub(crate) struct Tabs {
    /// The origin of the extension's own pages.
    own_origin: Origin,
    all: BTreeMap<TabId, Tab>,
}

impl Tabs {
    pub(crate) fn new(own_origin: Origin) -> Self {
        Self { own_origin, all: BTreeMap::new() }
    }

    pub(crate) fn own_origin(&self) -> &Origin {
        &self.own_origin
    }

    pub(crate) fn get(&self, id: TabId) -> Option<&Tab> {
        self.all.get(&id)
    }

    pub(crate) fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.all.get_mut(&id)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = TabId> {
        self.all.keys().copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&TabId, &Tab)> {
        self.all.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (&TabId, &mut Tab)> {
        self.all.iter_mut()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Tab> {
        self.all.values()
    }

    pub(crate) fn boards(&self) -> impl Iterator<Item = &TabBoard> {
        self.values().filter_map(|tab| tab.board.as_ref())
    }

    /// The project that a tab edits.
    pub(crate) fn project(&self, id: TabId) -> Option<&ProjectId> {
        self.get(id)?.project()
    }

    pub(crate) fn is_private(&self, id: TabId) -> bool {
        self.get(id).is_some_and(|tab| tab.private)
    }

    /// Starts to follow a tab, unless it is known already.
    pub(crate) fn track(&mut self, info: &TabInfo, ids: &mut Ids) {
        self.all.entry(info.id).or_insert_with(|| {
            let (location, epoch) = (info.location.clone(), ids.next_number());
            let mut tab = Tab { location, epoch, private: info.private, ..Tab::default() };
            tab.set_title(info.title.as_deref().unwrap_or_default());
            tab
        });
    }

    pub(super) fn remove(&mut self, id: TabId) -> Option<Tab> {
        self.all.remove(&id)
    }

    /// Forgets those that have no board and no window, and that nothing else refers to.
    pub(crate) fn forget_idle(&mut self, is_in_use: impl Fn(TabId) -> bool) {
        self.all.retain(|id, tab| {
            tab.board.is_some() || tab.window != PromptWindow::Closed || is_in_use(*id)
        });
    }

    pub(crate) fn next_deadline(&self) -> Option<Time> {
        let own = self.values().flat_map(|tab| [tab.document_due, tab.address_due]).flatten();
        own.chain(self.boards().filter_map(TabBoard::take_over_due)).min()
    }

    pub(crate) fn viewers_of(&self, project: &ProjectId) -> Vec<TabId> {
        let tabs = self.ids();
        tabs.filter(|tab| self.viewed(*tab) == Some(project)).collect()
    }

    pub(crate) fn viewed(&self, tab: TabId) -> Option<&ProjectId> {
        self.board(tab)?.viewed.as_ref()
    }

    pub(crate) fn board(&self, tab: TabId) -> Option<&TabBoard> {
        self.get(tab)?.board.as_ref()
    }

    pub(crate) fn edits_a_board(&self, tab: TabId) -> bool {
        self.board(tab).is_some_and(|board| !board.is_live_view())
    }

    /// Whether a tab has a board that has yet to find its project.
    pub(crate) fn is_loading(&self, tab: TabId) -> bool {
        self.board(tab).is_some_and(|board| board.shown().is_none())
    }

    pub(crate) fn coverage(&self, tab: TabId) -> Option<&Coverage> {
        Some(&self.board(tab)?.link.as_ref()?.coverage)
    }

    pub(crate) fn board_mut(&mut self, tab: TabId) -> Option<&mut TabBoard> {
        self.get_mut(tab)?.board.as_mut()
    }

    pub(crate) fn link_mut(&mut self, tab: TabId) -> Option<&mut BoardLink> {
        self.board_mut(tab)?.link.as_mut()
    }

    /// What a tab's project is found by. It has no route if that only leads to a part of the page.
    pub(crate) fn address_of(&self, tab: TabId) -> Option<String> {
        let address = self.get(tab)?.location.as_ref()?.address();
        let query = self.board(tab).and_then(|board| board.link.as_ref()?.page_query.as_ref());
        let has_no_route = query.is_some_and(|it| it.has_no_route(&address));
        Some(if has_no_route { without_route(&address).to_owned() } else { address })
    }

    pub(crate) fn usual_storage(&self, tab: TabId) -> Storage {
        if self.get(tab).is_some_and(|tab| tab.private) {
            Storage::Private
        } else {
            Storage::Stored
        }
    }

    /// The tab that edits a project.
    pub(crate) fn holder_of(&self, project: &ProjectId) -> Option<TabId> {
        self.all.iter().find(|(_, tab)| tab.project() == Some(project)).map(|(id, _)| *id)
    }

    /// An address is bound by its first save, so that a board that is only opened leaves no trace
    /// of the visit. Until then, only the open tabs know its project.
    pub(crate) fn unsaved_project_at(&self, address: &str) -> Option<ProjectId> {
        let boards = self.boards();
        let here = boards.filter(|board| board.address == address);
        here.filter(|board| board.storage == Storage::Stored)
            .find_map(|board| board.project.clone())
    }

    pub(crate) fn is_stand_in(&self, tab: TabId) -> bool {
        self.usual_storage(tab) == Storage::Stored
            && self.board(tab).is_some_and(|board| board.storage == Storage::Private)
    }

    /// The origin of a tab that shows a web page, and not one of the extension's own.
    pub(crate) fn site(&self, id: TabId) -> Option<&Origin> {
        self.get(id)?.origin().filter(|origin| **origin != self.own_origin)
    }

    /// Where a grant in a tab would hold.
    pub(crate) fn scope(&self, id: TabId) -> Option<Scope> {
        let tab = self.get(id)?;
        Some(Scope { tab: id, origin: tab.origin()?.clone(), project: tab.project().cloned() })
    }

    /// What the person knows a tab by, with a number if an earlier tab is known by the same.
    pub(crate) fn label(&self, id: TabId) -> String {
        let name = |id: TabId| {
            let project = self.board(id).filter(|_| self.is_own_page(id)).and_then(TabBoard::name);
            project.or(self.get(id).map(|tab| tab.title.as_str())).unwrap_or_default()
        };
        let earlier = self.all.range(..id).filter(|(_, tab)| tab.board.is_some());
        match earlier.filter(|(other, _)| name(**other) == name(id)).count() {
            0 => name(id).to_owned(),
            namesakes => format!("{} ({})", name(id), namesakes + 1),
        }
    }

    pub(crate) fn is_own_page(&self, id: TabId) -> bool {
        self.get(id).and_then(Tab::origin) == Some(&self.own_origin)
    }

    /// Whether no more than a tab's title or route has changed, as a page can do without a pause.
    pub(crate) fn is_only_renamed(&self, info: &TabInfo) -> bool {
        self.get(info.id).is_none_or(|tab| {
            tab.origin() == info.location.as_ref().map(|location| &location.origin)
                && tab.asleep == (info.status == TabStatus::Asleep)
        })
    }

    pub(crate) fn ready_port(&self, tab: TabId) -> Option<PortId> {
        self.board(tab)?.ready_port()
    }

    /// Whether a board or a popup that shows `ticket` is one that the hub put there.
    pub(crate) fn admits(&self, embedding: Embedding, ticket: Option<&str>) -> bool {
        match embedding {
            Embedding::Framed(tab) => {
                self.board(tab).is_some_and(|board| Some(board.ticket()) == ticket)
            }
            Embedding::OwnTab(_) | Embedding::Toolbar => true,
        }
    }
}
