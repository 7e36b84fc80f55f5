//! Who may save each open project, and what could not be saved.

use std::collections::BTreeMap;

use inkgate_access::ProjectId;
use inkgate_protocol::board::Storage;

use super::Asker;
use crate::PortId;

/// A port's right to save a project. It lasts until the project is read for another, so a board
/// whose page is being left can still send its last strokes.
pub(super) struct Writer {
    pub(super) port: PortId,
    pub(super) address: String,
    pub(super) claims_address: bool,
    pub(super) storage: Storage,
    /// Who waits for the save that gives the project this name.
    pub(super) renamed: Option<(Asker, String)>,
}

/// Only [`Boards`](super::Boards) reads or changes it.
#[derive(Default)]
pub(crate) struct Writers {
    /// The one port that may save each open project.
    pub(super) by_project: BTreeMap<ProjectId, Writer>,
    /// Snapshots that boards could not store as they were unloaded, each for the next to open it.
    pub(super) unstored: BTreeMap<ProjectId, String>,
}

impl Writers {
    /// Whether work would be lost with the hub.
    pub(crate) fn holds_unstored_work(&self) -> bool {
        !self.unstored.is_empty()
    }
}
