//! A board that is saved to a file, and what it knows that file to hold.

use inkgate_document::{Applied, Conflicts, Edit, Project, Versions};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::history::join;
use crate::journal::Entry;
use crate::{Board, Refusal};

/// How a project differs from its file. The journal keeps it, so edits that never reached the file
/// can be told from the file's own changes, however much later the two meet again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileState {
    /// What takes the project back to the file's last known content.
    #[serde(default, skip_serializing_if = "Edit::is_empty")]
    to_known: Edit,
    /// A write that may have been made since, and what takes the project back to that.
    #[serde(skip_serializing_if = "Option::is_none")]
    sent: Option<(SmolStr, Edit)>,
}

/// A change to the [`FileState`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum FileEvent {
    /// The file holds the project, with this edit.
    Read(Edit),
    /// The project as it is now was sent as the write with this id.
    Sent(SmolStr),
    /// That write was made.
    Written,
}

impl FileState {
    pub(crate) fn record(&mut self, applied: &Applied) {
        let sent = self.sent.as_mut().map(|(_, edit)| edit);
        for edit in sent.into_iter().chain([&mut self.to_known]) {
            *edit = join(&applied.inverse, edit);
        }
    }

    pub(crate) fn enter(&mut self, event: FileEvent) {
        match event {
            FileEvent::Read(to_known) => *self = Self { to_known, sent: None },
            FileEvent::Sent(write) => self.sent = Some((write, Edit::default())),
            FileEvent::Written => {
                if let Some((_, to_sent)) = self.sent.take() {
                    self.to_known = to_sent;
                }
            }
        }
    }

    fn to_sent(&self, write: Option<&SmolStr>) -> Option<&Edit> {
        self.sent.as_ref().filter(|(id, _)| Some(id) == write).map(|(_, edit)| edit)
    }
}

impl Board {
    /// Whether it has edits that its file is not known to have.
    pub fn is_ahead_of_file(&self) -> bool {
        self.metadata.file.as_ref().map_or(self.can_undo(), |file| !file.to_known.is_empty())
    }

    /// Whether it has edits that have not even been sent to its file.
    pub fn has_unsent_edit(&self) -> bool {
        let sent = self.metadata.file.as_ref().and_then(|file| file.sent.as_ref());
        sent.map_or(self.is_ahead_of_file(), |(_, to_sent)| !to_sent.is_empty())
    }

    /// Whether a write has been sent, and is not known to have been made.
    pub fn awaits_write(&self) -> bool {
        self.metadata.file.as_ref().is_some_and(|file| file.sent.is_some())
    }

    /// The project as it is now is on its way to the file.
    pub fn write_sent(&mut self, write: SmolStr) {
        self.enter(Entry::File(FileEvent::Sent(write)));
    }

    /// That write has been made.
    pub fn write_made(&mut self, write: &SmolStr) {
        if self.metadata.file.as_ref().is_some_and(|file| file.to_sent(Some(write)).is_some()) {
            self.enter(Entry::File(FileEvent::Written));
        }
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
