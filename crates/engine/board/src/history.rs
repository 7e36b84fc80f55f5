//! Undo and redo.

use std::collections::VecDeque;

use inkgate_access::ClientId;
use inkgate_document::Edit;
use inkgate_protocol::activity::Operation;
use rustc_hash::FxHashSet;

const MAX_STEPS: usize = 1_000;
/// The last step is kept whatever it weighs.
const MAX_BYTES: usize = 128 << 20;

/// Who made an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    /// The person. Edits of one run are one step.
    Person(Option<Run>),
    Client(ClientId, Operation),
}

/// Edits that follow each other and belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    Editor(u64),
    Revert(u64),
}

#[derive(Debug)]
struct UndoStep {
    author: Author,
    /// Earlier steps that this one took back.
    reverts: Vec<Operation>,
    /// What takes the project past this step, in the direction of the stack that holds it.
    edit: Edit,
    weight: usize,
}

impl UndoStep {
    fn with(self, edit: Edit) -> Self {
        Self { weight: edit.weight(), edit, ..self }
    }

    fn operation(&self) -> Option<&Operation> {
        match &self.author {
            Author::Client(_, operation) => Some(operation),
            Author::Person(_) => None,
        }
    }
}

/// The steps behind the present, and those ahead of it.
#[derive(Debug, Default)]
pub(crate) struct History {
    past: VecDeque<UndoStep>,
    future: Vec<UndoStep>,
}

impl History {
    pub(crate) fn push(&mut self, author: Author, mut edit: Edit, reverts: Option<Operation>) {
        let mut reverts = Vec::from_iter(reverts);
        let in_a_run = matches!(author, Author::Person(Some(_))) && self.future.is_empty();
        if let Some(last) = self.past.pop_back_if(|last| in_a_run && last.author == author) {
            edit = edit.then(last.edit);
            reverts.extend(last.reverts);
        }
        self.future.clear();
        self.past.push_back(UndoStep { author, reverts, weight: edit.weight(), edit });
        let mut weight: usize = self.past.iter().map(|step| step.weight).sum();
        while self.past.len() > MAX_STEPS || (self.past.len() > 1 && weight > MAX_BYTES) {
            weight -= self.past.pop_front().map_or(0, |step| step.weight);
        }
    }

    pub(crate) fn next_undo(&self) -> Option<&Edit> {
        self.past.back().map(|step| &step.edit)
    }

    pub(crate) fn next_redo(&self) -> Option<&Edit> {
        self.future.last().map(|step| &step.edit)
    }

    /// [`History::next_undo`] was applied, and `inverse` would redo it.
    pub(crate) fn undone(&mut self, inverse: Edit) {
        self.future.extend(self.past.pop_back().map(|step| step.with(inverse)));
    }

    /// [`History::next_redo`] was applied, and `inverse` would undo it.
    pub(crate) fn redone(&mut self, inverse: Edit) {
        self.past.extend(self.future.pop().map(|step| step.with(inverse)));
    }

    /// The steps that still have an effect, last first: a step and its revert cancel out.
    fn standing(&self) -> impl Iterator<Item = &UndoStep> {
        let mut reverted = FxHashSet::default();
        self.past.iter().rev().filter(move |step| {
            let stands = step.operation().is_none_or(|operation| !reverted.contains(operation));
            reverted.extend(step.reverts.iter().filter(|_| stands));
            stands && step.reverts.is_empty()
        })
    }

    /// The clients' edits that still have an effect, last first.
    pub(crate) fn operations(&self) -> impl Iterator<Item = (&ClientId, &Operation)> {
        self.standing().filter_map(|step| match &step.author {
            Author::Client(client, operation) => Some((client, operation)),
            Author::Person(_) => None,
        })
    }

    /// What takes back `wanted`, and what would take back each edit that stands on top of it.
    pub(crate) fn find(&self, wanted: &Operation) -> Option<(&Edit, Vec<&Edit>)> {
        let mut later = Vec::new();
        for step in self.standing() {
            if step.operation() == Some(wanted) {
                return Some((&step.edit, later));
            }
            later.push(&step.edit);
        }
        None
    }
}
