//! The clients that are present and the grants that they hold.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    BoardGrant, CapturedAt, Choice, ClientId, Grant, GrantId, Identity, Origin, Permissions, Scope,
    TabId, Time,
};

/// How long a client that was cut off, and did not exit, has to come back.
pub const GRACE: Duration = Duration::from_mins(2);

/// Everything that takes access away, expiry aside.
#[derive(Clone, Copy, Debug)]
pub enum Ending<'a> {
    /// The person stopped one grant.
    Stop(&'a GrantId),
    /// The person stopped them all.
    StopAll,
    /// A client exited.
    Exit(&'a ClientId),
    /// A tab closed, or went to another origin.
    Left(TabId),
    /// A tab has a new document of the same origin. That ends the grant of "This page".
    Reloaded(TabId),
    /// A tab's board closed, or shows another project. That ends its board permissions.
    ProjectClosed(TabId),
    /// A site's tools are no longer shared. That ends the grants to them.
    Unshared(&'a Origin),
}

#[derive(Debug, Serialize, Deserialize)]
struct Client {
    id: ClientId,
    identity: Identity,
    /// What a local process resumes with.
    secret: Option<String>,
    /// Set while it is cut off.
    back_by: Option<Time>,
}

/// Clients and grants. A client holds at most one grant in a tab.
///
/// Call [`Access::expire`] with the time before relying on what it holds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Access {
    clients: Vec<Client>,
    grants: Vec<Grant>,
    /// Kept only to tell a client why it has nothing.
    expired: Vec<(ClientId, TabId)>,
}

impl Access {
    /// Admits an outside client, or one that comes back, under its latest name.
    pub fn admit(&mut self, id: &ClientId, identity: Identity, secret: Option<String>) {
        let client = Client { id: id.clone(), identity, secret, back_by: None };
        match self.clients.iter_mut().find(|known| known.id == *id) {
            Some(known) => *known = client,
            None => self.clients.push(client),
        }
    }

    /// The client that was admitted with `secret`.
    pub fn holder_of(&self, secret: &str) -> Option<&ClientId> {
        let holder = self.clients.iter().find(|client| client.secret.as_deref() == Some(secret));
        holder.map(|client| &client.id)
    }

    /// Starts the [`GRACE`] of the clients whose connection broke on our side.
    pub fn cut_off(&mut self, now: Time, affected: impl Fn(&Identity) -> bool) {
        for client in self.clients.iter_mut().filter(|client| affected(&client.identity)) {
            client.back_by.get_or_insert(now + GRACE);
        }
    }

    /// Who a client is, unless it has gone for good.
    pub fn identity(&self, id: &ClientId) -> Option<Identity> {
        let known = || self.clients.iter().find(|client| client.id == *id);
        id.is_page().then(Identity::page).or_else(|| Some(known()?.identity.clone()))
    }

    /// The outside clients, in the order that they first came.
    pub fn clients(&self) -> impl Iterator<Item = (&ClientId, &Identity)> {
        self.clients.iter().map(|client| (&client.id, &client.identity))
    }

    /// Every live grant.
    pub fn grants(&self) -> &[Grant] {
        &self.grants
    }

    /// A client's grant in a tab.
    pub fn grant(&self, client: &ClientId, tab: TabId) -> Option<&Grant> {
        self.grants.iter().find(|grant| grant.client == *client && grant.scope.tab == tab)
    }

    /// The part of `grant` that its board enforces, if it has board permissions.
    pub fn for_board(&self, grant: &Grant) -> Option<BoardGrant> {
        grant.scope.project.as_ref()?;
        Some(BoardGrant {
            id: grant.id.clone(),
            version: grant.version,
            captured_at: grant.captured_at,
            client: grant.client.clone(),
            client_name: self.identity(&grant.client)?.name,
            permissions: grant.choice.permissions,
            expires_at: grant.expires_at,
        })
    }

    /// Whether a grant of `client` ran out and was not given again; in `tab`, if one is named.
    pub fn has_expired(&self, client: &ClientId, tab: Option<TabId>) -> bool {
        self.expired.iter().any(|(holder, at)| holder == client && tab.is_none_or(|tab| tab == *at))
    }

    /// Replaces what `client` holds in a tab with as much of `choice` as can apply there, and
    /// returns the grant unless that is nothing. A new grant is named `unused_id`.
    pub fn allow(
        &mut self,
        client: &ClientId,
        mut scope: Scope,
        mut choice: Choice,
        now: Time,
        unused_id: GrantId,
    ) -> Option<&Grant> {
        self.identity(client)?;
        if client.is_page() {
            if *client != ClientId::page(&scope.origin) {
                return None;
            }
            // A page needs no leave to call its own tools, and gets none for its frames'.
            choice.tools.clear();
            // A picture of itself would show it the frames of other origins.
            choice.permissions.page_read = false;
        }
        scope.project.take_if(|_| choice.permissions.is_empty());
        if scope.project.is_none() {
            choice.permissions = Permissions::default();
        }
        self.expired.retain(|(holder, tab)| (holder, *tab) != (client, scope.tab));
        let same = |grant: &mut Grant| grant.client == *client && grant.scope.tab == scope.tab;
        let earlier = self.grants.extract_if(.., same).next();
        if choice.is_empty() {
            return None;
        }
        let kept =
            earlier.as_ref().filter(|it| choice.permissions.is_less_than(it.choice.permissions));
        let kept = kept.map(|grant| grant.captured_at);
        let (id, version) = earlier.map_or((unused_id, 1), |earlier| {
            // At a new version the board would hand over whatever happens to be selected by now.
            let is_new = !choice.only_drops_tools_of(&earlier.choice);
            (earlier.id, earlier.version + u32::from(is_new))
        });
        let captured_at = kept.unwrap_or(CapturedAt { objects: version, cells: version });
        let mut grant = Grant {
            id,
            version,
            captured_at,
            client: client.clone(),
            scope,
            choice,
            expires_at: None,
        };
        grant.start_clock(now);
        self.grants.push(grant);
        self.grants.last()
    }

    /// Notes a call, which restarts the clock of an outside client's grant. A page's scripts
    /// could call for ever, so theirs runs on.
    pub fn renew(&mut self, id: &GrantId, now: Time) {
        let renewable = |grant: &&mut Grant| grant.id == *id && !grant.client.is_page();
        if let Some(grant) = self.grants.iter_mut().find(renewable) {
            grant.start_clock(now);
        }
    }

    /// Takes away what `ending` ends.
    pub fn end(&mut self, ending: Ending<'_>) {
        self.grants.retain_mut(|grant| match ending {
            Ending::Stop(id) => grant.id != *id,
            Ending::StopAll => false,
            Ending::Exit(client) => grant.client != *client,
            Ending::Left(tab) => grant.scope.tab != tab,
            Ending::Reloaded(tab) => grant.scope.tab != tab || !grant.client.is_page(),
            Ending::ProjectClosed(tab) if grant.scope.tab == tab => {
                grant.scope.project = None;
                grant.choice.permissions = Permissions::default();
                !grant.choice.is_empty()
            }
            Ending::Unshared(origin) if grant.scope.origin == *origin => {
                grant.choice.tools.clear();
                !grant.choice.is_empty()
            }
            Ending::ProjectClosed(_) | Ending::Unshared(_) => true,
        });
        self.expired.retain(|(client, at)| match ending {
            Ending::Exit(gone) => client != gone,
            Ending::Left(tab) => *at != tab,
            Ending::Reloaded(tab) => *at != tab || !client.is_page(),
            _ => true,
        });
        if let Ending::Exit(gone) = ending {
            self.clients.retain(|client| client.id != *gone);
        }
    }

    /// Ends the grants and the graces that have run out, and tells whether there were any.
    pub fn expire(&mut self, now: Time) -> bool {
        let due = |deadline: Option<Time>| deadline.is_some_and(|deadline| deadline <= now);
        if !due(self.next_deadline()) {
            return false;
        }
        let ended = self.grants.extract_if(.., |grant| due(grant.expires_at));
        self.expired.extend(ended.map(|grant| (grant.client, grant.scope.tab)));
        let gone: Vec<_> = self.clients.extract_if(.., |client| due(client.back_by)).collect();
        for client in gone {
            self.end(Ending::Exit(&client.id));
        }
        true
    }

    /// When [`Access::expire`] next has something to do.
    pub fn next_deadline(&self) -> Option<Time> {
        let graces = self.clients.iter().filter_map(|client| client.back_by);
        self.grants.iter().filter_map(|grant| grant.expires_at).chain(graces).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ClientKind, ProjectId, ToolAccess};

    #[test]
    fn this_page_is_never_granted_sight_of_the_page() {
        let origin = Origin("https://a.test".into());
        let client = ClientId::page(&origin);
        let scope = Scope { tab: TabId(1), origin, project: Some(ProjectId("project".into())) };
        let permissions = Permissions { create: true, page_read: true, ..Permissions::default() };
        let choice = Choice { permissions, ..Choice::default() };
        let mut access = Access::default();
        let granted = access.allow(&client, scope, choice, Time(0), GrantId("grant".into()));
        let expected = Permissions { page_read: false, ..permissions };
        assert_eq!(granted.map(|grant| grant.choice.permissions), Some(expected));
    }

    #[test]
    fn taking_a_page_tool_away_does_not_capture_the_selection_again() {
        let (mut access, client) = (Access::default(), ClientId("editor".into()));
        access.admit(&client, Identity::claimed("Editor", ClientKind::Local(None)), None);
        let mut version_with = |tools: &[&str]| {
            let (origin, project) = (Origin("https://a.test".into()), ProjectId("project".into()));
            let scope = Scope { tab: TabId(1), origin, project: Some(project) };
            let choice = Choice {
                permissions: Permissions { edit_selected: true, ..Permissions::default() },
                tools: tools.iter().map(|key| (key.to_string(), ToolAccess::Allow)).collect(),
                ..Choice::default()
            };
            access.allow(&client, scope, choice, Time(0), GrantId("grant".into())).unwrap().version
        };
        assert_eq!(version_with(&["search", "buy"]), 1);
        assert_eq!(version_with(&["search"]), 1);
        assert_eq!(version_with(&["search"]), 2, "the same form again is for a new selection");
        assert_eq!(version_with(&["search", "buy"]), 3);
    }
}
