//! One line of a journal: JSON, a tab, and a checksum of the JSON.

use std::borrow::Cow;

use inkgate_access::ClientId;
use inkgate_document::{Edit, Project};
use inkgate_protocol::activity::Operation;
use inkgate_protocol::to_json;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::authors::Author;
use crate::file::FileEvent;
use crate::history::StepKind;
use crate::metadata::Metadata;
use crate::receipts::Receipt;
use crate::reviews::ReviewEvent;
use crate::scope::GrantScope;
use crate::serials::Serials;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Entry<'a> {
    /// The first line of a snapshot.
    Project {
        changes: Edit,
        next_serial: u64,
        next_page: u64,
    },
    /// The second.
    Metadata(Cow<'a, Metadata>),
    /// An edit and its receipt share a line, so that neither is ever stored without the other.
    Edit {
        changes: Cow<'a, Edit>,
        provenance: Cow<'a, Provenance>,
    },
    /// A client's grant began, changed or ended.
    Grant {
        client: ClientId,
        #[serde(skip_serializing_if = "Option::is_none")]
        author: Option<Author>,
        scope: Option<GrantScope>,
    },
    /// A client read objects that someone else had changed.
    Read {
        client: ClientId,
        objects: Serials,
    },
    Review(ReviewEvent),
    HistoryCleared,
    /// The file that the project is saved to was read or written.
    File(FileEvent),
    /// A large line belongs here, and its board closed before all of it was stored.
    /// Later lines may name what it created, so its numbers stay taken.
    Unfinished {
        next_serial: u64,
        next_page: u64,
    },
}

/// Who made an edit, and what it is to the history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// `None` for the person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) by: Option<Signature>,
    pub(crate) step: StepKind,
    /// The client's edit that it takes back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reverts: Option<Operation>,
}

/// Marks an edit as a client's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Signature {
    pub(crate) client: ClientId,
    pub(crate) receipt: Option<Receipt>,
}

impl Provenance {
    pub(crate) fn person(step: StepKind) -> Self {
        Self { by: None, step, reverts: None }
    }
}

impl<'a> Entry<'a> {
    pub(super) fn project(project: &Project) -> Self {
        let (next_serial, next_page) = (project.next_serial(), project.next_page());
        Self::Project { changes: project.to_edit(), next_serial, next_page }
    }

    pub(crate) fn edit(edit: &'a Edit, provenance: &'a Provenance) -> Self {
        Self::Edit { changes: Cow::Borrowed(edit), provenance: Cow::Borrowed(provenance) }
    }

    pub(crate) fn to_line(&self) -> String {
        let mut line = to_json(self);
        let end = format!("\t{}\n", checksum(&line));
        line.reserve_exact(end.len());
        line += &end;
        // It is kept until it is stored, and growing it may have reserved as much again.
        line.shrink_to_fit();
        line
    }

    /// `None` if the line is damaged.
    pub(super) fn from_line(line: &str) -> Option<Self> {
        let (json, _) = line.rsplit_once('\t').filter(|(json, sum)| checksum(json) == *sum)?;
        serde_json::from_str(json).ok()
    }
}

fn checksum(json: &str) -> String {
    format!("{:016x}", xxh3_64(json.as_bytes()))
}
