//! The person's Allow, Deny and Stop.

use inkgate_access::{
    CellAccess, Choice, ClientId, Consent, Ending, Grant, GrantId, NewSelection, RememberedProject,
    TabId, ToolChoice,
};
use inkgate_protocol::page::StartMode;

use crate::Hub;

impl Hub {
    pub(super) fn allow(&mut self, tab: TabId, client: &ClientId, mut consent: Consent) {
        // Only tools that the person could have been shown: not a key from another day's page.
        let existing = self.grants().existing(client, tab).choice.tools;
        let tools = &mut consent.choice.tools;
        tools.allowed.retain(|key, _| {
            existing.allowed.contains_key(key)
                || self.grants().offered(tab).any(|it| it.tool.key == *key)
        });
        tools.all.take_if(|_| !self.grants().is_shared(tab));
        self.drop_draft(tab, client);
        if let Some(held) = self.session.access.grant(client, tab).map(|grant| grant.id.clone()) {
            // It may take a permission away, which no restart may bring back once that shows.
            self.published.start_revocation();
            if consent.choice.is_empty() {
                self.stop(&held);
            }
        }
        let Some(grant) = self.grant(tab, client, consent.choice, consent.new_selection) else {
            return self.deny(tab, client);
        };
        consent.choice = grant.choice.clone();
        if let Some(absence) = &consent.absence {
            self.accept_absence(tab, absence);
        }
        self.forget_mended_losses(tab);
        self.send_notes(tab, client);
        self.remember(tab, client, &consent);
        self.session.requests.lift_pause(client);
        if tab.is_unopened() {
            self.begin_visit(client, tab);
        } else if self.session.requests.of(client).is_some_and(|it| it.tab() == Some(tab)) {
            self.answer_granted(client, tab);
        }
    }

    fn remember(&mut self, tab: TabId, client: &ClientId, consent: &Consent) {
        let (Some(identity), Some(scope)) =
            (self.grants().identity_to_remember(client, tab), self.session.tabs.scope(tab))
        else {
            return;
        };
        let request = self.session.requests.of(client).filter(|it| it.tab() == Some(tab));
        let mut left_off = self.grants().left_off(client, tab);
        left_off.extend(request.iter().flat_map(|request| &request.asked.permissions));
        left_off.retain(|permission| !consent.choice.has(*permission));
        let board =
            self.session.tabs.board(tab).filter(|board| board.is_stored() && !client.is_page());
        let project = scope.project.zip(board).map(|(id, board)| RememberedProject {
            id,
            name: board.name().unwrap_or_default().to_owned(),
            left_off,
        });
        self.memory.record(&identity, &scope.origin, project, consent);
    }

    /// One of a live grant's switches.
    pub(super) fn switch_grant(&mut self, id: &GrantId, mut choice: Choice) {
        let Some(grant) = self.session.access.by_id(id) else { return };
        let (client, scope, before) =
            (grant.client.clone(), grant.scope.clone(), grant.choice.clone());
        // Only the form says which selection or which parts it would be.
        choice.fence = before.fence.clone();
        let (had, has) = (before.permissions, &mut choice.permissions);
        has.edit_selected &= had.edit_selected;
        has.cells =
            has.cells.filter(|cells| *cells == CellAccess::All || had.cells == Some(*cells));
        // A switch from before the site was unshared, or its project closed, gives nothing back.
        if scope.project.is_none() {
            *has = has.of_page();
        }
        if !self.grants().is_shared(scope.tab) {
            choice.tools = ToolChoice::default();
        }
        if let Some(identity) = self.grants().identity_to_remember(&client, scope.tab) {
            self.memory.narrow(&identity, &scope, &before, &choice);
        }
        self.published.start_revocation();
        if choice.is_empty() {
            return self.stop(id);
        }
        self.grant(scope.tab, &client, choice, NewSelection::default());
    }

    /// Gives `client` a choice in a tab as it now is, and returns what took hold.
    pub(crate) fn grant(
        &mut self,
        tab: TabId,
        client: &ClientId,
        mut choice: Choice,
        new_selection: NewSelection,
    ) -> Option<&Grant> {
        if self.session.tabs.site(tab).is_none() {
            choice.permissions = choice.permissions.of_board();
        }
        let (scope, unused_id) = (self.session.tabs.scope(tab)?, GrantId(self.ids.random_id()));
        match (self.session.access.grant(client, tab), choice.permissions.notes) {
            (Some(held), false) if held.choice.permissions.notes => {
                self.mailbox.withdraw(held, &self.session.access);
            }
            // The person needs a board to make notes on. The page stays theirs to use.
            (held, true)
                if held.is_none_or(|held| !held.choice.permissions.notes)
                    && self.session.tabs.board(tab).is_none()
                    && !tab.is_unopened() =>
            {
                self.boards().draw_on_page(tab, StartMode::Browsing);
            }
            _ => {}
        }
        self.session.access.allow(client, scope, choice, new_selection, self.now, unused_id)
    }

    pub(super) fn deny(&mut self, tab: TabId, client: &ClientId) {
        self.drop_draft(tab, client);
        self.take_notes_offer(tab);
        self.decline_where(|request| request.client == *client && request.tab() == Some(tab));
    }

    /// Every remembered choice of the client is suspended, or it could go on in another tab.
    pub(crate) fn stop(&mut self, id: &GrantId) {
        let access = &mut self.session.access;
        if let Some(identity) = access.by_id(id).and_then(|grant| access.identity(&grant.client)) {
            self.memory.stop(Some(&identity));
        }
        if let Some(grant) = access.by_id(id).filter(|grant| grant.choice.permissions.notes) {
            self.mailbox.withdraw(grant, access);
        }
        access.end(Ending::Stop(id));
        self.published.start_revocation();
    }

    pub(crate) fn stop_all(&mut self) {
        self.memory.stop(None);
        self.mailbox.withdraw_all();
        self.session.access.end(Ending::StopAll);
        self.decline_where(|_| true);
        self.published.start_revocation();
    }
}
