//! Telling each board which notes of its site were sent, and handing it the replies.

use inkgate_protocol::board::ToBoard;

use crate::Effect;
use crate::board::Boards;

impl Boards<'_> {
    /// Sends each board its mail, if that has changed.
    pub(crate) fn publish_mail(&mut self) {
        self.mailbox.forget_private(|project| self.tabs.holder_of(project).is_some());
        for (_, tab) in self.tabs.iter_mut() {
            let Some(board) = tab.board.as_mut() else { continue };
            let origin = tab.location.as_ref().map(|it| &it.origin).filter(|_| board.is_stored());
            let link = board.link.as_mut().filter(|link| link.loaded);
            let Some((project, link)) = board.project.as_ref().zip(link) else { continue };
            let mail = self.mailbox.mail(project, origin, self.access);
            if link.mail_sent.as_ref() != Some(&mail) {
                link.mail_sent = Some(mail.clone());
                self.outbox.push(Effect::Board(link.port, ToBoard::Notes { mail }.into()));
            }
        }
    }
}
