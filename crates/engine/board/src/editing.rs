//! The person's edits, and undo and redo.

use inkgate_document::{Applied, Change, Edit};
use inkgate_protocol::activity::Operation;

use crate::history::StepKind;
use crate::journal::{Entry, Provenance};
use crate::{Board, Refusal};

/// Edits that follow each other and make one undo step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    Editor(u64),
    Revert(u64),
}

impl Board {
    /// Makes the person's edit of [what they see](Board::view), as one undo step. An empty one leaves no trace.
    pub fn commit(&mut self, edit: Edit) -> Result<(), Refusal> {
        self.commit_drawn(None, edit)
    }

    /// As [`Board::commit`], but edits that follow each other with the same `run` are one undo
    /// step: the letters of a word, or the stops of a slider.
    pub fn commit_run(&mut self, run: u64, edit: Edit) -> Result<(), Refusal> {
        self.commit_drawn(Some(Run::Editor(run)), edit)
    }

    fn commit_drawn(&mut self, run: Option<Run>, edit: Edit) -> Result<(), Refusal> {
        let edit = self.with_connectors_stamped(self.to_stored(edit));
        if !edit.is_empty() {
            let applied = self.commit_step(run, edit, None)?;
            self.note_placement(&applied);
            self.name_after_page();
        }
        Ok(())
    }

    pub(crate) fn commit_step(
        &mut self,
        run: Option<Run>,
        edit: Edit,
        reverts: Option<Operation>,
    ) -> Result<Applied, Refusal> {
        let joins = run.is_some() && run == self.open_run;
        let step = if joins { StepKind::Joined } else { StepKind::New };
        let applied = self.make(edit, Provenance { by: None, step, reverts })?;
        self.open_run = run;
        Ok(applied)
    }

    /// Makes an edit that is stored, and is no undo step.
    pub(crate) fn commit_unlisted(&mut self, edit: Edit) -> Result<(), Refusal> {
        if !edit.is_empty() {
            self.make(edit, Provenance::person(StepKind::Unlisted))?;
        }
        Ok(())
    }

    /// Renames the project. Undo leaves the name alone, since nothing on the board would show it.
    pub fn rename(&mut self, name: &str) -> Result<(), Refusal> {
        self.drawn_on.provisional_name = None;
        let mut draft = self.stored_draft();
        draft.rename(name);
        let edit = draft.finish();
        self.commit_unlisted(edit)
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.is_read_only() && self.metadata.history.next_undo().is_some()
    }

    /// Whether there is an edit to redo.
    pub fn can_redo(&self) -> bool {
        !self.is_read_only() && self.metadata.history.next_redo().is_some()
    }

    /// Takes back the last edit, whoever made it, and goes to its page. Returns what it did.
    pub fn undo(&mut self) -> Result<Option<Applied>, Refusal> {
        let edit = self.metadata.history.next_undo().cloned();
        edit.map(|edit| self.travel(edit, StepKind::Undo)).transpose()
    }

    /// Makes the edit that was undone last again, and goes to its page. Returns what it did.
    pub fn redo(&mut self) -> Result<Option<Applied>, Refusal> {
        let edit = self.metadata.history.next_redo().cloned();
        edit.map(|edit| self.travel(edit, StepKind::Redo)).transpose()
    }

    /// Forgets every undo step, and with them all that was deleted.
    pub fn clear_history(&mut self) {
        if self.can_undo() || self.can_redo() {
            self.open_run = None;
            self.enter(Entry::HistoryCleared);
        }
    }

    fn travel(&mut self, edit: Edit, step: StepKind) -> Result<Applied, Refusal> {
        let pages = edit.changes().iter().filter_map(|change| match change {
            Change::Put(placed) => Some(placed.page.clone()),
            Change::Remove(id) => self.project.get(id).map(|placed| placed.page.clone()),
            Change::Cells(page, _) | Change::PutPage(page, ..) => Some(page.clone()),
            _ => None,
        });
        // Not the first: that may be a connector's, which no client must learn of from the page.
        let page = pages.min_by_key(|page| (page != self.focus.page(), page.clone()));
        let edit = self.with_connectors_renewed(self.keeping_replies(edit));
        let applied = self.make(edit, Provenance::person(step))?;
        if let Some(page) = page {
            self.go_to_page(&page);
        }
        Ok(applied)
    }

    fn make(&mut self, edit: Edit, provenance: Provenance) -> Result<Applied, Refusal> {
        let applied = self.apply(edit)?;
        self.write(&Entry::edit(&applied.edit, &provenance));
        self.record(&applied, provenance);
        Ok(applied)
    }

    /// Takes in an edit that is here to stay.
    pub(crate) fn record(&mut self, applied: &Applied, provenance: Provenance) {
        if provenance.step != StepKind::Unlisted {
            self.open_run = None;
        }
        self.metadata.record(applied, provenance);
        self.refocus(applied);
    }
}
