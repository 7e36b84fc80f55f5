//! A board that is saved to a file, and what it knows that file to hold.

use inkgate_document::{Applied, Conflicts, Edit, Project, Versions};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::history::join;
use crate::journal::Entry;
use crate::{Board, Refusal};

/// While a file cannot be written, each edit sends a write that takes the place of the one before.
const MAX_SENT: usize = 8;

/// How a project differs from its file. The journal keeps it, so edits that never reached the file
/// can be told from the file's own changes, however much later the two meet again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileState {
    /// What takes the project back to the file's last known content.
    #[serde(default, skip_serializing_if = "Edit::is_empty")]
    to_known: Edit,
    /// The writes that may have been made since, oldest first, and what takes the project back to each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sent: Vec<(SmolStr, Edit)>,
}

/// A change to the [`FileState`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum FileEvent {
    /// The file holds the project, with this edit.
    Read(Edit),
    /// The project as it is now was sent as the write with this id.
    Sent(SmolStr),
    /// The last write was made.
    Written,
    /// This write was made, and later ones may follow.
    EarlierWritten(SmolStr),
}

impl FileState {
    pub(crate) fn record(&mut self, applied: &Applied) {
        let sent = self.sent.iter_mut().map(|(_, edit)| edit);
        for edit in sent.chain([&mut self.to_known]) {
            *edit = join(&applied.inverse, edit);
        }
    }

    pub(crate) fn enter(&mut self, event: FileEvent) {
        match event {
            FileEvent::Read(to_known) => *self = Self { to_known, sent: Vec::new() },
            FileEvent::Sent(write) => {
                self.sent.drain(..self.sent.len().saturating_sub(MAX_SENT - 1));
                self.sent.push((write, Edit::default()));
            }
            FileEvent::Written => self.settle(self.sent.len()),
            FileEvent::EarlierWritten(write) => {
                self.settle(self.place_of(&write).map_or(0, |place| place + 1));
            }
        }
    }

    /// The file holds the last of the first `count` writes.
    fn settle(&mut self, count: usize) {
        if let Some((_, to_sent)) = self.sent.drain(..count).next_back() {
            self.to_known = to_sent;
        }
    }

    fn place_of(&self, write: &SmolStr) -> Option<usize> {
        self.sent.iter().position(|(id, _)| id == write)
    }

    fn to_sent(&self, write: Option<&SmolStr>) -> Option<&Edit> {
        Some(&self.sent[self.place_of(write?)?].1)
    }
}

impl Board {
    /// Whether it has edits that its file is not known to have.
    pub fn is_ahead_of_file(&self) -> bool {
        self.metadata.file.as_ref().map_or(self.can_undo(), |file| !file.to_known.is_empty())
    }

    /// Whether it has edits that have not even been sent to its file.
    pub fn has_unsent_edit(&self) -> bool {
        let sent = self.metadata.file.as_ref().and_then(|file| file.sent.last());
        sent.map_or(self.is_ahead_of_file(), |(_, to_sent)| !to_sent.is_empty())
    }

    /// Whether a write has been sent, and is not known to have been made.
    pub fn awaits_write(&self) -> bool {
        self.metadata.file.as_ref().is_some_and(|file| !file.sent.is_empty())
    }

    /// The project as it is now is on its way to the file.
    pub fn write_sent(&mut self, write: SmolStr) {
        self.enter(Entry::File(FileEvent::Sent(write)));
    }

    /// That write has been made.
    pub fn write_made(&mut self, write: &SmolStr) {
        let Some(file) = &self.metadata.file else { return };
        let event = match file.place_of(write) {
            None => return,
            Some(place) if place + 1 == file.sent.len() => FileEvent::Written,
            Some(_) => FileEvent::EarlierWritten(write.clone()),
        };
        self.enter(Entry::File(event));
    }

    /// Takes in what has changed in the file, as one undo step, and keeps the board's own changes.
    pub fn merge_file(
        &mut self,
        content: &Project,
        last_write: Option<&SmolStr>,
    ) -> Result<Conflicts, Refusal> {
        let base = self.last_in_file(last_write);
        let versions = Versions { base: &base, ours: &self.project, theirs: content };
        let (merged, conflicts) = versions.merge(self.fonts(), &|| self.new_id());
        let edit = self.project.changes_to(&merged);
        if self.metadata.file.is_none() && !self.can_undo() && !self.can_redo() {
            // Opening a file is nothing to undo.
            self.commit_unlisted(edit)?;
        } else if !edit.is_empty() {
            self.commit_step(None, edit, None)?;
        }
        let to_known = self.project.changes_to(content);
        if !to_known.is_empty() || self.metadata.file != Some(FileState::default()) {
            self.enter(Entry::File(FileEvent::Read(to_known)));
        }
        Ok(conflicts)
    }

    /// The last state of the project that its file is known to have had.
    fn last_in_file(&self, last_write: Option<&SmolStr>) -> Project {
        let Some(file) = &self.metadata.file else { return Project::freeform(self.project.name()) };
        let mut project = self.project.clone();
        project.take_back(file.to_sent(last_write).unwrap_or(&file.to_known));
        project
    }
}
