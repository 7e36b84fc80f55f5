//! What the hub keeps, and the jobs that read and write it.

use std::collections::{BTreeMap, VecDeque};

use inkgate_access::{ClientId, ProjectId, TabId};
use inkgate_protocol::board::Storage;
use inkgate_store::{Change, Job, JobResult, MemoryDatabase};

use crate::Effect;
use crate::board::{Asker, PendingSave};
use crate::outbox::Outbox;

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
    /// Until the browser closes, and gone if a write fails, as the session.
    Notes,
    /// For good, and only read when the notes have gone.
    Replies,
    /// For good.
    Copies,
}

/// Why a job was started: what to do with its result.
#[derive(Debug)]
pub(crate) enum Purpose {
    /// Nothing waits for it.
    Upkeep,
    /// A Stop may be waiting for it.
    Keep(Slot),
    /// A board is looking for the project of this address.
    Find(TabId, String),
    /// A board is waiting for its project, or for the project that it gets a copy of.
    Load { tab: TabId, is_copy: bool },
    /// A board is waiting to hear of its save.
    Save(Box<PendingSave>),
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
    /// The host's copies need it.
    Copies,
}

/// The jobs under way, and the projects that never leave the hub.
#[derive(Default)]
pub(crate) struct Store {
    last_id: u64,
    jobs: BTreeMap<JobId, Purpose>,
    /// The projects of private windows, each for as long as a board shows it.
    private_projects: MemoryDatabase,
    /// Jobs on those, whose results wait until the event in hand is dealt with.
    finished: VecDeque<(JobId, Result<JobResult, String>)>,
    /// What jobs on the database have changed, until the copies have heard of it.
    changes: Vec<Change>,
}

impl Store {
    /// Starts a job on a project that is kept in `storage`.
    pub(crate) fn start(
        &mut self,
        storage: Storage,
        job: Job,
        purpose: Purpose,
        outbox: &mut Outbox,
    ) -> JobId {
        let id = self.register(purpose);
        match storage {
            Storage::Stored | Storage::OtherTab => {
                self.changes.extend(job.change());
                outbox.push(Effect::Store(id, job));
            }
            Storage::Private | Storage::Source => {
                self.finished.push_back((id, self.private_projects.run(job)));
            }
        }
        id
    }

    /// Starts a job for the copies, which never see a private window's projects.
    pub(crate) fn start_for_copies(&mut self, job: Job, outbox: &mut Outbox) -> JobId {
        self.start(Storage::Stored, job, Purpose::Copies, outbox)
    }

    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Starts to write a piece of the hub's own state.
    pub(crate) fn keep(&mut self, slot: Slot, json: String, outbox: &mut Outbox) {
        outbox.push(Effect::Keep(self.register(Purpose::Keep(slot)), slot, json));
    }

    fn register(&mut self, purpose: Purpose) -> JobId {
        self.last_id += 1;
        self.jobs.insert(self.last_job(), purpose);
        self.last_job()
    }

    pub(crate) fn last_job(&self) -> JobId {
        JobId(self.last_id)
    }

    /// Whether an edit or the hub's state is still being written by this job or an earlier one.
    pub(crate) fn is_writing_up_to(&self, last: JobId) -> bool {
        self.jobs.range(..=last).any(|(_, it)| matches!(it, Purpose::Keep(_) | Purpose::Save(_)))
    }

    pub(crate) fn writes(&self, id: JobId, slot: Slot) -> bool {
        matches!(self.jobs.get(&id), Some(Purpose::Keep(written)) if *written == slot)
    }

    /// Whether a job writes a slot, and no later one does.
    pub(crate) fn is_last_write(&self, id: JobId, slot: Slot) -> bool {
        self.jobs.keys().rfind(|job| self.writes(**job, slot)) == Some(&id)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.jobs.is_empty()
    }

    pub(crate) fn take_finished(&mut self) -> Option<(JobId, Result<JobResult, String>)> {
        self.finished.pop_front()
    }

    /// Ends a job, and tells what it was for.
    pub(crate) fn finish(&mut self, id: JobId) -> Option<Purpose> {
        self.jobs.remove(&id)
    }
}
