//! The notes that were sent, and the replies that their projects have yet to store.

use std::collections::BTreeMap;

use inkgate_access::{Access, ClientId, Grant, Identity, Origin, ProjectId, TabId, Time};
use inkgate_document::{Id, Reply};
use inkgate_protocol::notes::{
    MOST_NOTES, Mail, Note, PendingReply, Report, Sent, SiteMail, Status,
};
use inkgate_protocol::to_json;
use serde::{Deserialize, Serialize};

/// The browser's session storage holds 10 MB in all. Older pictures do not outlast this background.
const MOST_KEPT_PICTURE_BYTES: usize = 4 << 20;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Mailbox {
    /// In the order of their cursors.
    sent: Vec<SentNote>,
    /// In the order of their serials.
    replies: Vec<HeldReply>,
    /// The last cursor or serial.
    last_number: u64,
    #[serde(skip)]
    is_changed: bool,
}

/// Whom a note was sent to, and from where.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Address {
    pub(super) client: ClientId,
    pub(super) identity: Identity,
    pub(super) origin: Origin,
    pub(super) tab: TabId,
    /// Whether its project is in no database. Neither the note nor a reply then outlasts that.
    pub(super) is_private: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SentNote {
    pub(super) cursor: u64,
    pub(super) address: Address,
    pub(super) note: Note,
}

#[derive(Clone, Serialize, Deserialize)]
struct HeldReply {
    project: ProjectId,
    is_private: bool,
    pending: PendingReply,
    /// Whether it is on the disk.
    #[serde(skip)]
    is_safe: bool,
}

impl Address {
    /// Whether a grant is for these notes. Once their client has exited, they go to the next run of
    /// the same program that the person lets get notes in that tab.
    pub(super) fn is_for(&self, grant: &Grant, access: &Access) -> bool {
        let is_next_run = || {
            access.identity(&self.client).is_none()
                && access.identity(&grant.client).as_ref() == Some(&self.identity)
        };
        grant.scope.origin == self.origin
            && match grant.scope.tab == self.tab {
                true => grant.client == self.client || is_next_run(),
                false => grant.client == self.client && !self.is_private,
            }
    }

    /// The grants under which these notes can be read now.
    pub(super) fn readers<'a>(&'a self, access: &'a Access) -> impl Iterator<Item = &'a Grant> {
        let grants = access.grants().iter();
        grants.filter(|grant| grant.choice.permissions.notes && self.is_for(grant, access))
    }
}

/// Whether a fence in any tab hides a part of a site.
pub(super) fn has_hidden_parts(origin: &Origin, access: &Access) -> bool {
    let mut seeing = access.grants().iter().filter(|it| it.choice.permissions.page_read);
    seeing.any(|it| it.scope.origin == *origin && !it.choice.fence.hidden.is_empty())
}

impl Mailbox {
    /// Takes up what an earlier background kept, or else the replies from before the browser closed.
    pub(crate) fn restored(kept: Option<&str>, replies: Option<&str>) -> Self {
        kept.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_else(|| {
            let replies = replies.and_then(|json| serde_json::from_str(json).ok());
            let replies: Vec<HeldReply> = replies.unwrap_or_default();
            let last_number = replies.last().map_or(0, |reply| reply.pending.serial);
            Self { replies, last_number, ..Self::default() }
        })
    }

    /// What to keep for the session, if that has changed.
    pub(crate) fn take_changes(&mut self) -> Option<String> {
        std::mem::take(&mut self.is_changed).then(|| {
            let (mut sent, mut bytes) = (self.sent.clone(), 0);
            for SentNote { note, .. } in sent.iter_mut().rev() {
                bytes += note.picture.as_deref().map_or(0, str::len);
                note.picture.take_if(|_| bytes > MOST_KEPT_PICTURE_BYTES);
            }
            to_json(&Self { sent, replies: self.replies.clone(), ..*self })
        })
    }

    /// What to keep for good.
    pub(crate) fn lasting_replies(&self) -> String {
        to_json(&self.replies.iter().filter(|it| !it.is_private).collect::<Vec<_>>())
    }

    /// The last [`Mailbox::lasting_replies`] is on the disk.
    pub(crate) fn replies_written(&mut self) {
        self.replies.iter_mut().for_each(|reply| reply.is_safe = !reply.is_private);
    }

    /// Whether closing the browser now would lose a reply.
    pub(super) fn may_lose(&self, serial: u64) -> bool {
        self.replies.iter().any(|reply| reply.pending.serial == serial && !reply.is_safe)
    }

    /// Numbers follow the clock, so a client's cursor still holds after the browser has restarted.
    fn next_number(&mut self, now: Time) -> u64 {
        self.is_changed = true;
        self.last_number = now.0.max(self.last_number + 1);
        self.last_number
    }

    /// Takes a note in, in place of what was sent of its marker before.
    pub(super) fn send(&mut self, address: Address, note: Note, now: Time) {
        self.sent.retain(|it| (&it.note.project, &it.note.id) != (&note.project, &note.id));
        if self.sent.len() >= MOST_NOTES {
            self.sent.remove(self.sent.iter().position(|it| it.note.status.resolved).unwrap_or(0));
        }
        let cursor = self.next_number(now);
        self.sent.push(SentNote { cursor, address, note });
    }

