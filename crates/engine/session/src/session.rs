//! The order in which things happen to a board.

use std::collections::VecDeque;
use std::rc::Rc;

use inkgate_access::ProjectId;
use inkgate_anchor::{PageQuestion, PageReport};
use inkgate_board::{Board, Damage, Identity, Notice, Proposal};
use inkgate_document::Project;
use inkgate_protocol::board::{FromBoard, ProjectKind, Storage, ToBoard};
use inkgate_protocol::{CallId, ErrorCode, Frame, ToolError, ToolResult};
use inkgate_render::Fonts;
use smol_str::SmolStr;

use crate::open::{Open, reply};
use crate::saver::Saver;

/// What the person should know about their work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// How many projects this session has loaded.
    pub loads: u64,
    /// Where the open project is kept.
    pub storage: Option<Storage>,
    /// Whether any of the person's work is not stored yet.
    pub unsaved: bool,
    /// Whether a client's call is at work on something long.
    pub is_working: bool,
    /// Why the last save failed.
    pub save_error: Option<String>,
    /// Why the project that was to be shown did not open.
    pub load_error: Option<String>,
    /// A project that another tab writes to. It may be the one that is shown.
    pub busy: Option<ProjectId>,
    /// Names the proposal that waits for the person.
    pub proposal: Option<CallId>,
    /// The project of the page's new route.
    pub offer: Option<ProjectId>,
}

/// What [`Session::step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Something, and there may be more.
    Worked,
    /// Something long. Let the browser deliver the person's input before the next step.
    Yield,
    /// Nothing: it waits for a frame or for the person.
    Idle,
}

/// One board's life in a tab, across the projects that it shows.
pub struct Session {
    ticket: Option<String>,
    fonts: Rc<Fonts>,
    random_id: fn() -> SmolStr,
    open: Option<Open>,
    /// Frames that wait their turn. They are handled strictly in order.
    inbox: VecDeque<Frame<ToBoard>>,
    outbox: Vec<Frame<FromBoard>>,
    status: Status,
}

impl Session {
    /// A session that has not connected yet.
    pub fn new(ticket: Option<String>, fonts: Rc<Fonts>, random_id: fn() -> SmolStr) -> Self {
        let (inbox, outbox, status) = Default::default();
        Self { ticket, fonts, random_id, open: None, inbox, outbox, status }
    }

    /// The open board.
    pub fn board(&self) -> Option<&Board> {
        self.open.as_ref().map(|open| &open.board)
    }

