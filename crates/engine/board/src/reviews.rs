//! Edits that wait for the person, under "Ask before applying".

use std::collections::VecDeque;

use inkgate_access::GrantId;
use inkgate_document::{Edit, PageId};
use inkgate_protocol::activity::Proposed;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::journal::Entry;
use crate::{Board, Proposal, Seen};

/// How many proposals one grant may have waiting, and how many outcomes are kept for it.
const MOST_PER_GRANT: usize = 8;

/// A proposal, and the call that made it, which runs again when the person accepts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    /// The call.
    pub id: CallId,
    /// Its tool.
    pub tool: SmolStr,
    /// Its arguments, as JSON.
    pub arguments: String,
    /// What it would do.
    pub proposal: Proposal,
    /// What must be the same when it runs again. Format 2 kept less, so its proposals never apply.
    #[serde(default)]
    pub seen: Seen,
    /// What it made new ids from.
    #[serde(default)]
    pub id_base: u64,
    /// The page that was active when it was made. Format 2 did not keep that.
    #[serde(default)]
    pub active_page: Option<PageId>,
    /// Whose it is.
    pub proposed_by: RequestKey,
}

/// What makes a call the same request as an earlier one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestKey {
    /// The caller's grant.
    pub grant: GrantId,
    /// Stands for the tool and all of its arguments.
    pub fingerprint: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum ReviewEvent {
    Proposed(Box<Review>),
    /// The person answered the first proposal.
    Decided(CallId),
    /// No call was waiting for this outcome.
    Outcome(RequestKey, String),
    Collected(RequestKey),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reviews {
    /// The first is the one that the person is shown.
    waiting: VecDeque<Review>,
    /// The envelopes of proposals that were decided while no call was waiting.
    uncollected: VecDeque<(RequestKey, String)>,
}

impl Reviews {
    pub(crate) fn enter(&mut self, event: ReviewEvent) {
        match event {
            ReviewEvent::Proposed(review) => self.waiting.push_back(*review),
            ReviewEvent::Decided(id) => self.waiting.retain(|review| review.id != id),
            ReviewEvent::Outcome(key, envelope) => {
                let kept = (0..).zip(&self.uncollected);
                let mut own = kept.filter(|(_, (other, _))| other.grant == key.grant);
                if let (Some((oldest, _)), Some(_)) = (own.next(), own.nth(MOST_PER_GRANT - 2)) {
                    self.uncollected.remove(oldest);
                }
                self.uncollected.push_back((key, envelope));
            }
            ReviewEvent::Collected(key) => self.uncollected.retain(|(other, _)| *other != key),
        }
    }

    /// Forgets all that belongs to other grants than these.
    pub(crate) fn keep_only(&mut self, grants: &[&GrantId]) {
        self.waiting.retain(|review| grants.contains(&&review.proposed_by.grant));
        self.uncollected.retain(|(key, _)| grants.contains(&&key.grant));
    }

    pub(crate) fn edits_of(&self, grant: &GrantId) -> impl Iterator<Item = &Edit> {
        let own = self.waiting.iter().filter(move |review| review.proposed_by.grant == *grant);
        own.map(|review| review.proposal.edit())
    }

    pub(crate) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.waiting.iter().map(|review| review.proposal.edit())
    }
}

impl Review {
    /// What the person is asked about it.
    pub fn summary(&self) -> Proposed {
        let (client, tally) =
            (self.proposal.signature.client.clone(), self.proposal.tally().clone());
        Proposed { id: self.id, client, tool: self.tool.clone(), tally }
    }
}

impl Board {
    /// The proposal that the person is shown.
    pub fn review(&self) -> Option<&Review> {
        self.metadata.reviews.waiting.front()
    }

    /// The waiting proposal that the same request made earlier.
    pub fn review_of(&self, key: &RequestKey) -> Option<CallId> {
        let mut waiting = self.metadata.reviews.waiting.iter();
        waiting.find(|review| review.proposed_by == *key).map(|review| review.id)
    }

    /// Puts a proposal to the person, after those that wait already.
    pub fn add_review(&mut self, review: Review) -> ToolResult<()> {
        let waiting = self.metadata.reviews.waiting.iter();
        let own = waiting.filter(|other| other.proposed_by.grant == review.proposed_by.grant);
        if own.count() >= MOST_PER_GRANT {
            let message =
                "Too many of your edits wait for the person. Let them answer those first.";
            return Err(ToolError::new(ErrorCode::LimitExceeded, message));
        }
        self.enter_review(ReviewEvent::Proposed(review.into()));
        Ok(())
    }

    /// Takes out the proposal that the person has decided on.
    pub fn take_review(&mut self, id: CallId) -> Option<Review> {
        let review = self.review().filter(|review| review.id == id)?.clone();
        self.enter_review(ReviewEvent::Decided(id));
        Some(review)
    }

    /// Keeps a proposal's outcome until the same request comes again.
    pub fn keep_outcome(&mut self, key: RequestKey, envelope: String) {
        self.enter_review(ReviewEvent::Outcome(key, envelope));
    }

    /// The outcome that waits for this request, once.
    pub fn take_outcome(&mut self, key: &RequestKey) -> Option<String> {
        let mut uncollected = self.metadata.reviews.uncollected.iter();
        let (_, envelope) = uncollected.find(|(other, _)| other == key)?.clone();
        self.enter_review(ReviewEvent::Collected(key.clone()));
        Some(envelope)
    }

    fn enter_review(&mut self, event: ReviewEvent) {
        self.enter(Entry::Review(event));
    }
}
