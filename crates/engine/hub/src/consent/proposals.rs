//! Edits that wait for the person under "Ask before applying". The board holds each; the hub puts
//! the question, and lets the answer in as a call like any other.

use inkgate_access::{TabId, Time};
use inkgate_protocol::activity::Proposed;
use inkgate_protocol::board::{ToBoard, Verdict};
use inkgate_protocol::{CallId, ErrorCode, ToolError};

use super::{PERSON_PATIENCE, QUESTION_LIFETIME};
use crate::calls::Gate;
use crate::calls::{BOARD_PATIENCE, Call, CallState, Caller, GrantVersion, ReplyTo};
use crate::grants::Grants;
use crate::{Effect, PortId};

/// The proposal that a board shows.
pub(crate) struct Shown {
    pub(super) proposed: Proposed,
    /// Orders it among the tab's other questions, which go by when they lapse.
    pub(super) turn: Time,
}

impl<'a> Grants<'a> {
    /// A tab's proposal, while its client could still make the edit.
    pub(super) fn proposal(self, tab: TabId) -> Option<&'a Shown> {
        let shown = self.tabs.board(tab)?.link.as_ref()?.proposal.as_ref()?;
        self.access.grant(&shown.proposed.client, tab)?.scope.project.as_ref().map(|_| shown)
    }

    pub(super) fn tab_of_proposal(self, id: CallId) -> Option<TabId> {
        let shows_it = |tab: &TabId| self.proposal(*tab).is_some_and(|it| it.proposed.id == id);
        self.tabs.ids().find(shows_it)
    }
}

impl Gate<'_> {
    pub(crate) fn proposal_shown(&mut self, tab: TabId, proposed: Option<Proposed>) {
        let turn = self.now + QUESTION_LIFETIME;
        if let Some(link) = self.tabs.link_mut(tab) {
            link.proposal = proposed.map(|proposed| Shown { proposed, turn });
        }
    }

    /// A call's edit waits for the person, and so does the call, for a while.
    pub(crate) fn await_verdict(&mut self, from: PortId, id: CallId, proposal: CallId) {
        if let Some(call) = self.calls.get_mut(id)
            && let CallState::AtBoard { granted, port, .. } = &call.state
            && *port == from
        {
            self.outbox.extend((id == proposal).then_some(Effect::Raise(granted.tab)));
            call.state = CallState::Reviewing { granted: granted.clone(), port: from, proposal };
            call.deadline = self.now + PERSON_PATIENCE;
        }
    }

    /// The person's answer to a proposal.
    pub(super) fn decide_proposal(&mut self, proposal: CallId, accepted: bool) -> Option<()> {
        let tab = self.grants().tab_of_proposal(proposal)?;
        let port = self.tabs.board(tab)?.ready_port()?;
        let Proposed { client, tool, .. } = self.tabs.link_mut(tab)?.proposal.take()?.proposed;
        let grant = self.access.grant(&client, tab)?;
        let (granted, grant) = (GrantVersion::of(grant)?, self.access.for_board(grant)?);
        let waiting = self.calls.take_first(|call| match call.state {
            CallState::Reviewing { proposal: awaited, .. } => awaited == proposal,
            _ => false,
        });
        let verdict = Verdict { proposal, accepted, unattended: waiting.is_none() };
        let (id, caller) = waiting.map(|(id, call)| (id, call.caller)).unwrap_or_else(|| {
            let caller = Caller {
                client,
                reply_to: ReplyTo::Nobody,
                tool,
                tab: Some(tab),
                steps: Vec::new(),
            };
            (CallId(self.ids.next_number()), caller)
        });
        let state = CallState::AtBoard { granted, port, stored: false };
        self.calls.insert(id, Call { caller, state, deadline: self.now + BOARD_PATIENCE });
        self.outbox.push(Effect::Board(port, ToBoard::Decided { call: id, grant, verdict }.into()));
        Some(())
    }
}

pub(crate) fn proposal_pending() -> ToolError {
    let message = "Your edit is shown to the person, who has not answered yet. Tell them to look at \
        the board, then send the very same request again for the outcome.";
    ToolError::new(ErrorCode::ReviewPending, message)
}
