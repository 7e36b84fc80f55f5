//! What the journal keeps beside the project. No file or export carries any of it.

use std::collections::BTreeMap;

use inkgate_access::ClientId;
use inkgate_document::Applied;
use serde::{Deserialize, Serialize};

use crate::client::ClientState;
use crate::history::{History, StepKind};
use crate::journal::{Entry, Provenance, Signature};
use crate::reviews::Reviews;

/// It changes only by journal entries, through the same code when they are made and replayed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Metadata {
    pub(crate) clients: BTreeMap<ClientId, ClientState>,
    pub(crate) history: History,
    pub(crate) reviews: Reviews,
}

impl Metadata {
    /// Takes in an edit that is here to stay.
    pub(crate) fn record(&mut self, applied: &Applied, provenance: Provenance) {
        let Provenance { by, step, reverts } = provenance;
        self.count(applied, by.as_ref().map(|signature| &signature.client));
        // Counting gives less only if a line was lost. Ids are made from the revision, so it must
        // not take a value again.
        if let StepKind::Client(client, operation) = &step
            && let Some(state) = self.clients.get_mut(client)
        {
            state.revision = state.revision.max(operation.revision);
        }
        self.history.record(step, applied.inverse.clone(), reverts);
        if let Some(Signature { client, receipt: Some(receipt) }) = by {
            self.clients.entry(client).or_default().receipts.keep(receipt);
        }
    }

    /// Raises the revision of each client whose grant shows the edit.
    pub(crate) fn count(&mut self, applied: &Applied, author: Option<&ClientId>) {
        for (client, state) in &mut self.clients {
            state.observe(applied, author == Some(client));
        }
    }

    /// Takes in an entry that leaves the project alone.
    pub(crate) fn enter(&mut self, entry: Entry<'_>) {
        match entry {
            Entry::Grant { client, scope } => {
                self.set_scope(client, scope);
                let scopes = self.clients.values().filter_map(|state| state.scope.as_ref());
                self.reviews.keep_only(&scopes.map(|scope| &scope.grant).collect::<Vec<_>>());
            }
            Entry::Review(event) => self.reviews.enter(event),
            Entry::HistoryCleared => self.history.clear(),
            Entry::Project { .. }
            | Entry::Metadata(_)
            | Entry::Edit { .. }
            | Entry::Unfinished { .. } => {}
        }
    }
}
