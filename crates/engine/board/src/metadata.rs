//! What the journal keeps beside the project. No file or export carries any of it.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use inkgate_access::ClientId;
use inkgate_document::{Applied, Change, Project};
use serde::{Deserialize, Serialize};

use crate::authors::Authors;
use crate::client::ClientState;
use crate::file::FileState;
use crate::history::{History, StepKind};
use crate::journal::{Entry, Provenance, Signature};
use crate::reviews::Reviews;
use crate::serials::Serials;

/// It changes only by journal entries, through the same code when they are made and replayed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Metadata {
    pub(crate) clients: BTreeMap<ClientId, ClientState>,
    #[serde(default)]
    pub(crate) authors: Authors,
    /// The clients that may have drawn a diagram before format 3, whose records name them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) earlier_clients: BTreeSet<ClientId>,
    pub(crate) history: History,
    pub(crate) reviews: Reviews,
    /// `None` unless the project is saved to a file, and has met it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<FileState>,
}

impl Metadata {
    /// Takes in an edit that is here to stay.
    pub(crate) fn record(&mut self, applied: &Applied, provenance: Provenance) {
        let Provenance { by, step, reverts } = provenance;
        let editor = by.as_ref().map(|signature| &signature.client);
        self.count(applied, editor);
        self.mark_unread(applied, editor);
        let author = editor.and_then(|client| self.clients.get(client)?.author.as_ref());
        self.authors.record(applied, author);
        // Counting gives less only if a line was lost. Ids are made from the revision, so it must
        // not take a value again.
        if let StepKind::Client(client, operation) = &step
            && let Some(state) = self.clients.get_mut(client)
        {
            state.revision = state.revision.max(operation.revision);
        }
        if let Some(file) = &mut self.file {
            file.record(applied);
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

    /// Forgets the objects that are neither in `project` nor can come back.
    pub(crate) fn drop_unused_serials(&mut self, project: &Project) {
        let restorable = self.history.edits().flat_map(|edit| edit.changes());
        let used = project.objects().chain(restorable.filter_map(Change::placed));
        let used = LazyCell::new(|| used.map(|placed| placed.serial).collect::<Serials>());
        let authors = self.authors.iter_mut();
        let of_authors = authors.flat_map(|it| it.unread.sets().into_iter().chain([&mut it.drawn]));
        let sets = of_authors.chain(self.clients.values_mut().flat_map(|it| it.unread.sets()));
        sets.filter(|set| !set.is_empty()).for_each(|set| set.drop_unused(&used));
    }

    /// Takes in an entry that leaves the project alone.
    pub(crate) fn enter(&mut self, entry: Entry<'_>) {
        match entry {
            Entry::Grant { client, author, scope } => {
                author.into_iter().for_each(|author| self.set_author(client.clone(), author));
                self.set_scope(client, scope);
                let scopes = self.clients.values().filter_map(|state| state.scope.as_ref());
                self.reviews.keep_only(&scopes.map(|scope| &scope.grant).collect::<Vec<_>>());
            }
            Entry::Read { client, objects } => self.mark_read(&client, &objects),
            Entry::Review(event) => self.reviews.enter(event),
            Entry::HistoryCleared => self.history.clear(),
            Entry::File(event) => self.file.get_or_insert_default().enter(event),
            Entry::Project { .. }
            | Entry::Metadata(_)
            | Entry::Edit { .. }
            | Entry::Unfinished { .. } => {}
        }
    }
}
