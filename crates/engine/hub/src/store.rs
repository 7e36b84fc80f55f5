//! What the hub keeps, and the jobs that read and write it.

use inkgate_access::{ClientId, ProjectId, TabId};
use inkgate_protocol::board::Storage;
use inkgate_store::{Job, JobResult};

use crate::board::{Asker, PendingSave};
use crate::{Effect, Hub};

/// Pairs a job with its result. Later jobs have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(u64);

/// Where a piece of the hub's own state is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// Until the browser closes. If a write fails, what was there must go: it may hold a grant
    /// that has since been stopped.
    Session,
    /// For good.
    Memory,
    /// For good, and only read when the session has gone.
    BoardTabs,
}

/// Why a job was started: what to do with its result.
#[derive(Debug)]
pub(crate) enum Purpose {
    /// Nothing waits for it.
    Upkeep,
    /// A Stop may be waiting for it.
    Keep,
    /// A board is looking for the project of this address.
    Find(TabId, String),
    /// A board is waiting for its project, or for the project that it gets a copy of.
    Load { tab: TabId, is_copy: bool },
    /// A board is waiting to hear of its save.
    Save(PendingSave),
    /// The live views of a project are to learn how far its journal has come.
    UpdateViews(ProjectId),
    /// A board asked a question. The text is the answer if the job tells nothing.
    Answer(Asker, String),
    /// A client's request offers them.
    RecentProjects(ClientId),
    /// A board asked to rename a project that none edits.
    Rename(Asker, ProjectId),
    /// A board asked to delete a project.
    Delete(Asker, ProjectId),
}

impl Hub {
    pub(crate) fn start_job(&mut self, job: Job, purpose: Purpose) -> JobId {
        self.start_job_in(Storage::Stored, job, purpose)
    }

    /// Starts a job on a project that is kept in `storage`. A private one never leaves the hub.
    pub(crate) fn start_job_in(&mut self, storage: Storage, job: Job, purpose: Purpose) -> JobId {
        let id = self.register_job(purpose);
        match storage {
            Storage::Stored | Storage::OtherTab => self.effects.push(Effect::Store(id, job)),
            Storage::Private | Storage::Source => {
                self.finished_jobs.push_back((id, self.private_projects.run(job)));
            }
        }
        id
    }

    pub(crate) fn register_job(&mut self, purpose: Purpose) -> JobId {
        let id = self.next_job_id();
        self.jobs.insert(id, purpose);
        id
    }

    pub(crate) fn next_job_id(&mut self) -> JobId {
        JobId(self.next_number())
    }

    pub(crate) fn job_done(&mut self, id: JobId, result: Result<JobResult, String>) {
        let purpose = self.jobs.remove(&id);
        let switches =
            matches!(purpose, Some(Purpose::Find(..) | Purpose::Load { .. } | Purpose::Delete(..)));
        if switches || self.published.is_stopping() {
            self.reconcile_now();
        }
        match purpose {
            Some(Purpose::Find(tab, address)) => self.found(tab, id, address, result),
            Some(Purpose::Load { tab, is_copy }) => self.journal_read(tab, id, is_copy, result),
            Some(Purpose::Save(save)) => self.saved(save, result),
            Some(Purpose::UpdateViews(project)) => self.update_views(&project, &result),
            Some(Purpose::Answer(asker, body)) => self.answer_board(asker, body, result),
            Some(Purpose::Rename(asker, project)) => {
                self.update_views(&project, &result);
                self.answer_board(asker, String::new(), result);
            }
            Some(Purpose::Delete(asker, project)) => self.deleted(asker, &project, result),
            Some(Purpose::RecentProjects(client)) => {
                if let Ok(JobResult::Projects(projects)) = result {
                    self.session.requests.offer(&client, projects);
                    self.reconcile_now();
                }
            }
            Some(Purpose::Upkeep | Purpose::Keep) | None => {}
        }
    }
}
