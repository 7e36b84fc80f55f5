//! How a board is stored: a snapshot, then one line of JSON for each thing that happened since.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use inkgate_access::ClientId;
use inkgate_document::{Edit, EditError, Measure, Project};
use inkgate_protocol::to_json;
use serde::{Deserialize, Serialize};

use crate::client::{ClientState, GrantScope};
use crate::receipts::Receipt;
use crate::{Board, Identity};

/// The first line. It names the format of the lines that follow.
const HEADER: &str = "inkgate journal 1";

#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    project: Edit,
    next_serial: u64,
    #[serde(rename = "seats")]
    clients: Cow<'a, BTreeMap<ClientId, ClientState>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Entry<'a> {
    /// An edit and its receipt share a line, so that neither is ever stored without the other.
    Edit { edit: Cow<'a, Edit>, by: Option<Cow<'a, Signature>> },
    #[serde(rename = "seat")]
    Scope {
        client: ClientId,
        #[serde(rename = "reach")]
        scope: Option<GrantScope>,
    },
}

/// Marks an edit as a client's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Signature {
    pub(crate) client: ClientId,
    pub(crate) receipt: Option<Receipt>,
}

impl<'a> Entry<'a> {
    pub(crate) fn edit(edit: &'a Edit, by: Option<&'a Signature>) -> Self {
        Self::Edit { edit: Cow::Borrowed(edit), by: by.map(Cow::Borrowed) }
    }

    pub(crate) fn to_line(&self) -> String {
        let mut line = to_json(self) + "\n";
        // It is kept until it is stored, and growing it may have reserved as much again.
        line.shrink_to_fit();
        line
    }
}

/// Why a stored project does not open.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// Its first line is not this version's.
    #[error("a newer Inkgate stored it; update Inkgate to open it")]
    Newer,
    /// A line cannot be read.
    #[error("it is damaged: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// An edit does not apply.
    #[error("it is damaged: {0}")]
    Invalid(#[from] EditError),
}

/// A journal that holds `project`, and knows of no client.
pub fn journal_of(project: &Project) -> String {
    snapshot(project, &BTreeMap::new())
}

/// The project that a journal holds.
pub fn project_of(journal: &str) -> Result<Project, JournalError> {
    let (snapshot, entries) = read(journal)?;
    let mut project = Project::from_edit(snapshot.project)?;
    for entry in entries {
        if let Entry::Edit { edit, .. } = entry? {
            project.apply(edit.into_owned())?;
        }
    }
    project.drop_unused_assets();
    Ok(project)
}

fn snapshot(project: &Project, clients: &BTreeMap<ClientId, ClientState>) -> String {
    let (next_serial, clients) = (project.next_serial(), Cow::Borrowed(clients));
    let mut journal = to_json(&Snapshot { project: project.to_edit(), next_serial, clients });
    // In place: a journal can be the largest thing in the board's memory.
    journal.insert_str(0, &format!("{HEADER}\n"));
    journal + "\n"
}

fn read(
    journal: &str,
) -> Result<(Snapshot<'_>, impl Iterator<Item = serde_json::Result<Entry<'_>>>), JournalError> {
    let mut lines = journal.lines();
    if lines.next() != Some(HEADER) {
        return Err(JournalError::Newer);
    }
    let snapshot = serde_json::from_str(lines.next().unwrap_or_default())?;
    Ok((snapshot, lines.filter(|line| !line.is_empty()).map(serde_json::from_str)))
}

impl Board {
    /// Opens a stored project.
    pub fn from_journal(
        identity: Identity,
        journal: &str,
        fonts: Rc<dyn Measure>,
    ) -> Result<Self, JournalError> {
        let (snapshot, entries) = read(journal)?;
        let mut board = Self::new(identity, Project::from_edit(snapshot.project)?, fonts);
        board.project.reserve_serials(snapshot.next_serial);
        board.clients = snapshot.clients.into_owned();
        for entry in entries {
            match entry? {
                Entry::Edit { edit, by } => {
                    let applied = board.project.apply(edit.into_owned())?;
                    board.record(&applied, by.map(Cow::into_owned));
                }
                Entry::Scope { client, scope } => board.set_scope(client, scope),
            }
        }
        board.project.drop_unused_assets();
        board.lead_connectors_to_marks();
        Ok(board)
    }

    /// Takes on the name that the projects list has, where it can change while the project is
    /// closed. It is no edit.
    pub fn adopt_name(&mut self, name: &str) {
        self.project.adopt_name(name);
    }

    /// A journal that holds all of this board, and so takes the place of every line before it.
    pub fn snapshot(&self) -> String {
        snapshot(&self.project, &self.clients)
    }

    /// The lines to add to the journal since the last call.
    pub fn take_unsaved(&mut self) -> String {
        std::mem::take(&mut self.unsaved)
    }

    pub(crate) fn write(&mut self, entry: &Entry<'_>) {
        self.unsaved += &entry.to_line();
    }
}