    /// The edit that waits for the person to accept or reject it.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.open.as_ref()?.reviews.shown()
    }

    /// Whether a client's edit is waiting to be stored. The person's input waits behind it.
    pub fn is_staging(&self) -> bool {
        self.open.as_ref().is_some_and(Open::is_staging)
    }

    /// The board, for the person to edit, unless it is staging or another tab has taken it over.
    pub fn board_mut(&mut self) -> Option<&mut Board> {
        let closed = self.is_staging() || self.is_taken_over();
        self.open.as_mut().filter(|_| !closed).map(|open| &mut open.board)
    }

    /// What has to be painted again.
    pub fn take_damage(&mut self) -> Vec<Damage> {
        self.open.as_mut().map(|open| open.board.take_damage()).unwrap_or_default()
    }

    /// Where a client drew last, once.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.open.as_mut()?.board.take_notice()
    }

    /// What a call wants to know of the web page, once. Later calls wait for [`Session::hear_page`].
    pub fn take_question(&mut self) -> Option<(CallId, PageQuestion)> {
        self.open.as_mut()?.take_question()
    }

    /// Takes the web page's answer for a call.
    pub fn hear_page(&mut self, call: CallId, report: ToolResult<PageReport>) {
        if let Some(open) = &mut self.open {
            open.hear_page(call, report);
        }
    }

    /// What the person should know.
    pub fn status(&self) -> Status {
        let open = self.open.as_ref();
        Status {
            unsaved: open.is_some_and(Open::has_unsaved),
            is_working: open.is_some_and(Open::is_paused),
            save_error: open.and_then(|open| open.save_error.clone()),
            proposal: open.and_then(|open| open.reviews.announcement()).map(|it| it.id),
            ..self.status.clone()
        }
    }

    /// Whether another tab now writes to the project that is shown.
    pub fn is_taken_over(&self) -> bool {
        self.board().is_some_and(|it| self.status.busy.as_ref() == Some(&it.identity().project))
    }

    /// The frames to send.
    pub fn take_outbox(&mut self) -> Vec<Frame<FromBoard>> {
        self.gather_frames();
        std::mem::take(&mut self.outbox)
    }

    fn gather_frames(&mut self) {
        self.outbox.extend(self.open.iter_mut().flat_map(|open| open.outbox.drain(..)));
    }

    /// The link is up, for the first time or after a worker restart.
    pub fn connected(&mut self) {
        // Their callers have been told that the outcome is unknown. Not running them is safest.
        self.inbox
            .retain(|it| !matches!(it.message, ToBoard::Call { .. } | ToBoard::Decided { .. }));
        let project = self.board().map(|board| board.identity().project.clone());
        self.outbox.push(FromBoard::Hello { ticket: self.ticket.clone(), project }.into());
        self.open.iter_mut().for_each(Open::reconnect);
    }

    /// Takes a frame from the background.
    pub fn receive(&mut self, frame: Frame<ToBoard>) {
        match (frame.message, &mut self.open) {
            (ToBoard::Saved { sequence, failure }, Some(open)) => open.saved(sequence, failure),
            (ToBoard::Busy { project }, _) => self.status.busy = Some(project),
            (ToBoard::Offer { project }, open) => {
                let shown = open.as_ref().map(|open| &open.board.identity().project);
                self.status.offer = (shown != Some(&project)).then_some(project);
            }
            (message, _) => self.inbox.push_back(Frame { message, body: frame.body }),
        }
    }

    /// The person declined the take-over or the other route's board.
    pub fn dismiss(&mut self) {
        self.status.offer = None;
        self.status.load_error = None;
        if !self.is_taken_over() {
            self.status.busy = None;
        }
    }

    /// Nothing has happened for a while: a good time to try a failed save again, and to shorten
    /// the journal.
    pub fn idle(&mut self) {
        self.open.iter_mut().for_each(Open::idle);
    }

    /// Does the next piece of work.
    pub fn step(&mut self) -> Progress {
        let may_save = !self.is_taken_over();
        let mut must_stay = false;
        if let Some(open) = &mut self.open {
            if !open.is_staging() {
                open.flush(may_save);
            }
            if open.saver.is_busy() {
                return Progress::Idle;
            }
            if let Some(progress) = open.resume(&self.inbox) {
                return progress;
            }
            // Leaving a project would lose what could not be stored, unless it never can be.
            must_stay = may_save && open.has_unsaved();
        }
        let leaves = |frame: &mut Frame<_>| matches!(frame.message, ToBoard::Load { .. });
        match self.inbox.pop_front_if(|frame| !(must_stay && leaves(frame))) {
            Some(frame) => self.handle(frame),
            None => Progress::Idle,
        }
    }

    fn handle(&mut self, Frame { message, body }: Frame<ToBoard>) -> Progress {
        match (message, &mut self.open) {
            (ToBoard::Load { project, name, kind, sequence, storage }, open) => {
                // The journal was read before this board's last saves reached it.
                let is_ahead = open.as_ref().is_some_and(|open| {
                    open.board.identity().project == project && open.saver.sequence() > sequence
                });
                if !is_ahead {
                    let board = self.load(project, &name, kind, &body);
                    self.show(board, Saver::new(sequence, &body), storage);
                }
            }
            (ToBoard::Source { name }, Some(Open { board, .. })) if board.is_read_only() => {
                let error = crate::source::show(board, &name, &body).err();
                self.status.load_error = error.map(|it| format!("“{name}” cannot be shown: {it}."));
            }
            (ToBoard::Renamed { name }, Some(open)) => open.board.adopt_name(&name),
            (ToBoard::Grants { grants }, Some(open)) => open.set_grants(&grants),
            (ToBoard::Call { call, grant, tool }, Some(open)) => {
                return open.call(call, grant, &tool, body);
            }
            (ToBoard::Decided { call, grant, verdict }, Some(open)) => {
                return open.verdict(call, grant, verdict);
            }
            (ToBoard::Call { call, .. } | ToBoard::Decided { call, .. }, None) => {
                let message = "The board has no project open. Ask the person to open one.";
                let error = ToolError::new(ErrorCode::RuntimeUnavailable, message);
                self.outbox.push(reply(call, error.envelope(), None));
            }
            _ => {}
        }
        Progress::Worked
    }

    fn load(
        &self,
        project: ProjectId,
        name: &str,
        kind: ProjectKind,
        journal: &str,
    ) -> Result<Board, String> {
        let identity = Identity { project, session: (self.random_id)() };
        let fonts = self.fonts.clone();
        match kind {
            _ if !journal.is_empty() => {
                let mut board = Board::from_journal(identity, journal, fonts)
                    .map_err(|error| format!("“{name}” did not open: {error}."))?;
                board.adopt_name(name);
                Ok(board)
            }
            ProjectKind::Freeform => Ok(Board::new(identity, Project::freeform(name), fonts)),
            ProjectKind::Slides => Ok(Board::new(identity, Project::slides(name), fonts)),
        }
    }

    fn show(&mut self, board: Result<Board, String>, saver: Saver, storage: Storage) {
        self.gather_frames();
        self.status = Status {
            loads: self.status.loads + 1,
            storage: Some(storage),
            load_error: board.as_ref().err().cloned(),
            ..Status::default()
        };
        self.open = board.ok().map(|board| {
            let board = board.with_secret(&(self.random_id)());
            let board = if storage == Storage::Source { board.into_read_only() } else { board };
            Open::new(board, saver, self.fonts.clone())
        });
    }
}
