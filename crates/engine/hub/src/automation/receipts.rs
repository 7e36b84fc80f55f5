//! What must outlast a restart of the background, so that no step and no ref is given twice.

use std::collections::{BTreeMap, VecDeque};

use inkgate_access::{Access, ClientId, GrantId};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::{Deserialize, Serialize};

/// For each connection. The session is written before every step, so it has to stay small.
const MOST_RESULTS: usize = 16;
const MOST_RECEIPTS: usize = 256;

/// What tells a call that can change the page from any other.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    /// Digests of its `requestId`, and of its other arguments.
    pub(super) id: Option<String>,
    pub(super) arguments: u64,
}

#[derive(Serialize, Deserialize)]
struct Receipt {
    client: ClientId,
    request: Request,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    pub(super) envelope: String,
    /// The grant whose page it tells of, if it does.
    pub(super) grant: Option<(GrantId, u32)>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Receipts {
    /// Latest first.
    all: VecDeque<Receipt>,
    /// By client, the digest of steps that ended halfway while nobody waited, and their envelope.
    uncollected: BTreeMap<ClientId, (u64, String)>,
    next_refs: BTreeMap<ClientId, u32>,
}

impl Receipts {
    /// The first result of a request that has begun before.
    pub(super) fn find(
        &self,
        client: &ClientId,
        request: &Request,
        access: &Access,
    ) -> Option<ToolResult<String>> {
        let receipt = self.all.iter().find(|receipt| receipt.is_for(client, request))?;
        let is_unchanged = |(id, version): &(GrantId, u32)| {
            access.by_id(id).is_some_and(|grant| grant.version == *version)
        };
        let kept = receipt.outcome.as_ref().filter(|it| it.grant.as_ref().is_none_or(is_unchanged));
        Some(match kept {
            _ if receipt.request != *request => Err(reused()),
            Some(outcome) => Ok(outcome.envelope.clone()),
            None => {
                let message = "That request has run before, and its result is no longer kept. Read \
                    the page to see what it did.";
                Err(ToolError::new(ErrorCode::RequestIdReused, message))
            }
        })
    }

    pub(super) fn has(&self, client: &ClientId, request: &Request) -> bool {
        self.all.iter().any(|receipt| receipt.is_for(client, request))
    }

    /// Keeps how far a request has come, if it has an id to be asked for by.
    pub(super) fn keep(&mut self, client: &ClientId, request: &Request, outcome: Outcome) {
        if request.id.is_none() {
            return;
        }
        self.all.retain(|receipt| !receipt.is_for(client, request));
        let (request, outcome) = (request.clone(), Some(outcome));
        self.all.push_front(Receipt { client: client.clone(), request, outcome });
        let mut count = 0;
        self.all.retain_mut(|receipt| {
            let is_own = receipt.client.belongs_to(client);
            count += usize::from(is_own);
            receipt.outcome.take_if(|_| is_own && count > MOST_RESULTS);
            !is_own || count <= MOST_RECEIPTS
        });
    }

    /// The client was told to send these steps again, and must not begin with the first once more.
    pub(super) fn keep_uncollected(
        &mut self,
        client: &ClientId,
        request: &Request,
        envelope: String,
    ) {
        self.uncollected.insert(client.clone(), (request.arguments, envelope));
    }

    /// That envelope, once, for a call with those steps.
    pub(super) fn collect(&mut self, client: &ClientId, request: &Request) -> Option<String> {
        self.uncollected.get(client).filter(|(arguments, _)| *arguments == request.arguments)?;
        self.uncollected.remove(client).map(|(_, envelope)| envelope)
    }

    pub(super) fn next_ref(&self, client: &ClientId) -> u32 {
        self.next_refs.get(client).copied().unwrap_or(1)
    }

    pub(super) fn note_refs(&mut self, client: &ClientId, next: u32) {
        self.next_refs.insert(client.clone(), self.next_ref(client).max(next));
    }

    pub(crate) fn forget_departed(&mut self, access: &Access) {
        self.all.retain(|receipt| access.identity(&receipt.client).is_some());
        self.uncollected.retain(|client, _| access.identity(client).is_some());
        self.next_refs.retain(|client, _| access.identity(client).is_some());
    }
}

impl Receipt {
    fn is_for(&self, client: &ClientId, request: &Request) -> bool {
        self.client == *client && self.request.id == request.id
    }
}

pub(super) fn reused() -> ToolError {
    let message = "That requestId was used for other steps. Give each call a new one.";
    ToolError::new(ErrorCode::RequestIdReused, message)
}
