//! The jobs under way.
//!
//! A run outlives its call only while it waits for the person, so that a client that has stopped
//! waiting finds the answer when it repeats the call. Nothing runs with no caller waiting.

use std::collections::BTreeMap;

use inkgate_access::{ClientId, Grant, GrantId, TabId, Time};
use inkgate_automation::{Job, Question, StepView};
use inkgate_protocol::CallId;

use super::receipts::Request;
use crate::consent::Answer;
use crate::{JobId, PortId};

pub(crate) struct Run {
    pub(super) job: Box<dyn Job>,
    pub(crate) client: ClientId,
    pub(crate) tab: TabId,
    /// The grant that let it in. Any change to that ends it.
    pub(super) grant: (GrantId, u32),
    /// Set for a call that can change the page.
    pub(super) request: Option<Request>,
    /// The board that has asked for it, with its id for the answer. The call is then at that board.
    pub(super) board: Option<(PortId, CallId)>,
    pub(super) stage: Stage,
    /// When its stage has taken too long.
    pub(crate) deadline: Option<Time>,
}

/// What a run waits for.
pub(super) enum Stage {
    /// Its turn.
    Queued,
    /// Its receipt to be stored, by the writes up to this one once they have begun.
    Storing(Question, Option<JobId>),
    /// The page's script to connect.
    Unsent(Question),
    /// The browser's work on a picture.
    Picturing,
    /// The answer, which is due by then unless the page shows a dialog.
    Asked(PortId, Time),
    /// The person's answer about the document of this epoch, and then a caller to take it.
    Approving { steps: Vec<StepView>, epoch: u64, answer: Answer },
}

impl Run {
    pub(super) fn new(job: Box<dyn Job>, grant: &Grant) -> Self {
        Self {
            job,
            client: grant.client.clone(),
            tab: grant.scope.tab,
            grant: (grant.id.clone(), grant.version),
            request: None,
            board: None,
            stage: Stage::Queued,
            deadline: None,
        }
    }

    pub(super) fn awaits_answer_on(&self, port: PortId) -> bool {
        matches!(self.stage, Stage::Asked(at, _) if at == port)
    }

    /// Whether it is between two of its steps, where no other call's may come.
    fn holds_the_page(&self) -> bool {
        self.request.is_some() && !matches!(self.stage, Stage::Queued | Stage::Approving { .. })
    }
}

/// Oldest first, each under the id of the call that began it.
#[derive(Default)]
pub(crate) struct Runs(BTreeMap<CallId, Run>);

impl Runs {
    pub(super) fn iter(&self) -> impl Iterator<Item = (CallId, &Run)> {
        self.0.iter().map(|(id, run)| (*id, run))
    }

    pub(crate) fn get(&self, id: CallId) -> Option<&Run> {
        self.0.get(&id)
    }

    pub(super) fn get_mut(&mut self, id: CallId) -> Option<&mut Run> {
        self.0.get_mut(&id)
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.0.values_mut()
    }

    pub(super) fn insert(&mut self, id: CallId, run: Run) {
        self.0.insert(id, run);
    }

    pub(super) fn remove(&mut self, id: CallId) -> Option<Run> {
        self.0.remove(&id)
    }

    pub(super) fn has_turn(&self, run: &Run) -> bool {
        run.request.is_none()
            || !self.0.values().any(|other| other.tab == run.tab && other.holds_the_page())
    }

    pub(crate) fn is_storing(&self) -> bool {
        self.0.values().any(|run| matches!(run.stage, Stage::Storing(..)))
    }

    /// The writes up to `last` hold every receipt so far.
    pub(crate) fn note_writes(&mut self, last: JobId) {
        for run in self.0.values_mut() {
            if let Stage::Storing(_, write) = &mut run.stage {
                write.get_or_insert(last);
            }
        }
    }

    pub(crate) fn next_deadline(&self) -> Option<Time> {
        self.0.values().filter_map(|run| run.deadline).min()
    }
}
