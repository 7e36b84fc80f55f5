//! The answers to a client's edits, kept so that a retry edits nothing.

use std::collections::{BTreeSet, VecDeque};

use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAX_RECEIPTS: usize = 256;
/// The last receipt is kept whatever it weighs.
const MAX_BYTES: usize = 2 << 20;

/// A call that may be sent again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// The caller's `requestId`.
    pub id: String,
    /// Stands for the tool and all of its arguments.
    pub fingerprint: u64,
    /// Whether it names a revision. If so, it is stale once applied, with or without a receipt.
    pub guarded: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub(crate) request: Request,
    /// `None` if the person rejected the edit.
    pub(crate) reply: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Receipts {
    recent: VecDeque<Receipt>,
    /// Hashes of the ids of older requests that nothing else would keep from applying twice.
    spent: BTreeSet<u64>,
}

impl Receipt {
    fn bytes(&self) -> usize {
        self.reply.as_ref().map_or(0, String::len)
    }
}

/// The answer to an edit that the person rejected.
pub(crate) fn rejected() -> ToolError {
    let message = "The person rejected this edit, and nothing changed. Ask them what they want.";
    ToolError::new(ErrorCode::ReviewRejected, message)
}

impl Receipts {
    /// The first answer to `request`, if it was answered before.
    pub(crate) fn find(&self, request: &Request) -> ToolResult<Option<&str>> {
        match self.recent.iter().find(|receipt| receipt.request.id == request.id) {
            Some(receipt) if receipt.request == *request => {
                receipt.reply.as_deref().map(Some).ok_or_else(rejected)
            }
            Some(_) => Err(ToolError::new(
                ErrorCode::RequestIdReused,
                "This requestId belongs to another edit. Use a new one for a different edit.",
            )),
            None if self.spent.contains(&xxh3_64(request.id.as_bytes())) => Err(ToolError::new(
                ErrorCode::RevisionConflict,
                "This requestId was applied long ago, and its result is no longer kept. \
                 Read the board to see it; use a new requestId for a new edit.",
            )),
            None => Ok(None),
        }
    }

    pub(crate) fn keep(&mut self, receipt: Receipt) {
        self.recent.push_back(receipt);
        let mut bytes: usize = self.recent.iter().map(Receipt::bytes).sum();
        while (self.recent.len() > MAX_RECEIPTS || (self.recent.len() > 1 && bytes > MAX_BYTES))
            && let Some(old) = self.recent.pop_front()
        {
            bytes -= old.bytes();
            if !old.request.guarded {
                self.spent.insert(xxh3_64(old.request.id.as_bytes()));
            }
        }
    }
}
