//! Finding the project of a board's address, and loading it.

use inkgate_access::{ProjectId, TabId};
use inkgate_protocol::board::{Content, IfUnsaved, NewProject, ProjectKind, Storage, ToBoard};
use inkgate_protocol::{CallId, Frame};
use inkgate_store::{Job, JobResult};

use super::switching::Next;
use crate::store::Purpose;
use crate::{Hub, JobId};

const UNTITLED: &str = "Untitled";

impl Hub {
    pub(super) fn address_of(&self, tab: TabId) -> Option<String> {
        Some(self.tab(tab)?.location.as_ref()?.address())
    }

    pub(super) fn storage_at(&self, tab: TabId, address: &str) -> Storage {
        if self.view_at(address).is_some() { Storage::Source } else { self.usual_storage(tab) }
    }

    pub(super) fn usual_storage(&self, tab: TabId) -> Storage {
        if self.tab(tab).is_some_and(|tab| tab.private) {
            Storage::Private
        } else {
            Storage::Stored
        }
    }

    /// The tab that edits a project.
    pub(crate) fn holder_of(&self, project: &ProjectId) -> Option<TabId> {
        self.session.tabs.iter().find(|(_, tab)| tab.project() == Some(project)).map(|(id, _)| *id)
    }

    pub(super) fn await_job(&mut self, tab: TabId, storage: Storage, job: Job, purpose: Purpose) {
        let id = self.start_job_in(storage, job, purpose);
        if let Some(link) = self.link_mut(tab) {
            link.job = Some(id);
        }
    }

    /// Whether `job` is the one that the board waits for; it then waits no longer.
    fn take_job(&mut self, tab: TabId, job: JobId) -> bool {
        self.link_mut(tab).and_then(|link| link.job.take_if(|awaited| *awaited == job)).is_some()
    }

    /// Brings a connected board to the project of its tab's address.
    pub(crate) fn show_address_project(&mut self, tab: TabId) {
        let (Some(board), Some(here)) = (self.board(tab), self.address_of(tab)) else { return };
        // Each job ends by looking at the address again.
        let Some(link) = board.link.as_ref().filter(|link| link.job.is_none()) else { return };
        let shown = board.shown().cloned();
        match shown.filter(|_| board.address == here) {
            Some(project) if link.loaded => self.tell_board(tab, ToBoard::Offer { project }.into()),
            Some(project) if board.is_live_view() => self.show_stored(tab, project, board.kind),
            Some(_) => self.read_journal(tab),
            None => {
                let job = Job::Find(here.clone());
                self.await_job(tab, Storage::Stored, job, Purpose::Find(tab, here));
            }
        }
    }

    pub(crate) fn found(
        &mut self,
        tab: TabId,
        job: JobId,
        address: String,
        result: Result<JobResult, String>,
    ) {
        if !self.take_job(tab, job) {
            return;
        }
        if self.address_of(tab).as_ref() != Some(&address) {
            return self.show_address_project(tab);
        }
        let storage = self.storage_at(tab, &address);
        let project = match (storage, result) {
            (Storage::Stored, Ok(JobResult::Found(project))) => Some(project),
            (Storage::Stored, _) => self.unsaved_project_at(&address),
            _ => None,
        };
        let project = project.unwrap_or_else(|| ProjectId(self.random_id()));
        let mut grants = self.session.access.grants().iter();
        let granted = grants.any(|grant| grant.scope.tab == tab && grant.scope.project.is_some());
        let holder = self.holder_of(&project);
        let edited = self.tab(tab).and_then(|tab| tab.project());
        let is_unstored = edited.is_some_and(|edited| self.unstored.contains_key(edited));
        let Some(board) = self.board_mut(tab) else { return };
        // A board that was opened for a request already knows what kind to start as.
        let is_first = board.project.is_none() && !board.is_live_view();
        let kind = if is_first { board.kind } else { ProjectKind::default() };
        let is_editing = board.ready_port().is_some();
        // Leaving would end a grant, or lose a drawing that is kept nowhere else.
        let is_private = board.project.is_some() && board.storage == Storage::Private;
        let stays = granted || is_private || is_unstored;
        if holder == Some(tab) {
            board.address = address;
            self.show_address_project(tab);
        } else if stays && !is_editing {
            self.read_journal(tab);
        } else if granted {
            self.tell_board(tab, ToBoard::Offer { project }.into());
        } else if is_editing {
            self.switch(tab, Next::Route(project), IfUnsaved::Stay);
        } else if storage == Storage::Stored {
            self.show_stored(tab, project, kind);
        } else {
            self.take_project(tab, project, kind, storage);
            self.load_blank(tab);
        }
    }

