//! A store in memory, whose jobs can be held up.

use std::collections::{BTreeMap, VecDeque};

use inkgate_access::ProjectId;
use inkgate_hub::{Event, Job, JobId, JobResult, Restored, Slot};

#[derive(Default)]
pub(crate) struct Store {
    pub(crate) held: bool,
    pub(crate) jobs: VecDeque<(JobId, Job)>,
    pub(crate) kept: Restored,
    /// How often the session was written.
    pub(crate) session_writes: usize,
    /// Each project's last sequence number and its lines.
    pub(crate) journals: BTreeMap<ProjectId, (u64, String)>,
    pub(crate) addresses: BTreeMap<String, ProjectId>,
}

impl Store {
    pub(super) fn next_unless_held(&mut self) -> Option<Event> {
        if self.held { None } else { self.run_next() }
    }

    pub(crate) fn run_next(&mut self) -> Option<Event> {
        let (id, job) = self.jobs.pop_front()?;
        Some(Event::Done(id, Ok(self.run(job).unwrap_or(JobResult::Nothing))))
    }

    pub(crate) fn holds(&self, text: &str) -> bool {
        self.journals.values().any(|(_, lines)| lines.contains(text))
    }

    fn run(&mut self, job: Job) -> Option<JobResult> {
        match job {
            Job::Find(address) => {
                return self.addresses.get(&address).cloned().map(JobResult::Found);
            }
            Job::Read(project) => {
                let (sequence, lines) = self.journals.get(&project)?.clone();
                return Some(JobResult::Journal { name: "Stored".to_owned(), sequence, lines });
            }
            Job::LastSequence(project) => {
                return Some(JobResult::Sequence(self.journals.get(&project).map_or(0, |it| it.0)));
            }
            Job::Keep(Slot::Session, json) => {
                self.kept.session = Some(json);
                self.session_writes += 1;
            }
            Job::Keep(Slot::Memory, json) => self.kept.memory = Some(json),
            Job::Bind(address, project) => drop(self.addresses.insert(address, project)),
            Job::Save(save) => {
                if let Some(address) = save.address {
                    self.addresses.entry(address).or_insert(save.project.clone());
                }
                let (sequence, lines) = self.journals.entry(save.project).or_default();
                if *sequence < save.sequence {
                    *sequence = save.sequence;
                    lines.push_str(&save.lines);
                }
            }
            Job::Delete(project) => drop(self.journals.remove(&project)),
            Job::Thumbnail(..) | Job::List | Job::Rename(..) => {}
        }
        None
    }
}
