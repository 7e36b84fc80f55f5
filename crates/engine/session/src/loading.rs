//! Opening what the background sends, and projects that the board brings itself.

use inkgate_access::ProjectId;
use inkgate_board::{Board, Identity, Replayed, journal_of, replay};
use inkgate_document::{Project, limits};
use inkgate_protocol::board::{Content, FromBoard, NewProject, ProjectKind, Storage};
use inkgate_protocol::file::is_file;

use crate::Session;
use crate::file::FileLink;
use crate::open::Open;
use crate::release::Release;
use crate::saver::Saver;
use crate::status::Messages;

/// Follows the name of a copy that has work which its original lacks.
pub(crate) const UNSAVED_CHANGES: &str = "unsaved changes";

const DELETED: &str =
    "The project that was open here has been deleted in another tab. This is a new one.";

/// The fields of [`ToBoard::Load`](inkgate_protocol::board::ToBoard::Load).
pub(crate) struct Load {
    pub(crate) project: ProjectId,
    pub(crate) name: String,
    pub(crate) content: Content,
    pub(crate) sequence: u64,
    pub(crate) storage: Storage,
    pub(crate) journal: String,
}

/// The content of a new project, which waits for the background to give it an id.
pub(crate) struct Import {
    pub(crate) start: NewProject,
    pub(crate) journal: String,
    pub(crate) notice: Option<String>,
}

impl Session {
    /// Asks for an empty project in place of this one.
    pub fn new_project(&mut self, kind: ProjectKind) {
        self.ask_to_switch(FromBoard::New { start: NewProject::Blank(kind) }, None);
    }

    /// Asks for a stored project in place of this one.
    pub fn open_stored(&mut self, project: ProjectId, take_over: bool) {
        self.ask_to_switch(FromBoard::Open { project, take_over }, None);
    }

    /// Asks for a new project that holds `journal`, in place of this one.
    pub fn import(&mut self, journal: String) {
        self.start_import(Import { start: NewProject::Imported, journal, notice: None });
    }

    /// Whether that is still under way.
    pub fn is_importing(&self) -> bool {
        self.import.is_some()
    }

    /// The size of the journal that waits for its new project.
    pub fn import_bytes(&self) -> usize {
        self.import.as_ref().map_or(0, |import| import.journal.len())
    }

    pub(crate) fn start_import(&mut self, import: Import) {
        self.ask_to_switch(FromBoard::New { start: import.start }, Some(import));
    }

    /// Whether unsaved work waits for its new project. That takes one round trip, in which the
    /// board takes no edit and no other request.
    pub(crate) fn is_rescuing(&self) -> bool {
        self.import.as_ref().is_some_and(|import| import.start == NewProject::Rescued)
    }

    /// The last request counts.
    fn ask_to_switch(&mut self, request: FromBoard, import: Option<Import>) {
        if !self.is_rescuing() {
            self.import = import;
            self.send(request);
        }
    }

    pub(crate) fn load(&mut self, mut load: Load) {
        let import = self.import.take_if(|import| load.content == Content::New(import.start));
        self.gather_frames();
        self.inbox.clear();
        let (last, release) = (self.open.take(), std::mem::take(&mut self.release));
        let page = (last.as_ref())
            .filter(|last| last.board.identity().project == load.project)
            .map(|last| last.board.focus().page().clone());
        if let Some(last) = last.filter(|_| release != Release::Done) {
            self.rescue(last);
        }
        self.loads += 1;
        self.others.forget(&load.project);
        self.mail_revision += 1;
        self.messages = Messages { storage: Some(load.storage), ..Messages::default() };
        self.is_refreshing = false;
        if load.content == Content::New(NewProject::AfterDeletion) {
            self.messages.notice = Some(DELETED.to_owned());
        }
        if let Some(import) = import {
            (load.journal, self.messages.notice) = (import.journal, import.notice);
        }
        self.open = self.open_project(load);
        if let Some(open) = &mut self.open {
            let proposed = open.review().and_then(|it| open.board.extent(it.proposal.edit()));
            if let Some(page) = proposed.map(|(page, _)| page).or(page) {
                open.board.go_to_page(&page);
            }
        }
    }

