//! A board's end of the notes that are sent and answered.

use inkgate_board::{Board, note_of};
use inkgate_document::{Marker, Object};
use inkgate_evidence::{HiddenParts, Shareable};
use inkgate_protocol::notes::{Batch, MOST_NOTES, Mail, Note, NotedElement, Report, Sent};
use inkgate_render::note_picture;

use crate::Session;

/// What the background has said of a project's notes.
#[derive(Default)]
pub(crate) struct Correspondence {
    sent: Vec<Sent>,
    last_reply: u64,
}

impl Correspondence {
    /// A reply that the board refuses stays with the background, and comes again.
    pub(crate) fn receive(&mut self, Mail { sent, replies }: Mail, board: &mut Board) {
        self.sent = sent;
        for reply in replies {
            let serial = reply.serial;
            if serial > self.last_reply && board.add_reply(reply).is_err() {
                return;
            }
            self.last_reply = self.last_reply.max(serial);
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
        let assets = |id: &_| board.project().asset(id);
        let painted = picture.and_then(|gray| {
            note_picture(&self.fonts, &assets, object, board.objects(), &gray).ok()?
        });
        Note { picture: painted.map(|picture| picture.data_url().into()), ..note }
    }
}
