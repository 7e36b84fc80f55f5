//! Markers and texts as the notes that the person sends, and the replies that come back.

use inkgate_anchor::recorded_page;
use inkgate_document::{Change, Edit, Geometry, Id, Marker, NoteState, Object, Placed};
use inkgate_protocol::notes::{ElementState, Note, NotedElement, PendingReply, Sent, Status};
use inkgate_protocol::to_json;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Board, Refusal};

/// A text has no thread, so its first reply puts a marker beside it, whose id is the text's with this.
const THREAD_SUFFIX: &str = "-replies";

impl Board {
    /// The visible markers with words by their numbers, and then the texts that the person wrote.
    pub fn notes(&self) -> Vec<&Object> {
        let (view, page) = (self.followed(), self.page());
        let is_written = |it: &&Object| is_text(it) && it.drawn.is_none() && self.is_own(it);
        let texts = page.objects().map(AsRef::as_ref).filter(is_written);
        let mut notes: Vec<_> = view.markers(page).collect();
        notes.sort_by_key(|it| number_of(it));
        notes.extend(texts.filter_map(|it| Some(&*view.get(&it.id)?.object)));
        notes.retain(|it| it.visible && it.text().is_some_and(|words| !words.trim().is_empty()));
        notes
    }

    /// Those that are open, and that no client can read as they are now.
    pub fn unsent_notes(&self, sent: &[Sent]) -> Vec<&Object> {
        let mut notes = self.notes();
        notes.retain(|note| self.is_open(note) && self.reader_of(&note.id, sent).is_none());
        notes
    }

    /// The name of the client that can read a note as it is now, if one can.
    pub fn reader_of<'a>(&self, id: &Id, sent: &'a [Sent]) -> Option<&'a str> {
        let note = self.text_answered_by(id).or_else(|| Some(&*self.project.get(id)?.object))?;
        sent.iter().find(|it| it.id == note.id && it.digest == digest(note))?.reader.as_deref()
    }

    /// All that is shared of a note, but for its picture.
    pub fn note_of(&self, object: &Object) -> Note {
        let anchor = object.element_anchor();
        let evidence = object.geometry.as_marker().and_then(|it| it.evidence.as_deref());
        let some = |text: Option<&String>| text.filter(|it| !it.is_empty()).cloned();
        Note {
            project: self.identity.project.clone(),
            id: object.id.clone(),
            number: number_of(object),
            words: object.text().unwrap_or_default().to_owned(),
            digest: digest(object),
            status: self.status(object),
            url: some(self.address_of(object)),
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

    fn address_of<'a>(&'a self, note: &'a Object) -> Option<&'a String> {
        let here = || Some(&self.web_page().filter(|_| !note.is_elsewhere())?.url);
        recorded_page(note, self.page().markers()).map(|it| &it.url).or_else(here)
    }

    /// How a note stands, unless it has been deleted or hidden.
    pub fn note_status(&self, id: &Id) -> Option<Status> {
        let note = &self.followed().get(id)?.object;
        note.visible.then(|| self.status(note))
    }

    fn status(&self, note: &Object) -> Status {
        let (state, marker) = (NoteState::of_element(note), self.thread_of(note));
        Status {
            state: match state {
                NoteState::Elsewhere | NoteState::Waiting => None,
                NoteState::Lost => Some(ElementState::Lost),
                NoteState::Changed => Some(ElementState::Changed),
                _ => Some(ElementState::Attached),
            },
            is_hidden: state == NoteState::Waiting,
            thread: marker.map(|it| it.thread.clone()).unwrap_or_default(),
            resolved: marker.is_some_and(|it| it.resolved),
        }
    }

    pub(crate) fn is_open(&self, note: &Object) -> bool {
        self.thread_of(note).is_none_or(|marker| !marker.resolved)
    }

    /// The marker that has a note's replies.
    fn thread_of(&self, note: &Object) -> Option<&Marker> {
        self.project.get(&thread_id(note))?.object.geometry.as_marker()
    }

    /// The text whose replies a marker has, if it is there for that.
    pub fn text_answered_by(&self, marker: &Id) -> Option<&Object> {
        let id = Id::from(marker.as_str().strip_suffix(THREAD_SUFFIX)?);
        Some(&*self.project.get(&id)?.object).filter(|it| is_text(it))
    }

    /// Puts a client's reply on its note, if that is still there. Undo leaves it there.
    pub fn add_reply(&mut self, pending: PendingReply) -> Result<(), Refusal> {
        let Some(note) = self.project.get(&pending.id) else { return Ok(()) };
        let (id, mut draft) = (thread_id(&note.object), self.stored_draft());
        let mut drawing = self.drawing_of(&id);
        if self.project.get(&id).is_none() {
            draft.insert(&note.page, self.marker_beside(&note.object));
            drawing.push(pending.id);
        }
        draft.update(&id, |object| {
            let Some(marker) = object.geometry.as_marker_mut() else { return };
            pending.reply.add_to(&mut marker.thread);
            match pending.resolved {
                Some(true) => marker.resolve(drawing),
                Some(false) => marker.reopen(),
                None => {}
            }
        });
        let edit = draft.finish();
        self.commit_unlisted(edit)
    }

    fn marker_beside(&self, text: &Object) -> Object {
        let bounds = text.bounds(self.fonts());
        let last = self.page().markers().filter_map(number_of).max().unwrap_or(0);
        let marker = Marker {
            x: bounds.x1 + 1.5 * Marker::RADIUS,
            y: bounds.y0 + Marker::RADIUS,
            number: last.saturating_add(1),
            ..Marker::default()
        };
        let mut object = Object::new(thread_id(text), Geometry::Marker(marker));
        (object.anchor, object.style.stroke) = (text.anchor.clone(), text.style.stroke.clone());
        object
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
            let (resolved, drawing) = (now.resolved, now.drawing.clone());
            let geometry = Geometry::Marker(Marker { thread, resolved, drawing, ..then.clone() });
            let object = Object { geometry, ..Object::clone(&placed.object) }.into();
            Some(Change::Put(Placed { object, ..placed.clone() }))
        };
        match edit.changes().iter().any(|change| kept(change).is_some()) {
            true => edit.rewritten(|change| kept(change).or_else(|| Some(change.clone()))),
            false => edit,
        }
    }

    /// The objects of the active page at their elements, without what clients drew.
    pub fn own_objects(&self) -> impl Iterator<Item = &Object> {
        self.followed().objects(self.page()).filter(|object| self.is_own(object))
    }

    pub(crate) fn is_own(&self, object: &Object) -> bool {
        self.project.get(&object.id).is_some_and(|it| !self.metadata.authors.drew(it))
    }
}

fn is_text(object: &Object) -> bool {
    matches!(object.geometry, Geometry::Text(_))
}

fn number_of(object: &Object) -> Option<u32> {
    object.geometry.as_marker().map(|marker| marker.number)
}

fn thread_id(note: &Object) -> Id {
    if is_text(note) { format!("{}{THREAD_SUFFIX}", note.id).into() } else { note.id.clone() }
}

/// New words or another subject make another note. Replies and a late picture do not.
fn digest(marker: &Object) -> u64 {
    let subject = match marker.element_anchor() {
        Some(anchor) => to_json(&(&anchor.quote, marker.hold().map(|hold| &hold.fingerprint))),
        None => to_json(&marker.geometry.as_marker().map(|it| (it.x, it.y))),
    };
    xxh3_64(to_json(&(marker.text(), subject)).as_bytes())
}
