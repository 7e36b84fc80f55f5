//! The person's side: popups, the questions in them, and the answers.

mod approvals;
mod listing;
mod overview;
mod pauses;
mod proposals;
mod recall;
mod requests;
mod window;

use std::time::Duration;

use inkgate_access::{Choice, ClientId, Ending, GrantId, Identity, Origin, Scope, TabId};
use inkgate_protocol::page::StartMode;
use inkgate_protocol::popup::{Decision, FromPopup, Overview};

pub(crate) use self::approvals::{Approval, approval_pending};
pub(crate) use self::pauses::Pauses;
pub(crate) use self::proposals::{Shown, proposal_pending};
pub(crate) use self::requests::{Request, request_pending};
pub(crate) use self::window::{FilledForm, PromptWindow};
use crate::link::{Embedding, Peer};
use crate::{Effect, Hub, PortId};

/// How long a call waits for the person. Some clients give up after 30 seconds.
const PERSON_PATIENCE: Duration = Duration::from_secs(25);
/// How long a question stays up.
const QUESTION_LIFETIME: Duration = Duration::from_mins(10);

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
        (popup.greeted && self.admits(popup.embedding, popup.ticket.as_deref())).then_some(popup)
    }

    pub(crate) fn hear_popup(&mut self, port: PortId, message: FromPopup) {
        if let FromPopup::Hello { ticket, tab } = message {
            return self.popup_greeted(port, ticket, tab);
        }
        let Some(popup) = self.trusted_popup(port) else { return };
        let (is_framed, about, board) = (popup.is_framed(), popup.about, popup.board());
        match (message, about) {
            (FromPopup::Decide(Decision::Allow { tab, epoch, client, choice }), _)
                if self.tab(tab).is_some_and(|tab| tab.epoch == epoch) =>
            {
                self.allow(tab, &client, choice);
            }
            (FromPopup::Decide(Decision::Approve { call, yes }), _) => {
                self.decide_proposal(call, yes).unwrap_or_else(|| self.approve(call, yes));
            }
            (FromPopup::HandOff(decision), _) => self.hand_off(decision),
            (FromPopup::Deny { client }, Some(tab)) => self.deny(tab, &client),
            (FromPopup::Stop { grant }, _) => self.stop(&grant),
            (FromPopup::StopAll, _) => self.stop_all(),
            (FromPopup::DrawOnPage, Some(tab)) => self.draw_on_page(tab, StartMode::Focused),
            (FromPopup::OpenBoard, _) => self.open_board_tab(),
            // A page could trick the click that shares it.
            (FromPopup::Share { on }, Some(tab)) if !(on && is_framed) => self.share(tab, on),
            (FromPopup::Forget(choice), _) => {
                let identity = Identity { name: choice.client_name, kind: choice.kind };
                self.memory.forget(&Origin(choice.origin.into()), &identity);
            }
            (FromPopup::ClearActivity, _) => self.clear_activity(board),
            (FromPopup::FindHost, _) => self.connect_host(),
            _ => {}
        }
    }

    fn popup_greeted(&mut self, port: PortId, ticket: Option<String>, tab: Option<TabId>) {
        let Some(Peer::Popup(popup)) = self.peers.get_mut(&port) else { return };
        (popup.greeted, popup.ticket, popup.about) = (true, ticket, popup.embedding.tab().or(tab));
        if popup.embedding == Embedding::Toolbar {
            // Opening the toolbar popup is what lets the extension see the tab.
            self.effects.extend(tab.map(Effect::DescribeTab));
            self.connect_host();
        } else if self.trusted_popup(port).is_none() {
            self.refuse(port);
        }
    }

    /// The person's Allow.
    fn allow(&mut self, tab: TabId, client: &ClientId, mut choice: Choice) {
        // Only tools that the person could have been shown: not a key from another day's page.
        let held = self.session.access.grant(client, tab);
        choice.tools.retain(|key, _| {
            held.is_some_and(|grant| grant.choice.tools.contains_key(key))
                || self.offered(tab).any(|offered| offered.tool.key == *key)
        });
        if held.is_some() {
            // It may take a permission away, which no restart may bring back once that shows.
            self.published.press_stop();
        }
        if let Some(emptied) = held.filter(|_| choice.is_empty()).map(|grant| grant.id.clone()) {
            self.stop(&emptied);
        }
        self.drop_draft(tab, client);
        let is_private = self.tab(tab).is_some_and(|tab| tab.private);
        let Some((origin, choice)) = self.grant(tab, client, choice) else {
            return self.deny(tab, client);
        };
        if let Some(identity) = self.session.access.identity(client).filter(|_| !is_private) {
            self.memory.record(&origin, &identity, &choice);
        }
        self.session.pauses.lift(client);
        self.request_granted(client, tab);
    }

    /// Gives `client` a choice in a tab as it now is, and returns what took hold, and where.
    fn grant(&mut self, id: TabId, client: &ClientId, choice: Choice) -> Option<(Origin, Choice)> {
        let tab = self.tab(id)?;
        let scope =
            Scope { tab: id, origin: tab.origin()?.clone(), project: tab.project().cloned() };
        let unused_id = GrantId(self.random_id());
        let grant = self.session.access.allow(client, scope, choice, self.now, unused_id)?;
        Some((grant.scope.origin.clone(), grant.choice.clone()))
    }

    fn deny(&mut self, tab: TabId, client: &ClientId) {
        self.drop_draft(tab, client);
        self.decline_where(|request| request.client == *client && request.tab() == Some(tab));
    }

    fn stop(&mut self, id: &GrantId) {
        let access = &mut self.session.access;
        if let Some(grant) = access.grants().iter().find(|grant| grant.id == *id) {
            let identity = access.identity(&grant.client);
            self.memory.stop(|tools| {
                tools.origin == grant.scope.origin && Some(&tools.identity) == identity.as_ref()
            });
        }
        access.end(Ending::Stop(id));
        self.published.press_stop();
    }

    pub(crate) fn stop_all(&mut self) {
        self.memory.stop(|_| true);
        self.session.access.end(Ending::StopAll);
        self.decline_where(|_| true);
        self.published.press_stop();
    }
}
