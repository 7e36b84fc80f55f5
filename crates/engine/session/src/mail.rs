//! A board's end of the notes that are sent and answered.

use inkgate_board::{Board, note_of};
use inkgate_document::{Marker, Object};
use inkgate_evidence::{HiddenParts, Shareable};
use inkgate_protocol::notes::{
    Batch, MOST_NOTES, Mail, Note, NotedElement, PendingReply, Report, Sent,
};
use inkgate_render::note_picture;

use crate::Session;

/// What the background has said of a project's notes.
#[derive(Default)]
pub(crate) struct Correspondence {
    sent: Vec<Sent>,
    replies: Vec<PendingReply>,
    last_reply: u64,
}

impl Correspondence {
    pub(crate) fn receive(&mut self, Mail { sent, replies }: Mail, board: &mut Board) {
        (self.sent, self.replies) = (sent, replies);
        self.add_replies(board);
    }

    /// A reply that a full project refuses waits for the next try, and so do those after it.
    pub(crate) fn add_replies(&mut self, board: &mut Board) {
        for reply in &self.replies {
            if reply.serial > self.last_reply && board.add_reply(reply.clone()).is_err() {
                return;
            }
            self.last_reply = self.last_reply.max(reply.serial);
        }
    }

    /// `None` if there has been no mail.
    pub(crate) fn report(&self, board: &Board) -> Option<Report> {
        let notes = self.sent.iter().map(|sent| (sent.id.clone(), board.note_status(&sent.id)));
        let report = Report { last_reply: self.last_reply, notes: notes.collect() };
        (report != Report::default()).then_some(report)
    }
}

impl Session {
    /// The notes of the open project that were sent.
    pub fn sent_notes(&self) -> &[Sent] {
        self.open.as_ref().map_or(&[], |open| &open.correspondence.sent)
    }

    /// All that "Send notes" would share now.
    pub fn unsent_notes(&self, hidden: &HiddenParts) -> Option<Batch> {
        let board = self.board()?;
        let markers = board.unsent_markers(self.sent_notes()).into_iter().take(MOST_NOTES);
        Some(Batch {
            project: board.identity().project.clone(),
            notes: markers.map(|it| self.shared_note(board, it, hidden)).collect(),
            hidden_parts: hidden.ids.iter().map(Into::into).collect(),
        })
    }

    fn shared_note(
        &self,
        board: &Board,
        (object, marker): (&Object, &Marker),
        hidden: &HiddenParts,
    ) -> Note {
        let Shareable { element, context, picture } =
            hidden.shareable(object, board.node_of(object));
        let mut note = note_of(object, marker);
        if !element {
            note.element = NotedElement::default();
        }
        note.element.context.take_if(|_| !context);
        let painted = picture.and_then(|gray| {
            note_picture(&self.fonts, board.project(), object, board.own_objects(), &gray).ok()?
        });
        Note { picture: painted.map(|picture| picture.data_url().into()), ..note }
    }
}
