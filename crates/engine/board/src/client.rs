//! What a board knows of one client: what its grant covers, and its revisions.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use inkgate_access::{BoardGrant, CellAccess, ClientId, GrantId, Permissions};
use inkgate_cells::CellRect;
use inkgate_diagram::FreePlace;
use inkgate_document::{Applied, Change, Geometry, Id, Object, PageId, Placed};
use serde::{Deserialize, Serialize};

use crate::Board;
use crate::authors::Author;
use crate::groups::EarlierGroups;
use crate::journal::Entry;
use crate::metadata::Metadata;
use crate::receipts::Receipts;
use crate::serials::Serials;

/// How many changed ids are kept for each client, to tell a client with a stale revision what it missed.
const MAX_CHANGES: usize = 10_000;
/// How many clients with no grant a board keeps receipts for.
const MAX_CLIENTS_WITHOUT_GRANT: usize = 16;

/// What an Allow can hand over, as it was at that moment. Objects are given by their serials.
pub(crate) struct Captured {
    selected: BTreeSet<u64>,
    cells: Option<(PageId, CellRect)>,
    /// What clients of the grant's name have drawn.
    drawn: BTreeSet<u64>,
    groups: EarlierGroups,
}

/// A grant, with what was selected at the moment of Allow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GrantScope {
    pub(crate) grant: GrantId,
    pub(crate) version: u32,
    pub(crate) permissions: Permissions,
    /// Serials of objects.
    pub(crate) selected: BTreeSet<u64>,
    /// Serials of objects, among them what a client of its name drew before it could create.
    created: BTreeSet<u64>,
    pub(crate) cells: Option<(PageId, CellRect)>,
    #[serde(default)]
    pub(crate) groups: EarlierGroups,
    /// A page that is not listed is free as a whole.
    #[serde(default)]
    pub(crate) free_places: BTreeMap<PageId, FreePlace>,
    /// Whether it may create, and the project showed nothing but its own work at Allow.
    #[serde(default)]
    pub(crate) is_sole_author: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ClientState {
    #[serde(alias = "reach")]
    pub(crate) scope: Option<GrantScope>,
    /// `None` if it last had a grant before format 3.
    pub(crate) author: Option<Author>,
    /// The objects that someone else has changed since it last read them.
    #[serde(default)]
    pub(crate) unread: Serials,
    pub(crate) revision: u64,
    pub(crate) context_revision: u64,
    pub(crate) receipts: Receipts,
    /// Orders the clients by when their grant ended.
    left_at: u64,
    /// The grant that ended last, and its version.
    #[serde(skip)]
    ended: Option<(GrantId, u32)>,
    /// Ids that changed, each with the revision that it led to.
    #[serde(skip)]
    changes: VecDeque<(u64, Id)>,
    /// The revision from which `changes` may be told: they are whole, and the grant as it is now
    /// showed them all.
    #[serde(skip)]
    changes_from: Option<u64>,
}

impl GrantScope {
    /// Whether the object is in the grant's own set.
    pub(crate) fn owns(&self, placed: &Placed) -> bool {
        self.selected.contains(&placed.serial) || self.drew(placed)
    }

    /// Whether the object is in that set as the client's own work.
    pub(crate) fn drew(&self, placed: &Placed) -> bool {
        self.created.contains(&placed.serial)
    }

    pub(crate) fn shows_all_objects(&self) -> bool {
        self.permissions.edit_all || self.permissions.canvas_read
    }

    pub(crate) fn shows(&self, placed: &Placed) -> bool {
        (self.shows_all_objects() && placed.object.visible) || self.owns(placed)
    }

    /// Whether the object is the client's to edit, locks aside.
    pub(crate) fn covers(&self, placed: &Placed) -> bool {
        (self.permissions.edit_all && placed.object.visible) || self.owns(placed)
    }

    pub(crate) fn shows_all_pages(&self) -> bool {
        self.permissions.show_all_pages()
    }

    /// The cells of `page` that the client may write.
    pub(crate) fn writable_cells(&self, page: &PageId) -> Option<CellRect> {
        match (self.permissions.cells?, &self.cells) {
            (CellAccess::All, _) => Some(CellRect::EVERYTHING),
            (CellAccess::Selected, Some((granted, rect))) if granted == page => Some(*rect),
            (CellAccess::Selected, _) => None,
        }
    }

    /// The cells of `page` that the client may read.
    pub(crate) fn readable_cells(&self, page: &PageId) -> Option<CellRect> {
        self.permissions.canvas_read.then_some(CellRect::EVERYTHING).or(self.writable_cells(page))
    }

