//! The clients that are present and the grants that they hold.

use serde::{Deserialize, Serialize};

use crate::clients::Clients;
use crate::{
    Arrival, BoardGrant, CapturedAt, CellAccess, Choice, ClientId, Connection, Grant, GrantId,
    Identity, NewSelection, Origin, Permissions, Scope, TabId, Time, ToolChoice,
};

/// Everything that takes access away, expiry aside.
#[derive(Clone, Copy, Debug)]
pub enum Ending<'a> {
    /// The person stopped one grant.
    Stop(&'a GrantId),
    /// The person stopped them all.
    StopAll,
    /// A client exited, and with it all its conversations.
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

/// Clients and grants. A client holds at most one grant in a tab.
///
/// Call [`Access::expire`] with the time before relying on what it holds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Access {
    clients: Clients,
    grants: Vec<Grant>,
    /// Kept only to tell a client why it has nothing.
    expired: Vec<(ClientId, TabId)>,
}

impl Access {
    /// Admits an outside client, or one that comes back, under its latest name.
    pub fn admit(&mut self, id: &ClientId, arrival: impl Into<Arrival>, now: Time) {
        self.clients.admit(id, arrival.into(), now);
    }

    /// The client that was admitted with `secret`.
    pub fn holder_of(&self, secret: &str) -> Option<&ClientId> {
        let mut all = self.connections().iter();
        all.find(|it| it.arrival.secret.as_deref() == Some(secret)).map(|it| &it.id)
    }

    /// The client that a call counts as: its conversation, if it names one. While the connection
    /// itself holds a grant, which the form gave to all of its chats, the call counts as that.
    pub fn caller(&mut self, connection: &ClientId, conversation: Option<&str>) -> ClientId {
        let holds = |client: &ClientId| self.grants.iter().any(|grant| grant.client == *client);
        let own = conversation.and_then(|name| self.clients.conversation(connection, name, holds));
        own.filter(|own| holds(own) || !holds(connection)).unwrap_or_else(|| connection.clone())
    }

    /// Starts the [`GRACE`](crate::GRACE) of the clients whose connection broke on our side.
    pub fn cut_off(&mut self, now: Time, affected: impl Fn(&Identity) -> bool) {
        self.clients.cut_off(now, affected);
    }

    /// Who a client is, unless it has gone for good.
    pub fn identity(&self, id: &ClientId) -> Option<Identity> {
        let known = || Some(self.clients.get(id)?.arrival.identity.clone());
        id.is_page().then(Identity::page).or_else(known)
    }

    /// A client's name as the person is shown it, which no other client that is present has.
    pub fn label(&self, id: &ClientId) -> Option<String> {
        id.is_page().then(|| Identity::page().name).or_else(|| self.clients.label(id))
    }

    /// The outside clients, in the order that they first came.
    pub fn connections(&self) -> &[Connection] {
        self.clients.all()
    }

