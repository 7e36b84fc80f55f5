//! `notes_wait` and `note_reply`.

use std::time::Duration;

use inkgate_access::ClientId;
use inkgate_catalogue::notes::{NoteReply, NotesWait};
use inkgate_catalogue::{MODEL_READ_BYTES, read_arguments};
use inkgate_document::{Id, Reply};
use inkgate_protocol::notes::{ElementState, Note, NotedElement};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, success, to_json};
use serde::Serialize;
use serde_json::{Value, json};

use super::mailbox::SentNote;
use crate::calls::{Admission, Call, CallState, Caller, Gate};
use crate::consent::PERSON_PATIENCE;

/// Each has a picture, and a model takes only so many at once.
const MOST_IN_A_REPLY: usize = 10;
const LONGEST_REPLY: usize = 4_000;
const LONGEST_THREAD: usize = 100;
const MOST_PENDING_REPLIES: usize = 500;
const STORAGE_PATIENCE: Duration = Duration::from_secs(10);

/// A note as a client reads it.
#[derive(Serialize)]
struct Listed<'a> {
    id: &'a Id,
    number: Option<u32>,
    note: &'a str,
    thread: Vec<Value>,
    state: ElementState,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
    url: Option<&'a str>,
    viewport: Option<Value>,
    #[serde(flatten)]
    element: &'a NotedElement,
    /// Which of the result's pictures is its own, counted from 1.
    picture: Option<usize>,
}

impl<'a> Listed<'a> {
    fn new(note: &'a Note, pictures_before: usize) -> Self {
        let message = |Reply { client, text }: &Reply| match client {
            Some(name) => json!({ "from": "client", "name": name, "text": text }),
            None => json!({ "from": "person", "text": text }),
        };
        Self {
            id: &note.id,
            number: note.number,
            note: &note.words,
            thread: note.status.thread.iter().map(message).collect(),
            state: note.status.state.unwrap_or_default(),
            hidden: note.status.is_hidden,
            url: note.url.as_deref(),
            viewport: note.viewport.map(|[x, y]| json!({ "width": x, "height": y })),
            element: &note.element,
            picture: note.picture.is_some().then_some(pictures_before + 1),
        }
    }
}

#[derive(Default, Serialize)]
struct Delivery<'a> {
    notes: Vec<Listed<'a>>,
    cursor: u64,
    /// Whether further notes wait after `cursor`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    more: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<&'a str>,
}

impl Gate<'_> {
    pub(crate) fn admit_wait(&mut self, caller: &mut Caller, json: &str) -> ToolResult<Admission> {
        self.renew_notes_grants(caller)?;
        let NotesWait { after, timeout } = read_arguments(json)?;
        let longest = PERSON_PATIENCE.as_secs_f64();
        let patience = Duration::try_from_secs_f64(timeout.unwrap_or(longest).min(longest))
            .map_err(|_| ToolError::invalid("timeout", "must not be negative"))?;
        let after = after.unwrap_or(0);
        Ok(match self.deliver(&caller.client, after, patience.is_zero()) {
            Some(envelope) => Admission::Answer(envelope),
            None => Admission::Wait(CallState::AwaitingNotes { after }, patience),
        })
    }

    /// The envelope that ends a `notes_wait`, unless it may wait on.
    pub(crate) fn last_word_of_wait(&self, call: &Call, after: u64) -> Option<String> {
        let client = &call.caller.client;
        match self.access.grants_of(client, None).any(|grant| grant.choice.permissions.notes) {
            true => self.deliver(client, after, call.deadline <= self.now),
            false => Some(self.no_notes(client).envelope()),
        }
    }

    fn deliver(&self, client: &ClientId, after: u64, is_late: bool) -> Option<String> {
        let (mut delivery, mut bytes) = (Delivery { cursor: after, ..Delivery::default() }, 0);
        for sent in self.notes_of(client).filter(|it| it.cursor > after && !it.note.status.resolved)
        {
            let listed = Listed::new(&sent.note, delivery.pictures.len());
            bytes += to_json(&listed).len();
            let count = delivery.notes.len();
            delivery.more = count == MOST_IN_A_REPLY || (count > 0 && bytes > MODEL_READ_BYTES);
            if delivery.more {
                break;
            }
            delivery.cursor = sent.cursor;
            delivery.notes.push(listed);
            delivery.pictures.extend(sent.note.picture.as_deref());
        }
        (is_late || !delivery.notes.is_empty()).then(|| success(&delivery))
    }

    pub(crate) fn admit_reply(&mut self, caller: &mut Caller, json: &str) -> ToolResult<Admission> {
        self.renew_notes_grants(caller)?;
        let NoteReply { id, text, resolved } = read_arguments(json)?;
        let text = text.trim().to_owned();
        if text.is_empty() {
            return Err(ToolError::invalid("text", "must say something"));
        }
        let unknown = || {
            let problem = "no note that was sent to you has that id, or the person has deleted it. \
                notes_wait lists the open ones";
            ToolError::invalid("id", problem)
        };
        let mut notes = self.notes_of(&caller.client);
        let sent = notes.rfind(|sent| sent.note.id.as_str() == id).ok_or_else(unknown)?;
        let excess = if text.chars().count() > LONGEST_REPLY {
            Some("A reply can have 4,000 characters. Make it shorter.")
        } else if sent.note.status.thread.len() >= LONGEST_THREAD {
            Some("That note has 100 replies, and takes no more.")
        } else {
            let is_full = self.mailbox.replies().count() >= MOST_PENDING_REPLIES;
            is_full.then_some("500 replies wait for the person to return to their pages.")
        };
        if let Some(message) = excess {
            return Err(ToolError::new(ErrorCode::LimitExceeded, message));
        }
        let cursor = sent.cursor;
        drop(notes);
        let reply = Reply { client: self.access.identity(&caller.client).map(|it| it.name), text };
        let serial = self.mailbox.reply(cursor, reply, resolved, self.now).ok_or_else(unknown)?;
        self.outbox.reconcile_now();
        Ok(Admission::Wait(CallState::Replying { serial }, STORAGE_PATIENCE))
    }

    /// The envelope that ends a `note_reply`, once its board or the disk has the reply.
    pub(crate) fn last_word_of_reply(&self, call: &Call, serial: u64) -> Option<String> {
        if !self.mailbox.may_lose(serial) {
            return Some(success(&json!({})));
        }
        let message = "The reply is not stored yet, and is lost if the browser closes before it \
            is. Sending it again does not double it.";
        (call.deadline <= self.now)
            .then(|| ToolError::new(ErrorCode::OutcomeUnknown, message).envelope())
    }

    /// The notes that a client may read, oldest first.
    fn notes_of(&self, client: &ClientId) -> impl DoubleEndedIterator<Item = &SentNote> {
        let is_its = move |sent: &&SentNote| {
            sent.address.readers(self.access).any(|grant| grant.client == *client)
        };
        self.mailbox.sent().filter(is_its)
    }

    fn renew_notes_grants(&mut self, caller: &mut Caller) -> ToolResult<()> {
        let grants = self.access.grants_of(&caller.client, None);
        let grants = grants.filter(|grant| grant.choice.permissions.notes);
        let grants: Vec<_> = grants.map(|grant| (grant.id.clone(), grant.scope.tab)).collect();
        caller.tab = Some(grants.last().ok_or_else(|| self.no_notes(&caller.client))?.1);
        for (grant, _) in &grants {
            self.access.renew(grant, self.now);
        }
        Ok(())
    }

    fn no_notes(&self, client: &ClientId) -> ToolError {
        self.grants().no_access(client, None, "the person's notes (the permission is notes)")
    }
}
