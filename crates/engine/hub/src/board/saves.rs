//! Storing what boards send.

use inkgate_access::{ProjectId, TabId};
use inkgate_protocol::CallId;
use inkgate_protocol::board::{SaveFailure, Storage, ToBoard};

use crate::store::Purpose;
use crate::{Effect, Hub, Job, JobResult, PortId, Save};

/// A port's right to save a project. It lasts until the project is read for another, so a board
/// that has moved on can still send its last strokes.
pub(crate) struct Writer {
    pub(super) port: PortId,
    address: String,
    storage: Storage,
}

/// The fields of [`FromBoard::Save`](inkgate_protocol::board::FromBoard::Save).
pub(super) struct Header {
    pub(super) project: ProjectId,
    pub(super) sequence: u64,
    pub(super) call: Option<CallId>,
    pub(super) replace: bool,
    pub(super) name: String,
}

impl Hub {
    pub(super) fn appoint_writer(&mut self, tab: TabId, project: ProjectId) {
        let Some(board) = self.board(tab) else { return };
        if let Some(link) = &board.link {
            let (address, storage) = (board.address.clone(), board.storage);
            self.writers.insert(project, Writer { port: link.port, address, storage });
        }
    }

    /// From now on no board can save `project`, until one is appointed.
    pub(super) fn dismiss_writer(&mut self, project: &ProjectId) {
        self.writers.remove(project);
        for board in self.session.tabs.values_mut().filter_map(|tab| tab.board.as_mut()) {
            board.former.take_if(|former| former == project);
        }
    }

    pub(super) fn save(&mut self, port: PortId, header: Header, lines: String) {
        let Header { project, sequence, call, replace, name } = header;
        let Some(writer) = self.writers.get(&project).filter(|writer| writer.port == port) else {
            return self.tell_saved(port, sequence, Some(SaveFailure::Refused));
        };
        let (address, storage) = (Some(writer.address.clone()), writer.storage);
        let allowed = call.is_none_or(|call| self.admit_edit(port, call, &project));
        let purpose = Purpose::Save { port, sequence, call };
        match (storage, allowed) {
            (Storage::Stored, true) => {
                let save = Save { project, sequence, replace, lines, name, address, at: self.now };
                self.start_job(Job::Save(save), purpose);
            }
            // It may be a repeat of a save that was stored just before the background restarted.
            (Storage::Stored, false) => {
                self.start_job(Job::LastSequence(project), purpose);
            }
            (_, true) => self.tell_saved(port, sequence, None),
            (_, false) => self.tell_saved(port, sequence, Some(SaveFailure::Refused)),
        }
    }

    pub(crate) fn saved(
        &mut self,
        port: PortId,
        sequence: u64,
        call: Option<CallId>,
        result: Result<JobResult, String>,
    ) {
        let failure = match result {
            Ok(JobResult::Sequence(last)) if last < sequence => Some(SaveFailure::Refused),
            Ok(JobResult::Missing) => Some(SaveFailure::Missing),
            Ok(_) => None,
            Err(reason) => Some(SaveFailure::Storage(reason)),
        };
        if let (Some(call), Some(_)) = (call, &failure) {
            self.edit_failed(call);
        }
        self.tell_saved(port, sequence, failure);
    }

    fn tell_saved(&mut self, port: PortId, sequence: u64, failure: Option<SaveFailure>) {
        self.effects.push(Effect::Board(port, ToBoard::Saved { sequence, failure }.into()));
    }

    pub(super) fn keep_thumbnail(&mut self, tab: TabId, picture: String) {
        let stored = self.board(tab).filter(|board| board.storage == Storage::Stored);
        let shown = stored.filter(|board| board.ready_port().is_some());
        if let Some(project) = shown.and_then(|board| board.project.clone()) {
            self.start_job(Job::Thumbnail(project, picture), Purpose::Upkeep);
        }
    }
}
