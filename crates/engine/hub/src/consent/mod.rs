//! The person's side: popups, the questions in them, and the answers.

mod answer;
mod approvals;
mod approving;
mod asking;
mod granting;
mod overview;
mod pauses;
mod prompts;
mod proposals;
mod recall;
mod replies;
mod requests;
mod visits;
mod window;

use std::time::Duration;

use inkgate_access::TabId;
use inkgate_protocol::page::StartMode;
use inkgate_protocol::popup::{Decision, FromPopup, Overview};

pub(crate) use self::answer::Answer;
pub(crate) use self::approvals::{Approvals, approval_pending};
pub(crate) use self::prompts::Prompts;
pub(crate) use self::proposals::{Shown, proposal_pending};
pub(crate) use self::replies::request_pending;
pub(crate) use self::requests::Requests;
pub(crate) use self::window::{DraftForm, PromptWindow};
use crate::link::{Embedding, Peer};
use crate::{Effect, Hub, PortId};

/// How long a call waits for the person. Some clients give up after 30 seconds.
pub(crate) const PERSON_PATIENCE: Duration = Duration::from_secs(25);
/// How long a question stays up.
pub(crate) const QUESTION_LIFETIME: Duration = Duration::from_mins(10);

/// A connected popup.
pub(crate) struct Popup {
    embedding: Embedding,
    greeted: bool,
    ticket: Option<String>,
    pub(crate) about: Option<TabId>,
    sent: Option<Overview>,
}

impl Popup {
    pub(crate) fn new(embedding: Embedding) -> Self {
        Self { embedding, greeted: false, ticket: None, about: None, sent: None }
    }

    /// The tab whose board holds this popup.
    fn board(&self) -> Option<TabId> {
        self.embedding.tab()
    }

    fn is_framed(&self) -> bool {
        matches!(self.embedding, Embedding::Framed(_))
    }
}

impl Hub {
    /// The popup on `port`, if it is one to trust. A frame's ticket lapses with its document.
    fn trusted_popup(&self, port: PortId) -> Option<&Popup> {
        let Some(Peer::Popup(popup)) = self.peers.get(&port) else { return None };
        (popup.greeted && self.session.tabs.admits(popup.embedding, popup.ticket.as_deref()))
            .then_some(popup)
    }

    pub(crate) fn hear_popup(&mut self, port: PortId, message: FromPopup) {
        if let FromPopup::Hello { ticket, tab } = message {
            return self.popup_greeted(port, ticket, tab);
        }
        let Some(popup) = self.trusted_popup(port) else { return };
        let (is_framed, about, board) = (popup.is_framed(), popup.about, popup.board());
        match (message, about) {
            (FromPopup::Decide(Decision::Allow { tab, epoch, client, consent }), _)
                if self.session.tabs.get(tab).is_some_and(|tab| tab.epoch == epoch) =>
            {
                self.allow(tab, &client, consent);
            }
            (FromPopup::Decide(Decision::Switch { grant, choice }), _) => {
                self.switch_grant(&grant, choice);
            }
            (FromPopup::Decide(Decision::StopAsking { call }), _) => {
                self.stop_asking(call);
                self.stop_asking_for_actions(call);
            }
            (FromPopup::Dismiss { call }, _) => {
                let answer = self.session.approvals.answer_mut(call);
                answer.or(self.runs.answer_mut(call)).into_iter().for_each(Answer::dismiss);
            }
            (FromPopup::Show { tab }, _) => self.raise(tab),
            (FromPopup::ChooseProject { client, project }, Some(tab)) if !is_framed => {
                self.choose_project(tab, &client, project);
            }
            (FromPopup::Decide(Decision::Approve { call, yes }), _) => {
                self.runs.answer_mut(call).into_iter().for_each(|answer| answer.give(yes));
                self.gate()
                    .decide_proposal(call, yes)
                    .unwrap_or_else(|| self.gate().approve(call, yes));
            }
            // What the person is reading in the window is not to be changed from the page.
            (FromPopup::SendNotes { .. }, Some(tab)) if self.has_prompt_window(tab) => {
                self.raise(tab);
            }
            (FromPopup::SendNotes { batch, is_vouched }, Some(tab)) if board == Some(tab) => {
                self.offer_notes(tab, batch, is_vouched);
            }
            (FromPopup::Decide(Decision::SendNotes { offer, client }), _) => {
                self.tab_of_offer(offer).into_iter().for_each(|tab| self.send_notes(tab, &client));
            }
            (FromPopup::KeepNotes, Some(tab)) => drop(self.take_notes_offer(tab)),
            (FromPopup::HandOff(decision), _) => self.hand_off(decision),
            // What the person is reading in the window is not to be changed from the page.
            (FromPopup::Pick { client, consent, kind }, Some(tab))
                if !is_framed || !self.has_prompt_window(tab) =>
            {
                self.start_picking(tab, client, consent, kind);
            }
            (FromPopup::Deny { client }, Some(tab)) => self.deny(tab, &client),
            (FromPopup::Stop { grant }, _) => self.stop(&grant),
            (FromPopup::StopAll, _) => self.stop_all(),
            (FromPopup::DrawOnPage, Some(tab)) => {
                self.boards().draw_on_page(tab, StartMode::Focused);
            }
            (FromPopup::OpenBoard, _) => self.boards().open_board_tab(),
            // A page could trick the click that shares it.
            (FromPopup::Share { on }, Some(tab)) if !(on && is_framed) => self.share(tab, on),
            (FromPopup::Forget { identity, subject }, _) => {
                self.memory.forget(&identity, &subject);
                // It shows as forgotten only once no restart can bring it back.
                self.published.start_revocation();
            }
            (FromPopup::ClearActivity, _) => self.session.activity.clear(board, &self.session.tabs),
            (FromPopup::FindHost, _) => self.host.connect(&mut self.outbox),
            _ => {}
        }
    }

    fn popup_greeted(&mut self, port: PortId, ticket: Option<String>, tab: Option<TabId>) {
        let Some(Peer::Popup(popup)) = self.peers.get_mut(&port) else { return };
        (popup.greeted, popup.ticket, popup.about) = (true, ticket, popup.embedding.tab().or(tab));
        if popup.embedding == Embedding::Toolbar {
            // Opening the toolbar popup is what lets the extension see the tab.
            self.outbox.extend(tab.map(Effect::DescribeTab));
            if let Some(tab) = tab {
                self.bring_requests_to(tab);
                // The way back to the form, should a page keep the picker from showing.
                self.finish_picking(tab, None);
            }
            self.host.connect(&mut self.outbox);
        } else if self.trusted_popup(port).is_none() {
            self.refuse(port);
        }
    }
}
