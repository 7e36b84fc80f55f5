//! Taking in grants, with what the person handed over at Allow.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_access::{BoardGrant, CellAccess, ClientId};
use inkgate_cells::CellRect;
use inkgate_document::PageId;

use crate::Board;
use crate::authors::Author;
use crate::client::ClientState;
use crate::groups::EarlierGroups;
use crate::journal::Entry;
use crate::scope::GrantScope;

/// What an Allow can hand over, as it was at that moment. Objects are given by their serials.
pub(crate) struct Captured {
    selected: BTreeSet<u64>,
    cells: Option<(PageId, CellRect)>,
    /// What clients of the grant's name have drawn.
    drawn: BTreeSet<u64>,
    groups: EarlierGroups,
}

impl Board {
    /// Brings the clients' states in line with the live grants.
    pub fn set_grants(&mut self, grants: &[BoardGrant]) {
        let ended = |(client, state): &(&ClientId, &ClientState)| {
            state.scope.is_some() && grants.iter().all(|grant| grant.client != **client)
        };
        let ended: Vec<_> =
            self.metadata.clients.iter().filter(ended).map(|(id, _)| id.clone()).collect();
        for client in ended {
            self.record_scope(client, None, None);
        }
        for grant in grants {
            self.admit(grant);
        }
    }

    /// Notes what is selected and drawn as grants arrive, which is the moment of Allow. Taking them in may
    /// have to wait for a save, and the person goes on selecting meanwhile.
    pub fn capture_at_allow(&mut self, grants: &[BoardGrant]) {
        for grant in grants {
            let state = self.metadata.clients.get(&grant.client);
            let scope = state.and_then(|state| state.scope.as_ref());
            let key = (grant.id.clone(), grant.version);
            if scope.is_none_or(|it| (&it.grant, it.version) != (&key.0, key.1))
                && !self.captured.contains_key(&key)
            {
                self.captured.insert(key, self.capture(grant));
            }
        }
    }

    fn capture(&self, grant: &BoardGrant) -> Captured {
        let selected = self.focus.objects().iter().filter_map(|id| self.project.get(id));
        let record = self.metadata.authors.get(&Author::of(grant));
        let record = record.filter(|_| grant.permissions.create);
        let drawn: Vec<_> = record.into_iter().flat_map(|it| it.objects(&self.project)).collect();
        let groups = drawn.iter().flat_map(|placed| placed.object.groups.iter());
        Captured {
            selected: selected.map(|placed| placed.serial).collect(),
            cells: self.focus.cells().map(|rect| (self.focus.page().clone(), rect)),
            groups: EarlierGroups::new(&grant.client, groups),
            drawn: drawn.iter().map(|placed| placed.serial).collect(),
        }
    }

    /// Takes in a grant, with what was selected when its version first arrived.
    pub fn admit(&mut self, grant: &BoardGrant) {
        let permissions = grant.permissions;
        let captured = self.captured.remove(&(grant.id.clone(), grant.version));
        if let Some(state) = self.metadata.clients.get_mut(&grant.client) {
            state.changes_from.get_or_insert(state.revision);
        }
        let state = self.metadata.clients.get(&grant.client);
        let old = state.and_then(|state| state.scope.as_ref()).filter(|old| old.grant == grant.id);
        if old.is_some_and(|old| (old.version, old.permissions) == (grant.version, permissions)) {
            return;
        }
        // A background that stopped before it had stored a change goes back to the grant before it.
        let ended = state.and_then(|state| state.ended.as_ref()).filter(|(id, _)| *id == grant.id);
        let seen = old.map(|old| old.version).or(ended.map(|(_, version)| *version));
        // Only the person's Allow for this very selection may hand it over.
        let is_new = |version: u32| version > seen.unwrap_or(0);
        let (takes_objects, takes_cells) =
            (is_new(grant.captured_at.objects), is_new(grant.captured_at.cells));
        let now = captured.unwrap_or_else(|| self.capture(grant));
        let selected = match takes_objects {
            true => now.selected,
            false => old.map(|old| old.selected.clone()).unwrap_or_default(),
        };
        let cells = if takes_cells { now.cells } else { old.and_then(|old| old.cells.clone()) };
        let (created, groups) = match old.filter(|old| old.permissions.create) {
            Some(old) if permissions.create => (old.created.clone(), old.groups.clone()),
            None if permissions.create && is_new(grant.version) => (now.drawn, now.groups),
            _ => Default::default(),
        };
        let mut scope = GrantScope {
            grant: grant.id.clone(),
            version: grant.version,
            permissions,
            selected: if permissions.edit_selected { selected } else { BTreeSet::new() },
            created,
            cells: cells.filter(|_| permissions.cells == Some(CellAccess::Selected)),
            groups,
            free_places: BTreeMap::new(),
            is_sole_author: false,
        };
        if permissions.create {
            scope.free_places = self.free_places(&scope);
            scope.is_sole_author = self.holds_only_work_of(&scope);
        }
        self.record_scope(grant.client.clone(), Some(Author::of(grant)), Some(scope));
    }

    fn record_scope(
        &mut self,
        client: ClientId,
        author: Option<Author>,
        scope: Option<GrantScope>,
    ) {
        // A name that is new here can have no other page in mind.
        let is_new = author.as_ref().is_some_and(|it| self.metadata.authors.get(it).is_none());
        self.enter(Entry::Grant { client: client.clone(), author, scope });
        self.metadata.clients.entry(client).and_modify(|state| {
            state.changes_from = Some(state.revision);
            state.knows_active_page |= is_new;
        });
    }
}
