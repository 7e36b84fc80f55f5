//! The calls to page tools that wait for the person's yes.
//!
//! An approval is for one run of one tool with the very arguments that the person saw. It outlives
//! the call that asked for it, so a client that has timed out finds the answer when it repeats the
//! call. Nothing ever runs with no caller waiting.

use inkgate_access::{ClientId, TabId, Time};
use inkgate_protocol::popup::PageToolView;
use inkgate_protocol::{CallId, ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};

use super::{Answer, QUESTION_LIFETIME};
use crate::FrameId;

const MOST_PER_CLIENT: usize = 8;
const LONGEST_ARGUMENTS: usize = 64 << 10;

/// A call, as far as the person's answer is about it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ToolCall {
    pub(crate) client: ClientId,
    pub(crate) tab: TabId,
    /// The tab's epoch: what was approved for one document does not run in the next.
    pub(crate) epoch: u64,
    pub(crate) frame: FrameId,
    pub(crate) tool: PageToolView,
    pub(crate) arguments: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Approval {
    pub(super) id: CallId,
    pub(crate) call: ToolCall,
    /// Given after its client had stopped waiting.
    pub(super) answer: Answer,
    pub(super) lapses_at: Time,
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Approvals(Vec<Approval>);

impl Approvals {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Approval> {
        self.0.iter()
    }

    pub(crate) fn get(&self, id: CallId) -> Option<&Approval> {
        self.iter().find(|approval| approval.id == id)
    }

    /// A tab's oldest whose answer is such.
    pub(super) fn asking_in(&self, tab: TabId, is: fn(Answer) -> bool) -> Option<&Approval> {
        self.iter().find(|approval| approval.call.tab == tab && is(approval.answer))
    }

    pub(crate) fn next_deadline(&self) -> Option<Time> {
        self.iter().map(|approval| approval.lapses_at).min()
    }

    pub(super) fn add(&mut self, id: CallId, call: ToolCall, now: Time) -> ToolResult<()> {
        let waiting = self.iter().filter(|it| it.call.client.belongs_to(&call.client)).count();
        if call.arguments.len() > LONGEST_ARGUMENTS || waiting >= MOST_PER_CLIENT {
            let message = "This tool is set to ask, and the person can be shown at most 8 calls at \
                 a time, each of up to 64 KiB. Send less, or ask them to set the tool to allow.";
            return Err(ToolError::new(ErrorCode::LimitExceeded, message));
        }
        let lapses_at = now + QUESTION_LIFETIME;
        self.0.push(Approval { id, call, answer: Answer::Open, lapses_at });
        Ok(())
    }

    pub(super) fn answer_mut(&mut self, id: CallId) -> Option<&mut Answer> {
        self.0.iter_mut().find(|approval| approval.id == id).map(|approval| &mut approval.answer)
    }

    pub(super) fn take(&mut self, id: CallId) -> Option<Approval> {
        self.0.extract_if(.., |approval| approval.id == id).next()
    }

    /// Drops those that have lapsed, and those whose call is no longer `valid`.
    pub(crate) fn retain(&mut self, now: Time, is_valid: impl Fn(&ToolCall) -> bool) {
        self.0.retain(|approval| now < approval.lapses_at && is_valid(&approval.call));
    }
}

pub(super) fn rejected() -> ToolError {
    let message =
        "The person refused this call, and it did not run. Ask them before you repeat it.";
    ToolError::new(ErrorCode::ReviewRejected, message)
}

pub(crate) fn approval_pending() -> ToolError {
    let message = "The person has not approved this call yet, and it has not run. Tell them to look \
         at their browser, then repeat the call with the same arguments.";
    ToolError::new(ErrorCode::ReviewPending, message)
}
