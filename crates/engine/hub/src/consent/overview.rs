//! What popups show.

use std::collections::BTreeSet;

use inkgate_access::{Choice, ClientId, Connection, Identity, Remembered, TabId};
use inkgate_protocol::popup::{ClientView, GrantView, Overview, RememberedView, TabView, Waiting};

use super::Prompts;
use super::{Popup, PromptWindow};
use crate::board::TabBoard;
use crate::grants::Grants;
use crate::link::Peer;
use crate::{Effect, FrameId, Hub};

/// More than one, so that the form's client stays on offer while another chat calls.
const RECENT_CHATS: usize = 3;

impl Grants<'_> {
    pub(super) fn last_choice(self, client: &ClientId, tab: TabId) -> Option<Choice> {
        self.memory.last_choice(&self.access.identity(client)?, self.tabs.get(tab)?.origin()?)
    }
}

impl Prompts<'_> {
    /// `None` while the popup's tab is still being looked up.
    fn overview(self, popup: &Popup) -> Option<Overview> {
        let tab = popup.about.and_then(|id| self.tab_view(id));
        if popup.about.is_some() && tab.is_none() && popup.sent.is_none() {
            return None;
        }
        let is_asked_here = |id: &TabId| {
            !popup.is_framed()
                || self.grants.tabs.get(*id).is_some_and(|tab| tab.window == PromptWindow::Closed)
        };
        let prompt = popup.about.filter(is_asked_here).and_then(|id| self.prompt(id));
        Some(Overview {
            tab,
            clients: self.client_views(popup.about),
            grants: self.grant_views(),
            offer: popup.about.zip(prompt.as_ref()).and_then(|(id, it)| self.offer_in(id, it)),
            prompt,
            activity: self.activity.entries(popup.board(), self.grants.tabs),
            waiting: self.waiting_views(popup.about),
            remembered: self.grants.memory.remembered().iter().map(remembered_view).collect(),
            is_memory_unstored: self.is_memory_unstored,
            host_error: self.host.error().cloned(),
        })
    }

    fn tab_view(self, id: TabId) -> Option<TabView> {
        let tab = self.grants.tabs.get(id)?;
        let top = tab.frames.get(&FrameId::TOP);
        // Frames of one origin with the very same tool share one checkbox.
        let mut keys = BTreeSet::new();
        let tools = self.grants.offered(id).filter(|offered| keys.insert(&offered.tool.key));
        Some(TabView {
            id,
            epoch: tab.epoch,
            title: self.grants.tabs.label(id),
            origin: self.grants.tabs.site(id).map(ToString::to_string),
            board: tab.project().is_some(),
            is_stored: tab.board.as_ref().is_some_and(TabBoard::is_stored),
            is_private: tab.private,
            coverage: self.grants.tabs.coverage(id).cloned().unwrap_or_default(),
            shared: self.grants.is_shared(id),
            tools: tools.map(|offered| offered.view()).collect(),
            registered: top.map_or(0, |frame| frame.registered.len()),
            parts: tab.fence.parts.clone(),
            taken: top.map(|frame| frame.taken.clone()).unwrap_or_default(),
        })
    }

    fn client_views(self, about: Option<TabId>) -> Vec<ClientView> {
        let with_board =
            about.and_then(|id| self.grants.tabs.get(id)).filter(|tab| tab.project().is_some());
        let page = with_board.and_then(|tab| Some((ClientId::page(tab.origin()?), None)));
        let outside = self.grants.access.connections().iter().flat_map(|connection| {
            self.clients_to_offer(connection).into_iter().map(move |id| (id, Some(connection)))
        });
        let view = |(id, connection): (ClientId, Option<&Connection>)| {
            let Identity { name, kind } = self.grants.access.identity(&id)?;
            let drawn =
                about.and_then(|tab| Some(self.grants.tabs.coverage(tab)?.drawn_by(&id, &name)));
            Some(ClientView {
                name: self.grants.access.label(&id)?,
                kind,
                since: connection.map(|connection| connection.since),
                folder: connection.and_then(|connection| connection.arrival.folder.clone()),
                existing: about.map(|tab| self.grants.existing(&id, tab)).unwrap_or_default(),
                drawn: drawn.unwrap_or_default(),
                last_choice: about.and_then(|tab| self.grants.last_choice(&id, tab)),
                last_call: self.activity.last_call(&id, about).cloned(),
                id,
            })
        };
        page.into_iter().chain(outside).filter_map(view).collect()
    }

    /// The clients that the form offers beside "This page", in the order that they came.
    pub(crate) fn outside_clients(self) -> Vec<ClientId> {
        self.grants.access.connections().iter().flat_map(|it| self.clients_to_offer(it)).collect()
    }

    /// Those of a connection that hold or ask for something, and the chats that called last.
    fn clients_to_offer(self, connection: &Connection) -> Vec<ClientId> {
        let holds = |client: &ClientId| self.grants.access.grants_of(client, None).next().is_some();
        // While the connection holds a grant for all of its chats, their calls count as its own.
        let chats = connection.conversations().rev().filter(|_| !holds(&connection.id));
        let mut recent: Vec<_> = chats.take(RECENT_CHATS).collect();
        if recent.is_empty() {
            recent.push(connection.id.clone());
        }
        let all = [connection.id.clone()].into_iter().chain(connection.conversations());
        let mut offered: Vec<_> = all
            .filter(|it| recent.contains(it) || holds(it) || self.requests.of(it).is_some())
            .collect();
        offered.sort();
        offered
    }

    fn grant_views(self) -> Vec<GrantView> {
        let access = self.grants.access;
        let views = access.grants().iter().filter_map(|grant| {
            Some(GrantView {
                id: grant.id.clone(),
                client: grant.client.clone(),
                client_name: access.label(&grant.client)?,
                tab: self.tab_view(grant.scope.tab)?,
                choice: grant.choice.clone(),
                expires_at: grant.expires_at,
            })
        });
        views.collect()
    }

    fn waiting_views(self, about: Option<TabId>) -> Vec<Waiting> {
        let others = self.grants.tabs.ids().filter(|tab| Some(*tab) != about);
        let views = others.filter_map(|tab| {
            let client_name = self.grants.access.label(self.asker_in(tab)?)?;
            Some(Waiting { tab, title: self.grants.tabs.label(tab), client_name })
        });
        views.collect()
    }
}

impl Hub {
    pub(crate) fn publish_overviews(&mut self) {
        let changed = self.peers.keys().filter_map(|port| {
            let popup = self.trusted_popup(*port)?;
            let overview = self.prompts().overview(popup)?;
            (popup.sent.as_ref() != Some(&overview)).then_some((*port, overview))
        });
        for (port, overview) in changed.collect::<Vec<_>>() {
            if let Some(Peer::Popup(popup)) = self.peers.get_mut(&port) {
                popup.sent = Some(overview.clone());
            }
            self.outbox.push(Effect::Popup(port, Box::new(overview)));
        }
    }
}

fn remembered_view(remembered: &Remembered) -> RememberedView {
    let name = remembered.project.as_ref().map(|project| project.name.clone());
    RememberedView {
        identity: remembered.identity.clone(),
        subject: remembered.subject(),
        place: name.unwrap_or_else(|| remembered.origin.to_string()),
        choice: remembered.choice.clone(),
        is_stopped: remembered.stopped,
    }
}
