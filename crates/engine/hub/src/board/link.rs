//! The link to a board: its hello, what it says, and what it is told.

use inkgate_access::{BoardGrant, TabId, Time};
use inkgate_protocol::board::{Coverage, FromBoard, IfUnsaved, PROJECTS_QUERY, ToBoard};
use inkgate_protocol::notes::SiteMail;
use inkgate_protocol::page::StartMode;
use inkgate_protocol::{CallId, Frame};
use inkgate_store::Job;

use super::Asker;
use super::Boards;
use super::file_views::SourceProgress;
use super::page_match::PageQuery;
use super::switching::Next;
use crate::consent::Shown;
use crate::link::{BOARD_PAGE, Embedding, Peer};
use crate::store::Purpose;
use crate::{Effect, Hub, JobId, PortId};

/// A board that has said hello.
#[derive(Default)]
pub(crate) struct BoardLink {
    pub(crate) port: PortId,
    /// Whether it has been sent the board's project, and has not released that.
    pub(crate) loaded: bool,
    /// The job that it waits for. Any earlier one is out of date.
    pub(crate) job: Option<JobId>,
    pub(crate) page_query: Option<PageQuery>,
    pub(crate) coverage: Coverage,
    pub(crate) proposal: Option<Shown>,
    pub(super) grants_sent: Option<Vec<BoardGrant>>,
    pub(crate) mail_sent: Option<SiteMail>,
    /// The request to release its project that it has yet to answer, and what comes after.
    pub(super) release: Option<(CallId, Next)>,
    /// When a live view stops waiting for the tab whose project it takes over.
    pub(super) take_over_due: Option<Time>,
    /// `None` until it has opened its project.
    pub(super) name: Option<String>,
    pub(super) source: SourceProgress,
}

impl Boards<'_> {
    pub(crate) fn board_closed(&mut self, port: PortId, embedding: Embedding) {
        self.dismiss_writers_at(port);
        if let Some(board) = embedding.tab().and_then(|tab| self.tabs.board_mut(tab)) {
            board.link.take_if(|link| link.port == port);
        }
    }

    fn board_greeted(&mut self, tab: TabId, port: PortId, load: Option<CallId>) {
        let Some(board) = self.tabs.board_mut(tab) else { return };
        let resumed = board.shown().filter(|_| load.is_some() && load == board.load).cloned();
        board.link = Some(BoardLink { port, loaded: resumed.is_some(), ..BoardLink::default() });
        match resumed {
            Some(project) if board.is_live_view() => {
                self.start_job(Job::LastSequence(project.clone()), Purpose::UpdateViews(project));
            }
            Some(project) => self.appoint_writer(tab, project),
            None => {}
        }
        self.show_address_project(tab);
    }

    pub(super) fn tell_board(&mut self, tab: TabId, frame: Frame<ToBoard>) {
        if let Some(port) = self.tabs.link_mut(tab).map(|link| link.port) {
            self.outbox.push(Effect::Board(port, frame));
        }
    }

    /// Tells each board of its live grants, if they have changed.
    pub(crate) fn publish_board_grants(&mut self) {
        let access = &*self.access;
        for (id, tab) in self.tabs.iter_mut() {
            let editing = tab.board.as_mut().filter(|board| board.project.is_some());
            let link = editing.and_then(|board| board.link.as_mut());
            let Some(link) = link.filter(|link| link.loaded) else { continue };
            let here = access.grants().iter().filter(|grant| grant.scope.tab == *id);
            let grants: Vec<_> = here.filter_map(|grant| access.for_board(grant)).collect();
            if link.grants_sent.as_ref() != Some(&grants) {
                link.grants_sent = Some(grants.clone());
                self.outbox.push(Effect::Board(link.port, ToBoard::Grants { grants }.into()));
            }
        }
    }
}

