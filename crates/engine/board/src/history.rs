//! Undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use inkgate_access::ClientId;
use inkgate_document::{Change, Edit, LaterEdit, Project, Timeline};
use inkgate_protocol::activity::Operation;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

const MAX_STEPS: usize = 1_000;
/// The last step is kept whatever it weighs.
const MAX_BYTES: usize = 128 << 20;

/// What an edit is to the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum StepKind {
    /// A step of the person's.
    New,
    /// More of the person's last step.
    Joined,
    /// A step of a client's.
    Client(ClientId, Operation),
    Undo,
    Redo,
    /// No step: it cannot be undone by itself.
    Unlisted,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct UndoStep {
    /// `None` for the person.
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<(ClientId, Operation)>,
    /// Earlier steps that this one took back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reverts: Vec<Operation>,
    /// What takes the project past this step, in the direction of the stack that holds it.
    edit: Arc<Edit>,
    weight: usize,
}

impl UndoStep {
    fn with(self, edit: Arc<Edit>) -> Self {
        Self { weight: edit.weight(), edit, ..self }
    }

    fn concerns_client(&self) -> bool {
        self.author.is_some() || !self.reverts.is_empty()
    }

    fn operation(&self) -> Option<&Operation> {
        self.author.as_ref().map(|(_, operation)| operation)
    }
}

/// The steps behind the present, and those ahead of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    past: VecDeque<UndoStep>,
    future: Vec<UndoStep>,
    /// Clients' edits that were taken back, oldest first. This outlasts their steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undone: Vec<Operation>,
}

impl History {
    /// Takes in an edit that `inverse` would take back.
    pub(crate) fn record(
        &mut self,
        kind: StepKind,
        inverse: Arc<Edit>,
        reverts: Option<Operation>,
    ) {
        // The older edits that the person is about to take back as well must not be dropped.
        let may_trim = match kind {
            StepKind::New | StepKind::Joined => reverts.is_none(),
            StepKind::Client(..) => true,
            StepKind::Undo | StepKind::Redo | StepKind::Unlisted => false,
        };
        let concerns_client = match kind {
            StepKind::Undo => self.past.back().is_some_and(UndoStep::concerns_client),
            StepKind::Redo => self.future.last().is_some_and(UndoStep::concerns_client),
            _ => reverts.is_some(),
        };
        let before = concerns_client.then(|| self.in_effect().cloned().collect());
        self.add(kind, inverse, reverts);
        before.into_iter().for_each(|before| self.note_undone(before));
        if may_trim {
            self.trim();
        }
    }

    fn add(&mut self, kind: StepKind, mut inverse: Arc<Edit>, reverts: Option<Operation>) {
        let mut step = match kind {
            StepKind::New => UndoStep::default(),
            StepKind::Joined => self.past.pop_back().unwrap_or_default(),
            StepKind::Client(client, operation) => {
                // A name that came with a diagram stays, since its client may have no right to undo one.
                if matches!(inverse.changes(), [Change::Name(_), _, ..]) {
                    inverse = without_renames(&inverse).into();
                }
                UndoStep { author: Some((client, operation)), ..UndoStep::default() }
            }
            StepKind::Undo => {
                return self.future.push(self.past.pop_back().unwrap_or_default().with(inverse));
            }
            StepKind::Redo => {
                return self.past.push_back(self.future.pop().unwrap_or_default().with(inverse));
            }
            StepKind::Unlisted => {
                if inverse.changes().iter().any(is_rename) {
                    self.forget_renames();
                }
                return;
            }
        };
        step.reverts.extend(reverts);
        let edit = if step.edit.is_empty() { inverse } else { join(&inverse, &step.edit).into() };
        self.future.clear();
        self.past.push_back(step.with(edit));
    }

    /// The clients' edits that no later step takes back, their own undos among them.
    fn in_effect(&self) -> impl Iterator<Item = &Operation> {
        self.unreverted().filter_map(|(step, stands)| step.operation().filter(|_| stands))
    }

    /// `before` were in effect until the last step.
    fn note_undone(&mut self, before: Vec<Operation>) {
        let mut undone = std::mem::take(&mut self.undone);
        let now: FxHashSet<_> = self.in_effect().collect();
        undone.extend(before);
        undone.retain(|operation| !now.contains(operation));
        undone.drain(..undone.len().saturating_sub(MAX_STEPS));
        self.undone = undone;
    }

