//! A board whose extension has been unloaded, and how its work reaches the board that replaces it.

use inkgate_board::{journal_of, replay};
use inkgate_document::Keep;
use inkgate_protocol::board::NewProject;

use crate::Session;
use crate::loading::{Import, UNSAVED_CHANGES, copy};
use crate::open::Open;

/// What has become of work that a stopped board handed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    /// The open project already has all of it.
    Stored,
    /// It is being opened as a new project.
    Importing,
    /// It cannot be read, and must stay where it is.
    Unreadable,
}

impl Session {
    /// No answer will come: ends the clients' calls, so that the person's waiting input can go in.
    pub fn abandon_calls(&mut self) {
        self.inbox.clear();
        self.open.iter_mut().for_each(Open::stop_call);
    }

    /// The extension is gone for good. From now on the board takes no edits.
    pub fn stop(&mut self) {
        self.abandon_calls();
        self.is_stopped = true;
    }

    /// The journal of the project, if the next board may not find all of it in the store.
    pub fn unstored_work(&self) -> Option<String> {
        if let Some(import) = self.import.as_ref().filter(|import| import.is_only_copy()) {
            return Some(import.journal.clone());
        }
        self.board().filter(|_| self.would_lose_work()).map(|board| journal_of(board.project()))
    }

    /// Takes a stopped board's [`Session::unstored_work`], once the first project has loaded. It
    /// replaces nothing, since another tab may have edited the stored project meanwhile.
    pub fn take_over_work(&mut self, journal: String) -> Handover {
        let Ok(work) = replay(&journal, "").map(|replayed| replayed.project) else {
            return Handover::Unreadable;
        };
        let shown = self.board().map(|board| board.project()).filter(|it| !it.is_blank());
        let (journal, notice) = match shown {
            None => (journal, None),
            Some(shown) if shown.to_file(Keep::ALL) == work.to_file(Keep::ALL) => {
                return Handover::Stored;
            }
            Some(_) => {
                let notice = format!(
                    "Inkgate was reloaded before your last changes to “{}” were saved. \
                     This is a copy that has them.",
                    work.name()
                );
                (copy(work, UNSAVED_CHANGES), Some(notice))
            }
        };
        self.start_import(Import { start: NewProject::Imported, journal, notice });
        Handover::Importing
    }
}
