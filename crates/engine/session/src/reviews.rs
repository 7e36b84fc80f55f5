//! Edits that wait for the person, under "Ask before applying".

use std::collections::VecDeque;

use inkgate_access::{BoardGrant, GrantId};
use inkgate_board::Proposal;
use inkgate_protocol::activity::Proposed;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};

use crate::calls::Call;

/// How many proposals one grant may have waiting, and how many outcomes are kept for it.
const MOST_PER_GRANT: usize = 8;

/// A proposal, and the call that made it, which runs again when the person accepts.
pub(crate) struct Review {
    pub(crate) call: Call,
    pub(crate) proposal: Box<Proposal>,
}

/// The outcome of a proposal that was decided while no call was waiting for it.
struct Uncollected {
    grant: GrantId,
    fingerprint: u64,
    envelope: String,
}

#[derive(Default)]
pub(crate) struct Reviews {
    /// The first is the one that the person is shown.
    waiting: VecDeque<Review>,
    uncollected: VecDeque<Uncollected>,
}

impl Reviews {
    pub(crate) fn shown(&self) -> Option<&Proposal> {
        self.waiting.front().map(|review| &*review.proposal)
    }

    pub(crate) fn announcement(&self) -> Option<Proposed> {
        let Review { call, proposal } = self.waiting.front()?;
        let (client, tool) = (call.grant.client.clone(), call.tool.name().into());
        Some(Proposed { id: call.id, client, tool, tally: proposal.tally() })
    }

    /// The proposal that an earlier call with the same request made.
    pub(crate) fn earlier(&self, call: &Call) -> Option<CallId> {
        let mut calls = self.waiting.iter().map(|review| &review.call);
        calls.find(|it| call.is_request(&it.grant.id, it.fingerprint)).map(|it| it.id)
    }

    pub(crate) fn check_room(&self, call: &Call) -> ToolResult<()> {
        let own = self.waiting.iter().filter(|review| review.call.grant.id == call.grant.id);
        if own.count() < MOST_PER_GRANT {
            return Ok(());
        }
        let message = "Too many of your edits wait for the person. Let them answer those first.";
        Err(ToolError::new(ErrorCode::LimitExceeded, message))
    }

    pub(crate) fn add(&mut self, review: Review) {
        self.waiting.push_back(review);
    }

    /// Takes out the proposal that the person has decided on.
    pub(crate) fn decide(&mut self, id: CallId) -> Option<Review> {
        self.waiting.pop_front_if(|review| review.call.id == id)
    }

    pub(crate) fn keep_outcome(&mut self, call: &Call, envelope: String) {
        let grant = call.grant.id.clone();
        let mut own = (0..).zip(&self.uncollected).filter(|(_, it)| it.grant == grant);
        if let (Some((oldest, _)), Some(_)) = (own.next(), own.nth(MOST_PER_GRANT - 2)) {
            self.uncollected.remove(oldest);
        }
        self.uncollected.push_back(Uncollected { grant, fingerprint: call.fingerprint, envelope });
    }

    /// The outcome that waits for this request, once.
    pub(crate) fn collect(&mut self, call: &Call) -> Option<String> {
        let at =
            self.uncollected.iter().position(|it| call.is_request(&it.grant, it.fingerprint))?;
        self.uncollected.remove(at).map(|it| it.envelope)
    }

    /// Forgets all that belongs to grants that have ended.
    pub(crate) fn keep_only(&mut self, grants: &[BoardGrant]) {
        let lives = |id: &GrantId| grants.iter().any(|grant| grant.id == *id);
        self.waiting.retain(|review| lives(&review.call.grant.id));
        self.uncollected.retain(|outcome| lives(&outcome.grant));
    }
}
