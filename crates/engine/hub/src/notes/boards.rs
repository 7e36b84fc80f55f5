//! Telling each board which of its notes were sent, and handing it the replies.

use inkgate_access::{Access, ProjectId};
use inkgate_protocol::board::ToBoard;
use inkgate_protocol::notes::{Mail, Sent};

use super::Mailbox;
use crate::Effect;
use crate::board::Boards;

impl Mailbox {
    fn mail(&self, project: &ProjectId, access: &Access) -> Mail {
        let sent = self.sent().filter(|sent| sent.address.project == *project).map(|sent| Sent {
            id: sent.note.id.clone(),
            digest: sent.note.digest,
            reader: sent.address.readers(access).find_map(|grant| access.label(&grant.client)),
        });
        let replies = self.replies().filter(|(of, _)| *of == project).map(|(_, it)| it.clone());
        Mail { sent: sent.collect(), replies: replies.collect() }
    }
}

impl Boards<'_> {
    /// Sends each board its mail, if that has changed.
    pub(crate) fn publish_mail(&mut self) {
        self.mailbox.forget_private(|project| self.tabs.holder_of(project).is_some());
        for board in self.tabs.iter_mut().filter_map(|(_, tab)| tab.board.as_mut()) {
            let link = board.link.as_mut().filter(|link| link.loaded);
            let Some((project, link)) = board.project.clone().zip(link) else { continue };
            let mail = self.mailbox.mail(&project, self.access);
            if link.mail_sent.as_ref() != Some(&mail) {
                link.mail_sent = Some(mail.clone());
                self.outbox.push(Effect::Board(link.port, ToBoard::Notes { project, mail }.into()));
            }
        }
    }
}