    pub(super) fn sent(&self) -> impl DoubleEndedIterator<Item = &SentNote> {
        self.sent.iter()
    }

    pub(super) fn replies(&self) -> impl Iterator<Item = (&ProjectId, &PendingReply)> {
        self.replies.iter().map(|reply| (&reply.project, &reply.pending))
    }

    /// The mail of a board's `project`. With an `origin`, also that of the stored projects there.
    pub(super) fn mail(
        &self,
        project: &ProjectId,
        origin: Option<&Origin>,
        access: &Access,
    ) -> SiteMail {
        let mut mail = BTreeMap::<_, Mail>::new();
        for SentNote { address, note, .. } in &self.sent {
            if note.project == *project || (origin == Some(&address.origin) && !address.is_private)
            {
                let reader = address.readers(access).find_map(|grant| access.label(&grant.client));
                let sent = Sent { id: note.id.clone(), digest: note.digest, reader };
                mail.entry(note.project.clone()).or_default().sent.push(sent);
            }
        }
        // After a restart of the browser only the board knows which projects are of its site.
        for reply in &self.replies {
            if reply.project == *project || (origin.is_some() && !reply.is_private) {
                mail.entry(reply.project.clone()).or_default().replies.push(reply.pending.clone());
            }
        }
        let has_hidden_parts = origin.is_some_and(|origin| has_hidden_parts(origin, access));
        SiteMail { projects: mail, has_hidden_parts }
    }

    /// Adds a reply to the note that has `cursor`, and returns its serial.
    pub(super) fn reply(
        &mut self,
        cursor: u64,
        reply: Reply,
        resolved: Option<bool>,
        now: Time,
    ) -> Option<u64> {
        let serial = self.next_number(now);
        let SentNote { address, note, .. } = self.sent.iter_mut().find(|it| it.cursor == cursor)?;
        reply.clone().add_to(&mut note.status.thread);
        note.status.resolved = resolved.unwrap_or(note.status.resolved);
        self.replies.push(HeldReply {
            project: note.project.clone(),
            is_private: address.is_private,
            pending: PendingReply { serial, id: note.id.clone(), reply, resolved },
            is_safe: false,
        });
        Some(serial)
    }

    /// Takes in what a board says of its notes.
    pub(crate) fn hear(&mut self, project: &ProjectId, report: Report, now: Time) {
        self.drop_replies(|it| it.project == *project && it.pending.serial <= report.last_reply);
        for (id, status) in report.notes {
            match status {
                Some(status) => self.update(project, &id, status, now),
                None => self.drop_notes(|it| it.note.project == *project && it.note.id == id),
            }
        }
    }

    /// A note that the person has answered or reopened is sent again.
    fn update(&mut self, project: &ProjectId, id: &Id, mut status: Status, now: Time) {
        let is_behind = self.replies().any(|(of, reply)| (of, &reply.id) == (project, id));
        let mut all = self.sent.iter_mut();
        let Some(sent) = all.find(|it| (&it.note.project, &it.note.id) == (project, id)) else {
            return;
        };
        let known = &mut sent.note.status;
        status.state = status.state.or(known.state);
        known.state = status.state;
        if is_behind || *known == status {
            return;
        }
        let answers = |it: &Status| it.thread.iter().filter(|it| it.client.is_none()).count();
        let is_news = !status.resolved && (known.resolved || answers(&status) > answers(known));
        (*known, self.is_changed) = (status, true);
        if is_news {
            let SentNote { address, note, .. } = sent.clone();
            self.send(address, note, now);
        }
    }

    /// The person has stopped a grant's access to notes, so the next Allow starts with none.
    pub(crate) fn withdraw(&mut self, grant: &Grant, access: &Access) {
        self.drop_notes(|SentNote { address, .. }| {
            let is_last_reader = || address.readers(access).all(|other| other.id == grant.id);
            address.is_for(grant, access) && (address.tab == grant.scope.tab || is_last_reader())
        });
    }

    pub(crate) fn withdraw_all(&mut self) {
        self.drop_notes(|_| true);
    }

    pub(crate) fn forget_project(&mut self, project: &ProjectId) {
        self.drop_notes(|sent| sent.note.project == *project);
        self.drop_replies(|reply| reply.project == *project);
    }

    /// A private project ends when its board leaves it.
    pub(super) fn forget_private(&mut self, is_open: impl Fn(&ProjectId) -> bool) {
        self.drop_notes(|it| it.address.is_private && !is_open(&it.note.project));
        self.drop_replies(|reply| reply.is_private && !is_open(&reply.project));
    }

    fn drop_notes(&mut self, picks: impl Fn(&SentNote) -> bool) {
        self.is_changed |= self.sent.extract_if(.., |sent| picks(sent)).count() > 0;
    }

    fn drop_replies(&mut self, picks: impl Fn(&HeldReply) -> bool) {
        self.is_changed |= self.replies.extract_if(.., |reply| picks(reply)).count() > 0;
    }
}
