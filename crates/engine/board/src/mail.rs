//! Markers as the notes that the person sends, and the replies that come back.

use inkgate_document::{Change, Edit, Geometry, Id, Marker, Object, Placed, Presence};
use inkgate_protocol::notes::{ElementState, Note, NotedElement, PendingReply, Sent, Status};
use inkgate_protocol::to_json;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Board, Refusal};

impl Board {
    /// The open markers with words that no client can read as they are now, by their numbers.
    pub fn unsent_markers(&self, sent: &[Sent]) -> Vec<(&Object, &Marker)> {
        let markers = self
            .view()
            .markers(self.page())
            .filter_map(|object| Some((object, shown_marker(object)?)));
        let open = markers.filter(|(_, marker)| !marker.resolved && !marker.note.trim().is_empty());
        let mut unsent: Vec<_> = open.filter(|(it, _)| reader_of(it, sent).is_none()).collect();
        unsent.sort_by_key(|(_, marker)| marker.number);
        unsent
    }

    /// How a marker stands, unless it has been deleted or hidden.
    pub fn note_status(&self, id: &Id) -> Option<Status> {
        let object = &self.view().get(id)?.object;
        Some(status(object, shown_marker(object)?))
    }

    /// Puts a client's reply on its marker, if that is still there. Undo leaves it there.
    pub fn add_reply(&mut self, pending: PendingReply) -> Result<(), Refusal> {
        let mut draft = self.stored_draft();
        draft.update(&pending.id, |object| {
            if let Some(marker) = object.geometry.as_marker_mut() {
                pending.reply.add_to(&mut marker.thread);
                marker.resolved = pending.resolved.unwrap_or(marker.resolved);
            }
        });
        let edit = draft.finish();
        self.commit_unlisted(edit)
    }

    /// An undo or redo, without taking back the replies that have come since its step.
    pub(crate) fn keeping_replies(&self, edit: Edit) -> Edit {
        let kept = |change: &Change| {
            let placed = change.placed()?;
            let then = placed.object.geometry.as_marker()?;
            let now = self.project.get(&placed.object.id)?.object.geometry.as_marker()?;
            let known = then.thread.iter().filter(|it| it.client.is_some()).count();
            let mut later =
                now.thread.iter().filter(|it| it.client.is_some()).skip(known).peekable();
            later.peek()?;
            let thread = then.thread.iter().chain(later).cloned().collect();
            let geometry =
                Geometry::Marker(Marker { thread, resolved: now.resolved, ..then.clone() });
            let object = Object { geometry, ..Object::clone(&placed.object) }.into();
            Some(Change::Put(Placed { object, ..placed.clone() }))
        };
        match edit.changes().iter().any(|change| kept(change).is_some()) {
            true => edit.rewritten(|change| kept(change).or_else(|| Some(change.clone()))),
            false => edit,
        }
    }

    /// What the person sees of the active page, without what clients drew.
    pub fn own_objects(&self) -> impl Iterator<Item = &Object> {
        let is_own = |it: &Placed| !self.metadata.authors.drew(it);
        self.objects().filter(move |object| self.project.get(&object.id).is_some_and(is_own))
    }
}

/// The name of the client that can read a marker as it is now, if one can.
pub fn reader_of<'a>(marker: &Object, sent: &'a [Sent]) -> Option<&'a str> {
    sent.iter().find(|it| it.id == marker.id && it.digest == digest(marker))?.reader.as_deref()
}

/// All that is shared of a marker, but for its picture.
pub fn note_of(object: &Object, marker: &Marker) -> Note {
    let (anchor, evidence) = (object.element_anchor(), marker.evidence.as_deref());
    let some = |text: Option<&String>| text.filter(|it| !it.is_empty()).cloned();
    Note {
        id: object.id.clone(),
        number: marker.number,
        words: marker.note.clone(),
        digest: digest(object),
        status: status(object, marker),
        url: some(evidence.map(|it| &it.url)),
        viewport: evidence.map(|it| [it.viewport.width, it.viewport.height]),
        element: NotedElement {
            selector: some(anchor.map(|it| &it.selector)),
            role: some(anchor.map(|it| &it.role)),
            text: some(anchor.map(|it| &it.text)),
            quote: some(anchor.and_then(|it| it.quote.as_ref())),
            context: some(evidence.map(|it| &it.context)),
            html: some(evidence.map(|it| &it.html)),
            source: evidence.and_then(|it| it.source.clone()),
        },
        picture: None,
    }
}

fn shown_marker(object: &Object) -> Option<&Marker> {
    object.geometry.as_marker().filter(|_| object.visible)
}

fn status(object: &Object, marker: &Marker) -> Status {
    let state = match object.presence() {
        Presence::Lost => ElementState::Lost,
        _ if object.has_changed_element() => ElementState::Changed,
        _ => ElementState::Attached,
    };
    Status {
        state: (!object.is_elsewhere()).then_some(state),
        thread: marker.thread.clone(),
        resolved: marker.resolved,
    }
}

/// New words or another subject make another note. Replies and a late picture do not.
fn digest(marker: &Object) -> u64 {
    let subject = match marker.element_anchor() {
        Some(anchor) => to_json(&(&anchor.quote, marker.hold().map(|hold| &hold.fingerprint))),
        None => to_json(&marker.geometry.as_marker().map(|it| (it.x, it.y))),
    };
    xxh3_64(to_json(&(marker.text(), subject)).as_bytes())
}
