//! Which objects someone else has changed since a client last read them. A batch without a
//! revision may not overwrite those. "This page" always sends a revision, so none are kept for it.

use std::cell::LazyCell;

use inkgate_access::ClientId;
use inkgate_document::{Applied, Geometry, Object};

use crate::authors::Author;
use crate::journal::Entry;
use crate::metadata::Metadata;
use crate::serials::Serials;
use crate::{Board, Reading};

/// The objects that an edit made different to read.
struct Changed {
    objects: Serials,
    /// Those that differ only to a client that may see the page.
    anchors: Serials,
}

impl Changed {
    fn by(applied: &Applied) -> Self {
        let (mut objects, mut anchors) = (Vec::new(), Vec::new());
        for (before, after) in applied.steps() {
            let Some(after) = after.placed() else { continue };
            match before.placed().filter(|before| before.serial == after.serial) {
                Some(before) if reads_the_same(&before.object, &after.object) => anchors
                    .extend((before.object.anchor != after.object.anchor).then_some(after.serial)),
                _ => objects.push(after.serial),
            }
        }
        Self { objects: Serials::from_iter(objects), anchors: Serials::from_iter(anchors) }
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
        group_id,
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
        && (transform, style, group_id) == (&now.transform, &now.style, &now.group_id)
        && has_its_geometry()
}

impl Metadata {
    /// Takes in an edit by `editor`, or else by the person. It goes on while a client has no grant,
    /// and for its name while no process has that, since a conversation outlasts both.
    pub(crate) fn mark_unread(&mut self, applied: &Applied, editor: Option<&ClientId>) {
        let changed = LazyCell::new(|| Changed::by(applied));
        let author = editor.and_then(|client| self.clients.get(client)?.author.as_ref());
        for record in self.authors.iter_mut() {
            if matches!(record.author, Author::Named(_)) && Some(&record.author) != author {
                record.unread.add(&changed.objects);
            }
        }
        for (client, state) in &mut self.clients {
            if matches!(state.author, Some(Author::Named(_))) && Some(client) != editor {
                state.unread.add(&changed.objects);
                if state.scope.as_ref().is_some_and(|scope| scope.permissions.page_read) {
                    state.unread.add(&changed.anchors);
                }
            }
        }
    }

    pub(crate) fn mark_read(&mut self, client: &ClientId, objects: &Serials) {
        let Some(state) = self.clients.get_mut(client) else { return };
        state.unread.remove(objects);
        let own = self.authors.iter_mut().find(|it| Some(&it.author) == state.author.as_ref());
        own.into_iter().for_each(|record| record.unread.remove(objects));
    }
}

impl Board {
    /// Notes what a client is about to read, and returns the envelope that tells it.
    pub fn deliver(&mut self, Reading { client, objects, envelope }: Reading) -> String {
        if !objects.is_empty() {
            self.enter(Entry::Read { client, objects });
        }
        envelope
    }
}
