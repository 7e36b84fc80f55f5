//! What popups show.

use std::collections::BTreeSet;

use inkgate_access::{ClientId, Identity, TabId};
use inkgate_protocol::popup::{ClientView, GrantView, Overview, Prompt, Remembered, TabView};

use super::{Popup, PromptWindow};
use crate::link::Peer;
use crate::{Effect, FrameId, Hub};

impl Hub {
    pub(crate) fn publish_overviews(&mut self) {
        let changed = self.peers.keys().filter_map(|port| {
            let popup = self.trusted_popup(*port)?;
            let overview = self.overview(popup)?;
            (popup.sent.as_ref() != Some(&overview)).then_some((*port, overview))
        });
        for (port, overview) in changed.collect::<Vec<_>>() {
            if let Some(Peer::Popup(popup)) = self.peers.get_mut(&port) {
                popup.sent = Some(overview.clone());
            }
            self.effects.push(Effect::Popup(port, Box::new(overview)));
        }
    }

    /// `None` while the popup's tab is still being looked up.
    fn overview(&self, popup: &Popup) -> Option<Overview> {
        let tab = popup.about.and_then(|id| self.tab_view(id));
        if popup.about.is_some() && tab.is_none() && popup.sent.is_none() {
            return None;
        }
        let is_asked_here = |id: &TabId| {
            !popup.is_framed()
                || self.tab(*id).is_some_and(|tab| tab.window == PromptWindow::Closed)
        };
        let remembered = self.memory.remembered().iter().map(|tools| Remembered {
            origin: tools.origin.to_string(),
            client_name: tools.identity.name.clone(),
            kind: tools.identity.kind.clone(),
        });
        Some(Overview {
            tab,
            clients: self.client_views(popup.about),
            grants: self.grant_views(),
            prompt: popup.about.filter(is_asked_here).and_then(|id| self.prompt(id)),
            activity: self.activity(popup.board()),
            remembered: remembered.collect(),
            host_error: self.host.error.clone(),
        })
    }

    fn tab_view(&self, id: TabId) -> Option<TabView> {
        let tab = self.tab(id)?;
        let link = tab.board.as_ref().and_then(|board| board.link.as_ref());
        let top = tab.frames.get(&FrameId::TOP);
        // Frames of one origin with the very same tool share one checkbox.
        let mut keys = BTreeSet::new();
        let tools = self.offered(id).filter(|offered| keys.insert(&offered.tool.key));
        Some(TabView {
            id,
            epoch: tab.epoch,
            title: tab.title.clone(),
            origin: self.site(id).map(ToString::to_string),
            board: tab.project().is_some(),
            selected_objects: link.map_or(0, |link| link.coverage.selected.objects),
            selected_cells: link.and_then(|link| link.coverage.selected.cells),
            shared: self.is_shared(id),
            tools: tools.map(|offered| offered.view()).collect(),
            registered: top.map_or(0, |frame| frame.registered.len()),
            taken: top.map(|frame| frame.taken.clone()).unwrap_or_default(),
        })
    }

    fn client_views(&self, about: Option<TabId>) -> Vec<ClientView> {
        let view = |id: ClientId, identity: &Identity| ClientView {
            last_call: self.last_call(&id, about).cloned(),
            id,
            name: identity.name.clone(),
            kind: identity.kind.clone(),
            last_choice: self.memory.last_choice(identity).cloned(),
        };
        let with_board = about.and_then(|id| self.tab(id)).filter(|tab| tab.project().is_some());
        let page =
            with_board.and_then(|tab| Some(view(ClientId::page(tab.origin()?), &Identity::page())));
        let outside = self.session.access.clients().map(|(id, who)| view(id.clone(), who));
        page.into_iter().chain(outside).collect()
    }

    fn grant_views(&self) -> Vec<GrantView> {
        let access = &self.session.access;
        let views = access.grants().iter().filter_map(|grant| {
            Some(GrantView {
                id: grant.id.clone(),
                client: grant.client.clone(),
                client_name: access.identity(&grant.client)?.name,
                tab: self.tab_view(grant.scope.tab)?,
                choice: grant.choice.clone(),
                expires_at: grant.expires_at,
            })
        });
        views.collect()
    }

    /// A tab's one question: a draft that was handed over, or else the oldest. A later question
    /// never takes the place of one that the person is reading.
    pub(super) fn prompt(&self, id: TabId) -> Option<Prompt> {
        let tab = self.tab(id)?;
        if let Some(draft) = &tab.draft {
            let reason = self.request_of(&draft.client).and_then(|request| request.reason.clone());
            let (client, choice) = (draft.client.clone(), draft.choice.clone());
            return Some(Prompt::Access { client, reason, choice });
        }
        let request = self.session.requests.iter().find(|request| request.tab() == Some(id));
        let mut approvals = self.session.approvals.iter();
        let approval = approvals.find(|approval| approval.tab == id && approval.answer.is_none());
        let others =
            request.map(|it| it.lapses_at).into_iter().chain(approval.map(|it| it.lapses_at));
        if let Some(shown) =
            self.proposal(id).filter(|it| others.min().is_none_or(|other| it.turn < other))
        {
            return Some(Prompt::Proposal(shown.proposed.clone()));
        }
        match (request, approval) {
            (Some(request), _) if approval.is_none_or(|it| request.lapses_at <= it.lapses_at) => {
                // Until a board has its project, there is nothing to grant on it.
                let board = tab.board.as_ref();
                let is_loading = board.is_some_and(|it| it.project.is_none() && !it.is_live_view());
                (!is_loading).then(|| Prompt::Access {
                    client: request.client.clone(),
                    reason: request.reason.clone(),
                    choice: self.choice_for(request, id),
                })
            }
            (_, approval) => approval.map(|approval| Prompt::Call {
                call: approval.id,
                client: approval.client.clone(),
                tool: approval.tool.clone(),
                arguments: approval.arguments.clone(),
            }),
        }
    }
}
