//! How a board is stored: a header, a snapshot, then one line for each thing that happened since.

mod entry;
mod format_1;
mod losses;
mod replay;
mod salvage;

use std::borrow::Cow;

use inkgate_document::{Change, Edit, Project};
use inkgate_protocol::board::JOURNAL_FORMAT;

pub(crate) use entry::{Entry, Provenance, Signature};
pub use losses::Losses;
pub use replay::{JournalError, Replayed, replay};

use crate::Board;
use crate::history::StepKind;
use crate::metadata::Metadata;

/// The first line, up to the number of the format.
const HEADER: &str = "inkgate journal ";

/// A line that is still to be stored.
#[derive(Debug)]
pub struct Line {
    /// With its newline.
    pub text: String,
    /// What it records.
    pub kind: LineKind,
}

/// What a [`Line`] records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A change to the project.
    Edit,
    /// A change to a grant, to what a client has read, to the proposals, or to what the file holds.
    Access,
    /// That the history was cleared. Only a snapshot takes it out of the lines before.
    HistoryCleared,
}

/// A journal that holds `project`, with no history and no client.
pub fn journal_of(project: &Project) -> String {
    let mut journal = Entry::project(project).to_line();
    // In place: a journal can be the largest thing in the board's memory.
    journal.insert_str(0, &format!("{HEADER}{JOURNAL_FORMAT}\n"));
    journal
}

/// The line that renames a project which no board has open.
pub fn rename_line(name: &str) -> String {
    let edit = Edit::from_iter([Change::Name(name.to_owned())]);
    Entry::edit(&edit, &Provenance::person(StepKind::Unlisted)).to_line()
}

impl Board {
    /// A journal that holds all of this board, and so takes the place of every line before it.
    pub fn snapshot(&self) -> String {
        journal_of(&self.project) + &Entry::Metadata(Cow::Borrowed(&self.metadata)).to_line()
    }

    /// Lets go of what neither the project nor its history needs, before a snapshot.
    pub fn drop_unused(&mut self) {
        self.metadata.drop_unused_serials(&self.project);
        let Metadata { history, reviews, .. } = &self.metadata;
        self.project.drop_unused_assets(history.edits().chain(reviews.edits()));
    }

    /// Roughly the bytes of memory that a snapshot would be made from.
    pub fn weight(&self) -> u64 {
        self.project.weight() + self.metadata.history.weight() as u64
    }

    /// The line that holds the place of a large edit until all of that is stored.
    pub fn placeholder_line(&self) -> String {
        let (next_serial, next_page) = (self.project.next_serial(), self.project.next_page());
        Entry::Unfinished { next_serial, next_page }.to_line()
    }

    /// The lines to add to the journal since the last call.
    pub fn take_unsaved(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.unsaved)
    }

    /// Whether an edit is among them.
    pub fn has_unsaved_edit(&self) -> bool {
        self.unsaved.iter().any(|line| line.kind == LineKind::Edit)
    }

    /// Journals and carries out an entry that is no edit.
    pub(crate) fn enter(&mut self, entry: Entry<'_>) {
        self.write(&entry);
        self.metadata.enter(entry);
    }

    pub(crate) fn write(&mut self, entry: &Entry<'_>) {
        let kind = match entry {
            Entry::Edit { .. } => LineKind::Edit,
            Entry::HistoryCleared => LineKind::HistoryCleared,
            _ => LineKind::Access,
        };
        self.unsaved.push(Line { text: entry.to_line(), kind });
    }
}
