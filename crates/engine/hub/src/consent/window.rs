//! The extension's own window for a question: where a tab has no board to show it, or the popup
//! inside a page cannot vouch for the last click.

use inkgate_access::{ClientId, Consent, Fence, GrantId, PartKind, TabId};
use inkgate_protocol::popup::Decision;
use serde::{Deserialize, Serialize};

use super::Answer;
use crate::tab::Tab;
use crate::{Effect, Hub};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum PromptWindow {
    #[default]
    Closed,
    Opening,
    /// Open, with this tab in it.
    Open(TabId),
}

/// A form that awaits its last click, after it was filled in inside a page or had parts picked for it.
/// It grants nothing.
#[derive(Serialize, Deserialize)]
pub(crate) struct DraftForm {
    pub(crate) client: ClientId,
    pub(crate) consent: Consent,
    /// Set while the person is in the picker, and no form shows.
    pub(crate) picking: Option<PartKind>,
    /// The grant that it asks about, and ends with.
    pub(crate) grant: Option<GrantId>,
    pub(crate) epoch: u64,
}

impl DraftForm {
    pub(crate) fn new(client: ClientId, consent: Consent, tab: &Tab) -> Self {
        Self { client, consent, picking: None, grant: None, epoch: tab.epoch }
    }

    /// The fence that the page outlines for it.
    pub(crate) fn fence(&self) -> Option<&Fence> {
        let fence = &self.consent.choice.fence;
        (self.picking.is_some() || !fence.is_whole_page()).then_some(fence)
    }
}

impl Hub {
    pub(crate) fn hand_off(&mut self, decision: Decision) {
        let id = match decision {
            Decision::Allow { tab: id, epoch, client, consent } => {
                let Some(tab) = self.session.tabs.get_mut(id).filter(|tab| tab.epoch == epoch)
                else {
                    return;
                };
                // What the person is reading in the window is not to be changed from the page.
                if tab.window == PromptWindow::Closed {
                    tab.draft = Some(DraftForm::new(client, consent, tab));
                }
                id
            }
            // Switches are in the toolbar, which no page can cover.
            Decision::Switch { .. } => return,
            Decision::SendNotes { offer, .. } => match self.tab_of_offer(offer) {
                Some(tab) => tab,
                None => return,
            },
            Decision::Approve { call, .. } | Decision::StopAsking { call } => {
                match self
                    .session
                    .approvals
                    .get(call)
                    .map(|it| it.call.tab)
                    .or(self.grants().tab_of_proposal(call))
                    .or(self.runs.get(call).map(|run| run.tab))
                {
                    Some(tab) => tab,
                    None => return,
                }
            }
        };
        match self.session.tabs.get(id).map(|tab| tab.window) {
            Some(PromptWindow::Open(window)) => self.outbox.push(Effect::Raise(window)),
            Some(PromptWindow::Closed) => self.set_window(id, PromptWindow::Opening),
            _ => {}
        }
    }

    /// Brings a tab to the front, and over it the window that has its question.
    pub(crate) fn raise(&mut self, id: TabId) {
        let Some(tab) = self.session.tabs.get(id) else { return };
        let window = if let PromptWindow::Open(window) = tab.window { Some(window) } else { None };
        self.outbox.extend([id].into_iter().chain(window).map(Effect::Raise));
    }

    pub(super) fn has_prompt_window(&self, tab: TabId) -> bool {
        self.session.tabs.get(tab).is_some_and(|tab| tab.window != PromptWindow::Closed)
    }

    pub(super) fn drop_draft(&mut self, tab: TabId, client: &ClientId) {
        if let Some(tab) = self.session.tabs.get_mut(tab) {
            tab.draft.take_if(|draft| draft.client == *client);
        }
    }

    fn set_window(&mut self, id: TabId, window: PromptWindow) {
        let Some(tab) = self.session.tabs.get_mut(id) else { return };
        match (std::mem::replace(&mut tab.window, window), window) {
            (_, PromptWindow::Opening) => self.outbox.push(Effect::OpenPromptWindow(id)),
            (PromptWindow::Open(open), _) => self.outbox.push(Effect::CloseTab(open)),
            _ => {}
        }
    }

    pub(crate) fn prompt_window_opened(&mut self, about: TabId, window: Option<TabId>) {
        match (self.session.tabs.get(about).map(|tab| tab.window), window) {
            (Some(PromptWindow::Opening), Some(window)) => {
                self.set_window(about, PromptWindow::Open(window));
            }
            (Some(PromptWindow::Opening), None) => self.refuse_questions(about),
            (_, unwanted) => self.outbox.extend(unwanted.map(Effect::CloseTab)),
        }
    }

    /// Closing the window is the person's no.
    pub(crate) fn prompt_window_closed(&mut self, window: TabId) {
        let tab =
            self.session.tabs.iter().find(|(_, tab)| tab.window == PromptWindow::Open(window));
        if let Some(about) = tab.map(|(id, _)| *id) {
            self.refuse_questions(about);
        }
    }

    fn refuse_questions(&mut self, id: TabId) {
        if let Some(tab) = self.session.tabs.get_mut(id) {
            (tab.window, tab.draft, tab.notes_offer) = (PromptWindow::Closed, None, None);
            tab.fence_questions.clear();
        }
        self.session.requests.withdraw(id, self.now);
        self.runs.refuse_in(id);
        let approvals = self.session.approvals.iter().filter(|approval| approval.call.tab == id);
        for (approval, answer) in approvals.map(|it| (it.id, it.answer)).collect::<Vec<_>>() {
            if answer.is_open() {
                self.gate().approve(approval, false);
            }
            self.session.approvals.answer_mut(approval).into_iter().for_each(Answer::close_window);
        }
    }

    pub(crate) fn drop_stale_drafts(&mut self) {
        let session = &mut self.session;
        for tab in session.tabs.iter_mut().map(|(_, tab)| tab) {
            let is_stale = |draft: &mut DraftForm| {
                // The picker's own script may be the first to tell of a new document.
                if draft.picking.is_some() {
                    draft.epoch = tab.epoch;
                }
                draft.epoch != tab.epoch
                    || session.access.identity(&draft.client).is_none()
                    || draft.grant.as_ref().is_some_and(|id| session.access.by_id(id).is_none())
            };
            tab.draft.take_if(is_stale);
        }
    }

    pub(crate) fn open_and_close_prompt_windows(&mut self) {
        let changes = self.session.tabs.iter().filter_map(|(id, tab)| {
            // A page could trick the click that shares it, so that switch is not on its board.
            let offers_sharing = self.session.requests.shown_in(*id).is_some_and(|request| {
                request.asked.needs_no_board()
                    && request.asked.parts().tools
                    && self.session.tabs.site(*id).is_some()
                    && !self.grants().is_shared(*id)
            });
            let needs_window = tab.board.is_none() || tab.draft.is_some() || offers_sharing;
            match (tab.window, self.prompts().prompt(*id).is_some()) {
                (PromptWindow::Closed, true) if needs_window => Some((*id, PromptWindow::Opening)),
                (PromptWindow::Open(_), false) => Some((*id, PromptWindow::Closed)),
                _ => None,
            }
        });
        for (tab, window) in changes.collect::<Vec<_>>() {
            self.set_window(tab, window);
        }
    }
}
