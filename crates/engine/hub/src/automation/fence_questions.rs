//! Asking the person about a grant's fence, when the tab's other questions have been answered.

use inkgate_access::{GrantId, MOST_PAGE_PARTS, PagePart, TabId};
use serde::{Deserialize, Serialize};

use crate::Hub;
use crate::consent::DraftForm;

/// All that one grant's fence has to ask about one document.
#[derive(Serialize, Deserialize)]
pub(crate) struct FenceQuestion {
    grant: GrantId,
    epoch: u64,
    /// What its steps have opened outside. With none, it asks about lost parts.
    popups: Vec<PagePart>,
}

impl Hub {
    /// Has the person asked about a popup, or else about a grant's lost parts.
    pub(super) fn ask_about_fence(&mut self, id: TabId, grant: &GrantId, popup: Option<PagePart>) {
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        let (questions, epoch) = (&mut tab.fence_questions, tab.epoch);
        if !questions.iter().any(|it| it.grant == *grant) {
            questions.push(FenceQuestion { grant: grant.clone(), epoch, popups: Vec::new() });
        }
        let question = questions.iter_mut().find(|it| it.grant == *grant);
        if let Some((FenceQuestion { popups, .. }, popup)) = question.zip(popup) {
            // One that was closed and opened again is listed once.
            popups.retain(|earlier| earlier.fingerprint != popup.fingerprint);
            popups.insert(0, popup);
            popups.truncate(MOST_PAGE_PARTS);
        }
    }

    /// Drops the questions that have lapsed, and puts each free tab's oldest to the person.
    pub(crate) fn show_fence_questions(&mut self) {
        let asking = self.session.tabs.iter().filter(|(_, tab)| !tab.fence_questions.is_empty());
        for id in asking.map(|(id, _)| *id).collect::<Vec<_>>() {
            let Some(tab) = self.session.tabs.get_mut(id) else { continue };
            let (mut questions, epoch) = (std::mem::take(&mut tab.fence_questions), tab.epoch);
            questions.retain(|question| {
                let grant = self.grants().seeing(id).find(|it| it.id == question.grant);
                let stands = grant.is_some_and(|grant| match question.popups.is_empty() {
                    true => self.grants().has_lost_its_parts(grant),
                    false => grant.choice.fence.only_picked,
                });
                stands && question.epoch == epoch
            });
            if !questions.is_empty() && self.is_free_to_ask(id) {
                let FenceQuestion { grant, popups, .. } = questions.remove(0);
                self.open_fence_form(id, &grant, popups);
            }
            if let Some(tab) = self.session.tabs.get_mut(id) {
                tab.fence_questions = questions;
            }
        }
    }

    /// The person has pressed Change on the page.
    pub(super) fn change_fence(&mut self, id: TabId, grant: &GrantId) {
        if self.is_free_to_ask(id) {
            self.open_fence_form(id, grant, Vec::new());
        } else {
            self.raise(id);
        }
    }

    /// What the person is reading or picking never changes under them.
    fn is_free_to_ask(&self, id: TabId) -> bool {
        self.prompts().prompt(id).is_none()
            && self.session.tabs.get(id).is_some_and(|tab| tab.draft.is_none())
    }

    /// Puts a grant's form to the person, with popups added to its picked parts.
    fn open_fence_form(&mut self, id: TabId, grant: &GrantId, popups: Vec<PagePart>) {
        let grant = self.grants().seeing(id).find(|it| it.id == *grant);
        let Some((grant, client)) = grant.map(|it| (it.id.clone(), it.client.clone())) else {
            return;
        };
        let mut consent = self.grants().existing(&client, id);
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        let picked = &mut consent.choice.fence.picked;
        picked.retain(|part| popups.iter().all(|popup| popup.fingerprint != part.fingerprint));
        tab.fence.parts.opened = popups.iter().map(|part| part.id.clone()).collect();
        picked.extend(popups);
        picked.truncate(MOST_PAGE_PARTS);
        tab.draft = Some(DraftForm { grant: Some(grant), ..DraftForm::new(client, consent, tab) });
    }
}