    /// A client's live grants; in one tab, if that is named.
    pub fn grants_of<'a>(
        &'a self,
        client: &'a ClientId,
        tab: Option<TabId>,
    ) -> impl Iterator<Item = &'a Grant> {
        let own = self.grants.iter().filter(move |grant| grant.client == *client);
        own.filter(move |grant| tab.is_none_or(|tab| grant.scope.tab == tab))
    }

    /// The live grant with this id.
    pub fn by_id(&self, id: &GrantId) -> Option<&Grant> {
        self.grants.iter().find(|grant| grant.id == *id)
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
            permissions: grant.choice.for_board(),
            is_fenced: grant.choice.permissions.page_read && !grant.choice.fence.is_whole_page(),
            shows_title: grant.choice.shows_title(),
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
        new_selection: NewSelection,
        now: Time,
        unused_id: GrantId,
    ) -> Option<&Grant> {
        self.identity(client)?;
        if client.is_page() {
            if *client != ClientId::page(&scope.origin) {
                return None;
            }
            // A page needs no leave to call its own tools, and gets none for its frames'.
            choice.tools = ToolChoice::default();
            // A picture of itself would show it the frames of other origins.
            choice.permissions = choice.permissions.of_board();
        }
        scope.project.take_if(|_| choice.for_board().is_empty());
        if scope.project.is_none() || choice.permissions.of_board().is_empty() {
            choice.permissions = choice.permissions.of_page();
        }
        self.expired.retain(|(holder, tab)| (holder, *tab) != (client, scope.tab));
        let same = |grant: &mut Grant| grant.client == *client && grant.scope.tab == scope.tab;
        let earlier = self.grants.extract_if(.., same).next();
        if choice.is_empty() {
            return None;
        }
        let had = earlier.as_ref().map(|grant| grant.choice.permissions).unwrap_or_default();
        let has = choice.permissions;
        let is_fenced_anew = earlier.as_ref().is_some_and(|it| it.choice.fence != choice.fence);
        let has_rectangle = |it: Permissions| it.cells == Some(CellAccess::Selected);
        let takes_objects = has.edit_selected && (new_selection.objects || !had.edit_selected);
        let takes_cells = has_rectangle(has) && (new_selection.cells || !has_rectangle(had));
        let (id, version, kept) = earlier.map_or((unused_id, 0, CapturedAt::default()), |it| {
            (it.id, it.version, it.captured_at)
        });
        let version =
            version + u32::from(has != had || is_fenced_anew || takes_objects || takes_cells);
        let captured_at = CapturedAt {
            objects: if takes_objects { version } else { kept.objects },
            cells: if takes_cells { version } else { kept.cells },
        };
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
            Ending::Exit(client) => !grant.client.belongs_to(client),
            Ending::Left(tab) => grant.scope.tab != tab,
            Ending::Reloaded(tab) => grant.scope.tab != tab || !grant.client.is_page(),
            Ending::ProjectClosed(tab) if grant.scope.tab == tab => {
                grant.scope.project = None;
                grant.choice.permissions = grant.choice.permissions.of_page();
                !grant.choice.is_empty()
            }
            Ending::Unshared(origin) if grant.scope.origin == *origin => {
                grant.choice.tools = ToolChoice::default();
                !grant.choice.is_empty()
            }
            Ending::ProjectClosed(_) | Ending::Unshared(_) => true,
        });
        self.expired.retain(|(client, at)| match ending {
            Ending::Exit(gone) => !client.belongs_to(gone),
            Ending::Left(tab) => *at != tab,
            Ending::Reloaded(tab) => *at != tab || !client.is_page(),
            _ => true,
        });
        if let Ending::Exit(gone) = ending {
            self.clients.remove(gone);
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
        let gone = self.clients.deadlines().filter(|(_, deadline)| *deadline <= now);
        for client in gone.map(|(client, _)| client.clone()).collect::<Vec<_>>() {
            self.end(Ending::Exit(&client));
        }
        true
    }

    /// When [`Access::expire`] next has something to do.
    pub fn next_deadline(&self) -> Option<Time> {
        let graces = self.clients.deadlines().map(|(_, deadline)| deadline);
        self.grants.iter().filter_map(|grant| grant.expires_at).chain(graces).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ClientKind, Fence, Lifetime, PagePart, ProjectId};

    const SITE: &str = "https://a.test";

    fn with_editor() -> (Access, ClientId) {
        let (mut access, client) = (Access::default(), ClientId("editor".into()));
        access.admit(&client, Identity::claimed("Editor", ClientKind::Local(None)), Time(0));
        (access, client)
    }

    fn allow<'a>(
        access: &'a mut Access,
        client: &ClientId,
        choice: Choice,
        objects: bool,
    ) -> &'a Grant {
        let (origin, project) = (Origin(SITE.into()), Some(ProjectId("project".into())));
        let (scope, id) = (Scope { tab: TabId(1), origin, project }, GrantId(client.0.clone()));
        let new_selection = NewSelection { objects, cells: false };
        access.allow(client, scope, choice, new_selection, Time(0), id).unwrap()
    }

    fn choice(create: bool, page_read: bool) -> Choice {
        let permissions =
            Permissions { edit_selected: true, create, page_read, ..Permissions::default() };
        Choice { permissions, ..Choice::default() }
    }

    #[test]
    fn this_page_is_never_granted_sight_of_the_page() {
        let (mut access, page) = (Access::default(), ClientId::page(&Origin(SITE.into())));
        assert_eq!(
            allow(&mut access, &page, choice(true, true), false).choice,
            choice(true, false)
        );
    }

    #[test]
    fn a_grant_keeps_its_selection_until_the_person_gives_it_another() {
        let (mut access, client) = with_editor();
        let longer = Choice { lifetime: Lifetime::Tab, ..choice(true, false) };
        let steps =
            [(choice(false, false), false), (choice(true, false), false), (longer.clone(), false)];
        let versions = steps.into_iter().chain([(longer, true)]).map(|(choice, objects)| {
            let grant = allow(&mut access, &client, choice, objects);
            (grant.version, grant.captured_at.objects)
        });
        assert_eq!(versions.collect::<Vec<_>>(), [(1, 1), (2, 1), (2, 1), (3, 3)]);
    }

    #[test]
    fn a_change_of_fence_is_a_new_version_whose_board_has_to_ask_the_page() {
        let (mut access, client) = with_editor();
        let hiding = |id: &str| {
            let hidden = vec![PagePart { id: id.into(), ..PagePart::default() }];
            Choice { fence: Fence { hidden, ..Fence::default() }, ..choice(true, true) }
        };
        let seen = [choice(true, true), hiding("a"), hiding("a"), hiding("b")].map(|choice| {
            allow(&mut access, &client, choice, false);
            let for_board = access.for_board(&access.grants()[0]).unwrap();
            assert!(for_board.reads_page());
            (for_board.version, for_board.permissions.page_read)
        });
        assert_eq!(seen, [(1, true), (2, false), (2, false), (3, false)]);
    }

    #[test]
    fn runs_and_chats_of_one_program_have_labels_of_their_own() {
        let (mut access, first) = with_editor();
        let second = ClientId("second".into());
        access.admit(&second, Identity::claimed("Editor", ClientKind::Local(None)), Time(0));
        let chats = ["a", "b", "a"].map(|name| access.caller(&second, Some(name)));
        access.end(Ending::Exit(&first));
        let labels = chats.map(|chat| access.label(&chat).unwrap());
        assert_eq!(labels, ["Editor (2), chat 1", "Editor (2), chat 2", "Editor (2), chat 1"]);
    }

    #[test]
    fn a_flood_of_conversations_ends_no_grant_and_inherits_none() {
        let (mut access, client) = with_editor();
        let granted = access.caller(&client, Some("granted"));
        allow(&mut access, &granted, choice(true, false), false);
        for number in 0..500 {
            assert_ne!(access.caller(&client, Some(&number.to_string())), granted);
        }
        assert_eq!(access.caller(&client, Some("granted")), granted);
        assert!(access.connections()[0].conversations().count() <= 64);
    }
}
