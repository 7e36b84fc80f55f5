//! Finding the project of a board's address, and loading it.

use inkgate_access::{ProjectId, TabId};
use inkgate_anchor::path_hash;
use inkgate_protocol::board::{Content, IfUnsaved, NewProject, ProjectKind, Storage, ToBoard};
use inkgate_protocol::{CallId, Frame};
use inkgate_store::{Job, JobResult, without_route};

use super::Boards;
use super::page_match::Unbound;
use super::switching::Next;
use crate::JobId;
use crate::store::Purpose;

const UNTITLED: &str = "Untitled";

impl Boards<'_> {
    pub(super) fn storage_at(&self, tab: TabId, address: &str) -> Storage {
        if self.views.at(address).is_some() {
            Storage::Source
        } else {
            self.tabs.usual_storage(tab)
        }
    }

    pub(super) fn await_job(&mut self, tab: TabId, storage: Storage, job: Job, purpose: Purpose) {
        let id = self.start_job_in(storage, job, purpose);
        if let Some(link) = self.tabs.link_mut(tab) {
            link.job = Some(id);
        }
    }

    /// Whether `job` is the one that the board waits for; it then waits no longer.
    fn take_job(&mut self, tab: TabId, job: JobId) -> bool {
        self.tabs
            .link_mut(tab)
            .and_then(|link| link.job.take_if(|awaited| *awaited == job))
            .is_some()
    }

    /// Brings a connected board to the project of its tab's address.
    pub(crate) fn show_address_project(&mut self, tab: TabId) {
        let (Some(board), Some(here)) = (self.tabs.board(tab), self.tabs.address_of(tab)) else {
            return;
        };
        // Each job ends by looking at the address again.
        let Some(link) = board.link.as_ref().filter(|link| link.job.is_none()) else { return };
        let shown = board.shown().cloned();
        match shown.clone().filter(|_| board.is_at(&here)) {
            Some(project) if link.loaded => self.offer(tab, project, false),
            Some(project) if board.is_live_view() => self.show_stored(tab, project, board.kind),
            Some(_) => self.read_journal(tab),
            None => {
                // A client may draw before the store has said whose page this is.
                if let Some(project) = shown.filter(|_| link.loaded && self.is_granted(tab)) {
                    self.offer(tab, project, true);
                }
                let location = self.tabs.get(tab).and_then(|tab| tab.location.as_ref());
                let path = location.map_or(0, |it| path_hash(&it.route));
                let job = Job::Find { address: here.clone(), path };
                self.await_job(tab, Storage::Stored, job, Purpose::Find(tab, here));
            }
        }
    }

    pub(super) fn offer(&mut self, tab: TabId, project: ProjectId, is_taken: bool) {
        self.tell_board(tab, ToBoard::Offer { project, is_taken }.into());
    }

    /// Whether a grant holds the tab's board at its project.
    fn is_granted(&self, tab: TabId) -> bool {
        let mut grants = self.access.grants().iter();
        grants.any(|grant| grant.scope.tab == tab && grant.scope.project.is_some())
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
        if self.tabs.address_of(tab).as_ref() != Some(&address) {
            return self.show_address_project(tab);
        }
        if let Some(query) = self.tabs.link_mut(tab).and_then(|link| link.page_query.as_mut()) {
            query.is_answer_new = false;
        }
        let storage = self.storage_at(tab, &address);
        let project = match (storage, result) {
            (Storage::Stored, _) if let Some(file) = self.file_at(&address) => Some(file),
            (Storage::Stored, Ok(JobResult::Found(project))) => Some(project),
            (Storage::Stored, Ok(JobResult::Unbound(nearby))) => {
                match self.project_of_unbound(tab, &address, nearby) {
                    Unbound::Pending => return,
                    Unbound::Project(project) => project,
                }
            }
            (Storage::Stored, _) => self.tabs.unsaved_project_at(&address),
            _ => (self.tabs.board(tab))
                .filter(|board| without_route(&board.address) == without_route(&address))
                .and_then(|board| board.project.clone()),
        };
        let (is_taken, granted) = (project.is_some(), self.is_granted(tab));
        let project = project.unwrap_or_else(|| ProjectId(self.ids.random_id()));
        let holder = self.tabs.holder_of(&project);
        let edited = self.tabs.get(tab).and_then(|tab| tab.project());
        let is_unstored = edited.is_some_and(|edited| self.writers.unstored.contains_key(edited));
        let Some(board) = self.tabs.board_mut(tab) else { return };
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
            self.offer(tab, project, is_taken);
        } else if is_editing {
            self.switch(tab, Next::Route(project), IfUnsaved::Stay);
        } else if storage == Storage::Stored {
            self.show_stored(tab, project, kind);
        } else {
            self.take_project(tab, project, kind, storage);
            self.load_blank(tab);
        }
    }

    pub(super) fn read_journal(&mut self, tab: TabId) {
        let Some(board) = self.tabs.board(tab) else { return };
        let Some(project) = board.shown().cloned() else { return };
        let storage = board.storage;
        if storage != Storage::OtherTab {
            // No save may land between this read and the board that it is for.
            self.dismiss_writer(&project);
        }
        if let Some(link) = self.tabs.link_mut(tab) {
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
        let edited = self.tabs.get(tab).and_then(|tab| tab.project().cloned());
        let unstored = edited
            .filter(|_| result.is_ok())
            .and_then(|it| self.writers.unstored.get(&it).cloned());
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
            (Ok(_), None) if self.tabs.is_stand_in(tab) => {
                self.close_project(tab);
                self.show_address_project(tab);
            }
            (Ok(_), None) => self.load_blank(tab),
            (Err(_), None) => {
                // An empty board under the same id could overwrite what is only unreadable today.
                let stand_in = ProjectId(self.ids.random_id());
                self.take_project(tab, stand_in, ProjectKind::default(), Storage::Private);
                self.load_blank(tab);
            }
        }
    }

    /// Loads a project that was never saved.
    pub(super) fn load_new(&mut self, tab: TabId, start: NewProject) {
        self.load(tab, self.default_name(tab), Content::New(start), 0, String::new());
    }

    fn load_blank(&mut self, tab: TabId) {
        let kind = self.tabs.board(tab).map(|board| board.kind).unwrap_or_default();
        self.load_new(tab, NewProject::Blank(kind));
    }

    fn load(&mut self, tab: TabId, name: String, content: Content, sequence: u64, body: String) {
        let (here, id) = (self.tabs.address_of(tab), CallId(self.ids.next_number()));
        let Some(board) = self.tabs.board_mut(tab) else { return };
        let shown = board.shown().cloned();
        let (Some(project), Some(link)) = (shown, &mut board.link) else { return };
        (link.loaded, link.grants_sent, link.mail_sent, link.proposal) = (true, None, None, None);
        (link.coverage, link.name, link.source) = Default::default();
        board.load = Some(id);
        let storage = board.storage;
        let has_moved = !here.is_some_and(|here| board.is_at(&here));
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
        let file =
            self.tabs.board(tab).and_then(|board| Some(&self.views.at(&board.address)?.name));
        let title = self.tabs.site(tab).and(self.tabs.get(tab)).map(|tab| &tab.title);
        file.or(title).filter(|name| !name.is_empty()).map_or(UNTITLED, String::as_str).to_owned()
    }
}
