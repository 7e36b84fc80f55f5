//! From the person's click on "Send notes" to the mailbox.

use inkgate_access::{ClientId, Grant, Permission, TabId};
use inkgate_protocol::CallId;
use inkgate_protocol::notes::{Batch, MOST_NOTES, Note};
use inkgate_protocol::popup::{AccessPrompt, Decision, Offer, Prompt};

use super::mailbox::{Address, has_hidden_parts};
use crate::Hub;
use crate::consent::Prompts;
use crate::grants::Grants;

/// Notes that wait for the person to say whom they go to, or to confirm a doubtful click.
pub(crate) struct NotesOffer {
    pub(crate) id: CallId,
    batch: Batch,
}

impl<'a> Grants<'a> {
    fn note_readers(self, tab: TabId) -> impl Iterator<Item = &'a Grant> {
        let grants = self.access.grants().iter();
        grants.filter(move |grant| grant.scope.tab == tab && grant.choice.permissions.notes)
    }

    /// A tab's offer, while its board still shows those notes.
    fn notes_offer(self, id: TabId) -> Option<&'a NotesOffer> {
        let tab = self.tabs.get(id)?;
        tab.notes_offer.as_ref().filter(|offer| tab.project() == Some(&offer.batch.project))
    }
}

impl Prompts<'_> {
    /// The question about a tab's offer: whom to send it to, or else whom to allow.
    pub(crate) fn notes_prompt(self, tab: TabId) -> Option<Prompt> {
        self.grants.notes_offer(tab)?;
        let readers: Vec<_> = self.grants.note_readers(tab).map(|it| it.client.clone()).collect();
        if !readers.is_empty() {
            return Some(Prompt::Notes(readers));
        }
        let client = self.outside_clients().pop()?;
        let (asked, mut consent) = (vec![Permission::Notes], self.grants.existing(&client, tab));
        consent.choice.permissions.notes = true;
        let (reason, url, recent) = Default::default();
        Some(Prompt::Access(AccessPrompt { client, asked, reason, url, consent, recent }))
    }

    /// The notes that a yes to `prompt` sends.
    pub(crate) fn offer_in(self, tab: TabId, prompt: &Prompt) -> Option<Offer> {
        let offer = self.grants.notes_offer(tab)?;
        matches!(prompt, Prompt::Notes(_) | Prompt::Access(_))
            .then(|| Offer { id: offer.id, notes: offer.batch.notes.clone() })
    }
}

impl Hub {
    /// Sends the notes at once if the click is sure and so is their reader. Otherwise it asks.
    pub(crate) fn offer_notes(&mut self, id: TabId, mut batch: Batch, is_vouched: bool) {
        batch.notes.truncate(MOST_NOTES);
        let offer = CallId(self.ids.next_number());
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        tab.notes_offer = Some(NotesOffer { id: offer, batch });
        if is_vouched && self.grants().note_readers(id).next().is_none() {
            self.recall_note_reader(id);
        }
        let readers: Vec<_> = self.grants().note_readers(id).map(|it| it.client.clone()).collect();
        match (readers.as_slice(), is_vouched) {
            ([only], true) => self.send_notes(id, only),
            ([client, ..], false) => {
                self.hand_off(Decision::SendNotes { offer, client: client.clone() });
            }
            _ => {}
        }
    }

    pub(crate) fn tab_of_offer(&self, offer: CallId) -> Option<TabId> {
        let has_it = |tab: &TabId| self.grants().notes_offer(*tab).is_some_and(|it| it.id == offer);
        self.session.tabs.ids().find(has_it)
    }

    /// Ends a tab's offer. Its notes go to `client` if that may get notes there.
    pub(crate) fn send_notes(&mut self, tab: TabId, client: &ClientId) {
        let Some(batch) = self.take_notes_offer(tab) else { return };
        let (access, tabs) = (&self.session.access, &self.session.tabs);
        let grant = access.grant(client, tab).filter(|grant| grant.choice.permissions.notes);
        let Some((grant, identity)) = grant.zip(access.identity(client)) else { return };
        let address = Address {
            client: client.clone(),
            identity,
            origin: grant.scope.origin.clone(),
            tab,
            is_private: tabs.board(tab).is_none_or(|board| !board.is_stored()),
        };
        // The page may not have answered, or the person hid a part in the very form that sends.
        let seeing = access.grants().iter().filter(|it| it.choice.permissions.page_read);
        let fences = seeing.filter(|it| it.scope.tab == tab).map(|it| &it.choice.fence);
        let is_masked =
            fences.flat_map(|it| &it.hidden).all(|part| batch.hidden_parts.contains(&part.id));
        let hides_elsewhere = has_hidden_parts(&address.origin, access);
        for note in batch.notes {
            let is_masked = is_masked && !(hides_elsewhere && note.is_elsewhere());
            let (element, picture) = Default::default();
            let note = if is_masked { note } else { Note { element, picture, ..note } };
            self.mailbox.send(address.clone(), note, self.now);
        }
    }

    pub(crate) fn take_notes_offer(&mut self, id: TabId) -> Option<Batch> {
        let tab = self.session.tabs.get_mut(id)?;
        let batch = tab.notes_offer.take()?.batch;
        (tab.project() == Some(&batch.project)).then_some(batch)
    }

    /// An offer must not come back to life, long after its question has gone.
    pub(crate) fn drop_stale_offers(&mut self) {
        let tabs = self.session.tabs.iter().filter(|(_, tab)| tab.notes_offer.is_some());
        let stale = tabs.map(|(id, _)| *id).filter(|id| self.prompts().notes_prompt(*id).is_none());
        for tab in stale.collect::<Vec<_>>() {
            self.take_notes_offer(tab);
        }
    }
}
