//! Taking a board from one project to the next, once it has released the first.

use inkgate_access::{Ending, ProjectId, TabId};
use inkgate_protocol::CallId;
use inkgate_protocol::board::{IfUnsaved, NewProject, ProjectKind, Storage, ToBoard};
use inkgate_protocol::file::is_file;
use inkgate_store::Job;

use super::Boards;
use crate::store::Purpose;

/// What a board shows after its project.
pub(super) enum Next {
    New(NewProject),
    /// A stored project that the person picked.
    Picked {
        project: ProjectId,
        take_over: bool,
    },
    /// The project of the page's new route. This one is offered if the board stays.
    Route(ProjectId),
    /// A live view of the same project, which another tab takes over.
    LiveView(ProjectId),
    Closed,
}

impl Boards<'_> {
    /// Asks a board to release its project, if it edits one, and then takes it to `next`.
    pub(super) fn switch(&mut self, tab: TabId, next: Next, if_unsaved: IfUnsaved) {
        let id = CallId(self.ids.next_number());
        let is_editing = self.tabs.board(tab).is_some_and(|board| board.ready_port().is_some());
        match self.tabs.link_mut(tab).filter(|_| is_editing) {
            // What the page or another tab wants does not cancel the question to the person.
            Some(link) if if_unsaved == IfUnsaved::Stay && link.release.is_some() => {}
            Some(link) => {
                link.release = Some((id, next));
                self.tell_board(tab, ToBoard::Release { id, if_unsaved }.into());
            }
            None => self.go_on(tab, next),
        }
    }

    pub(super) fn released(&mut self, tab: TabId, load: Option<CallId>) {
        // If it is an earlier load's, that project was taken without waiting.
        let board = self.tabs.board_mut(tab).filter(|board| board.load == load);
        if let Some((_, next)) = board.and_then(|board| board.link.as_mut()?.release.take()) {
            self.go_on(tab, next);
        }
    }

    pub(super) fn stayed(&mut self, tab: TabId, release: CallId) {
        let answered =
            self.tabs.link_mut(tab).and_then(|it| it.release.take_if(|it| it.0 == release));
        let Some((_, next)) = answered else { return };
        if let Some(project) = self.tabs.get(tab).and_then(|tab| tab.project().cloned()) {
            self.refuse_take_overs(&project);
        }
        match next {
            Next::Route(project) => self.offer(tab, project, true),
            // The route may have changed while the request was open.
            _ => self.show_address_project(tab),
        }
    }

    pub(super) fn go_on(&mut self, tab: TabId, next: Next) {
        match next {
            Next::New(start) => self.start_project(tab, start),
            Next::Picked { project, .. } if self.tabs.usual_storage(tab) == Storage::Private => {
                self.open_copy(tab, project);
            }
            Next::Picked { project, take_over } => {
                self.bind_address(tab, project.clone());
                let is_viewed = self.tabs.viewed(tab) == Some(&project);
                if !(is_viewed && take_over) {
                    self.show_stored(tab, project, ProjectKind::default());
                }
                if take_over {
                    self.start_take_over(tab);
                }
            }
            // The route may have changed again meanwhile.
            Next::Route(_) => {
                self.close_project(tab);
                self.show_address_project(tab);
            }
            Next::LiveView(project) => self.show_live_view(tab, project),
            Next::Closed => self.dismiss_board(tab),
        }
    }

    pub(super) fn open_project(&mut self, tab: TabId, project: ProjectId, take_over: bool) {
        if is_file(&project) && !self.tabs.is_own_page(tab) && !self.tabs.is_private(tab) {
            // Over a page, its marks would take that page's words into the file.
            self.show_file(project, true);
        } else if self.tabs.holder_of(&project) != Some(tab) {
            self.switch(tab, Next::Picked { project, take_over }, IfUnsaved::Ask);
        }
    }

    /// Takes a board to a stored project, or to a new one.
    pub(crate) fn open_or_start_project(&mut self, tab: TabId, project: Option<ProjectId>) {
        match project {
            Some(project) => self.open_project(tab, project, false),
            None => self.switch(
                tab,
                Next::New(NewProject::Blank(ProjectKind::default())),
                IfUnsaved::Ask,
            ),
        }
    }

    pub(crate) fn close_when_stored(&mut self, tab: TabId) {
        self.switch(tab, Next::Closed, IfUnsaved::Ask);
    }

    fn start_project(&mut self, tab: TabId, start: NewProject) {
        let project = ProjectId(self.ids.random_id());
        let kind = if let NewProject::Blank(kind) = start { kind } else { ProjectKind::default() };
        self.take_project(tab, project, kind, self.tabs.usual_storage(tab));
        if let Some(board) = self.tabs.board_mut(tab) {
            board.claims_address = start != NewProject::Rescued;
        }
        self.load_new(tab, start);
    }

    /// A private window gets a stored project under a new id, so it is never that one's writer.
    fn open_copy(&mut self, tab: TabId, original: ProjectId) {
        let copy = ProjectId(self.ids.random_id());
        self.take_project(tab, copy, ProjectKind::default(), Storage::Private);
        let purpose = Purpose::Load { tab, is_copy: true };
        self.await_job(tab, Storage::Stored, Job::Read(original), purpose);
    }

    /// Makes a project the one that comes back at the tab's address.
    fn bind_address(&mut self, tab: TabId, project: ProjectId) {
        let is_stored = self.tabs.usual_storage(tab) == Storage::Stored;
        if let Some(address) = self.tabs.address_of(tab).filter(|_| is_stored) {
            self.start_job(Job::Bind(address, project), Purpose::Upkeep);
        }
    }

    /// Has a board edit a stored project, or view it if another tab edits it.
    pub(super) fn show_stored(&mut self, tab: TabId, project: ProjectId, kind: ProjectKind) {
        if self.tabs.holder_of(&project).is_some_and(|holder| holder != tab) {
            return self.show_live_view(tab, project);
        }
        self.take_project(tab, project, kind, Storage::Stored);
        self.read_journal(tab);
    }

    pub(super) fn take_project(
        &mut self,
        tab: TabId,
        project: ProjectId,
        kind: ProjectKind,
        storage: Storage,
    ) {
        self.close_project(tab);
        let address = self.tabs.address_of(tab).unwrap_or_default();
        let Some(board) = self.tabs.board_mut(tab) else { return };
        let tools_change = board.is_source() != (storage == Storage::Source);
        let slot =
            if storage == Storage::OtherTab { &mut board.viewed } else { &mut board.project };
        *slot = Some(project);
        (board.address, board.kind, board.storage) = (address, kind, storage);
        if tools_change {
            self.announce_board(tab);
        }
    }

    /// Takes a board's project from it, and with it the board permissions.
    pub(super) fn close_project(&mut self, id: TabId) {
        self.access.end(Ending::ProjectClosed(id));
        let epoch = self.ids.next_number();
        let Some(tab) = self.tabs.get_mut(id) else { return };
        tab.epoch = epoch;
        let Some(board) = &mut tab.board else { return };
        if let Some(link) = &mut board.link {
            (link.loaded, link.job, link.release, link.take_over_due) = Default::default();
        }
        board.load = None;
        if board.viewed.take().is_some() {
            board.kind = ProjectKind::default();
        }
        let Some(project) = board.project.take() else { return };
        (board.kind, board.opened_for, board.claims_address) = Default::default();
        let (address, storage) = (board.address.clone(), board.storage);
        self.views.end(&address, self.outbox);
        self.cancel_rename(&project);
        // A stored project's writer stays, for the last strokes before its page was left.
        if storage == Storage::Private {
            self.dismiss_writer(&project);
            self.start_job_in(storage, Job::Delete(project), Purpose::Upkeep);
        }
    }
}
