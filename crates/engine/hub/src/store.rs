//! What the hub keeps, and the jobs that read and write it.

use inkgate_access::{ProjectId, TabId, Time};
use inkgate_protocol::CallId;
use inkgate_protocol::board::ProjectSummary;

use crate::{Effect, Hub, PortId};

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
}

/// One atomic use of the store.
#[derive(Debug)]
pub enum Job {
    /// Keeps JSON for the next [`Restored`](crate::Restored).
    Keep(Slot, String),
    /// Gives [`JobResult::Found`]: the project that belongs to an address.
    Find(String),
    /// Makes a project the one that belongs to an address.
    Bind(String, ProjectId),
    /// Gives [`JobResult::Journal`], or nothing if the project was never saved.
    Read(ProjectId),
    /// Stores lines, unless the project has a later save. They take the place of a save of the
    /// same number, which their board never heard was stored. Gives [`JobResult::Missing`] if
    /// they extend a journal that the store no longer has.
    Save(Save),
    /// Gives [`JobResult::Sequence`].
    LastSequence(ProjectId),
    /// Keeps a saved project's picture.
    Thumbnail(ProjectId, String),
    /// Gives [`JobResult::Projects`], in any order.
    List,
    /// Gives a saved project another name.
    Rename(ProjectId, String),
    /// Removes every trace of a project.
    Delete(ProjectId),
}

/// Journal lines on their way to the store.
#[derive(Debug)]
pub struct Save {
    /// Whose.
    pub project: ProjectId,
    /// The save's number.
    pub sequence: u64,
    /// Whether the lines replace the journal or extend it.
    pub replace: bool,
    /// The lines.
    pub lines: String,
    /// The project's name.
    pub name: String,
    /// A project's first save binds it to this address, if no other project is bound there.
    pub address: Option<String>,
    /// When it was made.
    pub at: Time,
}

/// What a job gives.
#[derive(Debug)]
pub enum JobResult {
    /// It has nothing to tell.
    Nothing,
    /// The project of an address.
    Found(ProjectId),
    /// A saved project.
    Journal {
        /// Its name.
        name: String,
        /// The number of its last save.
        sequence: u64,
        /// All its lines.
        lines: String,
    },
    /// The number of a project's last save, or 0.
    Sequence(u64),
    /// The saves before this one are gone, so it was not stored.
    Missing,
    /// The saved projects.
    Projects(Vec<ProjectSummary>),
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
    /// A board is waiting for its project.
    Load(TabId),
    /// A board is waiting to hear of its save.
    Save { port: PortId, sequence: u64, call: Option<CallId> },
    /// A board asked a question. This is the answer if the job tells nothing.
    Answer { port: PortId, id: CallId, body: String },
}

impl Hub {
    pub(crate) fn start_job(&mut self, job: Job, purpose: Purpose) -> JobId {
        let id = self.next_job_id();
        self.jobs.insert(id, purpose);
        self.effects.push(Effect::Store(id, job));
        id
    }

    pub(crate) fn next_job_id(&mut self) -> JobId {
        JobId(self.next_number())
    }

    pub(crate) fn job_done(&mut self, id: JobId, result: Result<JobResult, String>) {
        let purpose = self.jobs.remove(&id);
        let loads = matches!(purpose, Some(Purpose::Find(..) | Purpose::Load(_)));
        if loads || self.published.is_stopping() {
            self.reconcile_now();
        }
        match purpose {
            Some(Purpose::Find(tab, address)) => self.found(tab, id, address, result),
            Some(Purpose::Load(tab)) => self.journal_read(tab, id, result),
            Some(Purpose::Save { port, sequence, call }) => {
                self.saved(port, sequence, call, result);
            }
            Some(Purpose::Answer { port, id, body }) => self.answer_board(port, id, body, result),
            Some(Purpose::Upkeep | Purpose::Keep) | None => {}
        }
    }
}
