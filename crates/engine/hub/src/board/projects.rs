//! Which project a board shows. A project is open in one tab at a time.

use inkgate_access::{Ending, ProjectId, TabId};
use inkgate_protocol::Frame;
use inkgate_protocol::board::{ProjectKind, Storage, ToBoard};

use crate::store::Purpose;
use crate::{Hub, Job, JobId, JobResult};

const UNTITLED: &str = "Untitled";

impl Hub {
    fn address_of(&self, tab: TabId) -> Option<String> {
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

    pub(super) fn holder_of(&self, project: &ProjectId) -> Option<TabId> {
        self.session.tabs.iter().find(|(_, tab)| tab.project() == Some(project)).map(|(id, _)| *id)
    }

    fn await_job(&mut self, tab: TabId, job: Job, purpose: Purpose) {
        let id = self.start_job(job, purpose);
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
        match board.project.clone().filter(|_| board.address == here) {
            Some(project) if link.loaded => self.tell_board(tab, ToBoard::Offer { project }.into()),
            Some(_) => self.read_journal(tab),
            None => self.await_job(tab, Job::Find(here.clone()), Purpose::Find(tab, here)),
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
        let Some(board) = self.board_mut(tab) else { return };
        let loaded = board.ready_port().is_some();
        // Following would end a grant, or lose a drawing that is kept nowhere else.
        let stays = granted || (loaded && board.storage == Storage::Private);
        if holder == Some(tab) {
            board.address = address;
            self.show_address_project(tab);
        } else if stays && !loaded {
            self.read_journal(tab);
        } else if stays {
            self.tell_board(tab, ToBoard::Offer { project }.into());
        } else if holder.is_some() {
            if !loaded {
                self.close_project(tab);
            }
            self.tell_board(tab, ToBoard::Busy { project }.into());
        } else {
            // A board that was opened for a request already knows what kind to start as.
            let kind = if board.project.is_none() { board.kind } else { ProjectKind::default() };
            self.switch_project(tab, project, kind, storage);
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

    pub(super) fn new_project(&mut self, tab: TabId, kind: ProjectKind) {
        let project = ProjectId(self.random_id());
        self.choose_project(tab, project, kind);
    }

    pub(super) fn open_project(&mut self, tab: TabId, project: ProjectId, take_over: bool) {
        if self.usual_storage(tab) == Storage::Private {
            return self.open_copy(tab, project);
        }
        match self.holder_of(&project).filter(|holder| *holder != tab) {
            Some(_) if !take_over => return self.tell_board(tab, ToBoard::Busy { project }.into()),
            Some(holder) => {
                self.close_project(holder);
                self.tell_board(holder, ToBoard::Busy { project: project.clone() }.into());
            }
            None => {}
        }
        self.choose_project(tab, project, ProjectKind::default());
    }

    /// A private window gets a stored project under a new id, so it is never that one's writer.
    fn open_copy(&mut self, tab: TabId, original: ProjectId) {
        let unstored = self.link_mut(tab).and_then(|link| link.unstored.take());
        let copy = ProjectId(self.random_id());
        self.take_project(tab, copy, ProjectKind::default(), Storage::Private);
        match unstored.filter(|(added, ..)| *added == original) {
            Some((_, name, lines)) => self.load(tab, Some(name), 1, lines),
            None => self.await_job(tab, Job::Read(original), Purpose::Load(tab)),
        }
    }

    /// Shows the project that the person picked, and makes it the one that comes back here.
    fn choose_project(&mut self, tab: TabId, project: ProjectId, kind: ProjectKind) {
        let storage = self.usual_storage(tab);
        if let Some(address) = self.address_of(tab).filter(|_| storage == Storage::Stored) {
            self.start_job(Job::Bind(address, project.clone()), Purpose::Upkeep);
        }
        self.switch_project(tab, project, kind, storage);
    }

    fn switch_project(
        &mut self,
        tab: TabId,
        project: ProjectId,
        kind: ProjectKind,
        storage: Storage,
    ) {
        self.take_project(tab, project, kind, storage);
        self.read_journal(tab);
    }

    fn take_project(
        &mut self,
        tab: TabId,
        project: ProjectId,
        kind: ProjectKind,
        storage: Storage,
    ) {
        self.close_project(tab);
        let address = self.address_of(tab).unwrap_or_default();
        let Some(board) = self.board_mut(tab) else { return };
        let tools_change = board.is_source() != (storage == Storage::Source);
        (board.project, board.address) = (Some(project), address);
        (board.kind, board.storage) = (kind, storage);
        if tools_change {
            self.announce_board(tab);
        }
    }

    /// Takes a board's project from it, and with it the board permissions.
    pub(super) fn close_project(&mut self, id: TabId) {
        self.session.access.end(Ending::ProjectClosed(id));
        let epoch = self.next_number();
        let Some(tab) = self.tab_mut(id) else { return };
        tab.epoch = epoch;
        let Some(board) = &mut tab.board else { return };
        if let Some(link) = &mut board.link {
            (link.loaded, link.job) = (false, None);
        }
        if let Some(project) = board.project.take() {
            board.former = (board.storage == Storage::Stored).then_some(project);
            board.opened_for = None;
            let address = board.address.clone();
            self.end_view(&address);
        }
    }

    fn read_journal(&mut self, tab: TabId) {
        let Some(project) = self.tab(tab).and_then(|tab| tab.project().cloned()) else { return };
        // No save may land between this read and the board that it is for.
        self.dismiss_writer(&project);
        self.await_job(tab, Job::Read(project), Purpose::Load(tab));
    }

    pub(crate) fn journal_read(
        &mut self,
        tab: TabId,
        job: JobId,
        result: Result<JobResult, String>,
    ) {
        if !self.take_job(tab, job) {
            return;
        }
        match result {
            Ok(JobResult::Journal { name, sequence, lines }) => {
                self.load(tab, Some(name), sequence, lines);
            }
            Ok(_) => self.load(tab, None, 0, String::new()),
            Err(_) => {
                // An empty board under the same id could overwrite what is only unreadable today.
                let stand_in = ProjectId(self.random_id());
                self.take_project(tab, stand_in, ProjectKind::default(), Storage::Private);
                self.load(tab, None, 0, String::new());
            }
        }
    }

    fn load(&mut self, tab: TabId, name: Option<String>, sequence: u64, body: String) {
        let name = name.unwrap_or_else(|| self.default_name(tab));
        let here = self.address_of(tab);
        let Some(board) = self.board_mut(tab) else { return };
        let (Some(project), Some(link)) = (board.project.clone(), &mut board.link) else { return };
        (link.loaded, link.grants_sent) = (true, None);
        (link.selected_objects, link.selected_cells) = (0, None);
        let (kind, storage) = (board.kind, board.storage);
        let has_moved = here.as_ref() != Some(&board.address);
        self.appoint_writer(tab, project.clone());
        let message = ToBoard::Load { project, name, kind, sequence, storage };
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
