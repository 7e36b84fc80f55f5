//! What a board keeps of one client, across its grants.

use std::collections::{BTreeSet, VecDeque};

use inkgate_access::{ClientId, GrantId};
use inkgate_document::{Applied, Change, Geometry, Id, Object, Placed};
use serde::{Deserialize, Serialize};

use crate::authors::Author;
use crate::evidence::only_evidence;
use crate::metadata::Metadata;
use crate::receipts::Receipts;
use crate::scope::GrantScope;
use crate::unread::Unread;

/// How many changed ids are kept for each client, to tell a client with a stale revision what it missed.
const MAX_CHANGES: usize = 10_000;
/// How many clients with no grant a board keeps receipts for.
const MAX_CLIENTS_WITHOUT_GRANT: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ClientState {
    #[serde(alias = "reach")]
    pub(crate) scope: Option<GrantScope>,
    /// `None` if it last had a grant before format 3.
    pub(crate) author: Option<Author>,
    #[serde(flatten)]
    pub(crate) unread: Unread,
    /// Whether the active page has stayed the same since the client last read it.
    #[serde(skip)]
    pub(crate) knows_active_page: bool,
    pub(crate) revision: u64,
    pub(crate) context_revision: u64,
    pub(crate) receipts: Receipts,
    /// Orders the clients by when their grant ended.
    left_at: u64,
    /// The grant that ended last, and its version.
    #[serde(skip)]
    pub(crate) ended: Option<(GrantId, u32)>,
    /// Ids that changed, each with the revision that it led to.
    #[serde(skip)]
    changes: VecDeque<(u64, Id)>,
    /// The revision from which `changes` may be told: they are whole, and the grant as it is now
    /// showed them all.
    #[serde(skip)]
    pub(crate) changes_from: Option<u64>,
}

impl ClientState {
    pub(crate) fn shows(&self, placed: &Placed) -> bool {
        self.scope.as_ref().is_some_and(|scope| scope.shows(placed))
    }

    /// Whether someone else has changed an object, in a way that the grant shows, since the client
    /// last read it.
    pub(crate) fn has_unread(&self, placed: &Placed) -> bool {
        self.unread.contains(placed.serial, self.sees_anchors())
    }

    pub(crate) fn sees_anchors(&self) -> bool {
        self.scope.as_ref().is_some_and(|scope| scope.permissions.page_read)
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
            let both = before.placed().zip(after.placed());
            if both.is_some_and(|(was, now)| only_evidence(&was.object, &now.object))
                || (!scope.permissions.page_read && only_anchors(before, after))
            {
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

impl Metadata {
    /// A client that is new here may continue any earlier one of its name.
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
