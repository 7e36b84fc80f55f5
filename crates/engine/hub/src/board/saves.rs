//! Storing what boards send.

use inkgate_access::{ProjectId, TabId};
use inkgate_protocol::board::{SaveFailure, SaveHeader, SaveMode, ToBoard};
use inkgate_store::{Job, JobResult, Save};

use super::Asker;
use super::Boards;
use super::writers::Writer;
use crate::store::Purpose;
use crate::{Effect, PortId};

/// A save that the store is at work on.
#[derive(Debug)]
pub(crate) struct PendingSave {
    port: PortId,
    header: SaveHeader,
    /// What it adds to the end of the journal, if there are live views to tell.
    appended: Option<String>,
    /// Its text, if that is a snapshot whose board cannot send it again.
    parting: Option<String>,
}

impl Boards<'_> {
    pub(super) fn appoint_writer(&mut self, tab: TabId, project: ProjectId) {
        let Some(board) = self.tabs.board(tab) else { return };
        if let Some(link) = &board.link {
            let (port, address, storage) = (link.port, board.address.clone(), board.storage);
            let (claims_address, renamed) = (board.claims_address, None);
            self.writers
                .by_project
                .insert(project, Writer { port, address, claims_address, storage, renamed });
        }
    }

    /// From now on no board can save `project`, until one is appointed.
    pub(super) fn dismiss_writer(&mut self, project: &ProjectId) {
        self.cancel_rename(project);
        self.writers.by_project.remove(project);
    }

    pub(super) fn cancel_rename(&mut self, project: &ProjectId) {
        if let Some((asker, _)) =
            self.writers.by_project.get_mut(project).and_then(|it| it.renamed.take())
        {
            let reason = "the tab that had it open closed it meanwhile; try again";
            self.answer_board(asker, String::new(), Err(reason.to_owned()));
        }
    }

    pub(super) fn dismiss_writers_at(&mut self, port: PortId) {
        let own = self.writers.by_project.iter().filter(|(_, writer)| writer.port == port);
        for project in own.map(|(project, _)| project.clone()).collect::<Vec<_>>() {
            self.dismiss_writer(&project);
        }
    }

    pub(super) fn save(&mut self, port: PortId, header: SaveHeader, text: String) {
        let project = &header.project;
        let Some(writer) =
            self.writers.by_project.get(project).filter(|writer| writer.port == port)
        else {
            return self.tell_saved(port, &header, Some(SaveFailure::Refused));
        };
        let (address, storage) = (Some(writer.address.clone()), writer.storage);
        let (claims_address, at) = (writer.claims_address, self.now);
        let is_allowed =
            header.call.is_none_or(|call| self.calls.admit_edit(call, port, project, self.access));
        let is_told = is_allowed && !self.tabs.viewers_of(project).is_empty();
        let appended = match header.mode {
            SaveMode::Append if is_told => Some(text.clone()),
            SaveMode::Piece { is_last, is_snapshot, .. } if is_snapshot || !is_last => {
                Some(String::new())
            }
            _ => None,
        };
        let parting = (header.is_parting && header.mode == SaveMode::Replace).then(|| text.clone());
        let job = match is_allowed {
            true => Job::Save(Box::new(Save {
                header: header.clone(),
                text,
                address,
                claims_address,
                at,
            })),
            // It may be a repeat of a save that was stored just before the background restarted.
            false => Job::LastSequence(project.clone()),
        };
        let pending = PendingSave { port, header, appended, parting };
        self.start_job_in(storage, job, Purpose::Save(Box::new(pending)));
    }

    pub(crate) fn saved(&mut self, save: PendingSave, result: Result<JobResult, String>) {
        let PendingSave { port, header, appended, parting } = save;
        let is_outdated = matches!(result, Ok(JobResult::Outdated));
        let failure = match result {
            Ok(JobResult::Outdated) => Some(SaveFailure::Refused),
            Ok(JobResult::Sequence(last)) if last < header.sequence => Some(SaveFailure::Refused),
            Ok(JobResult::Missing) => Some(SaveFailure::Missing),
            Ok(_) => None,
            Err(reason) => Some(SaveFailure::Storage(reason)),
        };
        match (&failure, header.call) {
            (None, _) => {
                self.writers.unstored.remove(&header.project);
                self.tell_views(&header.project, header.sequence, appended.as_deref());
            }
            (Some(_), Some(call)) => self.calls.edit_failed(call),
            (Some(SaveFailure::Storage(_)), None) => {
                self.writers
                    .unstored
                    .extend(parting.map(|snapshot| (header.project.clone(), snapshot)));
                // Only an edit's pieces are tried again, and the others take room that edits need.
                if matches!(header.mode, SaveMode::Piece { .. }) && !header.is_edit {
                    self.start_job(Job::AbandonUpload(header.project.clone()), Purpose::Upkeep);
                }
            }
            (Some(_), None) => {}
        }
        self.answer_rename(&header, failure.as_ref());
        self.tell_saved(port, &header, failure);
        // Its board gets the journal as it is, and keeps what it could not store as a copy.
        let holder = self.tabs.holder_of(&header.project);
        if let Some(tab) =
            holder.filter(|tab| is_outdated && self.tabs.ready_port(*tab) == Some(port))
        {
            self.read_journal(tab);
        }
    }

    fn answer_rename(&mut self, header: &SaveHeader, failure: Option<&SaveFailure>) {
        let result = match failure {
            None => Ok(JobResult::Nothing),
            Some(SaveFailure::Storage(reason)) => Err(reason.clone()),
            Some(_) => return,
        };
        let is_due = |(_, name): &mut (Asker, String)| result.is_err() || *name == header.name;
        let writer = self.writers.by_project.get_mut(&header.project);
        if let Some((asker, _)) = writer.and_then(|writer| writer.renamed.take_if(is_due)) {
            self.answer_board(asker, String::new(), result);
        }
    }

    fn tell_saved(&mut self, port: PortId, header: &SaveHeader, failure: Option<SaveFailure>) {
        let (project, sequence) = (header.project.clone(), header.sequence);
        self.outbox.push(Effect::Board(port, ToBoard::Saved { project, sequence, failure }.into()));
    }
}