impl Hub {
    pub(crate) fn hear_board(&mut self, port: PortId, Frame { message, body }: Frame<FromBoard>) {
        let Some(&Peer::Board(embedding)) = self.peers.get(&port) else { return };
        let Some(tab) = embedding.tab() else { return };
        let is_current = self.session.tabs.link_mut(tab).is_some_and(|link| link.port == port);
        match message {
            FromBoard::Hello { ticket, load } => {
                if self.session.tabs.admits(embedding, ticket.as_deref())
                    && self.session.tabs.link_mut(tab).is_none()
                {
                    self.boards().board_greeted(tab, port, load);
                } else {
                    self.refuse(port);
                }
            }
            // The last strokes before a reload arrive when their board is no longer the tab's.
            FromBoard::Save(header) => self.boards().save(port, header, body),
            FromBoard::WriteFile { project, write } => {
                self.boards().write_file(port, project, write, body);
            }
            _ if !is_current => {}
            FromBoard::Reply { call, edited } => {
                self.gate().board_replied(port, call, body, edited);
            }
            FromBoard::Reviewing { call, proposal } => {
                self.gate().await_verdict(port, call, proposal);
            }
            FromBoard::Proposal { proposal } => self.gate().proposal_shown(tab, proposal),
            FromBoard::Undone { operations } => {
                let board =
                    self.session.tabs.board(tab).filter(|board| board.ready_port().is_some());
                if let Some(project) =
                    board.and(self.session.tabs.get(tab)).and_then(|it| it.project().cloned())
                {
                    self.session.activity.mark_undone(&project, &operations);
                }
            }
            FromBoard::Notes { project, report } => {
                if self.session.tabs.project(tab) == Some(&project) {
                    self.mailbox.hear(&project, report, self.now);
                }
            }
            FromBoard::New { start } => self.boards().switch(tab, Next::New(start), IfUnsaved::Ask),
            FromBoard::Open { project, take_over } => {
                self.boards().open_project(tab, project, take_over);
            }
            FromBoard::Released { load } => self.boards().released(tab, load),
            FromBoard::Stayed { release } => self.boards().stayed(tab, release),
            FromBoard::PageMatch(answer) => self.boards().page_matched(tab, answer),
            FromBoard::Refresh => self.boards().refresh_view(tab),
            FromBoard::SourceShown => self.boards().source_shown(tab),
            FromBoard::Ask { id, question } => {
                self.boards().ask_store(Asker { tab, port, id }, embedding, question, body);
            }
            FromBoard::Coverage(coverage) => {
                if let Some(link) = self.session.tabs.link_mut(tab) {
                    link.coverage = coverage;
                }
            }
            FromBoard::Title { name, kind } => {
                let ready =
                    self.session.tabs.board(tab).filter(|board| board.ready_port().is_some());
                if let Some(project) = ready.and_then(|board| board.project.clone()) {
                    self.memory.rename_project(&project, &name);
                }
                if let Some(board) =
                    self.session.tabs.board_mut(tab).filter(|it| it.ready_port().is_some())
                {
                    board.kind = kind;
                    if let Some(link) = &mut board.link {
                        link.name = Some(name);
                    }
                }
            }
            FromBoard::ShowProjects => {
                let (origin, route) =
                    (self.session.tabs.own_origin().clone(), self.ids.random_id());
                self.outbox.push(Effect::OpenTab(format!(
                    "{origin}{BOARD_PAGE}{PROJECTS_QUERY}#/{route}"
                )));
            }
            FromBoard::AskPage { id, call, request } => {
                self.gate().ask_page_for_board(port, id, call, request);
            }
            FromBoard::Capture { id } => self.outbox.push(Effect::Capture(tab, port, id)),
            FromBoard::CapturePart { id } => {
                self.outbox.push(Effect::CapturePart(tab, port, id, body));
            }
            FromBoard::InjectTracer { id } => self.outbox.push(Effect::InjectTracer(tab, port, id)),
            FromBoard::Browsing { on } => {
                self.boards()
                    .set_start_mode(tab, if on { StartMode::Browsing } else { StartMode::Quiet });
            }
            FromBoard::Close => self.boards().close_when_stored(tab),
        }
    }
}
