//! A board's end of the notes that are sent and answered.

use inkgate_board::Board;
use inkgate_document::{Id, Object};
use inkgate_evidence::{HiddenParts, Shareable};
use inkgate_protocol::notes::{
    Batch, MOST_NOTES, Mail, Note, NotedElement, PendingReply, Report, Sent, SiteMail, Unsent,
};
use inkgate_render::note_picture;

use crate::Session;

/// What the background has said of a project's notes.
#[derive(Default)]
pub(crate) struct Correspondence {
    sent: Vec<Sent>,
    replies: Vec<PendingReply>,
    last_reply: u64,
    /// The replies that came while their notes' page did not show, until it does.
    unseen: Vec<PendingReply>,
}

impl Correspondence {
    pub(crate) fn receive(&mut self, mail: &SiteMail, board: &mut Board) {
        let Mail { sent, replies } =
            mail.projects.get(&board.identity().project).cloned().unwrap_or_default();
        (self.sent, self.replies) = (sent, replies);
        self.add_replies(board);
    }

    /// A reply that a full project refuses waits for the next try, and so do those after it.
    pub(crate) fn add_replies(&mut self, board: &mut Board) {
        let known = self.last_reply;
        for reply in self.replies.iter().filter(|it| it.serial > known) {
            if board.add_reply(reply.clone()).is_err() {
                break;
            }
            self.last_reply = reply.serial;
            self.unseen.push(reply.clone());
        }
        self.forget_seen(board);
    }

    pub(crate) fn forget_seen(&mut self, board: &Board) {
        let is_elsewhere =
            |id: &Id| board.view().get(id).is_some_and(|it| it.object.is_elsewhere());
        self.unseen.retain(|reply| is_elsewhere(&reply.id));
    }

    /// `None` if there has been no mail.
    pub(crate) fn report(&self, board: &Board) -> Option<Report> {
        let notes = self.sent.iter().map(|sent| (sent.id.clone(), board.note_status(&sent.id)));
        let report = Report { last_reply: self.last_reply, notes: notes.collect() };
        (report != Report::default()).then_some(report)
    }
}

impl Session {
    /// Rises whenever the mail or the notes of other pages may have changed.
    pub fn mail_revision(&self) -> u64 {
        self.mail_revision
    }

    /// The notes of this site that were sent.
    pub fn sent_notes(&self) -> impl Iterator<Item = &Sent> {
        self.boards().flat_map(|(_, correspondence)| &correspondence.sent)
    }

    /// The name of the client that can read a note of the open project as it is now, if one can.
    pub fn reader_of(&self, id: &Id) -> Option<&str> {
        let open = self.open.as_ref()?;
        open.board.reader_of(id, &open.correspondence.sent)
    }

    /// The replies on other pages, which the person has not been back to since.
    pub fn replies_elsewhere(&self) -> impl Iterator<Item = &PendingReply> {
        self.boards().flat_map(|(_, correspondence)| &correspondence.unseen)
    }

    /// How many notes "Send notes" would share now.
    pub fn count_unsent(&self) -> Unsent {
        let (elsewhere, here): (Vec<_>, Vec<_>) = self.unsent().partition(|it| it.1.is_elsewhere());
        Unsent { here: here.len(), elsewhere: elsewhere.len() }
    }

    /// Their ids.
    pub fn unsent_ids(&self) -> Vec<Id> {
        self.unsent().map(|(_, note)| note.id.clone()).collect()
    }

    /// All that it would share.
    pub fn unsent_notes(&self, hidden: &HiddenParts) -> Option<Batch> {
        let notes = self.unsent().take(MOST_NOTES);
        Some(Batch {
            project: self.board()?.identity().project.clone(),
            notes: notes.map(|(board, note)| self.shared_note(board, note, hidden)).collect(),
            hidden_parts: hidden.ids.iter().map(Into::into).collect(),
        })
    }

    pub(crate) fn receive_mail(&mut self, mail: SiteMail) {
        if let Some(open) = &mut self.open {
            open.correspondence.receive(&mail, &mut open.board);
        }
        self.others.receive(&mail);
        self.mail = mail;
        self.mail_revision += 1;
    }

    /// The open board, and then those of the other pages.
    pub(crate) fn boards(&self) -> impl Iterator<Item = (&Board, &Correspondence)> {
        let others = self.other_pages().into_iter().map(|it| (&it.board, &it.correspondence));
        self.open.iter().map(|it| (&it.board, &it.correspondence)).chain(others)
    }

    fn unsent(&self) -> impl Iterator<Item = (&Board, &Object)> {
        let can_send = self.board().is_some_and(|board| !board.is_read_only());
        self.boards().filter(move |_| can_send).flat_map(|(board, correspondence)| {
            board.unsent_notes(&correspondence.sent).into_iter().map(move |note| (board, note))
        })
    }

    fn shared_note(&self, board: &Board, object: &Object, hidden: &HiddenParts) -> Note {
        let Shareable { element, context, picture } =
            match self.mail.has_hidden_parts && object.is_elsewhere() {
                true => Shareable::default(),
                false => hidden.shareable(object, board.node_of(object)),
            };
        let mut note = board.note_of(object);
        if !element {
            note.element = NotedElement::default();
        }
        note.element.context.take_if(|_| !context);
        let painted = picture.and_then(|gray| {
            note_picture(&self.fonts, board.project(), object, board.own_objects(), &gray).ok()?
        });
        let url = note.url.take().or_else(|| {
            let mut pages = self.other_pages().into_iter();
            Some(pages.find(|it| it.board.identity().project == note.project)?.address.clone())
        });
        Note { url, picture: painted.map(|picture| picture.data_url().into()), ..note }
    }
}