    pub(crate) fn undone(&self) -> &[Operation] {
        &self.undone
    }

    /// Roughly the bytes that its steps take.
    pub(crate) fn weight(&self) -> usize {
        self.past.iter().chain(&self.future).map(|step| step.weight).sum()
    }

    fn trim(&mut self) {
        let mut weight: usize = self.past.iter().map(|step| step.weight).sum();
        while self.past.len() > MAX_STEPS || (self.past.len() > 1 && weight > MAX_BYTES) {
            weight -= self.past.pop_front().map_or(0, |step| step.weight);
        }
    }

    /// Undoing a client's rename must not take back the name that the person gave later.
    fn forget_renames(&mut self) {
        let stays = |step: &mut UndoStep| {
            if step.edit.changes().iter().any(is_rename) {
                step.edit = without_renames(&step.edit).into();
            }
            !step.edit.is_empty()
        };
        self.past.retain_mut(stays);
        self.future.retain_mut(stays);
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { undone: std::mem::take(&mut self.undone), ..Self::default() };
    }

    /// What undo and redo could apply.
    pub(crate) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.past.iter().chain(&self.future).map(|step| &*step.edit)
    }

    pub(crate) fn next_undo(&self) -> Option<&Edit> {
        self.past.back().map(|step| &*step.edit)
    }

    pub(crate) fn next_redo(&self) -> Option<&Edit> {
        self.future.last().map(|step| &*step.edit)
    }

    /// Every step, last first, and whether it still has an effect: a step and its revert cancel out.
    fn steps(&self) -> impl Iterator<Item = (&UndoStep, bool)> {
        self.unreverted().map(|(step, stands)| (step, stands && step.reverts.is_empty()))
    }

    /// Every step, last first, and whether no later one takes it back.
    fn unreverted(&self) -> impl Iterator<Item = (&UndoStep, bool)> {
        let mut reverted = FxHashSet::default();
        self.past.iter().rev().map(move |step| {
            let stands = step.operation().is_none_or(|operation| !reverted.contains(operation));
            reverted.extend(step.reverts.iter().filter(|_| stands));
            (step, stands)
        })
    }

    /// The clients' edits that still have an effect, last first.
    pub(crate) fn operations(&self) -> impl Iterator<Item = (&ClientId, &Operation)> {
        let authors =
            self.steps().filter_map(|(step, stands)| step.author.as_ref().filter(|_| stands));
        authors.map(|(client, operation)| (client, operation))
    }

    /// One of those edits, and all that has happened to `project` since.
    pub(crate) fn timeline<'a>(
        &'a self,
        wanted: &Operation,
        project: &'a Project,
    ) -> Option<Timeline<'a>> {
        let mut later = Vec::new();
        for (step, stands) in self.steps() {
            if stands && step.operation() == Some(wanted) {
                later.reverse();
                return Some(Timeline::new(project, &step.edit, later));
            }
            later.push(LaterEdit { inverse: &step.edit, stands });
        }
        None
    }
}

/// What takes back a run: `last`, then `earlier`. An object's states in between are left out, or
/// each letter that is typed would keep a copy of the whole text.
pub(crate) fn join(last: &Edit, earlier: &Edit) -> Edit {
    let put = last.changes().iter().filter_map(Change::placed);
    let mut first_puts: FxHashMap<_, _> = put.map(|it| (&it.object.id, &it.page)).collect();
    let ends = earlier.changes().iter().enumerate();
    let ends: FxHashMap<_, _> = ends.filter_map(|(at, it)| Some((it.object()?, at))).collect();
    let kept = earlier.changes().iter().enumerate().filter(|(at, change)| {
        let Some(id) = change.object() else { return true };
        let page = first_puts.remove(id);
        !(ends[id] > *at && change.placed().is_some_and(|between| Some(&between.page) == page))
    });
    last.changes().iter().chain(kept.map(|(_, change)| change)).cloned().collect()
}

fn without_renames(edit: &Edit) -> Edit {
    edit.rewritten(|change| (!is_rename(change)).then(|| change.clone()))
}

fn is_rename(change: &Change) -> bool {
    matches!(change, Change::Name(_))
}
