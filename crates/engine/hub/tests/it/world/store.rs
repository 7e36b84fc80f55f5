//! The real store's rules in memory, with jobs that can be held up.

use std::collections::VecDeque;

use inkgate_hub::{Event, JobId, Slot, StoredState};
use inkgate_store::{Job, JobResult, MemoryDatabase};

pub(crate) enum Work {
    Projects(Job),
    Keep(Slot, String),
}

#[derive(Default)]
pub(crate) struct Store {
    pub(crate) held: bool,
    pub(crate) refuses_memory: bool,
    pub(crate) jobs: VecDeque<(JobId, Work)>,
    pub(crate) kept: StoredState,
    /// How often the session was written.
    pub(crate) session_writes: usize,
    pub(crate) database: MemoryDatabase,
}

impl Store {
    pub(super) fn next_unless_held(&mut self) -> Option<Event> {
        if self.held { None } else { self.run_next() }
    }

    pub(crate) fn run_next(&mut self) -> Option<Event> {
        let (id, work) = self.jobs.pop_front()?;
        match work {
            Work::Projects(job) => return Some(Event::Done(id, self.database.run(job))),
            Work::Keep(Slot::Session, json) => {
                self.kept.session = Some(json);
                self.session_writes += 1;
            }
            Work::Keep(Slot::Memory, _) if self.refuses_memory => {
                return Some(Event::Done(id, Err("The disk is full.".to_owned())));
            }
            Work::Keep(Slot::Memory, json) => self.kept.memory = Some(json),
            Work::Keep(Slot::BoardTabs, json) => self.kept.board_tabs = Some(json),
            Work::Keep(Slot::Notes, json) => self.kept.notes = Some(json),
            Work::Keep(Slot::Replies, json) => self.kept.replies = Some(json),
            Work::Keep(Slot::Copies, json) => self.kept.copies = Some(json),
        }
        Some(Event::Done(id, Ok(JobResult::Nothing)))
    }

    pub(crate) fn holds(&self, text: &str) -> bool {
        self.database.saves.values().flat_map(|saves| saves.values()).any(|it| it.contains(text))
    }
}