    /// An address is bound by its first save, so that a board that is only opened leaves no trace
    /// of the visit. Until then, only the open tabs know its project.
    fn unsaved_project_at(&self, address: &str) -> Option<ProjectId> {
        let boards = self.session.tabs.values().filter_map(|tab| tab.board.as_ref());
        let here = boards.filter(|board| board.address == address);
        here.filter(|board| board.storage == Storage::Stored)
            .find_map(|board| board.project.clone())
    }

    pub(super) fn read_journal(&mut self, tab: TabId) {
        let Some(board) = self.board(tab) else { return };
        let Some(project) = board.shown().cloned() else { return };
        let storage = board.storage;
        if storage != Storage::OtherTab {
            // No save may land between this read and the board that it is for.
            self.dismiss_writer(&project);
        }
        if let Some(link) = self.link_mut(tab) {
            (link.loaded, link.release) = (false, None);
        }
        self.await_job(tab, storage, Job::Read(project), Purpose::Load { tab, is_copy: false });
    }

    pub(crate) fn journal_read(
        &mut self,
        tab: TabId,
        job: JobId,
        is_copy: bool,
        result: Result<JobResult, String>,
    ) {
        if !self.take_job(tab, job) {
            return;
        }
        let edited = self.tab(tab).and_then(|tab| tab.project().cloned());
        let unstored =
            edited.filter(|_| result.is_ok()).and_then(|it| self.unstored.get(&it).cloned());
        match (result, unstored) {
            (Ok(JobResult::Journal { name, lines, .. }), _) if is_copy => {
                self.load(tab, name, Content::Unstored, 0, lines);
            }
            (Ok(JobResult::Journal { name, sequence, lines }), None) => {
                self.load(tab, name, Content::Stored, sequence, lines);
            }
            (Ok(JobResult::Journal { name, sequence, .. }), Some(snapshot)) => {
                self.load(tab, name, Content::Unstored, sequence, snapshot);
            }
            (_, Some(snapshot)) => {
                self.load(tab, self.default_name(tab), Content::Unstored, 0, snapshot);
            }
            // Nothing was drawn on the stand-in, and the database may work again by now.
            (Ok(_), None) if self.is_stand_in(tab) => {
                self.close_project(tab);
                self.show_address_project(tab);
            }
            (Ok(_), None) => self.load_blank(tab),
            (Err(_), None) => {
                // An empty board under the same id could overwrite what is only unreadable today.
                let stand_in = ProjectId(self.random_id());
                self.take_project(tab, stand_in, ProjectKind::default(), Storage::Private);
                self.load_blank(tab);
            }
        }
    }

    fn is_stand_in(&self, tab: TabId) -> bool {
        self.usual_storage(tab) == Storage::Stored
            && self.board(tab).is_some_and(|board| board.storage == Storage::Private)
    }

    /// Loads a project that was never saved.
    pub(super) fn load_new(&mut self, tab: TabId, start: NewProject) {
        self.load(tab, self.default_name(tab), Content::New(start), 0, String::new());
    }

    fn load_blank(&mut self, tab: TabId) {
        let kind = self.board(tab).map(|board| board.kind).unwrap_or_default();
        self.load_new(tab, NewProject::Blank(kind));
    }

    fn load(&mut self, tab: TabId, name: String, content: Content, sequence: u64, body: String) {
        let (here, id) = (self.address_of(tab), CallId(self.next_number()));
        let Some(board) = self.board_mut(tab) else { return };
        let shown = board.shown().cloned();
        let (Some(project), Some(link)) = (shown, &mut board.link) else { return };
        (link.loaded, link.grants_sent, link.proposal) = (true, None, None);
        (link.coverage, link.name) = Default::default();
        board.load = Some(id);
        let storage = board.storage;
        let has_moved = here.as_ref() != Some(&board.address);
        if storage != Storage::OtherTab {
            self.appoint_writer(tab, project.clone());
        }
        let message = ToBoard::Load { id, project, name, content, sequence, storage };
        self.tell_board(tab, Frame { message, body });
        self.send_source(tab);
        if has_moved {
            self.show_address_project(tab);
        }
    }

    fn default_name(&self, tab: TabId) -> String {
        let file = self.board(tab).and_then(|board| Some(&self.view_at(&board.address)?.name));
        let title = self.site(tab).and(self.tab(tab)).map(|tab| &tab.title);
        file.or(title).filter(|name| !name.is_empty()).map_or(UNTITLED, String::as_str).to_owned()
    }
}
