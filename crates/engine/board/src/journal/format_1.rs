//! Reading format 1, whose lines have no checksum and whose edits have no undo step.

use std::borrow::Cow;
use std::collections::BTreeMap;

use inkgate_access::ClientId;
use inkgate_document::Edit;
use serde::Deserialize;

use super::{Entry, Provenance, Signature};
use crate::client::ClientState;
use crate::history::StepKind;
use crate::metadata::Metadata;
use crate::scope::GrantScope;

#[derive(Deserialize)]
struct Snapshot {
    project: Edit,
    next_serial: u64,
    seats: BTreeMap<ClientId, ClientState>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Line {
    Edit { edit: Edit, by: Option<Signature> },
    Seat { client: ClientId, reach: Option<GrantScope> },
}

/// Today's entries for one line. `None` if it is damaged.
pub(super) fn read(line: &str, is_first: bool) -> Option<Vec<Entry<'static>>> {
    if is_first {
        let Snapshot { project, next_serial, seats } = serde_json::from_str(line).ok()?;
        let metadata = Metadata { clients: seats, ..Metadata::default() };
        let project = Entry::Project { changes: project, next_serial, next_page: 0 };
        return Some(vec![project, Entry::Metadata(Cow::Owned(metadata))]);
    }
    Some(vec![match serde_json::from_str(line).ok()? {
        Line::Edit { edit, by } => {
            let provenance = Provenance { by, step: StepKind::Unlisted, reverts: None };
            Entry::Edit { changes: Cow::Owned(edit), provenance: Cow::Owned(provenance) }
        }
        Line::Seat { client, reach } => Entry::Grant { client, author: None, scope: reach },
    }])
}