    /// The background took the project without an answer, as it does from a tab that was frozen.
    fn rescue(&mut self, mut last: Open) {
        last.stop_call();
        if last.holds_only_copy() {
            let name = last.board.project().name();
            let notice = format!(
                "“{name}” was opened elsewhere before your last changes were saved. \
                 This is a copy that has them."
            );
            let journal = copy(last.board.project().clone(), UNSAVED_CHANGES);
            self.start_import(Import { start: NewProject::Rescued, journal, notice: Some(notice) });
        }
    }

    fn open_project(&mut self, load: Load) -> Option<Open> {
        let Load { ref name, content, sequence, storage, ref journal, .. } = load;
        let identity = Identity { project: load.project.clone(), session: (self.random_id)() };
        let fonts = self.fonts.clone();
        let (board, saver) = if matches!(content, Content::New(_)) && journal.is_empty() {
            let project = match content {
                Content::New(NewProject::Blank(ProjectKind::Slides)) => Project::slides(name),
                _ => Project::freeform(name),
            };
            let board = Board::new(identity, project, fonts).with_provisional_name();
            let saver = Saver::blank(&board);
            (board, saver)
        } else {
            let mut replayed = self.replay(&load)?;
            replayed.remove_drift(&*fonts);
            let is_unstored = content != Content::Stored;
            let (needs_snapshot, snapshot_bytes) =
                (replayed.needs_snapshot, replayed.snapshot_bytes);
            let mut board = Board::from_replay(identity, replayed, fonts);
            let mut saver = Saver::new(&board, sequence, snapshot_bytes, journal.len());
            if matches!(content, Content::New(_)) && !needs_snapshot {
                saver.start_with(&board, load.journal);
            } else if (is_unstored || needs_snapshot) && storage != Storage::OtherTab {
                saver.start_over(&mut board, is_unstored);
            }
            (board, saver)
        };
        let board = board.with_secret(&(self.random_id)());
        let is_read_only = matches!(storage, Storage::Source | Storage::OtherTab);
        let board = if is_read_only { board.into_read_only() } else { board };
        let has_file = storage == Storage::Stored && is_file(&board.identity().project);
        let mut open = Open::new(board, saver, storage, self.fonts.clone());
        open.file = has_file.then(|| FileLink::new(self.random_id));
        Some(open)
    }

    /// A damaged journal is never written to. What is sound of it becomes a new project.
    fn replay(&mut self, Load { project, name, storage, journal, .. }: &Load) -> Option<Replayed> {
        let replayed = replay(journal, name);
        let refusal = |error: &_| format!("“{name}” did not open: {error}.");
        self.messages.load_error = replayed.as_ref().err().map(refusal);
        let replayed = replayed.ok()?;
        let losses = &replayed.losses;
        // A live view can open in the middle of a large save.
        if losses.is_empty() || *storage == Storage::OtherTab {
            return Some(replayed);
        }
        if !losses.is_damaged() {
            self.messages.notice = Some(losses.to_string());
            return Some(replayed);
        }
        let mut notice = format!(
            "“{name}” is damaged. This is a copy of everything that could be read. {losses} \
             The original is still in your projects."
        );
        if is_file(project) {
            notice += " Its file is not affected: delete the original, and open the file again.";
        }
        let journal = copy(replayed.project, "recovered");
        self.start_import(Import { start: NewProject::Imported, journal, notice: Some(notice) });
        None
    }

    /// Brings a live view up to a save of the tab that edits.
    pub(crate) fn update_view(&mut self, sequence: u64, appended: Option<&str>) {
        let Some(open) = self.open.as_mut().filter(|it| it.storage == Storage::OtherTab) else {
            return;
        };
        let seen = open.saver.sequence();
        match appended {
            _ if sequence <= seen || self.is_refreshing => {}
            // The first save is a snapshot, which no lines come before.
            Some(lines) if sequence == seen + 1 && seen > 0 => {
                open.board.replay_lines(lines);
                open.saver.skip_to(sequence);
            }
            _ => {
                self.is_refreshing = true;
                self.send(FromBoard::Refresh);
            }
        }
    }
}

/// The journal of `project` under a name that tells it from its original.
pub(crate) fn copy(mut project: Project, reason: &str) -> String {
    let suffix = format!(" ({reason})");
    let stem: String = project.name().chars().take(limits::NAME_LENGTH - suffix.len()).collect();
    project.adopt_name(&(stem + &suffix));
    project.drop_unused_assets(std::iter::empty());
    journal_of(&project)
}