    /// Whether a step of an edit changes anything but objects that the client can see.
    fn notices(&self, before: &Change, after: &Change) -> bool {
        match (before, after) {
            (Change::Cells(page, before), Change::Cells(_, after)) => (self.readable_cells(page))
                .is_some_and(|rect| before.touches(rect) || after.touches(rect)),
            (Change::PutPage(_, old_rank, old), Change::PutPage(_, rank, new)) => {
                let moved = (old_rank, &old.name, old.canvas) != (rank, &new.name, new.canvas);
                (moved && self.shows_all_pages())
                    || (old.reference != new.reference && self.permissions.reference_read)
            }
            (_, Change::PutPage(..) | Change::RemovePage(_) | Change::Name(_)) => {
                self.shows_all_pages()
            }
            _ => false,
        }
    }
}

impl ClientState {
    pub(crate) fn shows(&self, placed: &Placed) -> bool {
        self.scope.as_ref().is_some_and(|scope| scope.shows(placed))
    }

    pub(crate) fn context_changed(&mut self) {
        self.context_revision += u64::from(self.scope.is_some());
    }

    /// The ids that changed after `revision`, if they are all still known.
    pub(crate) fn changed_since(&self, revision: u64) -> Option<BTreeSet<&Id>> {
        let known = self.changes_from.is_some_and(|first| first <= revision);
        let later = self.changes.iter().filter(|(led_to, _)| *led_to > revision);
        known.then(|| later.map(|(_, id)| id).collect())
    }

    /// Counts an edit, as far as the grant shows it.
    pub(crate) fn observe(&mut self, applied: &Applied, is_author: bool) {
        let Some(scope) = &mut self.scope else { return };
        let (mut counts, mut points) = (is_author && !applied.edit.is_empty(), false);
        for (before, after) in applied.steps() {
            // What a client brings back by undoing a deletion is not its creation.
            if is_author && let Some(new) = after.placed().filter(|it| applied.creates(it)) {
                scope.created.insert(new.serial);
            }
            if !scope.permissions.page_read && only_anchors(before, after) {
                continue;
            }
            let mut states = before.placed().into_iter().chain(after.placed());
            match states.find(|placed| scope.shows(placed)).map(|it| &it.object) {
                Some(object) if matches!(object.geometry, Geometry::Marker(_)) => points = true,
                Some(object) => {
                    counts = true;
                    if self.changes.len() == MAX_CHANGES {
                        let dropped = self.changes.pop_front().map(|(led_to, _)| led_to);
                        self.changes_from = self.changes_from.and(self.changes_from.max(dropped));
                    }
                    self.changes.push_back((self.revision + 1, object.id.clone()));
                }
                None => counts |= scope.notices(before, after),
            }
        }
        self.revision += u64::from(counts);
        self.context_revision += u64::from(points);
    }
}

/// Whether a step ties or unties an object, and leaves it where it is stored.
fn only_anchors(before: &Change, after: &Change) -> bool {
    before.placed().zip(after.placed()).is_some_and(|(before, after)| {
        let (was, now) = (&*before.object, &*after.object);
        was.anchor != now.anchor && Object { anchor: now.anchor.clone(), ..was.clone() } == *now
    })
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
    pub fn capture_selection(&mut self, grants: &[BoardGrant]) {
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
        let groups = drawn.iter().filter_map(|placed| placed.object.group_id.as_ref());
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
        self.enter(Entry::Grant { client: client.clone(), author, scope });
        let state = self.metadata.clients.entry(client);
        state.and_modify(|state| state.changes_from = Some(state.revision));
    }
}

impl Metadata {
    /// A client that is new here goes on from what the last ones of its name have read.
    pub(crate) fn set_author(&mut self, client: ClientId, author: Author) {
        self.authors.admit(author.clone());
        let state = self.clients.entry(client).or_default();
        if let Some(record) = self.authors.get(&author).filter(|_| state.author.is_none()) {
            state.unread = record.unread.clone();
        }
        state.author = Some(author);
    }

    pub(crate) fn set_scope(&mut self, client: ClientId, scope: Option<GrantScope>) {
        let now = self.clients.values().map(|state| state.left_at).max().unwrap_or(0) + 1;
        let state = self.clients.entry(client).or_default();
        state.context_revision += u64::from(scope.is_some());
        let next_grant = scope.as_ref().map(|scope| &scope.grant);
        if let Some(old) = state.scope.take_if(|old| Some(&old.grant) != next_grant) {
            state.ended = Some((old.grant, old.version));
            // Edits go uncounted from here, so no revision that the client holds may stay current.
            state.revision += 1;
            state.left_at = now;
            state.changes = VecDeque::new();
        }
        state.scope = scope;
        let empty = || self.clients.iter().filter(|(_, state)| state.scope.is_none());
        if empty().count() > MAX_CLIENTS_WITHOUT_GRANT
            && let Some(oldest) = empty().min_by_key(|(_, it)| it.left_at).map(|(id, _)| id.clone())
        {
            self.clients.remove(&oldest);
        }
    }
}
