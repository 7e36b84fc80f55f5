//! A board whose extension has been unloaded, and how its work reaches the board that replaces it.

use inkgate_access::ProjectId;
use inkgate_board::{journal_of, replay};
use inkgate_document::Keep;
use inkgate_protocol::board::{NewProject, Storage};

use crate::Session;
use crate::loading::{Import, UNSAVED_CHANGES, copy};
use crate::open::Open;

/// What a stopped board hands over.
#[derive(Clone, Debug)]
pub struct UnstoredWork {
    /// The stored project that it is ahead of, if there is one.
    pub original: Option<ProjectId>,
    /// All of the project.
    pub journal: String,
}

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

    /// The project, if the next board may not find all of it in the store.
    pub fn unstored_work(&self) -> Option<UnstoredWork> {
        if let Some(import) = self.import.as_ref().filter(|_| self.is_rescuing()) {
            return Some(UnstoredWork { original: None, journal: import.journal.clone() });
        }
        let open = self.open.as_ref().filter(|_| self.would_lose_work())?;
        let is_stored = open.storage == Storage::Stored && open.saver.sequence() > 0;
        let original = is_stored.then(|| open.board.identity().project.clone());
        Some(UnstoredWork { original, journal: journal_of(open.board.project()) })
    }

    /// Takes a stopped board's [`Session::unstored_work`], once the first project has loaded. It
    /// replaces nothing, since another tab may have edited the stored project meanwhile.
    pub fn take_over_work(&mut self, UnstoredWork { original, journal }: UnstoredWork) -> Handover {
        let Ok(work) = replay(&journal, "").map(|replayed| replayed.project) else {
            return Handover::Unreadable;
        };
        let shown = self.board().filter(|board| !board.project().is_blank());
        if shown.is_some_and(|it| it.project().to_file(Keep::ALL) == work.to_file(Keep::ALL)) {
            return Handover::Stored;
        }
        // The page may be on another route by now, whose board this must not become.
        let is_this_pages = shown.map(|board| &board.identity().project) == original.as_ref();
        let start = if is_this_pages { NewProject::Imported } else { NewProject::Rescued };
        let (journal, notice) = match (shown, original) {
            (None, None) => (journal, None),
            _ => {
                let notice = format!(
                    "Inkgate was reloaded before your last changes to “{}” were saved. \
                     This is a copy that has them.",
                    work.name()
                );
                (copy(work, UNSAVED_CHANGES), Some(notice))
            }
        };
        self.start_import(Import { start, journal, notice });
        Handover::Importing
    }
}
