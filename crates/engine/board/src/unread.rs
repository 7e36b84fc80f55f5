//! Which objects someone else has changed since a client last read them. A batch without a
//! revision may not overwrite those. "This page" always sends a revision, so none are kept for it.

use std::cell::LazyCell;

use inkgate_access::ClientId;
use inkgate_document::{Applied, Geometry, Object, Placed};
use serde::{Deserialize, Serialize};

use crate::authors::Author;
use crate::evidence::only_evidence;
use crate::journal::Entry;
use crate::metadata::Metadata;
use crate::serials::Serials;
use crate::{Board, Reading};

/// Objects that have become different to read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unread {
    #[serde(default, rename = "unread")]
    objects: Serials,
    /// Those that differ only to a client that may see the page.
    #[serde(default, rename = "unread_anchors", skip_serializing_if = "Serials::is_empty")]
    anchors: Serials,
}

impl Unread {
    /// What an edit changes, with those of its new objects that `counts`.
    fn after(applied: &Applied, counts: impl Fn(&Placed) -> bool) -> Self {
        let (mut objects, mut anchors) = (Vec::new(), Vec::new());
        for (before, after) in applied.steps() {
            let Some(after) = after.placed() else { continue };
            match before.placed() {
                Some(before) if only_evidence(&before.object, &after.object) => {}
                Some(before)
                    if before.serial == after.serial
                        && reads_the_same(&before.object, &after.object) =>
                {
                    let is_tied_anew = before.object.anchor != after.object.anchor;
                    anchors.extend(is_tied_anew.then_some(after.serial));
                }
                None if !counts(after) => {}
                _ => objects.push(after.serial),
            }
        }
        Self { objects: Serials::from_iter(objects), anchors: Serials::from_iter(anchors) }
    }

    pub(crate) fn contains(&self, serial: u64, sees_anchors: bool) -> bool {
        self.objects.contains(serial) || (sees_anchors && self.anchors.contains(serial))
    }

    pub(crate) fn sets(&mut self) -> [&mut Serials; 2] {
        [&mut self.objects, &mut self.anchors]
    }

    fn add(&mut self, other: &Self) {
        self.objects.add(&other.objects);
        self.anchors.add(&other.anchors);
    }
}

/// Anchors aside. No client reads a connector's course or a diagram's record.
fn reads_the_same(was: &Object, now: &Object) -> bool {
    let Object {
        id: _,
        geometry,
        label,
        visible,
        locked,
        opacity,
        transform,
        style,
        groups,
        anchor: _,
        drawn: _,
    } = was;
    let has_its_geometry = || match (geometry, &now.geometry) {
        (Geometry::Connector(was), Geometry::Connector(now)) => {
            let mut followed = was.clone();
            followed.course.clone_from(&now.course);
            followed == *now
        }
        (was, now) => was == now,
    };
    (label, visible, locked, opacity) == (&now.label, &now.visible, &now.locked, &now.opacity)
        && (transform, style, groups) == (&now.transform, &now.style, &now.groups)
        && has_its_geometry()
}

impl Metadata {
    /// Takes in an edit by `editor`, or else by the person. It goes on while a client has no grant,
    /// and for its name while no process has that, since a conversation outlasts both.
    pub(crate) fn mark_unread(&mut self, applied: &Applied, editor: Option<&ClientId>) {
        let changed = LazyCell::new(|| Unread::after(applied, |_| true));
        let author = editor.and_then(|client| self.clients.get(client)?.author.as_ref());
        for record in self.authors.iter_mut().filter(|it| matches!(it.author, Author::Named(_))) {
            match Some(&record.author) == author {
                true => record.unread.add(&Unread::after(applied, |new| !applied.creates(new))),
                false => record.unread.add(&changed),
            }
        }
        for (client, state) in &mut self.clients {
            if matches!(state.author, Some(Author::Named(_))) && Some(client) != editor {
                state.unread.add(&changed);
            }
        }
    }

    pub(crate) fn mark_read(&mut self, client: &ClientId, objects: &Serials) {
        let Some(state) = self.clients.get_mut(client) else { return };
        state.unread.objects.remove(objects);
        if state.sees_anchors() {
            state.unread.anchors.remove(objects);
        }
    }
}

impl Board {
    /// Notes what a client is about to read, and returns the envelope that tells it.
    pub fn deliver(&mut self, Reading { client, page, objects, envelope }: Reading) -> String {
        if let Some(state) = self.metadata.clients.get_mut(&client) {
            state.knows_active_page |= page == *self.focus.page();
        }
        if !objects.is_empty() {
            self.enter(Entry::Read { client, objects });
        }
        envelope
    }
}
